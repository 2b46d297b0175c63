"""The baseline for start-up: a DataTable, a log, a footer, and 30 pydantic models of four fields."""

from pydantic import create_model
from textual.app import App, ComposeResult
from textual.widgets import DataTable, Footer, RichLog

MODELS = [create_model(f"Model{n}", name=str, health=int, fatigue=int, state=str) for n in range(30)]


class BareApp(App[None]):
    BINDINGS = [("q", "quit", "quit")]

    def compose(self) -> ComposeResult:
        yield DataTable()
        yield RichLog()
        yield Footer()

    def on_mount(self) -> None:
        table = self.query_one(DataTable)
        table.add_columns("Name", "Health", "Fatigue", "State")
        for number, model in enumerate(MODELS, 1):
            table.add_row(
                *model(name=f"Fighter {number}", health=400, fatigue=0, state="Wounded").model_dump().values()
            )
        self.query_one(RichLog).write("The fight begins")


if __name__ == "__main__":
    BareApp().run()
