"""TOML that a user wrote, with its values as they would be typed on a line."""

import re
from typing import Any

# It is the standard parser compiled, and reads a bestiary in a third of the time.
import tomli

from aftermath.engine import limits
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt, masked

# The parser spends about a kilobyte on each table, and the square of its length on a dotted key.
_MOST_TABLES = 60_000
_MOST_VALUES = 250_000
_MOST_DOTS = 16
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{_MOST_DOTS}}}")
# A closing quote is optional, so that one left open does not make the search begin again at every later one.
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)


def parse(text: str, source: str, limit: int = limits.FILE_BYTES) -> dict[str, Any]:
    _require_modest(text, source, limit)
    try:
        # Text pasted from a web page has no-break spaces, which nobody can see.
        return tomli.loads(text.replace("\xa0", " "))
    except RecursionError:
        raise Refusal(f"{source} is nested too deeply. Use one table for each entry.") from None
    except ValueError as error:
        place = re.search(r"\(at line (\d+)", str(error))
        lines = text.split("\n")
        line = f" It reads: {excerpt(lines[int(place[1]) - 1])}." if place else ""
        raise Refusal(
            f"{source} is not valid TOML: {masked(str(error))[:120]}.{line} "
            'Put double quotes around anything but a plain number, as in "7/11" or ["Two Words"].'
        ) from None


def skeleton(text: str) -> str:
    """The same length of text with its strings and comments blanked, so that each mark left is syntax."""
    return _STRING_OR_COMMENT.sub(lambda found: "_" * len(found[0]), text)


def _require_modest(text: str, source: str, limit: int) -> None:
    if len(text) > limit:
        raise Refusal(f"{source} is past the limit of {limit // 1_000_000} MB for TOML.")
    syntax = skeleton(text)
    tables = sum(map(syntax.count, "[{."))
    values = sum(map(syntax.count, "=,"))
    if tables > _MOST_TABLES or values > _MOST_VALUES:
        raise Refusal(f"{source} is past the limit of {_MOST_TABLES:,} tables or {_MOST_VALUES:,} values. Shorten it.")
    if long_key := _LONG_KEY.search(syntax):
        line = text.count("\n", 0, long_key.start()) + 1
        raise Refusal(
            f"{source} is nested too deeply: line {line} has a key of more than "
            f"{_MOST_DOTS} parts. Use one table for each entry, and put double quotes around text."
        )


def typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ",".join(map(typed, value)) or "none"
    if isinstance(value, dict):
        return " ".join(f"{key}={typed(inner)}" for key, inner in value.items())
    if isinstance(value, int) and abs(value) > 2**63:
        # Python will not spell a number of thousands of digits.
        return str(2**63)
    return " ".join(str(value).split())
