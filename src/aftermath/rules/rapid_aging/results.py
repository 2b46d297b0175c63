"""The six results, and the GM's own bands of the Action Table that lead to them."""

import re
from typing import NamedTuple

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import Number, Value
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.text import plural
from aftermath.engine.time.clock import HOUR

D10 = Dice(1, 10)
D100 = Dice(1, 100)


class Shock(NamedTuple):
    """What they suffer for 1d10 of its unit. A unit of no minutes is a round."""

    tag: str
    words: str
    unit: str
    minutes: int


STUN = Shock("Stunned", "stunned", "action", 0)
FAINT = Shock("Unconscious", "unconscious", "minute", 1)
COMA = Shock("Coma", "in a coma", "hour", HOUR)


class Severity(NamedTuple):
    effects: str
    years: int | Dice
    # None is death.
    shock: Shock | None
    fitness: int = 0
    dexterity: int = 0
    lowers_wounds: bool = True
    white_hair: bool = False
    stroke: str = ""

    @property
    def summary(self) -> str:
        years = f"{self.years} years" if isinstance(self.years, Dice) else plural(self.years, "year")
        return f"{years}, {self.effects}"


RESULTS = {
    "l": Severity("stunned", 1, STUN, fitness=1, lowers_wounds=False),
    "m": Severity("stunned", D10, STUN, fitness=1),
    "h": Severity("unconscious", Dice(2, 10), FAINT, fitness=2, white_hair=True),
    "x": Severity("minor stroke", Dice(2, 10), FAINT, 2, 1, white_hair=True, stroke="minor"),
    "c": Severity("major stroke, coma", Dice(2, 10), COMA, 3, 2, white_hair=True, stroke="major"),
    "!": Severity("death", 100, None, white_hair=True),
}
FATAL = "!"
# The capital is repeated because a lower-case l reads as a 1.
LETTERS = {
    letter: each.summary if letter == FATAL else f"{letter.upper()}: {each.summary}" for letter, each in RESULTS.items()
}


class Bands(Value[dict[int, str]]):
    """`L:1-9,M:10`, as the letter of each number. Numbers may be left out."""

    wanted = "bands of 101 - d100 as LETTER:FROM-TO, joined by commas, or none"

    def read(self, text: str) -> dict[int, str]:
        letters: dict[int, str] = {}
        for band in [] if text.casefold() == "none" else text.split(","):
            found = re.fullmatch(r"\s*([lmhxc!])\s*[:=]?\s*(\d{1,3})(?:\s*[-–]\s*(\d{1,3}))?\s*", band.casefold())
            if not found:
                raise self.refuse(band)
            first, last = (100 if end == "00" else int(end) for end in (found[2], found[3] or found[2]))
            if not 1 <= first <= last <= 100:
                raise Refusal(f"{band.strip()} is not a band within 1 to 100.", "Type its lower number first.")
            for number in range(first, last + 1):
                if letters.setdefault(number, found[1]) != found[1]:
                    raise Refusal(f"{number} is in two bands.", "Give each number one letter.")
        return letters


BANDS = Setting("aging-bands", Bands(), "none", "Your Action Table, so that Rapid Aging's letter follows from the roll")
WOUNDS_PER_FITNESS = Setting(
    "aging-wounds", Number(0, 100), "1", "Wound maximum lost for each point of Fitness that Rapid Aging takes"
)
