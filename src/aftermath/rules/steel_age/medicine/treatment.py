"""Treating a poison or sickness: once, or as a regimen that repeats until it ends or the healer can't go on."""

from collections.abc import Iterator, Sequence
from typing import Self

from aftermath.engine.camp import nights
from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import WHO, Given, Offer, Option, command
from aftermath.engine.declare.holdings import Holdings
from aftermath.engine.declare.values import DURATION, TEXT
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Result
from aftermath.engine.rolls.owed import Owed, OwedChoice, Question
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import listed, percent, quote
from aftermath.engine.time import accounts, skips
from aftermath.engine.time.clock import spell_length
from aftermath.engine.time.durations import Length
from aftermath.engine.time.signs import Sign
from aftermath.engine.time.timers import Recurring
from aftermath.rules.steel_age.medicine import healers
from aftermath.rules.steel_age.poison import sicknesses
from aftermath.rules.steel_age.poison.ladder import better, chance_to_die
from aftermath.rules.steel_age.poison.sicknesses import Tick
from aftermath.rules.steel_age.rest.segments import SEGMENT, LastSegment
from aftermath.rules.steel_age.sheet import LADDER, Fighter, Regimen, Sickness, SteelPlay

# Only older logs have it.
TREATED = chronicled("treated")
HELPED = chronicled(
    "treatment-helped", public="{who} is treated by {by}", recap="{who} was treated by {by}", beat="rescue"
)
UNHELPED = chronicled(
    "treatment-failed",
    public="{who} is no better for treatment by {by}",
    recap="{by} treated {who} in vain",
    beat="failed-rescue",
)


class TreatmentCheck(sicknesses.AboutSickness, healers.HealingCheck):
    kind = "treat"
    stakes = "A pass moves them toward recovery, or helps their next check. A failure changes nothing."

    def deed(self, play: SteelPlay) -> str:
        patient, sickness = self.case(play)
        return f"treats {patient.name}'s {sickness.profile.title}"

    def resolve(self, play: SteelPlay, result: Result) -> None:
        patient, sickness = self.case(play)
        text = self.account(play, result)
        happening, effect = (HELPED, "It helps") if result.passed else (UNHELPED, "No effect")
        play.log(
            happening,
            patient,
            f"{text}. {effect}",
            entry=sickness.entry,
            by=self.roller(play),
            tone="good" if result.passed else "warn",
        )
        sickness.failed_cm = None if result.passed else self.cm
        if result.passed:
            play.owe(TreatmentEffect(who=self.who, about=self.about, poison=self.poison))


class TreatmentEffect(sicknesses.AboutSickness, OwedChoice):
    kind = "treat-effect"
    stakes = "The treatment has worked. Choose how it helps."

    def question(self, play: SteelPlay) -> Question:
        patient, sickness = self.case(play)
        ladder, now = sicknesses.ladder_of(play, patient, sickness.profile), sicknesses.rung(sickness)
        after = better(now)
        with_bonus = chance_to_die(ladder, now, treated=True)
        with_step = chance_to_die(ladder, after, sickness.bonus)
        to_pass = percent(ladder.chance(treated=True))
        choices = (
            ("bonus", f"+2, so {to_pass} to pass the next Tick; {percent(with_bonus)} to die"),
            ("step", f"to {LADDER[after.state]}; {percent(with_step)} to die"),
        )
        title = f"What does {self.roller(play).name}'s treatment do for {patient.name}?"
        return Question(title, choices=choices, public="the treatment's effect", is_ruling=patient.npc)

    def resolve(self, play: SteelPlay, word: str) -> None:
        patient, sickness = self.case(play)
        text = f"{patient.name}, {sickness.profile.title}"
        if word == "bonus":
            sickness.bonus = True
            play.say(f"{text}: +2 on the next check", patient, "good")
        else:
            after = better(sicknesses.rung(sickness))
            sicknesses.move(play, patient, sickness, after, f"{text}: a step toward Cured")


def suggested_cm(sickness: Sickness) -> int:
    """Only an offer: a typed line uses the poison's CM, or the one that it gives."""
    return sickness.profile.cm if sickness.failed_cm is None else sickness.failed_cm + healers.RETRY


class TreatmentDue(Recurring):
    """The end of two hours' work, which the healer fits into whatever else is going on."""

    kind = "treatment-due"
    # Before any waking, Rest Segment or Tick of the same minute.
    rank = 9
    sign = Sign("+", "treatment", "accent")

    poison: str

    @classmethod
    def wanted(cls, play: SteelPlay, owner: Fighter) -> Iterator[Self]:
        for sickness in owner.sicknesses:
            if sickness.regimen:
                yield cls.after(play, sickness.regimen.every, poison=sickness.profile.name)

    def fire(self, play: SteelPlay, owner: Fighter) -> None:
        sickness = owner.running[self.poison]
        assert sickness.regimen
        regimen, worked = sickness.regimen, play.shared(LastSegment).worked
        healer = play[regimen.healer]
        if why := aid.unable(play, healer):
            end_regimen(play, owner, sickness, why)
        elif healer.id in worked and play.clock.now - worked[healer.id] < SEGMENT:
            owner.timers.append(self.model_copy(update={"due": worked[healer.id] + SEGMENT}))
        else:
            worked[healer.id] = play.clock.now
            nights.was_on_duty(play, healer, SEGMENT)
            play.owe(TreatmentCheck(who=healer.id, about=owner.id, poison=self.poison, cm=regimen.cm, kit=regimen.kit))

    def describe(self, play: SteelPlay, owner: Fighter) -> str | None:
        regimen = owner.running[self.poison].regimen
        return f"treatment by {play[regimen.healer].name}" if regimen else None

    def times(self, until: int) -> range:
        return self.repeating(self.every, until)


