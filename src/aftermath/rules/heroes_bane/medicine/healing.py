"""The healing clock: Rest Checks, and the medical attention that helps them."""

from math import ceil

from aftermath.engine.declare.arguments import WHO, Given, Option, Setting, command, offering
from aftermath.engine.declare.values import Number, Word
from aftermath.engine.declare.who import Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Result
from aftermath.engine.state.clock import DAY, HOUR
from aftermath.engine.state.owed import OwedCheck
from aftermath.rules.heroes_bane import skills
from aftermath.rules.heroes_bane.medicine import injuries, setbacks, tables, treatment
from aftermath.rules.heroes_bane.medicine.injuries import AboutInjury
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, Injury

REST_CHECK_HOURS = Setting("rest-check-hours", Number(12, 24), "24", "Hours of rest for each Rest Check")
ATTENTION = {"advantage": "advantage on Rest Checks", "half-time": "each success counts as two days"}


def mending(hero: Hero) -> list[Injury]:
    return [injury for injury in hero.injuries if not tables.steps_left(injury)]


def interval(play: BanePlay, injury: Injury) -> int:
    """Minutes of rest for each Rest Check. Radiation is never quicker than daily."""
    return DAY if injury.type == "radiation" else play.setting(REST_CHECK_HOURS) * HOUR


def rest_to_next_check(play: BanePlay, injury: Injury) -> int:
    return max(0, interval(play, injury) - injury.rested)


def attention(play: BanePlay, hero: Hero) -> str | None:
    """What their medical attention brings, while whoever gives it can."""
    return hero.attention if setbacks.nurse(play, hero).id == hero.carer else None


def _stride(play: BanePlay, hero: Hero) -> int:
    return 2 if attention(play, hero) == "half-time" else 1


class RestCheck(AboutInjury, OwedCheck):
    kind = "rest-check"

    def lapsed(self, play: BanePlay) -> str | None:
        return super().lapsed(play) or ("it needs surgery" if tables.steps_left(self.injured(play)[1]) else None)

    def check(self, play: BanePlay) -> Check:
        (hero, injury), roller = self.injured(play), self.roller(play)
        return skills.check(
            roller,
            f"Rest Check, {hero.name}, {injury.label}" + f", by {roller.name}" * (roller is not hero),
            "restoration",
            tables.daily_sdl(injury, tables.half(injury)),
            advantage=attention(play, hero) == "advantage",
            note=skills.offer_to_roll_on(play),
            public="Rest Check",
        )

    def resolve(self, play: BanePlay, result: Result) -> None:
        hero, injury = self.injured(play)
        # Spent here, so that a check dropped with its roller is owed again.
        injury.rested = max(0, injury.rested - interval(play, injury))
        text = f"{hero.name}, Rest Check, {injury.label}: {result.working}"
        needed = tables.days_needed(play, injury) or 0
        if result.passed:
            injury.healed = min(needed, injury.healed + _stride(play, hero))
            play.say(f"{text}. Healing {injury.healed}/{needed}", hero, "good")
            injuries.review(play, hero, injury)
            setbacks.wind(play, hero)
        else:
            play.say(f"{text}. Stalls at {injury.healed}/{needed}", hero, "warn")
            setbacks.follow_failure(play, hero, injury, result, "Rest Check")


def rest_check(play: BanePlay, hero: Hero, injury: Injury) -> RestCheck:
    roller = setbacks.nurse(play, hero)
    return RestCheck(who=roller.id, about=None if roller is hero else hero.id, injury=injury.entry)


def days_to_heal(play: BanePlay, hero: Hero, injury: Injury) -> int | None:
    """The days of rest to expect at today's odds, with no new complication. None if no roll passes."""
    chance = rest_check(play, hero, injury).check(play).chance
    successes = max(1, ceil(((tables.days_needed(play, injury) or 0) - injury.healed) / _stride(play, hero)))
    return ceil(successes / chance * interval(play, injury) / DAY) if chance else None


def _patients(who: list[Hero]) -> list[Hero]:
    patients = [hero for hero in who if hero.injuries]
    if not patients:
        raise Refusal("Medical attention is for the injured. Name someone with an injury.")
    return patients


def _require_patients(play: BanePlay, given: Given) -> None:
    if "who" in given:
        _patients(given["who"])


def _unattended(play: BanePlay, hero: Hero | None) -> bool:
    return hero is not None and bool(mending(hero)) and not attention(play, hero)


@command(
    "attend",
    "Medical attention until they are healed: the healer rolls their daily checks, with advantage or in half the time",
    WHO,
    Option(
        "by",
        Who(many=False),
        "Healer (Enter for the best)",
        asked=True,
        offer=lambda play, given: treatment.healers(play, "restoration"),
    ),
    Option("benefit", Word({**ATTENTION, "none": "end it"}), "Benefit", asked=True, offer=offering("advantage")),
    topic="Medicine",
    key="v",
    label="attend",
    when=_unattended,
    guard=_require_patients,
)
def attend(play: BanePlay, who: list[Hero], by: Hero | None = None, benefit: str = "advantage") -> None:
    for patient in _patients(who):
        if benefit == "none":
            patient.carer = patient.attention = None
            play.say(f"{patient.name} is no longer attended", patient)
        else:
            carer = by or skills.best_helper(play, patient, "restoration")
            patient.carer, patient.attention = carer.id, benefit
            rank = carer.rank("restoration")
            play.say(f"{carer.name} (Restoration {rank}) attends {patient.name}: {ATTENTION[benefit]}", patient, "good")
        for owed in play.owed(RestCheck, patient):
            roller = setbacks.nurse(play, patient)
            owed.who, owed.about = roller.id, None if roller is patient else patient.id
