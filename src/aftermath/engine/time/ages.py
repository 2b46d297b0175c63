"""Ages follow the clock: a birthday is the date on which the age was set, or with no calendar, every 365 days."""

from collections.abc import Iterator
from contextlib import contextmanager

from aftermath.engine import limits
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.time.clock import DAY, Clock
from aftermath.engine.time.timers import Timer
from aftermath.engine.triggers import AGES


class Birthday(Timer):
    kind = "birthday"
    rank = 90
    freezes = False

    def fire(self, play: Play, owner: Character) -> None:
        years = play.clock.years_since(owner.birthday)
        owner.birthday = play.clock.anniversary(owner.birthday, years)
        owner.timers.append(Birthday(due=play.clock.anniversary(owner.birthday)))
        grow_older(play, owner, years)


def set_age(play: Play, character: Character, age: int | None, since: int | None = None) -> None:
    """They reached it now, or else at the minute `since`."""
    character.age = age
    character.birthday = play.clock.now if since is None else since
    character.drop_timers(Birthday)
    if age is not None and character.status in ("active", "removed"):
        character.timers.append(Birthday(due=play.clock.anniversary(character.birthday)))


def grow_older(play: Play, character: Character, years: int) -> None:
    """Add years, with all that the rules make follow. An unknown age stays unknown."""
    if character.age is not None:
        character.age += years
        AGES.comes(play, character, character.age - years)


@contextmanager
def kept(play: Play) -> Iterator[None]:
    """Whatever happens to the calendar inside, everyone keeps their age, and the share of a year that they have had."""
    before = play.clock.model_copy()
    yield
    if before.dating is None and play.clock.dating is None:
        return
    away = [play.cast.named(name) for name in play.cast.archive.latest(("removed", "retired"), limits.ID)]
    for character in (*play.cast.in_play, *away):
        if character is None or character.age is None:
            continue
        character.birthday = _moved(character.birthday, before, play.clock)
        for timer in character.timers_of(Birthday):
            timer.due = play.clock.anniversary(character.birthday)


def _moved(birthday: int, before: Clock, after: Clock) -> int:
    years = before.years_since(birthday)
    if before.year_length != after.year_length:
        lived = before.now - before.anniversary(birthday, years)
        birthday = after.anniversary(after.now - lived * after.year_length // before.year_length, -years)
    # Leap days may now fall elsewhere.
    while after.years_since(birthday) > years:
        birthday += DAY
    while after.years_since(birthday) < years:
        birthday -= DAY
    return birthday
