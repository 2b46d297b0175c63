"""A file's timers."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Self

from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.amounts import worked_out
from aftermath.engine.state.marks import Mark
from aftermath.engine.time import pauses
from aftermath.engine.time.timers import Recurring, Timer
from aftermath.rules.from_file import playing
from aftermath.rules.from_file.effects import Run
from aftermath.rules.from_file.expressions import broken, holds
from aftermath.rules.from_file.format import Effect
from aftermath.rules.from_file.sheet import FileCharacter, FilePlay, Sheet, book_of, sheet
from aftermath.rules.from_file.values import read_minutes

_MOST_TIMERS = 200


class Named(Timer):
    """One of the file's timers."""

    # Before a rest that ends in the same minute.
    rank = 8
    name: str
    public: bool = False

    @property
    def is_secret(self) -> bool:  # type: ignore[override]
        return not self.public

    @property
    def is_public(self) -> bool:  # type: ignore[override]
        return self.public

    def fire(self, play: FilePlay, owner: FileCharacter) -> None:
        timer, was_unable = book_of(play).timers[self.name], play.rules.unable(owner)
        playing.play_effects(play, owner, timer.do)
        if owner.in_play and not owner.npc and not was_unable and play.rules.unable(owner):
            play.pause("{who} can no longer act.", owner)

    def describe(self, play: FilePlay, owner: FileCharacter) -> str | None:
        values, timer = sheet(play, owner), book_of(play).timers[self.name]
        label = timer.words if timer.label is None and not timer.every else values.worded(timer.label)
        return f"{label or timer.words}, and DIES" if _kills(values, self.name) else label or None


@lru_cache(maxsize=512)
def _kills(values: Sheet, name: str) -> bool:
    timer = values.book.timers[name]
    try:
        return holds(timer.while_, values) and Run(values).through(timer.do).death is not None
    except Refusal:
        return False


class Started(Named):
    kind = "started"


class Repeating(Named, Recurring):
    kind = "repeating"

    @classmethod
    def wanted(cls, play: FilePlay, owner: FileCharacter) -> Iterable[Self]:
        values = sheet(play, owner)
        timers = ((name, timer) for name, timer in values.book.timers.items() if timer.every)
        running = ((name, timer) for name, timer in timers if holds(timer.while_, values))
        return [cls.after(play, timer.every, name=name, public=timer.public) for name, timer in running]

    @property
    def effect(self) -> str:
        return self.name


class LastChance(Recurring):
    """Time stops a minute before a timer kills a player character, unless the GM waited for just that moment."""

    kind = "last-chance"
    rank = 0
    is_secret = True
    deadline: int

    @classmethod
    def wanted(cls, play: FilePlay, owner: FileCharacter) -> Iterable[Self]:
        return [cls(due=due - 1, deadline=due) for due in _deadlines(play, owner) if due - 1 > play.clock.now]

    def fire(self, play: FilePlay, owner: FileCharacter) -> None:
        skip = play.campaign.skip
        if skip and skip.last_minute(play) + skip.is_long(play) > self.deadline:
            play.pause("In a minute, death comes to {who}, unless something is done.", owner, self.kind)


def _deadlines(play: FilePlay, owner: FileCharacter) -> list[int]:
    return [each.due for each in owner.timers_of(Named) if not owner.npc and _kills(sheet(play, owner), each.name)]


class Mending(Timer):
    """Of the mark that has this entry."""

    kind = "mending"
    entry: int | None

    def _marks(self, owner: FileCharacter) -> list[Mark]:
        return [mark for mark in owner.marks_of(Mark) if mark.entry == self.entry]

    def fire(self, play: FilePlay, owner: FileCharacter) -> None:
        playing.mend(play, owner, self._marks(owner))

    def describe(self, play: FilePlay, owner: FileCharacter) -> str | None:
        return next((f"{mark.what} mends" for mark in self._marks(owner)), None)


def start(play: FilePlay, owner: FileCharacter, effect: Effect, after: str, entry: int | None) -> None:
    """The effect's timer, or else that of its mark, which has the `entry`."""
    owner.require_room(owner.timers, _MOST_TIMERS, "timers", "Let some run out first")
    try:
        minutes = read_minutes(after)
    except ValueError as error:
        raise broken(effect.where, error) from None
    with worked_out(play, {"minutes": minutes}, owner) as worked:
        due = play.clock.now + worked["minutes"]
    timer = book_of(play).timers.get(effect.start)
    owner.timers.append(
        Started(due=due, name=timer.name, public=timer.public) if timer else Mending(due=due, entry=entry)
    )


def drop_the_lapsed(play: FilePlay, owner: FileCharacter) -> None:
    for started in owner.timers_of(Started) if owner.timers else ():
        if not holds(book_of(play).timers[started.name].while_, sheet(play, owner)):
            owner.drop_timers(Started, name=started.name)
    if play.campaign.skip and play.campaign.skip.reasons and not _deadlines(play, owner):
        pauses.decided(play, owner, LastChance.kind)
