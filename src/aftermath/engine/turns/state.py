"""Whose turn it is. It holds ids and never an index, so that nobody's turn moves when someone joins or dies."""

from aftermath.engine.state.model import Model

# Someone's place in the order. The lowest acts first.
Order = tuple[bool, int | float, bool, int]


class Turns(Model):
    """The round being played."""

    up: list[int] = []
    # Those whose turn has begun, even if they then stepped aside; and those whose turn is over.
    started: list[int] = []
    acted: list[int] = []
    delayed: list[int] = []
    # How far down the order play has come. None until the first turn has ended.
    reached: Order | None = None
    # Those who are owed a turn wherever their place is. Anyone else has one only if their place is still ahead.
    waiting: list[int] = []
    # The last who were up in the players' view, where they stay while someone hidden acts.
    seen_up: list[int] = []
