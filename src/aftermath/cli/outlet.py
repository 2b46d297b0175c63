"""Standard output and standard error, which may lead to a closed pipe, a full disk or a terminal that has gone."""

import io
from typing import TextIO


class Outlet(io.TextIOWrapper):
    """Writes UTF-8, and notes a failure instead of raising it, so that no command is stopped halfway by its output."""

    def __init__(self, stream: TextIO | None) -> None:
        # Python gives None for a stream that was closed before it started.
        buffer = stream.buffer if stream else io.BytesIO()
        super().__init__(buffer, encoding="utf-8", errors="replace", line_buffering=buffer.isatty())
        # Collected, it would close the buffer.
        self._stream = stream
        self.failure: OSError | None = None

    def write(self, text: str) -> int:
        try:
            if not self.failure:
                super().write(text)
        except OSError as error:
            self.failure = error
        return len(text)

    def flush(self) -> None:
        try:
            if not self.failure:
                super().flush()
        except OSError as error:
            self.failure = error

    def close(self) -> None:
        """The buffer is only borrowed."""
        self.flush()
