"""Sleep, for one night or for many. It clears Fatigue, and gives natural healing."""

from functools import cache
from typing import Any

from aftermath.engine import limits
from aftermath.engine.camp import camps, watches
from aftermath.engine.camp.nights import left_of_the_night, lie_down
from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import DURATION, Number
from aftermath.engine.declare.who import Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.campaign import Shared
from aftermath.engine.state.sleep import FULL_SLEEP, NIGHT, Sleep, until_bedtime
from aftermath.engine.text import listed, plural
from aftermath.engine.time import accounts, skips
from aftermath.engine.time.clock import DAY, spell_length
from aftermath.engine.time.durations import Length
from aftermath.engine.time.skip import Skip
from aftermath.rules.steel_age.poison import sicknesses
from aftermath.rules.steel_age.rest import segments
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay

# The reasons for a night that heals nothing that the GM can remove, and how.
ON_WATCH, UNDERFED, HARDSHIP = "awake on watch", "Underfed", "Hardship"
REMEDIES = {ON_WATCH: "nights off watch", UNDERFED: "food", HARDSHIP: "an end to Hardship"}


class Nights(Skip):
    """The skip of `days` and `sleep`. Its lists of character ids overrule their camps."""

    kind = "nights"

    underfed: list[int] = []
    hardship: list[int] = []
    comfort: list[int] = []

    def is_long(self, play: SteelPlay) -> bool:
        return True

    def describe(self, play: SteelPlay) -> str:
        nights = (self.last_minute(play) - play.clock.now - 1) // DAY + 1
        return f"Sleeping, {plural(max(1, nights), 'night')} to go"


@cache
def _no_orders() -> Nights:
    return Nights(due=None)


