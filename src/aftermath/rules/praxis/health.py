"""Losing Health and getting it back. At 0 a character is down, and whether they die is the GM's word."""

from aftermath.engine.harm.pools import Blow, Peril, Pool, Shift
from aftermath.engine.state.events import Happening, Tone
from aftermath.engine.time import accounts
from aftermath.rules.praxis import round_losses
from aftermath.rules.praxis.hazards import breath
from aftermath.rules.praxis.medicine import bleeding
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor

SUFFERED = Happening("suffered", "warn", chronicle=True)
WENT_DOWN = Happening(
    "went-down", "danger", chronicle=True, public="{who} goes down", recap="{who} went down", beat="fall"
)
GOT_UP = Happening("got-up", "good", chronicle=True, public="{who} is back on their feet", recap="{who} got back up")


class Health(Pool[Survivor]):
    emptied = WENT_DOWN
    plight = "is down at 0 Health, and needs `heal`"
    armor = "armor"

    def strike(self, play: PraxisPlay, victim: Survivor, blow: Blow, working: str = "", critical: bool = False) -> None:
        """The damage is after soak. A wound halves a held breath, and a condition's tick does not."""
        if critical:
            working = f"{working}, {_tally(victim, blow.amount)}".removeprefix(", ")
        working = working and f"({working})"
        if not blow.amount:
            play.say(f"{victim.name} takes 0 {working}".strip(), victim)
            return
        loss = self.lose(play, victim, blow, working=working)
        _follow_loss(play, victim, loss, blow.cause if blow.is_tick else "wounds")
        if not blow.is_tick:
            breath.halve(play, victim, "the wound")

    def remark(self, victim: Survivor, loss: Shift) -> tuple[str, Tone | None]:
        if loss.before and victim.down:
            return ", DOWN", None
        return "", "warn" if victim.below_half else None

    def peril(self, play: PraxisPlay, character: Survivor, damage: int) -> Peril:
        besides = sum(loss.damage for loss in round_losses.all_of(character))
        return super().peril(play, character, damage + besides if damage > 0 else 0)


HEALTH = Health("health", "Health")


def lose(
    play: PraxisPlay,
    victim: Survivor,
    damage: int,
    cause: str,
    text: str = "",
    critical: bool = False,
    entry: int | None = None,
) -> None:
    """A loss that is no blow: to Bleeding, say, or thirst. `entry` is the story in which it is worth telling."""
    loss = HEALTH.shift(victim, -damage)
    text = f"{text or f'{victim.name} takes {damage} from {cause}'}: {loss}"
    if critical:
        text += f", {_tally(victim, damage)}"
    falls = loss.before and victim.down
    if entry:
        play.log(SUFFERED, victim, text, entry=entry)
    elif not falls:
        play.say(text, victim, "warn" if damage else "plain")
    if falls:
        text = f"{victim.name} is DOWN" if entry else f"{text}, DOWN"
        play.log(WENT_DOWN, victim, text, entry=HEALTH.story(play, victim), cause=cause)
    _follow_loss(play, victim, loss, cause)


def _tally(victim: Survivor, change: int) -> str:
    before, victim.critical = victim.critical, max(0, victim.critical + change)
    return f"Critical {before} → {victim.critical}"


def _follow_loss(play: PraxisPlay, victim: Survivor, loss: Shift, cause: str) -> None:
    accounts.charge(play, victim, loss.before - loss.after, cause)
    if victim.wound and not victim.bleeding and victim.below_half and 2 * loss.before >= victim.max_health:
        play.owe(bleeding.Reopen(who=victim.id))


def restore(play: PraxisPlay, patient: Survivor, amount: int, critical: bool) -> None:
    gain = HEALTH.shift(patient, amount)
    text = f"{patient.name} heals {gain.after - gain.before}: {gain}"
    if critical:
        text += f", {_tally(patient, -amount)}"
    elif patient.critical > patient.max_health - patient.health:
        text += f". The tally of Critical damage stays at {patient.critical}"
    if gain.after and not gain.before:
        play.log(GOT_UP, patient, text, entry=patient.collapse)
    else:
        play.say(text, patient, "good")
    follow_recovery(patient)


def follow_recovery(patient: Survivor) -> None:
    """Any Health ends a collapse, and at full Health a treated wound can no longer reopen."""
    if patient.health:
        patient.collapse = None
    if HEALTH.is_full(patient) and not patient.bleeding:
        patient.wound = None
