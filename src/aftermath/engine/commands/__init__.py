"""The lines that every rule set understands."""

from aftermath.engine import ages, events, flow, owed, tags, timers
from aftermath.engine.commands import answers, characters, fate, notes, preparation, rounds, settings, steps, waiting

MODULES = (
    *(rounds, waiting, characters, fate, notes, preparation, answers, settings, steps),
    *(ages, events, flow, owed, tags, timers),
)
