"""From a file's text to its `Book`, or to every mistake in it."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import tomli

from aftermath.engine.refusal import BadFile
from aftermath.engine.text import UNPRINTABLE, excerpt, masked
from aftermath.rules.from_file.format import FORMAT, Book
from aftermath.rules.from_file.parts import Builder, Mistake, paths, table

_LENGTH = 100_000
_LINE_LENGTH = 1_000
_DEPTH = 24
_MOST_ENTRIES = 200


def read(text: str, source: str, check: Callable[[Book, list[Mistake]], Iterable[Mistake]] | None = None) -> Book:
    builder = Builder(raw := parse(text, source))
    book: Book = builder.build(Book, raw, ())
    book.contents = builder.built[:-1]
    if mistakes := [*builder.mistakes, *(check(book, builder.mistakes) if check else ())]:
        raise _bad_file(text, source, mistakes)
    return book


def _bad_file(text: str, source: str, mistakes: list[Mistake]) -> BadFile:
    from aftermath.rules.from_file.lines import Lines

    lines = Lines(text)
    told = {
        (lines.of(path), ".".join(excerpt(step) for step in path if isinstance(step, str)), why)
        for path, why in mistakes
    }
    return BadFile(source, [masked(f"line {line}: {where}: {why}") for line, where, why in sorted(told)])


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
        raw = tomli.loads(text.replace("\xa0", " "))
        is_too_deep = max(map(len, paths(raw))) > _DEPTH
    except RecursionError:
        is_too_deep = True
    except tomli.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1]
        why = f"This is not valid TOML ({error.msg[:120]}). It reads: {excerpt(line)}"
        advice = " Use straight quotes." if re.search("[“”‘’]", line) else ""
        raise refusal(why + advice, error.lineno) from None
    if is_too_deep:
        raise refusal(f"Tables and lists are limited to a depth of {_DEPTH}. Move some effects to [rules].")
    for section, entries in raw.items():
        if len(table(entries)) > _MOST_ENTRIES:
            raise _bad_file(text, source, [((section,), f"A section is limited to {_MOST_ENTRIES} entries.")])
    version = table(raw.get("game")).get("format")
    if version is None:
        raise refusal("A game's file has a [game] table, with format = 1 and a title.")
    if isinstance(version, int) and version > FORMAT:
        raise _bad_file(text, source, [(("game", "format"), "It is that of a newer Aftermath. Upgrade to play it.")])
    return raw
