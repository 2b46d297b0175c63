"""Sleep and natural healing."""

from typing import Any

from aftermath.engine import limits
from aftermath.engine.declare.arguments import Arg, Given, Offer, Option, command, offering
from aftermath.engine.declare.durations import Length
from aftermath.engine.declare.values import DURATION, Number
from aftermath.engine.declare.who import Who
from aftermath.engine.procedures import aid, skips
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.campaign import Shared
from aftermath.engine.state.clock import DAY, spell_length
from aftermath.engine.state.model import Model
from aftermath.engine.text import listed, plural
from aftermath.rules.steel_age.poison import sicknesses
from aftermath.rules.steel_age.rest import segments
from aftermath.rules.steel_age.rest.night import BEDTIME, DAWN, FULL_SLEEP, NIGHT, Conditions, Sleep, until_bedtime
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay


class Tally(Model):
    """One character's nights so far, for the summary."""

    healed: int = 0
    fatigue: int = 0
    lingering: int = 0
    # For each reason that a night did not heal, its runs of days: first and last.
    missed: dict[str, list[tuple[int, int]]] = {}

    def miss(self, reason: str, day: int) -> None:
        runs = self.missed.setdefault(reason, [])
        first = runs.pop()[0] if runs and runs[-1][1] >= day - 1 else day
        runs.append((first, day))


