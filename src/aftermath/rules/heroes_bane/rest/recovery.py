"""What any rest or night leaves behind: the pools, and the tags."""

from aftermath.engine.time.clock import DAY
from aftermath.rules.heroes_bane import pools
from aftermath.rules.heroes_bane.medicine import injuries
from aftermath.rules.heroes_bane.rest import camp
from aftermath.rules.heroes_bane.rest.benefits import REST_TYPES, Conditions
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero


def may_change(hero: Hero) -> bool:
    """They are short of a pool, or their camp may cost them some."""
    return hero.vigor < hero.max_vigor or hero.morale < hero.max_morale or camp.has_conditions(hero)


def restore(play: BanePlay, hero: Hero, title: str, amounts: dict[str, int], quiet: bool = False) -> None:
    """If `quiet`, only a loss is logged."""
    before = hero.vigor, hero.morale
    changes = [pools.shift(hero, pool, amount) for pool, amount in amounts.items()]
    lost = hero.vigor < before[0] or hero.morale < before[1]
    if lost or (not quiet and before != (hero.vigor, hero.morale)):
        play.say(f"{hero.name}, {title}: {', '.join(changes)}", hero, "warn" if lost else "good")


def leave_tags(play: BanePlay, hero: Hero, kind: str, conditions: Conditions, bonuses: bool) -> list[str]:
    """Each lasts a day. It gives their keys."""
    flags, tiers = conditions.flags, conditions.tiers
    slept = bonuses and "sleep" in flags
    fed = "hungry" not in flags and not {tiers.get("food"), tiers.get("water")} & {"spoiled", "poor"}
    earned = {
        "pure-water": tiers.get("water") == "pure",
        "luxury": tiers.get("food") == "luxury",
        "well-slept": slept and "armor" not in flags,
        "fully-rested": slept and fed and REST_TYPES[kind].base is None,
    }
    keys = [key for key, holds in earned.items() if holds]
    for key in keys:
        injuries.mark(play, hero, key, DAY)
    return keys
