"""Keys as the interpreter reads them."""

import codecs
import sys
import time
from collections.abc import Iterable, Iterator
from functools import partial
from types import SimpleNamespace

from textual import events
from textual._xterm_parser import XTermParser
from textual.constants import ESCAPE_DELAY
from textual.message import Message

from aftermath.tui.terminal.bursts import Key, Paste, Piece, Report, Splitter

# The thread that reads the terminal notes it, so that work on the app's own thread can look.
last_escape = SimpleNamespace(at=0.0)


def key_name(event: events.Key) -> str:
    """A printable key is its character. Any other has Textual's name for it."""
    return event.character if event.is_printable and event.character and event.character != " " else event.key


def take_over_keys() -> None:
    """Read keys and pastes ahead of Textual's parser, which has no public hook, and leave it the terminal's reports.

    It reads Esc then Enter as Enter alone, which would submit what was meant to be dropped, and it spells out a
    sequence that it does not know, whose letters would be hotkeys.
    """
    parse = XTermParser.feed
    splitter = Splitter(patience=ESCAPE_DELAY)

    def messages(parser: XTermParser, pieces: Iterable[Piece]) -> Iterator[Message]:
        for piece in pieces:
            match piece:
                case Key(name):
                    if name in ("escape", "ctrl+c"):
                        last_escape.at = time.monotonic()
                    yield events.Key(name, None)
                case Paste(text):
                    yield events.Paste(text)
                case Report(sequence):
                    yield from parse(parser, sequence)

    def feed(parser: XTermParser, data: str) -> Iterator[Message]:
        return messages(parser, splitter.feed(data, time.monotonic()))

    def tick(parser: XTermParser) -> Iterator[Message]:
        return messages(parser, splitter.tick(time.monotonic()))

    if sys.platform != "win32":
        from textual.drivers import linux_driver

        # Its own decoder is strict, so one byte that is not UTF-8 would end the app.
        lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
        linux_driver.getincrementaldecoder = lambda _: lenient  # type: ignore[attr-defined]
    XTermParser.feed = feed  # type: ignore[method-assign, assignment]
    XTermParser.tick = tick  # type: ignore[method-assign, assignment]
