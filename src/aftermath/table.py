"""The one object that front ends talk to: submit a line, undo, redo, and read the state."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from pathlib import Path
from random import Random
from typing import Self

from aftermath import applying, undo
from aftermath.applying import Applier, Receipt
from aftermath.engine import flow
from aftermath.engine.game import Game
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.events import AFTERWORDS, EVENING_ENDED, LEVELS
from aftermath.language.parser import parse
from aftermath.language.recorded import Line
from aftermath.past import Past
from aftermath.stepper import Action, Progress, Saved, Stepper, perform
from aftermath.store import faults, library
from aftermath.store.backups.watching import NOT_SAVED, SAVED, STALE, FileWatch, open_for_play
from aftermath.store.campaign.database import Damaged, Locked
from aftermath.store.campaign.file import CAMPAIGN, CampaignFile
from aftermath.store.campaign.header import Place
from aftermath.store.campaign.history import GM
from aftermath.store.campaign.records import Records
from aftermath.store.userfiles.prepared import PreparedFiles

__all__ = ["Damaged", "Locked", "Place", "Receipt", "Table"]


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
        # Of a long fix.
        self.progress: Progress = lambda done, total: None
        # Asked as a skip runs on. True pauses it there.
        self.wants_pause: Callable[[Play], bool] | None = None
        # Goes up whenever the state may have changed.
        self.revision = 0
        # Goes up whenever it is read afresh from the file, where a step's id may now be another step's.
        self.loads = 0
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
        return applying.steps_waiting(self._stepper)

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

    def submit(
        self, line: str, shown: Owed | None = None, on_screen: bool = False, wary: bool = False, author: str = GM
    ) -> Receipt:
        """Apply one line. An answer to a `shown` item, or an undo of what is `on_screen`, is refused if stale.

        If `wary`, a line that ends a fight, or kills a player character with no roll, is refused as `Grave`.
        """
        with self._writing(line) as applier:
            if shown is not None and shown not in self.view.campaign.owed:
                raise Refusal("That roll was changed from another window. Look at what is owed now, and answer again.")
            applier.apply(line, on_screen, wary, author)
        return applier.receipt

    def answer_for(self, player: str, item: Owed, answer: str) -> Receipt:
        """Settle an item with a player's own answer, in a step that is credited to them."""
        return self.submit(f"settle {item.id} {answer}", item, author=f"{player}'s player")

    def run(self, lines: Iterable[str]) -> Receipt:
        """Apply lines, all or nothing. Each is its own undo step."""
        with self._writing("a script") as applier:
            for number, line in enumerate(lines, 1):
                try:
                    applier.apply(line)
                except Refusal as refusal:
                    raise refusal.about(line, number) from None
        return applier.receipt

    def act(
        self, summary: str, action: Action, line: Line, keep: bool = True, review: Action = lambda play: None
    ) -> Receipt:
        """Apply a function as one step, for what no typed line can say. `line` is how a fix plays it again.

        `review` sees all that followed from it, and may still refuse.
        """

        def settled(play: Play) -> None:
            action(play)
            flow.settle(play)
            review(play)

        with self._writing(summary, keep) as applier:
            applier.take_step(settled, line, summary)
        return applier.receipt

    def return_to(self, place: Place) -> None:
        """Take back whatever has been done or undone since play stood there."""
        with self._writing("taking back keys") as applier:
            if applier.stale:
                raise Refusal(STALE)
            self._stepper.go_to(place, by_slip=True)

    def preview(self, line: str) -> Receipt:
        """What a line would log and owe, up to its first roll or the first tick of the clock. Nothing is kept."""
        return applying.preview(self._stepper, line)

    def begun_on_a_copy(self, line: str) -> Play:
        """For `forecasts.run` to play on. Any skip that the line begins is paused at its first stop."""
        from aftermath.engine.time import forecasts

        play = forecasts.copy_of(self.view)
        play.wants_pause = lambda _: True
        perform(play, parse(play, line))
        return play

    def rehearse(self, line: str) -> Receipt:
        """All that a line would do, on the dice that it would get. Nothing is kept."""
        with self._writing(line, keep=False) as applier:
            applier.dice = copy(self.dice)
            applier.apply(line)
        return applier.receipt

    @contextmanager
    def _writing(self, doing: str, keep: bool = True) -> Iterator[Applier]:
        """One transaction. If it fails, or is not one to `keep`, memory goes back with the file."""
        committed = None
        try:
            with self.preparations.all_or_nothing(), self.watch.writing(self._refresh_to_write) as changed:
                stale = changed or self._is_behind()
                if stale:
                    self._load()
                # What a line does must not depend on whom a report has loaded.
                self._stepper.records.release()
                committed = self._stepper.header, dict(self._stepper.records.saved)
                yield Applier(self._stepper, stale, self.dice, self.progress, self.wants_pause)
                if not keep:
                    raise _Rehearsed
            if self._stepper.header != committed[0]:
                self.revision += 1
        except BaseException as error:
            if committed is not None:
                self._stepper.header = committed[0]
                self._stepper.records.restore(committed[1])
                self.revision += 1
            if isinstance(error, _Rehearsed):
                return
            if isinstance(error, Refusal) or not isinstance(error, Exception):
                raise
            raise faults.report(error, doing) from error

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
