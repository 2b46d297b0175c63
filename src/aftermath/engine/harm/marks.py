"""Giving a character a lasting mark, and mending it."""

from typing import TypeVar

from aftermath.engine import limits
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.marks import Mark

M = TypeVar("M", bound=Mark)


def give(play: Play, bearer: Character, mark: M, is_old: bool = False) -> M:
    """It is dated today, unless it `is_old`. The caller logs it, in the mark's `entry`."""
    mark.day = None if is_old else play.clock.day
    mark.seen = not (bearer.npc or bearer.unseen)
    bearer.lasting_marks.append(mark)
    # A record is saved whole in every step that changes it, so the oldest of the mended are left to the chronicle.
    mended = [each for each in bearer.lasting_marks if each.mended is not None]
    for each in mended[: -limits.MENDED_MARKS]:
        erase(bearer, each)
    return mark


def mend(play: Play, mark: Mark) -> None:
    mark.mended = play.clock.day


def erase(bearer: Character, mark: Mark) -> None:
    """It never was."""
    bearer.lasting_marks = [each for each in bearer.lasting_marks if each is not mark]
