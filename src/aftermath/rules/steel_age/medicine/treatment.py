"""Treating poison and sickness."""

from collections.abc import Sequence

from aftermath.engine.declare.arguments import WHO, Given, Offer, Option, command
from aftermath.engine.declare.holdings import Holdings
from aftermath.engine.declare.values import TEXT
from aftermath.engine.procedures import skips
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Result
from aftermath.engine.state.events import Happening
from aftermath.engine.state.owed import Owed, OwedChoice, Question
from aftermath.engine.text import listed, percent
from aftermath.rules.steel_age.medicine import healers, tending
from aftermath.rules.steel_age.poison import ladder, sicknesses
from aftermath.rules.steel_age.poison.sicknesses import Tick
from aftermath.rules.steel_age.rest import segments
from aftermath.rules.steel_age.sheet import CURED, LADDER, Fighter, Sickness, SteelPlay

TREATED = Happening("treated", chronicle=True)
_SICKNESSES = Holdings[Fighter, Sickness](
    "poison or sickness", lambda play, patient: patient.sicknesses, lambda sickness: sickness.profile.name
)


class TreatmentCheck(healers.HealingCheck):
    kind = "treat"

    poison: str

    def lapsed(self, play: SteelPlay) -> str | None:
        return sicknesses.cured(self.patient(play), self.poison)

    def deed(self, play: SteelPlay) -> str:
        patient, sickness = sicknesses.case(play, self, self.poison)
        return f"treats {patient.name}'s {sickness.profile.title}"

    def resolve(self, play: SteelPlay, result: Result) -> None:
        patient, sickness = sicknesses.case(play, self, self.poison)
        text = self.account(play, result)
        if result.passed:
            play.log(TREATED, patient, f"{text}. It helps", entry=sickness.entry, tone="good")
            play.owe(TreatmentEffect(who=self.who, about=self.about, poison=self.poison))
        else:
            sickness.failed_treatments += 1
            play.log(TREATED, patient, f"{text}. No effect", entry=sickness.entry, tone="warn")


class TreatmentEffect(OwedChoice):
    kind = "treat-effect"

    poison: str

    def lapsed(self, play: SteelPlay) -> str | None:
        return sicknesses.cured(self.patient(play), self.poison)

    def question(self, play: SteelPlay) -> Question:
        patient, sickness = sicknesses.case(play, self, self.poison)
        course, now = sicknesses.course(play, patient, sickness.profile), sicknesses.rung(sickness)
        after = ladder.better(now)
        with_bonus = ladder.prognosis(course, now, treated=True).death
        with_step = 0 if after.state == CURED else ladder.prognosis(course, after, sickness.bonus).death
        to_pass = percent(course.chance(treated=True))
        choices = (
            ("bonus", f"+2, so {to_pass} to pass the next Tick; {percent(with_bonus)} to die"),
            ("step", f"to {LADDER[after.state]}; {percent(with_step)} to die"),
        )
        title = f"What does {self.roller(play).name}'s treatment do for {patient.name}?"
        return Question(title, choices=choices, public="the treatment's effect")

    def resolve(self, play: SteelPlay, word: str) -> None:
        patient, sickness = sicknesses.case(play, self, self.poison)
        text = f"{patient.name}, {sickness.profile.title}"
        if word == "bonus":
            sickness.bonus = True
            play.say(f"{text}: +2 on the next check", patient, "good")
        else:
            after = ladder.better(sicknesses.rung(sickness))
            sicknesses.move(play, patient, sickness, after, f"{text}: a step toward Cured")


def suggested_cm(sickness: Sickness) -> int:
    """Only an offer: a typed line uses the poison's CM, or the one that it gives."""
    return sickness.profile.cm + healers.RETRY * sickness.failed_treatments


def _choose(play: SteelPlay, patient: Fighter, text: str) -> Sickness:
    """The one named; else the one whose Tick is owed; else the only one."""
    if text:
        return _SICKNESSES.pick(play, patient, text)
    if owed := [tick for tick in play.owed(Tick, patient) if not tick.treated]:
        return sicknesses.case(play, owed[0], owed[0].poison)[1]
    running = _SICKNESSES.require(play, patient)
    if len(running) > 1:
        names = listed(sickness.profile.name for sickness in running)
        raise Refusal(f"{patient.name} has {names}. Say which with poison=.")
    return running[0]


def _offer_poison(play: SteelPlay, given: Given) -> Offer | None:
    running = _SICKNESSES.require(play, given["who"][0])
    worst = max(running, key=lambda sickness: sickness.state)
    choices = [(sickness.profile.name, LADDER[sickness.state]) for sickness in running]
    return Offer(worst.profile.name, choices) if len(running) > 1 else None


def _offer_cm(play: SteelPlay, given: Given) -> Offer:
    sickness = _choose(play, given["who"][0], given.get("poison", ""))
    cm = suggested_cm(sickness)
    retry = f", +{cm - sickness.profile.cm} for failed treatment" if sickness.failed_treatments else ""
    hint = f"The poison's CM is {sickness.profile.cm}{retry}. General illness: 8 mild · 10 stubborn · 12 grave"
    return Offer(str(cm) if len(given["who"]) == 1 else "", hint=hint)


def _require_treatable(play: SteelPlay, given: Given) -> None:
    """A venom holds the table in rounds, so whatever gets past this is slow enough to treat."""
    for patient in given["who"]:
        _SICKNESSES.require(play, patient)
        if venoms := sicknesses.venoms(patient):
            title = venoms[0].profile.title
            raise Refusal(f"{title} ticks every round, and treatment takes two hours. Use `cure` for an antidote.")
    skips.require_no_rounds(play, "treat")


@command(
    "treat",
    "Two hours of treatment, the Healing Check, then the choice of bonus or step",
    WHO,
    Option("poison", TEXT, "Which poison", asked=True, offer=_offer_poison, counts=_SICKNESSES.labels),
    *healers.options("treat", _offer_cm),
    tending.DURING,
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
) -> None:
    before_ticks = not during and all(play.owed(Tick, patient) for patient in who)
    spends = "has spent the last" if before_ticks or during else "spends"
    checks: list[Owed] = []
    for patient, healer, used in healers.pair(play, "treat", who, by, kit, tending.spent(play, who, during)):
        profile = _choose(play, patient, poison).profile
        against = profile.cm if cm is None else cm
        check = TreatmentCheck(who=healer.id, about=patient.id, poison=profile.name, cm=against, kit=used)
        whose = "their own" if healer is patient else f"{patient.name}'s"
        play.say(f"{healer.name} {spends} two hours treating {whose} {profile.title}", patient)
        if before_ticks:
            _claim_tick(play, patient, profile.name)
            play.owe(check)
        else:
            checks.append(check)
    if checks:
        tending.spend_segment(play, checks, during, "treat")


def _claim_tick(play: SteelPlay, patient: Fighter, name: str) -> None:
    """The two hours before an owed Tick can be spent on its victim once."""
    tick = min(play.owed(Tick, patient), key=lambda tick: tick.poison != name)
    just_tended = tending.segment_just_ended(play) and patient.id in play.shared(segments.LastSegment).patients
    if tick.treated or just_tended:
        raise Refusal(f"{patient.name} has already had a healer in the two hours before this Tick. Answer it first.")
    tick.treated = True
