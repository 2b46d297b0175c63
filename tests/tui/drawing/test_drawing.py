"""Drawing only reads what has been gathered for it, and the log scrolls and is searched a little at a time."""

import re
from pathlib import Path

import pytest

import aftermath
from aftermath import rules
from aftermath.tui import content, log_reader
from aftermath.tui.drawing import frame
from aftermath.tui.drawing.area import Area

SIZES = [(80, 24), (100, 30), (120, 40), (160, 48)]


def state_of(ui):
    scrolls = [(each.top, each.height) for each in (ui.page_scroll, ui.log_scroll, *ui.list_scrolls.values())]
    return ui.outlook(), scrolls, list(ui.spots), ui.table.revision, ui.view.campaign.model_dump_json()


@pytest.mark.parametrize("system", rules.SYSTEMS)
@pytest.mark.parametrize(
    "keys", ["", "d3", ":hit ", "?", "<tab>", "<tab><tab>", "<tab><tab><end>", "V<", "V/e<enter>", "!"]
)
def test_drawing_changes_nothing_and_asks_the_file_nothing(show, system, keys):
    screen = show(lambda app: app.play_demo(system))
    screen.type(keys)
    ui, statements = screen.ui, []
    for size in SIZES:
        ui.table.revision += 1
        ui.page_scroll.top = 10_000
        content.gather(ui, *size)
        whole = Area(ui, content.gather(ui, *size), 0, 0, *size)
        before = state_of(ui)
        ui.table.file.db.connection.set_trace_callback(statements.append)
        frame.draw(whole)
        ui.table.file.db.connection.set_trace_callback(None)
        assert (statements, state_of(ui)) == ([], before), size


def test_no_front_end_reaches_through_the_table():
    root = Path(aftermath.__file__).parent
    sources = [path for folder in ("cli", "tui", "reports", "rosters") for path in (root / folder).rglob("*.py")]
    assert [
        path.name for path in sources if re.search(r"table\.(file|watch|_stepper)\b", path.read_text("utf-8"))
    ] == []


@pytest.fixture
def notes(duo, show):
    duo.table.run(f"note {'crow' if number % 100 == 7 else 'rain'} {number}." for number in range(600))
    screen = show(duo)
    screen.type("V")
    return screen


def test_the_log_is_paged_from_either_end_and_stops_at_the_other(notes):
    assert "rain 599." in notes.text
    assert "rain 599." not in notes.type("<pageup>")
    assert "Oda joins" in notes.type("<")
    assert "Oda joins" not in notes.type("<pagedown>")
    assert "rain 599." in notes.type("<pagedown>" * 50) and "rain 590." in notes.text
    assert "Oda joins" in notes.type(">" + "<pageup>" * 50)
    assert "Oda joins" not in notes.type("<pagedown>")


def test_a_search_shows_what_it_has_found_so_far_and_then_the_rest(notes, monkeypatch):
    monkeypatch.setattr(log_reader, "_SECONDS_AT_ONCE", -1)
    notes.type("/crow")
    notes.act(lambda: notes.app.scene.press("enter"))
    assert "searching" in notes.text
    notes.pause()
    assert (notes.text.count("Note: crow"), "searching" in notes.text) == (6, False)
