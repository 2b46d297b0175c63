"""Themes: nine colours in a TOML file, shipped or the user's own."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import tomli
from rich.style import Style
from textual.color import Color, ColorParseError

from aftermath.engine.declare.values import pick
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import did_you_mean, listed
from aftermath.store import paths
from aftermath.tui.config import preferences

DEFAULT = "ember"
_PACKAGE = Path(__file__).parents[2]
# A wheel carries the folder inside the package. In a checkout it is at the top.
_SHIPPED = (_PACKAGE / "themes", _PACKAGE.parents[1] / "themes")
# A camera needs black and white, whatever the theme. Each is named for its cell's upper and lower module.
_SHADES = ("#ffffff", "#000000")
_QR = {f"qr{up}{low}": Style(bgcolor=_SHADES[up], color=_SHADES[low]) for up in (0, 1) for low in (0, 1)}


class Theme(NamedTuple):
    name: str
    colours: dict[str, str]

    def style(self, style_name: str, colour: bool = True) -> Style:
        """A style is a tone, `border`, `heading`, `key`, `tab` or `cursor`, and may be followed by `selected`."""
        name, _, selected = style_name.partition(" ")
        if name in _QR:
            return _QR[name]
        bold = name in ("heading", "key", "tab", "danger")
        solid = name in ("tab", "cursor")
        if not colour:
            return Style(bold=bold, reverse=solid or bool(selected))
        hue = self.colours["text" if name in ("plain", "cursor") else name if name in self.colours else "accent"]
        ground = self.colours["selection" if selected else "background"]
        return Style(color=ground if solid else hue, bgcolor=hue if solid else ground, bold=bold)


def names() -> list[str]:
    files = [path for folder in (*_SHIPPED, _own_folder()) for path in folder.glob("*.toml")]
    return sorted({path.stem for path in files}, key=lambda name: (name != DEFAULT, name))


def load(text: str) -> Theme:
    """The theme of this name. One of the user's needs only the colours in which it differs from the default."""
    name = pick(text, names())
    if name is None:
        raise Refusal(f"There is no theme {text[:40]}.{did_you_mean(text, names())} Choose {listed(names(), 'or')}.")
    colours = _shipped(name) or _shipped(DEFAULT)
    path = _own_folder() / f"{name}.toml"
    mistakes = []
    for key, value in preferences.read(path).items():
        if key not in colours:
            mistakes.append(f"There is no colour {key}.{did_you_mean(key, colours) or f' Use {listed(colours)}.'}")
            continue
        try:
            colours[key] = Color.parse(str(value).strip().lower()).hex6
        except (ColorParseError, ValueError) as error:
            near = getattr(error, "suggested_color", None)
            hint = f"Did you mean {near}?" if near else 'Write it like "#d9a45b".'
            mistakes.append(f"{key} = {value!r} is not a colour. {hint}")
    if mistakes:
        raise Refusal(f"{path}: {' '.join(mistakes)}")
    return Theme(name, colours)


def remembered() -> tuple[Theme, str]:
    """The theme last chosen, or else the default and what is wrong."""
    name = DEFAULT
    with suppress(OSError, ValueError):
        name = _memory().read_text(encoding="utf-8").strip()
    try:
        return load(name), ""
    except Refusal as refusal:
        return Theme(DEFAULT, _shipped(DEFAULT)), str(refusal)


def remember(theme: Theme) -> None:
    try:
        _memory().parent.mkdir(parents=True, exist_ok=True)
        _memory().write_text(theme.name, encoding="utf-8")
    except OSError as error:
        raise Refusal(f"The theme can't be remembered in {_memory()}: {error.strerror}.") from None


def _shipped(name: str) -> dict[str, str]:
    found = [path for folder in _SHIPPED if (path := folder / f"{name}.toml").is_file()]
    return tomli.loads(found[0].read_text(encoding="utf-8")) if found else {}


def _own_folder() -> Path:
    return paths.config_folder() / "themes"


def _memory() -> Path:
    return paths.config_folder() / "theme.txt"
