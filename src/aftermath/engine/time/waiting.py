"""Letting time pass."""

from typing import Any

from aftermath.engine.camp.nights import BEDTIME, FULL_SLEEP, NIGHT
from aftermath.engine.declare.arguments import Arg, Given, Offer, Option, command, offering
from aftermath.engine.declare.values import DURATION, YES_NO
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.time import skips
from aftermath.engine.time.clock import DAY, spell_length
from aftermath.engine.time.durations import Length
from aftermath.engine.time.skip import Skip


def _dark_minutes(play: Play[Any], minutes: int) -> int:
    """How much of one night a wait from now holds."""
    begins = play.clock.time_of_day
    bedtimes = (BEDTIME - DAY, BEDTIME)
    return max(min(begins + minutes, bedtime + NIGHT) - max(begins, bedtime) for bedtime in bedtimes)


def _with_sleep(play: Play[Any], minutes: int, asked_for: bool = False) -> Skip | None:
    """Unless it is asked for, sleep takes a wait that is long enough for it, and holds half a night."""
    dark = _dark_minutes(play, minutes)
    spans_a_night = minutes >= DAY or (minutes >= FULL_SLEEP and dark >= NIGHT // 2)
    return play.rules.sleeping_wait(play, minutes) if spans_a_night or (asked_for and dark > 0) else None


def _offer_sleep(play: Play[Any], given: Given) -> Offer | None:
    minutes = given["duration"].minutes
    if _with_sleep(play, minutes) is None:
        return None
    if minutes < DAY:
        return Offer("yes", hint="That spans the night. With no, everyone stays up.")
    return Offer(hint="Enter lets everyone sleep each night, and no keeps them up.")


@command(
    "wait",
    "Let time pass, halting at each roll",
    Arg("duration", DURATION, "How long", offer=offering("1h")),
    Option("sleep", YES_NO, "Sleep at night", asked=True, offer=_offer_sleep),
    topic="Time",
    key="w",
    label="wait",
    guard=lambda play, _: skips.require_free_time(play, "wait"),
)
def wait(play: Play[Any], duration: Length, sleep: bool | None = None) -> None:
    minutes, length = duration.minutes, spell_length(duration.minutes)
    nights = _with_sleep(play, minutes, asked_for=bool(sleep))
    if sleep and nights is None:
        raise Refusal(f"Nobody sleeps in a wait of {length} from now in {play.game.title}. Leave out sleep=.")
    if nights and sleep is None and minutes < DAY:
        play.cautions.append("That spans the night, and nobody sleeps. To let them, add sleep=yes.")
    if nights and (sleep or (sleep is None and minutes >= DAY)):
        skips.start(play, nights, "wait")
        play.say(f"Waiting {length}, and sleeping {'each' if minutes >= DAY else 'at'} night", tone="dim")
    else:
        skips.start(play, Skip(due=play.clock.now + minutes), "wait")
        play.say(f"Waiting {length}", tone="dim")


@command(
    "resume",
    "Go on with what is paused, to the end that it had",
    topic="Time",
    key="n",
    label="resume",
    when=lambda play, _: play.campaign.skip is not None and not play.campaign.round,
    guard=lambda play, _: skips.require_free_time(play, "resume"),
    grave=True,
)
def resume(play: Play[Any]) -> None:
    skip, clock = play.campaign.skip, play.clock
    if skip is None:
        raise Refusal("No skip is paused, so there is nothing to resume.")
    last = skip.last_minute(play)
    play.say(f"Going on for {spell_length(last - clock.now)}, until {clock.when(last)}", tone="dim")
    skips.go_on(play, skip)


@command("stop", "Drop the rest of a skip", topic="Time", key="S")
def stop(play: Play[Any]) -> None:
    if play.campaign.skip is None:
        raise Refusal("No time is being skipped, so there is nothing to stop.")
    # What the stop raises waits behind the roll that halted the skip.
    play.owing_at = len(play.campaign.owed)
    skips.close(play)
