"""Whether this run has saved a change. Once it has, whatever goes wrong is a warning, and never exit status 1."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event

from aftermath import signals
from aftermath.engine.refusal import Refusal
from aftermath.store import faults, paths
from aftermath.store.backups import background

saved = Event()


def back_up(path: Path, last: bool = False) -> None:
    """Call it as soon as a change is saved, before anything is said of it."""
    saved.set()
    try:
        if problem := background.problem(path):
            print(f"Warning: {problem}", file=sys.stderr)
        background.back_up(path, last)
    except Refusal as refusal:
        print(f"Warning: {refusal}", file=sys.stderr)
    except Exception as error:
        warn(error, "a backup")


@contextmanager
def step(path: Path) -> Iterator[None]:
    """No signal cuts short the change that is made within, and it is backed up."""
    with signals.held():
        yield
        back_up(path)


def warn(error: Exception, doing: str) -> None:
    refusal = error if isinstance(error, Refusal) else faults.report(error, doing)
    if isinstance(error, Refusal) or not isinstance(refusal, faults.Fault):
        cause = refusal.why
    else:
        cause = f"A bug in Aftermath stopped it there. The details are in {paths.fault_log()}"
    print(f"Warning: the change is saved, but the command did not finish. {cause}", file=sys.stderr)
