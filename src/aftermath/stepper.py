"""Taking one step in an open campaign, or moving to another, inside a transaction that the caller holds."""

import json
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from pydantic import ValidationError

from aftermath.engine import flow
from aftermath.engine.camp import watches
from aftermath.engine.declare.arguments import Field
from aftermath.engine.game import Game
from aftermath.engine.play import Play
from aftermath.engine.rolls import amounts
from aftermath.engine.state.character import identity
from aftermath.engine.state.events import Event
from aftermath.engine.story import publicity
from aftermath.language.parser import Call
from aftermath.language.recorded import Line
from aftermath.store.campaign.database import Damaged
from aftermath.store.campaign.file import CampaignFile
from aftermath.store.campaign.header import Header, Place
from aftermath.store.campaign.history import GM, Step
from aftermath.store.campaign.records import Records
from aftermath.store.userfiles.prepared import PreparedFiles

_SUMMARY_LENGTH = 200

Action = Callable[[Play], None]
# Told how many steps are done, and of how many.
Progress = Callable[[int, int], None]


class Saved(NamedTuple):
    """A step that has been added, with its log."""

    id: int = 0
    parent: int = 0
    events: Sequence[Event] = ()


class Stepper:
    def __init__(self, file: CampaignFile, preparations: PreparedFiles, now: Callable[[], float]) -> None:
        self.file, self.preparations, self.now = file, preparations, now
        self.history = file.history
        self.header = file.header
        self.records = Records(file)
        self.last_saved = Saved()

    @property
    def game(self) -> Game:
        return self.records.game

    @property
    def place(self) -> Place:
        return self.header.place

    @property
    def evening(self) -> int:
        """The evening of play that a step taken now would belong to."""
        return self.history.evening_at(self.now(), self.header)

    @property
    def bookmark(self) -> str:
        """As JSON, how far a fix has got, if one waits here."""
        fix = self.history.fix_at(self.place)
        return fix.waiting if fix else ""

    def play(self, dice: Random | None = None) -> Play:
        play = Play(self.game, self.records.campaign, self.records.cast, self.preparations, dice)
        play.last_owed = self.header.last_owed
        return play

    def line_of(self, step: Step) -> Line | None:
        """A step from format 1 has none."""
        try:
            return Line.model_validate_json(step.line) if step.line else None
        except ValidationError:
            raise Damaged(self.file.path, f"the line of step {step.id} is unreadable") from None

    def save(self, play: Play, line: Line, summary: str = "", like: Step | None = None, author: str = GM) -> bool:
        """Add what has been played as a step, unless it did nothing. One played again is dated `like` the old one."""
        self._give_identities(play, in_a_fix=like is not None)
        changes = self.records.changes(to_save=True)
        if not (changes or play.events):
            return False
        used = play.preparations.packed()
        line = line.model_copy(update={"paused_at": play.paused_at, "halted_after": play.halted_after, "used": used})
        standing = self.header
        if like:
            at, evening, author = like.at, like.evening, like.author
        else:
            at = self.now()
            evening = self.history.evening_at(at, standing)
            standing = standing._replace(evening=evening, played_at=at)
        summary = summary or (play.events[0].told[:_SUMMARY_LENGTH] if play.events else "a change with no log line")
        dice = json.dumps([each[:4] for each in play.thrown], separators=(",", ":")) if play.thrown else ""
        step = Step(
            0, self.place.head, 0, at, evening, author, summary, line.model_dump_json(exclude_defaults=True), dice
        )
        levels = self.records.keep(changes, play.events)
        head = self.history.add(step, changes, play.events + levels)
        self.last_saved = Saved(head, step.parent, play.events)
        last_owed = max(standing.last_owed, play.campaign.last_owed)
        self._stand(standing._replace(place=Place(head, self.place.fix), last_owed=last_owed))
        return True

    def go_to(self, place: Place, by_slip: bool = False) -> None:
        """The line that is left stays as a branch."""
        if place.head != self.place.head:
            self.history.leave(self.place.head, self.now(), by_slip)
            self.records.go_to(self.history.travel(place.head))
        self._stand(self.header._replace(place=place))

    def _give_identities(self, play: Play, in_a_fix: bool) -> None:
        """Someone who is added again just as they were, after an undo, is the same. After a fix, an id says nothing."""
        for newcomer in (each for each in play.cast.loaded.values() if not each.identity):
            newcomer.identity = identity(newcomer.id, newcomer.added_as, self.history.fixes_made() + in_a_fix)

    def _stand(self, standing: Header) -> None:
        self.history.stand(standing)
        self.header = standing


def perform(play: Play, call: Call) -> None:
    """Run a command, and all that follows from it."""
    command = call.command
    if command.run is None:
        raise LookupError(f"{command.name} is the table's to carry out")
    # A sheet's fields are rolled for each character, by the command.
    fields = {arg.keyword for arg in command.args if isinstance(arg, Field)} | {"others"}
    sheet = {keyword: value for keyword, value in call.arguments.items() if keyword in fields}
    own = {keyword: value for keyword, value in call.arguments.items() if keyword not in fields}
    watchers = watches.standing(play)
    with publicity.telling(play, command, own):
        with amounts.worked_out(play, own) as plain:
            command.check(play, plain | sheet)
            for arg in command.args:
                if arg.picks:
                    plain[arg.keyword] = arg.picks(play, plain["who"], plain.get(arg.keyword))
            command.run(play, **plain, **sheet)
        flow.settle(play)
    watches.tell_of_changes(play, watchers)
