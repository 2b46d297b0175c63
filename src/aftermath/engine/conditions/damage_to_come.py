"""What the GM's own conditions have yet to cost someone, for the round clock and for each game's forecasts."""

import math
from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

from aftermath.engine.conditions import tags, ticking
from aftermath.engine.conditions.condition import Condition
from aftermath.engine.declare.pieces import Span
from aftermath.engine.play import Play
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.rolls.formulas import Formula
from aftermath.engine.state.character import Character, Tag
from aftermath.engine.text import fold
from aftermath.engine.turns import turn_order

# Odds are worked out between two keys. Past this many sums of dice, a formula counts as its typical result.
_MOST_SUMS = 5_000


class ConditionDamage(NamedTuple):
    """One running condition that deals damage."""

    name: str
    # After any armor.
    damage: str
    public: bool
    # The most ticks that it has left. None if only a save or the GM ends it.
    ticks: int | None
    # The chance that a save ends it, and whether one is owed now.
    relief: Fraction
    save_owed: bool
    # Minutes between ticks, and the minute of the next. Both are 0 for one that goes by the round.
    every: int
    due: int

    @property
    def is_certain(self) -> bool:
        return self.ticks is not None and not self.relief and not self.is_rolled

    @property
    def is_rolled(self) -> bool:
        return Formula(self.damage).has_dice

    @property
    def least(self) -> int:
        return max(0, Formula(self.damage).extremes[0])

    @property
    def whole(self) -> int:
        """All that one which is certain has yet to deal."""
        return (self.ticks or 0) * self.least

    def dealt_by(self, minute: int) -> int:
        """All that one which is certain deals up to that minute. Every round comes before the clock moves."""
        ticks = self.ticks or 0
        if self.every:
            ticks = min(ticks, max(0, (minute - self.due) // self.every + 1))
        return ticks * self.least


def of(play: Play[Any], bearer: Character) -> list[ConditionDamage]:
    running = [_to_come(play, bearer, tag, condition) for tag, condition in ticking.ticking(bearer) if condition.damage]
    return [each for each in running if each.ticks != 0]


def by_the_round(play: Play[Any], bearer: Character) -> list[ConditionDamage]:
    return [each for each in of(play, bearer) if not each.every]


def _to_come(play: Play[Any], bearer: Character, tag: Tag, condition: Condition) -> ConditionDamage:
    ticks, due = tag.rounds, 0
    if condition.every:
        timers = [timer for timer in bearer.timers_of(ticking.ConditionTick) if timer.effect == fold(tag.text)]
        ticks, due = (timers[0].left, timers[0].due) if timers else (0, 0)
    elif tag.anchor:
        ticks = _ticks_before_the_turn(play, tag)
    relief = ticking.save_check(bearer, condition).chance if condition.save else None
    owed = any(save.condition.name == condition.name for save in play.owed(ticking.Save, bearer))
    armor = play.rules.pool.armor_against(bearer, condition)
    damage = f"{condition.damage} - {armor}" if armor else condition.damage
    return ConditionDamage(tag.text, damage, condition.public, ticks, relief or Fraction(0), owed, condition.every, due)


def _ticks_before_the_turn(play: Play[Any], tag: Tag) -> int:
    """One that waits for a turn ticks as the round ends, unless that turn comes first."""
    if tag.anchor is None or not tags.ends_with_the_round(play, tag):
        return 1
    whose = play[tag.anchor.who]
    has_a_turn = play.campaign.turns is not None and any(each is whose for each in turn_order.able(play))
    return 0 if tag.anchor.reached or has_a_turn else 1


@lru_cache(maxsize=256)
def odds(damage: str) -> tuple[tuple[int, Fraction], ...]:
    """Each amount that a tick can deal, with its chance."""
    formula = Formula(damage)
    thrown: list[Dice] = []

    def note(dice: Dice) -> list[int]:
        thrown.append(dice)
        return [1] * dice.count

    formula.work(note)
    sums = [range(dice.lowest, dice.highest + 1) for dice in thrown]
    if math.prod(len(each) * dice.count for each, dice in zip(sums, thrown, strict=True)) > _MOST_SUMS:
        return ((max(0, formula.typical), Fraction(1)),)
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for naturals in product(*sums):
        chance = math.prod(dice.chance(natural.__eq__) for dice, natural in zip(thrown, naturals, strict=True))
        chances[max(0, _showing(formula, naturals))] += chance
    return tuple(chances.items())


def _showing(formula: Formula, naturals: tuple[int, ...]) -> int:
    each = iter(naturals)
    return formula.work(lambda dice: [next(each)]).result


def upcoming(play: Play[Any], bearer: Character) -> list[Span]:
    """Each tick at the end of this round: in danger tone if together they may drop or kill one of the party."""
    due = [
        condition
        for tag, condition in ticking.by_the_round(bearer)
        if (condition.damage or not tags.ends_with_the_round(play, tag))
        and (not tag.anchor or _ticks_before_the_turn(play, tag))
    ]
    if not due:
        return []
    worst = sum(play.rules.pool.tick(bearer, condition)[1] for condition in due)
    grave = not bearer.npc and play.rules.pool.peril(play, bearer, worst) not in ("none", "hurts")
    return [Span(ticking.label(each), "danger" if grave and each.damage else "warn") for each in due]
