"""The registry of rule sets. Only the one that a campaign plays is imported."""

from functools import cache
from importlib import import_module

from aftermath.engine import commands
from aftermath.engine.arrivals import COMMON_FIELDS
from aftermath.engine.refusal import Refusal
from aftermath.engine.ruleset import Game
from aftermath.engine.text import listed, slug

# Each is a package of that name, with a `RULES` and a demo.txt.
SYSTEMS = {
    "steel-age": "Steel Age",
    "iron-and-myth": "Iron & Myth",
    "praxis": "Praxis",
    "heroes-bane": "Heroes Bane",
}
DEFAULT_SYSTEM = "steel-age"
# Each is a package of that name, with `MODULES`. They join every campaign.
ADD_ONS = ("rapid-aging",)


@cache
def load(system: str) -> Game:
    system = _known(system)
    rules = import_module(_package(system)).RULES
    add_ons = [module for name in ADD_ONS for module in import_module(_package(name)).MODULES]
    return Game(system, SYSTEMS[system], rules, COMMON_FIELDS, (*rules.modules, *commands.MODULES, *add_ons))


def demo(system: str) -> tuple[str, list[str]]:
    """The demo's title, which is the comment that its script opens with, and the script."""
    from importlib.resources import files

    lines = (files(_package(_known(system))) / "demo.txt").read_text(encoding="utf-8").splitlines()
    return lines[0].lstrip("# "), lines


def _known(system: str) -> str:
    name = slug(system.replace("&", "and"))
    if name not in SYSTEMS:
        raise Refusal(f"There is no rule set {system[:40]!r}. Choose {listed(SYSTEMS, 'or')}.")
    return name


def _package(name: str) -> str:
    return f"{__name__}.{name.replace('-', '_')}"
