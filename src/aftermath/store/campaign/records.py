"""The campaign in memory, beside the records it was loaded from: what a line changed, and the way back."""

from collections.abc import Collection, Iterable
from typing import Any

from pydantic import ValidationError

from aftermath import rules
from aftermath.engine.game import Game
from aftermath.engine.state.campaign import Campaign
from aftermath.engine.state.cast import Cast
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import STRUCK, Event
from aftermath.engine.state.model import Kinds, Model
from aftermath.engine.text import masked
from aftermath.store.campaign import levels
from aftermath.store.campaign.database import Unplayable
from aftermath.store.campaign.file import CAMPAIGN, GAME, CampaignFile, game_in, game_record
from aftermath.store.campaign.history import Changes

_LAST_LETTER = "\U0010ffff"


def _record(model: Model, kinds: Kinds | None = None) -> str:
    """As `model_dump_json`, less the time that it takes to pass on a dozen options."""
    return model.__pydantic_serializer__.to_json(model, context=kinds).decode()


class Records:
    """Comparing each record's JSON with what was saved is far quicker than copying the state for every line."""

    def __init__(self, file: CampaignFile) -> None:
        self.file = file
        # The file of the game, as it was saved.
        self._kept = file.game
        self._game = rules.load(file.header.system, self._kept)
        self.saved: dict[int, str] = {GAME: game_record(self._kept)} if self._kept else {}
        # As they were saved: each character's main pool and what the roll call lists of them, and the clock's `now`.
        self._levels: dict[int, levels.Level] = {}
        self._listings: dict[int, object] = {}
        self._now = 0
        self.campaign: Campaign = self._load(CAMPAIGN, file.record(CAMPAIGN))
        on_table = file.records("id IN (SELECT id FROM roll_call WHERE on_table)").items()
        self.cast: Cast[Any] = Cast(self, [self._load(*each) for each in on_table])

    @property
    def game(self) -> Game:
        """An import can change it, and so can an undo."""
        if self._game.kept != self.campaign.game:
            self._game = rules.load(self._game.system, self.campaign.game)
        return self._game

    def character(self, id: int) -> Character:
        character: Character = self._load(id, self.file.record(id))
        return character

    def names(self, prefix: str) -> list[tuple[int, str]]:
        sql = "SELECT id, name FROM roll_call WHERE key BETWEEN ? AND ?"
        return self.file.db.run(sql, prefix, prefix + _LAST_LETTER)

    def bearer(self, key: str) -> int | None:
        id: int | None = self.file.db.value("SELECT id FROM roll_call WHERE key = ?", key)
        return id

    def party(self) -> list[int]:
        return [member.id for member in self.file.members() if not member.npc]

    def first_names(self, prefix: str) -> Iterable[str]:
        sql = "SELECT first_key FROM roll_call WHERE first_key BETWEEN ? AND ?"
        return (key for (key,) in self.file.db.run(sql, prefix, prefix + _LAST_LETTER))

    def known_as(self) -> list[tuple[int, str]]:
        """Every NPC whom the players have seen, and what they call them.

        It repeats `Character.known_as` and `unseen`, since loading thousands of the dead takes longer than a frame.
        """
        return self.file.db.run(
            """SELECT id, coalesce(json_extract(record, '$.remembered_as'),
                nullif(json_extract(record, '$.seen_as'), ''), nullif(json_extract(record, '$.alias'), ''), name)
            FROM roll_call JOIN records USING (id)
            WHERE npc AND NOT json_extract(record, '$.hidden') AND json_extract(record, '$.met') IS NOT 0"""
        )

    def latest(self, statuses: Collection[str], most: int) -> list[str]:
        return [member.name for member in self.file.members() if member.status in statuses][-most:]

    def entry_owner(self, entry: int) -> tuple[int | None, bool]:
        events = self.entry_events(entry)
        return (events[0].who if events else None), any(event.kind == STRUCK.kind for event in events)

    def entry_events(self, entry: int) -> list[Event]:
        return self.file.log.of_entry(entry)

    def changes(self, to_save: bool = False) -> Changes:
        """What is `to_save` must be of kinds that can be loaded again."""
        kinds = self.game.kinds if to_save else None
        changes = {}
        if self.campaign.game != self._kept:
            changes[GAME] = self.saved[GAME], game_record(self.campaign.game)
        for id, model in ((CAMPAIGN, self.campaign), *self.cast.loaded.items()):
            before, after = self.saved.get(id, ""), _record(model, kinds)
            if before != after:
                changes[id] = before, after
        return changes

    def keep(self, changes: Changes, logged: list[Event]) -> list[Event]:
        """Write the changed records. Gives an event for each character whose main pool they move."""
        clock, listings = self.campaign.clock, dict(self._listings)
        time_passed = clock.now != self._now
        befores = {id: self._levels[id] if record else None for id, (record, _) in changes.items() if id > CAMPAIGN}
        for id, (_, after) in changes.items():
            if id == GAME:
                self._note_game(after)
            else:
                self._note(id, self.campaign if id == CAMPAIGN else self.cast.loaded[id], after)
        self._write({id: after for id, (_, after) in changes.items()}, listings)
        self.release()
        return [
            levels.event(self.game, id, before, self._levels[id], clock.calendar, time_passed, logged)
            for id, before in befores.items()
            if before != self._levels[id]
        ]

    def go_to(self, records: dict[int, str]) -> None:
        """Write these records, and replace them in memory."""
        listings = dict(self._listings)
        self.become(records)
        self._write(records, listings)

    def _write(self, records: dict[int, str], listings: dict[int, object]) -> None:
        self.file.write(records, {id for id, listing in listings.items() if self._listings.get(id) == listing})

    def release(self) -> None:
        """Whoever has left the table leaves memory too."""
        for id in [id for id, character in self.cast.loaded.items() if not character.on_table]:
            del self.cast.loaded[id], self.saved[id], self._listings[id]

    def become(self, records: dict[int, str]) -> None:
        """Replace these records in memory. An empty one is a character who does not exist."""
        for id, record in records.items():
            if id == GAME:
                self._note_game(record)
            elif id == CAMPAIGN:
                self.campaign = self._load(id, record)
            elif record:
                self.cast.loaded[id] = self._load(id, record)
            else:
                self.cast.loaded.pop(id, None)
                self.saved.pop(id, None)
                self._listings.pop(id, None)
        self.release()

    def discard(self) -> None:
        """Go back to what was saved."""
        self.become({id: before for id, (before, _) in self.changes().items()})

    def restore(self, saved: dict[int, str]) -> None:
        """Go back to an earlier copy of `saved`, trusting nothing in memory and reading nothing from the disk."""
        self.saved, self._listings = {}, {}
        self.cast.loaded.clear()
        self.become(saved)

    def read(self, id: int, record: str) -> Any:
        """The campaign or a character, from any record. It stays apart from those in play."""
        model = Campaign if id == CAMPAIGN else self._game.rules.character
        try:
            return model.model_validate_json(record, context=self._game.kinds)
        except ValidationError as error:
            # It has passed its checksum, so it is as it was saved.
            raise Unplayable(
                f"Record {id} of {self.file.path} can't be read ({masked(error.errors()[0]['msg'])[:120]}), and the "
                "file has been left untouched. That may be a bug in Aftermath, so please report it."
            ) from None

    def _load(self, id: int, record: str) -> Any:
        loaded = self.read(id, record)
        self._note(id, loaded, _record(loaded))
        return loaded

    def _note(self, id: int, model: Campaign | Character, record: str) -> None:
        self.saved[id] = record
        if isinstance(model, Character):
            self._levels[id] = levels.level_of(self.game, model)
            self._listings[id] = model.name, model.added_as, model.npc, model.status, model.on_table
        else:
            self._now, model.game = model.clock.now, self._kept

    def _note_game(self, record: str) -> None:
        self.saved[GAME] = record
        self.campaign.game = self._kept = game_in(record)
