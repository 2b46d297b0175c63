"""A saved step, made ready to be played again."""

import json
from collections.abc import Callable
from functools import cached_property
from typing import Any, NamedTuple

from aftermath import rules
from aftermath.engine import flow
from aftermath.engine.calendars import adoption
from aftermath.engine.calendars.calendar import unpacked
from aftermath.engine.characters.enrolment import enrol
from aftermath.engine.play import Play
from aftermath.engine.rolls.dice import Thrown
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.campaign import Campaign
from aftermath.language.parser import answering
from aftermath.language.recorded import Line, record
from aftermath.stepper import Stepper, perform
from aftermath.store.campaign.file import CAMPAIGN
from aftermath.store.campaign.history import Changes


class Traced(NamedTuple):
    """What playing a step again unchanged shows: the purpose of each of its dice, and the subjects that it began."""

    dice: list[Thrown]
    begun: list[tuple[int, str]]


class OldStep:
    def __init__(self, stepper: Stepper, id: int, traced: Traced | None = None) -> None:
        self._stepper, self._read = stepper, stepper.records.read
        self.step = stepper.history.step(id)
        self.line = stepper.line_of(self.step)
        self.only_answers = self.line is not None and self.line.only_answers
        self.goes_on = self.line is not None and self.line.goes_on
        saved = json.loads(self.step.dice or "[]")
        self.traced = traced or Traced([Thrown(who, kind, dice, tuple(kept)) for who, kind, dice, kept in saved], [])

    @cached_property
    def changes(self) -> Changes:
        return self._stepper.history.changes(self.step.id)

    @cached_property
    def campaign(self) -> Campaign | None:
        """As the step left it, if it changed it."""
        return self._read(CAMPAIGN, self.changes[CAMPAIGN][1]) if CAMPAIGN in self.changes else None

    @cached_property
    def _owed_before(self) -> list[Owed]:
        return self._read(CAMPAIGN, self.changes[CAMPAIGN][0]).owed if CAMPAIGN in self.changes else []

    @cached_property
    def answered(self) -> Owed | None:
        """What it answered, if it is an answer."""
        if not (self.line and self.line.roll):
            return None
        return self.line.item(self._owed_before or campaign_after(self._stepper, self.step.parent).owed)

    @cached_property
    def minute(self) -> int:
        """When it was taken."""
        return campaign_after(self._stepper, self.step.parent).clock.now

    @property
    def raised(self) -> list[Owed]:
        """What it left owed that was not owed before."""
        owed = self.campaign.owed if self.campaign else []
        return [item for item in owed if all(item.id != other.id for other in self._owed_before)]

    @property
    def arrivals(self) -> dict[int, Any]:
        """The characters whom it brought in, by id."""
        return {id: self._read(id, after) for id, (before, after) in sorted(self.changes.items()) if not before}

    @property
    def text(self) -> str:
        return self.line.text(self._stepper.game) if self.line else self.step.summary

    def forget(self) -> None:
        """A long replay would otherwise hold the whole history in memory."""
        for name in ("changes", "campaign", "_owed_before"):
            vars(self).pop(name, None)

    def keep_ids(self, play: Play, same_roll: Callable[[Owed, Owed], bool] = lambda old, new: True) -> None:
        """An item that is raised again just as it was is the same roll, and keeps its id."""
        owed = play.campaign.owed
        theirs = [item for item in self.raised if all(item.id != other.id for other in owed)]
        for item in (item for item in owed if item.id > play.last_owed):
            alike = (old for old in theirs if same_roll(old, item))
            if same := next((old for old in alike if old.model_copy(update={"id": item.id}) == item), None):
                theirs.remove(same)
                item.id = same.id


def campaign_after(stepper: Stepper, id: int) -> Campaign:
    """As it stood after that step, on its own line of play. For 0, as it began."""
    history = stepper.history
    while id:
        if change := history.changes(id).get(CAMPAIGN):
            campaign: Campaign = stepper.records.read(CAMPAIGN, change[1])
            return campaign
        id = history.step(id).parent
    return Campaign()


def play_line(play: Play, line: Line, item: Owed | None, now_known_as: Callable[[int], int]) -> Line:
    """Gives the line as it now reads. An answer is for `item`, and `now_known_as` gives a character's present id."""
    play.preparations.kept = line.used
    if (minute := line.paused_at) is not None:
        play.wants_pause = lambda play: play.clock.now >= minute
    if line.is_import:
        if line.game:
            rules.adopt(play, line.game)
        if line.calendar:
            adoption.adopt(play, unpacked(line.calendar[0]), line.calendar[1])
        for row in line.roster:
            enrol(play, row)
        flow.settle(play)
        return line
    call = answering(play, item, line.words["answer"]) if item else line.call(play, now_known_as)
    line = record(play, call)
    perform(play, call)
    return line
