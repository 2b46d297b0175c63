"""The standing conditions that a game lets `camp` set."""

from dataclasses import dataclass
from typing import Any

from aftermath.engine.declare.arguments import Option, offering
from aftermath.engine.declare.values import Duration, Either, Value
from aftermath.engine.time.durations import Length

PLENTY, NONE = "plenty", "none"


@dataclass(frozen=True)
class CampOption(Option):
    """It is kept in `Character.camp` as it is typed, and `no` drops it."""

    reads: Value[Any]
    # The options that it drops when it is set.
    displaces: tuple[str, ...] = ()
    # How a row shows it, if not by its name.
    shown: str = ""
    # False if the rule set keeps it in its own way.
    kept: bool = True


@dataclass(frozen=True)
class Supply(CampOption):
    """Given a duration, it runs out, and is then in `Character.lacking`. Any word but plenty or none is kept."""


class Days(Duration):
    """A bare number is of days."""

    def typed(self, text: str) -> Length:
        return super().typed(f"{text}d" if text.isdecimal() else text)


def supply(name: str, afterward: str = "", displaces: tuple[str, ...] = ()) -> Supply:
    hint = f"How long it lasts, as in 6d; or plenty, or none. {afterward}".strip()
    reads = Either(Days(), (PLENTY, NONE), {"yes": PLENTY, "no": NONE, "0": NONE})
    return Supply(name, reads, f"{name.title()}, and how long it lasts", offer=offering(hint=hint), displaces=displaces)


FOOD = supply("food", "Time stops when it runs out.")
