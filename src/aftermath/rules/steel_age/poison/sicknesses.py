"""Poison and sickness: exposure, Ticks and cures."""

from typing import Any

from aftermath.engine.declare.arguments import WHO, Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import TEXT, Number
from aftermath.engine.procedures import cures
from aftermath.engine.rolls.checks import Check, Result
from aftermath.engine.state.clock import DAY, HOUR
from aftermath.engine.state.events import Happening
from aftermath.engine.state.owed import OwedCheck
from aftermath.engine.state.timers import Timer
from aftermath.rules.steel_age import fatigue
from aftermath.rules.steel_age.poison import profiles
from aftermath.rules.steel_age.poison.ladder import DEAD, Course, Rung
from aftermath.rules.steel_age.rest.night import Sleep
from aftermath.rules.steel_age.sheet import COMA, CURED, LADDER, SICKENED, Fighter, Profile, Sickness, SteelPlay

FELL_SICK = Happening("fell-sick", "warn", chronicle=True, public="{who} falls ill")
WORSENED = Happening("worsened", "danger", chronicle=True, public="{who} is now {state}")
SUCCUMBED = Happening("succumbed", "danger", chronicle=True)
RECOVERED = Happening("recovered", "good", chronicle=True, public="{who} recovers")

MORNING = 6 * HOUR


def course(play: SteelPlay, victim: Fighter, profile: Profile) -> Course:
    return Course(profile.cm, victim.toughness_mod, profile.max_state, profiles.failures_to_die(play, profile))


def rung(sickness: Sickness) -> Rung:
    return Rung(sickness.state, sickness.coma_failures)


class Onset(Timer):
    kind = "onset"

    profile: Profile

    def fire(self, play: SteelPlay, owner: Fighter) -> None:
        play.owe(ExposureCheck(who=owner.id, profile=self.profile))

    def describe(self, play: SteelPlay, owner: Fighter) -> str:
        return f"{self.profile.title} onset"


class TickDue(Timer):
    kind = "tick"

    poison: str

    def fire(self, play: SteelPlay, owner: Fighter) -> None:
        sickness = owner.sickness(self.poison)
        if sickness is None:
            return
        sleep = play.campaign.skip
        if sickness.profile.tick == "sleep" and isinstance(sleep, Sleep) and (waking := sleep.waking_of(owner)):
            owner.timers.append(TickDue(due=waking, poison=self.poison))
            return
        play.owe(Tick(who=owner.id, poison=self.poison))
        start_interval(play, owner, sickness)

    def describe(self, play: SteelPlay, owner: Fighter) -> str | None:
        sickness = owner.sickness(self.poison)
        return f"{sickness.profile.title} Tick" if sickness else None


class ExposureCheck(OwedCheck):
    kind = "exposure"

    profile: Profile

    def check(self, play: SteelPlay) -> Check:
        victim = self.roller(play)
        running = victim.sickness(self.profile.name)
        title = f"{victim.name}, exposure to {self.profile.title}"
        treated = bool(running and running.bonus)
        return course(play, victim, self.profile).check(title, treated, public="Toughness check")

    def resolve(self, play: SteelPlay, result: Result) -> None:
        victim = self.roller(play)
        text = f"{victim.name}, exposure to {self.profile.title}: {result.working}"
        sickness = victim.sickness(self.profile.name)
        if sickness:
            sickness.bonus = False
        if result.passed:
            play.say(f"{text}. Resisted", victim, "good")
            return
        if sickness is None:
            sickness = Sickness(profile=self.profile, entry=play.new_entry())
            victim.sicknesses.append(sickness)
            start_interval(play, victim, sickness)
        move(play, victim, sickness, course(play, victim, sickness.profile).worse(rung(sickness)), text)


class Tick(OwedCheck):
    kind = "tick"

    poison: str
    # The two hours before it have been spent on a treatment.
    treated: bool = False

    def lapsed(self, play: SteelPlay) -> str | None:
        return None if self.roller(play).sickness(self.poison) else f"{self.roller(play).name} is cured"

    def check(self, play: SteelPlay) -> Check:
        victim, sickness = patient_and_sickness(play, self.who, self.poison)
        its_course = course(play, victim, sickness.profile)
        title = f"{victim.name}, {sickness.profile.title} Tick ({LADDER[sickness.state]})"
        return its_course.check(title, sickness.bonus, can_kill(play, victim, sickness), "Toughness check")

    def resolve(self, play: SteelPlay, result: Result) -> None:
        victim, sickness = patient_and_sickness(play, self.who, self.poison)
        sickness.bonus = False
        after = course(play, victim, sickness.profile).after_tick(rung(sickness), result.passed)
        move(play, victim, sickness, after, f"{victim.name}, {sickness.profile.title}: {result.working}")


def patient_and_sickness(play: SteelPlay, who: int | None, poison: str) -> tuple[Fighter, Sickness]:
    return play[who], next(sickness for sickness in play[who].sicknesses if sickness.profile.name == poison)


