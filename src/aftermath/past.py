"""What has happened in a campaign, as front ends and reports read it. Nothing here changes anything."""

import json
from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING

from aftermath.engine.state.events import Event
from aftermath.language.recorded import Line
from aftermath.store.backups.watching import FileWatch
from aftermath.store.campaign import levels
from aftermath.store.campaign.file import Member
from aftermath.store.campaign.history import EVENING_GAP_SECONDS, Step
from aftermath.store.campaign.log import Dated

if TYPE_CHECKING:
    from aftermath.store.campaign.chronicles import Chronicles

__all__ = ["EVENING_GAP_SECONDS", "Dated", "Member", "Past", "Step"]


class Past:
    """Only the present line of play."""

    def __init__(self, watch: FileWatch) -> None:
        self._watch = watch

    @cached_property
    def chronicles(self) -> "Chronicles":
        from aftermath.store.campaign.chronicles import Chronicles

        return Chronicles(lambda: self._watch.file)

    def members(self) -> list[Member]:
        """Everyone there has ever been, in order of arrival."""
        return self._watch.file.members()

    def steps(self, count: int, back: int = 0) -> list[Step]:
        """The last steps, oldest first, after passing over `back` of them."""
        return self._watch.file.history.latest(count, back)

    def rolls_in(self, step: Step) -> list[tuple[str, int | None]]:
        """The kind and the roller of each roll that was made or answered in it."""
        answered = Line.model_validate_json(step.line).roll if step.line else None
        thrown = [(kind, who) for who, kind, *_ in json.loads(step.dice or "[]")]
        return [*thrown, answered[:2]] if answered else thrown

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
