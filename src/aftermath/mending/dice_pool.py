"""Old dice, handed out again to the rolls that they were thrown for, and never by position."""

from collections import deque
from collections.abc import Callable, Collection, Iterable

from aftermath.engine.rolls.dice import AMOUNT, FREE_ROLL, Purpose, Thrown

# Given the purpose of old dice: 0 if they are not for the roll at hand, 1 if they would do, 2 if they are its own.
Fit = Callable[[Purpose], int]


class DicePool:
    def __init__(self, dice: Iterable[Thrown] = ()) -> None:
        # By character, kind of roll and dice.
        self._dice: dict[tuple[int | None, str, str], deque[Thrown]] = {}
        # Whom the last line named dice for. If that was one character, they go to whomever the line is now for.
        self._named_for: set[int | None] = set()
        self.add(list(dice))

    def add(self, dice: list[Thrown]) -> None:
        """The dice of the step to come, which go ahead of any that are left over."""
        self._named_for = {each.who for each in dice if each.kind == AMOUNT} or self._named_for
        for each in reversed(dice):
            self._dice.setdefault(each[:3], deque()).appendleft(each)

    def drop_typed(self) -> None:
        """Dice that a line named are of no use to another line."""
        self._dice = {key: dice for key, dice in self._dice.items() if dice and key[1] not in (AMOUNT, FREE_ROLL)}

    def drop_of(self, characters: Collection[int]) -> None:
        self._dice = {key: dice for key, dice in self._dice.items() if key[0] not in characters}

    def add_missing(self, dice: list[Thrown], besides: list[Thrown]) -> None:
        """Only for the rolls that neither it nor `besides` has had dice for."""
        had = self._dice.keys() | {each[:3] for each in besides}
        self.add([each for each in dice if each[:3] not in had])

    def take(self, who: int | None, kind: str, label: str, fit: Fit = lambda purpose: 2) -> tuple[int, ...] | None:
        """The first that fit best. Dice whose purpose is not known go to any roll of their kind."""
        if kind == AMOUNT and len(self._named_for) == 1:
            [who] = self._named_for
        dice = self._dice.get((who, kind, label), deque())
        best, best_fit = None, 0
        for each in dice:
            found = fit(each.purpose) if each.purpose else 2
            if found > best_fit:
                best, best_fit = each, found
            if found == 2:
                break
        if best is None:
            return None
        dice.remove(best)
        return best.kept

    @property
    def left(self) -> list[Thrown]:
        return [each for dice in self._dice.values() for each in dice]
