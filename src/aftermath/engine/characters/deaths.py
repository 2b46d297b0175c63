"""The GM's word on life and death."""

from collections.abc import Sequence
from typing import Any

from aftermath.engine import triggers
from aftermath.engine.characters import joining
from aftermath.engine.declare.arguments import EACH, Arg, Given, Offer, command
from aftermath.engine.declare.who import Who, begun_by
from aftermath.engine.frozen import frozen
from aftermath.engine.harm.damage import CAUSE
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import SPARED, SUCCEEDED, UNEXPLAINED
from aftermath.engine.time import ages

# How many of the dead a prompt lists. The rest are reached by name.
_LISTED = 20


@command(
    "kill",
    "Dead by the GM's word: an execution, say",
    EACH,
    CAUSE,
    topic="Fight",
    key="f k",
    grave=True,
    aliases=("execute",),
)
def kill(play: Play, victim: Character, cause: str = UNEXPLAINED) -> None:
    play.kill(victim, cause, victim.collapse, by_fiat=True)


@command(
    "successor",
    "Say whom the player of someone dead or retired plays now. Their page leads there",
    Arg("who", Who(many=False, among=("dead", "retired")), "Who"),
    Arg("heir", Who(many=False), "Their player's new character"),
    topic="Characters",
    key="c h",
)
def successor(play: Play, who: Character, heir: Character) -> None:
    if heir.npc or heir.unseen:
        raise Refusal(f"{heir.name} has no page.", "Name one of the party who is not hidden.")
    who.on_table = False
    play.log(SUCCEEDED, who, f"{heir.name} succeeds {who.name}", by=heir)


def _doomed(play: Play) -> dict[int, str]:
    return {character.id: character.name for character in play.cast.those(play.rules.is_doomed)}


@frozen
class DeadOrDoomed(Who):
    """The start of a name means someone dead, unless it begins that of someone doomed."""

    def find(self, play: Play, parts: Sequence[str]) -> Any:
        return self._reader(play, parts).find(play, parts)

    def resolved(self, play: Play, parts: Sequence[str]) -> list[int | str]:
        return self._reader(play, parts).resolved(play, parts)

    def _reader(self, play: Play, parts: Sequence[str]) -> Who:
        doomed = _doomed(play)
        names_one = any(begun_by(part, doomed) for part in parts)
        return Who(among=("active", "dead") if names_one else ("dead",))


def _offer_to_spare(play: Play, given: Given) -> Offer:
    dead = play.cast.archive.latest(("dead",), _LISTED)
    return Offer(choices=[(name, "") for name in (*_doomed(play).values(), *dead)])


@command(
    "spare",
    "Alive again, by the GM's word",
    Arg("who", DeadOrDoomed(among=("dead",)), "Who", offer=_offer_to_spare),
    topic="Fight",
    key="f s",
)
def spare(play: Play, who: list[Character]) -> None:
    joining.require_room(play, sum(not character.in_play for character in who))
    for character in who:
        if not character.in_play:
            _revive(play, character)
        elif not play.rules.is_doomed(character):
            raise Refusal(f"{character.name} is alive and in play.")
        play.log(SPARED, character, f"{character.name} is spared by the GM's word", entry=character.last_fall)
        triggers.SPARED.comes(play, character)


def _revive(play: Play, character: Character) -> None:
    if character.death and character.death.final:
        raise Refusal(f"Nothing can revive {character.name}: {character.death.cause}.", "Only undo takes that back.")
    character.death = None
    joining.bring_back(play, character)
    has_missed_none = play.clock.now < play.clock.anniversary(character.birthday)
    ages.set_age(play, character, character.age, since=character.birthday if has_missed_none else None)
