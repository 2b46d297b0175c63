"""A condition of the GM's own. Each tag that runs one carries a copy, so a later edit changes nothing in play."""

from pydantic import Field

from aftermath.engine.state.model import Model


class Condition(Model):
    name: str
    # A number or a formula, as typed. Empty for none.
    damage: str = ""
    heal: str = Field(default="", exclude_if=lambda heal: not heal)
    # Minutes between ticks, or 0 for the end of each round.
    every: int = 0
    # A duration, as typed, which may hold dice. Empty for no end.
    lasts: str = ""
    # The dice of the save that ends it, and what they must show.
    save: str = ""
    need: int = 0
    public: bool = False
    # The bearer's armor comes off each tick.
    armor: bool = False
    # What it means at the table. It is on its bearer's card.
    reminder: str = Field(default="", exclude_if=lambda reminder: not reminder)

    @property
    def ticks(self) -> bool:
        return bool(self.damage or self.heal or self.save)
