"""What the GM has prepared, as one TOML file for each section of each rule set."""

import tomllib
from collections.abc import Mapping
from pathlib import Path

from aftermath.engine.refusal import Refusal
from aftermath.engine.shelf import Prepared
from aftermath.engine.text import fold
from aftermath.store import paths


class FolderShelf:
    def __init__(self, system: str) -> None:
        self.system = system

    def entries(self, section: str) -> Mapping[str, Prepared]:
        path = self._path(section)
        try:
            tables = tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
        except (OSError, ValueError) as error:
            raise Refusal(f"Can't read {path}: {error}") from None
        return {
            fold(name): Prepared(name, {key: str(value) for key, value in table.items()}, str(path))
            for name, table in tables.items()
        }

    def put(self, section: str, entry: Prepared) -> None:
        import tomli_w

        entries = {**self.entries(section), fold(entry.name): entry}
        path = self._path(section)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(tomli_w.dumps({each.name: each.values for each in entries.values()}), encoding="utf-8")

    def _path(self, section: str) -> Path:
        return paths.config_folder() / self.system / f"{section}.toml"
