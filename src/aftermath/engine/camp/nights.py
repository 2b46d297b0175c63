"""Lying down and waking. Each character has their own night, at their own place."""

from collections.abc import Iterable
from typing import Any, Literal

from aftermath.engine.camp import watches
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.sleep import BEDTIME, NIGHT, Sleep
from aftermath.engine.time.clock import DAY
from aftermath.engine.time.skip import Skip
from aftermath.engine.time.timers import Timer
from aftermath.engine.triggers import WAKES

# `woken` is someone who was asleep until this very minute, as in an ambush.
Activity = Literal["awake", "asleep", "on watch", "woken"]


def activity(play: Play[Any], character: Character) -> Activity:
    sleep, now = character.sleep, play.clock.now
    if sleep is None:
        return "awake"
    if sleep.is_on_watch(now):
        return "on watch"
    if sleep.is_up:
        return "woken" if sleep.since == now and sleep.earlier else "awake"
    return "asleep"


def on_watch(play: Play[Any]) -> list[Character]:
    """Those here who are keeping watch at this minute."""
    return [each for each in play.cast.here if activity(play, each) == "on watch"]


class Morning(Timer):
    """Ends each night that runs until then."""

    kind = "morning"
    # After a treatment's check and a skip's last stop, and before any Tick.
    rank = 20

    def fire(self, play: Play[Any], owner: None) -> None:
        end_night(play, [each for each in _everyone(play) if each.sleep and each.sleep.ends <= self.due])


def next_bedtime(play: Play[Any]) -> int:
    """The first 22:00 after this minute."""
    return play.clock.now + (BEDTIME - play.clock.time_of_day - 1) % DAY + 1


def fall(play: Play[Any], skip: Skip) -> bool:
    """The clock is about to leave 22:00. Those here stay up unless the skip sleeps. True if it began anyone's night."""
    late = [each for each in _everyone(play) if each.sleep is None]
    _begin(play, late, NIGHT, skip, stay_up_here=not skip.sleeps)
    return bool(late)


def lie_down(play: Play[Any], minutes: int = NIGHT) -> None:
    """Those here are told to sleep so long from now, in the skip that has just begun. Sleepers sleep on unbroken."""
    skip, now = play.campaign.skip, play.clock.now
    assert skip is not None
    here = [each for each in _everyone(play) if not each.place]
    end_night(play, [each for each in here if each.sleep and each.sleep.is_up])
    asleep = {each.id: each.sleep for each in here if each.sleep}
    _begin(play, here, minutes, skip, stay_up_here=False)
    for sleeper in here:
        if (before := asleep.get(sleeper.id)) and sleeper.sleep:
            kept = [(start, min(end, now)) for start, end in before.watch if start < now]
            turns = (*kept, *sleeper.sleep.watch)
            sleeper.sleep = before.model_copy(update={"ends": now + minutes, "watch": turns})


def _begin(play: Play[Any], sleepers: list[Character], minutes: int, skip: Skip, stay_up_here: bool) -> None:
    if not sleepers:
        return
    now = play.clock.now
    plain = Sleep(began=now, ends=now + minutes, since=now)
    up = plain.model_copy(update={"is_up": True})
    for sleeper in sleepers:
        sleeper.sleep = up if (stay_up_here and not sleeper.place) or sleeper.id in skip.awake else plain
    places = {each.place for each in sleepers if each.sleep is plain}
    for id, turns in watches.deal(play, skip.watch, places, minutes).items():
        if (watcher := play[id]).sleep is plain:
            watcher.sleep = plain.model_copy(update={"watch": turns})
    if not any(isinstance(timer, Morning) and timer.due == plain.ends for timer in play.campaign.timers):
        play.campaign.timers.append(Morning(due=plain.ends))
    _affected(play, sleepers)


def wake(play: Play[Any], sleepers: Iterable[Character]) -> None:
    """They get up, and stay up until they are sent back to bed. The hours slept count."""
    now = play.clock.now
    woken = [each for each in sleepers if each.sleep and not each.sleep.is_up]
    for sleeper in _affected(play, woken):
        WAKES.comes(play, sleeper)
    for sleeper in woken:
        if sleep := sleeper.sleep:
            sleeper.sleep = sleep.model_copy(update={"is_up": True, "since": now, "earlier": sleep.slept(now)})


def wake_for_rounds(play: Play[Any]) -> bool:
    """Rounds wake only those at the place of the fight, or of whoever is in danger. True if they woke anyone."""
    if not any(isinstance(timer, Morning) for timer in play.campaign.timers):
        return False
    asleep = [each for each in _everyone(play) if each.sleep and not each.sleep.is_up]
    places = {place for place in {each.place for each in asleep} if play.mode_at(place) != "free"}
    wake(play, [each for each in asleep if each.place in places])
    return bool(places)


def settle_for(play: Play[Any], skip: Skip, broken_at: int | None = None) -> None:
    """A skip begins, or goes on. Those elsewhere go back to bed, as do those here whom its breaking off got up."""
    now = play.clock.now
    wake(play, [play[id] for id in skip.awake])
    for each in _everyone(play):
        sleep = each.sleep
        if sleep is None or not sleep.is_up or each.id in skip.awake:
            continue
        if each.place or (skip.sleeps and broken_at is not None and sleep.since >= broken_at):
            play[each.id].sleep = sleep.model_copy(update={"is_up": False, "since": now})


def end_night(play: Play[Any], sleepers: list[Character]) -> None:
    """It is over for them now, whether or not it has run its length."""
    for sleeper in _affected(play, sleepers):
        if sleep := sleeper.sleep:
            if sleep.ends > play.clock.now:
                sleeper.sleep = sleep.model_copy(update={"ends": play.clock.now})
            WAKES.comes(play, sleeper)
    for sleeper in sleepers:
        sleeper.sleep = None


def was_on_duty(play: Play[Any], character: Character, minutes: int) -> None:
    """They have been up for the last so many minutes, and go back to bed by themselves."""
    if sleep := character.sleep:
        duties = (*sleep.duties, (play.clock.now - minutes, play.clock.now))
        character.sleep = sleep.model_copy(update={"duties": duties})


def _everyone(play: Play[Any]) -> list[Character]:
    """Without counting as a change to any of them, so that a crowd of bystanders costs next to nothing."""
    return [each for each in play.cast.loaded.values() if each.status == "active"]


def _affected(play: Play[Any], sleepers: list[Character]) -> list[Character]:
    """Those of them on whom a night can have an effect, whom the rules are then asked about again."""
    ailing = play.cast.those(play.rules.feels_the_night)
    ids = {each.id for each in sleepers} if ailing else set()
    return [each for each in ailing if each.id in ids]
