"""Rewriting the records of format 2, in which only the chronicle said what each Rapid Aging had left."""

import re

from aftermath.engine.old_formats import Record, Then
from aftermath.engine.time.clock import day_of

# The lines of the log that told of something lasting, and the words for each in a mark.
_EFFECTS = {
    r".*'s hair turns white": "white hair",
    r".*, for good: (.*?)(?:, for the GM to apply)?": r"\1",
    r".* ages ([\d,]+ years?)(?:: \d+ → \d+)?": r"\1 older",
    r"A (minor|major) stroke: .*": r"a \1 stroke",
}


def campaign(record: Record) -> None:
    """It needs nothing."""


def character(record: Record, then: Then) -> None:
    record.pop("lasting_losses", None)
    for strike in then.chronicle:
        if strike.kind == "aging-struck":
            told = [
                each.text for each in then.chronicle if each.entry == strike.entry and each.kind.startswith("aging-")
            ]
            left = [
                found.expand(words)
                for form, words in _EFFECTS.items()
                for text in told
                if (found := re.fullmatch(form, text))
            ]
            what = f"Rapid Aging: {', '.join(left)}"
            day, seen = day_of(strike.minute), strike.entry not in then.unseen
            record["lasting_marks"].append(
                {"kind": "mark", "what": what, "public": what, "day": day, "entry": strike.entry, "seen": seen}
            )
            record["lasting_marks"].sort(key=lambda mark: mark.get("entry") or 0)
