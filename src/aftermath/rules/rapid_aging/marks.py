"""What Rapid Aging has left on someone, for their scar history."""

import re
from collections.abc import Mapping, Sequence

from aftermath.engine.declare.display import Harm
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import Event
from aftermath.engine.time.clock import day_of
from aftermath.rules.rapid_aging.withering import EFFECT, WHITE_HAIR, WITHERED

# Each takes only the add-on's own words, from the end or the start of a line of the log.
_EFFECTS = (
    (re.compile(r".* ages ([\d,]+ years?)(?:: \d+ → \d+)?"), r"\1 older"),
    (re.compile(r"A (minor|major) stroke: .*"), r"a \1 stroke"),
    (re.compile(r".*, for good: (.*?)(?:, for the GM to apply)?"), r"\1"),
)


def harms(character: Character, chronicle: Mapping[str, Sequence[Event]]) -> list[Harm]:
    """One for each time that it struck."""
    found = []
    for strike in chronicle.get(WITHERED.kind, ()):
        left = ["white hair" for event in chronicle.get(WHITE_HAIR.kind, ()) if event.entry == strike.entry]
        for event in chronicle.get(EFFECT.kind, ()):
            if event.entry == strike.entry:
                left += [match.expand(words) for form, words in _EFFECTS if (match := form.fullmatch(event.text))]
        if left:
            what = f"Rapid Aging: {', '.join(left)}"
            found.append(Harm(what, what, day_of(strike.minute), strike.entry))
    return found or [Harm(mark, mark) for mark in character.aging_marks]
