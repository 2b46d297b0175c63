"""Splitting a line into words. Double quotes hold spaces, and a doubled one inside them is a quote mark."""

import re
from collections.abc import Iterator

from aftermath.engine.frozen import frozen
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import slug

# A comma carries a list on across the space after it.
_WORD = re.compile(r'(?:"[^"]*"?|,\s*|[^\s"])+')
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_PART = re.compile(r'(?:"[^"]*"|[^,"])+')
_OPTION = re.compile(r"([^\W\d][\w-]*)=")


@frozen
class Token:
    raw: str
    start: int = 0

    @property
    def text(self) -> str:
        return unquote(self.raw)

    @property
    def parts(self) -> list[str]:
        """The text, split at the commas outside quotes."""
        unquote(self.raw)
        return [unquote(part.strip()) for part in _PART.findall(self.raw)]

    @property
    def option(self) -> tuple[str, "Token"] | None:
        """The two sides of `name=value`."""
        found = _OPTION.match(self.raw)
        return (slug(found[1]), Token(self.raw[found.end() :], self.start + found.end())) if found else None


def split(line: str) -> Iterator[Token]:
    return (Token(found[0].rstrip(), found.start()) for found in _WORD.finditer(line))


def unquote(raw: str) -> str:
    if raw.count('"') % 2:
        raise Refusal(f"A double quote is never closed in {raw[:40]}.", "Add the closing one.")
    return _QUOTED.sub(lambda found: found[1].replace('""', '"'), raw)
