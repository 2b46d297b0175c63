"""The prepared entries that one line used. Its step keeps them, so it plays the same whatever becomes of the files."""

import json
from collections import UserDict
from collections.abc import ItemsView, Mapping, Sequence, ValuesView
from typing import Any, cast

from aftermath.engine.prepared.entries import Preparations, Prepared


class UsedPreparations:
    """Preparations that note each entry that is looked up by its key. Listing a section notes none."""

    def __init__(self, files: Preparations) -> None:
        self._files = files
        self._used: dict[str, dict[str, Prepared]] = {}
        # For a step that is played again: what it had `packed`, which stands in for those sections' files.
        self.kept: Mapping[str, str] = {}

    def sections(self) -> list[str]:
        return self._files.sections()

    def path(self, section: str) -> object:
        return self._files.path(section)

    def entries(self, section: str) -> Mapping[str, Prepared]:
        used = self._used.setdefault(section, {})
        if section not in self.kept:
            return _Noting(cast(dict[str, Prepared], self._files.entries(section)), used)
        return _Noting({key: _unpacked(*entry) for key, entry in json.loads(self.kept[section]).items()}, used)

    def put_all(self, section: str, entries: Sequence[Prepared]) -> None:
        self._files.put_all(section, entries)

    def packed(self) -> dict[str, str]:
        """Each section that was consulted, as JSON."""
        return {
            section: json.dumps({key: _packed(entry) for key, entry in used.items()}, separators=(",", ":"))
            for section, used in self._used.items()
        }


class _Noting(UserDict[str, Prepared]):
    def __init__(self, entries: dict[str, Prepared], used: dict[str, Prepared]) -> None:
        self.data, self._used = entries, used

    def __getitem__(self, key: str) -> Prepared:
        self._used[key] = self.data[key]
        return self._used[key]

    def values(self) -> ValuesView[Prepared]:
        return self.data.values()

    def items(self) -> ItemsView[str, Prepared]:
        return self.data.items()


def _packed(entry: Prepared) -> list[Any]:
    return [entry.name, entry.values, [*map(_packed, entry.parts)], entry.mistake, [*map(_packed, entry.rows)]]


def _unpacked(name: str, values: dict[str, str], parts: list[Any], mistake: str, rows: list[Any]) -> Prepared:
    inner = [_unpacked(*part) for part in parts]
    return Prepared(name, values, "As it was prepared", inner, mistake, [_unpacked(*row) for row in rows])
