"""A few whole screens. After a change that is meant, look at them and run pytest --snapshot-update."""

import pytest

from aftermath.tui.config import themes
from aftermath.tui.terminal.app import Aftermath
from tests.tui.drawing.test_big_fight import BIG_FIGHT


@pytest.mark.parametrize(
    ("keys", "theme"),
    [(["1", "1"], "ember"), (["tab", "j", "j"], "frost"), (["tab", "tab"], "parchment")],
    ids=["table", "infirmary", "chronicle"],
)
def test_the_demo(snap_compare, keys, theme):
    app = Aftermath()
    app.palette = themes.load(theme)
    app.play_demo("steel-age")
    try:
        assert snap_compare(app, press=keys, terminal_size=(80, 24))
    finally:
        app.put_away()


@pytest.mark.parametrize("size", [(80, 24), (160, 48)], ids=["80x24", "160x48"])
def test_a_fight_of_fifteen(snap_compare, start, size):
    app = Aftermath()
    app.play(start("steel-age", *BIG_FIGHT).path)
    try:
        assert snap_compare(app, press=["j", "j"], terminal_size=size)
    finally:
        app.put_away()
