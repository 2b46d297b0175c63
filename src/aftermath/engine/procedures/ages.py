"""Ages follow the clock: a year is 365 days from when the age was set."""

from typing import Any

from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.clock import YEAR
from aftermath.engine.state.timers import Timer


class Birthday(Timer):
    kind = "birthday"
    rank = 90
    freezes = False

    def fire(self, play: Play[Any], owner: Character) -> None:
        years = (play.clock.now - owner.birthday) // YEAR
        owner.birthday += years * YEAR
        owner.timers.append(Birthday(due=owner.birthday + YEAR))
        grow_older(play, owner, years)


def set_age(play: Play[Any], character: Character, age: int | None) -> None:
    character.age = age
    character.birthday = play.clock.now
    character.drop_timers(Birthday)
    if age is not None and character.status in ("active", "removed"):
        character.timers.append(Birthday(due=play.clock.now + YEAR))


def grow_older(play: Play[Any], character: Character, years: int) -> None:
    """Add years, with all that the rules make follow. An unknown age stays unknown."""
    if character.age is not None:
        character.age += years
        play.rules.aged(play, character, character.age - years)
