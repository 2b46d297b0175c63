"""Timing a program in a 120x40 pseudo-terminal, and reading its memory and CPU use from /proc."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.terminal import Terminal

SIZE = (120, 40)
# Textual ends every frame by sending the cursor home.
FRAME_END = b"\x1b[1;1H"
QUIET = 0.06


def script(name: str) -> list[str]:
    return [sys.executable, str(Path(__file__).with_name(name))]


def until_frame(terminal: Terminal, since: float, holding: bytes = b"") -> float:
    """Milliseconds until the last byte of a frame that holds the given text. Parsing is left for afterwards."""
    output = b""
    while holding not in output or FRAME_END not in output[output.index(holding) + 1 :]:
        data = terminal.read(30)
        assert data, f"no frame came:\n{output[-2000:]!r}"
        output += data
    return (time.perf_counter() - since) * 1000


def drain(terminal: Terminal, seconds: float = QUIET) -> None:
    while terminal.read(seconds):
        pass


def key(terminal: Terminal, timed: str, before: str = "", holding: str = "") -> float:
    for each in before:
        terminal.send(each)
        drain(terminal)
    began = time.perf_counter()
    terminal.send(timed)
    took = until_frame(terminal, began, holding.encode())
    drain(terminal)
    return took


def start_up(*arguments: str, **options: list[str]) -> float:
    with Terminal(*arguments, size=SIZE, **options) as terminal:
        return until_frame(terminal, terminal.started, b"Fighter 9")


@contextmanager
def running(*arguments: str, **options: list[str]) -> Iterator[Terminal]:
    with Terminal(*arguments, size=SIZE, **options) as terminal:
        until_frame(terminal, terminal.started, b"Fighter 9")
        drain(terminal, 0.5)
        yield terminal


def megabytes(terminal: Terminal) -> float:
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0]) / 1024


def cpu_seconds(terminal: Terminal) -> float:
    threads = Path(f"/proc/{terminal.process.pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9
