"""A file's values, as the GM types them."""

import re
from typing import Any, NamedTuple

from aftermath.engine.declare.values import TEXT, YES_NO, Level, Number, OutOf, SheetNumber, Word, Words, spell
from aftermath.engine.declare.values import Value as Reads
from aftermath.rules.from_file.expressions import Value
from aftermath.rules.from_file.format import Entry


class SoManyDice(NamedTuple):
    level: Level
    sides: int

    def __str__(self) -> str:
        return f"{spell(self.level)}d{self.sides}"


class OutOfOrDice(OutOf):
    """`5d8` is five, of that size. A stat block's `18d10+36` is eighteen."""

    def read(self, text: str) -> Any:
        return _dice(text) or super().read(text)

    def typed(self, text: str) -> Any:
        return _dice(text) or super().typed(text)


def _dice(text: str) -> SoManyDice | None:
    found = re.fullmatch(r"((?:\d{1,4}/)?(\d{1,4}))d(\d{1,3})(?:[-+−]\d+)?", text.casefold().replace(" ", ""))
    return found and SoManyDice(OutOf().read(found[1])._replace(maximum=int(found[2])), int(found[3]))


class DieSize(SheetNumber):
    """`12`, or `d12`."""

    def read(self, text: str) -> int:
        return super().read(re.sub(r"(?i)^1?d(?=\d+$)", "", text))

    def typed(self, text: str) -> int:
        return self.read(text)


def reader(entry: Entry) -> Reads[Any]:
    match entry.kind:
        case "number":
            return (SheetNumber if entry.path[0] == "fields" else Number)(entry.least, entry.most)
        case "flag":
            return YES_NO
        case "word":
            return Word(entry.choices if entry.default else tuple(dict.fromkeys((*entry.choices, "none"))))
        case "words":
            return Words(Word(entry.choices))
    return TEXT


def as_value(entry: Entry, read: Any) -> Value:
    value: Value = tuple(read) if isinstance(read, list) else "" if read == "none" not in entry.choices else read
    return value


def as_typed(value: Value) -> str:
    return spell(list(value) if isinstance(value, tuple) else value) or "none"


def constant(entry: Entry) -> str:
    """Its default as it would be typed, unless that is worked out from the sheet."""
    return (
        as_typed(entry.fitted(entry.default(str)) or entry.blank) if entry.default and not entry.default.names else ""
    )
