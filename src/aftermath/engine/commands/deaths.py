"""The GM's word on life and death."""

from typing import Any

from aftermath.engine.declare.arguments import WHO, Arg, command
from aftermath.engine.declare.values import TEXT
from aftermath.engine.declare.who import Who
from aftermath.engine.play import Play
from aftermath.engine.procedures import ages, joining
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.engine.state.clock import YEAR
from aftermath.engine.state.events import SPARED


@command(
    "kill",
    "Dead by the GM's word: an execution, say",
    WHO,
    Arg("cause", TEXT, "Cause", required=False),
    topic="Fight",
    key="K",
    grave=True,
    aliases=("execute",),
)
def kill(play: Play[Any], who: list[Character], cause: str = "the GM's word") -> None:
    for victim in who:
        play.kill(victim, cause, play.rules.open_story(victim), by_fiat=True)


@command("spare", "Alive again, by the GM's word", Arg("who", Who(among=("dead",)), "Who"), topic="Fight")
def spare(play: Play[Any], who: list[Character]) -> None:
    joining.require_room(play, len(who))
    for character in who:
        if character.death and character.death.final:
            raise Refusal(f"Nothing can revive {character.name}: {character.death.cause}. Only undo takes that back.")
        character.status = "active"
        character.on_table = True
        character.death = None
        birthday = character.birthday
        ages.set_age(play, character, character.age)
        if play.clock.now < birthday + YEAR:
            character.birthday = birthday
            for timer in character.timers_of(ages.Birthday):
                timer.due = birthday + YEAR
        play.log(SPARED, character, f"{character.name} is spared by the GM's word", entry=character.last_fall)
        play.rules.spared(play, character)
