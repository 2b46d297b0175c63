"""What falls due later."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Self

from pydantic import ConfigDict

from aftermath.engine.state.model import Kinded
from aftermath.engine.time.signs import DUE, Sign

if TYPE_CHECKING:
    from aftermath.engine.play import Play
    from aftermath.engine.state.character import Character


class Timer(Kinded):
    """Kept by a character (frozen while they are away, dropped when they die) or by the campaign.

    Timers due in the same minute fire by `rank`, lowest first. All of one rank fire, in table order, before
    whatever they owe is asked.
    """

    # So that a subclass whose `sign` never changes can simply set it.
    model_config = ConfigDict(ignored_types=(Sign,))

    family = "timer"
    rank: ClassVar[int] = 50
    freezes: ClassVar[bool] = True
    # It is kept, frozen, when they die or retire, for whoever takes their place.
    is_inherited: ClassVar[bool] = False
    # The players do not know of it, so their forecast leaves it out.
    is_secret: ClassVar[bool] = False
    # Its owner's player may read what `describe` says.
    is_public: ClassVar[bool] = False

    due: int

    def fire(self, play: Play, owner: Any) -> None:
        """The timer has left its list; add another to repeat. `owner` is None for the campaign's."""
        raise NotImplementedError

    def describe(self, play: Play, owner: Any) -> str | None:
        """A few words for the list of what is due, or None to stay off it."""
        return None

    def expected(self, play: Play, owner: Any) -> int:
        """The minute that that list gives. It is later than `due` if something will put it off, as a night does."""
        return self.due

    @property
    def sign(self) -> Sign | None:
        """How the road marks its days, if `describe` lists it. None keeps it off."""
        return DUE

    def times(self, until: int) -> Iterable[int]:
        """When it is expected to fire, up to that minute and at least once."""
        return (self.due,)

    def repeating(self, every: int, until: int) -> range:
        """Its `times`, if it fires this often."""
        return range(self.due, max(self.due, until) + 1, every)


class Recurring(Timer):
    """The timer of an effect that runs for as long as a character's state calls for it.

    After every line, roll and timer, the engine keeps one for each that is `wanted`, and drops any other. So no rule
    starts, stops or restarts one, and `fire` need not add the next.
    """

    # The length of its period. If the rules come to want another, the time already run counts toward that.
    every: int = 0

    @classmethod
    def wanted(cls, play: Play, owner: Any) -> Iterable[Self]:
        """One for each such effect that runs on someone in play, as it would be if it began now. It only reads."""
        raise NotImplementedError

    @classmethod
    def reconcile(cls, play: Play, owner: Character) -> None:
        """Bring their timers of this kind in line with those that are wanted."""
        wanted = {timer.effect: timer for timer in cls.wanted(play, owner)}
        for running in owner.timers_of(cls) if owner.timers else ():
            if fresh := wanted.pop(running.effect, None):
                if running.every and fresh.every != running.every:
                    running.due = max(play.clock.now, running.due + fresh.every - running.every)
                running.every = fresh.every
            else:
                owner.timers = [timer for timer in owner.timers if timer is not running]
        owner.timers.extend(wanted.values())

    @classmethod
    def after(cls, play: Play, minutes: int, **fields: Any) -> Self:
        return cls(due=play.clock.now + minutes, every=minutes, **fields)

    @property
    def effect(self) -> Hashable:
        """What tells it from the owner's others of its kind. Override it if some field only counts, or describes."""
        return tuple(value for name, value in self if name not in ("due", "every"))
