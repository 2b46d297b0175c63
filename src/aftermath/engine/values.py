"""The kinds of value that a line can hold, and how each is read from text."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from aftermath.engine import limits
from aftermath.engine.clock import DAY, HOUR
from aftermath.engine.dice import Dice
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import fold, listed, slug

T_co = TypeVar("T_co", covariant=True)
# Words that can be picked, each with a few words on what it means.
Choices = Sequence[tuple[str, str]]
GROUPS = ("party", "npcs", "all", "down")


class Value(Generic[T_co]):
    @property
    def wanted(self) -> str:
        """What to type, as it reads after "Type"."""
        raise NotImplementedError

    @property
    def choices(self) -> Choices:
        return ()

    def read(self, text: str) -> T_co:
        raise NotImplementedError

    def refuse(self, text: str) -> Refusal:
        return Refusal(f"{text[:40] or 'An empty value'} won't do. Type {self.wanted}.")


def pick(text: str, words: Sequence[str], numbered: bool = False) -> str | None:
    """The word that `text` spells, or alone begins, or numbers from 1."""
    typed = slug(text)
    if exact := [word for word in words if slug(word) == typed]:
        return exact[0]
    if typed.isdecimal():
        return words[int(typed) - 1] if numbered and 1 <= int(typed) <= len(words) else None
    begun = [word for word in words if typed and slug(word).startswith(typed)]
    return begun[0] if len(begun) == 1 else None


@dataclass(frozen=True)
class Number(Value[int]):
    least: int | None = 0
    most: int = limits.NUMBER

    @property
    def wanted(self) -> str:
        if self.most not in (limits.NUMBER, limits.ID) and self.least is not None:
            return f"a whole number from {self.least} to {self.most:,}"
        return "a whole number" if self.least is None else f"a whole number, {self.least} or more"

    def read(self, text: str) -> int:
        # Spreadsheets write a typographic minus, and 8.0 for 8.
        found = re.fullmatch(r"([-+]?\d+)(?:[.,]00?)?", re.sub("[−–]", "-", text.strip()))
        if not found:
            raise self.refuse(text)
        number = int(found[1])
        if number > self.most or (self.least is None and number < -self.most):
            raise Refusal(f"{text[:40]} is past the limit of {self.most:,}. Type {self.wanted}.")
        if self.least is not None and number < self.least:
            raise self.refuse(text)
        return number


SIGNED = Number(least=None)


class Level(NamedTuple):
    """`5/10`, or a lone `5`, which leaves the maximum to the rule."""

    value: int
    maximum: int | None


class Pool(Value[Level]):
    @property
    def wanted(self) -> str:
        return "a number such as 10, or current/maximum such as 7/10"

    def read(self, text: str) -> Level:
        if not re.fullmatch(r"[-+−\d.,\s]+(/[+\d.,\s]+)?", text):
            raise self.refuse(text)
        value, slash, maximum = text.partition("/")
        level = Level(Number().read(value), Number(1).read(maximum) if slash else None)
        if level.maximum is not None and level.value > level.maximum:
            raise Refusal(f"{level.value} is above its maximum of {level.maximum}. Type the current value first.")
        return level


def spell(value: object) -> str:
    """A value as it would be typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Level):
        return str(value.value) if value.maximum is None else f"{value.value}/{value.maximum}"
    return ",".join(value) or "none" if isinstance(value, list) else str(value)


def filled(name: str, level: Level, maximum: int | None = None) -> tuple[int, int]:
    """A pool's value and maximum. A lone number is both on a new sheet, and leaves a known `maximum` alone."""
    maximum = level.maximum or maximum or level.value
    if maximum < 1:
        raise Refusal(f"{name} needs a maximum of 1 or more. Type {slug(name)}=0/10 for someone at 0.")
    if level.value > maximum:
        raise Refusal(
            f"{name} {level.value} is above the maximum of {maximum}. "
            f"Type {slug(name)}={level.value}/{level.value} to raise both."
        )
    return level.value, maximum


@dataclass(frozen=True)
class Word(Value[str]):
    """One of a fixed set of words, given with their meanings or without."""

    words: Mapping[str, str] | Sequence[str]
    aliases: Mapping[str, str] = field(default_factory=dict)

    @property
    def wanted(self) -> str:
        return listed(self.words, "or", most=16)

    @property
    def choices(self) -> Choices:
        return list(self.words.items()) if isinstance(self.words, Mapping) else [(word, "") for word in self.words]

    def read(self, text: str) -> str:
        word = self.aliases.get(slug(text)) or pick(text, list(self.words))
        if word is None:
            raise self.refuse(text)
        return word


