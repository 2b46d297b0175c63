"""Stopping a journey at a moment that the GM has chosen: for an ambush, say."""

from aftermath.engine.calendars import destinations
from aftermath.engine.declare.arguments import Arg, Given, Offer, command
from aftermath.engine.declare.values import DURATION, TEXT
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import plural, slug
from aftermath.engine.time import durations
from aftermath.engine.time.timers import Timer

_MOST = 50


class Alarm(Timer):
    kind = "alarm"
    is_secret = True
    # After all else that falls in its minute.
    rank = 95

    def fire(self, play: Play, owner: None) -> None:
        play.say("The alarm goes off", tone="accent")
        play.pause("It is the moment that you set with `alarm`.")

    def describe(self, play: Play, owner: None) -> str:
        return "alarm"


def _offer_moments(play: Play, given: Given) -> Offer:
    example = f"{play.clock.date(play.clock.day + 3)} 02:00"
    return Offer(hint=f"Type a moment such as {example}, a duration such as 3d, or none to drop them all.")


@command(
    "alarm",
    "Pause whatever skip is running at that moment: for an ambush, say. none drops them all",
    Arg("when", TEXT, "Pause when", offer=_offer_moments),
    topic="Time",
    key="t a",
)
def alarm(play: Play, when: str) -> None:
    campaign = play.campaign
    others = [timer for timer in campaign.timers if not isinstance(timer, Alarm)]
    count = len(campaign.timers) - len(others)
    if slug(when) == "none":
        campaign.timers = others
        play.say(f"{plural(count, 'alarm')} dropped")
        return
    if count >= _MOST:
        raise Refusal(f"That is past the limit of {_MOST} alarms.", "Drop them with alarm none.")
    minutes = DURATION.read(when).minutes if durations.read(when) else destinations.minutes_until(play.clock, when)
    campaign.timers.append(Alarm(due=play.clock.now + minutes))
    play.say(f"Time will pause at {play.clock.when(play.clock.now + minutes)}")
