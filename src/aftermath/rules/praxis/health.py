"""Losing Health and getting it back, and Stress. At 0 a character is down, and whether they die is the GM's word."""

from typing import Any

from aftermath.engine.declare.arguments import EACH, Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import SIGNED, YES_NO, Number
from aftermath.engine.harm.damage import CAUSE, heal_command, hit_command
from aftermath.engine.harm.pools import Blow, Peril, Pool, Shift
from aftermath.engine.state.events import Tone, chronicled
from aftermath.engine.time import accounts
from aftermath.rules.praxis import rounds
from aftermath.rules.praxis.hazards import breath
from aftermath.rules.praxis.medicine import bleeding
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor

SUFFERED = chronicled("suffered", "warn")
WENT_DOWN = chronicled("went-down", "danger", "{who} goes down", "{who} went down", beat="fall")
GOT_UP = chronicled("got-up", "good", "{who} is back on their feet", "{who} got back on their feet")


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
        besides = sum(loss.damage for loss in rounds.losses(character))
        return super().peril(play, character, damage + besides if damage > 0 else 0)


HEALTH = Health("health", "Health")


def by_rule(damage: int, cause: str) -> Blow:
    """Its cause is in the book's words and not the GM's, so the players read it."""
    return Blow(damage, cause, is_plain_to_see=True)


def lose(
    play: PraxisPlay, victim: Survivor, blow: Blow, text: str = "", critical: bool = False, entry: int | None = None
) -> None:
    """A loss that is no wound: to Bleeding, say, or thirst. `entry` is the story in which it is worth telling."""
    damage, cause = blow.amount, blow.cause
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
        facts: dict[str, Any] = {"cause": cause, "told": cause} if blow.is_plain_to_see else {"cause": cause}
        play.log(WENT_DOWN, victim, text, entry=HEALTH.story(play, victim), **facts)
    _follow_loss(play, victim, loss, cause)


def _tally(victim: Survivor, change: int) -> str:
    before, victim.critical = victim.critical, max(0, victim.critical + change)
    return f"Critical {before} → {victim.critical}"


def _follow_loss(play: PraxisPlay, victim: Survivor, loss: Shift, cause: str) -> None:
    accounts.charge(play, victim, loss.before - loss.after, cause)
    if victim.wound and not victim.bleeding and victim.below_half and 2 * loss.before >= victim.max_health:
        play.owe(bleeding.Reopen(who=victim.id))


def follow_recovery(patient: Survivor) -> None:
    """Any Health ends a collapse, and at full Health a treated wound can no longer reopen."""
    if patient.health:
        patient.collapse = None
    if HEALTH.is_full(patient) and not patient.bleeding:
        patient.wound = None


_CRITICAL = Option("critical", YES_NO, "Critical damage", is_bare=True)


@hit_command("Damage, after soak", "Damage", _CRITICAL)
def hit(play: PraxisPlay, victim: Survivor, amount: int, cause: str = "", critical: bool = False) -> None:
    HEALTH.strike(play, victim, Blow(amount, cause), critical=critical)


@command(
    "critical",
    "Critical damage, after soak: it comes off Health and is also tallied",
    EACH,
    Arg("amount", Number(), "Critical damage"),
    CAUSE,
    topic="Fight",
    key="f c",
)
def critical_hit(play: PraxisPlay, victim: Survivor, amount: int, cause: str = "") -> None:
    HEALTH.strike(play, victim, Blow(amount, cause), critical=True)


@command(
    "attack",
    "Damage from a weapon, plus half the spread, less armor",
    EACH,
    CAUSE,
    Option("weapon", Number(), "Weapon damage", required=True),
    Option("spread", SIGNED, "Spread", required=True, hint="Attack less defence. Below 0 is a miss."),
    Option("armor", Number(), "Another soak than their armor's"),
    _CRITICAL,
    topic="Fight",
    use="blow",
    key="a",
    label="attack",
)
def attack(
    play: PraxisPlay,
    victim: Survivor,
    weapon: int,
    spread: int,
    cause: str = "",
    armor: int | None = None,
    critical: bool = False,
) -> None:
    if spread < 0:
        play.say(f"The attack misses {victim.name}: the spread is {spread}", victim)
        return
    soak = victim.armor if armor is None else armor
    damage = max(0, weapon + spread // 2 - soak)
    working = f"weapon {weapon} + half spread {spread // 2} - armor {soak}"
    HEALTH.strike(play, victim, Blow(damage, cause), working, critical)


@command(
    "acid",
    "Critical damage equal to its potency",
    EACH,
    Arg("potency", Number(), "Potency"),
    topic="Hazards",
    key="z a",
)
def acid(play: PraxisPlay, victim: Survivor, potency: int) -> None:
    HEALTH.strike(play, victim, Blow(potency, "acid"), critical=True)


def _offer_critical(play: PraxisPlay, given: Given) -> Offer | None:
    """Asked only if the healing reaches Health that Critical damage took."""
    reached = any(p.critical and p.health + given["amount"] > p.max_health - p.critical for p in given["who"])
    return Offer("no") if reached else None


@heal_command(
    "Healing, by rest, magic or the GM's word",
    "Healing",
    Option("critical", YES_NO, "It also comes off the tally of Critical damage", asked=True, offer=_offer_critical),
)
def heal(play: PraxisPlay, patient: Survivor, amount: int, critical: bool = False) -> None:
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


@command(
    "stress",
    "Stress from any other rule",
    EACH,
    Arg("change", SIGNED, "Stress gained, or -N"),
    topic="Fight",
    key="f x",
)
def stress(play: PraxisPlay, sufferer: Survivor, change: int) -> None:
    before, sufferer.stress = sufferer.stress, max(0, sufferer.stress + change)
    play.say(f"{sufferer.name}: Stress {before} → {sufferer.stress}", sufferer)
