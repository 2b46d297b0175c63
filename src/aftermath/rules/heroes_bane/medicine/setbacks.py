"""What goes wrong with an injury: the complication roll, amputation, and all that runs by the hour or the day."""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import DURATION, Either, Number
from aftermath.engine.rolls.checks import Check, Result, Term
from aftermath.engine.state.clock import DAY, HOUR
from aftermath.engine.state.events import Happening
from aftermath.engine.state.owed import OwedCheck, OwedChoice, OwedRoll, Question, Roll
from aftermath.engine.state.timers import Timer
from aftermath.rules.heroes_bane import pools, skills
from aftermath.rules.heroes_bane.medicine import complications, injuries, tables
from aftermath.rules.heroes_bane.medicine.injuries import AboutInjury
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, Injury

WORSENED = Happening("injury-worsened", "danger", chronicle=True)
BOTCHED = Happening("botched", "warn", chronicle=True)
AMPUTATED = Happening("amputated", "danger", chronicle=True, public="{who} suffers an amputation: {part}")

NEGLECT_AFTER = Setting(
    "neglect-after",
    Either(DURATION, ("never",)),
    "1d",
    "How long a Severe injury can be ignored without a complication",
)
SAVE_SDL = Setting(
    "save-sdl", Either(tables.SDL, ("half",)), "half", "The SDL of saves against lightning, radiation and nephrotoxin"
)
DAILY_LOSS = Setting("daily-loss", Number(), "1", "Vigor or Morale lost to a failed daily check")
LIGHTNING_SAVES = Setting("lightning-saves", Number(0, 999), "24", "The most hourly saves that lightning calls for")
BAD_FAILURE = -4
SEPSIS_SDL = 8


class ComplicationRoll(AboutInjury, OwedRoll):
    kind = "complication"

    cause: str

    def roll(self, play: BanePlay) -> Roll:
        hero, injury = self.injured(play)
        return Roll(f"Complication, {hero.name}, {injury.label}, {self.cause}", skills.D12, public="Complication")

    def resolve(self, play: BanePlay, natural: int) -> None:
        hero, injury = self.injured(play)
        name = list(complications.COMPLICATIONS)[natural - 1]
        complications.suffer(play, hero, injury, name, f"{self.cause}, complication {natural}")
        wind(play, hero)


class Amputation(AboutInjury, OwedChoice):
    kind = "amputation"

    def question(self, play: BanePlay) -> Question:
        hero, injury = self.injured(play)
        choices = (("keep", "it is saved"), ("amputate", "it is lost for good, and the frostbite with it"))
        return Question(f"Does {hero.name}'s frostbite ({injury.part}) need an amputation?", choices=choices)

    def resolve(self, play: BanePlay, word: str) -> None:
        hero, injury = self.injured(play)
        if word == "keep":
            play.say(f"{hero.name} is spared an amputation", hero, "good")
            return
        injuries.forget(hero, injury)
        wind(play, hero)
        hero.amputations = list(dict.fromkeys([*hero.amputations, injury.part]))
        text = f"{hero.name} suffers an amputation ({injury.part}), and the frostbite ends with it"
        play.log(AMPUTATED, hero, text, entry=injury.entry, part=injury.part)


def fail_care(play: BanePlay, hero: Hero, injury: Injury, result: Result, text: str, check: str) -> None:
    """Log a failed check that the GM ordered. One that brings a complication belongs to the injury's story."""
    if result.margin <= BAD_FAILURE:
        play.log(BOTCHED, hero, text, entry=injury.entry)
    else:
        play.say(text, hero, "warn")
    follow_failure(play, hero, injury, result, check)


def follow_failure(play: BanePlay, hero: Hero, injury: Injury, result: Result, check: str) -> None:
    """A medical check or a Rest Check that fails by 4 or more."""
    if result.margin <= BAD_FAILURE:
        play.owe(ComplicationRoll(who=hero.id, injury=injury.entry, cause=f"{check} failed by {-result.margin}"))
        if injury.type == "cold" and injury.part in tables.LIMBS:
            play.owe(Amputation(who=hero.id, injury=injury.entry))


def complication_chance(check: Check) -> Fraction:
    dice = check.dice or skills.D12
    return dice.chance(lambda natural: natural + check.bonus - check.target <= BAD_FAILURE)


def nurse(play: BanePlay, hero: Hero) -> Hero:
    """Who rolls the medical checks that time brings: whoever attends them, if able, else they do."""
    carer = hero if hero.carer is None else play[hero.carer]
    return carer if carer.in_play and not carer.disabled else hero


class Save(NamedTuple):
    title: str
    skill: str
    # The pool that a failure drains; None for the heart.
    drains: str | None
    sdl: int | None = None


SAVES = {
    "lightning": Save("Endurance Save", "endurance", None),
    "radiation": Save("Morale check", "focus", "morale"),
    "nephrotoxin": Save("Nephrotoxin check", "herbalism", "vigor"),
    "sepsis": Save("Sepsis check", "herbalism", "vigor", SEPSIS_SDL),
}


