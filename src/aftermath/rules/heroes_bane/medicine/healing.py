"""The healing clock: Rest Checks, and the medical attention that helps them."""

from collections.abc import Iterator
from math import ceil
from typing import Self

from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import WHO, Given, Offer, Option, Setting, command
from aftermath.engine.declare.values import Number, Word
from aftermath.engine.declare.who import Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Result
from aftermath.engine.time.clock import DAY, HOUR
from aftermath.engine.time.timers import Recurring
from aftermath.rules.heroes_bane import skills
from aftermath.rules.heroes_bane.medicine import healers, injuries, medical
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, Injury

REST_CHECK_HOURS = Setting("rest-check-hours", Number(12, 24), "24", "Hours of rest for each Rest Check")
ATTENTION = {"advantage": "advantage on Rest Checks", "half-time": "each success counts as two days"}


def mending(hero: Hero) -> list[Injury]:
    return [injury for injury in hero.injuries if medical.heals_by_rest(injury)]


def interval(play: BanePlay, injury: Injury) -> int:
    """Minutes of rest for each Rest Check. Radiation is never quicker than daily."""
    return DAY if injury.type == "radiation" else play.setting(REST_CHECK_HOURS) * HOUR


def count_rest(hero: Hero, now: int, is_resting: bool) -> None:
    """Start or stop the count of rest on each of their injuries."""
    for injury in hero.injuries:
        heals = is_resting and medical.heals_by_rest(injury)
        if injury.resting_since is None:
            injury.resting_since = now if heals else None
        elif not heals:
            injury.rested += now - injury.resting_since
            injury.resting_since = None


def rest_to_next_check(play: BanePlay, injury: Injury) -> int:
    lately = 0 if injury.resting_since is None else play.clock.now - injury.resting_since
    return max(0, interval(play, injury) - injury.rested - lately)


def attention(play: BanePlay, hero: Hero) -> str | None:
    """What their medical attention brings, while whoever gives it can."""
    return hero.attention if healers.carer(play, hero) else None


def _stride(play: BanePlay, hero: Hero, injury: Injury, healed: int) -> int:
    """The days that a success puts on a clock that stands at `healed`."""
    if attention(play, hero) != "half-time":
        return 1
    if injury.type == "radiation":
        # Attention can save only the days beyond its fewest.
        spare = medical.days_needed(play, injury) - play.setting(medical.RADIATION_DAYS)
        return 2 if healed < 2 * spare else 1
    return 2


class RestCheckDue(Recurring):
    kind = "rest-check-due"
    # After the Long Rest of the same minute.
    rank = 70

    injury: int

    @classmethod
    def wanted(cls, play: BanePlay, owner: Hero) -> Iterator[Self]:
        for injury in mending(owner):
            left = rest_to_next_check(play, injury)
            is_owed = any(item.injury == injury.entry for item in play.owed(RestCheck, owner))
            if not is_owed and (injury.resting_since is not None or not left):
                yield cls(due=play.clock.now + left, injury=injury.entry)

    @property
    def effect(self) -> tuple[int, int]:
        return self.injury, self.due

    def fire(self, play: BanePlay, owner: Hero) -> None:
        play.owe(RestCheck(who=owner.id, injury=self.injury))


class RestCheck(healers.Nursed):
    kind = "rest-check"
    stakes = "A pass brings the injury nearer to healed. A bad failure sets it back."

    def needless(self, play: BanePlay, injury: Injury) -> str | None:
        return None if medical.heals_by_rest(injury) else "it needs treatment first"

    def check(self, play: BanePlay) -> Check:
        hero, injury = self.injured(play)
        sdl, note = medical.rest_sdl(injury), skills.offer_to_roll_on(play)
        advantage = attention(play, hero) == "advantage"
        return self.medical_check(play, "Rest Check", "restoration", sdl, advantage=advantage, note=note)

    def resolve(self, play: BanePlay, result: Result) -> None:
        hero, injury = self.injured(play)
        # Spent here, so that a check dropped with its roller is owed again.
        injury.rested -= interval(play, injury)
        text = f"{hero.name}, Rest Check, {injury.label}: {result.working}"
        needed = medical.days_needed(play, injury)
        if result.passed:
            injury.healed = min(needed, injury.healed + _stride(play, hero, injury, injury.healed))
            play.say(f"{text}. Healing {injury.healed}/{needed}", hero, "good")
            injuries.review(play, hero, injury)
        else:
            play.say(f"{text}. Stalls at {injury.healed}/{needed}", hero, "warn")
            self.follow_failure(play, result, "Rest Check")


def rest_check(play: BanePlay, hero: Hero, injury: Injury) -> RestCheck:
    return RestCheck(who=hero.id, injury=injury.entry).assign(play)


def days_to_heal(play: BanePlay, hero: Hero, injury: Injury) -> int | None:
    """The days of rest to expect at today's odds, with no new complication. None if no roll passes."""
    chance = rest_check(play, hero, injury).check(play).chance
    needed, healed, successes = medical.days_needed(play, injury), injury.healed, 0
    while healed < needed or not successes:
        healed += _stride(play, hero, injury, healed)
        successes += 1
    return ceil(successes / chance * interval(play, injury) / DAY) if chance else None


def days_of_rest(play: BanePlay, patients: list[Hero]) -> int | None:
    """The longest `days_to_heal` among their injuries that are healing."""
    days = [days_to_heal(play, hero, injury) for hero in patients for injury in mending(hero)]
    return None if None in days else max(filter(None, days), default=0)


def carers(play: BanePlay, patient: Hero) -> list[Hero]:
    """Those who could attend them, the best first. The patient is last, since their own roll counts anyway."""
    item = RestCheck(who=patient.id, injury=patient.injuries[0].entry)
    return sorted(item.healers(play), key=lambda healer: healer is patient)


def _require_patients(play: BanePlay, given: Given) -> None:
    if not any(hero.injuries for hero in given["who"]):
        raise Refusal("Medical attention is for the injured.", "Name someone with an injury.")


def _offer_carers(play: BanePlay, given: Given) -> Offer:
    found = next((carers(play, hero) for hero in given["who"] if hero.injuries), [])
    return Offer(choices=[(each.name, f"Restoration {each.rank('restoration')}") for each in found])


def _unattended(play: BanePlay, hero: Hero | None) -> bool:
    return hero is not None and bool(mending(hero)) and not attention(play, hero)


@command(
    "attend",
    "Medical attention until healed: the better of the two rolls the daily checks, with advantage or half the time",
    WHO,
    Option("by", Who(many=False), "Healer (Enter for the best)", asked=True, offer=_offer_carers),
    Option("benefit", Word({**ATTENTION, "none": "end it"}), "Benefit", asked=True, default="advantage"),
    topic="Medicine",
    key="m w",
    label="attend",
    when=_unattended,
    guard=_require_patients,
)
def attend(play: BanePlay, who: list[Hero], by: Hero | None = None, benefit: str = "advantage") -> None:
    for patient in (hero for hero in who if hero.injuries):
        if benefit == "none":
            patient.carer = patient.attention = None
            play.say(f"{patient.name} is no longer attended", patient)
        else:
            carer = aid.choose(play, by, carers(play, patient), patient)
            patient.carer, patient.attention = carer.id, benefit
            rank = carer.rank("restoration")
            play.say(f"{carer.name} (Restoration {rank}) attends {patient.name}: {ATTENTION[benefit]}", patient, "good")
