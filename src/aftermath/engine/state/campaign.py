"""Everything saved that is not a character or the log."""

from operator import not_
from typing import Annotated

from pydantic import Field

from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.model import ByKind, Kinded, Model
from aftermath.engine.time.clock import Clock
from aftermath.engine.time.skip import Skip
from aftermath.engine.time.timers import Timer
from aftermath.engine.turns.state import Turns


class Shared(Kinded):
    """A rule set's own campaign-wide state, such as the weather. Every field needs a default."""

    family = "shared"


class Campaign(Model):
    clock: Clock = Field(default_factory=Clock)
    fight: bool = False
    # Everyone whom the players have seen in this fight.
    in_the_fight: list[int] = []
    # Those of them who fought as foes, and have since been made neutral.
    yielded: list[int] = Field(default=[], exclude_if=not_)
    # The round being played, and 0 outside rounds.
    round: int = 0
    # How many of the rounds so far the players did not see, as only someone hidden held the table in them.
    unseen_rounds: int = 0
    turns: Turns | None = None
    # Those for whom `TURN_STARTS` has come in this round.
    turn_starts: list[int] = []
    # Those with an initiative for this fight alone.
    rolled_initiative: list[int] = []
    # The GM has rolled initiative or passed a turn in these rounds. Until then, initiative on a sheet changes no rule.
    plays_turns: bool = False
    owed: list[Annotated[Owed, ByKind]] = []
    timers: list[Annotated[Timer, ByKind]] = []
    skip: Annotated[Skip, ByKind] | None = None
    # A paused journey, while `skip` runs inside its pause.
    set_aside: Annotated[Skip, ByKind] | None = None
    # Those who keep a standing watch, in the order of the coming night.
    rota: list[int] = []
    # Causes that the players may read, kept while a roll is owed, since what it brings may be logged with one.
    public_causes: list[str] = Field(default=[], exclude_if=lambda causes: not causes)
    settings: dict[str, str] = {}
    shared: list[Annotated[Shared, ByKind]] = []
    last_character: int = 0
    last_owed: int = 0
    last_entry: int = 0
    # The whole file, of a game that is read from one, with its line breaks escaped. It is saved in a record of its own,
    # since most steps save this one.
    game: str = Field(default="", exclude=True)

    @property
    def skips(self) -> list[Skip]:
        """The one that runs or is paused, and then the journey that it is inside."""
        return [skip for skip in (self.skip, self.set_aside) if skip]