@dataclass(frozen=True)
class Words(Value[list[str]]):
    """Several of `word`, joined by commas, or `none`."""

    word: Word

    @property
    def wanted(self) -> str:
        return f"any of {listed(self.word.words)}, joined by commas, or none"

    @property
    def choices(self) -> Choices:
        return self.word.choices

    def read(self, text: str) -> list[str]:
        parts = [part.strip() for part in re.split(r"[,;/&+]|\band\b", text)]
        return list(dict.fromkeys(self.word.read(part) for part in parts if slug(part) not in ("", "none", "-")))


class YesNo(Value[bool]):
    @property
    def wanted(self) -> str:
        return "yes or no"

    @property
    def choices(self) -> Choices:
        return (("yes", ""), ("no", ""))

    def read(self, text: str) -> bool:
        if slug(text) in ("yes", "y", "on", "true", "1"):
            return True
        if slug(text) in ("no", "n", "off", "false", "0"):
            return False
        raise self.refuse(text)


YES_NO = YesNo()


class Text(Value[str]):
    @property
    def wanted(self) -> str:
        return "a few words"

    def read(self, text: str) -> str:
        if not text.strip():
            raise self.refuse("")
        return text.strip()


TEXT = Text()


@dataclass(frozen=True)
class Name(Value[str]):
    groups: tuple[str, ...] = GROUPS

    @property
    def wanted(self) -> str:
        return "a name"

    def read(self, text: str) -> str:
        name = " ".join(text.split())
        if not fold(name):
            raise self.refuse("")
        if len(name) > limits.NAME_LENGTH:
            raise Refusal(f"That name is past the limit of {limits.NAME_LENGTH} characters. Shorten it.")
        if fold(name) in self.groups:
            raise Refusal(f"{name} names a group of characters. Choose another name.")
        return name


NAME = Name()


class Length(NamedTuple):
    """A duration. One of the two is 0."""

    minutes: int = 0
    rounds: int = 0


@dataclass(frozen=True)
class Duration(Value[Length]):
    rounds: bool = False

    @property
    def wanted(self) -> str:
        return f"a duration such as {'3r, ' if self.rounds else ''}90m, 2h or 3d"

    def read(self, text: str) -> Length:
        typed = text.casefold().replace(" ", "")
        if self.rounds and (found := re.fullmatch(r"(\d+)r(?:ounds?)?", typed)):
            return Length(rounds=Number(1).read(found[1]))
        found = re.fullmatch(
            r"(?:(\d+)w(?:eeks?)?)?(?:(\d+)d(?:ays?)?)?(?:(\d+)h(?:ours?|rs?)?)?(?:(\d+)m(?:in(?:ute)?s?)?)?", typed
        )
        counts = [int(count or 0) for count in found.groups()] if found else [0] * 4
        minutes = sum(count * unit for count, unit in zip(counts, (7 * DAY, DAY, HOUR, 1), strict=True))
        if not minutes:
            raise self.refuse(text)
        if minutes > limits.SKIP_DAYS * DAY:
            raise Refusal(f"{text[:40]} is past the limit of {limits.SKIP_DAYS:,} days. Take it in parts.")
        return Length(minutes=minutes)


DURATION = Duration()


class Formula(NamedTuple):
    dice: Dice
    bonus: int


@dataclass(frozen=True)
class DiceFormula(Value[Formula]):
    """`3d10+2`. By default it is held to dice whose exact odds are quick to find, with no bonus."""

    most_dice: int = limits.CHECK_DICE
    most_sides: int = limits.CHECK_SIDES
    bonus: bool = False

    @property
    def wanted(self) -> str:
        return f"dice such as {'3d10+2' if self.bonus else '2d10'}"

    def read(self, text: str) -> Formula:
        found = re.fullmatch(r"(\d*)d(\d+)([-+]\d+)?", text.casefold().replace(" ", ""))
        if not found or (found[3] and not self.bonus):
            raise self.refuse(text)
        count, sides = int(found[1] or 1), int(found[2])
        if count < 1 or sides < 2:
            raise self.refuse(text)
        if count > self.most_dice or sides > self.most_sides:
            raise Refusal(f"{text[:40]} is past the limit of {self.most_dice} dice of {self.most_sides:,} sides.")
        return Formula(Dice(count, sides), SIGNED.read(found[3] or "0"))


@dataclass(frozen=True)
class Either(Value[T_co | str]):
    """A value, or one of a few plain words: a number or `all`."""

    value: Value[T_co]
    words: tuple[str, ...]

    @property
    def wanted(self) -> str:
        return f"{self.value.wanted}, or {listed(self.words, 'or')}"

    def read(self, text: str) -> T_co | str:
        if slug(text) in self.words:
            return slug(text)
        try:
            return self.value.read(text)
        except Refusal as refusal:
            if str(refusal) == str(self.value.refuse(text)):
                raise self.refuse(text) from None
            raise
