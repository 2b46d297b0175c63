"""Lying down and waking. Each character has their own night, at their own place."""

from collections.abc import Iterable
from typing import Any, Literal

from aftermath.engine.camp import watches
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.sleep import BEDTIME, DAWN, NIGHT, Nightfall, Sleep
from aftermath.engine.time.ages import Birthday
from aftermath.engine.time.clock import DAY
from aftermath.engine.time.skip import Skip
from aftermath.engine.time.timers import Timer
from aftermath.engine.triggers import WAKES

# `woken` is someone who was asleep until this very minute, as in an ambush.
Activity = Literal["awake", "asleep", "on watch", "woken"]


def activity(play: Play, character: Character) -> Activity:
    sleep, now = character.sleep, play.clock.now
    if sleep is None:
        return "awake"
    if sleep.is_on_watch(now):
        return "on watch"
    if sleep.is_up:
        return "woken" if sleep.since == now and sleep.earlier else "awake"
    return "asleep"


def on_watch(play: Play) -> list[Character]:
    """Those here who are keeping watch at this minute."""
    return [each for each in play.cast.here if activity(play, each) == "on watch"]


class Morning(Timer):
    """Ends each night that runs until then."""

    kind = "morning"
    # After a treatment's check and a skip's last stop, and before any Tick.
    rank = 20

    def fire(self, play: Play, owner: None) -> None:
        catch_up(play, involved := _involved(play))
        end_night(play, [each for each in involved if each.sleep and each.sleep.ends <= self.due])


def next_bedtime(play: Play) -> int:
    """The first 22:00 after this minute."""
    return play.clock.now + (BEDTIME - play.clock.time_of_day - 1) % DAY + 1


def fall(play: Play, skip: Skip) -> bool:
    """The clock is about to leave 22:00. Those here stay up unless the skip sleeps. False if it has fallen already."""
    now = play.clock.now
    if play.nightfall and play.nightfall.minute == now:
        return False
    involved = _involved(play)
    play.nightfall = Nightfall(now, skip.sleeps, {each.id for each in involved})
    may_sleep = [each for each in involved if (skip.sleeps or each.place) and each.id not in skip.awake]
    _begin(play, [each for each in involved if each.sleep is None] + list(filter(_is_woken, may_sleep)), NIGHT)
    return True


def catch_up(play: Play, among: Iterable[Character]) -> None:
    """A running skip leaves bystanders out of its nights, so that a crowd costs nothing. These are given tonight's."""
    if (fell := play.nightfall) and play.clock.now <= fell.minute + NIGHT:
        for each in among:
            if each.sleep is None and each.id not in fell.involved:
                is_up = not (fell.sleeps or each.place)
                each.sleep = Sleep(began=fell.minute, ends=fell.minute + NIGHT, since=fell.minute, is_up=is_up)


def halt(play: Play) -> None:
    """Time has stopped running, so everyone's night is put on their record."""
    if play.nightfall and play.clock.now < play.nightfall.minute + NIGHT:
        catch_up(play, play.cast.in_play)
    play.nightfall = None


def lie_down(play: Play, minutes: int = NIGHT, only: list[Any] | None = None) -> None:
    """Those here, or `only` these, sleep so long from now, in the skip that has just begun. Sleepers sleep on."""
    here, now = play.cast.here if only is None else only, play.clock.now
    asleep = {each.id: each.sleep for each in here if is_in_bed(each)}
    _begin(play, here, minutes, is_told=True)
    for sleeper in here:
        if before := asleep.get(sleeper.id):
            turns = (*before.watch_until(now), *sleeper.sleep.watch)
            sleeper.sleep = before.model_copy(update={"ends": now + minutes, "watch": turns})


def send_to_bed(play: Play) -> None:
    """Those here who are up begin eight hours of sleep. Nothing changes for those who are asleep."""
    if up := [each for each in play.cast.here if not is_in_bed(each)]:
        _begin(play, up, NIGHT, is_told=True)


def is_anyone_up_late(play: Play) -> bool:
    """One of the party here is up after 22:00, and so stays up until told."""
    return _until_dawn(play) > 0 and not all(each.npc or is_in_bed(each) for each in play.cast.here)


def left_of_the_night(play: Play) -> int:
    """Minutes until the last of the party here wakes. 0 unless they are all in bed."""
    party = [each for each in play.cast.here if not each.npc]
    return max(each.sleep.ends for each in party) - play.clock.now if party and all(map(is_in_bed, party)) else 0


