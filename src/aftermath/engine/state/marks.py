"""A mark: one lasting harm, such as a scar, an injury or a lost limb."""

from typing import ClassVar

from aftermath.engine.state.model import Kinded
from aftermath.engine.text import sentence


class Mark(Kinded):
    """A game that must keep more about one, such as what to give back, saves a subclass."""

    family = "mark"
    kind = "mark"
    # False for one that is kept only to tell that it has mended. It is listed among no scars.
    is_scar: ClassVar[bool] = True

    # As the GM reads it, and as the players do. The second holds none of the GM's words, and is empty for a secret.
    what: str
    public: str
    # The GM's own name for it, which the players learn only by `cause`.
    name: str = ""
    # What it costs them, in the rule set's words.
    cost: str = ""
    # None for one from before the campaign.
    day: int | None = None
    # Its chronicle entry, whose events say why it came and who saved them.
    entry: int | None = None
    # They were one of the party, and in the players' view, when it came.
    seen: bool = True
    # The day on which it mended. One that is taken back as a mistake leaves the list instead.
    mended: int | None = None

    @property
    def untold(self) -> str:
        """The words for it that the players learn only if the GM makes them public."""
        return self.name or ("" if self.seen and self.public else self.what)

    def told_as(self, words: str) -> str:
        """`Lost eye, -2 to all activities`, from whatever its reader calls it."""
        return sentence(f"{words}, {self.cost}" if self.cost else words)
