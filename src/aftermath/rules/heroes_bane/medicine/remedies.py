"""Antidotes, and curing a complication."""

from aftermath.engine.declare.arguments import ONE, Arg, Given, Offer, Option, Setting, command, offering
from aftermath.engine.declare.values import Number, Word
from aftermath.engine.declare.who import Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Result, Term
from aftermath.engine.state.events import Happening
from aftermath.engine.state.owed import OwedCheck
from aftermath.engine.text import listed
from aftermath.rules.heroes_bane import skills
from aftermath.rules.heroes_bane.medicine import commands, complications, injuries, setbacks, tables, treatment
from aftermath.rules.heroes_bane.medicine.injuries import AboutInjury
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, Injury, words

CURED = Happening("complication-cured", "good", chronicle=True)
CURE_SDL = Setting("cure-sdl", tables.SDL, "4", "The SDL to cure a complication other than Sepsis")

_NO_POISON = "from poison, so an antidote has nothing to do"
# Each one's skill, the most pressing first.
_CURES = {
    "critical-collapse": "field-medicine",
    "sepsis": "herbalism",
    "infection": "herbalism",
    "fever": "herbalism",
    "nerve-damage": "surgery",
    "organ-stress": "surgery",
    "limb-stiffness": "restoration",
    "pus-buildup": "field-medicine",
}
_SDL = Option("sdl", tables.SDL, "Another SDL")


class Antidote(AboutInjury, OwedCheck):
    kind = "antidote"

    potency: int
    sdl: int | None

    def check(self, play: BanePlay) -> Check:
        (patient, injury), healer = self.injured(play), self.roller(play)
        sdl = (Term("SDL", self.sdl),) if self.sdl else tables.damage(injury).treat(play, injury)
        title = f"Antidote, {patient.name}, {injury.label}, by {healer.name}"
        return skills.check(healer, title, tables.skills_for(injury, "treat")[0], sdl, public="Antidote")

    def resolve(self, play: BanePlay, result: Result) -> None:
        patient, injury = self.injured(play)
        text = f"{self.check(play).title}, {result.working}"
        if result.passed:
            commands.lessen(play, patient, injury, self.potency, text)
        else:
            setbacks.fail_care(play, patient, injury, result, f"{text}: no effect", "antidote")


def _poisoned(injury: Injury) -> bool:
    return injury.type == "poison"


def _require_poison(play: BanePlay, given: Given) -> None:
    if "who" in given:
        injuries.choose(given["who"], given.get("injury"), _poisoned, _NO_POISON)


@command(
    "antidote",
    "Give an antidote: on a success the poison's severity falls by its potency",
    ONE,
    Arg("potency", Number(1, 4), "Potency", offer=offering("1", "Type 1 to 4.")),
    injuries.which_injury(_poisoned),
    Option("by", Who(many=False), "Healer"),
    _SDL,
    topic="Medicine",
    key="B",
    guard=_require_poison,
)
def antidote(
    play: BanePlay, who: Hero, potency: int, injury: str | None = None, by: Hero | None = None, sdl: int | None = None
) -> None:
    poison = injuries.choose(who, injury, _poisoned, _NO_POISON)
    healer = by or skills.best_helper(play, who, tables.skills_for(poison, "treat")[0])
    treatment.owe_care(play, Antidote(who=healer.id, about=who.id, injury=poison.entry, potency=potency, sdl=sdl))


class Cure(AboutInjury, OwedCheck):
    kind = "cure"

    complication: str
    sdl: int | None

    def lapsed(self, play: BanePlay) -> str | None:
        if gone := super().lapsed(play):
            return gone
        return None if self.complication in self.injured(play)[1].complications else "it is already cured"

    def check(self, play: BanePlay) -> Check:
        healer = self.roller(play)
        sdl = self.sdl or (setbacks.SEPSIS_SDL if self.complication == "sepsis" else play.setting(CURE_SDL))
        title = f"Cure {words(self.complication).title()}, {self.patient(play).name}, by {healer.name}"
        return skills.check(healer, title, _CURES[self.complication], (Term("SDL", sdl),), public="Cure")

    def resolve(self, play: BanePlay, result: Result) -> None:
        patient, injury = self.injured(play)
        text = f"{self.check(play).title}: {result.working}"
        if not result.passed:
            setbacks.fail_care(play, patient, injury, result, f"{text}. It goes on", "cure")
            return
        injury.complications.remove(self.complication)
        injury.cured = list(dict.fromkeys([*injury.cured, self.complication]))
        injuries.lift_tag(patient, self.complication)
        setbacks.wind(play, patient)
        play.log(CURED, patient, f"{text}. Cured", entry=injury.entry)


def curable(hero: Hero) -> list[str]:
    return [name for name in _CURES if hero.suffers(name)]


def cure_check(play: BanePlay, patient: Hero, name: str, by: Hero | None = None, sdl: int | None = None) -> Cure:
    """The check that curing it would owe. The screens forecast from this too."""
    injury = next(injury for injury in patient.injuries if name in injury.complications)
    healer = by or skills.best_helper(play, patient, _CURES[name])
    return Cure(who=healer.id, about=patient.id, injury=injury.entry, complication=name, sdl=sdl)


def _to_cure(hero: Hero) -> list[str]:
    names = curable(hero)
    if not names:
        raise Refusal(f"{hero.name} has no running complication, so there is nothing to cure.")
    return names


def _require_complication(play: BanePlay, given: Given) -> None:
    if "who" in given:
        _to_cure(given["who"])


def _offer_complications(play: BanePlay, given: Given) -> Offer:
    names = _to_cure(given["who"])
    return Offer(names[0], [(name, complications.COMPLICATIONS[name].running) for name in names])


@command(
    "cure",
    "Owe a check to end a running complication. Answer pass for magic or a sure remedy",
    ONE,
    Arg("complication", Word(tuple(_CURES)), "Complication", required=False, asked=True, offer=_offer_complications),
    Option("by", Who(many=False), "Healer"),
    _SDL,
    topic="Medicine",
    key="C",
    label="cure",
    guard=_require_complication,
)
def cure(play: BanePlay, who: Hero, complication: str = "", by: Hero | None = None, sdl: int | None = None) -> None:
    names = _to_cure(who)
    name = complication or names[0]
    if name not in names:
        raise Refusal(f"{who.name} has no {words(name)}. Type {listed(names, 'or')}.")
    treatment.owe_care(play, cure_check(play, who, name, by, sdl))
