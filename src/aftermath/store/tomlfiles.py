"""TOML that a user wrote, with its values as they would be typed on a line."""

import re
import tomllib
from typing import Any

from aftermath.engine.refusal import Refusal
from aftermath.engine.shelf import excerpt
from aftermath.engine.text import masked


def parse(text: str, source: str) -> dict[str, Any]:
    try:
        # Text pasted from a web page has no-break spaces, which nobody can see.
        return tomllib.loads(text.replace("\xa0", " "))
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


def typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ",".join(map(typed, value)) or "none"
    if isinstance(value, int) and abs(value) > 2**63:
        # Python will not spell a number of thousands of digits.
        return str(2**63)
    return " ".join(str(value).split())
