"""Textual's driver for Linux and macOS, with an input loop that sleeps. Windows keeps Textual's own."""

import os
import selectors
import time
from codecs import getincrementaldecoder

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

# The loop wakes only to time a lone Esc and to notice an exit. But for a signal, both come just after a key.
_ALERT_SECONDS = 5
_SHORT_WAIT, _LONG_WAIT = 0.05, 0.5


class RestfulDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        """Textual's loop wakes ten times a second all evening, which alone costs a thousandth of a core."""
        parser = XTermParser()
        decode = getincrementaldecoder("utf-8")(errors="replace").decode
        last_input = time.monotonic()
        with selectors.SelectSelector() as selector:
            selector.register(self.fileno, selectors.EVENT_READ)
            while not self.exit_event.is_set():
                alert = time.monotonic() - last_input < _ALERT_SECONDS
                text = ""
                if selector.select(_SHORT_WAIT if alert else _LONG_WAIT):
                    if not (data := os.read(self.fileno, 4096)):
                        # The terminal has gone, and no hang-up signal ended the program.
                        self.process_message(events.Key("ctrl+q", None))
                        return
                    text, last_input = decode(data), time.monotonic()
                for event in (*(parser.feed(text) if text else ()), *parser.tick()):
                    self.process_message(event)
