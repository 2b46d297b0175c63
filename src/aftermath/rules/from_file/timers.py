"""A file's timers."""

from collections.abc import Iterable
from typing import Self

from aftermath.engine.time.timers import Recurring, Timer
from aftermath.rules.from_file import playing
from aftermath.rules.from_file.effects import Run
from aftermath.rules.from_file.expressions import Text, broken
from aftermath.rules.from_file.format import read_minutes
from aftermath.rules.from_file.sheet import FileCharacter, FilePlay, book_of, sheet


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
        playing.play_effects(play, owner, timer.do, f"timers.{self.name}")
        if owner.in_play and not owner.npc and not was_unable and play.rules.unable(owner):
            play.pause("{who} can no longer act.", owner)

    def describe(self, play: FilePlay, owner: FileCharacter) -> str | None:
        timer = book_of(play).timers.get(self.name)
        return sheet(play, owner).worded(timer.label, self.public) if timer and timer.label else None


class Started(Named):
    kind = "started"


class Repeating(Named, Recurring):
    kind = "repeating"

    @classmethod
    def wanted(cls, play: FilePlay, owner: FileCharacter) -> Iterable[Self]:
        values = sheet(play, owner)
        timers = ((name, timer) for name, timer in values.book.timers.items() if timer.every)
        running = ((name, timer) for name, timer in timers if not timer.while_ or timer.while_(values))
        return [cls.after(play, timer.every, name=name, public=timer.public) for name, timer in running]

    @property
    def effect(self) -> str:
        return self.name


def start(play: FilePlay, owner: FileCharacter, name: str, after: Text, run: Run) -> None:
    """In place of any of that name."""
    try:
        minutes = read_minutes(after(run))
    except ValueError as error:
        raise broken(run.rule, str(error).rstrip(".")) from None
    owner.drop_timers(Started, name=name)
    owner.timers.append(Started(due=play.clock.now + minutes, name=name, public=run.book.timers[name].public))


def drop_the_lapsed(play: FilePlay, owner: FileCharacter) -> None:
    for started in owner.timers_of(Started) if owner.timers else ():
        timer = book_of(play).timers.get(started.name)
        if timer is None or (timer.while_ and not timer.while_(sheet(play, owner))):
            owner.drop_timers(Started, name=started.name)
