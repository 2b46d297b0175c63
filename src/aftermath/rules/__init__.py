"""The registry of rule sets. Only the one that a campaign plays is imported."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import walk_packages
from types import ModuleType

from aftermath import engine
from aftermath.engine.characters.sheets import COMMON_FIELDS
from aftermath.engine.game import Game
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import listed, slug

# Each is a package of that name, with a `RULES` and a demo.txt.
SYSTEMS = {
    "steel-age": "Steel Age",
    "iron-and-myth": "Iron & Myth",
    "praxis": "Praxis",
    "heroes-bane": "Heroes Bane",
}
DEFAULT_SYSTEM = "steel-age"
# Each is a package of that name. They join every campaign.
ADD_ONS = ("rapid-aging",)
# Modules that declare nothing, and that play does not need.
_ON_DEMAND = (".other_tools", ".format_2", ".old_formats")


@cache
def load(system: str) -> Game:
    system = _known(system)
    package = import_module(_package(system))
    add_ons = [module for name in ADD_ONS for module in _walk(import_module(_package(name)))]
    return Game(system, SYSTEMS[system], package.RULES, COMMON_FIELDS, (*_walk(package), *_walk(engine), *add_ons))


def _walk(package: ModuleType) -> list[ModuleType]:
    """Every module in a package, so that whatever one declares is found."""
    found = walk_packages(package.__path__, f"{package.__name__}.")
    return [import_module(module.name) for module in found if not any(part in module.name for part in _ON_DEMAND)]


def modules_named(name: str, system: str) -> list[ModuleType]:
    """That module of the game, and of each add-on, that has one."""
    names = (f"{_package(each)}.{name}" for each in (_known(system), *ADD_ONS))
    return [import_module(each) for each in names if find_spec(each)]


def demo(system: str) -> tuple[str, list[str]]:
    """The demo's title, which is the comment that its script opens with, and the script."""
    from importlib.resources import files

    lines = (files(_package(_known(system))) / "demo.txt").read_text(encoding="utf-8").splitlines()
    return lines[0].lstrip("# "), lines


def _known(system: str) -> str:
    name = slug(system.replace("&", "and"))
    if name not in SYSTEMS:
        raise Refusal(f"There is no rule set {system[:40]!r}.", f"Choose {listed(SYSTEMS, 'or')}.")
    return name


def _package(name: str) -> str:
    return f"{__name__}.{name.replace('-', '_')}"
