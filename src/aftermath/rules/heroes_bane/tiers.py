"""Reading a row of one of the book's tables, or one of a character's own things."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from aftermath.engine.declare.values import Choices, Name, Word, pick
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import listed, slug

THING = Name(groups=())


@dataclass(frozen=True)
class Tier(Word):
    """A row by its name, or by its number from 0."""

    @property
    def wanted(self) -> str:
        return f"{super().wanted}, or its tier from 0 to {len(self.words) - 1}"

    @property
    def choices(self) -> Choices:
        """Tier 0 goes last, so that a prompt's numbers are the book's."""
        lowest, *rest = super().choices
        return [*rest, lowest]

    def read(self, text: str) -> str:
        numbered = {str(number): word for number, word in enumerate(self.words)}
        return numbered.get(text.strip()) or super().read(text)


def position(text: str, names: Sequence[str], owner: str, noun: str) -> int:
    """Which of someone's things `text` numbers, begins, or begins a word of."""
    if not names:
        raise Refusal(f"{owner} has no {noun}.")
    if text.isdecimal() and 1 <= int(text) <= len(names):
        return int(text) - 1
    found = pick(text, names)
    if found is None and not text.isdecimal():
        holding = [name for name in names if re.search(rf"\b{re.escape(slug(text))}", slug(name))]
        if len(holding) > 1:
            raise Refusal(f"{text[:40]} could be {_numbered(names, holding)}. Type its number.")
        found = next(iter(holding), None)
    if found is None:
        raise Refusal(f"{owner} has no {noun} {text[:40]}. Type {_numbered(names, names)}.")
    return names.index(found)


def _numbered(names: Sequence[str], among: Sequence[str]) -> str:
    return listed((f"{number} {name}" for number, name in enumerate(names, 1) if name in among), "or")
