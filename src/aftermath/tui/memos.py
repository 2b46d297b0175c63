"""What has been worked out for the screen, kept for as long as the records that it came from are unchanged."""

from collections.abc import Callable, Hashable
from functools import cache
from typing import Any, TypeVar

from aftermath.engine.game import Game
from aftermath.engine.play import Play
from aftermath.engine.state.campaign import Campaign
from aftermath.engine.state.cast import Cast
from aftermath.engine.state.character import Character
from aftermath.table import Table

T = TypeVar("T")
Test = Callable[[Character], object]
Show = Callable[[Play, Character], T]
_MOST = 200


class _NotingCast:
    """Stands in for the cast, and notes whether a rule has seen anyone through it."""

    def __init__(self, cast: Cast[Any]) -> None:
        self._cast = cast
        self.passing = cache(cast.those)
        self.was_seen = False
        # What it has been asked to find among them.
        self.tests: list[Test] = []

    def __getattr__(self, name: str) -> Any:
        self.was_seen = True
        return getattr(self._cast, name)

    def __getitem__(self, id: int) -> Any:
        self.was_seen = True
        return self._cast[id]

    def those(self, wanted: Test) -> list[Character]:
        self.tests.append(wanted)
        found = self.passing(wanted)
        self.was_seen |= bool(found)
        return [*found]


class Memos:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._view, self._revision = table.view, table.revision
        self._of_state: dict[Hashable, Any] = {}
        # By what is shown and of whom: their record and the campaign's, the tests that nobody passed, and the result.
        self._of_characters: dict[Show[Any], dict[int, tuple[object, list[Test], Any]]] = {}

    @property
    def view(self) -> Play:
        table = self.table
        if self._revision != table.revision:
            self._view, self._revision, self._of_state = table.view, table.revision, {}
        elif not table.is_current(self._view):
            self._view = table.view
        return self._view

    @property
    def game(self) -> Game:
        return self.table.game

    @property
    def campaign(self) -> Campaign:
        return self.view.campaign

    def memo(self, key: Hashable, work: Callable[[], T]) -> T:
        """Work something out once for each state of the campaign."""
        if self._revision != self.table.revision or len(self._of_state) > _MOST:
            self._view, self._revision, self._of_state = self.table.view, self.table.revision, {}
        if key not in self._of_state:
            self._of_state[key] = work()
        found: T = self._of_state[key]
        return found

    @property
    def on_table(self) -> list[int]:
        return self.memo("on table", lambda: [character.id for character in self.view.cast.on_table])

    def of_each(self, show: Show[T]) -> dict[int, T]:
        """What a function makes of everyone on the table, by id.

        It is asked again about someone only if their record or the campaign's has changed, or if it saw anyone else.
        """
        return self.memo(show, lambda: self._of_each(show))

    def _of_each(self, show: Show[T]) -> dict[int, T]:
        view: Any = self.table.view
        loaded, record_of = view.cast.loaded, self.table.record_of
        cast = view.cast = _NotingCast(view.cast)
        campaign, before, kept, results = record_of(), self._of_characters.get(show, {}), {}, {}
        for id in self.on_table:
            records = record_of(id), campaign
            entry = before.get(id)
            if entry is None or entry[0] != records or any(map(cast.passing, entry[1])):
                cast.was_seen, cast.tests = False, []
                result = show(view, loaded[id])
                entry = None if cast.was_seen else records, cast.tests, result
            kept[id], results[id] = entry, entry[2]
        self._of_characters[show] = kept
        return results
