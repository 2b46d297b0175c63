"""The campaign's characters: those on the table in memory, and the rest loaded on demand."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Generic, Protocol, TypeVar

from aftermath.engine.state.character import Character
from aftermath.engine.state.events import Event
from aftermath.engine.text import fold
from aftermath.engine.turns.state import Order

C = TypeVar("C", bound=Character)
C_co = TypeVar("C_co", bound=Character, covariant=True)
_EVERYONE = 0


class Archive(Protocol[C_co]):
    """What was saved before the line being applied."""

    def character(self, id: int) -> C_co: ...

    def names(self, prefix: str) -> Iterable[tuple[int, str]]:
        """The id and name of everyone whose folded name begins with `prefix`."""

    def bearer(self, key: str) -> int | None:
        """The id of whoever has this folded name."""

    def party(self) -> Iterable[int]:
        """The id of every player character, past and present."""

    def first_names(self, prefix: str) -> Iterable[str]:
        """The folded names, beginning with `prefix`, under which anyone was added."""

    def known_as(self) -> Iterable[tuple[int, str]]:
        """The id of every NPC whom the players have seen, and what they call them."""

    def latest(self, statuses: Collection[str], most: int) -> list[str]:
        """The names of the last to arrive, among those with one of these statuses."""

    def entry_owner(self, entry: int) -> tuple[int | None, bool]:
        """Whose chronicle entry this is, and whether it is struck."""

    def entry_events(self, entry: int) -> list[Event]: ...


class Cast(Generic[C]):
    def __init__(self, archive: Archive[C], on_table: Iterable[C]) -> None:
        self.archive = archive
        self.loaded = {character.id: character for character in on_table}
        # While `watched`: the id of each character handed out, in order.
        self.handed_out: list[int] | None = None
        self._subsets: dict[Callable[[C], object], tuple[CastWatch[C], set[int]]] = {}

    def __getitem__(self, id: int) -> C:
        if id not in self.loaded:
            self.loaded[id] = self.archive.character(id)
        self._hand_out(id)
        return self.loaded[id]

    @property
    def on_table(self) -> list[C]:
        self._hand_out(_EVERYONE)
        return sorted((character for character in self.loaded.values() if character.on_table), key=table_order)

    @property
    def in_play(self) -> list[C]:
        self._hand_out(_EVERYONE)
        return sorted((character for character in self.loaded.values() if character.in_play), key=table_order)

    @property
    def here(self) -> list[C]:
        """Those in play who have not been sent elsewhere."""
        return self.at("")

    def at(self, place: str) -> list[C]:
        return [character for character in self.in_play if character.place == place]

    @property
    def places(self) -> dict[str, str]:
        """Where anyone in play has been sent, by its folded name."""
        return {fold(each.place): each.place for each in self.loaded.values() if each.place and each.in_play}

    def those(self, wanted: Callable[[C], object]) -> list[C]:
        """Those in play for whom a test of their own sheet holds, in table order.

        In a long skip it asks again only about those who may have changed, so bystanders cost nothing. For that, pass
        the same function each time, and not a new lambda.
        """
        if self.handed_out is None:
            return sorted((each for each in self.loaded.values() if each.in_play and wanted(each)), key=table_order)
        if wanted not in self._subsets:
            self._subsets[wanted] = CastWatch(self), set()
        watch, ids = self._subsets[wanted]
        for character in watch.changed():
            if character.in_play and wanted(character):
                ids.add(character.id)
            else:
                ids.discard(character.id)
        return sorted((self[id] for id in ids), key=table_order)

    @contextmanager
    def watched(self) -> Iterator[None]:
        """A rule can change only those whom it is handed, so the engine need look again only at them."""
        self.handed_out = []
        try:
            yield
        finally:
            self.handed_out, self._subsets = None, {}

    def _hand_out(self, id: int) -> None:
        if self.handed_out is not None:
            self.handed_out.append(id)

    def names(self, prefix: str) -> dict[int, str]:
        """Everyone, in play or not, whose folded name begins with `prefix`."""
        saved = {id: name for id, name in self.archive.names(prefix) if id not in self.loaded}
        return {c.id: c.name for c in self.loaded.values() if fold(c.name).startswith(prefix)} | saved

    def named(self, name: str) -> C | None:
        key = fold(name)
        for character in self.loaded.values():
            if fold(character.name) == key:
                return self[character.id]
        id = self.archive.bearer(key)
        # One who is loaded and did not match has just been renamed.
        return None if id is None or id in self.loaded else self[id]

    def identified(self, identity: str) -> C | None:
        for character in self.loaded.values():
            if character.identity == identity:
                return self[character.id]
        return next((self[id] for id in self.archive.party() if self[id].identity == identity), None)

    def last_number(self, stem: str) -> int:
        """The highest number ever given to an NPC of this name. A lone one counts as 1."""
        key = fold(stem)
        used = [*map(fold, self.names(key).values()), *self.archive.first_names(key)]
        endings = (name[len(key) :] or "1" for name in used)
        return max((int(ending) for ending in endings if ending.isdecimal()), default=0)


class CastWatch(Generic[C]):
    """Says who may have changed since it was last asked, while the cast is `watched`. At first, that is everyone."""

    def __init__(self, cast: Cast[C]) -> None:
        self._cast = cast
        self._seen: int | None = None

    def changed(self) -> list[C]:
        handed_out, loaded = self._cast.handed_out or [], self._cast.loaded
        ids = {_EVERYONE} if self._seen is None else set(handed_out[self._seen :])
        self._seen = len(handed_out)
        return list(loaded.values()) if _EVERYONE in ids else [loaded[id] for id in ids]

    def look_at_everyone(self) -> None:
        self._seen = None


def table_order(character: Character) -> Order:
    """Highest initiative first; then the party, and the order of arrival."""
    initiative = character.present_initiative
    return initiative is None, -(initiative or 0), character.npc, character.id
