"""What an injury does by the hour or the day: acid, fever, neglect, and the saves against the rest."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, Self

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import DURATION, Either, Number
from aftermath.engine.rolls.checks import Check, Result, Term
from aftermath.engine.state.events import Happening
from aftermath.engine.time.clock import DAY, HOUR
from aftermath.engine.time.signs import Sign
from aftermath.engine.time.timers import Recurring
from aftermath.rules.heroes_bane import pausing, pools, skills
from aftermath.rules.heroes_bane.medicine import failures, healers, injuries, medical
from aftermath.rules.heroes_bane.sheet import TAGS, BanePlay, Hero, Injury

WORSENED = Happening("injury-worsened", "danger", chronicle=True)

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
        return None if AILMENTS[self.against].runs(play, injury) else f"the {self.against} has passed"

    def check(self, play: BanePlay) -> Check:
        (_, injury), save = self.injured(play), SAVES[self.against]
        ruled = play.setting(SAVE_SDL)
        base = save.sdl or (medical.half(injury) if isinstance(ruled, str) else ruled)
        sdl = (Term("SDL", base),)
        return self.medical_check(play, save.title, save.skill, sdl, note=skills.offer_to_roll_on(play))

    def resolve(self, play: BanePlay, result: Result) -> None:
        (hero, injury), save = self.injured(play), SAVES[self.against]
        text = f"{hero.name}, {save.title}: {result.working}"
        if result.passed:
            play.say(f"{text}. Holds", hero)
        elif save.drains:
            play.say(f"{text}. Fails", hero, "warn")
            pools.drain(play, hero, save.drains, play.setting(DAILY_LOSS), self.against)
            if result.outcome == failures.BAD_FAILURE:
                play.owe(failures.ComplicationRoll(who=hero.id, injury=injury.entry, cause=self.against))
        else:
            _stop_heart(play, hero, injury, f"{text}. {TAGS['heart-failing']}")
        if self.against == "lightning":
            injury.saves += 1


def _stop_heart(play: BanePlay, hero: Hero, injury: Injury, text: str) -> None:
    if hero.bears("heart-failing"):
        play.say(f"{text} again", hero, "danger")
    else:
        play.log(WORSENED, hero, f"{text}, and the GM decides what follows", entry=injury.entry)
    injuries.put_tag(play, hero, "heart-failing")
    pausing.pause(play, hero, "lightning", "had their heart or breath fail: `tend` stabilizes them.")


def _owe_save(play: BanePlay, hero: Hero, injury: Injury, name: str) -> None:
    play.owe(SaveCheck(who=hero.id, injury=injury.entry, against=name))


def _corrode(play: BanePlay, hero: Hero, injury: Injury, name: str) -> None:
    change = injuries.set_severity(injury, injury.severity + 1)
    text = f"{hero.name}, acid ({injury.part}) eats deeper: {change}"
    play.log(WORSENED, hero, text, entry=injury.entry)
    pausing.pause(play, hero, "acid", "had acid eat deeper: `tend` stops it.")


def _burn_with_fever(play: BanePlay, hero: Hero, injury: Injury, name: str) -> None:
    pools.drain(play, hero, "vigor", 1, "Fever")


def _fester(play: BanePlay, hero: Hero, injury: Injury, name: str) -> None:
    injury.neglected = True
    play.owe(failures.ComplicationRoll(who=hero.id, injury=injury.entry, cause="ignored"))


def _ignored(play: BanePlay, injury: Injury) -> bool:
    untreated = injury.severity >= medical.SEVERE and "treat" not in injury.done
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
        lambda play, injury: medical.corrodes(injury) and injury.severity < medical.CATASTROPHIC,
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


class AilmentDue(Recurring):
    kind = "ailment"

    injury: int
    ailment: str
    # Neglect is counted afresh from each tending.
    tendings: int = 0

    @classmethod
    def wanted(cls, play: BanePlay, owner: Hero) -> Iterator[Self]:
        for injury in owner.injuries:
            for name, ailment in AILMENTS.items():
                if ailment.runs(play, injury):
                    tendings = injury.tendings if name == "neglect" else 0
                    yield cls.after(play, ailment.every(play), injury=injury.entry, ailment=name, tendings=tendings)

    def fire(self, play: BanePlay, owner: Hero) -> None:
        if injury := owner.injury(self.injury):
            AILMENTS[self.ailment].acts(play, owner, injury, self.ailment)

    def describe(self, play: BanePlay, owner: Hero) -> str:
        return AILMENTS[self.ailment].text

    @property
    def sign(self) -> Sign:
        return Sign("N", "neglect", "danger") if self.ailment == "neglect" else Sign("!", "ailment", "warn")

    def times(self, until: int) -> Iterable[int]:
        daily = self.every == DAY and self.ailment != "neglect"
        return self.repeating(DAY, until) if daily else (self.due,)
