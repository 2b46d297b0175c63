"""The registry of rule sets. Only the one that a campaign plays is imported."""

from functools import cache, lru_cache
from importlib import import_module
from importlib.util import find_spec
from pkgutil import get_data, walk_packages
from types import ModuleType
from typing import TYPE_CHECKING

from aftermath import engine
from aftermath.engine.characters.sheets import COMMON_FIELDS
from aftermath.engine.game import Game
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import listed, slug

if TYPE_CHECKING:
    from aftermath.rules.from_file.format import Book


def _text(package: str, file: str) -> str:
    return (get_data(package, file) or b"").decode().replace("\r\n", "\n")


# Each is a package of that name, with a `RULES` and a demo.txt.
_PACKAGES = {
    "steel-age": "Steel Age",
    "iron-and-myth": "Iron & Myth",
    "praxis": "Praxis",
    "heroes-bane": "Heroes Bane",
}
# The games that ship as files. Each line of the index is a file's name and its title.
FILES = dict(line.split(" ", 1) for line in _text(__name__, "games/index.txt").splitlines())
SYSTEMS = _PACKAGES | FILES
DEFAULT_SYSTEM = "steel-age"
# Each is a package of that name. They join every campaign.
ADD_ONS = ("rapid-aging",)
# Modules that declare nothing, and that play does not need.
_ON_DEMAND = (".other_tools", ".format_2", ".old_formats")


def load(system: str, kept: str = "") -> Game:
    """A campaign's game is the file that it has `kept`, if it has one."""
    if kept:
        return _read(system, kept)
    system = _known(system)
    return from_text(system, shipped(system)) if system in FILES else _imported(system)


def from_text(system: str, text: str) -> Game:
    return _read(system, text.encode("unicode_escape").decode())


@cache
def _imported(system: str) -> Game:
    package = import_module(_package(system))
    return Game(system, SYSTEMS[system], package.RULES, COMMON_FIELDS, (*_walk(package), *_common()))


@lru_cache(maxsize=8)
def _read(system: str, kept: str) -> Game:
    from aftermath.rules.from_file import ruleset

    text = kept.encode(errors="replace").decode("unicode_escape", errors="replace")
    game = ruleset.game_of(text, system, _common())
    game.text, game.kept = text, kept
    return game


def vetted(text: str, source: str, is_new: bool = True) -> "Book":
    """What a file declares. It refuses with every mistake in it, and if it `is_new`, any name that Aftermath uses."""
    from aftermath.rules.from_file import ruleset

    return ruleset.vet(text, source, _common() if is_new else [], _PACKAGES)


def adopt(play: Play, kept: str) -> None:
    """Go on with an edited game."""
    from aftermath.rules.from_file import editions

    editions.adopt(play, load(play.game.system, kept))


def has_command(name: str) -> bool:
    """In any game that ships. Those in files are searched as text, so that a game in Python loads none of them."""
    is_in_a_file = any(f"[commands.{name}]" in shipped(system) for system in FILES)
    return is_in_a_file or any(name in _imported(system).commands for system in _PACKAGES)


def shipped(system: str) -> str:
    """The file of a game that ships as one."""
    if (name := _known(system)) not in FILES:
        raise Refusal(f"{SYSTEMS[name]} is written in Python, and has no file.", f"Choose {listed(FILES, 'or')}.")
    return _text(__name__, f"games/{name}.toml")


@cache
def _common() -> list[ModuleType]:
    return [*_walk(engine), *(module for name in ADD_ONS for module in _walk(import_module(_package(name))))]


def _walk(package: ModuleType) -> list[ModuleType]:
    """Every module in a package, so that whatever one declares is found."""
    found = walk_packages(package.__path__, f"{package.__name__}.")
    return [import_module(module.name) for module in found if not any(part in module.name for part in _ON_DEMAND)]


def modules_named(name: str, system: str) -> list[ModuleType]:
    """That module of the game, and of each add-on, that has one."""
    names = (f"{_package(each)}.{name}" for each in (_known(system), *ADD_ONS) if each not in FILES)
    return [import_module(each) for each in names if find_spec(each)]


def demo(game: Game) -> tuple[str, list[str]]:
    """The demo's title, which is the comment that its script opens with, and the script."""
    script = vetted(game.text, game.title).game.demo.strip() if game.text else _text(_package(game.system), "demo.txt")
    lines = script.splitlines()
    return (lines[0].lstrip("# ") if script.startswith("#") else game.title), lines


def _known(system: str) -> str:
    name = slug(system.replace("&", "and"))
    if name not in SYSTEMS:
        raise Refusal(f"There is no rule set {system[:40]!r}.", f"Choose {listed([*SYSTEMS, 'a .toml file'], 'or')}.")
    return name


def _package(name: str) -> str:
    return f"{__name__}.{name.replace('-', '_')}"