def can_kill(play: SteelPlay, victim: Fighter, sickness: Sickness) -> bool:
    """Whether their next Tick can: by the Death Rule, or by the Lingering Fatigue of becoming Sickened."""
    its_course, now = course(play, victim, sickness.profile), rung(sickness)
    ends = {its_course.after_tick(now, passed).state for passed in (True, False)} - {now.state}
    frail = victim.health == 0 and play.setting(fatigue.LINGERING_KILLS)
    return DEAD in ends or (frail and SICKENED in ends and fatigue.strain(play, victim) + 1 >= victim.toughness)


def move(play: SteelPlay, victim: Fighter, sickness: Sickness, to: Rung, text: str) -> None:
    """Put them on another rung of the ladder, with all that follows."""
    before = sickness.state
    if to.state == DEAD:
        play.log(SUCCUMBED, victim, f"{text}. Fails in Coma", entry=sickness.entry)
        victim.sicknesses.remove(sickness)
        play.kill(victim, sickness.profile.title, sickness.entry)
        return
    sickness.state, sickness.coma_failures = to
    state = LADDER[to.state]
    text += f". Still {state}" if to.state == before else f". {LADDER[before]} → {state}" if before else f". {state}"
    newly_sickened = to.state == SICKENED and before != SICKENED
    if newly_sickened:
        victim.lingering += 1
        text += f", Lingering Fatigue {victim.lingering - 1} → {victim.lingering}"
    if to.state == CURED:
        _recover(play, victim, sickness, text)
    elif to.state > sickness.worst:
        sickness.worst = to.state
        felt = "in a Coma" if to.state == COMA else state
        play.log(WORSENED if before else FELL_SICK, victim, text, entry=sickness.entry, state=felt)
    else:
        play.say(text, victim, "good" if to.state < before else "warn")
    if newly_sickened and play.setting(fatigue.LINGERING_KILLS):
        fatigue.die_if_spent(play, victim)


def _recover(play: SteelPlay, victim: Fighter, sickness: Sickness, text: str) -> None:
    victim.sicknesses.remove(sickness)
    victim.drop_timers(TickDue, poison=sickness.profile.name)
    victim.survived.append(f"{sickness.profile.title}, day {play.clock.day} (at worst {LADDER[sickness.worst]})")
    play.log(RECOVERED, victim, text, entry=sickness.entry)


def start_interval(play: SteelPlay, victim: Fighter, sickness: Sickness) -> None:
    """Set the next Tick from now. Those by the round need no timer."""
    clock, tick = play.clock, sickness.profile.tick
    sickness.last_tick_day = clock.day
    if tick != "round":
        wait = DAY - clock.time_of_day + MORNING if tick == "sleep" else tick
        victim.timers.append(TickDue(due=clock.now + wait, poison=sickness.profile.name))


def tick_on_waking(play: SteelPlay, sleeper: Fighter) -> None:
    for sickness in sleeper.sicknesses:
        if sickness.profile.tick == "sleep" and sickness.last_tick_day != play.clock.day:
            sleeper.drop_timers(TickDue, poison=sickness.profile.name)
            sleeper.timers.append(TickDue(due=play.clock.now, poison=sickness.profile.name))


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
    key="p",
    label="poison",
)
def expose(play: SteelPlay, who: list[Fighter], poison: str, **overrides: Any) -> None:
    profile = profiles.overridden(profiles.find(play, poison), overrides)
    for victim in who:
        play.say(f"{victim.name} is exposed to {profile.title}: {profiles.describe(play, profile)}", victim, "warn")
        if profile.onset:
            victim.timers.append(Onset(due=play.clock.now + profile.onset, profile=profile))
        else:
            play.owe(ExposureCheck(who=victim.id, profile=profile))


def _afflictions(play: SteelPlay, victims: list[Fighter]) -> dict[str, Profile]:
    """Whatever runs in any of them, or has yet to show."""
    found: list[Profile] = []
    for victim in victims:
        held: list[Sickness | Onset | ExposureCheck] = [*victim.sicknesses, *victim.timers_of(Onset)]
        found += [each.profile for each in [*held, *play.owed(ExposureCheck, victim)]]
    return {profile.name: profile for profile in found}


def _offer_afflictions(play: SteelPlay, given: Given) -> Offer | None:
    return cures.offer(list(_afflictions(play, given["who"])))


@command(
    "cure",
    "End a poison, or all of them, by magic or an antidote; also before onset",
    WHO,
    Arg("poison", TEXT, "Which", required=False, asked=True, offer=_offer_afflictions),
    topic="Poison",
    key="C",
)
def cure(play: SteelPlay, who: list[Fighter], poison: str = "") -> None:
    chosen = cures.choose(poison, list(_afflictions(play, who)), who)
    for victim in who:
        for name, profile in _afflictions(play, [victim]).items():
            if name in chosen:
                _cure(play, victim, profile)


def _cure(play: SteelPlay, victim: Fighter, profile: Profile) -> None:
    victim.timers = [t for t in victim.timers if not (isinstance(t, Onset) and t.profile.name == profile.name)]
    for check in play.owed(ExposureCheck, victim):
        if check.profile.name == profile.name:
            play.withdraw(check)
    text = f"{victim.name} is cured of {profile.title}"
    if sickness := victim.sickness(profile.name):
        _recover(play, victim, sickness, text)
    else:
        play.say(f"{text} before it shows, and no Exposure Check is owed", victim, "good")
