"""The kinds of value that a line can hold, and how each is read from text."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from typing import Generic, NamedTuple, TypeVar

from aftermath.engine import limits
from aftermath.engine.frozen import frozen
from aftermath.engine.refusal import Misfit, Refusal
from aftermath.engine.rolls import formulas
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.rolls.formulas import Amount, Formula, Malformed
from aftermath.engine.text import fold, listed, slug
from aftermath.engine.time import durations
from aftermath.engine.time.clock import DAY, spell_length
from aftermath.engine.time.durations import ByCalendar, Length

T_co = TypeVar("T_co", covariant=True)
# Words that can be picked, each with a few words on what it means.
Choices = Sequence[tuple[str, str]]
GROUPS = ("party", "npcs", "foes", "allies", "neutrals", "all", "down")
# Spreadsheets write a typographic minus, and 8.0 for 8.
_WHOLE_NUMBER = re.compile(r"([-+−–]?\d+)(?:[.,]00?)?")
SIGNS = tuple("+-−–")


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

    def typed(self, text: str) -> T_co:
        """As `read`, for a line or a prompt, where a number may be a formula."""
        return self.read(text)

    def reach(self, words: list[str]) -> int:
        """How many of a line's words the value takes, from the first."""
        return 1

    def refuse(self, text: str) -> Refusal:
        return Misfit(f"{text[:40] or 'An empty value'} won't do.", f"Type {self.wanted}.")


def pick(text: str, words: Sequence[str], numbered: bool = False) -> str | None:
    """The word that `text` spells, or alone begins, or numbers from 1."""
    typed = slug(text)
    if exact := [word for word in words if slug(word) == typed]:
        return exact[0]
    if typed.isdecimal():
        return words[int(typed) - 1] if numbered and 1 <= int(typed) <= len(words) else None
    begun = [word for word in words if typed and slug(word).startswith(typed)]
    return begun[0] if len(begun) == 1 else None


class Plus(int):
    """A count that a line gave with a plus sign, and so may have meant as an amount to add."""


