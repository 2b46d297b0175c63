"""Vigor and Morale: losing them, regaining them, and the sources of Morale."""

from typing import NamedTuple

from aftermath.engine.declare.arguments import WHO, Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import Number, Word
from aftermath.engine.harm.damage import CAUSE, heal_command, hit_command
from aftermath.engine.harm.pools import Blow, Pool
from aftermath.engine.state.events import HURT, Happening
from aftermath.rules.heroes_bane.sheet import POOLS, BanePlay, Hero, words

SPENT = Happening(
    "spent",
    "danger",
    chronicle=True,
    public="{who} has no {pool} left",
    recap="{who} ran out of {pool}",
    several="ran out of {which}",
    beat="fall",
)
POOL = Word(POOLS, {"stamina": "vigor", "vigour": "vigor"})


class Source(NamedTuple):
    least: int
    most: int
    # The stretch of time for which it gives that much, if it is a rate.
    per: str = ""

    def __str__(self) -> str:
        if self.most > self.least:
            return f"+{self.least} to +{self.most}"
        return f"+{self.least} a {self.per}" if self.per else f"+{self.least}"


MORALE_SOURCES = {
    "safe-rest": Source(1, 1, "day"),
    "victory": Source(1, 3),
    "shared-meal": Source(1, 1),
    "speech": Source(1, 2),
    "ritual": Source(1, 3),
    "overcoming-fear": Source(2, 2),
    "therapy": Source(1, 1, "week"),
}
_SOURCE = Word(
    {name: str(source) for name, source in MORALE_SOURCES.items()},
    {"meal": "shared-meal", "leadership": "speech", "religion": "ritual", "fear": "overcoming-fear"},
)


def shift(hero: Hero, pool: str, amount: int) -> str:
    """Move a pool, within 0 and its maximum, and word the change."""
    before = hero.level(pool)
    after = max(0, min(hero.maximum(pool), before + amount))
    setattr(hero, pool, after)
    if after == before:
        return f"{pool.title()} stays {after}"
    change = f"{pool.title()} {before} → {after}"
    return change if after else f"{change}, NONE LEFT"


_POOL = Option("pool", POOL, "Which pool")


@hit_command("Lose Vigor, or Morale with pool=morale", "Vigor lost", _POOL)
def hit(play: BanePlay, who: list[Hero], amount: int, cause: str = "", pool: str = "vigor") -> None:
    for hero in who:
        _lose(play, hero, pool, amount, cause)


@command("shake", "Lose Morale", WHO, Arg("amount", Number(), "Morale lost"), CAUSE, topic="Fight", key="D")
def shake(play: BanePlay, who: list[Hero], amount: int, cause: str = "") -> None:
    for hero in who:
        _lose(play, hero, "morale", amount, cause)


def _lose(play: BanePlay, hero: Hero, pool: str, amount: int, cause: str) -> None:
    emptied = 0 < hero.level(pool) <= amount
    change = shift(hero, pool, -amount)
    text = f"{hero.name} loses {amount}: {change}"
    if emptied:
        hero.last_fall = play.new_entry()
        hero.collapse = hero.collapse if hero.vigor else hero.last_fall
        play.log(SPENT, hero, text, entry=hero.last_fall, cause=cause, pool=pool.title())
    else:
        play.log(HURT, hero, text, tone="warn", cause=cause)


@heal_command("Regain Vigor, or Morale with pool=morale", "Vigor regained", _POOL)
def heal(play: BanePlay, who: list[Hero], amount: int, pool: str = "vigor") -> None:
    for hero in who:
        change = shift(hero, pool, amount)
        play.say(f"{hero.name} regains {amount}: {change}", hero, "good")


def _offer_amount(play: BanePlay, given: Given) -> Offer | None:
    source = MORALE_SOURCES[given["source"]]
    varies = source.per or source.most > source.least
    return Offer(str(source.least), hint=f"The book gives {source}.") if varies else None


@command(
    "morale",
    "Regain Morale from a victory, a meal, a speech or another of the book's sources",
    WHO,
    Arg("source", _SOURCE, "Source"),
    Arg("amount", Number(1), "Morale regained", required=False, asked=True, offer=_offer_amount),
    topic="Mind",
    key="m",
)
def morale(play: BanePlay, who: list[Hero], source: str, amount: int | None = None) -> None:
    row = MORALE_SOURCES[source]
    amount = amount or row.least
    if not row.per and not row.least <= amount <= row.most:
        play.say(f"The book gives {row} for {words(source)}, not +{amount}", tone="warn")
    for hero in who:
        change = shift(hero, "morale", amount)
        play.say(f"{hero.name}, {words(source)} +{amount}: {change}", hero, "good")


class Vigor(Pool[Hero]):
    plight = "is at 0 Vigor, and needs `rest` or `heal`"

    def strike(self, play: BanePlay, victim: Hero, blow: Blow) -> None:
        _lose(play, victim, "vigor", blow.amount, blow.cause)


VIGOR = Vigor("vigor", "Vigor")
