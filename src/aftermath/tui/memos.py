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
# By a character's record and the campaign's: the tests that nobody passed, and what came of it. None if it saw anyone.
Results = dict[object, tuple[list[Test], Any] | None]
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
        # By what is shown: those of the last state, and for an undo, of the one before.
        self._of_characters: dict[Show[Any], tuple[Results, Results]] = {}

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
        campaign, (last, earlier) = record_of(), self._of_characters.get(show, ({}, {}))
        kept: Results = {}
        results = {}
        for id in self.on_table:
            records = record_of(id), campaign
            entry = last.get(records) or earlier.get(records)
            if entry is None or any(map(cast.passing, entry[0])):
                cast.was_seen, cast.tests = False, []
                result = show(view, loaded[id])
                entry = None if cast.was_seen else (cast.tests, result)
            else:
                result = entry[1]
            kept[records], results[id] = entry, result
        self._of_characters[show] = kept, last
        return results
