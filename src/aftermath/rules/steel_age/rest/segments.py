"""Rest Segments, and clearing Fatigue at the rates that the GM gives once."""

from aftermath.engine import limits
from aftermath.engine.camp import nights
from aftermath.engine.declare.arguments import Arg, Setting, command
from aftermath.engine.declare.values import Either, Number
from aftermath.engine.rolls.owed import OwedSetting
from aftermath.engine.state.campaign import Shared
from aftermath.engine.text import plural
from aftermath.engine.time import skips
from aftermath.engine.time.clock import DAY, HOUR
from aftermath.engine.time.skip import Skip
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay

SEGMENT = 2 * HOUR
_COUNT = Number(1, limits.SKIP_DAYS * DAY // SEGMENT, minutes=SEGMENT)

Rate = Setting[int | str]
_RATE = Either(Number(), ("all",))
REST_CLEARS_FATIGUE: Rate = Setting(
    "rest-clears-fatigue",
    _RATE,
    None,
    "Fatigue cleared by each Rest Segment",
    "How much Fatigue does one Rest Segment clear?",
)
SLEEP_CLEARS_FATIGUE: Rate = Setting(
    "sleep-clears-fatigue",
    _RATE,
    None,
    "Fatigue cleared by a sleep of six hours or more",
    "How much Fatigue does a night's sleep clear?",
)
SLEEP_CLEARS_LINGERING: Rate = Setting(
    "sleep-clears-lingering",
    _RATE,
    None,
    "Lingering Fatigue cleared by a sleep of six hours or more",
    "How much Lingering Fatigue does a night's sleep clear?",
)


class LastSegment(Shared):
    """The Rest Segment that ended last, which other healers can still spend on other patients."""

    kind = "last-segment"

    ended: int | None = None
    healers: list[int] = []
    patients: list[int] = []
    # The Fatigue that it cleared from each, which someone who turns out to have worked gives back.
    cleared: dict[int, int] = {}
    # When each healer last finished a treatment that repeats, which needs no segment of its own.
    worked: dict[int, int] = {}


class UnknownRate(OwedSetting):
    """Rest that has been had, and waits for its rate."""

    kind = "clearing-rate"

    # How many times each character had it.
    rested: dict[int, int]

    def resolve(self, play: SteelPlay) -> None:
        rate: Rate = play.game.settings[self.setting]
        for id, times in self.rested.items():
            fighter = play[id]
            if fighter.in_play and (cleared := clear(play, fighter, rate, times)):
                left = getattr(fighter, _pool(rate))
                name = "Lingering Fatigue" if rate is SLEEP_CLEARS_LINGERING else "Fatigue"
                play.say(f"{fighter.name} rested: {name} {left + cleared} → {left}", fighter, "good")
                if rate is REST_CLEARS_FATIGUE:
                    play.shared(LastSegment).cleared[id] = cleared


def _pool(rate: Rate) -> str:
    return "lingering" if rate is SLEEP_CLEARS_LINGERING else "fatigue"


def clear(play: SteelPlay, fighter: Fighter, rate: Rate, times: int = 1) -> int:
    """Clear what the rate says, and give how much that was. An unknown rate is asked for, and applied then."""
    held: int = getattr(fighter, _pool(rate))
    if not held or not times:
        return 0
    if not play.knows(rate):
        waiting = next((item for item in play.owed(UnknownRate) if item.setting == rate.name), None)
        if waiting is None:
            play.owe(waiting := UnknownRate(setting=rate.name, rested={}))
        waiting.rested[fighter.id] = waiting.rested.get(fighter.id, 0) + times
        return 0
    each = play.setting(rate)
    cleared = held if isinstance(each, str) else min(held, each * times)
    setattr(fighter, _pool(rate), held - cleared)
    return cleared


def _is_resting(fighter: Fighter) -> bool:
    """Those in bed have their rest as they wake."""
    return fighter.fatigue > 0 and not nights.is_in_bed(fighter)


def end_segment(play: SteelPlay, healers: list[int], patients: list[int]) -> dict[int, int]:
    """Two hours have been a rest here, or where the healers are, for all but them. Gives what each cleared."""
    segment, places = play.shared(LastSegment), {play[id].place for id in healers} or {""}
    segment.healers = [*healers, *(id for id, ended in segment.worked.items() if play.clock.now - ended < SEGMENT)]
    segment.ended, segment.patients, segment.cleared = play.clock.now, patients, {}
    for fighter in play.cast.those(_is_resting):
        rests = fighter.place in places and fighter.id not in segment.healers
        if rests and (cleared := clear(play, fighter, REST_CLEARS_FATIGUE)):
            segment.cleared[fighter.id] = cleared
    return segment.cleared


def forgo_segment(play: SteelPlay, healer: Fighter) -> None:
    """They worked through the segment just ended, after all."""
    segment = play.shared(LastSegment)
    segment.healers.append(healer.id)
    nights.was_on_duty(play, healer, SEGMENT)
    for item in play.owed(UnknownRate):
        item.rested.pop(healer.id, None)
    if cleared := segment.cleared.pop(healer.id, 0):
        healer.fatigue += cleared
        play.say(f"{healer.name} worked instead of resting: Fatigue back to {healer.fatigue}", healer)


def report(play: SteelPlay, cleared: dict[int, int]) -> None:
    for id, amount in cleared.items():
        fighter = play[id]
        play.say(f"{fighter.name} rested: Fatigue {fighter.fatigue + amount} → {fighter.fatigue}", fighter, "good")


class Rest(Skip):
    kind = "rest"

    segments_left: int
    cleared: dict[int, int] = {}

    def fire(self, play: SteelPlay) -> None:
        for id, amount in end_segment(play, [], []).items():
            self.cleared[id] = self.cleared.get(id, 0) + amount
        self.segments_left -= 1
        if self.segments_left:
            self.due = play.clock.now + SEGMENT

    def last_minute(self, play: SteelPlay) -> int:
        return super().last_minute(play) + max(0, self.segments_left - 1) * SEGMENT

    def is_journey(self, play: SteelPlay) -> bool:
        return False

    def close(self, play: SteelPlay) -> None:
        report(play, self.cleared)

    def describe(self, play: SteelPlay) -> str:
        return f"Resting, {plural(self.segments_left, 'segment')} to go"


@command(
    "rest",
    "Rest Segments of two hours",
    Arg("segments", _COUNT, "Rest Segments", required=False, asked=True, default="1", hint="Each is two hours."),
    topic="Time",
    use="time",
    key="t r",
    label="rest",
    guard=lambda play, _: skips.require_free_time(play, "rest"),
)
def rest(play: SteelPlay, segments: int = 1) -> None:
    skips.start(play, Rest(due=play.clock.now + SEGMENT, segments_left=segments), "rest", inside=True)
    play.say(f"Resting for {plural(segments, 'Rest Segment')}", tone="dim")