class Nights(Sleep):
    kind = "nights"
    # After a treatment's check, and before any Tick.
    rank = 20

    tallies: dict[int, Tally] = {}

    def fire(self, play: SteelPlay) -> None:
        clock = play.clock
        if self.asleep_since is None:
            self._lie_down(play)
            return
        self._wake(play)
        self.nights_left -= 1
        if self.nights_left:
            self.due = clock.now + until_bedtime(clock.time_of_day)

    def close(self, play: SteelPlay) -> None:
        self._wake(play)
        well = []
        for fighter in play.cast.on_table:
            tally = self.tallies.get(fighter.id)
            if tally and (summary := _summary(play, fighter, tally)):
                play.say(f"{fighter.name}: {summary}", fighter, "good" if tally.healed else "plain")
            elif fighter.in_play and fighter.health == fighter.max_health:
                well.append(fighter.name)
        if well:
            play.say(f"Already at full Health: {listed(well, most=8)}", tone="dim")

    def describe(self, play: SteelPlay) -> str:
        return f"{'Asleep' if self.asleep_since is not None else 'Awake'}, {plural(self.nights_left, 'night')} to go"

    def only_dozed(self, slept: int) -> bool:
        """It was too short to be told as a night."""
        return False

    def _lie_down(self, play: SteelPlay) -> None:
        self.asleep_since = play.clock.now
        self.due = play.clock.now + self.length
        self.sleepers = {fighter.id: 0 for fighter in play.cast.those(_at_zero)}
        self.latecomers = []
        self.conditions.relieved = {id: 0 for id in self.conditions.relieved if play[id].helpless}

    def _wake(self, play: SteelPlay) -> None:
        if self.asleep_since is None:
            return
        slept, day = play.clock.now - self.asleep_since, play.clock.day
        self.asleep_since = None
        # The night changes nothing for the rest.
        conditions = self.conditions
        named = {*conditions.awake, *conditions.underfed, *conditions.watch}
        ailing = {fighter.id for fighter in play.cast.those(_ailing)}
        for id in sorted((named | ailing).difference(self.latecomers)):
            if play[id].in_play:
                self._wake_one(play, play[id], self.tallies.setdefault(id, Tally()), slept, day)

    def _wake_one(self, play: SteelPlay, sleeper: Fighter, tally: Tally, slept: int, day: int) -> None:
        conditions = self.conditions
        awake = conditions.keeps_awake(sleeper, self.length)
        soundly = conditions.unbroken(sleeper, self.length, slept) >= FULL_SLEEP
        if not soundly:
            tally.fatigue += segments.clear(play, sleeper, segments.REST_CLEARS_FATIGUE, slept // segments.SEGMENT)
        elif sleeper.fatigue or sleeper.lingering:
            tally.fatigue += segments.clear(play, sleeper, segments.SLEEP_CLEARS_FATIGUE)
            tally.lingering += segments.clear(play, sleeper, segments.SLEEP_CLEARS_LINGERING)
        if not awake and slept:
            sicknesses.tick_on_waking(play, sleeper)

        outcome = self.outcome(sleeper, slept, day)
        sleeper.health += outcome.gain
        tally.healed += outcome.gain
        if outcome.spends_the_day:
            sleeper.healing_day = day
        if outcome.obstacle and not self.only_dozed(slept):
            tally.miss(outcome.obstacle, day)


class LongWait(Nights):
    """A wait of a day or more: plain nights, until a set minute. The last of them may be cut short."""

    kind = "long-wait"

    until: int

    def fire(self, play: SteelPlay) -> None:
        clock = play.clock
        if clock.now >= self.until:
            self._wake(play)
        elif self.asleep_since is None:
            self._lie_down(play)
            self.due = min(self.until, clock.now + self.length)
        else:
            self._wake(play)
            self.due = min(self.until, clock.now + until_bedtime(clock.time_of_day))

    def only_dozed(self, slept: int) -> bool:
        return slept < FULL_SLEEP

    def describe(self, play: SteelPlay) -> str:
        return f"Waiting until {play.clock.when(self.until)}"


def long_wait(play: SteelPlay, minutes: int) -> LongWait:
    now = play.clock.now
    bedtime = now + until_bedtime(play.clock.time_of_day)
    if bedtime == now and BEDTIME + FULL_SLEEP - DAY <= play.clock.time_of_day < DAWN:
        # So late in the night, the wait's own last night is a whole one, and this would be one too many.
        bedtime += BEDTIME - play.clock.time_of_day
    return LongWait(due=bedtime, until=now + minutes, nights_left=0, length=NIGHT, conditions=Conditions())


def _at_zero(fighter: Fighter) -> bool:
    return fighter.health == 0


def _ailing(fighter: Fighter) -> bool:
    hurt = fighter.health < fighter.max_health
    return bool(hurt or fighter.fatigue or fighter.lingering or fighter.sicknesses or fighter.starving)


def _summary(play: SteelPlay, fighter: Fighter, tally: Tally) -> str:
    parts = []
    if tally.healed:
        full = ", full" if fighter.health == fighter.max_health else ""
        parts.append(f"Health +{tally.healed} to {fighter.health}/{fighter.max_health}{full}")
    if tally.fatigue:
        parts.append(f"Fatigue {fighter.fatigue} ({tally.fatigue} cleared)")
    if tally.lingering:
        parts.append(f"Lingering Fatigue {fighter.lingering} ({tally.lingering} cleared)")
    parts += [f"no healing on {play.clock.dates(runs)} ({reason})" for reason, runs in tally.missed.items()]
    return "; ".join(parts)


class Rota(Shared):
    """The last night's watches that were set, to offer again."""

    kind = "rota"

    watch: list[int] = []


def _offer_rota(play: SteelPlay, given: Given) -> Offer:
    return Offer(",".join(play[id].name for id in play.shared(Rota).watch if not aid.unable(play, play[id])))


_NIGHTS = Number(1, limits.SKIP_DAYS, minutes=DAY)
_CONDITIONS = (
    Option("watch", Who(repeats=True), "Watches in turn", offer=_offer_rota),
    Option("awake", Who(), "Who gets no six unbroken hours"),
    Option("underfed", Who(), "Who is Underfed"),
    Option("hardship", Who(), "Who suffers Hardship (-1)"),
    Option("comfort", Who(), "Who has Comfort (+1)"),
    Option("overseen", Who(), "Who is overseen by a Master healer (as Comfort)", aliases=("oversight",)),
)


def _begin(play: SteelPlay, wait: int, nights: int, length: int, named: dict[str, list[Fighter]]) -> None:
    aid.require_able(play, named.get("watch", []), "Nobody Helpless can keep watch, so leave them out of watch=.")
    ids = {name: [fighter.id for fighter in fighters] for name, fighters in named.items()}
    ids["comfort"] = ids.get("comfort", []) + ids.pop("overseen", [])
    conditions = Conditions.model_validate(ids)
    if both := [play[id].name for id in conditions.hardship if id in conditions.comfort]:
        raise Refusal(f"{listed(both)} can't have both Hardship and Comfort. Keep one.")
    play.shared(Rota).watch = conditions.watch or play.shared(Rota).watch
    skip = Nights(due=play.clock.now + wait, nights_left=nights, length=length, conditions=conditions)
    skips.start(play, skip, "sleep")
    text = f"Sleeping {spell_length(length)}" if length != NIGHT else f"Sleeping {plural(nights, 'night')}"
    if short := [play[id].name for id in dict.fromkeys(conditions.watch) if conditions.keeps_awake(play[id], length)]:
        text += f". The watch leaves {listed(short)} without six unbroken hours"
    play.say(text, tone="dim")


@command(
    "days",
    "Sleep N nights, each for 8 hours from 22:00",
    Arg("nights", _NIGHTS, "Nights", offer=offering("1", "Each runs for 8 hours from 22:00.")),
    *_CONDITIONS,
    topic="Time",
    key="z",
    label="sleep",
    menu=True,
    guard=lambda play, _: skips.require_free_time(play, "sleep"),
)
def days(play: SteelPlay, nights: int, **named: Any) -> None:
    _begin(play, until_bedtime(play.clock.time_of_day), nights, NIGHT, named)


@command(
    "sleep",
    "One sleep, from now",
    Arg("length", DURATION, "How long", required=False, asked=True, offer=offering("8h")),
    *_CONDITIONS,
    topic="Time",
    key="Z",
    menu=True,
    guard=lambda play, _: skips.require_free_time(play, "sleep"),
)
def sleep(play: SteelPlay, length: Length | None = None, **named: Any) -> None:
    if length and length.minutes > DAY:
        raise Refusal("One sleep is limited to 24h. Use `days` for several nights.")
    _begin(play, 0, 1, length.minutes if length else NIGHT, named)
