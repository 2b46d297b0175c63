"""The campaign's characters: those on the table in memory, and the rest loaded on demand."""

from collections.abc import Collection, Iterable
from typing import Generic, Protocol, TypeVar

from aftermath.engine.character import Character
from aftermath.engine.text import fold

C = TypeVar("C", bound=Character)
C_co = TypeVar("C_co", bound=Character, covariant=True)


class Archive(Protocol[C_co]):
    """What was saved before the line being applied."""

    def character(self, id: int) -> C_co: ...

    def names(self, prefix: str) -> Iterable[tuple[int, str]]:
        """The id and name of everyone whose folded name begins with `prefix`."""

    def bearer(self, key: str) -> int | None:
        """The id of whoever has this folded name."""

    def first_names(self, prefix: str) -> Iterable[str]:
        """The folded names, beginning with `prefix`, under which anyone was added."""

    def known_as(self) -> Iterable[tuple[int, str]]:
        """The id of every NPC whom the players have seen, and what they call them."""

    def latest(self, statuses: Collection[str], most: int) -> list[str]:
        """The names of the last to arrive, among those with one of these statuses."""

    def entry_owner(self, entry: int) -> tuple[int | None, bool]:
        """Whose chronicle entry this is, and whether it is struck."""


class Cast(Generic[C]):
    def __init__(self, archive: Archive[C], on_table: Iterable[C]) -> None:
        self.archive = archive
        self.loaded = {character.id: character for character in on_table}

    def __getitem__(self, id: int) -> C:
        if id not in self.loaded:
            self.loaded[id] = self.archive.character(id)
        return self.loaded[id]

    @property
    def on_table(self) -> list[C]:
        return sorted((character for character in self.loaded.values() if character.on_table), key=table_order)

    @property
    def in_play(self) -> list[C]:
        return sorted(
            (character for character in self.loaded.values() if character.status == "active"), key=table_order
        )

    def names(self, prefix: str) -> dict[int, str]:
        """Everyone, in play or not, whose folded name begins with `prefix`."""
        saved = {id: name for id, name in self.archive.names(prefix) if id not in self.loaded}
        return {c.id: c.name for c in self.loaded.values() if fold(c.name).startswith(prefix)} | saved

    def named(self, name: str) -> C | None:
        key = fold(name)
        for character in self.loaded.values():
            if fold(character.name) == key:
                return character
        id = self.archive.bearer(key)
        # One who is loaded and did not match has just been renamed.
        return None if id is None or id in self.loaded else self[id]

    def last_number(self, stem: str) -> int:
        """The highest number ever given to an NPC of this name. A lone one counts as 1."""
        key = fold(stem)
        used = [*map(fold, self.names(key).values()), *self.archive.first_names(key)]
        endings = (name[len(key) :] or "1" for name in used)
        return max((int(ending) for ending in endings if ending.isdecimal()), default=0)


def table_order(character: Character) -> tuple[bool, int, bool, int]:
    """Highest initiative first; then the party, and the order of arrival."""
    return character.initiative is None, -(character.initiative or 0), character.npc, character.id
