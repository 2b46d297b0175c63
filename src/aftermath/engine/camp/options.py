"""The options that a game lets `camp` set."""

from aftermath.engine.declare.arguments import Option
from aftermath.engine.declare.values import YES_NO, Duration, Either
from aftermath.engine.frozen import frozen
from aftermath.engine.time.durations import Length

PLENTY, NONE = "plenty", "none"


@frozen
class CampOption(Option):
    """It is kept in `Character.camp` as it is typed, and `no` drops it."""

    # The options that it drops when it is set.
    displaces: tuple[str, ...] = ()
    # How a row shows it, if not by its name.
    shown: str = ""
    # False if the rule set keeps it in its own way.
    kept: bool = True


@frozen
class Supply(CampOption):
    """Given a duration, it runs out, and is then in `Character.lacking`. Any word but plenty or none is kept."""

    # What the game leaves to the GM after a week without, with the line that applies it. `{who}` is their name.
    after_a_week: str = ""


class More(Length):
    """So much on top of what they have: `+2d`."""


class Days(Duration):
    """A bare number is of days."""

    def typed(self, text: str) -> Length:
        plain = text.removeprefix("+")
        length = super().typed(f"{plain}d" if plain.isdecimal() else plain)
        return length if plain == text else More(*length)


def supply(name: str, afterward: str = "", after_a_week: str = "") -> Supply:
    hint = f"How long it lasts, as in 6d, or +2d for more; or plenty, or none. {afterward}".strip()
    reads = Either(Days(), (PLENTY, NONE), {"yes": PLENTY, "no": NONE, "0": NONE})
    help = f"{name.title()}, and how long it lasts"
    return Supply(name, reads, help, hint=hint, after_a_week=after_a_week)


WATCH = CampOption("watch", YES_NO, "Keeps a watch, one turn earlier each night", aliases=("watches",))
FOOD = supply("food", "Time stops when it runs out.")
