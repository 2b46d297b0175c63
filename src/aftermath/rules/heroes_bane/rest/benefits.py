"""What a rest restores: its type, its modifiers, and the food, water and entertainment tiers."""

from collections.abc import Iterable
from typing import NamedTuple

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import YES_NO, Word
from aftermath.engine.rolls.checks import Term, spell_terms
from aftermath.engine.state.model import Model
from aftermath.engine.time.clock import DAY, HOUR
from aftermath.rules.heroes_bane.pools import POOLS
from aftermath.rules.heroes_bane.sheet import BanePlay

REST_ORDER = Setting(
    "rest-order",
    Word({"add-first": "sleep doubles the base and its modifiers", "double-first": "sleep doubles the base alone"}),
    "add-first",
    "What sleep doubles",
)
REST_BONUSES = Setting("rest-bonuses", YES_NO, "no", "The older draft's bonuses after sleep and after a Full Rest")
RESPITE_MODIFIERS = Setting("respite-modifiers", YES_NO, "no", "A Respite takes the rest modifiers")
NAP_WITH_SLEEP = Setting("nap-with-sleep", YES_NO, "no", "One rest may hold both a nap and sleep")


class RestType(NamedTuple):
    title: str
    minimum: int
    # None restores everything.
    base: int | None


REST_TYPES = {
    "respite": RestType("Respite", 5, 1),
    "short": RestType("Short Rest", HOUR, 3),
    "long": RestType("Long Rest", DAY, 6),
    "full": RestType("Full Rest", 7 * DAY, None),
    "recovery": RestType("Full Recovery", 30 * DAY, None),
}
FULL = REST_TYPES["full"].minimum


class Effect(NamedTuple):
    vigor: int = 0
    morale: int = 0
    # The pools whose recovery it halves, and those from which it takes 1 afterwards.
    halves: tuple[str, ...] = ()
    spoils: tuple[str, ...] = ()
    also: str = ""

    def __str__(self) -> str:
        parts = [f"{amount:+} {pool}" for pool, amount in (("Vigor", self.vigor), ("Morale", self.morale)) if amount]
        parts += [f"half {pool.title()}" for pool in self.halves] + [f"lose 1 {pool.title()}" for pool in self.spoils]
        return ", ".join(filter(None, [*parts, self.also]))


WATER = {
    "spoiled": Effect(spoils=("vigor",)),
    "poor": Effect(halves=("vigor",)),
    "basic": Effect(),
    "good": Effect(vigor=1),
    "great": Effect(vigor=2),
    "pure": Effect(vigor=3, also="Endurance advantage"),
}
FOOD = {
    "spoiled": Effect(spoils=("vigor", "morale")),
    "poor": Effect(-1, -1),
    "basic": Effect(),
    "good": Effect(1, 1),
    "great": Effect(2, 1),
    "hearty": Effect(2, 2),
    "feast": Effect(3, 3),
    "luxury": Effect(morale=4, also="social bonus"),
}
ENTERTAINMENT = {
    "poor": Effect(),
    "basic": Effect(morale=1),
    "good": Effect(morale=2),
    "great": Effect(morale=3),
    "decadent": Effect(morale=4, also="removes stress"),
}
TIERS = {"food": FOOD, "water": WATER, "entertainment": ENTERTAINMENT}
MODIFIERS = {
    "unsafe": Effect(-1, -1),
    "armor": Effect(-1, -1),
    "unburdened": Effect(1, 1),
    "nap": Effect(vigor=1),
    "hygiene": Effect(1, 1),
    "cold": Effect(halves=("vigor", "morale")),
}


class Circumstances(Model):
    """How a rest is spent."""

    tiers: dict[str, str] = {}
    # Of `MODIFIERS`, and sleep, poor-sleep, hungry and starving.
    flags: list[str] = []
    modifier: int = 0

    def effects(self) -> list[tuple[str, Effect]]:
        return [
            *((flag, effect) for flag, effect in MODIFIERS.items() if flag in self.flags),
            *((table, TIERS[table][tier]) for table, tier in self.tiers.items()),
            ("GM", Effect(self.modifier, self.modifier)),
        ]


class Sum(NamedTuple):
    amount: int
    working: str


def earned(minutes: int) -> str | None:
    """The best type whose minimum is met."""
    return next((name for name, row in reversed(REST_TYPES.items()) if row.minimum <= minutes), None)


def counted(play: BanePlay, kind: str, circumstances: Circumstances, slept: bool) -> Circumstances:
    """Those that count. Armor costs only a sleeper, sleep displaces a nap, and poor sleep is none."""
    flags = set(circumstances.flags)
    if kind == "respite" and not play.setting(RESPITE_MODIFIERS):
        return Circumstances(flags=list(flags & {"starving"}))
    if slept and "poor-sleep" not in flags:
        flags = {"sleep", *flags} if play.setting(NAP_WITH_SLEEP) else {"sleep", *flags} - {"nap"}
    else:
        flags -= {"sleep", "armor"}
    return circumstances.model_copy(update={"flags": list(flags)})


def amounts(play: BanePlay, kind: str, circumstances: Circumstances, pools: Iterable[str] = POOLS) -> dict[str, int]:
    return {pool: regained(play, kind, circumstances, pool).amount for pool in pools}


def regained(play: BanePlay, kind: str, circumstances: Circumstances, pool: str, missing: int = 0) -> Sum:
    """What a rest, or a day of a Long Rest, does to a pool before the cap. A Full Rest's base is what is `missing`."""
    effects = circumstances.effects()
    base = REST_TYPES[kind].base
    if base is None:
        amount, working = missing, "all"
    else:
        terms = tuple(Term(name, value) for name, effect in effects if (value := getattr(effect, pool)))
        extra, spelled = sum(term.value for term in terms), spell_terms(terms)
        if "sleep" not in circumstances.flags:
            amount, working = base + extra, f"{base}{spelled}"
        elif terms and play.setting(REST_ORDER) == "add-first":
            amount, working = (base + extra) * 2, f"({base}{spelled}) × 2 sleep"
        else:
            amount, working = base * 2 + extra, f"{base} × 2 sleep{spelled}"
        for name, effect in effects:
            if pool in effect.halves:
                amount, working = amount // 2, f"{working}, halved for {name}"
    if amount < 0:
        amount, working = 0, f"{working}, at least 0"
    if pool == "vigor" and "poor-sleep" in circumstances.flags:
        amount, working = 0, "none for poor sleep"
    if "starving" in circumstances.flags:
        amount, working = 0, "none without food and water"
    for name, effect in effects:
        if pool in effect.spoils:
            amount, working = amount - 1, f"{working}, less 1 for {name}"
    return Sum(amount, working)
