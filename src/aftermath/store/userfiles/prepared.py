"""What the GM has prepared, as one TOML file for each section of each rule set."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from aftermath.engine import limits
from aftermath.engine.prepared.entries import Prepared, key_of
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import UNPRINTABLE, excerpt
from aftermath.store import paths
from aftermath.store.userfiles import textfiles


class PreparedFiles:
    def __init__(self, system: str) -> None:
        self.system = system
        # Previews ask on every key, so a file is read again only once it has changed.
        self._read: dict[Path, tuple[object, dict[str, Prepared]]] = {}
        # What each file held as the latest `all_or_nothing` began, or None if there was no such file.
        self._originals: dict[Path, str | None] = {}

    def sections(self) -> list[str]:
        return sorted(path.stem for path in paths.prepared_folder(self.system).glob("[!.]*.toml"))

    def entries(self, section: str) -> Mapping[str, Prepared]:
        path = self.path(section)
        try:
            status = path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise Refusal(f"Can't read {path}: {error.strerror}.") from None
        stamp = status.st_mtime_ns, status.st_size, status.st_ino
        if path not in self._read or self._read[path][0] != stamp:
            self._read[path] = stamp, _entries(textfiles.read(path, limit=_limit(path)), path)
        return self._read[path][1]

    def put_all(self, section: str, entries: Sequence[Prepared]) -> None:
        """Save entries, or forget empty ones, in one write. The rest of the file stays as the user wrote it."""
        from aftermath.store.userfiles import prepared_edits

        path = self.path(section)
        self._read.pop(path, None)
        held = self.entries(section)
        before = textfiles.read(path, limit=_limit(path)) if path in self._read else None
        after = prepared_edits.edited(before or "", held.keys(), entries)
        if len(after.encode()) > _limit(path):
            raise Refusal(f"That would take {path} past the limit of {_limit(path) // 1_000_000} MB.")
        what = entries[0].name if len(entries) == 1 else f"{len(entries):,} entries"
        try:
            saved = _entries(after, path)
        except Refusal as refusal:
            raise Refusal(f"Can't save {what}, and the file is as it was. With that change, {refusal}") from None
        changed = {key_of(entry.name) for entry in entries}
        if any(saved.get(key) != held.get(key) for key in (saved.keys() | held.keys()) - changed):
            raise Refusal(f"Can't change {what} without disturbing the rest of {path}. Edit that file instead.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(f"Can't write to {path.parent}: {error.strerror}. Check the folder.") from None
        textfiles.write(path, after)
        self._read.pop(path, None)
        self._originals.setdefault(path, before)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If what is done inside is refused, put back the files that it changed."""
        self._originals = {}
        try:
            yield
        except BaseException:
            for path, text in self._originals.items():
                self._read.pop(path, None)
                with suppress(OSError, Refusal):
                    if text is None:
                        path.unlink()
                    else:
                        textfiles.write(path, text)
            raise

    def path(self, section: str) -> Path:
        return paths.prepared_folder(self.system) / f"{section}.toml"


def _limit(path: Path) -> int:
    return limits.TEMPLATES_BYTES if path.stem == "templates" else limits.FILE_BYTES


def _entries(text: str, path: Path) -> dict[str, Prepared]:
    from aftermath.store.userfiles import tomlfiles

    source = str(path)

    def entry(name: str, table: Any, depth: int = 0) -> Prepared:
        if UNPRINTABLE.search(name) or not key_of(name):
            return Prepared(excerpt(name), {}, source, mistake="That is no name. Use letters.")
        if not isinstance(table, dict):
            return Prepared(name, {}, source, mistake="Give each entry a heading in single brackets, as in [Raider].")
        tables = {key: value for key, value in table.items() if isinstance(value, dict)}
        if tables and depth > 1:
            return Prepared(name, {}, source, mistake="It is nested too deeply. Use plain values.")
        values = {key: tomlfiles.typed(value) for key, value in table.items() if key not in tables}
        parts = tuple(entry(key, value, depth + 1) for key, value in tables.items())
        mistake = next((part.mistake for part in parts if part.mistake), "")
        return Prepared(name, values, source, parts, mistake, rows(table))

    def rows(table: dict[str, Any]) -> tuple[Prepared, ...]:
        listed = next((value for key, value in table.items() if key.casefold() == "rows"), None)
        if not isinstance(listed, list) or any(isinstance(row, list) for row in listed):
            return ()
        keyed = (row if isinstance(row, dict) else {"text": row} for row in listed)
        typed = ({key: tomlfiles.typed(value) for key, value in row.items() if value != ""} for row in keyed)
        return tuple(Prepared(str(number), values, source) for number, values in enumerate(typed, 1))

    entries: dict[str, Prepared] = {}
    for name, table in tomlfiles.parse(text, source, _limit(path)).items():
        key = key_of(name)
        if twin := entries.get(key):
            entries[key] = twin._replace(mistake=f"[{excerpt(name)}] has the same name. Rename one of them.")
        else:
            entries[key] = entry(name, table)
    return entries
