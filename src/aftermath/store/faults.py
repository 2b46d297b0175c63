"""Bugs: written to a file, so that the evening can go on."""

import traceback
from datetime import datetime

from aftermath.engine.refusal import Refusal
from aftermath.store import paths


class Fault(Refusal):
    """A bug, reported as a refusal."""


def report(error: Exception, doing: str) -> Fault:
    path = paths.fault_log()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {doing}\n{''.join(traceback.format_exception(error))}\n")
        details = f"The details are in {path}"
    except OSError:
        details = f"It was {type(error).__name__}."
    return Fault(f"A bug in Aftermath stopped that, and nothing changed. {details}")
