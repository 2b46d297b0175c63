"""Writing to the terminal from the app's own thread."""

import sys
from contextlib import suppress
from typing import IO


class _AtOnce:
    """Stands in for Textual's writing thread, which can't run until the app's has nothing more to do."""

    def __init__(self, file: IO[str]) -> None:
        self._file = file

    def write(self, text: str) -> None:
        # The next poll notices a terminal that has gone.
        with suppress(OSError):
            self._file.write(text)
            self._file.flush()

    def start(self) -> None:
        """There is no thread to start, or to stop."""

    stop = start


def write_at_once() -> None:
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        linux_driver.WriterThread = _AtOnce  # type: ignore[attr-defined, assignment]
