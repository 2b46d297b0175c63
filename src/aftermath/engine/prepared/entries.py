"""What the GM has prepared for every campaign of a rule set: templates, encounters and the like."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Protocol

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt, fold, slug


class Prepared(NamedTuple):
    """One entry, with its values as they would be typed on a line. Saving an empty one forgets it."""

    name: str
    values: Mapping[str, str]
    # The file that it came from, for messages.
    source: str = ""
    # The tables within it: an encounter's groups, say.
    parts: Sequence["Prepared"] = ()
    # What is wrong with its shape. It stops only the lines that use this entry.
    mistake: str = ""
    # The tables in its list named `rows`, each named by its number.
    rows: Sequence["Prepared"] = ()

    @property
    def is_empty(self) -> bool:
        return not (self.values or self.parts or self.rows)

    @property
    def text(self) -> str:
        values = " ".join(f"{excerpt(key)}={excerpt(text)}" for key, text in self.values.items())
        parts = (f"{excerpt(part.name)} {part.text}".strip() for part in self.parts)
        return self.mistake or "; ".join(filter(None, [values, *parts]))

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Names the file and the entry in any refusal."""
        try:
            if self.mistake:
                raise Refusal(self.mistake)
            yield
        except Refusal as refusal:
            raise Refusal(f"{self.source}, [{excerpt(self.name)}]: {refusal}") from refusal


class Preparations(Protocol):
    def sections(self) -> list[str]:
        """Those that have a file."""

    def path(self, section: str) -> object:
        """Where its file is, or would be, for a hint."""

    def entries(self, section: str) -> Mapping[str, Prepared]:
        """A section's entries, by `key_of` their names. Refuses if its file can't be read."""

    def put_all(self, section: str, entries: Sequence[Prepared]) -> None: ...


def key_of(name: str) -> str:
    """`Reed Bridge`, `reed-bridge` and `reed_bridge` are one name."""
    return fold(slug(name)).replace("-", "")


def readable_entries(preparations: Preparations, section: str) -> Mapping[str, Prepared]:
    """For lines and prompts that can do without the section, and so go on if its file is broken."""
    try:
        return preparations.entries(section)
    except Refusal:
        return {}
