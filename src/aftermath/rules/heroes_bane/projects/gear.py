"""Gear: its durability, on whatever scale the GM uses, and what a project makes of it."""

from collections.abc import Sequence

from aftermath.engine.declare.arguments import ONE, Arg, Setting, command
from aftermath.engine.declare.holdings import Holdings
from aftermath.engine.declare.values import Level, Number, OutOf, filled
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import fold, unnumbered
from aftermath.rules.heroes_bane.projects import factors, kinds
from aftermath.rules.heroes_bane.sheet import MOST, THING, BanePlay, Gear, Hero, Project

REPAIR_LOSS = Setting("repair-loss", Number(), "1", "Durability lost to a repair that fails by 4 or more")


def find(hero: Hero, name: str) -> Gear | None:
    return next((gear for gear in hero.gear if fold(gear.name) == fold(name)), None)


def worked_on(play: BanePlay, project: Project) -> Gear | None:
    return find(play[project.owner], project.mends) if project.mends and project.owner else None


def jobs_on(play: BanePlay, item: Gear) -> list[Project]:
    return [job for hero in play.cast.in_play for job in hero.projects if worked_on(play, job) is item]


def add(hero: Hero, item: Gear) -> Gear:
    """A second of one name is numbered."""
    stem, number = unnumbered(item.name)
    while find(hero, item.name):
        number = (number or 1) + 1
        item.name = f"{stem} {number}"
    hero.gear.append(item)
    return item


def described(item: Gear, flaws: bool = True) -> str:
    potency = [f"potency {item.potency}"] if item.potency else []
    return ", ".join([item.name, *potency, *item.qualities, *(item.flaws if flaws else ())])


def qualities(project: Project) -> list[str]:
    found = [f"{project.factors['quality']} quality"] if "quality" in project.factors else []
    if project.factors.get("enchantment", "none") != "none":
        found.append(f"{project.factors['enchantment']} enchantment")
    if project.finer:
        found.append(f"bonus quality +{project.finer}")
    return found


def potency(project: Project) -> int:
    """As given, or 1 for each 2 of a listed DC above 10. Bonus quality adds to it, and a weak brew has 1 less."""
    usual = project.potency or max(1, ((project.listed or 0) - factors.BASE_DC) // 2)
    usual = min(usual + project.finer, kinds.MOST_POTENCY)
    return max(1, usual - 1) if kinds.WEAK in project.flaws else usual


def made(play: BanePlay, hero: Hero, project: Project) -> list[str]:
    """Leave the thing that a finished project makes or mends, if it is tracked, and give the words for it."""
    notes = qualities(project)
    if project.kind in kinds.REPAIR_KINDS:
        item = worked_on(play, project)
        if item:
            item.is_wrecked = False
        if item and item.maximum:
            # A field repair gives back 1, or 2 if excellent, and is temporary. Any other gives back all.
            item.patched, patch = project.kind == "field-repair", 2 if project.finer else 1
            notes.append(_set(item, item.durability + patch if item.patched else item.maximum))
    else:
        item = alter(play, hero, project, [project.adds, *notes] if project.adds else notes)
        if item and not project.mends:
            item.kind, item.skill = project.kind, project.skill
            item.durability = item.maximum = project.durability or 0
            item.potency = potency(project) if project.kind in kinds.BREW_KINDS else None
    if project.durability:
        notes.append(f"durability {project.durability}")
    if item and item.potency:
        notes.append(f"potency {item.potency}")
    return notes


def alter(play: BanePlay, hero: Hero, project: Project, gains: Sequence[str] = ()) -> Gear | None:
    """Put a project's flaws and gains on its thing, which is tracked from now on if there is room."""
    item, owner = worked_on(play, project), play[project.owner or hero.id]
    if item is None and len(owner.gear) >= MOST:
        play.say(f"{owner.name} is at the limit of {MOST} items, so {project.name} is not tracked", owner, "warn")
        return None
    item = item or add(owner, Gear(name=project.mends or project.name))
    item.qualities = list(dict.fromkeys([*item.qualities, *gains]))
    item.flaws = list(dict.fromkeys([*item.flaws, *project.flaws]))
    return item


def _set(gear: Gear, durability: int) -> str:
    before, gear.durability = gear.durability, max(0, min(gear.maximum, durability))
    change = "stays" if gear.durability == before else f"{before} →"
    return f"durability {change} {gear.durability} of {gear.maximum}{gear.wear}"


def botched(play: BanePlay, gear: Gear, grade: str) -> str:
    loss = play.setting(REPAIR_LOSS)
    match grade:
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
    Arg("durability", OutOf(), "Durability"),
    topic="Gear",
    key="b g",
)
def track(play: BanePlay, who: Hero, item: str, durability: Level) -> None:
    gear = find(who, item)
    if gear is None:
        who.require_room(who.gear, MOST, "items", "Discard one first")
        gear = add(who, Gear(name=item))
    gear.durability, gear.maximum = filled("Durability", durability, gear.maximum or None)
    gear.patched, gear.is_wrecked = False, gear.is_wrecked and not gear.durability
    play.say(f"{who.name}, {gear.name}: durability {gear.durability} of {gear.maximum}{gear.wear}", who)


@command(
    "wear", "An item loses durability", ONE, _ITEM, Arg("amount", Number(1), "Durability lost"), topic="Gear", key="b w"
)
def wear(play: BanePlay, who: Hero, item: Gear, amount: int) -> None:
    if not item.maximum:
        raise Refusal(f"No durability is tracked for {item.name}.", "Give it one first with `gear`.")
    change = _set(item, item.durability - amount)
    play.say(f"{who.name}, {item.name}: {change}", who, "warn")


@command("discard", "Stop tracking an item", ONE, _ITEM, topic="Gear", key="b x")
def discard(play: BanePlay, who: Hero, item: Gear) -> None:
    who.gear.remove(item)
    play.say(f"{who.name} no longer has {item.name}", who)
