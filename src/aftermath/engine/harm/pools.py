"""Pools, such as Health: a level and its maximum. Every blow takes one path through the main one."""

from __future__ import annotations

from typing import TYPE_CHECKING, Generic, Literal, NamedTuple

from aftermath.engine.conditions.condition import Condition
from aftermath.engine.declare.pieces import Gauge
from aftermath.engine.rolls.checks import Term
from aftermath.engine.rolls.formulas import Formula
from aftermath.engine.state.cast import C
from aftermath.engine.state.events import HURT, Fact, Happening, Tone

if TYPE_CHECKING:
    from aftermath.engine.play import Play

# The worst that a blow can do: nothing, a loss, a fall to 0, a roll that can kill, or certain death.
Peril = Literal["none", "hurts", "drops", "risks", "kills"]


class Blow(NamedTuple):
    amount: int
    cause: str = ""
    # It is a condition's tick, and no attack: nothing that waits for a `hit` follows.
    is_tick: bool = False
    # How much of it their armor stops.
    armor: int = 0
    # Its cause is a rule's, which the players read.
    is_plain_to_see: bool = False


class Shift(NamedTuple):
    """How a pool moved. As text it is `Health 10 → 4`."""

    label: str
    before: int
    after: int
    # What was asked of it, which may be more than it had or had room for.
    amount: int

    def __str__(self) -> str:
        return f"{self.label} {self.before} → {self.after}"

    @property
    def overflow(self) -> int:
        """Of a loss: how far past 0 it would have gone."""
        return -self.amount - self.before

    @property
    def is_fall(self) -> bool:
        """It is a loss that found or left them at 0."""
        return self.amount < 0 and self.after == 0


class Pool(Generic[C]):
    """Kept in the sheet's attributes `name` and `max_<name>`. A game's main pool is a subclass."""

    # What is logged when it runs out, and when they are hit again at 0. None is an ordinary blow.
    emptied: Happening | None = None
    hit_at_zero: Happening | None = None
    # To follow the name of someone at 0: "is at 0 Health, and needs `care`". Time pauses with it.
    plight = ""
    # The sheet's attribute that a condition with `armor=yes` comes up against, in a game that has one.
    armor = ""

    def __init__(self, name: str, label: str) -> None:
        self.name, self.label = name, label
        # To follow "is".
        self.when_full = f"at full {label}"

    def level(self, character: C) -> int:
        level: int = getattr(character, self.name)
        return level

    def maximum(self, character: C) -> int:
        maximum: int = getattr(character, f"max_{self.name}")
        return maximum

    def is_full(self, character: C) -> bool:
        return self.level(character) >= self.maximum(character)

    def has_rallied(self, character: C) -> bool:
        """The story of their collapse is over."""
        return self.level(character) > 0

    def gauge(self, character: C) -> Gauge:
        level, maximum = self.level(character), self.maximum(character)
        return Gauge(level, maximum, "danger" if level == 0 else "warn" if 2 * level <= maximum else "good")

    def shift(self, character: C, amount: int) -> Shift:
        """Move it, within 0 and its maximum. The caller logs why."""
        before = self.level(character)
        after = max(0, min(self.maximum(character), before + amount))
        setattr(character, self.name, after)
        return Shift(self.label, before, after, amount)

    def lower_maximum(self, character: C, loss: int) -> str:
        """For good. It stops at 1. Gives the words for it."""
        before = self.maximum(character)
        setattr(character, f"max_{self.name}", max(1, before - loss))
        self.shift(character, 0)
        return f"maximum {self.label} {before} → {self.maximum(character)}"

    def strike(self, play: Play[C], victim: C, blow: Blow) -> None:
        """A blow, with all that follows in this game. Extend it around `lose`."""
        self.lose(play, victim, blow)

    def lose(self, play: Play[C], victim: C, blow: Blow, stopped: Term | None = None, working: str = "") -> Shift:
        """Take off what is not `stopped`, and log it. A fall is logged in the story of their `collapse`."""
        stopped = stopped or Term("Armor", blow.armor)
        held = min(blow.amount, stopped.value)
        loss = self.shift(victim, held - blow.amount)
        taken = f"{blow.amount} - {held} {stopped.name} = {-loss.amount}" if held else str(blow.amount)
        remark, tone = self.remark(victim, loss)
        text = f"{victim.name} takes {taken}{f' {working}' if working else ''}: {loss}{remark}"
        fall = self.fall(victim, loss) if loss.is_fall else None
        entry = self.story(play, victim) if fall else None
        facts: dict[str, Fact] = {"cause": blow.cause, "pool": self.label, "lost": loss.before - loss.after}
        if blow.is_plain_to_see:
            facts["told"] = blow.cause
        if fall and not loss.before:
            facts["again"] = 1
        play.log(fall or HURT, victim, text, entry=entry, by=None, tone=tone, **facts)
        return loss

    def fall(self, victim: C, loss: Shift) -> Happening | None:
        """What a blow that finds or leaves them at 0 is logged as."""
        return self.emptied if loss.before else self.hit_at_zero

    def remark(self, victim: C, loss: Shift) -> tuple[str, Tone | None]:
        """The end of a blow's line in the log, as in `, Wounded`, and any tone of its own."""
        return "", None

    def story(self, play: Play[C], victim: C) -> int:
        """The chronicle entry of the collapse that they have not come back from. It is begun if there is none."""
        victim.collapse = victim.last_fall = victim.collapse or play.new_entry()
        return victim.collapse

    def armor_against(self, character: C, condition: Condition) -> int:
        return getattr(character, self.armor, 0) if condition.armor else 0

    def tick(self, character: C, condition: Condition) -> tuple[int, int]:
        """The least and the most that one tick takes from them."""
        least, most = Formula(condition.damage or "0").extremes
        armor = self.armor_against(character, condition)
        return max(0, least - armor), max(0, most - armor)

    def peril(self, play: Play[C], character: C, damage: int) -> Peril:
        """What a tick that takes this much would do as the round ends."""
        level = self.level(character)
        if damage <= 0 or level == 0:
            return "none"
        return "hurts" if damage < level else "drops"
