"""The crafting DC, term by term."""

from collections.abc import Mapping
from typing import NamedTuple

from aftermath.engine.checks import Term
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


def terms(project: Project) -> tuple[Term, ...]:
    """A recipe lowers Complexity and nothing else. In a listed DC, that is the part above the base."""
    base = BASE_DC if project.listed is None else project.listed
    chosen = {name: project.factors[name] for name in FACTORS if name in project.factors}
    modifiers = {name: FACTORS[name].tiers[tier] for name, tier in chosen.items()}
    complexity = modifiers.get("complexity", max(0, base - BASE_DC))
    rest = [Term(f"{words(name)} ({tier})", modifiers[name]) for name, tier in chosen.items()]
    return Term("DC", base), *(term for term in (*rest, Term("recipe", -min(project.recipe, complexity))) if term.value)


def dc(project: Project) -> int:
    return sum(term.value for term in terms(project))
