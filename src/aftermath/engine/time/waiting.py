"""Letting time pass."""

from aftermath.engine.camp import nights
from aftermath.engine.declare.arguments import Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import DURATION, YES_NO
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.sleep import until_bedtime
from aftermath.engine.time import skips
from aftermath.engine.time.clock import spell_length
from aftermath.engine.time.durations import Length
from aftermath.engine.time.skip import Skip
from aftermath.engine.triggers import WAKES


def _offer_sleep(play: Play, given: Given) -> Offer | None:
    if WAKES not in play.game.answers:
        return None
    if nights.is_anyone_up_late(play):
        return Offer("yes", hint="It is night. They lie down now for eight hours, or with no, stay up.")
    if given["duration"].minutes > until_bedtime(play.clock.time_of_day):
        return Offer(hint="Enter lets everyone sleep at night, and no keeps those here up.")
    return None


@command(
    "wait",
    "Let time pass, for a pause or a journey of weeks. Travel halts at each roll",
    Arg("duration", DURATION, "How long", default="1h"),
    Option("sleep", YES_NO, "Sleep", asked=True, offer=_offer_sleep),
    topic="Time",
    use="wait",
    key="t w",
    label="time",
    guard=lambda play, _: skips.require_free_time(play, "wait"),
)
def wait(play: Play, duration: Length, sleep: bool | None = None) -> None:
    minutes, to_bedtime = duration.minutes, until_bedtime(play.clock.time_of_day)
    skip = Skip(due=play.clock.now + minutes, sleeps=sleep is not False)
    skips.start(play, skip, "wait")
    play.say(f"Waiting {spell_length(minutes)}", tone="dim")
    if sleep is False:
        nights.wake(play, play.cast.here)
    elif sleep and not 0 < to_bedtime < minutes:
        nights.send_to_bed(play)
    elif nights.is_anyone_up_late(play) and WAKES in play.game.answers:
        play.cautions.append("It is night, and whoever is up stays up. To let them sleep, add sleep=yes.")


@command(
    "resume",
    "Go on with what is paused, to the end that it had",
    topic="Time",
    use="onward",
    key="n",
    label="resume",
    when=lambda play, _: play.campaign.skip is not None and not play.campaign.round,
    guard=lambda play, _: skips.require_free_time(play, "resume"),
    grave=True,
)
def resume(play: Play) -> None:
    skip, clock = play.campaign.skip, play.clock
    if skip is None:
        raise Refusal("No skip is paused, so there is nothing to resume.")
    last = skip.last_minute(play)
    play.say(f"Going on for {spell_length(last - clock.now)}, until {clock.when(last)}", tone="dim")
    skips.go_on(play, skip)


@command("stop", "Drop the rest of a skip", topic="Time", key="t s")
def stop(play: Play) -> None:
    if play.campaign.skip is None:
        raise Refusal("No time is being skipped, so there is nothing to stop.")
    # What the stop raises waits behind the roll that halted the skip.
    play.owing_at = len(play.campaign.owed)
    if play.campaign.set_aside:
        nights.wake(play, play.cast.here)
    else:
        nights.end_night(play, play.cast.here)
    skips.close(play)