def _until_dawn(play: Play) -> int:
    """0 by day, and at 22:00 itself."""
    minutes = (DAWN - play.clock.time_of_day) % DAY
    return minutes if minutes < NIGHT else 0


def _begin(play: Play, sleepers: list[Character], minutes: int, is_told: bool = False, late: int = 0) -> None:
    """They lie down now, in a night that began `late` minutes ago."""
    skip, now = play.campaign.skip, play.clock.now
    assert skip is not None
    sleeps_here = skip.sleeps or is_told
    if is_told:
        watches.take_back(play, sleepers)
    in_bed = Sleep(began=now - late, ends=now + minutes, since=now)
    for sleeper in sleepers:
        is_up = sleeper.id in skip.awake or not (sleeps_here or sleeper.place)
        sleeper.sleep = in_bed.model_copy(update={"is_up": True}) if is_up else in_bed
    watches.deal(play, skip.watch, [each for each in sleepers if sleeps_here or each.place])
    if not any(isinstance(timer, Morning) and timer.due == in_bed.ends for timer in play.campaign.timers):
        play.campaign.timers.append(Morning(due=in_bed.ends))


def wake(play: Play, sleepers: Iterable[Character]) -> None:
    """They get up, and stay up until they are sent back to bed. The hours slept count."""
    now = play.clock.now
    for sleeper in filter(is_in_bed, sleepers):
        if play.rules.feels_the_night(sleeper):
            WAKES.comes(play, sleeper)
        if sleep := sleeper.sleep:
            sleeper.sleep = sleep.model_copy(update={"is_up": True, "since": now, "earlier": sleep.slept(now)})


def wake_for_rounds(play: Play) -> bool:
    """Rounds wake only those at the place of the fight, or of whoever is in danger. True if they woke anyone."""
    halt(play)
    if not any(isinstance(timer, Morning) for timer in play.campaign.timers):
        return False
    asleep = play.cast.those(is_in_bed)
    places = {place for place in {each.place for each in asleep} if play.mode_at(place) != "free"}
    wake(play, [each for each in asleep if each.place in places])
    return bool(places)


def settle_for(play: Play, skip: Skip, broken_at: int | None = None) -> None:
    """A skip begins, or goes on. Those elsewhere go back to bed, as do those here whom its breaking off got up."""
    wake(play, [play[id] for id in skip.awake])
    resumes = skip.sleeps and broken_at is not None
    back = [each for each in play.cast.those(_is_woken) if each.place or (resumes and each.sleep.since >= broken_at)]
    back = [each for each in back if each.id not in skip.awake]
    for each in back:
        each.sleep = each.sleep.model_copy(update={"is_up": False, "since": play.clock.now})
    watches.deal(play, skip.watch, back)
    if resumes and (left := _until_dawn(play)):
        _begin(play, [each for each in play.cast.in_play if each.sleep is None], left, late=NIGHT - left)


def end_night(play: Play, sleepers: list[Character]) -> None:
    """It is over for them now, whether or not it has run its length."""
    for sleeper in sleepers:
        if (sleep := sleeper.sleep) and play.rules.feels_the_night(sleeper):
            if sleep.ends > play.clock.now:
                sleeper.sleep = sleep.model_copy(update={"ends": play.clock.now})
            WAKES.comes(play, sleeper)
    for sleeper in sleepers:
        sleeper.sleep = None


def was_on_duty(play: Play, character: Character, minutes: int) -> None:
    """They have been up for the last so many minutes, and go back to bed by themselves."""
    if sleep := character.sleep:
        duties = (*sleep.duties, (play.clock.now - minutes, play.clock.now))
        character.sleep = sleep.model_copy(update={"duties": duties})


def is_in_bed(character: Character) -> bool:
    return character.sleep is not None and not character.sleep.is_up


def _is_woken(character: Character) -> bool:
    return character.sleep is not None and character.sleep.is_up


def _has_a_part(character: Character) -> bool:
    has_timers = any(not isinstance(timer, Birthday) for timer in character.timers)
    return bool(not character.npc or character.sleep or has_timers or character.camp)


def _involved(play: Play) -> list[Character]:
    """Everyone but the bystanders: NPCs for whom a night can change nothing, and who do nothing in it."""
    cast, skip = play.cast, play.campaign.skip
    named = [cast[id] for id in skip.awake + skip.watch] if skip else []
    found = {each.id: each for each in cast.those(_has_a_part) + cast.those(play.rules.feels_the_night) + named}
    return [each for each in found.values() if each.in_play]
