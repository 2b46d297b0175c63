"""The moments of play that a game can answer. It lists its answers in `RuleSet.triggers`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Concatenate, Generic, NamedTuple, ParamSpec

if TYPE_CHECKING:
    from aftermath.engine.declare.arguments import Given
    from aftermath.engine.play import Play

P = ParamSpec("P")
# A character of whichever game it is.
Someone = Any


class Moment(Generic[P]):
    """Its answers are called with the `Play`, and then with `P`."""

    def then(self, *answers: Callable[Concatenate[Play, P], object]) -> Trigger:
        return Trigger(self, answers)

    def comes(self, play: Play, *args: P.args, **kwargs: P.kwargs) -> None:
        for answer in play.game.answers.get(self, ()):
            answer(play, *args, **kwargs)


class Trigger(NamedTuple):
    """A moment, and what a game does then, in order."""

    moment: Moment[...]
    answers: tuple[Callable[..., object], ...]


# After every line, roll and timer: once for the table, and then for each character in play who may have changed.
# Call off whatever the state no longer allows, and set what follows from it. Keep these quick.
TABLE_CHANGES: Moment[[]] = Moment()
CHANGES: Moment[[Someone]] = Moment()

# Before round tags run out and the round number goes up; and after it has.
ROUND_ENDS: Moment[[]] = Moment()
ROUND_BEGINS: Moment[[]] = Moment()
FIGHT_ENDS: Moment[[]] = Moment()
# Once a round for everyone in play, able or not: on their turn, or as it is passed over. With no turns kept, it comes
# as the round begins. If turns begin later in that round, it comes on their turn to those for whom it logged nothing.
TURN_STARTS: Moment[[Someone]] = Moment()

JOINS: Moment[[Someone]] = Moment()
# They are about to go to the place named. An empty name is here.
MOVES: Moment[[Someone, str]] = Moment()
# `camp` has given these options. With `clear` among them, it has dropped all that they had before.
CAMPS: Moment[[list[Someone], Given]] = Moment()
# They are woken, or their night is over. Their `sleep` still says how it went.
WAKES: Moment[[Someone]] = Moment()
# Their age has gone up from this.
AGES: Moment[[Someone, int]] = Moment()
# They are about to be taken out of play.
LEAVES: Moment[[Someone]] = Moment()
# They are recalled into play after so many minutes. What this owes comes before what they owed when they left.
RETURNS: Moment[[Someone, int]] = Moment()

DIES: Moment[[Someone]] = Moment()
# They are alive again, or are to be doomed no longer.
SPARED: Moment[[Someone]] = Moment()
# The GM has given the cause of their `last_fall`, which may yet kill them.
CAUSE_NAMED: Moment[[Someone, str]] = Moment()
