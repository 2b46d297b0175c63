"""The kinds of value in a game's file: names, words, dice, times and ranges."""

import re
from contextlib import suppress
from typing import Annotated

from aftermath.engine import limits
from aftermath.engine.declare.values import DURATION
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.text import UNPRINTABLE, excerpt
from aftermath.rules.from_file.expressions import LARGEST, LENGTH, Expression, Text
from aftermath.rules.from_file.parts import key, require

_MOST_DICE = 40
# Two d6, read as tens and ones. It is told from 2d6 by `is`.
D66 = Dice(2, 6)


def read_dice(text: str) -> Dice:
    found = re.fullmatch(r"(\d{0,4})d(\d{1,4})(?:k([hl])(\d{1,2}))?", text.casefold().replace(" ", ""))
    if not found:
        raise ValueError(f'"{excerpt(text)}" is not dice such as 1d20, or 2d20kl1. What is added to them is the bonus.')
    if found[0] in ("d66", "1d66"):
        return D66
    count, sides, keep = int(found[1] or 1), int(found[2]), int(found[4] or 0)
    most = _MOST_DICE if sides <= 12 and not 1 < keep < count else limits.CHECK_DICE
    if not (1 <= count <= most and 1 <= sides <= limits.CHECK_SIDES):
        raise ValueError(f"{excerpt(text)} is not 1 to {most} dice of up to {limits.CHECK_SIDES} sides.")
    return Dice(count, sides, min(keep, count), found[3] == "l")


def read_minutes(text: str) -> int:
    """An `Amount`, if it has dice."""
    with suppress(Refusal):
        return DURATION.typed(text).minutes
    raise ValueError(f'"{excerpt(text)}" is not a time from 1m to {limits.SKIP_DAYS}d, such as 10m, 8h or 7d.')


def _fixed_minutes(raw: object) -> int:
    if re.match(r"\d*d\d+ ", text := _words(raw)):
        raise ValueError("Only the time of an after can have dice.")
    return int(read_minutes(text))


def _words(raw: object) -> str:
    if len(text := " ".join(require(raw, str).split())) > LENGTH or UNPRINTABLE.search(text):
        raise ValueError(f"Text is limited to {LENGTH} characters, with no control character.")
    return text


def _fixed_words(raw: object) -> str:
    if "{" in (text := _words(raw)):
        raise ValueError("This text is the same for everyone, so it takes no braces.")
    return text


def _name(raw: object) -> str:
    if len(name := _words(raw)) > 40 or not re.fullmatch(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*", name):
        raise ValueError("A name has up to 40 small letters, digits and hyphens, and begins with a letter.")
    return name


def _letter(raw: object) -> str:
    if not re.fullmatch("[a-zA-Z]", letter := _words(raw)):
        raise ValueError("Give one letter.")
    return letter


def _number(raw: object) -> int:
    if type(raw) is not int or abs(raw) > limits.NUMBER:
        raise ValueError(f"Give a whole number up to {limits.NUMBER:,}, with no quotes.")
    return raw


def _expression(raw: object) -> Expression:
    if not isinstance(raw, str | int):
        raise ValueError("Give a whole number, true, false, or an expression in double quotes.")
    return Expression(str(raw))


def _choices(raw: object) -> tuple[str, ...]:
    if not (isinstance(raw, list) and raw and all(re.fullmatch(r"[\w-]{1,40}", str(each)) for each in raw)):
        raise ValueError('Give single words, as in ["fire", "cold"], or the name of a field that lists them.')
    return tuple(dict.fromkeys(map(str, raw)))


def _range(raw: object) -> range:
    found = re.fullmatch(r"(-?\d{1,6})(?:(\+)|(-)|-(-?\d{1,6}))?", re.sub("[−–]", "-", str(raw)).replace(" ", ""))
    if not found or int(found[4] or found[1]) < int(found[1]):
        raise ValueError('Give a number, or a range such as "7-9", "10+" or "6-".')
    return range(-LARGEST if found[3] else int(found[1]), LARGEST if found[2] else int(found[4] or found[1]) + 1)


Words = Annotated[str, _fixed_words]
Name = Annotated[str, _name]
# The name of a value, as an expression spells it.
Key = Annotated[str, lambda raw: key(_name(raw))]
Letter = Annotated[str, _letter]
Number = Annotated[int, _number]
Minutes = Annotated[int, _fixed_minutes]
Choices = Annotated[tuple[str, ...], _choices]
Range = Annotated[range, _range]
Computed = Annotated[Expression, _expression]
Wording = Annotated[Text, lambda raw: Text(_words(raw))]