def _begin_regimen(play: SteelPlay, patient: Fighter, sickness: Sickness, regimen: Regimen, first: int) -> None:
    """`first` is the minutes until the first of its checks."""
    if regimen.every < SEGMENT:
        raise Refusal("A treatment takes two hours, so it can't repeat sooner.", "Type 2h or more.")
    name = sickness.profile.name
    sickness.regimen = regimen
    patient.drop_timers(TreatmentDue, poison=name)
    patient.timers.append(TreatmentDue(due=play.clock.now + first, every=regimen.every, poison=name))
    healer, every = play[regimen.healer], spell_length(regimen.every)
    play.say(f"{healer.name} will treat {patient.name}'s {sickness.profile.title} every {every}", patient)


def end_regimen(play: SteelPlay, patient: Fighter, sickness: Sickness, why: str = "") -> None:
    sickness.regimen = None
    reason = f", as {why}" if why else ""
    play.say(f"The treatment of {patient.name}'s {sickness.profile.title} no longer repeats{reason}", patient, "warn")
    if why:
        accounts.note(play, patient, f"treatment stopped on {play.clock.date(play.clock.day)} ({why})")


def _has_one(patient: Fighter) -> bool:
    return any(sickness.regimen for sickness in patient.sicknesses)


def end_the_abandoned(play: SteelPlay) -> None:
    """A healer who is only Helpless may be up again in time, so that is asked when the next treatment is due."""
    for patient in play.cast.those(_has_one):
        for sickness in patient.sicknesses:
            if sickness.regimen:
                healer = play[sickness.regimen.healer]
                if why := aid.apart(healer, patient) if healer.in_play else aid.unable(play, healer):
                    end_regimen(play, patient, sickness, why)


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
    first, *others = _SICKNESSES.require(play, patient)
    if others:
        raise Refusal(f"{patient.name} has {listed(patient.running)}.", "Say which with poison=.")
    return first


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
    Option("poison", TEXT, "Which poison", asked=True, offer=_offer_poison, counts=_SICKNESSES.counted),
    *healers.options("treat", _offer_cm),
    healers.DURING,
    Option("every", DURATION, "Again this often, until the sickness ends or the healer can't"),
    topic="Poison",
    key="m t",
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
    for patient, healer, used in healers.pair(play, "treat", who, by, kit, during):
        sickness = _choose(play, patient, poison)
        profile = sickness.profile
        against = profile.cm if cm is None else cm
        check = TreatmentCheck(who=healer.id, about=patient.id, poison=profile.name, cm=against, kit=used)
        whose = "their own" if healer is patient else f"{patient.name}'s"
        play.say(f"{healer.name} {spends} two hours treating {whose} {profile.title}", patient)
        if every:
            regimen = Regimen(healer=healer.id, every=every.minutes, cm=against, kit=used)
            _begin_regimen(play, patient, sickness, regimen, first=still_to_come + every.minutes)
        if before_ticks:
            _claim_tick(play, patient, profile.name)
            nights.was_on_duty(play, healer, SEGMENT)
            play.owe(check)
        else:
            checks.append(check)
    if checks:
        healers.spend_segment(play, checks, during, "treat")


def _claim_tick(play: SteelPlay, patient: Fighter, name: str) -> None:
    """The two hours before an owed Tick can be spent on its victim once."""
    tick = min(play.owed(Tick, patient), key=lambda tick: tick.poison != name)
    segment = healers.just_ended(play)
    if tick.treated or (segment and patient.id in segment.patients):
        raise Refusal(f"{patient.name} has already had a healer in the two hours before this Tick.", "Answer it first.")
    tick.treated = True


def treat_in_camp(play: SteelPlay, patient: Fighter, every: int) -> None:
    """Each of their sicknesses, by the healer with the best odds, from the next two hours that pass."""
    for sickness in patient.sicknesses:
        if sickness.profile.tick != "round":
            healer = next(iter(healers.candidates(play, "treat", [patient])), None)
            if healer is None:
                raise Refusal(
                    f"None of the party is there, able and free to treat {patient.name}.",
                    f"Name a healer, as in treat {quote(patient.name)} by=NAME every=1d.",
                )
            kit = healers.kit_for(healer, "treat")
            regimen = Regimen(healer=healer.id, every=every, cm=sickness.profile.cm, kit=kit)
            _begin_regimen(play, patient, sickness, regimen, first=SEGMENT)
