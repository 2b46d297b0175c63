"""Time passing: the skip that carries the clock from timer to timer, and what it remembers on the way."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from aftermath.engine.state.model import Kinded, Model
from aftermath.engine.time.clock import DAY

if TYPE_CHECKING:
    from aftermath.engine.play import Play


class Reason(Model):
    """Why time was paused."""

    # What happened, and the command that is likely next. `{who}` stands for everyone of whom the same is said.
    text: str
    who: int | None = None
    # What it is about, so that a rule can withdraw it once that is decided.
    key: str = ""


class Account(Model):
    """What is kept, by character id, to tell at its end how a long skip went."""

    # Each measure's label and value, as the skip began.
    before: dict[int, dict[str, str]] = {}
    # The last chronicle entry then, which tells the marks that came on the way.
    last_entry: int = 0
    # The day on which each first came to 0. None for those who began there.
    fell: dict[int, int | None] = {}
    # What the rules had to tell, and how often.
    notes: dict[int, dict[str, int]] = {}
    # What each cause has taken from their main pool.
    losses: dict[int, dict[str, int]] = {}
    # For each reason that a night did not heal them, its runs of days: first and last.
    missed: dict[int, dict[str, list[tuple[int, int]]]] = {}


class Skip(Kinded):
    """A plain one only waits until `due`; a subclass acts there, and may go on to a later `due`."""

    family = "skip"
    kind = "wait"
    rank: ClassVar[int] = 10

    # None once its last stop has been reached.
    due: int | None
    began: int = 0
    # Those here lie down as it runs past 22:00. Those elsewhere do in any skip.
    sleeps: bool = False
    # Who is kept up throughout, and who keeps the watches in place of the standing ones.
    awake: list[int] = []
    watch: list[int] = []
    paused: bool = False
    reasons: list[Reason] = []
    # The minute at which rounds, or another skip, called everyone away from it. It does not fire until it goes on.
    broken_at: int | None = None
    # The player characters who are known to be at 0, and so do not pause it again.
    fallen: list[int] = []
    account: Account | None = None

    @property
    def running(self) -> bool:
        return self.due is not None and not self.paused

    def last_minute(self, play: Play) -> int:
        """When it will be over."""
        return play.clock.now if self.due is None else self.due

    def is_journey(self, play: Play) -> bool:
        """Once it is paused, a rest or a treatment runs inside the pause, and does not replace it."""
        return True

    def is_long(self, play: Play) -> bool:
        """It ends with an account."""
        return self.last_minute(play) - self.began >= DAY

    def fire(self, play: Play) -> None:
        """The clock has reached a stop, and `due` is None. Set it again to go on."""

    def break_off(self, play: Play) -> None:
        """Rounds or another skip begin, so everyone stops what they were doing in this one."""

    def go_on(self, play: Play, away: int) -> None:
        """They come back to it after so many minutes, and it keeps its last minute. A `due` gone by fires at once."""

    def close(self, play: Play) -> None:
        """The skip is over: finished, or cut short if `due` is still set. It may be broken off."""

    def describe(self, play: Play) -> str:
        return f"Waiting until {play.clock.when(self.last_minute(play))}"
