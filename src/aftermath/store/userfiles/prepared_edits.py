"""Changing entries in the text of a file of preparations, and leaving the user's comments and layout alone."""

import json
import re
import tomllib
from collections.abc import Collection, MutableMapping, Sequence
from itertools import pairwise
from typing import Any

from aftermath.engine.prepared.entries import Prepared, excerpt, key_of
from aftermath.engine.refusal import Refusal
from aftermath.store.userfiles import tomlfiles

_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,9}")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_HEADING = re.compile(r"^[ \t\xa0]*+\[\[?([^.\]\n]*+)", re.MULTILINE)


def edited(text: str, held: Collection[str], entries: Sequence[Prepared]) -> str:
    """`held` has the keys of the entries that the text holds."""
    if present := [entry for entry in entries if key_of(entry.name) in held]:
        text = _changed_in_place(text, present)
    new = [_as_table(entry) for entry in entries if key_of(entry.name) not in held and (entry.values or entry.parts)]
    if new and text.strip():
        new.insert(0, text.rstrip("\n") + "\n")
    return "\n".join(new) or text


def _changed_in_place(text: str, entries: Sequence[Prepared]) -> str:
    """tomlkit takes seconds over a bestiary, so it is given only an entry's own lines, if they lie together."""
    runs = _runs(text)
    pieces = [lines for _, lines in runs]
    places: dict[str, list[int]] = {}
    for place, (key, _) in enumerate(runs):
        places.setdefault(key, []).append(place)
    scattered = []
    for entry in entries:
        match places.get(key_of(entry.name)):
            case [place]:
                pieces[place] = _changed(pieces[place], entry)
            case _:
                scattered.append(entry)
    text = "".join(pieces)
    for entry in scattered:
        text = _changed(text, entry)
    return text


def _runs(text: str) -> list[tuple[str, str]]:
    """The text, cut at each heading that begins another entry, with that entry's key."""
    syntax = tomlfiles.skeleton(text)
    starts = [("", 0)]
    depth = counted = 0
    for heading in _HEADING.finditer(syntax):
        depth += syntax.count("[", counted, heading.start()) - syntax.count("]", counted, heading.start())
        counted = heading.start()
        # Within a list, a line may begin with a bracket too.
        if depth == 0:
            [name] = tomllib.loads(text[heading.start(1) : heading.end(1)].replace("\xa0", " ") + " = 0")
            if key_of(name) != starts[-1][0]:
                starts.append((key_of(name), heading.start()))
    return [(key, text[start:end]) for (key, start), (_, end) in pairwise([*starts, ("", len(text))])]


def _as_table(entry: Prepared) -> str:
    return "\n".join([f"[{_as_key(entry.name)}]", *_as_pairs(entry), ""])


def _as_pairs(entry: Prepared) -> list[str]:
    values = [f"{_as_key(name)} = {_as_value(text)}" for name, text in entry.values.items()]
    parts = [f"{_as_key(part.name)} = {{{', '.join(_as_pairs(part))}}}" for part in entry.parts]
    return values + parts


def _as_key(name: str) -> str:
    return name if _BARE_KEY.fullmatch(name) else json.dumps(name, ensure_ascii=False)


def _as_value(text: str) -> str:
    return text if _PLAIN_NUMBER.fullmatch(text) else json.dumps(text, ensure_ascii=False)


def _changed(text: str, entry: Prepared) -> str:
    import tomlkit

    try:
        document = tomlkit.parse(text.replace("\xa0", " "))
        names = [name for name in document if key_of(name) == key_of(entry.name)]
        if not entry.values and not entry.parts:
            for name in names:
                _remove(document, name)
        else:
            if not isinstance(document[names[0]], dict):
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

    spelled = {key_of(key): key for key in table}
    wanted = {key_of(key) for key in (*entry.values, *(part.name for part in entry.parts))}
    for key in [key for key in table if key_of(key) not in wanted or spelled[key_of(key)] != key]:
        del table[key]
    for name, text in entry.values.items():
        key = spelled.get(key_of(name), name)
        if key not in table or tomlfiles.typed(table[key]) != text:
            table[key] = int(text) if _PLAIN_NUMBER.fullmatch(text) else text
    for part in entry.parts:
        key = spelled.get(key_of(part.name), part.name)
        if isinstance(table.get(key), dict):
            _update(table[key], part)
        else:
            _update(inline := tomlkit.inline_table(), part)
            table[key] = inline