def wake(play: SteelPlay, sleeper: Fighter) -> None:
    sleep, now = sleeper.sleep, play.clock.now
    assert sleep is not None
    orders = next((skip for skip in play.campaign.skips if isinstance(skip, Nights)), None) or _no_orders()
    if sleep.unbroken(now) >= FULL_SLEEP:
        segments.clear(play, sleeper, segments.SLEEP_CLEARS_FATIGUE)
        segments.clear(play, sleeper, segments.SLEEP_CLEARS_LINGERING)
    elif sleeper.id in orders.awake or not sleep.is_up:
        segments.clear(play, sleeper, segments.REST_CLEARS_FATIGUE, (now - sleep.since) // segments.SEGMENT)
    if sleep.unbroken(now) and not sleep.is_lost_to_watch:
        sicknesses.tick_on_waking(play, sleeper)
    was_hurt, is_over = sleeper.hurt, now >= sleep.ends
    obstacle = _forfeit(sleeper, sleep, orders)
    if obstacle and is_over:
        sleeper.healing_day = play.clock.day
    obstacle = obstacle or _heal(play, sleeper, sleep, orders)
    if obstacle and was_hurt and is_over:
        accounts.miss(play, sleeper, obstacle)


def _forfeit(sleeper: Fighter, sleep: Sleep, orders: Nights) -> str:
    """Why they lose that whole day's healing, if they do."""
    if sleep.is_lost_to_watch:
        return ON_WATCH
    if sleeper.id in orders.awake:
        return "awake"
    is_underfed = sleeper.id in orders.underfed or "underfed" in sleeper.camp or "food" in sleeper.lacking
    return UNDERFED if is_underfed else ""


def _heal(play: SteelPlay, sleeper: Fighter, sleep: Sleep, orders: Nights) -> str:
    """Gives why it healed nothing, if that needs saying."""
    if sleeper.starving:
        return "Starving"
    if sleeper.health == 0 or sleeper.was_down_until > sleep.since:
        return "at 0 Health"
    if not sleeper.hurt:
        return ""
    is_short = sleep.unbroken(play.clock.now) < FULL_SLEEP
    if sleeper.healing_day == play.clock.day:
        return "" if is_short else "that day's healing was already had or lost"
    if is_short:
        return "up with a patient" if sleep.duties else "under six hours of sleep"
    rate = (1 if sleeper.wounded else 2) + _adjustment(sleeper, orders)
    play.rules.pool.shift(sleeper, rate)
    sleeper.healing_day = play.clock.day
    return "" if rate else HARDSHIP


def _adjustment(sleeper: Fighter, orders: Nights) -> int:
    if sleeper.id in orders.hardship:
        return -1
    if sleeper.id in orders.comfort or "comfort" in sleeper.camp:
        return 1
    return -1 if "hardship" in sleeper.camp else 0


class LastStage(Shared):
    """What to offer again: how many nights the last `days` was for, if a camp stood, and the last watches named."""

    kind = "last-stage"

    nights: int = 1
    watch: list[int] = []


def _camp_stands(play: SteelPlay) -> bool:
    return any(camps.typed(play, fighter) for fighter in play.cast.here)


def _offer_nights(play: SteelPlay, given: Given) -> Offer:
    nights = play.peek(LastStage).nights if _camp_stands(play) else 1
    return Offer(str(nights), hint="Each runs for 8 hours from 22:00.")


def _offer_rota(play: SteelPlay, given: Given) -> Offer:
    return Offer(",".join(play[id].name for id in play.peek(LastStage).watch if not aid.unable(play, play[id])))


_NIGHTS = Number(1, limits.SKIP_DAYS, minutes=DAY)
_CONDITIONS = (
    Option("watch", Who(repeats=True), "Watches in turn", offer=_offer_rota),
    Option("awake", Who(), "Who gets no six unbroken hours"),
    Option("underfed", Who(), "Who is Underfed"),
    Option("hardship", Who(), "Who suffers Hardship (-1)"),
    Option("comfort", Who(), "Who has Comfort (+1)"),
    Option("overseen", Who(), "Who is overseen by a Master healer (as Comfort)", aliases=("oversight",)),
)


def _begin(
    play: SteelPlay, minutes: int, length: int, spelled: str, named: dict[str, list[Fighter]], inside: bool
) -> None:
    """A skip of so many `minutes`, in which each sleep has this `length`."""
    aid.require_able(play, named.get("watch", []), "Nobody Helpless can keep watch, so leave them out of watch=.")
    ids = {name: [fighter.id for fighter in fighters] for name, fighters in named.items()}
    ids["comfort"] = ids.get("comfort", []) + ids.pop("overseen", [])
    skip = Nights.model_validate({"due": play.clock.now + minutes, "sleeps": True, **ids})
    if both := [play[id].name for id in skip.hardship if id in skip.comfort]:
        raise Refusal(f"{listed(both)} can't have both Hardship and Comfort.", "Keep one.")
    play.shared(LastStage).watch = skip.watch or play.shared(LastStage).watch
    skips.start(play, skip, "sleep", inside)
    text = f"Sleeping {spelled}"
    if short := watches.sleepless(play, skip.watch, length, is_standing=False):
        text += f". The watch leaves {listed(play[id].name for id in short)} without six unbroken hours"
    play.say(text, tone="dim")


@command(
    "days",
    "Sleep N nights, each for 8 hours from 22:00",
    Arg("nights", _NIGHTS, "Nights", offer=_offer_nights),
    *_CONDITIONS,
    topic="Time",
    use="time",
    key="t d",
    label="days",
    menu=True,
    guard=lambda play, _: skips.require_free_time(play, "sleep"),
)
def days(play: SteelPlay, nights: int, **named: Any) -> None:
    to_bedtime = until_bedtime(play.clock.time_of_day)
    left = 0 if to_bedtime or "watch" in named else left_of_the_night(play)
    minutes = left or to_bedtime + NIGHT
    if nights > 1:
        minutes += until_bedtime(play.clock.time_of_day + minutes) + (nights - 2) * DAY + NIGHT
    _begin(play, minutes, NIGHT, plural(nights, "night"), named, inside=False)
    if not (to_bedtime or left):
        lie_down(play)
    if _camp_stands(play):
        play.shared(LastStage).nights = nights


@command(
    "sleep",
    "One sleep, from now",
    Arg("length", DURATION, "How long", required=False, asked=True, default="8h"),
    *_CONDITIONS,
    topic="Time",
    use="time",
    key="t z",
    menu=True,
    guard=lambda play, _: skips.require_free_time(play, "sleep"),
)
def sleep_once(play: SteelPlay, length: Length | None = None, **named: Any) -> None:
    if length and length.minutes > DAY:
        raise Refusal("One sleep is limited to 24h.", "Use `days` for several nights.")
    minutes = length.minutes if length else NIGHT
    _begin(play, minutes, minutes, spell_length(minutes) if minutes != NIGHT else "1 night", named, inside=True)
    lie_down(play, minutes)
