"""Text as data, with a tone for each piece. The front ends choose colours and widths."""

from collections.abc import Sequence
from typing import NamedTuple

from aftermath.engine.state.events import Tone

DANGER, WARNING = 0, 1
_URGENCY = {"danger": DANGER, "warn": WARNING}


class Span(NamedTuple):
    text: str
    tone: Tone = "plain"

    @property
    def urgency(self) -> int:
        """`DANGER`, then `WARNING`; and higher for what is no threat."""
        return _URGENCY.get(self.tone, WARNING + 1)


class Gauge(NamedTuple):
    """A bar, followed by `value/maximum`."""

    value: int
    maximum: int
    tone: Tone = "plain"

    @property
    def text(self) -> str:
        return f"{self.value}/{self.maximum}"


Piece = Span | Gauge
# Pieces side by side. A line too long for its pane is wrapped.
Line = Sequence[Piece]


class Section(NamedTuple):
    title: str
    lines: Sequence[Line]


def line(text: str, tone: Tone = "plain") -> Line:
    return (Span(text, tone),)


def plain(pieces: Line) -> str:
    return "".join(piece.text for piece in pieces)
