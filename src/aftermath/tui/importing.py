"""Importing a roster from inside the app."""

from aftermath.tui.desk import Desk
from aftermath.tui.questions import Browsing


def begin(desk: Desk, path: str = "") -> None:
    from aftermath.rosters.importing import import_roster

    desk.entry = Browsing(desk, "Roster to import", lambda file: desk.perform(lambda: import_roster(desk.table, file)))
    if path:
        desk.entry.editor.set(path)
        desk.entry.enter()
