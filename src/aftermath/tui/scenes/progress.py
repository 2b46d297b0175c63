"""Showing how far slow work has got, in the midst of it."""

from aftermath.engine.play import Play
from aftermath.tui.scenes.scene import Host

_SECONDS_APART = 0.25


class Progress:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._began = self._due = 0.0

    def begin(self) -> None:
        """A key has been pressed, whose work may be slow."""
        self._began = self._host.now()
        self._due = self._began + _SECONDS_APART

    def of_fix(self, done: int, total: int) -> None:
        if self._is_due():
            self._host.flash(f"Playing the later steps again: {done / total:.0%}")

    def of_skip(self, play: Play) -> bool:
        """True if the GM has pressed Esc meanwhile."""
        skip = play.campaign.skip
        if skip is None or not self._is_due():
            return False
        now = play.clock.now
        done = (now - skip.began) / max(1, skip.last_minute(play) - skip.began)
        self._host.flash(f"Time passes: {play.clock.when(now)}, {done:.0%}. Esc pauses.")
        return self._host.escaped_since(self._began)

    def _is_due(self) -> bool:
        if self._host.now() < self._due:
            return False
        self._due = self._host.now() + _SECONDS_APART
        return True
