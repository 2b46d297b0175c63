"""Treating poison and sickness."""

from aftermath.engine.declare.arguments import WHO, Given, Offer, Option, command
from aftermath.engine.declare.values import TEXT, pick
from aftermath.engine.procedures import skips
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Result
from aftermath.engine.state.events import Happening
from aftermath.engine.state.owed import OwedCheck, OwedChoice, Question
from aftermath.engine.text import listed, percent
from aftermath.rules.steel_age.medicine import healers, tending
from aftermath.rules.steel_age.poison import ladder, sicknesses
from aftermath.rules.steel_age.rest import segments
from aftermath.rules.steel_age.sheet import CURED, LADDER, Fighter, Sickness, SteelPlay

TREATED = Happening("treated", chronicle=True)


class TreatmentCheck(OwedCheck):
    kind = "treat"

    poison: str
    cm: int
    kit: str | None

    def lapsed(self, play: SteelPlay) -> str | None:
        patient = self.patient(play)
        return healers.unable(self.roller(play)) if patient.sickness(self.poison) else f"{patient.name} is cured"

    def check(self, play: SteelPlay) -> Check:
        healer = self.roller(play)
        patient, sickness = sicknesses.patient_and_sickness(play, self.about, self.poison)
        title = f"{healer.name} treats {patient.name}'s {sickness.profile.title}"
        return healers.healing_check(title, healer, "treat", self.cm, self.kit)

    def resolve(self, play: SteelPlay, result: Result) -> None:
        patient, sickness = sicknesses.patient_and_sickness(play, self.about, self.poison)
        outcome = "It helps" if result.passed else "No effect"
        text = f"{self.check(play).title} with {healers.spell_kit(self.kit)}: {result.working}. {outcome}"
        play.log(TREATED, patient, text, entry=sickness.entry, tone="good" if result.passed else "warn")
        if result.passed:
            play.owe(TreatmentEffect(who=self.who, about=self.about, poison=self.poison))
        else:
            sickness.failed_treatments += 1


class TreatmentEffect(OwedChoice):
    kind = "treat-effect"

    poison: str

    def lapsed(self, play: SteelPlay) -> str | None:
        return None if self.patient(play).sickness(self.poison) else f"{self.patient(play).name} is cured"

    def question(self, play: SteelPlay) -> Question:
        patient, sickness = sicknesses.patient_and_sickness(play, self.about, self.poison)
        course, now = sicknesses.course(play, patient, sickness.profile), sicknesses.rung(sickness)
        after = ladder.better(now)
        with_bonus = ladder.prognosis(course, now, treated=True).death
        with_step = 0 if after.state == CURED else ladder.prognosis(course, after, sickness.bonus).death
        choices = (
            (
                "bonus",
                f"+2, so {percent(course.chance(treated=True))} to pass the next Tick; {percent(with_bonus)} to die",
            ),
            ("step", f"to {LADDER[after.state]}; {percent(with_step)} to die"),
        )
        title = f"What does {self.roller(play).name}'s treatment do for {patient.name}?"
        return Question(title, choices=choices, public="the treatment's effect")

    def resolve(self, play: SteelPlay, word: str) -> None:
        patient, sickness = sicknesses.patient_and_sickness(play, self.about, self.poison)
        text = f"{patient.name}, {sickness.profile.title}"
        if word == "bonus":
            sickness.bonus = True
            play.say(f"{text}: +2 on the next check", patient, "good")
        else:
            sicknesses.move(
                play, patient, sickness, ladder.better(sicknesses.rung(sickness)), f"{text}: a step toward Cured"
            )


def suggested_cm(sickness: Sickness) -> int:
    """Only an offer: a typed line uses the poison's CM, or the one that it gives."""
    return sickness.profile.cm + healers.RETRY * sickness.failed_treatments


def _treatable(patient: Fighter) -> dict[str, Sickness]:
    if not patient.sicknesses:
        raise Refusal(f"{patient.name} shows no poison or sickness to treat.")
    timed = {each.profile.name: each for each in patient.sicknesses if each.profile.tick != "round"}
    if not timed:
        raise _too_fast(patient.sicknesses[0])
    return timed


def _too_fast(venom: Sickness) -> Refusal:
    return Refusal(f"{venom.profile.title} ticks every round, and treatment takes two hours. Use cure for an antidote.")


