"""The one object that front ends talk to: submit a line, undo, redo, and read the state."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any, Self

from aftermath import rules
from aftermath.engine import amounts, flow
from aftermath.engine.commands.steps import REDO
from aftermath.engine.declarations import Field
from aftermath.engine.events import Event
from aftermath.engine.owed import Owed
from aftermath.engine.play import Play
from aftermath.engine.refusal import Grave, Refusal
from aftermath.engine.text import plural
from aftermath.language.parser import Call, is_blank, parse
from aftermath.store import faults
from aftermath.store.file import CampaignFile
from aftermath.store.records import Records
from aftermath.store.shelf import FolderShelf

Action = Callable[[Play[Any]], None]
_STALE = "Another window has just changed the campaign. Look at the log, and press the key again."


@dataclass
class Outcome:
    """What a call did: the events that it logged, and its replies, which are shown once."""

    events: list[Event] = field(default_factory=list)
    replies: list[str] = field(default_factory=list)
    # Both, as text and in order.
    lines: list[str] = field(default_factory=list)
    # Of a preview: what the GM should know before Enter, and whether it ends a fight or kills a player character.
    cautions: list[str] = field(default_factory=list)
    grave: bool = False

    def add(self, events: list[Event], replies: list[str]) -> None:
        self.events += events
        self.replies += replies
        self.lines += [*(event.told for event in events), *replies]


class Table:
    """An open campaign. Every change is on disk before it returns, or is refused and changes nothing."""

    def __init__(self, file: CampaignFile, dice: Random | None = None, now: Callable[[], float] = time.time) -> None:
        self.file = file
        self.dice = dice or Random()
        self.now = now
        # Goes up whenever the state may have changed.
        self.revision = 0
        try:
            self.game = rules.load(file.system)
            self.shelf = FolderShelf(self.game.system)
            self._load()
        except Refusal:
            file.close()
            raise

    @classmethod
    def open(cls, path: Path, dice: Random | None = None, now: Callable[[], float] = time.time) -> Self:
        return cls(CampaignFile.open(path), dice, now)

    def close(self) -> None:
        self.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def view(self) -> Play[Any]:
        """The state, to read and not to change. Hold characters by id: a later view may have other objects."""
        return self._play(None)

    def evening_is_over(self) -> bool:
        """Whether the next step will begin a new evening of play."""
        return self.file.evening_at(self.now()) > self.file.evening_at(0)

    def refresh(self, wait: bool = True) -> bool:
        """Catch up with other writers. True if there was anything to catch up with.

        Unless told to `wait`, it leaves a locked file for the next time.
        """
        if not self.file.db.connection.in_transaction and self._follow_replacement():
            return True
        version = self.file.data_version if wait else self.file.db.value_unless_locked("PRAGMA data_version")
        if version is None or version == self._data_version:
            return False
        self._load()
        return True

    def submit(self, line: str, shown: Owed | None = None, on_screen: bool = False, wary: bool = False) -> Outcome:
        """Apply one line. An answer to a `shown` item, or an undo of what is `on_screen`, is refused if stale.

        If `wary`, a line that ends a fight, or kills a player character with no roll, is refused as `Grave`.
        """
        outcome = Outcome()
        with self._writing(line) as stale:
            if shown is not None and shown not in self._records.campaign.owed:
                raise Refusal("That roll was changed from another window. Look at what is owed now, and answer again.")
            if not is_blank(line):
                self._apply(line, outcome, stale and on_screen, wary)
        return outcome

    def return_to(self, place: int) -> None:
        """Take back whatever has been done or undone since the history stood at `place`."""
        with self._writing("taking back keys") as stale:
            if stale:
                raise Refusal(_STALE)
            if place != self.place:
                self._rewind(abs(place - self.place), forward=place > self.place)

    def run(self, lines: Iterable[str]) -> Outcome:
        """Apply lines, all or nothing. Each is its own undo step."""
        outcome = Outcome()
        with self._writing("a script"):
            for number, line in enumerate(lines, 1):
                try:
                    if not is_blank(line):
                        self._apply(line, outcome)
                except Refusal as refusal:
                    raise refusal.about(line, number) from None
        return outcome

    def act(self, summary: str, action: Action) -> Outcome:
        """Apply a function as one step, for what no single line can say."""
        outcome = Outcome()
        with self._writing(summary):
            self._step(action, outcome, summary)
        return outcome

    def preview(self, line: str) -> Outcome:
        """What a line would log and owe, up to its first roll or the first tick of the clock. Nothing is kept."""
        outcome = Outcome()
        try:
            call = parse(self.view, line)
            if call.command.run:
                play = self._play(None)
                owed_before = play.campaign.last_owed
                _perform(call, play)
                flow.settle(play)
                raised = [item.question(play) for item in play.campaign.owed[:1] if item.id > owed_before]
                outcome.add(play.events, [f"Then {each.brief}" for each in raised])
                outcome.cautions = play.cautions
                outcome.grave = play.grave
                outcome.add([], [f"{entry.name}: {entry.text or 'forgotten'}" for _, entry in play.shelved])
        finally:
            self._records.discard()
        return outcome

    @contextmanager
    def _writing(self, doing: str) -> Iterator[bool]:
        """One transaction. Gives whether another writer had moved on since the state was last read."""
        committed = None
        try:
            replaced = self._follow_replacement()
            with self.shelf.all_or_nothing(), self.file.db.transaction():
                stale = self.refresh() or replaced
                committed = dict(self._records.saved)
                yield stale
                place = self.file.cursor
            self.place = place
        except BaseException as error:
            if committed is not None:
                self._records.restore(committed)
                self.revision += 1
            if isinstance(error, Refusal) or not isinstance(error, Exception):
                raise
            raise faults.report(error, doing) from error

    def _apply(self, line: str, outcome: Outcome, stale: bool = False, wary: bool = False) -> None:
        call = parse(self.view, line)
        if call.command.run:
            self._step(lambda play: _perform(call, play), outcome, wary=wary)
        elif stale:
            raise Refusal(_STALE)
        else:
            outcome.add([], [self._rewind(call.arguments.get("steps", 1), forward=call.command is REDO)])

    def _step(self, action: Action, outcome: Outcome, summary: str = "", wary: bool = False) -> None:
        play = self._play(self.dice)
        action(play)
        flow.settle(play)
        if wary and play.grave:
            raise Grave("That would end the fight, or kill a player character.")
        changes = self._records.changes()
        if changes or play.events:
            self.file.add_step(summary or _summarize(play.events), self.now(), changes, play.events)
            self._records.keep(changes)
            self.revision += 1
        for section, entry in play.shelved:
            self.shelf.put(section, entry)
        outcome.add(play.events, [*play.cautions, *play.replies])

    def _rewind(self, count: int, forward: bool) -> str:
        verb = "redo" if forward else "undo"
        tonight = self.file.evening_at(self.now())
        for done in range(count):
            step = self.file.step(self.file.cursor + forward)
            if step is None:
                raise Refusal(f"Can {verb} only {plural(done, 'step')}." if done else f"There is nothing to {verb}.")
            self.revision += 1
            self._records.become(self.file.cross(step, forward))
            last = step
        steps = f" {count} steps, {'up' if forward else 'back'} to" if count > 1 else ""
        earlier = " from an earlier evening" if last.evening < tonight else ""
        return f"{'Redid' if forward else 'Undid'}{steps}{earlier}: {last.summary}"

    def _follow_replacement(self) -> bool:
        """A restore, or a program that syncs the folder, may have put another file at the same path."""
        if not self.file.db.replaced:
            return False
        newcomer = Table.open(self.file.path)
        if newcomer.game is not self.game:
            newcomer.close()
            raise Refusal("The campaign file was replaced by one of another game. Quit, and open it again.")
        self.file.close()
        self.file = newcomer.file
        self._load()
        return True

    def _load(self) -> None:
        with self.file.db.transaction(write=False):
            self.name = self.file.name
            self._records = Records(self.file, self.game)
            self.place = self.file.cursor
            self._data_version = self.file.data_version
        self.revision += 1

    def _play(self, dice: Random | None) -> Play[Any]:
        return Play(self.game, self._records.campaign, self._records.cast, self.shelf, dice)


def _perform(call: Call, play: Play[Any]) -> None:
    if call.command.run:
        # A sheet's fields are rolled for each character, by the command.
        fields = {arg.keyword for arg in call.command.args if isinstance(arg, Field)} | {"others"}
        sheet = {keyword: value for keyword, value in call.arguments.items() if keyword in fields}
        own = {keyword: value for keyword, value in call.arguments.items() if keyword not in fields}
        with amounts.worked_out(play, own) as plain:
            call.command.run(play, **plain, **sheet)


def _summarize(events: list[Event]) -> str:
    return events[0].told[:200] if events else "a change with no log line"
