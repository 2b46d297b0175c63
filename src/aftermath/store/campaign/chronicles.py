"""Chronicles kept in memory, and read again only when a step has touched them."""

from collections.abc import Callable

from aftermath.engine.state.events import STRUCK, Event
from aftermath.store.campaign.file import CampaignFile

# After a move of more steps than this, it is quicker to forget everything than to look at each.
_FAR = 500


class Chronicle:
    """One character's chronicled events, oldest first."""

    def __init__(self, events: list[Event]) -> None:
        self.events = events
        self.by_entry: dict[int | None, list[Event]] = {}
        for event in events:
            self.by_entry.setdefault(event.entry, []).append(event)
        self.struck = {event.entry for event in events if event.kind == STRUCK.kind}

    def entry(self, number: int | None) -> list[Event]:
        """Nothing, if it is struck."""
        return [] if number in self.struck else self.by_entry.get(number, [])


class Chronicles:
    def __init__(self, file: Callable[[], CampaignFile]) -> None:
        self._file = file
        self._kept: dict[int, Chronicle] = {}
        self._head = self._seal = 0

    def of(self, who: int) -> Chronicle:
        file = self._file()
        self._follow(file)
        if who not in self._kept:
            self._kept[who] = Chronicle(file.log.chronicle(who))
        return self._kept[who]

    def _follow(self, file: CampaignFile) -> None:
        history = file.history
        head = history.head()
        if not self._kept or history.seal_of(self._head) != self._seal or abs(head - self._head) > _FAR:
            self._kept.clear()
        elif head != self._head:
            left = history.not_in_force(self._head)
            fork = history.step(left[0]).parent if left else self._head
            for who in file.log.chronicled_in([*left, *history.between(fork, head)]):
                self._kept.pop(who, None)
        self._head, self._seal = head, history.seal_of(head)