@frozen
class Number(Value[int]):
    least: int | None = 0
    most: int = limits.NUMBER
    # If it counts time, how many minutes each one is. A duration may then be typed instead.
    minutes: int = 0

    @property
    def wanted(self) -> str:
        if self.most not in (limits.NUMBER, limits.ID) and self.least is not None:
            return f"a whole number from {self.least} to {self.most:,}"
        return "a whole number" if self.least is None else f"a whole number, {self.least} or more"

    @property
    def is_a_count(self) -> bool:
        """It can't be negative, so a sign is no part of it."""
        return self.least is not None and self.least >= 0

    def read(self, text: str) -> int:
        found = _WHOLE_NUMBER.fullmatch(re.sub("[−–]", "-", text.strip()))
        if not found:
            raise self.refuse(text)
        number = int(found[1])
        if number > self.most or (self.least is None and number < -self.most):
            raise Refusal(f"{text[:40]} is past the limit of {self.most:,}.", f"Type {self.wanted}.")
        if self.least is not None and number < self.least:
            raise self.refuse(text)
        return number

    def typed(self, text: str) -> int:
        if _WHOLE_NUMBER.fullmatch(text.strip()):
            return Plus(self.read(text)) if "+" in text and self.is_a_count else self.read(text)
        if self.minutes and (length := durations.read(text)):
            return self._count_of(length, text)
        return self._amount(Formula(text.strip()))

    def reach(self, words: list[str]) -> int:
        return (durations.reach(words) if self.minutes else 0) or formulas.reach(words)

    def _amount(self, formula: Formula) -> Amount:
        try:
            lowest, highest = formula.extremes
        except Malformed:
            dice = ", or only dice, as in 2d6+1" * formula.has_dice
            raise Misfit(f"{formula.text[:40] or 'An empty value'} won't do.", f"Type {self.wanted}{dice}.") from None
        least = -self.most if self.least is None else self.least
        if highest < least:
            raise Refusal(f"{formula.text} comes to less than {least:,}.", f"Type {self.wanted}.")
        if lowest > self.most:
            raise Refusal(f"{formula.text} is past the limit of {self.most:,}.", f"Type {self.wanted}.")
        return Amount(formula, least, self.most)

    def _count_of(self, length: Length, text: str) -> int:
        minutes = length.minutes
        step = minutes.scale if isinstance(minutes, Amount) else minutes
        if length.rounds or step % self.minutes:
            raise Refusal(f"{text[:40]} can't be counted in whole spans of {spell_length(self.minutes)}.")
        if isinstance(minutes, Amount):
            scale = step // self.minutes
            return Amount(minutes.formula, 1, self.most // scale, scale)
        count = self.read(str(minutes // self.minutes))
        if isinstance(minutes, ByCalendar) and self.minutes <= DAY:
            return ByCalendar(count, minutes.years, minutes.months, self.minutes)
        return count


SIGNED = Number(least=None)


def _require_no_plus(text: str) -> None:
    if text.lstrip().startswith("+"):
        raise Refusal(f"{text[:40]} has a sign, as a modifier does.", "Give the score itself.")


class SheetNumber(Number):
    """A number on a sheet. If it can't be under 1, `+2` is likelier to be its modifier."""

    def read(self, text: str) -> int:
        if (self.least or 0) > 0:
            _require_no_plus(text)
        return super().read(text)


@frozen
class Serial(Number):
    """A number that names something, and so is never a formula."""

    least: int | None = 1
    most: int = limits.ID

    def typed(self, text: str) -> int:
        return self.read(text)

    def reach(self, words: list[str]) -> int:
        return 1


class Level(NamedTuple):
    """`5/10`, or a lone `5`, which leaves the maximum to the rule."""

    value: int
    maximum: int | None


class OutOf(Value[Level]):
    wanted = "a number such as 10, or current/maximum such as 7/10"

    def read(self, text: str) -> Level:
        if not re.fullmatch(r"[-+−\d.,\s]+(/[+\d.,\s]+)?", text):
            raise self.refuse(text)
        return self._level(Number.read, text)

    def typed(self, text: str) -> Level:
        if not re.match(r"[^/]*\d", text):
            raise self.refuse(text)
        return self._level(Number.typed, text)

    def reach(self, words: list[str]) -> int:
        return formulas.reach(words)

    def _level(self, read: Callable[[Number, str], int], text: str) -> Level:
        _require_no_plus(text)
        before, slash, after = text.partition("/")
        if not slash:
            # A rolled value is a new sheet's maximum too, which can't be 0.
            return Level(read(Number(1 if Formula(text).has_dice else 0), text), None)
        value, maximum = read(Number(), before), read(Number(1), after)
        if value > maximum:
            raise Refusal(f"{value:d} is above its maximum of {maximum:d}.", "Type the current value first.")
        return Level(value, maximum)


def spell(value: object) -> str:
    """A value as it would be typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Amount) and value.formula.has_dice:
        return value.formula.text
    if isinstance(value, Level):
        return "/".join(spell(number) for number in value if number is not None)
    return ",".join(value) or "none" if isinstance(value, list) else str(value)


def filled(name: str, level: Level, maximum: int | None = None) -> tuple[int, int]:
    """A pool's value and maximum. A lone number is both on a new sheet, and leaves a known `maximum` alone."""
    maximum = level.maximum or maximum or level.value
    if maximum < 1:
        raise Refusal(f"{name} needs a maximum of 1 or more.", f"Type {slug(name)}=0/10 for someone at 0.")
    if level.value > maximum:
        raise Refusal(
            f"{name} {level.value} is above the maximum of {maximum}.",
            f"Type {slug(name)}={level.value}/{level.value} to raise both.",
        )
    return level.value, maximum


@frozen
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


@frozen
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
    wanted = "yes or no"
    choices = (("yes", ""), ("no", ""))

    def read(self, text: str) -> bool:
        if slug(text) in ("yes", "y", "on", "true", "1"):
            return True
        if slug(text) in ("no", "n", "off", "false", "0"):
            return False
        raise self.refuse(text)


YES_NO = YesNo()


class Text(Value[str]):
    wanted = "a few words"

    def read(self, text: str) -> str:
        if not text.strip():
            raise self.refuse("")
        return text.strip()


TEXT = Text()


@frozen
class Name(Value[str]):
    groups: tuple[str, ...] = GROUPS

    wanted = "a name"

    def read(self, text: str) -> str:
        name = " ".join(text.split())
        if not fold(name):
            raise self.refuse("")
        if len(name) > limits.NAME_LENGTH:
            raise Refusal(f"That name is past the limit of {limits.NAME_LENGTH} characters.", "Shorten it.")
        if fold(name) in self.groups:
            raise Refusal(f"{name} names a group of characters.", "Choose another name.")
        return name


NAME = Name()


@frozen
class Duration(Value[Length]):
    rounds: bool = False

    @property
    def wanted(self) -> str:
        return f"a duration such as {'3r, ' if self.rounds else ''}90m, 2h or 3d"

    def read(self, text: str) -> Length:
        length = self.typed(text)
        if any(isinstance(count, Amount) for count in length):
            raise self.refuse(text)
        return length

    def typed(self, text: str) -> Length:
        length = durations.read(text)
        if length is None or (length.rounds and not self.rounds):
            raise self.refuse(text)
        if length.minutes > limits.SKIP_DAYS * DAY:
            raise Refusal(f"{text[:40]} is past the limit of {limits.SKIP_DAYS:,} days.", "Take it in parts.")
        if length.rounds > limits.NUMBER:
            raise Refusal(f"{text[:40]} is past the limit of {limits.NUMBER:,} rounds.")
        return length

    def reach(self, words: list[str]) -> int:
        return durations.reach(words) or 1


DURATION = Duration()


class CheckDice(Value[Dice]):
    """`2d10`: dice whose exact odds are quick to find."""

    wanted = "dice such as 2d10"

    def read(self, text: str) -> Dice:
        dice = Dice.spelled(text.casefold().replace(" ", ""))
        if dice is None:
            raise self.refuse(text)
        if dice.count > limits.CHECK_DICE or dice.sides > limits.CHECK_SIDES:
            raise Refusal(f"{text[:40]} is past the limit of {limits.CHECK_DICE} dice of {limits.CHECK_SIDES} sides.")
        return dice


@frozen
class Either(Value[T_co | str]):
    """A value, or one of a few plain words: a number or `all`."""

    value: Value[T_co]
    words: tuple[str, ...]
    aliases: Mapping[str, str] = field(default_factory=dict)

    @property
    def wanted(self) -> str:
        return f"{self.value.wanted}, or {listed(self.words, 'or')}"

    def read(self, text: str) -> T_co | str:
        return self._word_or(self.value.read, text)

    def typed(self, text: str) -> T_co | str:
        return self._word_or(self.value.typed, text)

    def reach(self, words: list[str]) -> int:
        return self.value.reach(words)

    def _word_or(self, read: Callable[[str], T_co], text: str) -> T_co | str:
        word = self.aliases.get(slug(text), slug(text))
        if word in self.words:
            return word
        try:
            return read(text)
        except Misfit:
            raise self.refuse(text) from None
