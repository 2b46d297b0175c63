"""Letting time pass."""

from typing import Any

from aftermath.engine.declare.arguments import Arg, Given, Offer, Option, command, offering
from aftermath.engine.declare.durations import Length
from aftermath.engine.declare.values import DURATION, YES_NO
from aftermath.engine.play import Play
from aftermath.engine.procedures import skips
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.clock import DAY, spell_length
from aftermath.engine.state.timers import Skip


def _with_sleep(play: Play[Any], duration: Length) -> Skip | None:
    return play.rules.sleeping_wait(play, duration.minutes) if duration.minutes >= DAY else None


def _offer_sleep(play: Play[Any], given: Given) -> Offer | None:
    if _with_sleep(play, given["duration"]) is None:
        return None
    return Offer(hint="Enter lets everyone sleep each night, and no keeps them up.")


@command(
    "wait",
    "Let time pass, halting at each roll",
    Arg("duration", DURATION, "How long", offer=offering("1h")),
    Option("sleep", YES_NO, "Sleep at night, in a wait of a day or more", asked=True, offer=_offer_sleep),
    topic="Time",
    key="w",
    label="wait",
    guard=lambda play, _: skips.require_free_time(play, "wait"),
)
def wait(play: Play[Any], duration: Length, sleep: bool | None = None) -> None:
    length = spell_length(duration.minutes)
    nights = None if sleep is False else _with_sleep(play, duration)
    if sleep and nights is None:
        raise Refusal(f"Nobody sleeps in a wait of {length} in {play.game.title}. Leave out sleep=.")
    skips.start(play, nights or Skip(due=play.clock.now + duration.minutes), "wait")
    play.say(f"Waiting {length}, and sleeping each night" if nights else f"Waiting {length}", tone="dim")


@command(
    "resume",
    "Go on with a skip that is paused, by a death for one",
    topic="Time",
    key="n",
    label="resume",
    when=lambda play, _: play.campaign.skip is not None,
    guard=lambda play, _: skips.require_free_time(play, "resume"),
)
def resume(play: Play[Any]) -> None:
    if play.campaign.skip is None:
        raise Refusal("No skip is paused, so there is nothing to resume.")
    play.campaign.skip.paused = False


@command("stop", "Drop the rest of a skip", topic="Time", key="S")
def stop(play: Play[Any]) -> None:
    if play.campaign.skip is None:
        raise Refusal("No time is being skipped, so there is nothing to stop.")
    # What the stop raises waits behind the roll that halted the skip.
    play.owing_at = len(play.campaign.owed)
    skips.close(play)
