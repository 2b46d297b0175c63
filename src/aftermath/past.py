"""What has happened in a campaign, as front ends and reports read it. Nothing here changes anything."""

from collections.abc import Collection

from aftermath.engine.state.events import STRUCK, Event
from aftermath.store.backups.watching import FileWatch
from aftermath.store.campaign import levels
from aftermath.store.campaign.file import CampaignFile, Member
from aftermath.store.campaign.history import EVENING_GAP_SECONDS, Step
from aftermath.store.campaign.log import Dated

# After a move of more steps than this, it is quicker to forget everything than to look at each.
_FAR = 500


__all__ = ["EVENING_GAP_SECONDS", "Dated", "Member", "Past", "Step"]


class Past:
    """Only the present line of play."""

    def __init__(self, watch: FileWatch) -> None:
        self._watch = watch
        self.chronicles = Chronicles(watch)

    def members(self) -> list[Member]:
        """Everyone there has ever been, in order of arrival."""
        return self._watch.file.members()

    def steps(self, count: int, back: int = 0) -> list[Step]:
        """The last steps, oldest first, after passing over `back` of them."""
        return self._watch.file.history.latest(count, back)

    def latest(self, count: int, back: int = 0, kinds: Collection[str] = ()) -> list[Event]:
        """The newest events, oldest first, after passing over `back` of them."""
        return self._watch.file.log.tail(count, back, kinds)

    def within(self, steps: range, holding: str = "") -> list[Event]:
        """The events of the steps with these ids, or only those that hold a text."""
        return self._watch.file.log.within(steps, holding)

    def dated(self, kinds: Collection[str], evening: int = 0) -> list[Dated]:
        return self._watch.file.log.dated(kinds, evening)

    def having(self, kinds: Collection[str], among: Collection[int]) -> set[int]:
        return self._watch.file.log.having(kinds, among)

    def levels(self, who: int, public: bool) -> list[levels.Reading]:
        return levels.readings(self._watch.file.db, who, public)

    def was_in_view(self, who: int, entry: int | None) -> bool:
        return levels.was_in_view(self._watch.file.db, who, entry)

    def struck(self) -> set[int]:
        return self._watch.file.log.struck()

    def chronicle(self, who: int) -> list[Event]:
        return self.chronicles.of(who).events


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
    """Kept in memory, and read again only when a step that touched them is undone."""

    def __init__(self, watch: FileWatch) -> None:
        self._watch = watch
        self._kept: dict[int, Chronicle] = {}
        self._head = self._seal = 0

    def of(self, who: int) -> Chronicle:
        file = self._watch.file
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
            fork, left = history.parting(self._head)
            for who in self._kept.keys() & file.log.chronicled_in([*left, *history.between(fork, head)]):
                earlier = self._kept.pop(who)
                if not left:
                    self._kept[who] = Chronicle(earlier.events + file.log.chronicle(who, after=fork))
        self._head, self._seal = head, history.seal_of(head)
