"""Backups that nobody waits for. Each is a process of its own, since a thread would share the interpreter with keys."""

import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from aftermath.engine.refusal import Refusal
from aftermath.store import faults, paths
from aftermath.store.backups import containment
from aftermath.store.campaign.database import Locked, stamp
from aftermath.store.campaign.file import CampaignFile

if TYPE_CHECKING:
    from subprocess import Popen

# Up to this size, a backup is quick enough to wait for.
SHORT_BYTES = 4_000_000
# Past it, backups are this far apart for each megabyte, or this many steps.
SECONDS_PER_MEGABYTE = 4
MOST_STEPS = 100
# The exit status of a backup that met a locked or busy file.
BUSY = 75

_running: "list[Popen[bytes]]" = []


def back_up(path: Path, last: bool = False) -> None:
    """After a change, at a bounded cost. The `last` of a sitting is never passed over."""
    from aftermath.store.backups import backups

    if is_short(path):
        backups.keep(path)
    elif last or is_due(path):
        start(path)


def is_short(path: Path) -> bool:
    found = stamp(path)
    return not found or found.size <= SHORT_BYTES


def is_due(path: Path) -> bool:
    if is_short(path):
        return True
    note = _started_note(path)
    with suppress(OSError), CampaignFile.reading(path) as file, suppress(ValueError):
        waited = abs(time.time() - note.stat().st_mtime)
        steps = abs(containment.newest(file).id - int(note.read_bytes()))
        is_soon = waited < path.stat().st_size / 1e6 * SECONDS_PER_MEGABYTE and steps < MOST_STEPS
        return not is_soon or bool(containment.ahead_of(file))
    return True


def start(path: Path) -> "Popen[bytes]":
    """It outlives this program and its terminal, if need be. See `problem` for how it went."""
    import subprocess

    from aftermath.store.backups import backups

    with backups.explained(path):
        if not is_short(path):
            paths.backups_of(path).mkdir(parents=True, exist_ok=True)
            with CampaignFile.reading(path) as file:
                _started_note(path).write_text(str(containment.newest(file).id), encoding="ascii")
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "aftermath.store.backups.background", path.absolute()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    _running[:] = [*(each for each in _running if each.poll() is None), process]
    return process


def finish() -> None:
    """Wait for those that this program started."""
    while _running:
        _running.pop().wait()


def problem(path: Path) -> str:
    """What went wrong with the last one, told once."""
    try:
        told = _problem_note(path).read_text(encoding="utf-8", errors="replace")
        _problem_note(path).unlink()
    except OSError:
        return ""
    return told or failure(path)


def failure(path: Path) -> str:
    """For one that could not even leave word."""
    cause = "it was stopped, or its folder is full or can't be written"
    return f"No backup was made ({cause}). Check {paths.backups_of(path)}"


def _work(path: Path) -> int:
    from aftermath.store.backups import backups

    try:
        if path.exists():
            backups.keep(path)
    except Locked:
        with suppress(OSError):
            _started_note(path).unlink()
        return BUSY
    except Exception as error:
        refusal = error if isinstance(error, Refusal) else faults.report(error, "a backup")
        with suppress(OSError):
            _problem_note(path).write_text(str(refusal), encoding="utf-8", errors="replace")
        return 1
    # An earlier failure no longer matters.
    problem(path)
    return 0


def _started_note(path: Path) -> Path:
    return paths.backups_of(path) / ".started"


def _problem_note(path: Path) -> Path:
    return paths.backups_of(path) / ".problem"


if __name__ == "__main__":
    sys.exit(_work(Path(sys.argv[1])))
