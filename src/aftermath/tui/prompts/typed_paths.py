"""A path as it is typed, or as a terminal spells a file that is dragged onto it."""

import os
import re
import shlex
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote


def typed_path(text: str) -> Path:
    """A quote or a backslash may be part of a name, so a file of just that name comes first."""
    text = text.strip()
    plain = _at_home(text)
    with suppress(OSError, ValueError):
        if plain.exists():
            return plain
    return _at_home(_unescaped(text))


def _unescaped(text: str) -> str:
    # PowerShell's editor puts its call operator before a dragged path.
    text = text.removeprefix("& ")
    if address := re.fullmatch(r"file://(?:localhost)?(?:/(?=[A-Za-z]:))?(.*)", text):
        return unquote(address[1])
    if os.sep == "/":
        with suppress(ValueError):
            [word] = shlex.split(text)
            if text[0] in "\"'" or "\\" in text:
                return word
        text = re.sub(r"\\(.)", r"\1", text)
    return text.strip("\"'“”")


def _at_home(text: str) -> Path:
    return Path.home() / text[2:] if text[:2] in ("~", "~/", "~\\") else Path(text)
