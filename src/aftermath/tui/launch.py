"""Starting the app, and putting it away."""

import gc
import sys
from collections.abc import Callable

from aftermath.engine.refusal import Refusal
from aftermath.store import library
from aftermath.table import Table
from aftermath.tui.app import Aftermath
from aftermath.tui.keyboard import take_over_keys


def campaign(name: str | None) -> None:
    if name is None and library.last() is None:
        _run(Aftermath.choose_campaign)
    else:
        _run(lambda app: app.play(library.find(name)))


def demo(system: str) -> None:
    _run(lambda app: app.play_demo(system))


def players(name: str | None) -> None:
    from aftermath.tui.audience import Audience

    _run(lambda app: app.show(Audience(app, Table.open(library.find(name)))))


def _run(begin: Callable[[Aftermath], None]) -> None:
    app = Aftermath()
    try:
        begin(app)
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            raise Refusal("The screens need a terminal. Without one, use aftermath status, do, run or shell.")
        take_over_keys()
        # What start-up made lives as long as the app. Frozen, it adds nothing to a collection between two keys.
        gc.freeze()
        gc.set_threshold(2_000)
        app.run()
    finally:
        problem = app.put_away()
    if problem:
        print(problem, file=sys.stderr)
    sys.exit(app.return_code)
