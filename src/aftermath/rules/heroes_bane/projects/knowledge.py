"""Recipes and specializations, and which projects they help."""

import re

from aftermath.engine.declare.arguments import EACH, ONE, Arg, command
from aftermath.engine.declare.holdings import Holdings
from aftermath.engine.declare.values import Number
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import listed, slug
from aftermath.rules.heroes_bane import skills
from aftermath.rules.heroes_bane.projects import factors, kinds
from aftermath.rules.heroes_bane.sheet import MOST, THING, BanePlay, Hero, Project

LEARNED = chronicled("learned", "good")
RECIPE = Number(2, 4)
USUAL_RECIPE = 2


def _forms(words: str) -> set[str]:
    """The words, and each way in which their plural might be spelled."""
    word = slug(words)
    return {word, f"{word}s", f"{word}es", re.sub("y$", "ies", word), re.sub("fe?$", "ves", word)}


def _same(one: str, other: str) -> bool:
    return slug(one) in _forms(other) or slug(other) in _forms(one)


def _makes(project: Project, thing: str) -> bool:
    """A Winter sword is a sword, and a Sword rack is not. A listed brew goes by its whole name."""
    if project.kind not in kinds.MAKING_KINDS:
        return False
    name = slug(project.name).split("-")
    starts = range(1 if project.kind in kinds.BREW_KINDS else len(name))
    return any(_same("-".join(name[start:]), thing) for start in starts)


def _kinds(subject: str) -> list[str]:
    if _same(subject, "repair"):
        return list(kinds.REPAIR_KINDS)
    return [name for name, kind in kinds.KINDS.items() if _same(subject, name) or _same(subject, kind.title)]


def _covers(project: Project, subject: str) -> bool:
    name, length = re.findall(r"\w+", slug(project.name)), len(slug(subject).split("-"))
    phrases = ["-".join(name[start : start + length]) for start in range(len(name))]
    return project.kind in _kinds(subject) or any(_same(each, subject) for each in (project.skill, *phrases))


def _scope(hero: Hero, subject: str) -> str:
    known = dict.fromkeys([*skills.COMMON, *hero.skills])
    covered = [f"every {kinds.KINDS[kind].title} project" for kind in _kinds(subject)]
    covered += [f"every project that uses {skills.label(skill)}" for skill in known if _same(skill, subject)]
    return listed(covered) or f"every project with {subject} in its name"


def apply(hero: Hero, project: Project) -> None:
    """Give a project the help of whatever they know of it."""
    project.recipe = max([project.recipe, *(worth for name, worth in hero.recipes.items() if _makes(project, name))])
    project.specialized = project.specialized or any(_covers(project, name) for name in hero.specializations)


def _learn(play: BanePlay, hero: Hero, text: str) -> None:
    play.log(LEARNED, hero, text)
    for project in hero.projects:
        before = project.recipe, project.specialized
        apply(hero, project)
        if before != (project.recipe, project.specialized):
            play.say(f"That helps with {project.name}", hero, "good")


@command(
    "recipe",
    "Learn a recipe or blueprint, which lowers the Complexity of making that thing",
    EACH,
    Arg("thing", THING, "Recipe for"),
    Arg("worth", RECIPE, "Complexity taken off", required=False, asked=True, default="2"),
    topic="Projects",
    key="b p",
    aliases=("blueprint",),
)
def recipe(play: BanePlay, hero: Hero, thing: str, worth: int = USUAL_RECIPE) -> None:
    hero.recipes = {name: each for name, each in hero.recipes.items() if not _same(name, thing)}
    hero.require_room(hero.recipes, MOST, "recipes", "Use `unlearn` first")
    hero.recipes[thing] = worth
    _learn(play, hero, f"{hero.name} has a recipe for {thing}: Complexity -{worth}")


@command(
    "specialize",
    "Gain a specialization: +2 on projects of that skill or kind, or that bear its name",
    EACH,
    Arg("subject", THING, "A skill, a kind of project or a thing"),
    topic="Projects",
    key="b s",
)
def specialize(play: BanePlay, hero: Hero, subject: str) -> None:
    hero.specializations = [name for name in hero.specializations if not _same(name, subject)]
    hero.require_room(hero.specializations, MOST, "specializations", "Use `unlearn` first")
    hero.specializations.append(subject)
    _learn(play, hero, f"{hero.name} specializes in {subject}: +{factors.SPECIALIZATION} on {_scope(hero, subject)}")


_KNOWN: Holdings[Hero, str] = Holdings(
    "recipe or specialization", lambda play, hero: [*hero.recipes, *hero.specializations], str
)


@command(
    "unlearn",
    "Lose a recipe or a specialization. Projects already begun keep its help",
    ONE,
    _KNOWN.argument(Arg, "subject", "Which", picks=None),
    topic="Projects",
    key="b n",
    requires=_KNOWN.require,
)
def unlearn(play: BanePlay, who: Hero, subject: str) -> None:
    names, index = _KNOWN.of(play, who), _KNOWN.position(play, who, subject)
    if index < len(who.recipes):
        del who.recipes[names[index]]
    else:
        who.specializations.remove(names[index])
    play.say(f"{who.name} forgets {names[index]}", who)
