"""A saved step, made ready to be played again."""

import json
from collections.abc import Callable
from functools import cached_property
from typing import Any

from aftermath.engine import flow
from aftermath.engine.calendars import adoption
from aftermath.engine.calendars.calendar import unpacked
from aftermath.engine.play import Play
from aftermath.engine.procedures.enrolment import enrol
from aftermath.engine.rolls.dice import Thrown
from aftermath.engine.state.campaign import Campaign
from aftermath.language.parser import answering
from aftermath.language.recorded import Line, Roll, record
from aftermath.stepper import Stepper, perform
from aftermath.store.campaign.changes import CAMPAIGN, Changes

# Told how many steps are done, and of how many.
Progress = Callable[[int, int], None]


class Gone(Exception):
    """A line is about someone or something that is not on this line of play."""


class OldStep:
    def __init__(self, stepper: Stepper, id: int) -> None:
        self._stepper = stepper
        self.step = stepper.history.step(id)
        self.line = stepper.line_of(self.step)
        # What it answered, if it is an answer.
        self.roll = self.line.roll if self.line else None
        self.only_answers = self.line is not None and self.line.only_answers
        self.goes_on = self.line is not None and self.line.goes_on

    @cached_property
    def changes(self) -> Changes:
        return self._stepper.history.changes(self.step.id)

    @property
    def dice(self) -> list[Thrown]:
        return [Thrown(who, kind, dice, tuple(kept)) for who, kind, dice, kept in json.loads(self.step.dice or "[]")]

    @cached_property
    def campaign(self) -> Campaign | None:
        """As the step left it, if it changed it."""
        if CAMPAIGN not in self.changes:
            return None
        return Campaign.model_validate_json(self.changes[CAMPAIGN][1], context=self._stepper.game.kinds)

    @property
    def arrivals(self) -> dict[int, str]:
        """The id and name of each character whom it brought in."""
        return {id: json.loads(after)["name"] for id, (before, after) in sorted(self.changes.items()) if not before}

    @property
    def text(self) -> str:
        return self.line.text(self._stepper.game) if self.line else self.step.summary

    def forget(self) -> None:
        """A long replay would otherwise hold the whole history in memory."""
        vars(self).pop("changes", None)
        vars(self).pop("campaign", None)

    def keep_ids(self, play: Play[Any]) -> None:
        """An item that is raised again just as it was is the same roll, and keeps its id."""
        if self.campaign is None:
            return
        owed = play.campaign.owed
        theirs = [item for item in self.campaign.owed if all(item.id != other.id for other in owed)]
        for item in (item for item in owed if item.id > play.last_owed):
            if same := next((old for old in theirs if old.model_copy(update={"id": item.id}) == item), None):
                theirs.remove(same)
                item.id = same.id


def play_line(play: Play[Any], line: Line, now_known_as: Callable[[int], int]) -> Line:
    """Gives the line as it now reads. `now_known_as` gives the id that a character has on this line of play."""
    if (minute := line.paused_at) is not None:
        play.wants_pause = lambda play: play.clock.now >= minute
    if line.is_import:
        if line.calendar:
            adoption.adopt(play, unpacked(line.calendar[0]), line.calendar[1])
        for row in line.roster:
            enrol(play, row)
        flow.settle(play)
        return line
    if line.roll is None:
        call = line.call(play, now_known_as)
    elif item := line.item(play, roll_now(line.roll, now_known_as)):
        call = answering(play, item, line.words["answer"])
    else:
        raise Gone("it is no longer owed")
    line = record(play, call)
    perform(play, call)
    return line


def roll_now(roll: Roll, now_known_as: Callable[[int], int]) -> Roll:
    return Roll(roll.likeness, roll.who and now_known_as(roll.who), roll.about and now_known_as(roll.about))