def _timed_ticks(play: SteelPlay, patient: Fighter) -> list[sicknesses.Tick]:
    return [tick for tick in play.owed(sicknesses.Tick, patient) if tick.poison in _treatable(patient)]


def _choose(play: SteelPlay, patient: Fighter, text: str) -> Sickness:
    """The one named; else the one whose Tick is owed; else the only one."""
    timed = _treatable(patient)
    if text:
        name = pick(text, [each.profile.name for each in patient.sicknesses])
        if name is None:
            raise Refusal(f"{patient.name} does not have {text[:40]}. Choose {listed(timed, 'or')}.")
        if name not in timed:
            raise _too_fast(sicknesses.patient_and_sickness(play, patient.id, name)[1])
        return timed[name]
    names = [tick.poison for tick in _timed_ticks(play, patient) if not tick.treated][:1] or list(timed)
    if len(names) > 1:
        raise Refusal(f"{patient.name} has {listed(names)}. Say which with poison=.")
    return timed[names[0]]


def _offer_poison(play: SteelPlay, given: Given) -> Offer | None:
    timed = _treatable(given["who"][0])
    worst = max(timed.values(), key=lambda sickness: sickness.state)
    return Offer(worst.profile.name, [(name, LADDER[s.state]) for name, s in timed.items()]) if len(timed) > 1 else None


def _offer_cm(play: SteelPlay, given: Given) -> Offer:
    sickness = _choose(play, given["who"][0], given.get("poison", ""))
    retry = f", +{suggested_cm(sickness) - sickness.profile.cm} for failed treatment" * bool(sickness.failed_treatments)
    hint = f"The poison's CM is {sickness.profile.cm}{retry}. General illness: 8 mild · 10 stubborn · 12 grave"
    return Offer(str(suggested_cm(sickness)) if len(given["who"]) == 1 else "", hint=hint)


def _require_treatable(play: SteelPlay, patients: list[Fighter]) -> None:
    for patient in patients:
        _treatable(patient)
    skips.require_no_rounds(play, "treat")


@command(
    "treat",
    "Two hours of treatment, the Healing Check, then the choice of bonus or step",
    WHO,
    Option("poison", TEXT, "Which poison", asked=True, offer=_offer_poison),
    *healers.options("treat", _offer_cm),
    tending.DURING,
    topic="Poison",
    key="t",
    label="treat",
    guard=lambda play, given: _require_treatable(play, given.get("who", [])),
)
def treat(
    play: SteelPlay,
    who: list[Fighter],
    by: list[Fighter] | None = None,
    cm: int | None = None,
    kit: str | None = None,
    during: bool = False,
    **named: str,
) -> None:
    chosen = [_choose(play, patient, named.get("poison", "")) for patient in who]
    skips.require_no_rounds(play, "treat")
    before_ticks = not during and all(_timed_ticks(play, patient) for patient in who)
    checks = []
    for (patient, healer), sickness in zip(
        healers.pair(play, who, by, tending.busy(play, who, during)), chosen, strict=True
    ):
        used = healers.kit_for(healer, "treat", kit)
        against = sickness.profile.cm if cm is None else cm
        checks.append(
            TreatmentCheck(who=healer.id, about=patient.id, poison=sickness.profile.name, cm=against, kit=used)
        )
        whose = "their own" if healer is patient else f"{patient.name}'s"
        spends = "has spent the last" if before_ticks or during else "spends"
        play.say(f"{healer.name} {spends} two hours treating {whose} {sickness.profile.title}", patient)
    if not before_ticks:
        tending.spend_segment(play, list(checks), during, "treat")
        return
    for check in checks:
        _claim_tick(play, check.patient(play), check.poison)
        play.owe(check)


def _claim_tick(play: SteelPlay, patient: Fighter, name: str) -> None:
    """The two hours before an owed Tick can be spent on its victim once."""
    ticks = sorted(_timed_ticks(play, patient), key=lambda tick: tick.poison != name)
    just_tended = tending.segment_just_ended(play) and patient.id in play.shared(segments.LastSegment).patients
    if ticks[0].treated or just_tended:
        raise Refusal(
            f"{patient.name} has already had a healer in the two hours before this Tick. Answer the Tick first."
        )
    ticks[0].treated = True
