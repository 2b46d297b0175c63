"""Starting the app, and putting it away."""

import asyncio
import gc
import sys
from collections.abc import Callable

from pydantic import BaseModel

from aftermath import signals
from aftermath.engine.refusal import Refusal
from aftermath.store import faults, library, paths
from aftermath.table import Table
from aftermath.tui.terminal.app import Aftermath
from aftermath.tui.terminal.canvas import write_directly
from aftermath.tui.terminal.keyboard import take_over_keys

# Not 1, which says that nothing changed.
_BROKE_DOWN = 3


def campaign(name: str | None) -> None:
    if name is None and library.last() is None:
        _run(Aftermath.choose_campaign)
    else:
        _run(lambda app: app.play(library.find(name)))


def demo(system: str) -> None:
    _run(lambda app: app.play_demo(system))


def players(name: str | None) -> None:
    from aftermath.tui.scenes.players import PlayersView

    _run(lambda app: app.show(PlayersView(app, Table.open(library.find(name)))))


def _run(begin: Callable[[Aftermath], object]) -> None:
    app = Aftermath()
    loop = asyncio.new_event_loop()
    try:
        begin(app)
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise Refusal("The screens need a terminal. Without one, use aftermath status, do, run or shell.")
    except BaseException:
        app.put_away()
        raise
    # A signal quits as q does, so the terminal is restored and the last backup made.
    with signals.answered_by(lambda: loop.call_soon_threadsafe(app.exit)):
        sound = _play(app, loop)
    if signals.received():
        sys.exit(signals.exit_status())
    sys.exit(0 if sound else _BROKE_DOWN)


def _play(app: Aftermath, loop: asyncio.AbstractEventLoop) -> bool:
    """False if a bug ended it."""
    take_over_keys()
    write_directly()
    # Textual draws on standard error, which may have been sent to a file.
    sys.__stderr__ = sys.stdout  # type: ignore[misc, assignment]
    # What start-up made lives as long as the app. Frozen, it adds nothing to a collection between two keys.
    gc.freeze()
    gc.set_threshold(2_000)
    # It serves private and extra attributes, which no model has, and keeps Python from its quick way to read any other.
    delattr(BaseModel, "__getattr__")
    try:
        try:
            app.run(loop=loop)
        finally:
            problem = app.put_away()
    except Exception as error:
        refusal = faults.report(error, "the app")
        bug = f"A bug ended Aftermath. Every step is saved. The details are in {paths.fault_log()}"
        print(bug if isinstance(refusal, faults.Fault) else refusal, file=sys.stderr)
        return False
    if problem:
        print(problem, file=sys.stderr)
    return not app.return_code
