"""Ordering a treatment, once or as a standing one."""

from collections.abc import Sequence

from aftermath.engine.camp import nights
from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import WHO, Given, Offer, Option, command
from aftermath.engine.declare.holdings import Holdings
from aftermath.engine.declare.values import DURATION, TEXT
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.text import listed
from aftermath.engine.time import skips
from aftermath.engine.time.durations import Length
from aftermath.rules.steel_age.medicine import healers, regimens, tending
from aftermath.rules.steel_age.medicine.treatment import TreatmentCheck, suggested_cm
from aftermath.rules.steel_age.poison import sicknesses
from aftermath.rules.steel_age.poison.sicknesses import Tick
from aftermath.rules.steel_age.rest.segments import SEGMENT
from aftermath.rules.steel_age.sheet import LADDER, Fighter, Regimen, Sickness, SteelPlay

_CONDITIONS = "General illness: 8 mild · 10 stubborn · 12 grave. Add every=1d to repeat it."
_SICKNESSES = Holdings[Fighter, Sickness](
    "poison or sickness", lambda play, patient: patient.sicknesses, lambda sickness: sickness.profile.name
)


def _choose(play: SteelPlay, patient: Fighter, text: str) -> Sickness:
    """The one named; else the one whose Tick is owed; else the only one."""
    if text:
        return _SICKNESSES.pick(play, patient, text)
    if owed := [tick for tick in play.owed(Tick, patient) if not tick.treated]:
        return owed[0].case(play)[1]
    running = _SICKNESSES.require(play, patient)
    if len(running) > 1:
        names = listed(sickness.profile.name for sickness in running)
        raise Refusal(f"{patient.name} has {names}.", "Say which with poison=.")
    return running[0]


def _offer_poison(play: SteelPlay, given: Given) -> Offer | None:
    running = _SICKNESSES.require(play, given["who"][0])
    worst = max(running, key=lambda sickness: sickness.state)
    choices = [(sickness.profile.name, LADDER[sickness.state]) for sickness in running]
    return Offer(worst.profile.name, choices) if len(running) > 1 else None


def _offer_cm(play: SteelPlay, given: Given) -> Offer:
    sickness = _choose(play, given["who"][0], given.get("poison", ""))
    retry = f", and the last treatment failed at {sickness.failed_cm}" if sickness.failed_cm else ""
    hint = f"The poison's CM is {sickness.profile.cm}{retry}. {_CONDITIONS}"
    return Offer(str(suggested_cm(sickness)) if len(given["who"]) == 1 else "", hint=hint)


def _require_treatable(play: SteelPlay, given: Given) -> None:
    """A venom holds the table in rounds, so whatever gets past this is slow enough to treat."""
    for patient in given["who"]:
        _SICKNESSES.require(play, patient)
        if venoms := sicknesses.venoms(patient):
            title = venoms[0].profile.title
            raise Refusal(f"{title} ticks every round, and treatment takes two hours.", "Use `cure` for an antidote.")
    skips.require_no_rounds(play, "treat")


@command(
    "treat",
    "Two hours of treatment, the Healing Check, then the choice of bonus or step",
    WHO,
    Option("poison", TEXT, "Which poison", asked=True, offer=_offer_poison, counts=_SICKNESSES.labels),
    *healers.options("treat", _offer_cm),
    tending.DURING,
    Option("every", DURATION, "Again this often, until the sickness ends or the healer can't"),
    topic="Poison",
    key="t",
    label="treat",
    guard=_require_treatable,
)
def treat(
    play: SteelPlay,
    who: list[Fighter],
    poison: str = "",
    by: Sequence[Fighter] = (),
    cm: int | None = None,
    kit: str | None = None,
    during: bool = False,
    every: Length | None = None,
) -> None:
    before_ticks = not during and all(play.owed(Tick, patient) for patient in who)
    spends, still_to_come = ("has spent the last", 0) if before_ticks or during else ("spends", SEGMENT)
    checks: list[Owed] = []
    for patient, healer, used in healers.pair(play, "treat", who, by, kit, tending.spent(play, who, during)):
        sickness = _choose(play, patient, poison)
        profile = sickness.profile
        against = profile.cm if cm is None else cm
        check = TreatmentCheck(who=healer.id, about=patient.id, poison=profile.name, cm=against, kit=used)
        whose = "their own" if healer is patient else f"{patient.name}'s"
        play.say(f"{healer.name} {spends} two hours treating {whose} {profile.title}", patient)
        if every:
            regimen = Regimen(healer=healer.id, every=every.minutes, cm=against, kit=used)
            regimens.begin(play, patient, sickness, regimen, first=still_to_come + every.minutes)
        if before_ticks:
            _claim_tick(play, patient, profile.name)
            nights.was_on_duty(play, healer, SEGMENT)
            play.owe(check)
        else:
            checks.append(check)
    if checks:
        tending.spend_segment(play, checks, during, "treat")


def _claim_tick(play: SteelPlay, patient: Fighter, name: str) -> None:
    """The two hours before an owed Tick can be spent on its victim once."""
    tick = min(play.owed(Tick, patient), key=lambda tick: tick.poison != name)
    segment = tending.just_ended(play)
    if tick.treated or (segment and patient.id in segment.patients):
        raise Refusal(f"{patient.name} has already had a healer in the two hours before this Tick.", "Answer it first.")
    tick.treated = True


def treat_in_camp(play: SteelPlay, patient: Fighter, every: int) -> None:
    """Each of their sicknesses, by the healer with the best odds, from the next two hours that pass."""
    for sickness in patient.sicknesses:
        if sickness.profile.tick != "round":
            healer = aid.choose(play, None, healers.candidates(play, "treat", [patient]), patient)
            kit = healers.kit_for(healer, "treat")
            regimen = Regimen(healer=healer.id, every=every, cm=sickness.profile.cm, kit=kit)
            regimens.begin(play, patient, sickness, regimen, first=SEGMENT)
