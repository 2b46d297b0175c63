"""Working out what was typed as a formula or as an adjustment, with the working in the log."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from aftermath.engine import limits
from aftermath.engine.declare.adjustments import Adjustment, Amendment, measure_of
from aftermath.engine.declare.arguments import Given
from aftermath.engine.declare.values import Level, Number, Plus
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal, naming
from aftermath.engine.rolls.dice import AMOUNT
from aftermath.engine.rolls.formulas import Amount
from aftermath.engine.state.character import Character
from aftermath.engine.time.clock import DAY, MONTH, YEAR, Clock
from aftermath.engine.time.durations import ByCalendar, Length

_LEAP_DAYS = 5


@contextmanager
def worked_out(play: Play, given: Given, who: Character | None = None, kind: str = AMOUNT) -> Iterator[dict[str, Any]]:
    """Gives the arguments as plain values. The working joins the first line that is then logged."""
    workings: list[str] = []

    def plain(value: Any) -> Any:
        if isinstance(value, Amount):
            result = _work(play, value, who, kind, workings)
            years, months = (Fraction(result, unit) * (value.scale == unit) for unit in (YEAR, MONTH))
            return plain(ByCalendar(result, years, months)) if years or months else result
        if isinstance(value, Plus):
            return int(value)
        if isinstance(value, ByCalendar):
            return _by_the_calendar(play.clock, value)
        if isinstance(value, Level | Length):
            return type(value)(*map(plain, value))
        if isinstance(value, Adjustment):
            return value._replace(numbers=tuple(map(plain, value.numbers)))
        if isinstance(value, Mapping):
            return {name: plain(each) for name, each in value.items()}
        return value

    logged = len(play.events)
    yield plain(given)
    if workings and len(play.events) > logged:
        play.add_to_line(logged, f"[{'; '.join(workings)}]")
    elif workings:
        play.replies.append("; ".join(workings))


def _by_the_calendar(clock: Clock, length: ByCalendar) -> int:
    """A whole year or month ends on the date that it began."""
    (years, part_year), (months, part_month) = divmod(length.years, 1), divmod(length.months, 1)
    besides = length * length.unit - length.years * YEAR - length.months * MONTH
    minutes = clock.later_by(years, months) + part_year * clock.year_length + part_month * MONTH + besides
    # The limit is 20 years of 365 days, and leap days do not count against it.
    if minutes > (limits.SKIP_DAYS + _LEAP_DAYS) * DAY:
        raise Refusal(f"In this calendar, that is past the limit of {limits.SKIP_DAYS:,} days.", "Take it in parts.")
    return max(1, round(minutes / length.unit))


def _work(play: Play, amount: Amount, who: Character | None, kind: str, workings: list[str]) -> int:
    formula = amount.formula
    if formula.has_dice and play.source is None:
        workings.append(f"if {formula.text} rolls {amount // amount.scale}")
        return int(amount)
    result, working = formula.work(lambda dice: play.throw(dice, who.id if who else None, kind).kept)
    least, most = amount.bounds
    bounded = min(max(result, least), most)
    workings.append(f"{working} = {result}" if bounded == result else f"{working} = {result}, so {bounded}")
    return bounded * amount.scale


def adjusted(fields: Given, sheet: Mapping[str, str]) -> dict[str, Any]:
    """The fields of `set`, with each adjustment made to the value on this sheet."""
    absolute = {keyword: _adjust(keyword.replace("_", "-"), value, sheet) for keyword, value in fields.items()}
    if "others" in fields:
        others = fields["others"].items()
        absolute["others"] = {name: _adjust(name, value, sheet, is_declared=False) for name, value in others}
    return absolute


def _adjust(name: str, value: Any, sheet: Mapping[str, str], is_declared: bool = True) -> Any:
    if isinstance(value, Amendment):
        return value.made_to(sheet.get(name, "none"))
    if not isinstance(value, Adjustment):
        return value
    # A sheet may leave out a declared number that is 0.
    unlisted = "0" if is_declared and isinstance(measure_of(value.reads), Number) else ""
    before = sheet.get(name, unlisted).split("/")
    after = []
    for place, (number, signed) in enumerate(zip(value.numbers, value.signed, strict=True)):
        if signed and (place >= len(before) or not before[place].isdecimal()):
            unknown = f"maximum {name}" if place else name
            raise Refusal(
                f"{sheet['name']}'s {unknown} is unknown, so it can't be adjusted.", "Type it without a sign."
            )
        after.append(int(before[place]) + number if signed else number)
    if min(after) < 0:
        raise Refusal(f"{sheet['name']}'s {name} is {'/'.join(before)}, and can't go below 0.")
    with naming(f"{sheet['name']}'s {name}"):
        return value.reads.read("/".join(map(str, after)))
