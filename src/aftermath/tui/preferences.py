"""Reading the user's own TOML files. A mistake in one never stops the app from opening."""

import tomllib
from pathlib import Path
from typing import Any

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import slug
from aftermath.store import textfiles


def read(path: Path) -> dict[str, Any]:
    """The file's keys, in lower case with hyphens, and their values."""
    try:
        return {slug(key): value for key, value in tomllib.loads(textfiles.read(path)).items()}
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f'{path}: {error}. Each line should read like name = "value".') from None
