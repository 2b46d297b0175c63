"""The one object that front ends talk to: submit a line, undo, redo, and read the state."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Self

from aftermath import undo
from aftermath.engine import flow
from aftermath.engine.game import Game
from aftermath.engine.play import Play
from aftermath.engine.refusal import Grave, Refusal
from aftermath.engine.rolls.dice import Thrown
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.events import AFTERWORDS, EVENING_ENDED, LEVELS, Event
from aftermath.engine.story import history, publicity
from aftermath.engine.time.waiting import stop
from aftermath.language.parser import Call, is_blank, parse
from aftermath.language.recorded import Line, record
from aftermath.past import Past
from aftermath.stepper import Saved, Stepper, perform
from aftermath.store import faults, library
from aftermath.store.backups.watching import NOT_SAVED, SAVED, STALE, FileWatch, open_for_play
from aftermath.store.campaign.database import Damaged, Locked
from aftermath.store.campaign.file import CAMPAIGN, CampaignFile
from aftermath.store.campaign.header import Place
from aftermath.store.campaign.history import GM
from aftermath.store.campaign.records import Records
from aftermath.store.userfiles.prepared import PreparedFiles

__all__ = ["Damaged", "Locked", "Place", "Receipt", "Table"]

Action = Callable[[Play], None]


@dataclass(eq=False, repr=False)
class Receipt:
    """What a call did: the events that it logged, and its replies, which are shown once."""

    events: list[Event] = field(default_factory=list)
    replies: list[str] = field(default_factory=list)
    # Both, as text and in order.
    lines: list[str] = field(default_factory=list)
    # Of a preview: what the GM should know before Enter, and whether it ends a fight or kills a player character.
    # A fix is `grave` if someone now dies, or may.
    cautions: list[str] = field(default_factory=list)
    grave: bool = False
    # The tracker's own dice.
    thrown: list[Thrown] = field(default_factory=list)

    def add(self, events: list[Event], replies: list[str]) -> None:
        self.events += events
        self.replies += replies
        self.lines += [*(event.told for event in events), *replies]


class _Rehearsed(Exception):
    """Rolls back a transaction that was only to be looked at."""


def _require_readable(file: CampaignFile) -> None:
    """Its rules can load those on the table, and know every kind of event in its log."""
    game = Records(file).game
    if unknown := file.log.kinds() - game.happenings.keys():
        raise ValueError(f"its log holds an unknown kind of event, {unknown.pop()}")


class Table:
    """An open campaign. Every change is on disk before it returns, or is refused and changes nothing."""

    def __init__(self, file: CampaignFile, dice: Random | None = None, now: Callable[[], float] = time.time) -> None:
        self.dice = dice or Random()
        self.now = now
        # Told how many steps a long fix has played, and of how many.
        self.progress: Callable[[int, int], None] = lambda done, total: None
        # Asked as a skip runs on. True pauses it there.
        self.wants_pause: Callable[[Play], bool] | None = None
        # Goes up whenever the state may have changed.
        self.revision = 0
        # Goes up whenever it is read afresh from the file, where a step's id may now be another step's.
        self.loads = 0
        self._author = GM
        try:
            self.preparations = PreparedFiles(file.header.system)
            self.watch = FileWatch(file)
            self.past = Past(self.watch)
            self._load()
        except BaseException:
            file.close()
            raise

    @classmethod
    def open(cls, path: Path, dice: Random | None = None, now: Callable[[], float] = time.time) -> Self:
        return cls(open_for_play(path, _require_readable), dice, now)

    def close(self) -> None:
        self.file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def file(self) -> CampaignFile:
        """Not to be kept: after another program has written, it is a fresh connection."""
        return self.watch.file

    @property
    def game(self) -> Game:
        return self._stepper.game

    @property
    def view(self) -> Play:
        """The state, to read and not to change. Hold characters by id: a later view may have other objects."""
        return self._stepper.play()

    def is_current(self, view: Play) -> bool:
        """Whether a view of this `revision` can still be read. A preview may have spoiled it."""
        return view.campaign is self._stepper.records.campaign

    def record_of(self, id: int = CAMPAIGN) -> object:
        """Of someone in memory, or of the rest of the campaign. It is equal for as long as they are unchanged."""
        return self._stepper.records.saved.get(id)

    @property
    def name(self) -> str:
        return self._stepper.header.name

    @property
    def place(self) -> Place:
        return self._stepper.place

    @property
    def last_saved(self) -> Saved:
        """The last step that was added here, which may no longer be in force."""
        return self._stepper.last_saved

    @property
    def step(self) -> int:
        """The number of the last step in force."""
        return self.file.history.number_of(self.place.head)

    @property
    def steps_waiting(self) -> int:
        """How many old steps a fix has still to play, once a new roll is answered."""
        if not self.place.fix:
            return 0
        from aftermath.mending import fixes

        return fixes.steps_waiting(self._stepper)

    @property
    def path(self) -> Path:
        return self.file.path

    @property
    def trouble(self) -> str:
        """In a word or two, if the file was replaced or no longer holds every step."""
        return "" if self.watch.standing == SAVED else self.watch.standing

    @property
    def is_playable(self) -> bool:
        """The file is there, and sound as far as is known."""
        return self.watch.standing != NOT_SAVED

    def take_alarm(self, closing: bool = False) -> str:
        """What has happened to the file that the GM has yet to be told. Before `closing`, it looks once more."""
        return self.watch.last_look() if closing else self.watch.take_alarm()

    @contextmanager
    def steady(self) -> Iterator[None]:
        """Everything read inside is of one moment, whatever another window writes."""
        with self.file.db.transaction(write=False):
            yield

    def rename(self, name: str) -> Path:
        """Gives the path at which to open it again. Unless the name is refused, this closes it."""
        self.refresh()
        return library.rename(self.file, name)

    def exported(self) -> AbstractContextManager[Iterator[str]]:
        """The whole campaign as JSON, piece by piece."""
        from aftermath.store.export import writing

        return writing.exported(self.file)

    def require_readable(self) -> None:
        _require_readable(self.file)

    def count_branches(self) -> int:
        return len(self._stepper.history.branches())

    def branches(self, which: slice) -> dict[int, str]:
        return undo.describe_branches(self._stepper, which)

    def evening_is_over(self) -> bool:
        """Whether the next step will begin a new evening of play."""
        kinds = self.game.happenings.keys() - {*AFTERWORDS, *(each.kind for each in LEVELS)}
        was_ended = any(each.kind == EVENING_ENDED.kind for each in self.past.latest(1, kinds=kinds))
        return was_ended or self._stepper.evening > self._stepper.header.evening

    def refresh(self, wait: bool = True) -> bool:
        """Catch up with other writers. True if there was anything to catch up with.

        Unless told to `wait`, it leaves a locked file for the next time.
        """
        self.watch.look(wait)
        stale = self._is_behind()
        if stale:
            self._load()
        return stale

    def submit(self, line: str, shown: Owed | None = None, on_screen: bool = False, wary: bool = False) -> Receipt:
        """Apply one line. An answer to a `shown` item, or an undo of what is `on_screen`, is refused if stale.

        If `wary`, a line that ends a fight, or kills a player character with no roll, is refused as `Grave`.
        """
        receipt = Receipt()
        with self._writing(line) as stale:
            if shown is not None and shown not in self.view.campaign.owed:
                raise Refusal("That roll was changed from another window. Look at what is owed now, and answer again.")
            if not is_blank(line):
                self._apply(line, receipt, stale and on_screen, wary)
        return receipt

    def answer_for(self, player: str, item: Owed, answer: str) -> Receipt:
        """Settle an item with a player's own answer, in a step that is credited to them."""
        self._author = f"{player}'s player"
        try:
            return self.submit(f"settle {item.id} {answer}", item)
        finally:
            self._author = GM

    def run(self, lines: Iterable[str]) -> Receipt:
        """Apply lines, all or nothing. Each is its own undo step."""
        receipt = Receipt()
        with self._writing("a script"):
            for number, line in enumerate(lines, 1):
                try:
                    if not is_blank(line):
                        self._apply(line, receipt)
                except Refusal as refusal:
                    raise refusal.about(line, number) from None
        return receipt

    def act(self, summary: str, action: Action, line: Line, keep: bool = True) -> Receipt:
        """Apply a function as one step, for what no typed line can say. `line` is how a fix plays it again."""

        def settled(play: Play) -> None:
            action(play)
            flow.settle(play)

        receipt = Receipt()
        with suppress(_Rehearsed), self._writing(summary):
            self._step(settled, line, receipt, summary)
            if not keep:
                raise _Rehearsed
        return receipt

    def return_to(self, place: Place) -> None:
        """Take back whatever has been done or undone since play stood there."""
        with self._writing("taking back keys") as stale:
            if stale:
                raise Refusal(STALE)
            self._stepper.go_to(place, by_slip=True)

    def preview(self, line: str) -> Receipt:
        """What a line would log and owe, up to its first roll or the first tick of the clock. Nothing is kept."""
        receipt = Receipt()
        try:
            call = parse(self.view, line)
            if call.command.run:
                play = self.view
                owed_before = play.campaign.last_owed
                perform(play, call)
                raised = [item.question(play) for item in play.campaign.owed[:1] if item.id > owed_before]
                receipt.add(play.events, [f"Then {each.brief}" for each in raised])
                receipt.add([], [f"{entry.name}: {entry.text or 'forgotten'}" for _, entry in play.to_prepare])
                receipt.add([], publicity.readers(play, call.command, call.arguments))
                # Undo does not reach what is prepared.
                receipt.cautions, receipt.grave = play.cautions, play.grave or bool(play.to_prepare)
        finally:
            self._stepper.records.discard()
        return receipt

    def begun_on_a_copy(self, line: str) -> Play:
        """For `forecasts.run` to play on. Any skip that the line begins is paused at its first stop."""
        from aftermath.engine.time import forecasts

        play = forecasts.copy_of(self.view)
        play.wants_pause = lambda _: True
        perform(play, parse(play, line))
        return play

    def rehearse(self, line: str) -> Receipt:
        """All that a line would do, on the dice that it would get. Nothing is kept."""
        receipt, dice = Receipt(), self.dice
        self.dice = copy(dice)
        try:
            with suppress(_Rehearsed), self._writing(line):
                self._apply(line, receipt)
                raise _Rehearsed
        finally:
            self.dice = dice
        return receipt

    @contextmanager
    def _writing(self, doing: str) -> Iterator[bool]:
        """One transaction. Gives whether another writer had moved on since the state was last read."""
        committed = None
        try:
            with self.preparations.all_or_nothing(), self.watch.writing(self._refresh_to_write) as changed:
                stale = changed or self._is_behind()
                if stale:
                    self._load()
                # What a line does must not depend on whom a report has loaded.
                self._stepper.records.release()
                committed = self._stepper.header, dict(self._stepper.records.saved)
                yield stale
            if self._stepper.header != committed[0]:
                self.revision += 1
        except BaseException as error:
            if committed is not None:
                self._stepper.header = committed[0]
                self._stepper.records.restore(committed[1])
                self.revision += 1
            if isinstance(error, Refusal | _Rehearsed) or not isinstance(error, Exception):
                raise
            raise faults.report(error, doing) from error

    def _apply(self, text: str, receipt: Receipt, stale: bool = False, wary: bool = False) -> None:
        view = self.view
        call = parse(view, text)

        def action(play: Play) -> None:
            perform(play, call)
            if wary and play.grave:
                raise Grave("That would end the fight, or kill a player character.")

        if call.command is stop and not view.campaign.skip and self.steps_waiting:
            from aftermath.mending import fixes

            receipt.add([], [fixes.stop(self._stepper)])
        elif call.command.run:
            self._step(action, record(view, call), receipt)
        elif call.command is history.STEPS:
            receipt.add([], undo.list_steps(self._stepper, call.arguments.get("steps", undo.STEPS_LISTED)))
        elif call.command is history.BRANCHES:
            receipt.add([], undo.list_branches(self._stepper))
        elif stale:
            raise Refusal(STALE)
        else:
            receipt.add([], self._move(call, receipt))

    def _step(self, action: Action, line: Line, receipt: Receipt, summary: str = "") -> None:
        stepper = self._stepper
        fix = stepper.history.fix_at(self.place)
        if fix and fix.waiting:
            from aftermath.mending import fixes

            mended = fixes.go_on(stepper, action, line, summary, self._author, self.dice, self.progress)
            play, report, receipt.grave = mended
        else:
            play, report = stepper.play(self.dice), []
            play.wants_pause = self.wants_pause
            action(play)
            stepper.save(play, line, summary, author=self._author)
        self._save_prepared(play)
        receipt.thrown += play.thrown
        receipt.add(play.events, [*play.cautions, *play.replies, *report])

    def _move(self, call: Call, receipt: Receipt) -> list[str]:
        """Undo, redo, branch, fix or omit."""
        given = call.arguments
        if call.command is history.BRANCH:
            return [undo.go_to_branch(self._stepper, given["number"])]
        if call.command in (history.UNDO, history.REDO):
            return [undo.rewind(self._stepper, given.get("steps", 1), forward=call.command is history.REDO)]
        from aftermath.mending import fixes

        mended = fixes.mend(self._stepper, given["step"], given.get("line"), self.dice, self.progress)
        play, report, receipt.grave = mended
        self._save_prepared(play)
        return report

    def _save_prepared(self, play: Play) -> None:
        for section, entry in play.to_prepare:
            self.preparations.put_all(section, [entry])

    def _refresh_to_write(self) -> None:
        """A line that was meant for the steps on screen is not applied to a file that lacks them."""
        swaps = self.watch.swaps
        self.refresh()
        if self.watch.swaps != swaps:
            raise Refusal(f"Nothing was done. {self.watch.take_alarm()}")

    def _is_behind(self) -> bool:
        return self._stepper.file is not self.file or self._stepper.header != self.watch.header

    def _load(self) -> None:
        with self.file.db.transaction(write=False):
            self._stepper = Stepper(self.file, self.preparations, lambda: self.now())
        self.loads += 1
        self.revision += 1