class SaveCheck(AboutInjury, OwedCheck):
    kind = "save"

    against: str

    def lapsed(self, play: BanePlay) -> str | None:
        if gone := super().lapsed(play):
            return gone
        return None if AILMENTS[self.against].runs(play, self.injured(play)[1]) else f"the {self.against} has passed"

    def check(self, play: BanePlay) -> Check:
        (hero, injury), save, roller = self.injured(play), SAVES[self.against], self.roller(play)
        ruled = play.setting(SAVE_SDL)
        base = save.sdl or (tables.half(injury) if isinstance(ruled, str) else ruled)
        sdl = tables.daily_sdl(injury, base) if save.drains else (Term("SDL", base),)
        title = f"{save.title}, {hero.name}, {injury.label}" + f", by {roller.name}" * (roller is not hero)
        return skills.check(roller, title, save.skill, sdl, note=skills.offer_to_roll_on(play), public=save.title)

    def resolve(self, play: BanePlay, result: Result) -> None:
        (hero, injury), save = self.injured(play), SAVES[self.against]
        text = f"{hero.name}, {save.title}: {result.working}"
        if result.passed:
            play.say(f"{text}. Holds", hero)
        elif save.drains:
            play.say(f"{text}. {pools.shift(hero, save.drains, -play.setting(DAILY_LOSS))}", hero, "warn")
            if save.skill in skills.MEDICAL and result.margin <= BAD_FAILURE:
                play.owe(ComplicationRoll(who=hero.id, injury=injury.entry, cause=self.against))
        elif hero.tagged(injuries.HEART_FAILING):
            play.say(f"{text}. {injuries.HEART_FAILING} again", hero, "danger")
            injuries.pause(play, hero)
        else:
            text += f". {injuries.HEART_FAILING}, and the GM decides what follows"
            play.log(WORSENED, hero, text, entry=injury.entry)
            injuries.sound_alarm(play, hero, injuries.HEART_FAILING)
        if self.against == "lightning":
            injury.saves += 1
            wind(play, hero)


def _owe_save(play: BanePlay, hero: Hero, injury: Injury, name: str) -> None:
    roller = nurse(play, hero) if SAVES[name].skill in skills.MEDICAL else hero
    play.owe(SaveCheck(who=roller.id, about=None if roller is hero else hero.id, injury=injury.entry, against=name))


def _corrode(play: BanePlay, hero: Hero, injury: Injury, name: str) -> None:
    text = f"{hero.name}, acid ({injury.part}) eats deeper: {injuries.set_severity(injury, injury.severity + 1)}"
    play.log(WORSENED, hero, text, entry=injury.entry)
    if play.keep_rolling:
        injuries.pause(play, hero)


def _burn_with_fever(play: BanePlay, hero: Hero, injury: Injury, name: str) -> None:
    if hero.vigor:
        play.say(f"{hero.name}, Fever: {pools.shift(hero, 'vigor', -1)}", hero, "warn")


def _fester(play: BanePlay, hero: Hero, injury: Injury, name: str) -> None:
    injury.neglected = True
    play.owe(ComplicationRoll(who=hero.id, injury=injury.entry, cause="ignored"))


def _ignored(play: BanePlay, injury: Injury) -> bool:
    untreated = injury.severity >= tables.SEVERE and "treat" not in injury.done
    return untreated and not injury.neglected and play.setting(NEGLECT_AFTER) != "never"


def _grace(play: BanePlay) -> int:
    length = play.setting(NEGLECT_AFTER)
    return 0 if isinstance(length, str) else length.minutes


class Ailment(NamedTuple):
    text: str
    runs: Callable[[BanePlay, Injury], bool]
    acts: Callable[[BanePlay, Hero, Injury, str], None]
    every: Callable[[BanePlay], int] = lambda play: DAY


AILMENTS = {
    "acid": Ailment(
        "acid: severity +1",
        lambda play, injury: injury.type == "acid" and not injury.stable and injury.severity < tables.CATASTROPHIC,
        _corrode,
        lambda play: HOUR,
    ),
    "lightning": Ailment(
        "lightning: Endurance Save",
        lambda play, injury: (
            injury.type == "lightning" and not injury.stable and injury.saves < play.setting(LIGHTNING_SAVES)
        ),
        _owe_save,
        lambda play: HOUR,
    ),
    "radiation": Ailment("radiation: Morale check", lambda play, injury: injury.type == "radiation", _owe_save),
    "nephrotoxin": Ailment("nephrotoxin check", lambda play, injury: injury.toxin == "nephrotoxin", _owe_save),
    "fever": Ailment("Fever: -1 Vigor", lambda play, injury: "fever" in injury.complications, _burn_with_fever),
    "sepsis": Ailment("Sepsis check", lambda play, injury: "sepsis" in injury.complications, _owe_save),
    "neglect": Ailment("complication if ignored", _ignored, _fester, _grace),
}


class AilmentDue(Timer):
    kind = "ailment"

    injury: int
    ailment: str

    def fire(self, play: BanePlay, owner: Hero) -> None:
        injury, ailment = owner.injury(self.injury), AILMENTS[self.ailment]
        if injury and ailment.runs(play, injury):
            ailment.acts(play, owner, injury, self.ailment)
            wind(play, owner)

    def describe(self, play: BanePlay, owner: Hero) -> str | None:
        injury, ailment = owner.injury(self.injury), AILMENTS[self.ailment]
        return ailment.text if injury and ailment.runs(play, injury) else None


def wind(play: BanePlay, hero: Hero) -> None:
    """After any change to their injuries: one timer for each ailment that runs, and none for any other."""
    wanted = [
        (injury.entry, name) for injury in hero.injuries for name in AILMENTS if AILMENTS[name].runs(play, injury)
    ]
    wound = [(timer.injury, timer.ailment) for timer in hero.timers_of(AilmentDue)]
    for entry, name in wound:
        if (entry, name) not in wanted:
            hero.drop_timers(AilmentDue, injury=entry, ailment=name)
    for entry, name in wanted:
        if (entry, name) not in wound:
            hero.timers.append(AilmentDue(due=play.clock.now + AILMENTS[name].every(play), injury=entry, ailment=name))
