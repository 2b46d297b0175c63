"""What an injury does by the hour or the day: acid, fever, neglect, and the saves against the rest."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import DURATION, Either, Number
from aftermath.engine.rolls.checks import Check, Result, Term
from aftermath.engine.state.events import chronicled
from aftermath.engine.time.clock import DAY, HOUR
from aftermath.engine.time.signs import Sign
from aftermath.engine.time.timers import Recurring
from aftermath.rules.heroes_bane import pausing, pools, skills
from aftermath.rules.heroes_bane.medicine import complications, healers, injuries, medical
from aftermath.rules.heroes_bane.sheet import TAGS, BanePlay, Hero, Injury

WORSENED = chronicled("injury-worsened", "danger")

NEGLECT_AFTER = Setting(
    "neglect-after",
    Either(DURATION, ("never",)),
    "1d",
    "How long a Severe injury can be ignored without a complication",
)
SAVE_SDL = Setting(
    "save-sdl", Either(medical.SDL, ("half",)), "half", "The SDL of saves against lightning, radiation and nephrotoxin"
)
DAILY_LOSS = Setting("daily-loss", Number(), "1", "Vigor or Morale lost to a failed daily check")
LIGHTNING_SAVES = Setting("lightning-saves", Number(0, 999), "24", "The most hourly saves that lightning calls for")
SEPSIS_SDL = 8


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


class SaveCheck(healers.Nursed):
    kind = "save"
    stakes = "A pass holds the ailment off this time."

    against: str

    @property
    def medical(self) -> bool:
        return SAVES[self.against].skill in skills.MEDICAL

    def run(self) -> str:
        return f"{self.against} {self.injury}"

    def needless(self, play: BanePlay, injury: Injury) -> str | None:
        return None if self.against in dict(_running(play, injury)) else f"the {self.against} has passed"

    def check(self, play: BanePlay) -> Check:
        (_, injury), save = self.injured(play), SAVES[self.against]
        ruled = play.setting(SAVE_SDL)
        sdl = Term("SDL", save.sdl or (medical.half(injury) if isinstance(ruled, str) else ruled))
        return self.medical_check(play, save.title, save.skill, (sdl,), note=skills.offer_to_roll_on(play))

    def resolve(self, play: BanePlay, result: Result) -> None:
        (hero, injury), save = self.injured(play), SAVES[self.against]
        text = f"{hero.name}, {save.title}: {result.working}"
        if result.passed:
            play.say(f"{text}. Holds", hero)
        elif save.drains:
            play.say(f"{text}. Fails", hero, "warn")
            pools.drain(play, hero, save.drains, play.setting(DAILY_LOSS), self.against)
            if result.outcome == complications.BAD_FAILURE:
                complications.owe(play, hero, injury, self.against)
        else:
            text += f". {TAGS['heart-failing']}"
            if hero.bears("heart-failing"):
                play.say(f"{text} again", hero, "danger")
            else:
                play.log(WORSENED, hero, f"{text}, and the GM decides what follows", entry=injury.entry)
            injuries.put_tag(play, hero, "heart-failing")
            pausing.pause(play, hero, "lightning", "had their heart or breath fail: `tend` stabilizes them.")
        if self.against == "lightning":
            injury.saves += 1


# What each will do, for the list of what is due.
AILMENTS = {
    "acid": "acid: severity +1",
    "lightning": "lightning: Endurance Save",
    "radiation": "radiation: Morale check",
    "nephrotoxin": "nephrotoxin check",
    "fever": "Fever: -1 Vigor",
    "sepsis": "Sepsis check",
    "neglect": "complication if ignored",
}


def _running(play: BanePlay, injury: Injury) -> Iterator[tuple[str, int]]:
    """Each ailment that it brings, and how often that acts."""
    if medical.corrodes(injury) and injury.severity < medical.CATASTROPHIC:
        yield "acid", HOUR
    if injury.type == "lightning" and not injury.stable and injury.saves < play.setting(LIGHTNING_SAVES):
        yield "lightning", HOUR
    for name in ("radiation", "nephrotoxin", "fever", "sepsis"):
        if name in (injury.type, injury.toxin, *injury.complications):
            yield name, DAY
    if injury.severity >= medical.SEVERE and "treat" not in injury.done and not injury.neglected:
        grace = play.setting(NEGLECT_AFTER)
        if not isinstance(grace, str):
            yield "neglect", grace.minutes


class AilmentDue(Recurring):
    kind = "ailment"

    injury: int
    ailment: str
    # Neglect is counted afresh from each tending.
    tendings: int = 0

    @classmethod
    def wanted(cls, play: BanePlay, owner: Hero) -> Iterator[Self]:
        for injury in owner.injuries:
            for name, every in _running(play, injury):
                tendings = injury.tendings if name == "neglect" else 0
                yield cls.after(play, every, injury=injury.entry, ailment=name, tendings=tendings)

    def fire(self, play: BanePlay, owner: Hero) -> None:
        injury = owner.injury(self.injury)
        if injury is None:
            return
        match self.ailment:
            case "acid":
                change = injuries.set_severity(injury, injury.severity + 1)
                text = f"{owner.name}, acid ({injury.part}) eats deeper: {change}"
                play.log(WORSENED, owner, text, entry=injury.entry)
                pausing.pause(play, owner, "acid", "had acid eat deeper: `tend` stops it.")
            case "fever":
                pools.drain(play, owner, "vigor", 1, "Fever")
            case "neglect":
                injury.neglected = True
                complications.owe(play, owner, injury, "ignored")
            case _:
                play.owe(SaveCheck(who=owner.id, injury=injury.entry, against=self.ailment))

    def describe(self, play: BanePlay, owner: Hero) -> str:
        return AILMENTS[self.ailment]

    @property
    def sign(self) -> Sign:
        return Sign("N", "neglect", "danger") if self.ailment == "neglect" else Sign("!", "ailment", "warn")

    def times(self, until: int) -> Iterable[int]:
        daily = self.every == DAY and self.ailment != "neglect"
        return self.repeating(DAY, until) if daily else (self.due,)
