"""What the coming days will bring. It plays the real skip on a copy, so it can't disagree with play.

The policy for rolls: every check is passed, every other die shows its middle, and the first choice is taken.
Whoever is up late goes to bed.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import TypeVar

from aftermath.engine import flow
from aftermath.engine.camp import nights
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.owed import OwedCheck
from aftermath.engine.state.cast import Cast
from aftermath.engine.state.character import Character
from aftermath.engine.state.model import Model
from aftermath.engine.time import skips
from aftermath.engine.time.clock import DAY
from aftermath.engine.time.signs import Sign
from aftermath.engine.time.skip import Account, Skip
from aftermath.engine.time.timers import Timer

M = TypeVar("M", bound=Model)
DAYS = 14
# It runs on past `DAYS`, but no further than this, while someone who is hurt has gained within the last week.
_MOST_DAYS = 180
_STALLED_DAYS = 7
# Among many it stops sooner, since each of their nights is played.
_CHARACTER_DAYS = 1_200
_MOST_ROLLS = 500


@dataclass(eq=False, repr=False)
class Forecast:
    """One character's coming days, each by its number."""

    # Their main pool at the end of each day, from today.
    levels: dict[int, int] = field(default_factory=dict)
    # The first day worth showing: today if its morning, or a change in their pool, is still to come.
    first: int = 0
    # Why a night did not heal them, by the day of its morning.
    missed: dict[int, str] = field(default_factory=dict)
    # The first days on which their main pool is full and stays so, on which it is empty, and on which they can die.
    full: int | None = None
    empty: int | None = None
    at_risk: int | None = None
    # The last day on which their main pool falls.
    last_loss: int | None = None
    # The day on which each of their marks has mended, by its entry.
    mended: dict[int | None, int] = field(default_factory=dict)
    # Their timers that fall due, those not yet running among them: each one's minute, sign and words.
    due: list[tuple[int, Sign, str]] = field(default_factory=list)


class _Middle(Random):
    def randint(self, a: int, b: int) -> int:
        return (a + b + 1) // 2


def of(play: Play, character: Character) -> Forecast:
    """If the paused journey goes on, and they then wait as they are camped. In rounds it is empty."""
    if play.forecasts is None:
        play.forecasts = {} if play.campaign.round or play.is_forecast else _run_briefly(copy_of(play))
    forecast: Forecast = play.forecasts.get(character.id) or Forecast()
    return forecast


def _run_briefly(copy: Play) -> dict[int, Forecast]:
    """It runs between two keys, so a great many rolls cut it short, at the last whole day."""
    campaign = copy.campaign
    last_roll = campaign.last_owed + _MOST_ROLLS
    forecasts = run(copy, is_enough=lambda: campaign.last_owed > last_roll)
    for forecast in forecasts.values() if campaign.last_owed > last_roll else ():
        forecast.levels.pop(copy.clock.day, None)
    return forecasts


def copy_of(play: Play) -> Play:
    """To play on, and throw away. Only the policy answers its rolls."""

    def copied(model: M) -> M:
        return model.model_validate_json(model.model_dump_json(), context=play.game.kinds)

    cast = Cast(play.cast.archive, map(copied, play.cast.loaded.values()))
    copy = Play(play.game, copied(play.campaign), cast, play.preparations, _Middle())
    copy.is_forecast = True
    copy.campaign.settings |= {flow.NPC_DICE.name: "ask", flow.PARTY_DICE.name: "ask"}
    return copy


def run(copy: Play, then_wait: bool = True, is_enough: Callable[[], bool] = lambda: False) -> dict[int, Forecast]:
    """Play out whatever skip the copy has, and then unless told not to, a plain wait. `is_enough` ends it sooner."""
    campaign, clock, pool = copy.campaign, copy.clock, copy.rules.pool
    forecasts = {each.id: Forecast() for each in copy.cast.in_play if not each.npc or copy.rules.feels_the_night(each)}
    account, today = Account(), clock.day
    last_gain, most_days = today, max(DAYS, min(_MOST_DAYS, _CHARACTER_DAYS // max(1, len(forecasts))))
    level_now = {id: pool.level(copy.cast.loaded[id]) for id in forecasts}

    def is_losing(forecast: Forecast) -> bool:
        return then_wait and forecast.last_loss is not None and clock.day - forecast.last_loss <= _STALLED_DAYS

    def look(play: Play) -> bool:
        """True once there is no more to see."""
        nonlocal last_gain
        day, is_hurt = clock.day, False
        for id, forecast in forecasts.items():
            character = copy.cast.loaded[id]
            level, is_full = pool.level(character), pool.is_full(character)
            before = forecast.levels.get(day, forecast.levels.get(day - 1, level))
            if level > before:
                last_gain = day
            elif level < before:
                forecast.last_loss = day
            forecast.levels[day] = level
            forecast.full = (forecast.full or day) if is_full else None
            if not (level and character.in_play):
                forecast.empty = forecast.empty or day
            is_hurt = is_hurt or not is_full or is_losing(forecast)
        is_healing = is_hurt and day - last_gain <= _STALLED_DAYS
        return is_enough() or (then_wait and day > today + (most_days if is_healing else DAYS))

    def note(timer: Timer, owner: Character) -> None:
        if owner.id in forecasts and timer.sign and (words := timer.describe(copy, owner)):
            forecasts[owner.id].due.append((clock.now, timer.sign, words))

    copy.wants_pause, copy.before_timer = look, note
    try:
        while not look(copy):
            if campaign.owed:
                _answer(copy, forecasts)
            elif campaign.round:
                # What comes of rounds is for the table to play, so the others go on without them.
                for holder, _ in copy.holders():
                    holder.status = "removed"
                campaign.fight = False
            elif campaign.skip:
                campaign.skip.account = account
                skips.go_on(copy, campaign.skip)
            elif then_wait:
                skips.start(copy, Skip(due=clock.now + _MOST_DAYS * DAY, sleeps=True), "wait", account=account)
                if nights.is_anyone_up_late(copy):
                    nights.send_to_bed(copy)
            else:
                break
            copy.owing_at = 0
            flow.settle(copy)
    except Refusal:
        # The days so far still hold.
        pass
    for forecast in filter(is_losing, forecasts.values()):
        forecast.full = None
    for id, forecast in forecasts.items():
        forecast.mended = {mark.entry: mark.mended for mark in copy.cast.loaded[id].lasting_marks if mark.mended}
        for reason, runs in account.missed.get(id, {}).items():
            forecast.missed |= {day: reason for first, last in runs for day in range(first, last + 1)}
        is_eventful = today in forecast.missed or forecast.levels.get(today) != level_now[id]
        forecast.first = today if is_eventful else today + 1
    return forecasts


def _answer(copy: Play, forecasts: dict[int, Forecast]) -> None:
    item = copy.campaign.owed[0]
    question = item.question(copy)
    if question.deadly and item.whom in forecasts:
        forecasts[item.whom].at_risk = forecasts[item.whom].at_risk or copy.clock.day
    copy.take_up(item)
    copy.owing_at = 0
    if isinstance(item, OwedCheck):
        item.answer(copy, "pass")
    elif dice := item.dice(copy):
        item.thrown(copy, copy.throw_for(item, dice))
    elif question.choices:
        item.answer(copy, question.choices[0][0])
