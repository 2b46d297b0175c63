"""Holding one's breath, and running out of it."""

import math

from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import EACH, Option, Setting, command
from aftermath.engine.declare.values import Number
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.rolls.owed import OwedSetting
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import plural
from aftermath.engine.time.clock import spell_length
from aftermath.engine.time.timers import Timer
from aftermath.rules.praxis import checks
from aftermath.rules.praxis.checks import only_for
from aftermath.rules.praxis.hazards import fire
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import climate

OUT_OF_BREATH = chronicled(
    "out-of-breath", "danger", "{who} is drowning", "{who} began to drown", ending="after running out of air"
)
SURFACED = chronicled("surfaced", "good", "{who} reaches air", "{who} reached air")

# By Fortitude. The printed chart, which the formula beside it does not match.
MINUTES = {1: 2, 2: 5, 3: 10, 4: 15, 5: 20, 6: 35, 7: 50, 8: 65, 9: 80, 10: 100}
DROWNING = Dice(3, 10)
MINUTE = 60
ROUND_SECONDS = Setting(
    "round-seconds", Number(1, 600), None, "The seconds of breath that a round uses", "How many seconds is a round?"
)


class BreathEnds(Timer):
    kind = "breath-ends"
    rank = 20

    # The clock counts minutes, and the breath ends this many seconds before `due`.
    early: int = 0

    def fire(self, play: PraxisPlay, owner: Survivor) -> None:
        hold(play, owner, 0)

    def describe(self, play: PraxisPlay, owner: Survivor) -> str:
        return "out of breath"


class RoundLength(OwedSetting):
    kind = "round-seconds"

    setting: str = ROUND_SECONDS.name
    # Those who held their breath through the round that has ended.
    divers: list[int]

    def holding(self, play: PraxisPlay) -> list[Survivor]:
        return [diver for diver in _holding(play) if diver.id in self.divers]

    def lapsed(self, play: PraxisPlay) -> str | None:
        return None if self.holding(play) else "nobody is holding their breath"

    def resolve(self, play: PraxisPlay) -> None:
        _spend_round(play, self.holding(play))


def capacity(diver: Survivor) -> int:
    """In minutes."""
    return MINUTES.get(diver.fortitude, diver.fortitude**2)


def seconds_left(play: PraxisPlay, diver: Survivor) -> int:
    """0 for someone who is drowning, or in the air."""
    for timer in diver.timers_of(BreathEnds):
        return max(0, (timer.due - diver.now(play.clock)) * MINUTE - timer.early)
    return 0


def spell_seconds(length: int) -> str:
    """`7m30s`"""
    minutes, seconds = divmod(length, MINUTE)
    if not minutes:
        return f"{seconds}s"
    return f"{spell_length(minutes)}{seconds}s" if seconds else spell_length(minutes)


def _holding(play: PraxisPlay) -> list[Survivor]:
    return [diver for diver in play.cast.in_play if diver.submerged and not diver.drowning]


def after_a_round(play: PraxisPlay, diver: Survivor) -> int:
    return max(0, seconds_left(play, diver) - play.setting(ROUND_SECONDS))


def _spend_round(play: PraxisPlay, divers: list[Survivor]) -> None:
    for diver in divers:
        hold(play, diver, after_a_round(play, diver))


def end_round(play: PraxisPlay) -> None:
    divers = _holding(play)
    if play.knows(ROUND_SECONDS):
        _spend_round(play, divers)
    elif divers:
        play.owe(RoundLength(divers=[diver.id for diver in divers]))


def hold(play: PraxisPlay, diver: Survivor, seconds: int) -> None:
    """They are under, with this much breath."""
    diver.submerged = True
    diver.drop_timers(BreathEnds)
    if seconds:
        minutes = math.ceil(seconds / MINUTE)
        diver.drowning_entry = None
        diver.timers.append(BreathEnds(due=diver.now(play.clock) + minutes, early=minutes * MINUTE - seconds))
    elif not diver.drowning:
        diver.drowning_entry = play.new_entry()
        text = f"{diver.name} is out of breath and DROWNING: {DROWNING} damage a round"
        play.log(OUT_OF_BREATH, diver, text, entry=diver.drowning_entry)


def halve(play: PraxisPlay, diver: Survivor, why: str) -> None:
    if left := seconds_left(play, diver):
        # Half a second lasts as a whole one would: into the next round.
        half = math.ceil(left / 2)
        play.say(
            f"{diver.name}'s breath is halved by {why}: {spell_seconds(left)} → {spell_seconds(half)}", diver, "warn"
        )
        hold(play, diver, half)


def come_up(play: PraxisPlay, diver: Survivor) -> None:
    if diver.drowning:
        text = f"{diver.name} reaches air, at Health {diver.health} of {diver.max_health}"
        play.log(SURFACED, diver, text, entry=diver.drowning_entry)
    else:
        play.say(f"{diver.name} surfaces, with {spell_seconds(seconds_left(play, diver))} of breath left", diver)
    diver.submerged = False
    diver.drowning_entry = None
    diver.drop_timers(BreathEnds)


_require_submerged = only_for(lambda diver: diver.submerged, "is not holding their breath. Use `submerge` first")


def _require_able_diver(play: PraxisPlay, diver: Survivor) -> None:
    _require_submerged(play, diver)
    if why := aid.unavailable(play, diver):
        raise Refusal(f"{why}.")


@command(
    "submerge",
    "Go under, holding their breath. It puts out ordinary fire",
    EACH,
    Option(
        "breath",
        Number(minutes=1),
        "Minutes of breath",
        asked=True,
        hint="Just Enter for a full breath.",
    ),
    topic="Hazards",
    key="z s",
    when=lambda play, selected: not (selected and selected.submerged),
)
def submerge(play: PraxisPlay, diver: Survivor, breath: int | None = None) -> None:
    if diver.submerged and breath is None:
        raise Refusal(f"{diver.name} is already submerged.", "Use `surface`, or breath= to correct what is left.")
    minutes = capacity(diver) if breath is None else breath
    why = f" at Fortitude {diver.fortitude}" if breath is None else ""
    play.say(f"{diver.name} is submerged: {plural(minutes, 'minute')} of breath{why}", diver)
    fire.immerse(play, diver)
    hold(play, diver, minutes * MINUTE)


@command(
    "surface",
    "Come up for air",
    EACH,
    topic="Hazards",
    key="z s",
    label="surface",
    requires=_require_submerged,
    when=lambda play, selected: bool(selected and selected.submerged),
)
def surface(play: PraxisPlay, diver: Survivor) -> None:
    come_up(play, diver)
    if climate.of(play).cold and diver.garb and not diver.wet:
        play.say(f"Wet skin risks frostbite in this cold: set wet=yes if {diver.name} is soaked", diver, "dim")


@command(
    "exert",
    "Serious exertion while holding their breath, which halves what is left",
    EACH,
    topic="Hazards",
    key="z x",
    requires=_require_able_diver,
)
def exert(play: PraxisPlay, diver: Survivor) -> None:
    checks.take_action(play, diver)
    if diver.drowning:
        play.say(f"{diver.name} has no breath left to lose", diver, "dim")
    halve(play, diver, "exertion")
