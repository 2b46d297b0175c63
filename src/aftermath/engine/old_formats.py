"""What a game's `format_2.py` is given, when a campaign of that format is rewritten. Nothing else knows old formats."""

from typing import Any, NamedTuple

from aftermath.engine.state.events import Event

Record = dict[str, Any]


class Then(NamedTuple):
    """The table as it stood when a character's record was saved."""

    # The campaign's own record, still in the old format. It is only to be read.
    campaign: Record
    # Their chronicled events on that line of play, oldest first.
    chronicle: list[Event]
    # The entries among them that were written while they were an NPC or hidden.
    unseen: set[int]

    @property
    def skips(self) -> list[Record]:
        return [skip for key in ("skip", "set_aside") if (skip := self.campaign.get(key))]
