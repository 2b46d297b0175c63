"""Everything that is wrong with a roster, told at once."""

from collections.abc import Iterator
from contextlib import contextmanager

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import plural

_MOST_IN_A_LINE = 20


class BadRoster(Refusal):
    """A front end with room for it gives each mistake a line."""

    def __init__(self, source: str, mistakes: list[str]) -> None:
        self.mistakes = [f"{source}, {mistake}" for mistake in mistakes]
        self.summary = f"Nothing was imported: {source} has {plural(len(mistakes), 'mistake')}."
        told = self.mistakes[:_MOST_IN_A_LINE]
        super().__init__(" ".join(told if len(mistakes) == 1 else [self.summary, *told]))


@contextmanager
def noting(mistakes: list[str], place: str) -> Iterator[None]:
    """A refusal within becomes one of the mistakes, and the reading goes on."""
    try:
        yield
    except Refusal as refusal:
        mistakes.append(f"{place}: {refusal}")
