"""Antidotes, and curing a complication."""

from aftermath.engine.checks import Check, Result, Term
from aftermath.engine.declarations import ONE, Arg, Given, Offer, Option, Setting, command, offering
from aftermath.engine.events import Happening
from aftermath.engine.names import Who
from aftermath.engine.owed import OwedCheck
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import listed
from aftermath.engine.values import Number, Word
from aftermath.rules.heroes_bane import complications, harm, injuries, setbacks, skills, treatment, wounds
from aftermath.rules.heroes_bane.injuries import AboutInjury
from aftermath.rules.heroes_bane.sheet import Hero, Injury, Scene, words

CURED = Happening("complication-cured", "good", chronicle=True)
CURE_SDL = Setting("cure-sdl", wounds.SDL, "4", "The SDL to cure a complication other than Sepsis")

_NO_POISON = "from poison, so an antidote has nothing to do"
_CURES = {
    "fever": "herbalism",
    "infection": "herbalism",
    "pus-buildup": "field-medicine",
    "organ-stress": "surgery",
    "limb-stiffness": "restoration",
    "nerve-damage": "surgery",
    "sepsis": "herbalism",
    "critical-collapse": "field-medicine",
}
_SDL = Option("sdl", wounds.SDL, "Another SDL")


class Antidote(AboutInjury, OwedCheck):
    kind = "antidote"

    potency: int
    sdl: int | None

    def check(self, play: Scene) -> Check:
        (patient, injury), healer = self.patient(play), play[self.who]
        sdl = (Term("SDL", self.sdl),) if self.sdl else wounds.damage(injury).treat(play, injury)
        title = f"Antidote, {patient.name}, {injury.label}, by {healer.name}"
        return skills.check(healer, title, wounds.skills_for(injury, "treat")[0], sdl, public="Antidote")

    def resolve(self, play: Scene, result: Result) -> None:
        patient, injury = self.patient(play)
        text = f"{self.check(play).title}, {result.working}"
        if result.passed:
            harm.lessen(play, patient, injury, self.potency, text)
        else:
            play.say(f"{text}: no effect", patient, "warn")
            setbacks.follow_failure(play, patient, injury, result)


def _poisoned(injury: Injury) -> bool:
    return injury.type == "poison"


def _require_poison(play: Scene, given: Given) -> None:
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
    play: Scene, who: Hero, potency: int, injury: str | None = None, by: Hero | None = None, sdl: int | None = None
) -> None:
    poison = injuries.choose(who, injury, _poisoned, _NO_POISON)
    healer = by or skills.best_helper(play, who, wounds.skills_for(poison, "treat")[0])
    _owe(play, Antidote(who=healer.id, about=who.id, injury=poison.entry, potency=potency, sdl=sdl))


class Cure(AboutInjury, OwedCheck):
    kind = "cure"

    complication: str
    sdl: int | None

    def lapsed(self, play: Scene) -> str | None:
        if gone := super().lapsed(play):
            return gone
        return None if self.complication in self.patient(play)[1].complications else "it is already cured"

    def check(self, play: Scene) -> Check:
        healer = play[self.who]
        sdl = self.sdl or (setbacks.SEPSIS_SDL if self.complication == "sepsis" else play.setting(CURE_SDL))
        title = f"Cure {words(self.complication).title()}, {play[self.subject].name}, by {healer.name}"
        return skills.check(healer, title, _CURES[self.complication], (Term("SDL", sdl),), public="Cure")

    def resolve(self, play: Scene, result: Result) -> None:
        patient, injury = self.patient(play)
        text = f"{self.check(play).title}: {result.working}"
        if not result.passed:
            play.say(f"{text}. It goes on", patient, "warn")
            setbacks.follow_failure(play, patient, injury, result)
            return
        injury.complications.remove(self.complication)
        injuries.lift_tag(patient, self.complication)
        setbacks.wind(play, patient)
        play.log(CURED, patient, f"{text}. Cured", entry=injury.entry)


def _curable(hero: Hero) -> list[str]:
    names = list(dict.fromkeys(name for injury in hero.injuries for name in complications.running(injury)))
    if not names:
        raise Refusal(f"{hero.name} has no running complication, so there is nothing to cure.")
    return names


def _offer_complications(play: Scene, given: Given) -> Offer:
    names = _curable(given["who"])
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
)
def cure(play: Scene, who: Hero, complication: str = "", by: Hero | None = None, sdl: int | None = None) -> None:
    names = _curable(who)
    name = complication or names[0]
    if name not in names:
        raise Refusal(f"{who.name} has no {words(name)}. Type {listed(names, 'or')}.")
    injury = next(injury for injury in who.injuries if name in injury.complications)
    healer = by or skills.best_helper(play, who, _CURES[name])
    _owe(play, Cure(who=healer.id, about=who.id, injury=injury.entry, complication=name, sdl=sdl))


def _owe(play: Scene, item: OwedCheck) -> None:
    check = item.check(play)
    play.say(f"{check.title}: {treatment.odds(check)}", play[item.subject])
    play.owe(item)
