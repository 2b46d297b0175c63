"""Beginning a project of each kind. They differ only in where the DC and the progress come from."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import ONE, Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import Number, Word, pick
from aftermath.engine.declare.who import Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import sentence
from aftermath.rules.heroes_bane import skills
from aftermath.rules.heroes_bane.projects import crafting, gear, kinds, knowledge, terms
from aftermath.rules.heroes_bane.sheet import THING, BanePlay, Hero, Project, words

_CRAFTS = ("smithing", "leatherworking", "woodworking")
_BREWING = ("alchemy", "herbalism")
_TAMING = ("animal-handling", "riding", "mount-care")
_FOR_THINGS = ("quality", "stability", "material-difficulty", "materials", "recipe")
# The terms of work with a listed DC.
_TERMS = (
    *(each for each in terms.FACTOR_OPTIONS if each.name not in ("complexity", "enchantment")),
    terms.ASK_EVERY,
    *terms.OTHERS,
)


def _begin(play: BanePlay, hero: Hero, project: Project, given: Given, among: Sequence[str] = ()) -> None:
    """Unless the line names its skill, that is whichever of `among` gives the best odds."""
    project.paced = play.setting(crafting.PROJECT_TIME)
    terms.apply(play, project, given)
    project.skill = project.skill or _best(hero, project, among)
    knowledge.apply(hero, project)
    # What the line says of a recipe or a specialization overrules what they know.
    terms.apply(play, project, given)
    crafting.begin(play, hero, project)


def _best(hero: Hero, project: Project, among: Sequence[str]) -> str:
    def odds(skill: str) -> tuple[Fraction, int]:
        trial = project.model_copy(update={"skill": skill})
        knowledge.apply(hero, trial)
        return aid.odds(crafting.check(hero, trial))

    return max(among, key=odds)


def _listed(play: BanePlay, name: str, row: kinds.Listed) -> Project:
    return Project(entry=play.new_entry(), kind=row.kind, name=name, skill="", listed=row.dc, needed=row.needed)


def _holder(play: BanePlay, worker: Hero, item: str, owner: Hero | None) -> tuple[Hero, str]:
    """Whose item a line means, and its name in full."""
    owners = [owner] if owner else [worker, *play.cast.at(worker.place)]
    item = pick(item, list(dict.fromkeys(each.name for hero in owners for each in hero.gear))) or item
    return next((hero for hero in owners if gear.find(hero, item)), owner or worker), item


def _list(rows: Mapping[str, kinds.Listed]) -> Word:
    return Word({name: str(row) for name, row in rows.items()})


def _offer_crafts(play: BanePlay, given: Given) -> Offer:
    """The skill that made an item is the one to mend it. Otherwise it is their best."""
    hero, name, default = given["who"], given.get("thing", ""), ""
    if "item" in given:
        holder, name = _holder(play, hero, given["item"], given.get("owner"))
        if found := gear.find(holder, name):
            default = found.skill or ""
    crafts = skills.crafts(hero)
    if crafts and not default:
        default = _best(hero, Project(entry=0, kind="craft", name=name, skill="", needed=1), crafts)
    return Offer(default, skills.choices(hero, [*crafts, *_CRAFTS]))


def _skill(*among: str) -> Option:
    def offer(play: BanePlay, given: Given) -> Offer:
        return Offer(choices=skills.choices(given["who"], among))

    return Option("skill", skills.SKILL, "Skill", offer=offer)


def _require_able(play: BanePlay, given: Given) -> None:
    aid.require_able(play, [given["who"]], "They can't work until they recover.")


_beginning = partial(command, topic="Projects", menu=True, guard=_require_able)


_OWNER = Option("owner", Who(many=False), "Whose item it is")


@_beginning(
    "craft",
    "Begin making something. A factor that is left out adds 0",
    ONE,
    Arg("thing", THING, "What is made"),
    Option("skill", skills.SKILL, "Skill", required=True, offer=_offer_crafts),
    Option("scale", terms.SCALE, "Scale", required=True, default="standard"),
    *(replace(each, asked=each.name in ("complexity", "quality")) for each in terms.FACTOR_OPTIONS),
    terms.ASK_EVERY,
    *terms.OTHERS,
    Option("kind", Word(kinds.MAKING_KINDS), "Its kind, for how it fails"),
    Option("durability", Number(1), "Durability once made"),
    terms.POTENCY,
    key="w c",
)
def craft(play: BanePlay, who: Hero, thing: str, kind: str = "craft", **given: Any) -> None:
    _begin(play, who, Project(entry=play.new_entry(), kind=kind, name=thing, skill="", needed=1), given)


@_beginning(
    "brew",
    "Begin a medicine, an antidote or a poison from the book's list",
    ONE,
    Arg("item", _list(kinds.ALCHEMY), "What is brewed"),
    *_TERMS,
    _skill(*_BREWING),
    Option("scale", terms.SCALE, "Scale, if more than quick"),
    Option("name", THING, "Its own name"),
    terms.POTENCY,
    key="w b",
)
def brew(play: BanePlay, who: Hero, item: str, name: str = "", **given: Any) -> None:
    project = _listed(play, name or sentence(words(item)), kinds.ALCHEMY[item])
    # By the book's DC, whatever the GM's own makes of the work.
    project.potency = gear.potency(project)
    _begin(play, who, project, given, _BREWING)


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
    ONE,
    Arg("item", THING, "Item", offer=_offer_items),
    Arg("job", _list(kinds.REPAIRS), "The job"),
    Option("skill", skills.SKILL, "Skill", asked=True, offer=_offer_crafts),
    *_TERMS,
    _OWNER,
    key="w p",
)
def repair(play: BanePlay, who: Hero, item: str, job: str, owner: Hero | None = None, **given: Any) -> None:
    holder, item = _holder(play, who, item, owner)
    found = gear.find(holder, item)
    crafts = [found.skill] if found and found.skill else skills.crafts(who)
    if not crafts and "skill" not in given:
        raise Refusal(f"{who.name} has no crafting skill.", f"Say which mends {item}, as in skill=smithing.")
    row = kinds.REPAIRS[job]
    project = _listed(play, f"{item} ({kinds.KINDS[row.kind].title})", row)
    project.mends, project.owner = item, holder.id
    if found and found.is_wrecked and crafting.raise_to_near_destruction(project):
        play.say(f"{item} broke in an earlier repair, so the job is a near destruction", who, "warn")
    _begin(play, who, project, given, crafts)
    if not (found and found.maximum):
        play.say(f"No durability is tracked for {item}. `gear` adds it", who, "dim")


@_beginning(
    "tame",
    "Begin training a mount or a pet",
    ONE,
    Arg("animal", THING, "Animal"),
    Arg("goal", Word({goal: f"DC {dc}" for goal, dc in kinds.ANIMAL_GOALS.items()}), "Goal"),
    Option(
        "level",
        Word({level: f"{needed} progress" for level, needed in kinds.ANIMAL_LEVELS.items()}),
        "Training level",
        asked=True,
        default="simple",
    ),
    *(option for option in _TERMS if option.name not in _FOR_THINGS),
    _skill(*_TAMING),
    key="w t",
)
def tame(play: BanePlay, who: Hero, animal: str, goal: str, level: str = "simple", **given: Any) -> None:
    row = kinds.Listed("animal", kinds.ANIMAL_GOALS[goal], kinds.ANIMAL_LEVELS[level])
    project = _listed(play, f"{animal} ({words(goal)})", row)
    project.mends, project.owner, project.adds = animal, who.id, words(goal)
    _begin(play, who, project, given, _TAMING)


@_beginning(
    "enchant",
    "Begin enchanting an item that exists. To forge one enchanted, use craft with enchantment=",
    ONE,
    Arg("item", THING, "Item"),
    Arg("tier", _list(kinds.ENCHANTMENTS), "Tier"),
    *_TERMS,
    _skill("enchanting"),
    _OWNER,
    key="w n",
)
def enchant(play: BanePlay, who: Hero, item: str, tier: str, owner: Hero | None = None, **given: Any) -> None:
    holder = owner or next((hero for hero in [who, *play.cast.at(who.place)] if gear.find(hero, item)), who)
    project = _listed(play, f"{item} ({tier} enchantment)", kinds.ENCHANTMENTS[tier])
    project.mends, project.owner, project.adds = item, holder.id, f"{tier} enchantment"
    _begin(play, who, project, given, ["enchanting"])
