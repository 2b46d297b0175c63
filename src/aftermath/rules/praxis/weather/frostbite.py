"""Frostbite, the necrosis that follows in the cold, its treatment, and gangrene."""

from typing import Self

from aftermath.engine.declare.arguments import EACH, command
from aftermath.engine.rolls.checks import Check, Result, Term
from aftermath.engine.rolls.owed import OwedRoll, Roll
from aftermath.engine.state.events import chronicled
from aftermath.engine.time import accounts, pauses
from aftermath.engine.time.clock import DAY
from aftermath.engine.time.signs import Sign
from aftermath.engine.time.timers import Recurring
from aftermath.rules.praxis import checks, health
from aftermath.rules.praxis.checks import MEDICAL, TotalCheck, only_for
from aftermath.rules.praxis.medicine import injuries, medics
from aftermath.rules.praxis.sheet import Frostbite, Injury, Necrosis, PraxisPlay, Survivor
from aftermath.rules.praxis.weather import climate

FROSTBITTEN = chronicled("frostbitten", "warn", "{who} is frostbitten", "{who} was frostbitten")
NECROSIS = chronicled(
    "necrosis", "danger", "{who} may lose their {part} to frostbite", "{who} risked losing their {part} to frostbite"
)
THAWED = chronicled("thawed", "good")

DAMAGE = 1
TREATMENT = 16
_PAUSE = "gangrene"
# Each extremity, and what its loss hinders.
_HINDERS = {
    "left hand fingers": "Grace",
    "left foot toes": "Grace",
    "left ear": "Perception",
    "nose": "Appearance",
    "right ear": "Perception",
    "cheeks": "Appearance",
    "right foot toes": "Grace",
    "right hand fingers": "Grace",
}
# By 1d10, in that order. A 1 or a 10 has no effect.
LOCATIONS = dict(enumerate(_HINDERS, 2))


def frostbite_check(play: PraxisPlay, sufferer: Survivor, celsius: int, due: int = 0) -> Check:
    harder, note = Term("cold", climate.Climate(celsius=celsius).steps), f"A failure is frostbite, and {DAMAGE} damage."
    title = f"{sufferer.name}, frostbite"
    return checks.FORTITUDE.check(play, sufferer, title, climate.DIFFICULTY, harder, note=note, due=due)


class FrostbiteCheck(checks.TotalCheck):
    kind = "frostbite"
    stakes = "On a failure you take damage from frostbite."

    # The worst of the day or hour that it is for.
    celsius: int
    hourly: bool = False

    def check(self, play: PraxisPlay) -> Check:
        return frostbite_check(play, self.roller(play), self.celsius)

    def resolve(self, play: PraxisPlay, result: Result) -> None:
        sufferer = self.roller(play)
        text = f"{sufferer.name}, frostbite: {result.working}"
        if result.passed:
            play.say(f"{text}. Endures", sufferer, "good")
            return
        if sufferer.frostbite is None:
            sufferer.frostbite = Frostbite(entry=play.new_entry(), since=play.clock.now)
            text = f"{sufferer.name} is frostbitten at {self.celsius}°C: {result.working}"
            play.log(FROSTBITTEN, sufferer, text, entry=sufferer.frostbite.entry)
            text = f"{sufferer.name} takes {DAMAGE} from frostbite"
        else:
            text += f". Takes {DAMAGE}"
            if self.hourly:
                risk_necrosis(play, sufferer)
        health.lose(play, sufferer, health.by_rule(DAMAGE, "frostbite"), text)


class Location(OwedRoll):
    kind = "necrosis"
    stakes = "A 1 or a 10 spares you. Anything else picks the part that begins to die."

    entry: int

    def lapsed(self, play: PraxisPlay) -> str | None:
        sufferer = self.roller(play)
        return None if sufferer.frostbite else f"{sufferer.name} is no longer frostbitten"

    def roll(self, play: PraxisPlay) -> Roll:
        title = f"{self.roller(play).name}, where the frostbite kills tissue"
        note = "A 1 or a 10 has no effect."
        skip = play.campaign.skip
        if skip and skip.running and not self.roller(play).npc:
            note += " Otherwise time pauses, so that it can be treated."
        return Roll(title, checks.D10, note=note, public="Frostbite location")

    def resolve(self, play: PraxisPlay, natural: int) -> None:
        sufferer, part = self.roller(play), LOCATIONS.get(natural)
        text = f"{sufferer.name}, frostbite location {natural}"
        if part is None:
            play.say(f"{text}: no effect", sufferer, "good")
        elif part in _stricken(sufferer):
            play.say(f"{text}: {part}, already stricken", sufferer)
        else:
            sufferer.necroses.append(Necrosis(part=part, entry=self.entry))
            due = play.clock.when(play.clock.now + DAY)
            text += f": necrosis of the {part}. Gangrene on {due} unless treated (Medical {TREATMENT})"
            play.log(NECROSIS, sufferer, text, entry=self.entry, part=part)
            if not sufferer.npc:
                pauses.decided(play, sufferer, _PAUSE)
                play.pause("{who} has a necrosis.", sufferer, key=_PAUSE)


def deadline(play: PraxisPlay, sufferer: Survivor) -> str:
    """When the first of their necroses turns to gangrene."""
    return play.clock.when(min((timer.due for timer in sufferer.timers_of(Gangrene)), default=play.clock.now + DAY))


