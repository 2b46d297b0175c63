"""Counting in words, for a story."""

import re
from collections.abc import Iterable

from aftermath.engine.text import NUMBER_WORDS, sentence

# The first ending that fits a name makes its plural.
_PLURALS = (
    (r"(dead|folk|kin|fish|sheep|deer|men)$", r"\1"),
    (r"(?<!hu)(?<!sha)(?<!cai)(?<!talis)(m)an$", r"\1en"),
    (r"(wol|el|dwar|thie|cal)f$", r"\1ves"),
    (r"([^aeiou])y$", r"\1ies"),
    (r"(s|x|z|ch|sh)$", r"\1es"),
    (r"([a-z])$", r"\1s"),
)


def number(count: int) -> str:
    return NUMBER_WORDS[count] if count < len(NUMBER_WORDS) else f"{count:,}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or f"{number(count)} times"


def counted(count: int, name: str) -> str:
    """`one Wolf`, `three Wolves`, `two Knights of Ash`."""
    if count == 1:
        return f"one {name}"
    head, *rest = re.split(r"( of |-at-| \()", name, maxsplit=1)
    for ending, plural in _PLURALS:
        if re.search(ending, head, re.IGNORECASE):
            head = re.sub(ending, plural, head, flags=re.IGNORECASE)
            break
    return f"{number(count)} {head}{''.join(rest)}"


def _stopped(words: str) -> str:
    """With a full stop, unless it ends as a sentence does."""
    return words if words.rstrip("\"'”’").endswith((".", "!", "?", "…")) else f"{words}."


def paragraph(sentences: Iterable[str]) -> str:
    return " ".join(_stopped(sentence(each)) for each in sentences if each)
