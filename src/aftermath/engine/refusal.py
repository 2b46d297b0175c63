"""The one way to say no."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """Input that changes nothing. The message is one line: what is wrong, and what to do."""

    def __init__(self, why: str = "", remedy: str = "") -> None:
        super().__init__(f"{why} {remedy}" if remedy else why)
        # Without its full stop, for another message to quote.
        self.why = why.removesuffix(".")
        self.remedy = remedy

    def about(self, line: str, number: int | None = None) -> "Refusal":
        """The same refusal, naming the line that met it."""
        excerpt = "".join(letter if letter.isprintable() else "?" for letter in line.strip()[:60])
        return Refusal(f"{'Refused' if number is None else f'Line {number}'} ({excerpt}): {self}")


class BadFile(Refusal):
    """Everything that is wrong with a file, told at once. A front end with room for it gives each mistake a line."""

    SUMMARY = "{source} has {mistakes}."
    _MOST_IN_A_LINE = 20

    def __init__(self, source: str, mistakes: list[str]) -> None:
        self.mistakes = [f"{source}, {mistake}" for mistake in mistakes]
        count = "1 mistake" if len(mistakes) == 1 else f"{len(mistakes):,} mistakes"
        self.summary = self.SUMMARY.format(source=source, mistakes=count)
        told = self.mistakes[: self._MOST_IN_A_LINE]
        super().__init__(" ".join(told if len(mistakes) == 1 else [self.summary, *told]))


class Misfit(Refusal):
    """The text is not of the kind that is wanted at all, so another kind of value may yet take it."""


class NothingToChange(Refusal):
    """The line names what to change, and no change. At the prompt line, that opens the command's menu."""


class Grave(Refusal):
    """The line would end a fight or kill a player character, and was to be applied only if it did not."""


@contextmanager
def naming(place: str) -> Iterator[None]:
    """A refusal within begins with the place that it is about: a key, a field, a row."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None


@contextmanager
def noting(mistakes: list[str], place: str) -> Iterator[None]:
    """A refusal within becomes one of the mistakes, and the reading goes on."""
    try:
        yield
    except Refusal as refusal:
        mistakes.append(f"{place}: {refusal}")
