"""Attacks, plain and Critical damage, acid, Stress and healing."""

from aftermath.engine.declare.arguments import WHO, Arg, Given, Offer, Option, command, offering
from aftermath.engine.declare.values import SIGNED, YES_NO, Number
from aftermath.engine.harm.damage import CAUSE, heal_command, hit_command
from aftermath.engine.harm.pools import Blow
from aftermath.rules.praxis.health import HEALTH, restore
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor

_CRITICAL = Option("critical", YES_NO, "Critical damage")


@hit_command("Damage, after soak", "Damage", _CRITICAL)
def hit(play: PraxisPlay, who: list[Survivor], amount: int, cause: str = "", critical: bool = False) -> None:
    for victim in who:
        HEALTH.strike(play, victim, Blow(amount, cause), critical=critical)


@command(
    "critical",
    "Critical damage, after soak: it comes off Health and is also tallied",
    WHO,
    Arg("amount", Number(), "Critical damage"),
    CAUSE,
    topic="Fight",
    key="D",
)
def critical_hit(play: PraxisPlay, who: list[Survivor], amount: int, cause: str = "") -> None:
    for victim in who:
        HEALTH.strike(play, victim, Blow(amount, cause), critical=True)


@command(
    "attack",
    "Damage from a weapon, plus half the spread, less armor",
    WHO,
    CAUSE,
    Option("weapon", Number(), "Weapon damage", required=True),
    Option("spread", SIGNED, "Spread", required=True, offer=offering(hint="Attack less defence. Below 0 is a miss.")),
    Option("armor", Number(), "Another soak than their armor's"),
    _CRITICAL,
    topic="Fight",
    use="combat",
    key="t",
    label="attack",
)
def attack(
    play: PraxisPlay,
    who: list[Survivor],
    weapon: int,
    spread: int,
    cause: str = "",
    armor: int | None = None,
    critical: bool = False,
) -> None:
    for victim in who:
        if spread < 0:
            play.say(f"The attack misses {victim.name}: the spread is {spread}", victim)
            continue
        soak = victim.armor if armor is None else armor
        damage = max(0, weapon + spread // 2 - soak)
        working = f"weapon {weapon} + half spread {spread // 2} - armor {soak}"
        HEALTH.strike(play, victim, Blow(damage, cause), working, critical)


@command(
    "acid", "Critical damage equal to its potency", WHO, Arg("potency", Number(), "Potency"), topic="Hazards", key="L"
)
def acid(play: PraxisPlay, who: list[Survivor], potency: int) -> None:
    for victim in who:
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
def heal(play: PraxisPlay, who: list[Survivor], amount: int, critical: bool = False) -> None:
    for patient in who:
        restore(play, patient, amount, critical)


@command(
    "stress", "Stress from any other rule", WHO, Arg("change", SIGNED, "Stress gained, or -N"), topic="Fight", key="s"
)
def stress(play: PraxisPlay, who: list[Survivor], change: int) -> None:
    for sufferer in who:
        before, sufferer.stress = sufferer.stress, max(0, sufferer.stress + change)
        play.say(f"{sufferer.name}: Stress {before} → {sufferer.stress}", sufferer)
