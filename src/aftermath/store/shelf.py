"""What the GM has prepared, as one TOML file for each section of each rule set."""

import re
from collections.abc import Iterator, Mapping, MutableMapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from aftermath.engine.refusal import Refusal
from aftermath.engine.shelf import Prepared, excerpt, key_of
from aftermath.engine.text import UNPRINTABLE
from aftermath.store import paths, textfiles


class FolderShelf:
    def __init__(self, system: str) -> None:
        self.system = system
        # Previews ask on every key, so a file is read again only once it has changed.
        self._read: dict[Path, tuple[object, dict[str, Prepared]]] = {}
        self._originals: dict[Path, str | None] | None = None

    def sections(self) -> list[str]:
        return sorted(path.stem for path in paths.shelf_folder(self.system).glob("[!.]*.toml"))

    def entries(self, section: str) -> Mapping[str, Prepared]:
        path = self._path(section)
        try:
            status = path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise Refusal(f"Can't read {path}: {error.strerror}.") from None
        stamp = status.st_mtime_ns, status.st_size, status.st_ino
        if path not in self._read or self._read[path][0] != stamp:
            self._read[path] = stamp, _entries(textfiles.read(path), str(path))
        return self._read[path][1]

    def put(self, section: str, entry: Prepared) -> None:
        """Save an entry, or forget an empty one. The rest of the file stays as the user wrote it."""
        path = self._path(section)
        self._read.pop(path, None)
        others = {key: other for key, other in self.entries(section).items() if key != key_of(entry.name)}
        before = textfiles.read(path) if path in self._read else None
        after = _edited(before or "", entry)
        try:
            saved = _entries(after, str(path))
        except Refusal:
            saved = None
        if saved is None or {key: saved[key] for key in saved if key != key_of(entry.name)} != others:
            raise Refusal(f"Can't change {entry.name} without disturbing the rest of {path}. Edit that file instead.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(f"Can't write to {path.parent}: {error.strerror}. Check the folder.") from None
        textfiles.write(path, after)
        self._read.pop(path, None)
        if self._originals is not None:
            self._originals.setdefault(path, before)

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If what is done inside is refused, put back the files that it changed."""
        if self._originals is not None:
            yield
            return
        originals = self._originals = {}
        try:
            yield
        except BaseException:
            for path, text in originals.items():
                self._read.pop(path, None)
                with suppress(OSError, Refusal):
                    if text is None:
                        path.unlink()
                    else:
                        textfiles.write(path, text)
            raise
        finally:
            self._originals = None

    def _path(self, section: str) -> Path:
        return paths.shelf_folder(self.system) / f"{section}.toml"


def _entries(text: str, source: str) -> dict[str, Prepared]:
    from aftermath.store import tomlfiles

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
        return Prepared(name, values, source, parts, next((part.mistake for part in parts if part.mistake), ""))

    entries: dict[str, Prepared] = {}
    for name, table in tomlfiles.parse(text, source).items():
        twin = entries.get(key_of(name))
        mistake = f"[{excerpt(name)}] has the same name. Rename one of them."
        entries[key_of(name)] = twin._replace(mistake=mistake) if twin else entry(name, table)
    return entries


def _edited(text: str, entry: Prepared) -> str:
    import tomlkit

    try:
        document = tomlkit.parse(text.replace("\xa0", " "))
        names = [name for name in document if key_of(name) == key_of(entry.name)]
        if not entry.values and not entry.parts:
            for name in names:
                _remove(document, name)
        else:
            if not names or not isinstance(document[names[0]], dict):
                if names:
                    del document[names[0]]
                document[entry.name] = tomlkit.table()
                names = [entry.name]
            table: Any = document[names[0]]
            _update(table, entry)
        return tomlkit.dumps(document)
    except (tomlkit.exceptions.TOMLKitError, ValueError, RecursionError) as error:
        raise Refusal(f"Can't save {entry.name} in its file as that is laid out ({excerpt(str(error))}).") from None


def _remove(document: Any, name: str) -> None:
    """The comments that end a table introduce the next one, so they stay."""
    from tomlkit.items import Comment, Table, Whitespace

    table = document.item(name)
    ending: list[str] = []
    while isinstance(table, Table) and table.value.body:
        body = table.value.body
        while body and isinstance(body[-1][1], Comment | Whitespace):
            ending.insert(0, body.pop()[1].as_string())
        table = body[-1][1] if body else None
    comments = "".join(ending).lstrip("\n")
    places = [place for place, (key, _) in enumerate(document.body) if key and key.key == name]
    del document[name]
    if comments.strip():
        document.body[places[-1]] = None, Whitespace(comments, fixed=True)


def _update(table: MutableMapping[str, Any], entry: Prepared) -> None:
    """Key by key, so that each keeps its place, its spelling and its comment."""
    import tomlkit

    from aftermath.store.tomlfiles import typed

    spelled = {key_of(key): key for key in table}
    wanted = {key_of(key) for key in (*entry.values, *(part.name for part in entry.parts))}
    for key in [key for key in table if key_of(key) not in wanted or spelled[key_of(key)] != key]:
        del table[key]
    for name, text in entry.values.items():
        key = spelled.get(key_of(name), name)
        if key not in table or typed(table[key]) != text:
            table[key] = int(text) if re.fullmatch(r"0|-?[1-9][0-9]{0,9}", text) else text
    for part in entry.parts:
        key = spelled.get(key_of(part.name), part.name)
        if isinstance(table.get(key), dict):
            _update(table[key], part)
        else:
            _update(inline := tomlkit.inline_table(), part)
            table[key] = inline
