"""Amounts as a GM says them: `7 + 4`, `13 half`, `2d6+3`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from aftermath.engine import limits
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.dice import Dice

# Gives the faces of a throw.
Thrower = Callable[[Dice], Sequence[int]]

_SYMBOLS = str.maketrans("−–×x÷", "--**/")
_IN_WORDS = {"plus": "+", "and": "+", "minus": "-", "times": "*"}
_PIECE = re.compile(r"(?:\d+ ?)?d\d+|\d+|[a-z]{2,}|\S")
# These apply to all that is before them.
_AFTERWARDS = {"half": "halved", "halved": "halved", "twice": "doubled", "doubled": "doubled"}
_OPERATOR_FIRST = re.compile(r"[-+*/](?:$|[\d(]|d\d)")


class Malformed(Refusal):
    """The text is no formula at all."""


class Worked(NamedTuple):
    result: int
    # The formula with each throw's faces: `2d6 (3 4) + 3`.
    working: str


@dataclass(frozen=True)
class Formula:
    """`*` and `/` go before `+` and `-`, each division rounds down, and `half` halves all that is before it."""

    text: str

    @property
    def has_dice(self) -> bool:
        return bool(re.search(r"d\d", self.text.casefold()))

    def work(self, throw: Thrower) -> Worked:
        if len(self.text) > limits.FORMULA_LENGTH:
            raise Refusal(f"That sum is past the limit of {limits.FORMULA_LENGTH} characters.", "Shorten it.")
        return _Reading(self.text, throw).whole()

    @property
    def dice(self) -> list[Dice]:
        """Each throw that it makes, in order."""
        thrown: list[Dice] = []

        def note(dice: Dice) -> list[int]:
            thrown.append(dice)
            return []

        self.work(note)
        return thrown

    @property
    def typical(self) -> int:
        return self.work(_middling).result

    @property
    def extremes(self) -> list[int]:
        """What it comes to if every die shows 1, and if every die shows its most: the lesser first."""
        lowest = self.work(lambda dice: [1] * dice.count)
        highest = self.work(lambda dice: [dice.sides] * dice.count)
        return sorted([lowest.result, highest.result])


def _middling(dice: Dice) -> list[int]:
    return [(dice.sides + 1 + index % 2) // 2 for index in range(dice.count)]


def carries_on(word: str) -> bool:
    """Whether a word that follows a number belongs to its formula."""
    plain = word.casefold().translate(_SYMBOLS)
    in_words = plain in (*_AFTERWARDS, "plus", "minus", "times")
    return in_words or bool(_OPERATOR_FIRST.match(plain) or re.fullmatch(r"d\d+([-+]\d+)?", plain))


def reach(words: Sequence[str]) -> int:
    """How many of a line's words make up the formula that the first one begins."""
    count = 1
    while count < len(words):
        before, word, after = (*words[count - 1 : count + 2], "")[:3]
        unfinished = before.casefold() in _IN_WORDS or before.casefold().translate(_SYMBOLS).endswith(tuple("+-*/("))
        added = word.casefold() == "and" and after[:1].isdecimal()
        if not (unfinished or added or carries_on(word) or word.startswith(")")):
            break
        count += 1
    return count


class _Reading:
    """Works a formula out from left to right, and writes its working on the way."""

    def __init__(self, text: str, throw: Thrower) -> None:
        self.text = text
        self.throw = throw
        pieces = _PIECE.findall(text.casefold().translate(_SYMBOLS))
        self.pieces = [_IN_WORDS.get(piece, piece.replace(" ", "")) for piece in pieces]
        self.thrown = 0
        self.working = ""

    def whole(self) -> Worked:
        # In `hit Guard 2 + 4`, the 2 is damage. A sign that stands apart would let it be read as part of the name.
        if re.match(r"\s*[-+−–]\s", self.text):
            raise Malformed
        total = self._sum()
        if self.pieces:
            raise Malformed
        return Worked(total, self.working)

    def _take(self, *wanted: str) -> str:
        return self.pieces.pop(0) if self.pieces and self.pieces[0] in wanted else ""

    def _sum(self) -> int:
        sign = self._take("+", "-")
        self.working += sign
        total = -self._product() if sign == "-" else self._product()
        while operator := self._take("+", "-", *_AFTERWARDS):
            if done := _AFTERWARDS.get(operator):
                self.working += f", {done}"
                total = total // 2 if done == "halved" else total * 2
            else:
                self.working += f" {operator} "
                total += self._product() if operator == "+" else -self._product()
        return total

    def _product(self) -> int:
        total = self._single()
        while operator := self._take("*", "/"):
            self.working += f" {operator} "
            thrown, factor = self.thrown, self._single()
            if operator == "*":
                total *= factor
            elif self.thrown > thrown or factor < 1:
                raise Refusal(f"{self.text} can't be worked out.", "Divide only by a plain number, 1 or more.")
            else:
                total //= factor
        return total

    def _single(self) -> int:
        piece = self.pieces.pop(0) if self.pieces else ""
        if piece.isdecimal():
            self.working += piece
            return int(piece)
        if dice := Dice.spelled(piece):
            return self._dice(dice)
        if piece == "(":
            self.working += "("
            inner = self._sum()
            self.working += ")"
            if self._take(")"):
                return inner
        raise Malformed

    def _dice(self, dice: Dice) -> int:
        self.thrown += dice.count
        if self.thrown > limits.FREE_DICE or dice.sides > limits.FREE_SIDES:
            raise Refusal(
                f"{self.text[:40]} is past the limit of {limits.FREE_DICE} dice of {limits.FREE_SIDES:,} sides."
            )
        faces = self.throw(dice)
        self.working += f"{dice} ({' '.join(map(str, faces))})"
        return sum(faces)


class Amount(int):
    """A number typed as a formula. As an int it is the typical result, which prompts and previews go by.

    `amounts.worked_out` turns it into a plain number, with any dice thrown, before a rule sees it.
    """

    formula: Formula
    # Dice that fall outside these give the nearer one.
    bounds: tuple[int, int]
    # What each point is worth: 60 for `1d4 hours`.
    scale: int

    def __new__(cls, formula: Formula, least: int, most: int, scale: int = 1) -> "Amount":
        amount = super().__new__(cls, min(max(formula.typical, least), most) * scale)
        amount.formula, amount.bounds, amount.scale = formula, (least, most), scale
        return amount
