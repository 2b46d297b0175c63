"""The marks of the road, which shows the coming days side by side."""

from typing import NamedTuple

from aftermath.engine.state.events import Tone


class Sign(NamedTuple):
    # One cell wide.
    letter: str
    meaning: str
    tone: Tone = "plain"


DUE = Sign("•", "due", "dim")
FIT = Sign("✓", "fit", "good")
