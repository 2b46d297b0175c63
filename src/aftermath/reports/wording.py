"""Counting in words, for a story."""

from collections.abc import Iterable

from aftermath.engine.text import NUMBER_WORDS, listed, sentence, unnumbered


def number(count: int) -> str:
    return NUMBER_WORDS[count] if count < len(NUMBER_WORDS) else f"{count:,}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or f"{number(count)} times"


def counted(count: int, noun: str) -> str:
    """`one day`, `three days`. It is for our own nouns: a name is never made plural."""
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def banded(names: Iterable[str], band: str) -> str:
    """Those who share a name and differ by number are one `band`, which is worded from its `{name}` and `{count}`."""
    bands: dict[str, list[str]] = {}
    for name in names:
        bands.setdefault(unnumbered(name)[0], []).append(name)
    alone = [members[0] for members in bands.values() if len(members) == 1]
    many = [band.format(name=name, count=number(len(members))) for name, members in bands.items() if len(members) > 1]
    return listed([*alone, *many])


def _stopped(words: str) -> str:
    """With a full stop, unless it ends as a sentence does."""
    return words if words.rstrip("\"'”’").endswith((".", "!", "?", "…")) else f"{words}."


def paragraph(sentences: Iterable[str]) -> str:
    return " ".join(_stopped(sentence(each)) for each in sentences if each)
