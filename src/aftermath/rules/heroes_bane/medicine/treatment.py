"""Assess, Stabilize, Treat and Monitor, and surgery for the catastrophic."""

from typing import Any

from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import ONE, Given, Offer, Option, command
from aftermath.engine.declare.values import DURATION, YES_NO, Word
from aftermath.engine.declare.who import Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Result, Term
from aftermath.engine.state.model import Model
from aftermath.engine.text import listed, percent, plural
from aftermath.engine.time import pauses, skips
from aftermath.engine.time.clock import spell_length
from aftermath.engine.time.skip import Skip
from aftermath.rules.heroes_bane import skills
from aftermath.rules.heroes_bane.medicine import healers, injuries, medical
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, Injury


class Order(Model):
    """What the GM said of a step. What is left out follows the injury."""

    by: int | None = None
    step: str | None = None
    skill: str | None = None
    sdl: int | None = None


class StepCheck(healers.Care):
    """Its kind is the step."""

    stakes = "A pass completes this step of the care. A bad failure does harm."

    skill: str
    order: Order

    def needless(self, play: BanePlay, injury: Injury) -> str | None:
        return None if self.kind in medical.steps_left(injury) else "the injury no longer needs it"

    def check(self, play: BanePlay) -> Check:
        _, injury = self.injured(play)
        sdl = (Term("SDL", self.order.sdl),) if self.order.sdl else medical.step_sdl(play, injury, self.kind)
        return self.medical_check(play, self.kind.title(), self.skill, sdl)

    def resolve(self, play: BanePlay, result: Result) -> None:
        (patient, injury), healer = self.injured(play), self.roller(play)
        text = f"{self.check(play).title}: {result.working}"
        injury.neglected = False
        injury.tendings += 1
        needed = medical.skills_for(injury, self.kind)
        if not result.passed:
            text += ". Fails, and can be tried again"
            self.fail(play, result, text, self.kind.title())
        elif self.skill in needed and len(needed) > 1:
            injury.treated_with.append(self.skill)
            text += f". {skills.label(self.skill)} is done"
            play.log(injuries.TENDED, patient, text, entry=injury.entry, by=healer)
            order = Order(by=self.order.by, step=self.kind, sdl=self.order.sdl)
            play.owe(next_step(play, patient, injury, order))
        else:
            if self.kind in ("stabilize", "treat"):
                injuries.steady(patient, injury)
            outlook = _advance(play, injury, self.kind)
            play.log(injuries.TENDED, patient, f"{text}. {outlook}", entry=injury.entry, by=healer)
            injuries.review(play, patient, injury)


class Assess(StepCheck):
    kind = "assess"


class Stabilize(StepCheck):
    kind = "stabilize"


class Treat(StepCheck):
    kind = "treat"


class Monitor(StepCheck):
    kind = "monitor"


class Surgery(StepCheck):
    kind = "surgery"


_CHECKS: dict[str, type[StepCheck]] = {each.kind: each for each in (Assess, Stabilize, Treat, Monitor, Surgery)}


def _advance(play: BanePlay, injury: Injury, done: str) -> str:
    """Put a step behind it, and say what comes next."""
    now = ""
    if done == "surgery":
        injury.severity -= 1
        now = f"Severity is now {injury.severity}. "
    else:
        injury.done.append(done)
    if steps := medical.steps_left(injury):
        return f"{now}Next: {steps[0].title()}"
    return f"{now}Healing begins: {plural(medical.days_needed(play, injury), 'day')} on the clock"


def next_step(play: BanePlay, patient: Hero, injury: Injury, order: Order | None = None) -> StepCheck:
    """The check that tending it would owe. The screens forecast from this too."""
    order = order or Order()
    steps = medical.steps_left(injury)
    step = order.step if order.step in steps else steps[0]
    skill = order.skill or medical.skills_for(injury, step)[0]
    item = _CHECKS[step](who=patient.id, injury=injury.entry, skill=skill, order=order)
    return item.best(play) if order.by is None else item.by(play[order.by])


def odds(check: Check) -> str:
    return f"{check.working}, {medical.difficulty_name(check.target)} ({percent(check.chance)})"


