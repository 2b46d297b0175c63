"""Gear and its durability, on whatever scale the GM uses, and what a repair does to it."""

from aftermath.engine.declare.arguments import ONE, Arg, Setting, command
from aftermath.engine.declare.holdings import Holdings
from aftermath.engine.declare.values import Level, Number, Pool, filled
from aftermath.engine.text import fold
from aftermath.rules.heroes_bane.projects import tables
from aftermath.rules.heroes_bane.sheet import MOST, BanePlay, Gear, Hero, Project
from aftermath.rules.heroes_bane.tiers import THING

REPAIR_LOSS = Setting("repair-loss", Number(), "1", "Durability lost to a repair that fails by 4 or more")


def find(hero: Hero, name: str) -> Gear | None:
    return next((gear for gear in hero.gear if fold(gear.name) == fold(name)), None)


def keep(hero: Hero, name: str, durability: int, maximum: int) -> Gear:
    hero.gear = [gear for gear in hero.gear if fold(gear.name) != fold(name)]
    hero.gear.append(gear := Gear(name=name, durability=durability, maximum=maximum))
    return gear


def _set(gear: Gear, durability: int) -> str:
    before, gear.durability = gear.durability, max(0, min(gear.maximum, durability))
    change = "stays" if gear.durability == before else f"{before} →"
    return f"durability {change} {gear.durability} of {gear.maximum}{gear.condition}"


def repaired(gear: Gear, project: Project) -> str:
    """A field repair gives back 1, or 2 if excellent, and is temporary. Any other gives back all."""
    gear.patched = project.kind == "field-repair"
    patch = 2 if project.finer else 1
    return _set(gear, gear.durability + patch if gear.patched else gear.maximum)


def botched(play: BanePlay, gear: Gear, row: int) -> str:
    loss = play.setting(REPAIR_LOSS)
    match tables.FAILURES[row]:
        case "minor":
            # One patch is all that failures can give.
            gained, gear.patched = int(not gear.patched), True
            return _set(gear, gear.durability + gained)
        case "moderate":
            return _set(gear, gear.durability - loss)
        case "major":
            gear.maximum = max(1, gear.maximum - loss)
            return _set(gear, gear.durability - loss)
    return _set(gear, 0)


GEAR: Holdings[Hero, Gear] = Holdings("gear", lambda play, hero: hero.gear, lambda gear: gear.name)
_ITEM = GEAR.argument(Arg, "item", "Item")


@command(
    "gear",
    "Track an item's durability, or correct it",
    ONE,
    Arg("item", THING, "Item"),
    Arg("durability", Pool(), "Durability"),
    topic="Gear",
)
def track(play: BanePlay, who: Hero, item: str, durability: Level) -> None:
    known = find(who, item)
    if known is None:
        who.require_room(who.gear, MOST, "items", "Discard one first")
    gear = keep(who, known.name if known else item, *filled("Durability", durability, known.maximum if known else None))
    play.say(f"{who.name}, {gear.name}: durability {gear.durability} of {gear.maximum}{gear.condition}", who)


@command("wear", "An item loses durability", ONE, _ITEM, Arg("amount", Number(1), "Durability lost"), topic="Gear")
def wear(play: BanePlay, who: Hero, item: str, amount: int) -> None:
    gear = GEAR.pick(play, who, item)
    change = _set(gear, gear.durability - amount)
    play.say(f"{who.name}, {gear.name}: {change}", who, "warn")


@command("discard", "Stop tracking an item", ONE, _ITEM, topic="Gear")
def discard(play: BanePlay, who: Hero, item: str) -> None:
    gear = GEAR.pick(play, who, item)
    who.gear.remove(gear)
    play.say(f"{who.name} no longer has {gear.name}", who)
