"""Starvation: a weekly check until the first failure, then the ladder by diet alone; marasmus; and the Tamaa."""

from typing import Self

from aftermath.engine.camp import camps
from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import YES_NO
from aftermath.engine.rolls.checks import PASS_OR_DIE, Check, Result, Term
from aftermath.engine.rolls.owed import OwedCheck
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import plural
from aftermath.engine.time.clock import DAY, WEEK
from aftermath.engine.time.signs import Sign
from aftermath.engine.time.timers import Recurring, Timer
from aftermath.rules.praxis import checks, health, penalties
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor

FEEDING = Setting("feeding-suspends-marasmus", YES_NO, "no", "Whether enough food suspends the daily marasmus roll")
STARVED = chronicled(
    "starved",
    "danger",
    "{who} is starving: {stage}",
    "{who} went hungry ({stage})",
    several="went hungry ({in_turn})",
    ending="after going hungry",
)
NOURISHED = chronicled("nourished", "good", "{who} regains some strength", "{who} regained some strength")
FERAL = chronicled("feral", "warn")

DIFFICULTY = 17
STAGES = ("recovered", "Phase 1", "Phase 2", "Phase 3", "Marasmus")
MARASMUS = 4
SURVIVES_ON = 10


class WeekOfDiet(Recurring):
    """A whole week of the same diet. Changing it starts the week again."""

    kind = "week-of-diet"
    rank = 60
    sign = Sign("H", "hunger", "warn")

    diet: str

    @classmethod
    def wanted(cls, play: PraxisPlay, owner: Survivor) -> list[Self]:
        diet = _changing_diet(owner)
        if diet == "enough" and (held := owner.timers_of(WeekOnHold)):
            return [cls(due=play.clock.now + held[-1].left, every=WEEK, diet=diet)]
        return [cls.after(play, WEEK, diet=diet)] if diet else []

    def fire(self, play: PraxisPlay, owner: Survivor) -> None:
        if owner.tamaa:
            _grow_feral(play, owner)
        elif owner.food == "enough":
            _improve(play, owner)
        elif owner.starvation:
            _decline(play, owner, f"{owner.name} goes another week without food")
        else:
            play.owe(Starvation(who=owner.id))

    def describe(self, play: PraxisPlay, owner: Survivor) -> str | None:
        empty = camps.runs_out(owner, "food")
        if empty is not None and empty < self.due:
            return None
        if owner.tamaa:
            return f"week {owner.feral_weeks + 1} toward feral"
        if owner.food == "enough":
            return f"improves to {STAGES[owner.starvation - 1]}" if owner.starvation > 1 else "starvation ends"
        if owner.starvation:
            return f"declines to {STAGES[owner.starvation + 1]}"
        return f"starvation check at {DIFFICULTY}"


class WeekOnHold(Timer):
    """What was left of a week of recovery when the food ended. Food in that same minute takes it up again."""

    kind = "week-on-hold"
    rank = 0

    left: int

    def fire(self, play: PraxisPlay, owner: Survivor) -> None:
        """The minute is over, and so the week is lost."""


class DayOfMarasmus(Recurring):
    kind = "day-of-marasmus"
    rank = 55
    sign = Sign("M", "marasmus", "danger")

    @classmethod
    def wanted(cls, play: PraxisPlay, owner: Survivor) -> list[Self]:
        return [cls.after(play, DAY)] if owner.starvation == MARASMUS else []

    def fire(self, play: PraxisPlay, owner: Survivor) -> None:
        if not suspended(play, owner):
            play.owe(Marasmus(who=owner.id))

    def describe(self, play: PraxisPlay, owner: Survivor) -> str | None:
        return None if suspended(play, owner) else f"marasmus: DIES unless {SURVIVES_ON} on 1d10"


class Starvation(checks.TotalCheck):
    kind = "starvation"
    stakes = "On a failure you begin to starve."

    def lapsed(self, play: PraxisPlay) -> str | None:
        sufferer = self.roller(play)
        if sufferer.starvation:
            return f"{sufferer.name} is already starving"
        return f"{sufferer.name} is fed" if sufferer.food != "none" or sufferer.tamaa else None

    def check(self, play: PraxisPlay) -> Check:
        note = f"{penalties.HUNGER} on a pass; Phase 1 and {penalties.of_starvation(play, 1)} on a failure."
        sufferer = self.roller(play)
        return checks.FORTITUDE.check(play, sufferer, f"{sufferer.name}, starvation", DIFFICULTY, note=note)

    def resolve(self, play: PraxisPlay, result: Result) -> None:
        sufferer = self.roller(play)
        text = f"{sufferer.name}, a week without food: {result.working}"
        if result.passed:
            sufferer.hungry = True
            play.say(f"{text}. Endures, at {penalties.HUNGER} to all activities", sufferer, "warn")
        else:
            _decline(play, sufferer, text)


