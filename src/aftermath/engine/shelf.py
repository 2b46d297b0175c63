"""What the GM has prepared for every campaign of a rule set: templates, encounters and the like."""

from collections.abc import Mapping
from typing import NamedTuple, Protocol


class Prepared(NamedTuple):
    """One entry, with its values as they would be typed on a line."""

    name: str
    values: Mapping[str, str]
    # The file that it came from, for messages.
    source: str = ""


class Shelf(Protocol):
    def entries(self, section: str) -> Mapping[str, Prepared]:
        """A section's entries, by folded name. Refuses if its file can't be read."""

    def put(self, section: str, entry: Prepared) -> None: ...
