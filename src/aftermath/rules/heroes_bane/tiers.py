"""Reading a row of one of the book's tables."""

from aftermath.engine.declare.values import Choices, Word
from aftermath.engine.frozen import frozen


@frozen
class Tier(Word):
    """A row by its name, or by its number from 0."""

    @property
    def wanted(self) -> str:
        return f"{super().wanted}, or its tier from 0 to {len(self.words) - 1}"

    @property
    def choices(self) -> Choices:
        """Tier 0 goes last, so that a prompt's numbers are the book's."""
        lowest, *rest = super().choices
        return [*rest, lowest]

    def read(self, text: str) -> str:
        numbered = {str(number): word for number, word in enumerate(self.words)}
        return numbered.get(text.strip()) or super().read(text)
