"""The baseline for a key: a bare DataTable of 30 rows, in which any key changes one cell."""

from textual.app import App, ComposeResult
from textual.coordinate import Coordinate
from textual.widgets import DataTable


class BareTable(App[None]):
    presses = 0

    def compose(self) -> ComposeResult:
        yield DataTable()

    def on_mount(self) -> None:
        table = self.query_one(DataTable)
        table.add_columns("Name", "Health", "Fatigue", "State")
        table.add_rows((f"Fighter {number}", "400/999", "0/8", "Wounded") for number in range(1, 31))

    def on_key(self) -> None:
        self.presses += 1
        self.query_one(DataTable).update_cell_at(Coordinate(0, 1), f"{400 - self.presses}/999")


if __name__ == "__main__":
    BareTable().run()
