"""Old dice, handed out again by character and kind of roll, and never by position."""

from collections import deque
from collections.abc import Collection, Iterable

from aftermath.engine.rolls.dice import AMOUNT, FREE_ROLL, Dice, Thrown


class DicePool:
    def __init__(self, dice: Iterable[Thrown] = ()) -> None:
        self._faces: dict[tuple[int | None, str, str], deque[tuple[int, ...]]] = {}
        self.add(list(dice))

    def add(self, dice: list[Thrown]) -> None:
        """The dice of the step to come, which go ahead of any that are left over."""
        for who, kind, label, kept in reversed(dice):
            self._faces.setdefault((who, kind, label), deque()).appendleft(kept)

    def drop_typed(self) -> None:
        """Dice that a line named are of no use to another line."""
        self._faces = {key: faces for key, faces in self._faces.items() if faces and key[1] not in (AMOUNT, FREE_ROLL)}

    def drop_of(self, characters: Collection[int]) -> None:
        self._faces = {key: faces for key, faces in self._faces.items() if key[0] not in characters}

    def add_missing(self, dice: list[Thrown], besides: list[Thrown]) -> None:
        """Only for the rolls that neither it nor `besides` has had dice for."""
        had = self._faces.keys() | {each[:3] for each in besides}
        self.add([each for each in dice if each[:3] not in had])

    def take(self, who: int | None, kind: str, dice: Dice) -> tuple[int, ...] | None:
        faces = self._faces.get((who, kind, dice.label))
        return faces.popleft() if faces else None

    @property
    def left(self) -> list[Thrown]:
        return [Thrown(*key, kept) for key, faces in self._faces.items() for kept in faces]