def update_the_pause(play: PraxisPlay) -> None:
    """A pause for a necrosis names the deadline and the best medic as they are now."""
    for reason in [each for skip in play.campaign.skips for each in skip.reasons if each.key == _PAUSE]:
        sufferer = play[reason.who]
        if sufferer.death or not sufferer.necroses:
            pauses.decided(play, sufferer, _PAUSE)
        elif sufferer.in_play:
            medic = medics.best(play, sufferer, TREATMENT)
            remedy = f"`treat` it, best by {medic}" if medic else "nobody with them is able to `treat` it"
            reason.text = f"{{who}} will have gangrene on {deadline(play, sufferer)}: {remedy}."


class Gangrene(Recurring):
    kind = "gangrene"
    rank = 30
    sign = Sign("G", "gangrene", "danger")

    part: str

    @classmethod
    def wanted(cls, play: PraxisPlay, owner: Survivor) -> list[Self]:
        return [cls.after(play, DAY, part=each.part) for each in owner.necroses]

    def fire(self, play: PraxisPlay, owner: Survivor) -> None:
        lose(play, owner, self.part, "Untreated for a day")

    def describe(self, play: PraxisPlay, owner: Survivor) -> str:
        return f"gangrene: {self.part}"


def _stricken(sufferer: Survivor) -> set[str]:
    return {each.part for each in sufferer.necroses} | {each.part for each in sufferer.injuries if each.part}


def has_more_to_lose(sufferer: Survivor) -> bool:
    return len(_stricken(sufferer)) < len(LOCATIONS)


def risk_necrosis(play: PraxisPlay, sufferer: Survivor) -> None:
    if sufferer.frostbite and has_more_to_lose(sufferer):
        play.owe(Location(who=sufferer.id, entry=sufferer.frostbite.entry))


def settle(sufferer: Survivor, part: str) -> Necrosis:
    """Take a necrosis off the sheet, saved or lost."""
    necrosis = next(each for each in sufferer.necroses if each.part == part)
    sufferer.necroses.remove(necrosis)
    return necrosis


def lose(play: PraxisPlay, sufferer: Survivor, part: str, why: str) -> None:
    entry, scope = settle(sufferer, part).entry, _HINDERS[part]
    injury = Injury(what=f"gangrenous {part}", public=f"gangrene of the {part}", entry=entry, scope=scope, part=part)
    text = f"{why}. {sufferer.name} has {injury.public}, a lasting injury that {injuries.effect(injury)}"
    injuries.befall(play, sufferer, injury, text)
    accounts.note(play, sufferer, f"{part} lost on {play.clock.date(play.clock.day)}")


def ease(play: PraxisPlay, sufferer: Survivor) -> None:
    """Warmth ends frostbite, but only treatment stops a necrosis."""
    if sufferer.frostbite:
        text = f"{sufferer.name} has been a day out of the cold, and the frostbite eases"
        if sufferer.necroses:
            text += ". The necrosis still needs treating"
        play.log(THAWED, sufferer, text, entry=sufferer.frostbite.entry)
        sufferer.frostbite = None


TREATED = chronicled(
    "frostbite-treated",
    "good",
    "{who} is treated for frostbite by {by}",
    "{who} was treated for frostbite by {by}",
    beat="rescue",
)
_NO_FROSTBITE = "has no frostbite to treat. Use `bandage` for Bleeding, and `cure` for sickness"


class Treatment(TotalCheck):
    kind = "treat"
    is_action = True
    stakes = "A pass ends the frostbite, or saves the part. A dying part is lost on a failure."

    # Empty for frostbite that has killed no tissue yet.
    part: str = ""

    @property
    def subject(self) -> str:
        return self.part

    def lapsed(self, play: PraxisPlay) -> str | None:
        patient = self.patient(play)
        needed = any(each.part == self.part for each in patient.necroses) if self.part else patient.frostbite
        return None if needed else f"{patient.name} no longer needs it"

    def check(self, play: PraxisPlay) -> Check:
        medic, patient = self.roller(play), self.patient(play)
        whose = "their own" if medic is patient else f"{patient.name}'s"
        title = f"{medic.name} treats {whose} {self.part or 'frostbite'}"
        return MEDICAL.check(play, medic, title, TREATMENT, note="A failure is gangrene." if self.part else "")

    def resolve(self, play: PraxisPlay, result: Result) -> None:
        medic, patient = self.roller(play), self.patient(play)
        text = f"{self.check(play).title}: {result.working}"
        if self.part and result.passed:
            entry = settle(patient, self.part).entry
            patient.frostbite = None
            play.log(TREATED, patient, f"{text}. Saved from gangrene", entry=entry, by=medic)
            accounts.note(play, patient, f"{self.part} saved")
        elif self.part:
            lose(play, patient, self.part, text)
        elif result.passed and patient.frostbite:
            play.log(TREATED, patient, f"{text}. The frostbite is gone", entry=patient.frostbite.entry, by=medic)
            patient.frostbite = None
        elif patient.frostbite:
            play.log(health.SUFFERED, patient, f"{text}. Still frostbitten", entry=patient.frostbite.entry)


@command(
    "treat",
    f"Treat frostbite with a Medical check at {TREATMENT}, before gangrene sets in",
    EACH,
    medics.option(TREATMENT),
    topic="Medicine",
    key="m t",
    label="treat",
    requires=only_for(lambda patient: patient.frostbite or patient.necroses, _NO_FROSTBITE, Treatment),
)
def treat(play: PraxisPlay, patient: Survivor, by: Survivor | None = None) -> None:
    medic = medics.assign(play, patient, by, TREATMENT, ". A failure is gangrene" if patient.necroses else "")
    for part in [each.part for each in patient.necroses] or [""]:
        play.owe(Treatment(who=medic.id, about=patient.id, part=part))
