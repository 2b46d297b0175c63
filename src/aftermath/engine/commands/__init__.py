"""The lines that every rule set understands."""

from aftermath.engine import ages, events, flow, owed, tags, timers
from aftermath.engine.commands import answers, characters, fate, notes, rounds, settings, steps, waiting

MODULES = (rounds, waiting, characters, fate, notes, answers, settings, steps, ages, events, flow, owed, tags, timers)
