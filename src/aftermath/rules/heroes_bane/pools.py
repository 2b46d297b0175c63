"""Vigor and Morale: losing them, regaining them, and the sources of Morale."""

from typing import NamedTuple

from aftermath.engine.declare.arguments import EACH, WHO, Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import Number, Word
from aftermath.engine.harm.damage import CAUSE, heal_command, hit_command
from aftermath.engine.harm.pools import Blow, Pool, Shift
from aftermath.engine.state.events import Tone, chronicled
from aftermath.engine.time import accounts
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, words

SPENT = chronicled(
    "spent",
    "danger",
    public="{who} has no {pool} left",
    recap="{who} ran out of {pool}",
    several="ran out of {which}",
    beat="fall",
)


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


class _Pool(Pool[Hero]):
    emptied = SPENT

    def remark(self, victim: Hero, loss: Shift) -> tuple[str, Tone | None]:
        return ("", "warn") if loss.after else (", NONE LEFT", None)


class Vigor(_Pool):
    plight = "is at 0 Vigor, and needs `rest` or `heal`"

    def strike(self, play: BanePlay, victim: Hero, blow: Blow) -> None:
        """A hit begins the seven days of a Full Rest again."""
        if blow.amount and not blow.is_tick and (victim.rest or victim.calm):
            victim.calm = (play.clock.now, play.clock.now)
        self.lose(play, victim, blow)


class Morale(_Pool):
    def story(self, play: BanePlay, victim: Hero) -> int:
        """Running out of it is no collapse."""
        victim.last_fall = play.new_entry()
        return victim.last_fall


VIGOR, MORALE = Vigor("vigor", "Vigor"), Morale("morale", "Morale")
POOLS = {pool.name: pool for pool in (VIGOR, MORALE)}
POOL = Word(tuple(POOLS), {"stamina": "vigor", "vigour": "vigor"})
_POOL = Option("pool", POOL, "Which pool", is_bare=True)


def worded(shift: Shift) -> str:
    return f"{shift.label} stays {shift.after}" if shift.after == shift.before else str(shift)


def drain(play: BanePlay, hero: Hero, pool: str, amount: int, cause: str) -> None:
    """A loss to a wound or to hunger. It is routine, unless it takes a player character's last."""
    level = POOLS[pool].level(hero)
    if 0 < level <= amount and not hero.npc:
        POOLS[pool].lose(play, hero, Blow(amount, cause, is_tick=True))
    elif level:
        play.say(f"{hero.name}, {cause}: {worded(POOLS[pool].shift(hero, -amount))}", hero, "warn")
    accounts.charge(play, hero, min(level, amount) if pool == "vigor" else 0, cause)


@hit_command("Lose Vigor, or Morale with pool=morale", "Vigor lost", _POOL)
def hit(play: BanePlay, hero: Hero, amount: int, cause: str = "", pool: str = "vigor") -> None:
    POOLS[pool].strike(play, hero, Blow(amount, cause))


@command("shake", "Lose Morale", EACH, Arg("amount", Number(), "Morale lost"), CAUSE, topic="Fight", key="f v")
def shake(play: BanePlay, hero: Hero, amount: int, cause: str = "") -> None:
    MORALE.strike(play, hero, Blow(amount, cause))


@heal_command("Regain Vigor, or Morale with pool=morale", "Vigor regained", _POOL)
def heal(play: BanePlay, hero: Hero, amount: int, pool: str = "vigor") -> None:
    play.say(f"{hero.name} regains {amount}: {worded(POOLS[pool].shift(hero, amount))}", hero, "good")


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
    key="m r",
)
def morale(play: BanePlay, who: list[Hero], source: str, amount: int | None = None) -> None:
    row = MORALE_SOURCES[source]
    amount = amount or row.least
    if not row.per and not row.least <= amount <= row.most:
        play.say(f"The book gives {row} for {words(source)}, not +{amount}", tone="warn")
    for hero in who:
        play.say(f"{hero.name}, {words(source)} +{amount}: {worded(MORALE.shift(hero, amount))}", hero, "good")
