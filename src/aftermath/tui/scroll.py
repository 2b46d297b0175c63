"""Scrolling, the same for a list, a page, a pop-up and the log."""

from collections.abc import Iterable

FAR = 10**9


def rows_moved(actions: Iterable[str], page: int) -> int:
    """How far down the first of these actions that is a move goes. 0 if none is."""
    moves = {"up": -1, "down": 1, "page-up": -page, "page-down": page, "first": -FAR, "last": FAR}
    return next((moves[name] for name in actions if name in moves), 0)


class Scroll:
    """Keys move `top` freely. Drawing asks which lines then show, and the answer is kept for the next key."""

    top: int = 0
    # How many lines showed last time.
    height: int = 10

    def by(self, lines: int) -> None:
        self.top = max(0, self.top + lines)

    @property
    def page(self) -> int:
        return max(1, self.height - 1)

    def window(self, total: int, height: int, keeping: int | None = None) -> range:
        """The lines that show: moved no more than it takes to see `keeping` and its neighbours, if one is given."""
        top = self.top
        if keeping is not None:
            margin = int(height > 4)
            top = min(max(top, keeping + margin + 1 - height), keeping - margin)
        top = max(0, min(top, total - height))
        return range(top, min(top + height, total))

    def settle_on(self, window: range) -> None:
        self.top, self.height = window.start, len(window)
