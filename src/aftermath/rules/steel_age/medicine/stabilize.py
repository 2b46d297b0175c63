"""Stabilize: Begin on one action segment, and Finish on the next."""

from collections.abc import Sequence

from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import EACH, WHO, Offer, command
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Result
from aftermath.engine.state.events import chronicled
from aftermath.engine.turns import turn_order
from aftermath.rules.steel_age import trauma
from aftermath.rules.steel_age.medicine import healers
from aftermath.rules.steel_age.sheet import Attempt, Fighter, SteelPlay

STABILIZED = chronicled(
    "stabilized", "good", "{who} is stabilized by {by}", "{who} was stabilized by {by}", beat="rescue"
)
NOT_STABILIZED = chronicled(
    "not-stabilized",
    "warn",
    "{who} is not stabilized: {by} fails",
    "{by} failed to stabilize {who}",
    beat="failed-rescue",
)

_CONDITIONS = "8 clean, safe and supplied · 10 poor light, haste or mess · 12 dire wound, no supplies or danger"


class Finish(healers.HealingCheck):
    kind = "stabilize"
    stakes = "A pass stops the bleeding. After a failure you must begin again."

    def lapsed(self, play: SteelPlay) -> str | None:
        attempt = self.patient(play).attempt
        return None if attempt and attempt.healer == self.who else f"the attempt on {self.patient(play).name} is over"

    def deed(self, play: SteelPlay) -> str:
        return f"stabilizes {self.patient(play).name}"

    def resolve(self, play: SteelPlay, result: Result) -> None:
        healer, patient = self.roller(play), self.patient(play)
        patient.attempt = None
        entry = trauma.HEALTH.story(play, patient)
        effort = f"{patient.name} with {healers.spell_kit(self.kit)}: {result.working}"
        if result.passed:
            patient.stabilized = True
            patient.surgeons_work = self.kit == "surgeon"
            play.log(STABILIZED, patient, f"{healer.name} stabilizes {effort}", entry=entry, by=healer)
        else:
            play.log(NOT_STABILIZED, patient, f"{healer.name} fails to stabilize {effort}", entry=entry, by=healer)


def _require_bleeding(play: SteelPlay, patient: Fighter) -> None:
    if not patient.bleeding:
        raise Refusal(f"{patient.name} is not bleeding out, so there is nothing to stabilize.")
    if patient.attempt:
        healer = play[patient.attempt.healer]
        raise Refusal(f"{healer.name} is already stabilizing {patient.name}.", "Use `finish` or `cancel`.")


@command(
    "stabilize",
    "Begin to stabilize. The Finish is owed next round, on the healer's turn if turns are kept",
    WHO,
    *healers.options("stabilize", lambda *_: Offer(str(healers.USUAL_CM), hint=_CONDITIONS)),
    topic="Medicine",
    key="S, m s",
    label="stabilize",
    when=lambda play, selected: not (selected and selected.attempt),
    requires=_require_bleeding,
)
def stabilize(
    play: SteelPlay, who: list[Fighter], by: Sequence[Fighter] = (), cm: int = healers.USUAL_CM, kit: str | None = None
) -> None:
    for patient, healer, used in healers.pair(play, "stabilize", who, by, kit):
        patient.attempt = Attempt(healer=healer.id, cm=cm, kit=used)
        using = healers.spell_kit(used)
        play.say(f"{healer.name} begins to stabilize {patient.name}, with {using} at CM {cm}", patient)


@command(
    "finish",
    "Call the Finish of a Stabilize now, before the Aftermath",
    EACH,
    topic="Medicine",
    key="m f",
    label="finish",
    when=lambda play, selected: bool(selected and selected.attempt and not play.owed(Finish, selected)),
)
def finish(play: SteelPlay, patient: Fighter) -> None:
    _require_attempt(patient)
    if play.owed(Finish, patient):
        raise Refusal(f"The Finish for {patient.name} is already owed.", "Answer it.")
    owe_finish(play, patient)


@command(
    "cancel",
    "Interrupt a Stabilize",
    EACH,
    topic="Medicine",
    key="S, m s",
    label="interrupt",
    grave=True,
    when=lambda play, selected: bool(selected and selected.attempt),
)
def cancel(play: SteelPlay, patient: Fighter) -> None:
    _require_attempt(patient)
    _call_off(play, patient, "it is interrupted")


def _require_attempt(patient: Fighter) -> None:
    if patient.attempt is None:
        raise Refusal(f"Nobody is stabilizing {patient.name}.", "Name the patient, or begin with `stabilize`.")


def owe_finish(play: SteelPlay, patient: Fighter) -> None:
    if attempt := patient.attempt:
        attempt.waits = False
        play.owe(Finish(who=attempt.healer, about=patient.id, cm=attempt.cm, kit=attempt.kit))


def begin_round(play: SteelPlay) -> None:
    for patient in play.cast.those(healers.being_stabilized):
        if patient.attempt and _has_a_turn(play, play[patient.attempt.healer]):
            patient.attempt.waits = True
        else:
            owe_finish(play, patient)


def let_go(play: SteelPlay, dead: Fighter) -> None:
    dead.attempt = None


def begin_turn(play: SteelPlay, healer: Fighter) -> None:
    patient = healers.patient_of(play, healer) if play.campaign.plays_turns else None
    if patient and patient.attempt and patient.attempt.waits:
        owe_finish(play, patient)


def _has_a_turn(play: SteelPlay, healer: Fighter) -> bool:
    return play.campaign.plays_turns and not healer.place and turn_order.is_called_for(play)


def follow_attempts(play: SteelPlay) -> None:
    """Call off those that are broken, and owe any Finish that waits for a turn that will not come."""
    for patient in play.cast.those(healers.being_stabilized):
        if not patient.bleeding:
            _call_off(play, patient, "the bleeding has stopped")
        elif patient.attempt:
            healer = play[patient.attempt.healer]
            if why := aid.unable(play, healer) or aid.apart(healer, patient):
                _call_off(play, patient, why)
            elif patient.attempt.waits and not _has_a_turn(play, healer):
                owe_finish(play, patient)


def _call_off(play: SteelPlay, patient: Fighter, why: str) -> None:
    patient.attempt = None
    play.say(f"The attempt to stabilize {patient.name} ends: {why}", patient, "warn")
