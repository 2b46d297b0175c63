"""Reading the user's own TOML files. A mistake in one never stops the app from opening."""

from pathlib import Path
from typing import Any

from aftermath.engine.text import slug


def read(path: Path) -> dict[str, Any]:
    """The file's keys, in lower case with hyphens, and their values. Most users have no such file."""
    if not path.exists():
        return {}
    from aftermath.store.userfiles import textfiles, tomlfiles

    table = tomlfiles.parse(textfiles.read(path), str(path))
    # A heading such as [keys] or [colours] only gathers what is below it.
    flat = (value if isinstance(value, dict) else {key: value} for key, value in table.items())
    return {slug(key): value for each in flat for key, value in each.items()}
