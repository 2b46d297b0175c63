"""Dehydration: free days by Fortitude, then a harder check at the start of each day."""

from typing import ClassVar

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import Number, Word
from aftermath.engine.rolls.checks import Check, Result, Term
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import listed, plural
from aftermath.engine.time.clock import DAY, HOUR
from aftermath.engine.time.signs import Sign
from aftermath.engine.time.timers import Recurring
from aftermath.rules.praxis import checks, health, penalties
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor

FIRST_CHECK = Setting("thirst-difficulty", Number(), "15", "The difficulty of the first dehydration check")
SOAK = Setting("thirst-soak", Word(("none", "shelter", "armor")), "none", "What soaks a failed dehydration check")
DEHYDRATED = chronicled(
    "dehydrated", "warn", "{who} is parched", "{who} was parched", ending="after going without water"
)
DRANK = chronicled("drank", "good", "{who} drinks at last", "{who} drank at last")

HARDER_EACH_DAY = 2
DAMAGE_ON_A_PASS = 1
DAMAGE_ON_A_FAILURE = 3


class DryDay(Recurring):
    """The next check. Its period, `every`, is how long they will by then have gone without water."""

    kind = "dry-day"
    rank = 50
    sign = Sign("D", "thirst", "danger")
    effect: ClassVar[str] = "thirst"

    # The checks made before it.
    checks: int = 0

    @classmethod
    def wanted(cls, play: PraxisPlay, owner: Survivor) -> list["DryDay"]:
        if owner.water:
            return []
        # Fortitude moves only a first check that is still to come.
        running = next_check(owner)
        return [running if running and running.checks else cls.after(play, free_time(owner))]

    def fire(self, play: PraxisPlay, owner: Survivor) -> None:
        play.owe(Dehydration(who=owner.id, earlier=self.checks))
        owner.timers.append(DryDay(due=self.due + DAY, every=self.every + DAY, checks=self.checks + 1))

    def describe(self, play: PraxisPlay, owner: Survivor) -> str:
        return f"dehydration check at {dehydration_check(play, owner, self.checks).target}"


def free_time(sufferer: Survivor) -> int:
    return sufferer.fortitude * DAY // 2


def dehydration_check(play: PraxisPlay, sufferer: Survivor, earlier: int, due: int = 0) -> Check:
    note = (
        f"{DAMAGE_ON_A_PASS} damage on a pass; "
        f"{_failure_damage(play, sufferer)} and {penalties.FOR_THE_DAY} for the day on a failure."
    )
    harder = Term("thirst", HARDER_EACH_DAY * earlier)
    title = f"{sufferer.name}, dehydration"
    return checks.FORTITUDE.check(play, sufferer, title, play.setting(FIRST_CHECK), harder, note=note, due=due)


def _failure_damage(play: PraxisPlay, sufferer: Survivor) -> int:
    soak = {"shelter": sufferer.shelter, "armor": sufferer.armor}.get(play.setting(SOAK), 0)
    return max(DAMAGE_ON_A_PASS, DAMAGE_ON_A_FAILURE - soak)


class Dehydration(checks.TotalCheck):
    kind = "dehydration"
    stakes = "Thirst hurts either way. A failure hurts more, and hinders you for the day."

    # The checks made before it.
    earlier: int

    def lapsed(self, play: PraxisPlay) -> str | None:
        return f"{self.roller(play).name} has water" if self.roller(play).water else None

    def check(self, play: PraxisPlay) -> Check:
        return dehydration_check(play, self.roller(play), self.earlier)

    def resolve(self, play: PraxisPlay, result: Result) -> None:
        sufferer = self.roller(play)
        if sufferer.thirst_entry is None:
            sufferer.thirst_entry = play.new_entry()
            drought = spell_drought(time_dry(play, sufferer))
            text = f"{sufferer.name} is dehydrated after {drought} without water"
            play.log(DEHYDRATED, sufferer, text, entry=sufferer.thirst_entry)
        if result.passed:
            damage, outcome = DAMAGE_ON_A_PASS, "Endures"
        else:
            damage, outcome = _failure_damage(play, sufferer), f"{penalties.FOR_THE_DAY} to all activities for the day"
            penalties.for_the_day(sufferer, "thirst", play.clock.now + DAY)
        text = f"{sufferer.name}, dehydration: {result.working}. {outcome}, and takes {damage}"
        health.lose(play, sufferer, health.by_rule(damage, "thirst"), text)


def next_check(sufferer: Survivor) -> DryDay | None:
    return next(iter(sufferer.timers_of(DryDay)), None)


def time_dry(play: PraxisPlay, sufferer: Survivor) -> int:
    timer = next_check(sufferer)
    return timer.every + sufferer.now(play.clock) - timer.due if timer else 0


def spell_drought(minutes: int) -> str:
    """`1 day and 12 hours`"""
    counts = {"day": minutes // DAY, "hour": minutes % DAY // HOUR}
    return listed(plural(count, unit) for unit, count in counts.items() if count) or "no time"


def follow(play: PraxisPlay, sufferer: Survivor) -> None:
    """Tell of a thirst that has just begun or ended."""
    if sufferer.water and sufferer.thirst_entry is not None:
        after = f" after {spell_drought(time_dry(play, sufferer))}" if next_check(sufferer) else ""
        text = f"{sufferer.name} drinks{after}, at Health {sufferer.health} of {sufferer.max_health}"
        play.log(DRANK, sufferer, text, entry=sufferer.thirst_entry)
        sufferer.thirst_entry = None
    elif not sufferer.water and not next_check(sufferer):
        free = free_time(sufferer)
        due = play.clock.when(play.clock.now + free)
        play.say(f"{sufferer.name} has no water: {spell_drought(free)} free, then a check on {due}", sufferer)
