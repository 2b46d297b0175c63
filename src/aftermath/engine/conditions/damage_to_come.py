"""What the GM's own conditions have yet to cost someone in rounds, or to give back. The forecast plays out the rest."""

import math
from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from aftermath.engine.conditions import tags, ticking
from aftermath.engine.declare.pieces import Span
from aftermath.engine.play import Play
from aftermath.engine.rolls.formulas import Formula
from aftermath.engine.state.character import Character, Tag
from aftermath.engine.turns import turn_order

# Odds are worked out between two keys. Past this many sums of dice, a formula counts as its typical result.
_MOST_SUMS = 5_000


class Running(NamedTuple):
    """One condition that deals damage by the round, or heals. Each tick heals first."""

    name: str
    # After any armor, and empty for none. Then the least that it comes to.
    damage: str
    least: int
    # The least and the most that a tick gives.
    heals: tuple[int, ...]
    # The most ticks that it has left. None if only a save or the GM ends it.
    ticks: int | None
    # The chance that a save ends it, and whether one is owed now.
    relief: Fraction
    save_owed: bool


def _extremes(amount: str) -> tuple[int, ...]:
    return tuple(max(0, each) for each in Formula(amount or "0").extremes)


def by_the_round(play: Play, bearer: Character, public: bool = False) -> list[Running]:
    """With `public`, only those that the players see."""
    running = []
    for tag, condition in ticking.by_the_round(bearer):
        ticks = _ticks_before_the_turn(play, tag) if tag.anchor else tag.rounds
        if (condition.damage or condition.heal) and ticks != 0 and (condition.public or not public):
            relief = ticking.save_check(bearer, condition).chance if condition.save else Fraction(0)
            owed = any(save.condition.name == condition.name for save in play.owed(ticking.Save, bearer))
            armor = play.rules.pool.armor_against(bearer, condition)
            damage = f"{condition.damage} - {armor}" if condition.damage and armor else condition.damage
            least, heals = _extremes(damage)[0], _extremes(condition.heal)
            running.append(Running(tag.text, damage, least, heals, ticks, relief, owed))
    return running


def _ticks_before_the_turn(play: Play, tag: Tag) -> int:
    """One that waits for a turn ticks as the round ends, unless that turn comes first."""
    if tag.anchor is None or not tags.ends_with_the_round(play, tag):
        return 1
    whose = play[tag.anchor.who]
    has_a_turn = play.campaign.turns and whose.in_play and turn_order.takes_turns(play, whose)
    return 0 if tag.anchor.reached or has_a_turn else 1


@lru_cache(maxsize=256)
def odds(damage: str) -> tuple[tuple[int, Fraction], ...]:
    """Each amount that a tick can deal, with its chance."""
    formula = Formula(damage)
    thrown = formula.dice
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


def upcoming(play: Play, bearer: Character) -> list[Span]:
    """Each tick at the end of this round: in danger tone if together they may drop or kill one of the party."""
    due = [
        condition
        for tag, condition in ticking.by_the_round(bearer)
        if (condition.damage or condition.heal or not tags.ends_with_the_round(play, tag))
        and _ticks_before_the_turn(play, tag)
    ]
    if not due:
        return []
    pool, healed = play.rules.pool, bearer
    if healing := sum(_extremes(condition.heal)[0] for condition in due):
        pool.shift(healed := bearer.model_copy(deep=True), healing)
    worst = sum(pool.tick(bearer, condition)[1] for condition in due)
    grave = not bearer.npc and pool.peril(play, healed, worst) not in ("none", "hurts")
    return [
        Span(ticking.label(each), "danger" if grave and each.damage else "good" if each.heal else "warn")
        for each in due
    ]
