"""Keys as the interpreter reads them."""

from collections.abc import Iterable

from textual import events
from textual._xterm_parser import XTermParser


def key_name(event: events.Key) -> str:
    """A printable key is its character. Any other has Textual's name for it."""
    return event.character if event.is_printable and event.character and event.character != " " else event.key


def keep_escape() -> None:
    """Make Esc and a key that follows at once arrive as those two keys.

    Textual reads them as alt+key, and Esc then Enter as Enter alone, which would submit what was meant to be dropped.
    It has no public hook for this. Only `[` and `O` begin a real escape sequence here.
    """
    translate = XTermParser._sequence_to_key_events

    def split(parser: XTermParser, sequence: str, alt: bool = False) -> Iterable[events.Key]:
        if len(sequence) == 2 and sequence[0] == "\x1b" and sequence[1] not in "[O":
            return [events.Key("escape", "\x1b"), *translate(parser, sequence[1])]
        return [*[events.Key("escape", "\x1b")] * alt, *translate(parser, sequence)]

    XTermParser._sequence_to_key_events = split  # type: ignore[method-assign, assignment]
