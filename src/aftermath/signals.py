"""The signals that ask the program to end: Ctrl+C, `kill`, and a terminal that is closed."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

# Windows has no SIGHUP.
_ENDINGS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]
_received: list[int] = []
_answers: list[Callable[[], object]] = []


def listen() -> None:
    """From now on each ends the program at once, unless it is `answered_by` something gentler."""
    _answers.append(_end_at_once)
    for number in _ENDINGS:
        # As nohup leaves it, for one.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _receive)
    sys.unraisablehook = _not_raised


def received() -> int | None:
    """The first to arrive."""
    return _received[0] if _received else None


def exit_status() -> int:
    """As a shell gives it for a program that the signal ended."""
    return 128 + (received() or signal.SIGINT)


@contextmanager
def answered_by(answer: Callable[[], object]) -> Iterator[None]:
    _answers.append(answer)
    try:
        yield
    finally:
        _answers.pop()


def interrupt() -> None:
    """Unwind, if one has arrived."""
    if _received:
        raise KeyboardInterrupt


@contextmanager
def held() -> Iterator[None]:
    """Finish what is inside, and only then stop."""
    with answered_by(lambda: None):
        yield
    interrupt()


def _receive(number: int, _frame: object) -> None:
    _received.append(number)
    _answers[-1]()


def _end_at_once() -> None:
    os._exit(exit_status())


def _not_raised(unraisable: "sys.UnraisableHookArgs") -> None:
    """An interrupt that lands in a finalizer can't unwind. Python would print it and carry on."""
    if unraisable.exc_type is KeyboardInterrupt:
        _end_at_once()
    sys.__unraisablehook__(unraisable)