class Marasmus(OwedCheck):
    kind = "marasmus"
    stakes = "Fail, and you die of hunger."

    def lapsed(self, play: PraxisPlay) -> str | None:
        sufferer = self.roller(play)
        if sufferer.starvation < MARASMUS:
            return f"{sufferer.name} is out of marasmus"
        return f"{sufferer.name} is being fed" if suspended(play, sufferer) else None

    def check(self, play: PraxisPlay) -> Check:
        title, lives = f"{self.roller(play).name}, marasmus", (Term("a", SURVIVES_ON),)
        return Check(title, checks.D10, lives, outcomes=PASS_OR_DIE, public="Marasmus", note=f"{_warning(play)}.")

    def resolve(self, play: PraxisPlay, result: Result) -> None:
        sufferer = self.roller(play)
        text = f"{sufferer.name}, marasmus: {result.working}"
        entry = _story(play, sufferer)
        fate = "The heart stops" if result.outcome.kills else "Lives another day"
        play.log(health.SUFFERED, sufferer, f"{text}. {fate}", entry=entry)
        if result.outcome.kills:
            play.kill(sufferer, "cardiac arrest from starvation", entry)


def suspended(play: PraxisPlay, sufferer: Survivor) -> bool:
    return sufferer.food == "enough" and play.setting(FEEDING)


def _warning(play: PraxisPlay) -> str:
    if play.setting(FEEDING):
        return "Enough food suspends the roll"
    odds = "Improving takes a week of food, and 1 in 10 million lives through seven rolls"
    return f"{odds}; with rule {FEEDING.name}=yes, food suspends them"


def _story(play: PraxisPlay, sufferer: Survivor) -> int:
    sufferer.hunger_entry = sufferer.hunger_entry or play.new_entry()
    return sufferer.hunger_entry


def _standing(play: PraxisPlay, stage: int) -> str:
    return f"{STAGES[stage]}, {penalties.of_starvation(play, stage)} to all activities"


def _decline(play: PraxisPlay, sufferer: Survivor, text: str) -> None:
    sufferer.hungry = False
    stage = sufferer.starvation = sufferer.starvation + 1
    entry = _story(play, sufferer)
    play.log(STARVED, sufferer, f"{text}. {_standing(play, stage)}", entry=entry, stage=STAGES[stage])
    if damage := {2: sufferer.max_health // 2, 3: max(0, sufferer.health - 1)}.get(stage):
        health.lose(play, sufferer, health.by_rule(damage, "starvation"), entry=entry)
    if stage == MARASMUS:
        play.say(f"Each day {sufferer.name} dies unless 1d10 shows {SURVIVES_ON}. {_warning(play)}", sufferer, "danger")


def _improve(play: PraxisPlay, sufferer: Survivor) -> None:
    sufferer.starvation -= 1
    outcome = _standing(play, sufferer.starvation) if sufferer.starvation else "No longer starving"
    play.log(NOURISHED, sufferer, f"{sufferer.name} eats well for a week. {outcome}", entry=_story(play, sufferer))


def _grow_feral(play: PraxisPlay, tamaa: Survivor) -> None:
    tamaa.feral_weeks += 1
    text = f"{tamaa.name} has gone {plural(tamaa.feral_weeks, 'week')} without food or emotions, and grows feral"
    if tamaa.feral_weeks == 1:
        play.log(FERAL, tamaa, text, entry=_story(play, tamaa))
    else:
        play.say(text, tamaa, "warn")


def _changing_diet(eater: Survivor) -> str | None:
    """The diet that a week of would change something, if they are on one."""
    if eater.tamaa:
        return "nothing felt" if eater.food == "none" and not eater.emotions else None
    changes = {"none": eater.starvation < MARASMUS, "enough": eater.starvation > 0}
    return eater.food if changes.get(eater.food) else None


def follow(play: PraxisPlay, eater: Survivor) -> None:
    """No food puts a week of recovery on hold. Being fed ends hunger, the drift toward feral, and their story."""
    now = play.clock.now
    for week in eater.timers_of(WeekOfDiet) if eater.food == "none" else ():
        if week.diet == "enough":
            eater.timers.append(WeekOnHold(due=now + 1, left=week.due - now))
    if eater.tamaa or eater.food == "enough":
        eater.hungry = False
    if eater.feral_weeks and not (eater.tamaa and _changing_diet(eater)):
        text = f"{eater.name} feeds again, after {plural(eater.feral_weeks, 'week')} toward feral"
        play.log(NOURISHED, eater, text, entry=eater.hunger_entry)
        eater.feral_weeks = 0
    if not (eater.starvation or eater.feral_weeks):
        eater.hunger_entry = None
