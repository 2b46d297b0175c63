"""From a file's text to its `Book`, or to every mistake in it."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from aftermath.engine.refusal import BadFile
from aftermath.engine.text import UNPRINTABLE, did_you_mean, excerpt, masked
from aftermath.rules.from_file import format
from aftermath.rules.from_file.expressions import LARGEST, Expression, Text
from aftermath.rules.from_file.format import Book, Part
from aftermath.rules.from_file.lines import Lines, Path
from aftermath.rules.from_file.names import Names, key, tables_in

Mistake = tuple[Path, str]

_LENGTH = 100_000
_LINE_LENGTH = 1_000
_DEPTH = 24
_MOST_ENTRIES = 200
_WANTED = {
    "missing": "This is needed.",
    "list_type": "Give a list here, in square brackets.",
    "dict_type": "Give a table here, as in { name = value }.",
    "model_type": "Give a table here, as in { name = value }.",
    "bool_type": "Give true or false, with no quotes.",
    "int_type": "Give a whole number, with no quotes.",
    "string_type": "Put text in double quotes here.",
    "string_pattern_mismatch": "Give one letter.",
}


def read(text: str, source: str, taken: dict[str, set[str]] | None = None) -> Book:
    """`taken` has, for a section, the names that the rest of Aftermath uses."""
    raw = parse(text, source)
    known = Names(raw)
    mistakes = [*_clashes(raw, taken or {}), *_circles(raw), *_gaps(raw)]
    try:
        book = Book.model_validate(raw, context=known)
    except ValidationError as error:
        mistakes += (_worded(each, known) for each in error.errors())
    if mistakes:
        lines = Lines(text)
        told = sorted({(lines.of(path), _spelled(path), why) for path, why in mistakes})
        raise BadFile(source, [masked(f"line {line}: {where}: {why}") for line, where, why in told])
    for section, entries in book:
        for name, entry in entries.items() if isinstance(entries, dict) else [("", entries)]:
            for expression in expressions_in(entry):
                expression.rule = f"{section}.{name}".rstrip(".").replace("_", "-")
    return book


def expressions_in(part: object) -> Iterator[Expression]:
    if isinstance(part, Expression):
        yield part
    elif isinstance(part, Text):
        yield from part.expressions
    elif isinstance(part, Part | dict | list):
        for inner in part if isinstance(part, list) else (vars(part) if isinstance(part, Part) else part).values():
            if inner:
                yield from expressions_in(inner)


def parse(text: str, source: str) -> dict[str, Any]:
    def refusal(why: str, line: int = 1) -> BadFile:
        return BadFile(source, [masked(f"line {line}: {why}")])

    if len(text) > _LENGTH:
        raise refusal(f"A game is limited to {_LENGTH:,} characters.")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > _LINE_LENGTH:
            raise refusal(f"A line is limited to {_LINE_LENGTH:,} characters.", number)
        if UNPRINTABLE.search(line.replace("\t", " ")):
            raise refusal("It holds a control character. Type the line again.", number)
    try:
        raw = tomllib.loads(text.replace("\xa0", " "))
        is_too_deep = _depth(raw) > _DEPTH
    except RecursionError:
        is_too_deep = True
    except ValueError as error:
        place = re.search(r" \(at line (\d+).*", str(error))
        lines = text.split("\n")
        number = int(place[1]) if place else len(lines)
        why = f"This is not valid TOML ({str(error).split(' (at ')[0][:120]}). It reads: {excerpt(lines[number - 1])}"
        raise refusal(
            why + (" Use straight quotes." if re.search("[“”‘’]", lines[number - 1]) else ""), number
        ) from None
    if is_too_deep:
        raise refusal(f"Tables and lists are limited to a depth of {_DEPTH}. Move some effects to [rules].")
    for section, entries in raw.items():
        if len(tables_in(entries)) > _MOST_ENTRIES:
            raise refusal(f"[{excerpt(section)}] is limited to {_MOST_ENTRIES} entries.", Lines(text).of((section,)))
    version = tables_in(raw.get("game")).get("format")
    if version is None:
        raise refusal("A game's file has a [game] table, with format = 1 and a title.")
    if isinstance(version, int) and version > format.FORMAT:
        raise refusal(
            "Its format is that of a newer Aftermath. Upgrade to play it.", Lines(text).of(("game", "format"))
        )
    return raw


def _depth(raw: object) -> int:
    inner = raw.values() if isinstance(raw, dict) else raw if isinstance(raw, list) else None
    return 0 if inner is None else 1 + max(map(_depth, inner), default=0)


def _spelled(path: Path) -> str:
    return ".".join(excerpt(part) for part in path if isinstance(part, str))


def _worded(error: ErrorDetails, known: Names) -> Mistake:
    path = tuple(part for part in error["loc"] if part != "[key]")
    if error["type"] == "extra_forbidden":
        return path, f"There is no such key here.{known.near.get(str(path[-1]), '')}"
    if error["type"] == "literal_error":
        near = did_you_mean(str(error["input"]), re.findall(r"'(\w+)'", error["msg"]))
        return path, f"Give {error['ctx']['expected']}.{near}"
    why = error["msg"].removeprefix("Value error, ").replace("Input should be", "Give something")
    return path, _WANTED.get(error["type"], why if why[-1] in ".?" else f"{why}.")


def _entries(raw: dict[str, Any], *sections: str) -> Iterator[tuple[str, str, Any]]:
    return ((section, name, entry) for section in sections for name, entry in tables_in(raw.get(section)).items())


def _clashes(raw: dict[str, Any], taken: dict[str, set[str]]) -> Iterator[Mistake]:
    """Names and keys that are used twice."""
    named = _entries(raw, "pools", "fields", "derived", "settings")
    values: list[tuple[str, Path]] = [(key(name), (at, name)) for at, name, _ in named]
    for at, name, entry in _entries(raw, "pools", "fields"):
        aliases = tables_in(entry).get("aliases")
        values += [(key(str(each)), (at, name, "aliases")) for each in (aliases if isinstance(aliases, list) else ())]
    rolls = [(name, (at, name)) for at, name, _ in _entries(raw, "rolls", "choices")]
    keys = [(str(tables_in(entry).get("key", "")), (at, name, "key")) for at, name, entry in _entries(raw, "commands")]
    nights = [
        ("night", (at, name, "night")) for at, name, each in _entries(raw, "rests") if tables_in(each).get("night")
    ]
    for uses in (values, rolls, keys, nights):
        first: dict[str, Path] = {}
        for word, path in uses:
            if word and first.setdefault(word, path) != path:
                yield path, f"{excerpt(word)} is taken by {_spelled(first[word][:2])}. Choose another."
    for section, name, _ in _entries(raw, *taken):
        if name.replace("_", "-") in taken[section]:
            remedy = f"Write it as [{name}]" if name in ("hit", "heal") else "Choose another"
            yield (section, name), f"Aftermath has that name already. {remedy}."
    about = tables_in(raw.get("game"))
    if format.system_of(str(about.get("name") or about.get("title"))) in taken.get("systems", ()):
        yield ("game", "name" if "name" in about else "title"), "Aftermath has that name already. Choose another."


def _circles(raw: dict[str, Any]) -> Iterator[Mistake]:
    """Values that are worked out from each other."""
    places: dict[str, Path] = {}
    reads: dict[str, set[str]] = {}
    parts = {"states": "when", "derived": "", "fields": "default", "settings": "default", "pools": "max"}
    for section, name, entry in _entries(raw, *parts):
        text = tables_in(entry).get(parts[section]) if parts[section] else entry
        value = f"max_{key(name)}" if section == "pools" else key(name)
        places[value], reads[value] = (section, name), set()
        if section == "pools":
            places[key(name)], reads[key(name)] = (section, name), {value}
        if isinstance(text, str) and tables_in(entry).get("kind") != "text" and "choices" not in tables_in(entry):
            with suppress(ValueError):
                reads[value] = Expression(text).names
    while True:
        try:
            TopologicalSorter(reads).prepare()
            return
        except CycleError as error:
            circle = error.args[1][::-1]
            yield places[circle[0]], f"These are worked out from each other, in a circle: {' → '.join(circle)}."
            del reads[circle[0]]


def _gaps(raw: dict[str, Any]) -> Iterator[Mistake]:
    """Where every row has a range and no more, one row and only one holds each total."""
    for section, name, entry in _entries(raw, "tables", "rolls"):
        table = tables_in(entry)
        rows = table.get("rows")
        if not isinstance(rows, list) or "need" in table or any("when" in tables_in(row) for row in rows):
            continue
        try:
            spans = [(format.read_range(tables_in(row).get("on")), at) for at, row in enumerate(rows)]
        except ValueError:
            continue
        spans.sort(key=lambda span: span[0].start)
        is_d66 = format.is_d66(str(table.get("dice")))
        with suppress(ValueError):
            dice = format.read_dice(str(table.get("dice")))
            lowest, highest = (11, 66) if is_d66 else (dice.lowest, dice.highest)
            if spans and not table.keys() & {"bonus", "counts"}:
                below = range(-LARGEST, min(lowest, spans[0][0].start))
                above = range(max(highest + 1, spans[-1][0].stop), LARGEST)
                spans = [(below, 0), *spans, (above, spans[-1][1])]
        for (before, _), (after, at) in pairwise(spans):
            gap: Sequence[int] = range(before.stop, after.start)
            if gap := [each for each in gap[:100] if 1 <= each % 10 <= 6] if is_d66 else gap:
                yield (section, name, "rows", at), f"No row holds {gap[0]}{f' to {gap[-1]}' if gap[1:] else ''}."
            elif before.stop > after.start:
                yield (section, name, "rows", at), f"Two rows hold {max(after.start, before.start)}."
