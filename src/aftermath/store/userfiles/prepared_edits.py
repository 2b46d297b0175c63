"""Changing entries in the text of a file of preparations, and leaving the user's comments and layout alone."""

import json
import re
from collections.abc import Collection, Iterator, MutableMapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import tomlkit

from aftermath.engine.prepared.entries import Prepared, key_of
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt
from aftermath.store.userfiles import tomlfiles

_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,9}")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
# A line with triple quotes may be the end of a string.
_REMARK = re.compile(r"""\s*(#(?!.*(\"{3}|'{3})).*\n?)?""")


def edited(text: str, held: Collection[str], entries: Sequence[Prepared]) -> str:
    """`held` has the keys of the entries that the text holds."""
    if present := [entry for entry in entries if key_of(entry.name) in held]:
        text = _changed_in_place(text, present)
    new = [_as_table(entry) for entry in entries if key_of(entry.name) not in held and not entry.is_empty]
    if new and text.strip():
        new.insert(0, text.rstrip("\n") + "\n")
    return "\n".join(new) or text


def _changed_in_place(text: str, entries: Sequence[Prepared]) -> str:
    """tomlkit takes seconds over a bestiary, so it is given only an entry's own tables."""
    blocks = _blocks(text)
    pieces = [block.introduction + block.text for block in blocks]
    places: dict[str, list[int]] = {}
    for place, block in enumerate(blocks):
        places.setdefault(block.key, []).append(place)
    for entry in entries:
        # An entry with no heading is among the keys above them all.
        own = places.get(key_of(entry.name), [0])
        changed = _changed("".join(pieces[place] for place in own), entry)
        if entry.is_empty and changed:
            pieces[own[-1] + 1] = pieces[own[-1] + 1].lstrip("\n")
        for place in own:
            pieces[place], changed = changed, ""
    return "".join(pieces).lstrip("\n")


class _Block(NamedTuple):
    """A heading and its keys, after the comments and blank lines that introduce it."""

    introduction: str
    text: str

    @property
    def heading(self) -> str:
        return self.text.partition("\n")[0].strip()

    @property
    def key(self) -> str:
        """That of the entry that it is part of."""
        is_headed = self.heading.startswith("[")
        return key_of(min(tomlfiles.parse(self.heading, ""))) if is_headed else ""


def _blocks(text: str) -> list[_Block]:
    """The last has only what ends the text."""
    blocks, introduction = [], ""
    for start, end in pairwise([0, *_headings(text), len(text)]):
        lines = re.findall(r".*\n|.+", text[start:end])
        kept = len(lines)
        while kept and _REMARK.fullmatch(lines[kept - 1]):
            kept -= 1
        if kept:
            blocks.append(_Block(introduction, "".join(lines[:kept])))
            introduction = ""
        introduction += "".join(lines[kept:])
    return [*blocks, _Block(introduction, "")]


def _headings(text: str) -> Iterator[int]:
    syntax = tomlfiles.skeleton(text)
    depth = 0
    for line in re.finditer(".+", syntax):
        # Within a list, a line may begin with a bracket too.
        if depth == 0 and line[0].lstrip().startswith("["):
            yield line.start()
        depth += line[0].count("[") - line[0].count("]")


def _as_table(entry: Prepared) -> str:
    return "\n".join([f"[{_as_key(entry.name)}]", *_as_pairs(entry), ""])


def _as_pairs(entry: Prepared) -> list[str]:
    values = [f"{_as_key(name)} = {_as_value(text)}" for name, text in entry.values.items()]
    parts = [f"{_as_key(part.name)} = {{{', '.join(_as_pairs(part))}}}" for part in entry.parts]
    rows = "".join(f"  {{ {', '.join(_as_pairs(row))} }},\n" for row in entry.rows)
    return values + parts + ([f"rows = [\n{rows}]"] if rows else [])


def _as_key(name: str) -> str:
    return name if _BARE_KEY.fullmatch(name) else json.dumps(name, ensure_ascii=False)


def _as_value(text: str) -> str:
    return text if _PLAIN_NUMBER.fullmatch(text) else json.dumps(text, ensure_ascii=False)


def _changed(text: str, entry: Prepared) -> str:
    """tomlkit takes the comments above a heading for the end of the table before, so it is not shown them."""
    before = _blocks(text.replace("\xa0", " "))
    after = _blocks(_rewritten("".join(block.text for block in before), entry))
    kept = {block.heading for block in after}
    introductions = {block.heading: block.introduction for block in before}
    # The comments of a table that has gone stay.
    left = (block.introduction for block in before if block.heading not in kept and block.introduction.strip())
    return "".join([*left, *(introductions.pop(block.heading, block.introduction) + block.text for block in after)])


def _rewritten(text: str, entry: Prepared) -> str:
    try:
        document = tomlkit.parse(text)
        names = [name for name in document if key_of(name) == key_of(entry.name)]
        if entry.is_empty:
            for name in names:
                del document[name]
        else:
            if not isinstance(document[names[0]], dict):
                document[names[0]] = tomlkit.inline_table()
            table: Any = document[names[0]]
            _update(table, entry)
        return tomlkit.dumps(document)
    except (tomlkit.exceptions.TOMLKitError, ValueError, RecursionError) as error:
        raise Refusal(f"Can't save {entry.name} in its file as that is laid out ({excerpt(str(error))}).") from None


def _update(table: MutableMapping[str, Any], entry: Prepared) -> None:
    """Key by key, so that each keeps its place, its spelling and its comment."""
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
    if entry.rows:
        table["rows"] = tomlkit.parse(_as_pairs(entry)[-1])["rows"]
