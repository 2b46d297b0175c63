"""The crafting DC, term by term."""

from collections.abc import Mapping
from typing import NamedTuple

from aftermath.engine.rolls.checks import Term, spell_terms
from aftermath.rules.heroes_bane.sheet import Project, words

BASE_DC = 10
SPECIALIZATION = 2


class Factor(NamedTuple):
    title: str
    tiers: Mapping[str, int]
    aliases: Mapping[str, str] = {}


# Every modifier is signed, and all are summed.
FACTORS = {
    "complexity": Factor(
        "Complexity", {"trivial": 0, "basic": 2, "standard": 4, "complex": 6, "masterwork": 8, "experimental": 10}
    ),
    "quality": Factor(
        "Quality goal", {"rough": 0, "serviceable": 2, "fine": 4, "superior": 6, "masterwork": 8, "legendary": 10}
    ),
    "stability": Factor(
        "Stability", {"stable": 0, "sensitive": 2, "fragile": 4, "volatile": 6, "unstable": 8, "catastrophic": 10}
    ),
    "enchantment": Factor("Enchantment", {"none": 0, "minor": 4, "moderate": 6, "major": 8, "legendary": 10}),
    "material-difficulty": Factor(
        "Material difficulty",
        {"easy": 0, "demanding": 2, "difficult": 4, "exotic": 6},
        {"hazardous": "exotic", "easy-to-work": "easy", "exotic-hazardous": "exotic"},
    ),
    "pace": Factor(
        "Pace",
        {"rushed": 0, "standard": -2, "extended": -4, "long-term": -6, "masters": -8},
        {"masters-pace": "masters"},
    ),
    "materials": Factor(
        "Material quality", {"poor": 0, "common": -1, "quality": -2, "superior": -3, "rare": -4, "mythic": -5}
    ),
    "assistants": Factor(
        "Assistants",
        {"none": 0, "one": -1, "two": -2, "team": -4, "crew": -6},
        {
            "workshop-team": "team",
            "workshop": "team",
            "master-led-crew": "crew",
            "master-led": "crew",
            "master": "crew",
        },
    ),
    "tools": Factor(
        "Tools",
        {"improvised": 2, "basic": 0, "good": -2, "professional": -4, "master": -6},
        {"professional-workshop": "professional", "master-workshop": "master", "lab": "master"},
    ),
}
# The progress that a project needs.
SCALES = {"quick": 1, "standard": 2, "major": 4, "masterwork": 6, "great-work": 10}


def _recipe(project: Project) -> int:
    """A recipe lowers Complexity and nothing else. In a listed DC, that is the part above the base."""
    tier = project.factors.get("complexity")
    return min(project.recipe, FACTORS["complexity"].tiers[tier] if tier else max(0, (project.listed or 0) - BASE_DC))


def recipe_note(project: Project) -> str:
    """Why a recipe gives less than it is worth, if it does."""
    used = _recipe(project)
    if used == project.recipe:
        return ""
    held = (
        f"this has {used}" if project.listed is None else f"DC {project.listed} holds {used} above the base {BASE_DC}"
    )
    return f"The recipe takes off {used}, not {project.recipe}: it lowers only Complexity, and {held}"


def terms(project: Project, tiers: bool = False) -> tuple[Term, ...]:
    found = [
        Term(f"{words(name)} ({tier})" if tiers else words(name), factor.tiers[tier])
        for name, factor in FACTORS.items()
        if (tier := project.factors.get(name))
    ]
    found.append(Term("recipe", -_recipe(project)))
    return Term("DC", project.listed or BASE_DC), *(term for term in found if term.value)


def working(project: Project, tiers: bool = False) -> str:
    """`DC 12 = 10 + 4 quality - 2 tools`, with each factor's tier if there is room for them."""
    base, *rest = terms(project, tiers)
    return f"DC {dc(project)} = {base.value}{spell_terms(tuple(rest))}" if rest else f"DC {dc(project)}"


def dc(project: Project) -> int:
    return sum(term.value for term in terms(project))
