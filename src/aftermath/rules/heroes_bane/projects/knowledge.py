"""Recipes and specializations, and which projects they help."""

from aftermath.engine.declare.arguments import ONE, WHO, Arg, command, offering
from aftermath.engine.declare.holdings import Holdings
from aftermath.engine.declare.values import Number
from aftermath.engine.state.events import Happening
from aftermath.engine.text import slug
from aftermath.rules.heroes_bane.projects import factors
from aftermath.rules.heroes_bane.sheet import MOST, BanePlay, Hero, Project
from aftermath.rules.heroes_bane.tiers import THING

LEARNED = Happening("learned", "good", chronicle=True)
RECIPE = Number(2, 4)
USUAL_RECIPE = 2


def _names(project: Project, subject: str) -> bool:
    """The project's name holds these whole words, or their singular."""
    return any(f"-{each}-" in f"-{slug(project.name)}-" for each in (slug(subject), slug(subject).removesuffix("s")))


def apply(hero: Hero, project: Project) -> None:
    """Give a project the help of whatever they know of it."""
    project.recipe = max([project.recipe, *(worth for name, worth in hero.recipes.items() if _names(project, name))])
    project.specialized = project.specialized or any(
        slug(name) in (project.skill, project.kind) or _names(project, name) for name in hero.specializations
    )


def _learn(play: BanePlay, hero: Hero, text: str) -> None:
    play.log(LEARNED, hero, text)
    for project in hero.projects:
        before = project.recipe, project.specialized
        apply(hero, project)
        if before != (project.recipe, project.specialized):
            play.say(f"That helps with {project.name}", hero, "good")


@command(
    "recipe",
    "Learn a recipe or blueprint, which lowers the Complexity of projects that bear its name",
    WHO,
    Arg("thing", THING, "Recipe for"),
    Arg("worth", RECIPE, "Complexity taken off", required=False, asked=True, offer=offering("2")),
    topic="Projects",
    aliases=("blueprint",),
)
def recipe(play: BanePlay, who: list[Hero], thing: str, worth: int = USUAL_RECIPE) -> None:
    for hero in who:
        hero.recipes = {name: each for name, each in hero.recipes.items() if slug(name) != slug(thing)}
        hero.require_room(hero.recipes, MOST, "recipes", "Use `unlearn` first")
        hero.recipes[thing] = worth
        _learn(play, hero, f"{hero.name} has a recipe for {thing}: Complexity -{worth}")


@command(
    "specialize",
    "Gain a specialization: +2 on projects of that skill or kind, or that bear its name",
    WHO,
    Arg("subject", THING, "A skill, a kind of project or a thing"),
    topic="Projects",
)
def specialize(play: BanePlay, who: list[Hero], subject: str) -> None:
    for hero in who:
        hero.specializations = [name for name in hero.specializations if slug(name) != slug(subject)]
        hero.require_room(hero.specializations, MOST, "specializations", "Use `unlearn` first")
        hero.specializations.append(subject)
        _learn(play, hero, f"{hero.name} specializes in {subject}: +{factors.SPECIALIZATION} on its checks")


_KNOWN: Holdings[Hero, str] = Holdings(
    "recipe or specialization", lambda play, hero: [*hero.recipes, *hero.specializations], str
)


@command(
    "unlearn",
    "Lose a recipe or a specialization. Projects already begun keep its help",
    ONE,
    _KNOWN.argument(Arg, "subject", "Which"),
    topic="Projects",
    guard=_KNOWN.guard,
)
def unlearn(play: BanePlay, who: Hero, subject: str) -> None:
    names, index = _KNOWN.of(play, who), _KNOWN.position(play, who, subject)
    if index < len(who.recipes):
        del who.recipes[names[index]]
    else:
        who.specializations.remove(names[index])
    play.say(f"{who.name} forgets {names[index]}", who)
