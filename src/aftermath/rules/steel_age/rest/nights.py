"""What a night does: it clears Fatigue, and gives natural healing."""

from functools import cache

from aftermath.engine.state.sleep import FULL_SLEEP, Sleep
from aftermath.engine.text import plural
from aftermath.engine.time import accounts
from aftermath.engine.time.clock import DAY
from aftermath.engine.time.skip import Skip
from aftermath.rules.steel_age.poison import sicknesses
from aftermath.rules.steel_age.rest import segments
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay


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
    was_hurt, is_over = sleeper.health < sleeper.max_health, now >= sleep.ends
    obstacle = _forfeit(sleeper, sleep, orders)
    if obstacle and is_over:
        sleeper.healing_day = play.clock.day
    obstacle = obstacle or _heal(play, sleeper, sleep, orders)
    if obstacle and was_hurt and is_over:
        accounts.miss(play, sleeper, obstacle)


def _forfeit(sleeper: Fighter, sleep: Sleep, orders: Nights) -> str:
    """Why they lose that whole day's healing, if they do."""
    if sleep.is_lost_to_watch:
        return "awake on watch"
    if sleeper.id in orders.awake:
        return "awake"
    is_underfed = sleeper.id in orders.underfed or "underfed" in sleeper.camp or "food" in sleeper.lacking
    return "Underfed" if is_underfed else ""


def _heal(play: SteelPlay, sleeper: Fighter, sleep: Sleep, orders: Nights) -> str:
    """Gives why it healed nothing, if that needs saying."""
    if sleeper.starving:
        return "Starving"
    if sleeper.health == 0 or sleeper.was_down_until > sleep.since:
        return "at 0 Health"
    if sleeper.health == sleeper.max_health:
        return ""
    is_short = sleep.unbroken(play.clock.now) < FULL_SLEEP
    if sleeper.healing_day == play.clock.day:
        return "" if is_short else "that day's healing was already had or lost"
    if is_short:
        return "up with a patient" if sleep.duties else "under six hours of sleep"
    rate = (1 if sleeper.wounded else 2) + _adjustment(sleeper, orders)
    play.rules.pool.shift(sleeper, rate)
    sleeper.healing_day = play.clock.day
    return "" if rate else "Hardship"


def _adjustment(sleeper: Fighter, orders: Nights) -> int:
    if sleeper.id in orders.hardship:
        return -1
    if sleeper.id in orders.comfort or "comfort" in sleeper.camp:
        return 1
    return -1 if "hardship" in sleeper.camp else 0
