"""The options that set a project's terms, whether it is being begun or revised."""

from dataclasses import replace

from aftermath.engine.declare.arguments import Given, Option
from aftermath.engine.declare.values import DURATION, YES_NO, Either, Number, Word
from aftermath.engine.refusal import Refusal
from aftermath.engine.time.durations import Length
from aftermath.rules.heroes_bane import skills
from aftermath.rules.heroes_bane.projects import kinds, knowledge
from aftermath.rules.heroes_bane.projects.factors import FACTORS, SCALES
from aftermath.rules.heroes_bane.sheet import BanePlay, Project
from aftermath.rules.heroes_bane.tiers import Tier

_RECIPE_WORDS = {"yes": knowledge.USUAL_RECIPE, "no": 0}
_RECIPE = Either(knowledge.RECIPE, tuple(_RECIPE_WORDS))
SCALE = Word({name: f"{needed} progress" for name, needed in SCALES.items()})
EVERY = Option(
    "every",
    Either(DURATION, ("pace", "never")),
    "A check this often, as time passes",
    default="pace",
    hint="Type a duration such as 8h, 1d or 1w; pace, for the time that a check takes; or never.",
)
# As a project begins, Enter leaves it to its pace.
ASK_EVERY = replace(EVERY, asked=True, default="", hint="Enter for as often as its pace allows, a duration, or never.")
POTENCY = Option("potency", Number(1, kinds.MOST_POTENCY), "Potency once brewed")
OTHERS = (
    Option("recipe", _RECIPE, "Complexity that a recipe takes off", default="2"),
    Option("specialized", YES_NO, "A specialization applies: +2", default="yes"),
    Option("dc", Number(1, 60), "A DC in place of the base and Complexity"),
    Option("needed", Number(1, 999), "Progress needed"),
)


FACTOR_OPTIONS = [
    Option(name, Tier({tier: f"{value:+}" for tier, value in factor.tiers.items()}, factor.aliases), factor.title)
    for name, factor in FACTORS.items()
]


def set_schedule(project: Project, every: Length | str) -> None:
    project.paced = every == "pace"
    project.every = None if isinstance(every, str) else every.minutes


def apply(play: BanePlay, project: Project, given: Given) -> None:
    """Set whichever terms the line gave."""
    project.factors |= {name: given[keyword] for name in FACTORS if (keyword := name.replace("-", "_")) in given}
    project.listed = given.get("dc", project.listed)
    if project.listed is not None:
        if "complexity" in given:
            raise Refusal("A listed DC, or dc=, already holds the Complexity.", "Leave out complexity=.")
        project.factors.pop("complexity", None)
        if project.kind == "enchantment" and "enchantment" in given:
            raise Refusal("An enchantment's own DC already holds its tier.", "Leave out enchantment=.")
    if "skill" in given:
        project.skill = skills.named(play, given["skill"])
    if "scale" in given:
        project.scale, project.needed = given["scale"], SCALES[given["scale"]]
    if "recipe" in given:
        recipe = given["recipe"]
        project.recipe = _RECIPE_WORDS[recipe] if isinstance(recipe, str) else recipe
    if "every" in given:
        set_schedule(project, given["every"])
    for name in given.keys() & {"needed", "specialized", "durability", "potency"}:
        setattr(project, name, given[name])
