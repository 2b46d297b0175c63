"""Counting in words, for a story."""

from collections import Counter
from collections.abc import Iterable, Sequence

from aftermath.engine.text import NUMBER_WORDS, listed, sentence, unnumbered


def number(count: int) -> str:
    return NUMBER_WORDS[count] if count < len(NUMBER_WORDS) else f"{count:,}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or f"{number(count)} times"


def counted(count: int, noun: str) -> str:
    """`one day`, `three days`. It is for our own nouns: a name is never made plural."""
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def banded(names: Sequence[str], among: Sequence[str] | None = None) -> str:
    """More than two who differ only by number are a band. Where they are `among` others, it says how many of it."""
    sizes = Counter(unnumbered(name)[0] for name in among or ())
    bands: dict[str, list[str]] = {}
    for name in names:
        bands.setdefault(unnumbered(name)[0], []).append(name)
    alone, many = [], []
    for stem, members in bands.items():
        count = len(members)
        if count == 1 or max(count, sizes[stem]) == 2:
            alone += members
        else:
            share = f"{'all ' if count == sizes[stem] else ''}{number(count)} of "
            many.append(f"{'' if among is None else share}the {stem} band")
    return listed([*alone, *many])


def against(foes: Sequence[str]) -> str:
    """` against four foes: Grell and the Wolf band`. A name may be a kind's, so it stands apart from the verb."""
    return f" against {counted(len(foes), 'foe')}: {banded(foes)}" if foes else ""


def stopped(words: str) -> str:
    """With a full stop, unless it ends as a sentence does."""
    return words if words.rstrip("\"'”’").endswith((".", "!", "?", "…")) else f"{words}."


def paragraph(sentences: Iterable[str]) -> str:
    return " ".join(stopped(sentence(each)) for each in sentences if each)
