"""Poison and sickness: exposure, Ticks and cures."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Self

from aftermath.engine.declare.arguments import EACH, WHO, Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import TEXT, Number
from aftermath.engine.harm import cures
from aftermath.engine.rolls.checks import FAIL, PASS, Check, Outcome, Result
from aftermath.engine.rolls.owed import Owed, OwedCheck
from aftermath.engine.state.events import chronicled
from aftermath.engine.state.sleep import DAWN
from aftermath.engine.time import accounts
from aftermath.engine.time.clock import DAY
from aftermath.engine.time.signs import Sign
from aftermath.engine.time.timers import Recurring, Timer
from aftermath.rules.steel_age import fatigue
from aftermath.rules.steel_age.poison import profiles
from aftermath.rules.steel_age.poison.ladder import DEAD, Ladder, Rung, chance_to_die
from aftermath.rules.steel_age.sheet import COMA, CURED, LADDER, SICKENED, Fighter, Profile, Sickness, SteelPlay

FELL_SICK = chronicled("fell-sick", "warn", "{who} falls ill", "{who} fell ill", ending="after falling ill")
# What ticks by the round is too quick for an illness.
POISONED = chronicled("poisoned", "warn", "{who} is poisoned", "{who} was poisoned", ending="after being poisoned")
WORSENED = chronicled(
    "worsened",
    "danger",
    "{who} is now {state}",
    "{who} grew worse ({state})",
    several="grew worse and worse ({in_turn})",
)
SUCCUMBED = chronicled("succumbed", "danger")
RECOVERED = chronicled("recovered", "good", "{who} recovers", "{who} recovered")


def ladder_of(play: SteelPlay, victim: Fighter, profile: Profile) -> Ladder:
    return Ladder(profile.cm, victim.toughness_mod, profile.max_state, profiles.failures_to_die(play, profile))


def rung(sickness: Sickness) -> Rung:
    return Rung(sickness.state, sickness.coma_failures)


def risk(play: SteelPlay, victim: Fighter, sickness: Sickness) -> Fraction:
    """The chance that it kills them, with no further help."""
    return chance_to_die(ladder_of(play, victim, sickness.profile), rung(sickness), sickness.bonus)


class Onset(Timer):
    kind = "onset"
    is_secret = True
    sign = Sign("O", "onset", "warn")

    profile: Profile
    # Tells it from other doses of that poison which have yet to take hold.
    dose: int = 0

    def fire(self, play: SteelPlay, owner: Fighter) -> None:
        play.owe(ExposureCheck(who=owner.id, profile=self.profile, dose=self.dose))

    def describe(self, play: SteelPlay, owner: Fighter) -> str:
        return f"{self.profile.title} onset"


class TickDue(Recurring):
    """Those by the round need no timer."""

    kind = "tick"
    sign = Sign("T", "Tick", "danger")

    poison: str

    @classmethod
    def wanted(cls, play: SteelPlay, owner: Fighter) -> Iterator[Self]:
        for sickness in owner.sicknesses:
            profile = sickness.profile
            if profile.tick == "sleep":
                yield cls(due=play.clock.now - play.clock.time_of_day + DAY + DAWN, poison=profile.name)
            elif profile.tick != "round":
                yield cls.after(play, profile.tick, poison=profile.name)

    def fire(self, play: SteelPlay, owner: Fighter) -> None:
        sickness, sleep = owner.running[self.poison], owner.sleep
        if sickness.profile.tick == "sleep" and sleep and not (sleep.is_up or sleep.is_lost_to_watch):
            owner.timers.append(TickDue(due=sleep.ends, poison=self.poison))
        else:
            sickness.last_tick_day = play.clock.day
            play.owe(Tick(who=owner.id, poison=self.poison))

    def describe(self, play: SteelPlay, owner: Fighter) -> str:
        return f"{owner.running[self.poison].profile.title} Tick"

    def times(self, until: int) -> range:
        return self.repeating(self.every or DAY, until)


class ExposureCheck(OwedCheck):
    kind = "exposure"
    stakes = "The GM will say what comes of it."
    is_secret = True

    profile: Profile
    dose: int = 0

    @property
    def subject(self) -> str:
        return _subject(self.whom, f"dose {self.dose} of {self.profile.name}")

    def check(self, play: SteelPlay) -> Check:
        victim = self.roller(play)
        running = victim.running.get(self.profile.name)
        title = f"{victim.name}, exposure to {self.profile.title}"
        return ladder_of(play, victim, self.profile).check(title, treated=bool(running and running.bonus))

    def resolve(self, play: SteelPlay, result: Result) -> None:
        victim = self.roller(play)
        text = f"{self.check(play).title}: {result.working}"
        sickness = victim.running.get(self.profile.name)
        if sickness:
            sickness.bonus = False
        if result.passed:
            play.say(f"{text}. Resisted", victim, "good")
            return
        if sickness is None:
            sickness = Sickness(profile=self.profile, entry=play.new_entry(), last_tick_day=play.clock.day)
            victim.sicknesses.append(sickness)
        move(play, victim, sickness, ladder_of(play, victim, sickness.profile).worse(rung(sickness)), text)


class AboutSickness(Owed):
    """Owed for as long as one sickness runs."""

    poison: str

    @property
    def subject(self) -> str:
        return _subject(self.whom, self.poison)

    def lapsed(self, play: SteelPlay) -> str | None:
        patient = self.patient(play)
        return None if self.poison in patient.running else f"{patient.name} is cured"

    def case(self, play: SteelPlay) -> tuple[Fighter, Sickness]:
        patient = self.patient(play)
        return patient, patient.running[self.poison]


def _subject(victim: int | None, poison: str) -> str:
    return f"{poison} in {victim}"


class Tick(AboutSickness, OwedCheck):
    kind = "tick"
    stakes = "A pass is a step toward recovery. A failure can make it worse."

    # The two hours before it have been spent on a treatment.
    treated: bool = False

    def check(self, play: SteelPlay) -> Check:
        victim, sickness = self.case(play)
        title = f"{victim.name}, {sickness.profile.title} Tick ({LADDER[sickness.state]})"
        ladder = ladder_of(play, victim, sickness.profile)
        return ladder.check(title, sickness.bonus, tick_outcomes(play, victim, sickness))

    def resolve(self, play: SteelPlay, result: Result) -> None:
        victim, sickness = self.case(play)
        sickness.bonus = False
        after = ladder_of(play, victim, sickness.profile).after_tick(rung(sickness), result.passed)
        move(play, victim, sickness, after, f"{victim.name}, {sickness.profile.title}: {result.working}")


def tick_outcomes(play: SteelPlay, victim: Fighter, sickness: Sickness) -> tuple[Outcome, ...]:
    """A Tick kills by the Death Rule, or by the Lingering Fatigue of becoming Sickened."""
    if victim.health and sickness.state < COMA:
        return PASS, FAIL
    ladder = ladder_of(play, victim, sickness.profile)
    frail = victim.health == 0 and play.setting(fatigue.LINGERING_KILLS) and sickness.state != SICKENED
    fatal = (DEAD, SICKENED) if frail and fatigue.strain(play, victim) + 1 >= victim.toughness else (DEAD,)
    return tuple(
        each._replace(kills=ladder.after_tick(rung(sickness), each.passes).state in fatal) for each in (PASS, FAIL)
    )


def move(play: SteelPlay, victim: Fighter, sickness: Sickness, to: Rung, text: str) -> None:
    """Put them on another rung of the ladder, with all that follows."""
    before = sickness.state
    if to.state == DEAD:
        play.log(SUCCUMBED, victim, f"{text}. Fails in Coma", entry=sickness.entry)
        succumb(play, victim, sickness)
        return
    sickness.state, sickness.coma_failures = to
    state = LADDER[to.state]
    if to.state == before:
        text += f". Still {state}"
    else:
        text += f". {LADDER[before]} → {state}" if before else f". {state}"
    newly_sickened = to.state == SICKENED and before != SICKENED
    if newly_sickened:
        victim.lingering += 1
        text += f", Lingering Fatigue {victim.lingering - 1} → {victim.lingering}"
    if to.state == CURED:
        recover(play, victim, sickness, text)
    elif to.state > sickness.worst:
        sickness.worst = to.state
        felt = "in a Coma" if to.state == COMA else state
        onset = POISONED if sickness.profile.tick == "round" else FELL_SICK
        play.log(WORSENED if before else onset, victim, text, entry=sickness.entry, state=felt)
    else:
        play.say(text, victim, "good" if to.state < before else "warn")
    if newly_sickened and play.setting(fatigue.LINGERING_KILLS):
        fatigue.die_if_spent(play, victim)


def succumb(play: SteelPlay, victim: Fighter, sickness: Sickness) -> None:
    victim.sicknesses.remove(sickness)
    play.kill(victim, sickness.profile.title, sickness.entry)


def recover(play: SteelPlay, victim: Fighter, sickness: Sickness, text: str) -> None:
    victim.sicknesses.remove(sickness)
    today = play.clock.date(play.clock.day)
    play.log(RECOVERED, victim, text, entry=sickness.entry)
    accounts.note(play, victim, f"recovered from {sickness.profile.title} on {today}", about=sickness.profile.title)


def tick_on_waking(play: SteelPlay, sleeper: Fighter) -> None:
    for timer in sleeper.timers_of(TickDue):
        sickness = sleeper.running.get(timer.poison)
        if sickness and sickness.profile.tick == "sleep" and sickness.last_tick_day != play.clock.day:
            timer.due = play.clock.now


def owe_venom_ticks(play: SteelPlay) -> None:
    for victim in play.cast.those(venoms):
        for venom in venoms(victim):
            play.owe(Tick(who=victim.id, poison=venom.profile.name))


def start_afresh(play: SteelPlay, spared: Fighter) -> None:
    for sickness in spared.sicknesses:
        sickness.last_tick_day = play.clock.day


def venoms(victim: Fighter) -> list[Sickness]:
    """Those that tick every round."""
    return [sickness for sickness in victim.sicknesses if sickness.profile.tick == "round"]


def _offer_poisons(play: SteelPlay, given: Given) -> Offer:
    hint = "To change the profile, add cm=, onset= or tick=, as in 2 cm=10."
    return Offer(choices=[(name, "") for name in profiles.names(play)], hint=hint)


@command(
    "expose",
    "Expose to a poison or sickness",
    WHO,
    Arg("poison", TEXT, "Poison", offer=_offer_poisons),
    Option("cm", Number(), "Another CM"),
    Option("onset", profiles.ONSET, "Another onset"),
    Option("tick", profiles.TICK, "Another Tick"),
    topic="Poison",
    key="m x",
)
def expose(play: SteelPlay, who: list[Fighter], poison: str, **overrides: Any) -> None:
    profile = profiles.overridden(profiles.find(play, poison), overrides)
    for victim in who:
        play.say(f"{victim.name} is exposed to {profile.title}: {profiles.describe(play, profile)}", victim, "warn")
        dose = max((each.dose + 1 for each in _doses(play, victim) if each.profile.name == profile.name), default=0)
        play.begin(victim, _subject(victim.id, f"dose {dose} of {profile.name}"))
        if profile.name not in afflictions(play, victim):
            play.begin(victim, _subject(victim.id, profile.name))
        if profile.onset:
            victim.timers.append(Onset(due=play.clock.now + profile.onset, profile=profile, dose=dose))
        else:
            play.owe(ExposureCheck(who=victim.id, profile=profile, dose=dose))


def _doses(play: SteelPlay, victim: Fighter) -> list[Onset | ExposureCheck]:
    """Those that have yet to take hold."""
    return [*victim.timers_of(Onset), *play.owed(ExposureCheck, victim)]


def afflictions(play: SteelPlay, victim: Fighter) -> dict[str, Profile]:
    """Whatever runs in them, or has yet to show."""
    return {each.profile.name: each.profile for each in victim.sicknesses + _doses(play, victim)}


def _curable(play: SteelPlay, victim: Fighter) -> dict[str, None]:
    """A dose that has yet to show has no entry, so each is known by its name."""
    return dict.fromkeys(afflictions(play, victim))


@command(
    "cure",
    "End a poison, or all of them, by magic or an antidote; also before onset",
    EACH,
    cures.argument("poison", _curable),
    topic="Poison",
    key="m v",
)
def cure(play: SteelPlay, victim: Fighter, poison: list[str]) -> None:
    for name, profile in afflictions(play, victim).items():
        if name in poison:
            _cure(play, victim, profile)


def _cure(play: SteelPlay, victim: Fighter, profile: Profile) -> None:
    victim.timers = [t for t in victim.timers if not (isinstance(t, Onset) and t.profile.name == profile.name)]
    for check in play.owed(ExposureCheck, victim):
        if check.profile.name == profile.name:
            play.withdraw(check)
    text = f"{victim.name} is cured of {profile.title}"
    if sickness := victim.running.get(profile.name):
        recover(play, victim, sickness, text)
    else:
        play.say(f"{text} before it shows, and no Exposure Check is owed", victim, "good")
