"""Beginning a project of each kind. They differ only in where the DC and the progress come from."""

from collections.abc import Callable, Mapping
from typing import Any

from aftermath.engine.declare.arguments import ONE, Arg, Command, Given, Offer, Option, command, offering
from aftermath.engine.declare.values import Number, Word, pick
from aftermath.engine.declare.who import Who
from aftermath.engine.text import sentence
from aftermath.rules.heroes_bane import skills
from aftermath.rules.heroes_bane.projects import crafting, gear, knowledge, tables, terms
from aftermath.rules.heroes_bane.projects.tables import Listed
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, Project, words
from aftermath.rules.heroes_bane.tiers import THING

_NOT_CRAFTS = (*skills.MEDICAL, *skills.SAVES)
_FOR_THINGS = ("quality", "stability", "material-difficulty", "materials", "recipe")
# The terms of work with a listed DC.
_TERMS = (*terms.factor_options(without=("complexity", "enchantment")), terms.ASK_EVERY, *terms.OTHERS)


def _begin(play: BanePlay, hero: Hero, project: Project, given: Given) -> None:
    terms.apply(play, project, given)
    knowledge.apply(hero, project)
    # What the line says of a recipe or a specialization overrules what they know.
    terms.apply(play, project, {name: given[name] for name in ("recipe", "specialized") if name in given})
    crafting.begin(play, hero, project)


def _listed(play: BanePlay, name: str, row: Listed, skill: str) -> Project:
    return Project(entry=play.new_entry(), kind=row.kind, name=name, skill=skill, listed=row.dc, needed=row.needed)


def _list(rows: Mapping[str, Listed]) -> Word:
    return Word({name: str(row) for name, row in rows.items()})


def _best(hero: Hero, *among: str) -> str:
    return max(among, key=hero.rank)


def _best_craft(hero: Hero) -> str:
    return _best(hero, *(skill for skill in hero.skills if skill not in _NOT_CRAFTS), "smithing")


def _offer_skills(play: BanePlay, given: Given) -> Offer:
    return Offer(choices=skills.choices(given["who"], skills.TRADES))


def _offer_craft(play: BanePlay, given: Given) -> Offer:
    return Offer(_best_craft(given["who"]), skills.choices(given["who"], skills.TRADES))


def _beginning(name: str, help: str, *args: Arg, **more: Any) -> Callable[[Callable[..., None]], Command]:
    return command(name, help, ONE, *args, topic="Projects", menu=True, **more)


_SKILL = Option("skill", skills.SKILL, "Skill", offer=_offer_skills)


@_beginning(
    "craft",
    "Begin making something. A factor that is left out adds 0",
    Arg("thing", THING, "What is made"),
    Option("skill", skills.SKILL, "Skill", required=True, offer=_offer_craft),
    Option("scale", terms.SCALE, "Scale", required=True, offer=offering("standard")),
    *terms.factor_options(asked=("complexity", "quality")),
    terms.ASK_EVERY,
    *terms.OTHERS,
    Option("kind", Word(("craft", "mount-gear", "medicine", "antidote", "poison")), "Its kind, for how it fails"),
    Option("durability", Number(1), "Durability once made"),
    key="c",
    label="craft",
)
def craft(play: BanePlay, who: Hero, thing: str, kind: str = "craft", **given: Any) -> None:
    _begin(play, who, Project(entry=play.new_entry(), kind=kind, name=thing, skill="", needed=1), given)


@_beginning(
    "brew",
    "Begin a medicine, an antidote or a poison from the book's list",
    Arg("item", _list(tables.ALCHEMY), "What is brewed"),
    *_TERMS,
    _SKILL,
    Option("scale", terms.SCALE, "Scale, if more than quick"),
    Option("name", THING, "Its own name"),
    key="b",
)
def brew(play: BanePlay, who: Hero, item: str, name: str = "", **given: Any) -> None:
    skill = _best(who, "alchemy", "herbalism")
    _begin(play, who, _listed(play, name or sentence(words(item)), tables.ALCHEMY[item], skill), given)


def _offer_items(play: BanePlay, given: Given) -> Offer:
    worn = [
        (item.name, f"{hero.name}, {item.durability}/{item.maximum}")
        for hero in play.cast.in_play
        for item in hero.gear
        if item.durability < item.maximum or item.patched
    ]
    return Offer(choices=worn)


@_beginning(
    "repair",
    "Begin a field repair, a proper repair or a restoration",
    Arg("item", THING, "Item", offer=_offer_items),
    Arg("job", _list(tables.REPAIRS), "The job"),
    Option("skill", skills.SKILL, "Skill", asked=True, offer=_offer_craft),
    *_TERMS,
    Option("owner", Who(many=False), "Whose item it is"),
    key="F",
)
def repair(play: BanePlay, who: Hero, item: str, job: str, owner: Hero | None = None, **given: Any) -> None:
    owners = [owner] if owner else [who, *play.cast.in_play]
    item = pick(item, list(dict.fromkeys(each.name for hero in owners for each in hero.gear))) or item
    holder = next((hero for hero in owners if gear.find(hero, item)), None)
    row = tables.REPAIRS[job]
    project = _listed(play, f"{item} ({tables.KINDS[row.kind].title})", row, _best_craft(who))
    project.mends, project.owner = item, (holder or owner or who).id
    _begin(play, who, project, given)
    if holder is None:
        play.say(f"No durability is tracked for {item}. The gear command adds it", who, "dim")


@_beginning(
    "tame",
    "Begin training a mount or a pet",
    Arg("animal", THING, "Animal"),
    Arg("goal", Word({goal: f"DC {dc}" for goal, dc in tables.ANIMAL_GOALS.items()}), "Goal"),
    Option(
        "level",
        Word({level: f"{needed} progress" for level, needed in tables.ANIMAL_LEVELS.items()}),
        "Training level",
        asked=True,
        offer=offering("simple"),
    ),
    *(option for option in _TERMS if option.name not in _FOR_THINGS),
    _SKILL,
    key="O",
)
def tame(play: BanePlay, who: Hero, animal: str, goal: str, level: str = "simple", **given: Any) -> None:
    row = Listed("animal", tables.ANIMAL_GOALS[goal], tables.ANIMAL_LEVELS[level])
    skill = _best(who, "animal-handling", "riding", "mount-care")
    _begin(play, who, _listed(play, f"{animal} ({words(goal)})", row, skill), given)


@_beginning(
    "enchant",
    "Begin enchanting an item that exists. To forge one enchanted, use craft with enchantment=",
    Arg("item", THING, "Item"),
    Arg("tier", _list(tables.ENCHANTMENTS), "Tier"),
    *_TERMS,
    _SKILL,
    key="Z",
)
def enchant(play: BanePlay, who: Hero, item: str, tier: str, **given: Any) -> None:
    _begin(play, who, _listed(play, f"{item} ({tier} enchantment)", tables.ENCHANTMENTS[tier], "enchanting"), given)
