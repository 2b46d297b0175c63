"""A program in a real pseudo-terminal, with its screen read by pyte. POSIX only."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

AFTERMATH = [sys.executable, "-m", "aftermath"]


def _take_terminal():
    os.setsid()
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    # A test run in the background ignores these, and would pass that on.
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


class Terminal:
    def __init__(self, *arguments, program=AFTERMATH, size=(80, 24), env=None, cwd=None, stderr=None):
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.fd, child = os.openpty()
        self.first_modes = self.modes
        self._size(*size)
        inherited = {name: value for name, value in os.environ.items() if name not in ("COLUMNS", "LINES")}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            [*program, *arguments],
            stdin=child,
            stdout=child,
            stderr=stderr or child,
            cwd=cwd,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor", "PYTHONUTF8": "1"} | (env or {}),
            preexec_fn=_take_terminal,
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.hang_up()

    def _size(self, columns, rows):
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    @property
    def modes(self):
        return termios.tcgetattr(self.fd)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._size(columns, rows)

    def send(self, keys):
        os.write(self.fd, keys.encode())

    def read(self, seconds):
        """The next output, unparsed, or nothing after that long."""
        if not select.select([self.fd], [], [], seconds)[0]:
            return b""
        try:
            return os.read(self.fd, 1 << 16)
        except OSError:
            time.sleep(min(seconds, 0.01))
            return b""

    def settle(self, seconds=0.1):
        while data := self.read(seconds):
            self.stream.feed(data)

    @property
    def text(self):
        # The cell after a wide character is empty, which pyte's own `display` can't read.
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def expect(self, text, seconds=30):
        deadline = time.monotonic() + seconds
        while text not in self.text:
            assert time.monotonic() < deadline, f"{text!r} never showed:\n{self.text}"
            self.stream.feed(self.read(0.05))

    def wait(self, seconds=30):
        deadline = time.monotonic() + seconds
        while self.process.poll() is None:
            assert time.monotonic() < deadline, f"it never exited:\n{self.text}"
            self.stream.feed(self.read(0.05))
        return self.process.returncode

    def kill(self):
        self.process.send_signal(signal.SIGKILL)
        self.process.wait()

    def hang_up(self):
        if self.fd is not None:
            os.close(self.fd)
            self.fd = None