def waits_for_the_fight(play: BanePlay, patient: Hero, step: str) -> bool:
    return step == "monitor" and play.mode_at(patient.place) == "combat"


class Tending(Skip):
    kind = "tending"

    patient: int
    injury: int
    order: Order

    def is_journey(self, play: BanePlay) -> bool:
        return False

    def fire(self, play: BanePlay) -> None:
        patient = play[self.patient]
        injury = patient.injury(self.injury)
        if injury and medical.steps_left(injury):
            play.owe(next_step(play, patient, injury, self.order))

    def describe(self, play: BanePlay) -> str:
        return f"Tending {play[self.patient].name} until {play.clock.when(self.last_minute(play))}"


_require_a_step = injuries.guard(medical.steps_left, "with a step left. What is healing needs `rest`")


def _untended(play: BanePlay, given: Given) -> Injury:
    return injuries.choose(play, given["who"], given.get("injury"), medical.steps_left)


def _offer_healers(play: BanePlay, given: Given) -> Offer:
    _require_a_step(play, given)
    order = Order(step=given.get("step"), skill=given.get("skill"))
    item = next_step(play, given["who"], _untended(play, given), order)
    return aid.offer(item.healers(play), lambda healer: percent(item.by(healer).check(play).chance))


def _offer_steps(play: BanePlay, given: Given) -> Offer:
    return Offer(choices=[(step, "") for step in medical.steps_left(_untended(play, given))])


@command(
    "tend",
    "Owe an injury's next step: Assess, Stabilize, Treat, Monitor or Surgery",
    ONE,
    Option("by", Who(many=False), "Healer", offer=_offer_healers),
    injuries.which_injury(medical.steps_left),
    Option("step", Word(tuple(_CHECKS)), "A later step, leaving out those before it", offer=_offer_steps),
    Option("skip", YES_NO, "Leave this step out, with no check"),
    Option("skill", skills.SKILL, "Another skill", offer=lambda *_: Offer(choices=[(s, "") for s in skills.MEDICAL])),
    Option("sdl", medical.SDL, "Another SDL, in place of the whole sum"),
    Option("for", DURATION, "Time that passes before the check"),
    topic="Medicine",
    key="m n",
    label="tend",
    menu=True,
    guard=_require_a_step,
)
def tend(play: BanePlay, who: Hero, injury: Injury, by: Hero | None = None, skip: bool = False, **given: Any) -> None:
    steps = medical.steps_left(injury)
    if given.get("step", steps[0]) not in steps:
        raise Refusal(f"{who.name}, {injury.label}, needs no {given['step']}.", f"It needs {listed(steps)}.")
    skill = skills.named(play, given["skill"]) if "skill" in given else None
    order = Order(by=by.id if by else None, step=given.get("step"), skill=skill, sdl=given.get("sdl"))
    item = next_step(play, who, injury, order)
    # Tending again is a change of mind: another healer, say.
    for earlier in play.owed(StepCheck, who):
        if earlier.injury == injury.entry:
            play.withdraw(earlier)
    if skip:
        text = f"{who.name}, {injury.label}: {item.kind.title()} is skipped"
        outlook = _advance(play, injury, item.kind)
        play.say(f"{text}. {outlook}", who)
        injuries.review(play, who, injury)
        return
    if waits_for_the_fight(play, who, item.kind):
        raise Refusal("Monitor takes hours, so it can't be done in a fight.", "End the fight first with `end`.")
    item = item.entrusted(play, by)
    pauses.decided(play, who, injury.type)
    check, healer = item.check(play), item.roller(play)
    if length := given.get("for"):
        due, order.by = play.clock.now + length.minutes, healer.id
        tending = Tending(due=due, sleeps=True, awake=[healer.id], patient=who.id, injury=injury.entry, order=order)
        skips.start(play, tending, "spend time tending", inside=True)
        play.say(f"{check.title}, for {spell_length(length.minutes)}: {odds(check)}", who)
    else:
        item.owe(play)
    if not check.chance:
        play.say(f"OUT OF REACH: no roll of {healer.name}'s makes SDL {check.target}", who, "danger")
