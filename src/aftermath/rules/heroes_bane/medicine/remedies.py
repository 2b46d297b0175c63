"""Antidotes, and curing a complication."""

from aftermath.engine.declare.arguments import ONE, Arg, Given, Offer, Option, Setting, command
from aftermath.engine.declare.values import Number, Word
from aftermath.engine.declare.who import Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Result, Term
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import listed
from aftermath.engine.time import pauses
from aftermath.rules.heroes_bane import skills
from aftermath.rules.heroes_bane.medicine import ailments, complications, healers, injuries, medical
from aftermath.rules.heroes_bane.projects import gear
from aftermath.rules.heroes_bane.sheet import BanePlay, Gear, Hero, Injury, words

CURED = chronicled(
    "complication-cured",
    "good",
    "{who} is cured of {ailment}",
    "{who} was cured of {ailment}",
    several="was cured of {which}",
)
CURE_SDL = Setting("cure-sdl", medical.SDL, "4", "The SDL to cure a complication other than Sepsis")

_BY = Option("by", Who(many=False), "Healer")
_SDL = Option("sdl", medical.SDL, "Another SDL")


class Antidote(healers.Care):
    kind = "antidote"
    stakes = "A pass weakens the poison."

    potency: int
    sdl: int | None
    # The brewed dose, if it is one, and the id of whoever held it.
    stock: tuple[int, Gear] | None = None

    def dropped(self, play: BanePlay) -> None:
        if self.stock:
            holder, dose = play[self.stock[0]], self.stock[1]
            play.say(f"{holder.name} keeps {gear.described(gear.add(holder, dose))}, which was not given", holder)

    def check(self, play: BanePlay) -> Check:
        _, injury = self.injured(play)
        sdl = (Term("SDL", self.sdl),) if self.sdl else medical.treat_sdl(play, injury)
        return self.medical_check(play, "Antidote", medical.skills_for(injury, "treat")[0], sdl)

    def resolve(self, play: BanePlay, result: Result) -> None:
        patient, injury = self.injured(play)
        text = f"{self.check(play).title}, {result.working}"
        if result.passed:
            injuries.lessen(play, patient, injury, self.potency, text, by=self.roller(play))
        else:
            self.fail(play, result, f"{text}: no effect", "antidote")


def _poisoned(injury: Injury) -> bool:
    return injury.type == "poison"


def _doses(play: BanePlay, patient: Hero, poison: Injury) -> list[tuple[Hero, Gear]]:
    """The party's antidotes and the patient's own: first the weakest that would end the poison, else the strongest."""

    def waste(dose: Gear) -> tuple[bool, int]:
        surplus = (dose.potency or 0) - poison.severity
        return surplus < 0, abs(surplus)

    holders = [hero for hero in play.cast.at(patient.place) if hero is patient or not hero.npc]
    doses = [(holder, item) for holder in holders for item in holder.gear if item.kind == "antidote"]
    return sorted(doses, key=lambda held: waste(held[1]))


def _offer_potency(play: BanePlay, given: Given) -> Offer:
    doses = _doses(play, given["who"], injuries.choose(play, given["who"], given.get("injury"), _poisoned))
    if not doses:
        return Offer("1", hint="Type 1 to 4.")
    stock = listed((f"{dose.name} ({dose.potency})" for _, dose in doses), most=3)
    return Offer(str(doses[0][1].potency), hint=f"Type 1 to 4. In stock: {stock}.")


@command(
    "antidote",
    "Give an antidote: on a success the poison's severity falls by its potency. A brewed one is spent",
    ONE,
    Arg("potency", Number(1, 4), "Potency", required=False, asked=True, offer=_offer_potency),
    injuries.which_injury(_poisoned),
    _BY,
    _SDL,
    topic="Medicine",
    key="m d",
    guard=injuries.guard(_poisoned, "from poison, so an antidote has nothing to do"),
)
def antidote(
    play: BanePlay, who: Hero, injury: Injury, potency: int = 0, by: Hero | None = None, sdl: int | None = None
) -> None:
    doses = [(holder, dose) for holder, dose in _doses(play, who, injury) if potency in (0, dose.potency)]
    stock = None
    if doses:
        holder, dose = doses[0]
        stock = holder.id, dose
        holder.gear.remove(dose)
        potency = dose.potency or 1
        play.say(f"{holder.name} spends {gear.described(dose)}", holder)
    elif not potency:
        raise Refusal("The party has no brewed antidote.", "For any other, type its potency, 1 to 4.")
    item = Antidote(who=who.id, injury=injury.entry, potency=potency, sdl=sdl, stock=stock)
    item.entrusted(play, by).owe(play)


class Cure(healers.Care):
    kind = "cure"
    stakes = "A pass ends the complication."

    complication: str
    sdl: int | None

    def needless(self, play: BanePlay, injury: Injury) -> str | None:
        return None if self.complication in injury.complications else "it is already cured"

    def check(self, play: BanePlay) -> Check:
        healer = self.roller(play)
        sdl = self.sdl or (ailments.SEPSIS_SDL if self.complication == "sepsis" else play.setting(CURE_SDL))
        title = f"Cure {words(self.complication).title()}, {self.patient(play).name}, by {healer.name}"
        skill = medical.CURES[self.complication]
        return skills.check(healer, title, skill, (Term("SDL", sdl),), public="Cure", outcomes=complications.OUTCOMES)

    def resolve(self, play: BanePlay, result: Result) -> None:
        patient, injury = self.injured(play)
        text = f"{self.check(play).title}: {result.working}"
        if not result.passed:
            self.fail(play, result, f"{text}. It goes on", "cure")
            return
        injury.complications.remove(self.complication)
        injury.cured = list(dict.fromkeys([*injury.cured, self.complication]))
        injuries.lift_tag(patient, self.complication)
        play.log(CURED, patient, f"{text}. Cured", entry=injury.entry, ailment=words(self.complication))


def curable(hero: Hero) -> list[str]:
    return [name for name in medical.CURES if hero.suffers(name)]


def cure_check(patient: Hero, name: str, sdl: int | None = None) -> Cure:
    """The check that curing it would owe. The screens forecast from this too."""
    injury = next(injury for injury in patient.injuries if name in injury.complications)
    return Cure(who=patient.id, injury=injury.entry, complication=name, sdl=sdl)


def _require_complication(play: BanePlay, hero: Hero) -> None:
    if not curable(hero):
        raise Refusal(f"{hero.name} has no running complication, so there is nothing to cure.")


def _offer_complications(play: BanePlay, given: Given) -> Offer:
    names = curable(given["who"])
    return Offer(next(iter(names), ""), [(name, complications.COMPLICATIONS[name]) for name in names])


@command(
    "cure",
    "Owe a check to end a running complication. Answer pass for magic or a sure remedy",
    ONE,
    Arg(
        "complication",
        Word(tuple(medical.CURES)),
        "Complication",
        required=False,
        asked=True,
        offer=_offer_complications,
    ),
    _BY,
    _SDL,
    topic="Medicine",
    key="m v",
    label="cure",
    requires=_require_complication,
)
def cure(play: BanePlay, who: Hero, complication: str = "", by: Hero | None = None, sdl: int | None = None) -> None:
    names = curable(who)
    name = complication or names[0]
    if name not in names:
        raise Refusal(f"{who.name} has no {words(name)}.", f"Type {listed(names, 'or')}.")
    cure_check(who, name, sdl).entrusted(play, by).owe(play)
    pauses.decided(play, who, words(name))
