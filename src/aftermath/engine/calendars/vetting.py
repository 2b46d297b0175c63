"""What any calendar must satisfy, whichever file it comes from."""

from collections.abc import Sequence

from aftermath.engine import limits
from aftermath.engine.calendars.calendar import Stretch
from aftermath.engine.calendars.moons import Moon
from aftermath.engine.calendars.typed_dates import name_key
from aftermath.engine.declare.values import Name
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt, printable

_MOST_RULES = 12
_SHORTEST_CYCLE = 1


def name(text: str) -> str:
    found = printable(Name(groups=()).read(text))
    if not name_key(found):
        raise Refusal(f"{found} is no name.", "Use letters.")
    return found


def require_few(things: Sequence[object], most: int) -> None:
    if len(things) > most:
        raise Refusal(f"There are {len(things):,}, which is past the limit of {most}.")


def require_different(names: Sequence[str]) -> None:
    keys = [name_key(each) for each in names]
    for at, key in enumerate(keys):
        if key in keys[:at]:
            raise Refusal(f"{excerpt(names[at])} is there twice.", "Give each a name of its own.")


def require_days(month: str, common: int, leap: int) -> None:
    if min(common, leap) < 0 or max(common, leap) == 0:
        raise Refusal(f"{month} has {min(common, leap)} days.", "Give it 1 or more.")
    if max(common, leap) > limits.MONTH_DAYS:
        raise Refusal(f"{month} is past the limit of {limits.MONTH_DAYS} days.")


def year_of(stretches: Sequence[Stretch]) -> tuple[Stretch, ...]:
    """The stretches that have any days, if they make a year."""
    year = tuple(stretch for stretch in stretches if stretch.days)
    if not year:
        raise Refusal("There are no months.", "A calendar needs at least one.")
    if all(stretch.years for stretch in year):
        raise Refusal("Some years would have no days.", "At least one month must come every year.")
    if len({stretch.years for stretch in year}) > _MOST_RULES:
        raise Refusal(f"It is past the limit of {_MOST_RULES} different leap rules.")
    return year


def moon(called: str, cycle: float, new: float) -> Moon:
    if not _SHORTEST_CYCLE <= cycle <= limits.NUMBER:
        raise Refusal(f"{called} needs a cycle of {_SHORTEST_CYCLE} to {limits.NUMBER:,} days.")
    return Moon(called, cycle, round(new, 4))
