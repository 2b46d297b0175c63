"""A step redraws only what it touches, and the frame is the same as if everything had been drawn afresh."""

from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from aftermath import rules
from aftermath.engine.refusal import Refusal
from aftermath.engine.time import forecasts
from aftermath.tui import content
from aftermath.tui.drawing import frame
from aftermath.tui.drawing.area import Area
from aftermath.tui.state import ScreenState
from tests.lines import random_line


def drawn(ui, size):
    content.gather(ui, *size)
    return frame.draw(Area(ui, content.gather(ui, *size), 0, 0, *size))


def afresh(ui):
    fresh = ScreenState(ui.table, ui.keymap, ui.throwaway)
    fresh.return_to(ui.outlook())
    fresh.list_scrolls = deepcopy(ui.list_scrolls)
    return fresh


@pytest.mark.parametrize("system", rules.SYSTEMS)
@pytest.mark.parametrize(("seed", "size"), [(0, (120, 40)), (1, (80, 24))])
def test_after_random_play_the_frame_is_that_drawn_from_scratch(show, system, seed, size):
    ui, random = show(lambda app: app.play_demo(system), size).ui, Random(seed)
    ui.table.dice = Random(seed)
    ui.table.file.db.run("PRAGMA synchronous = OFF")
    for _ in range(70):
        line = random.choice(["undo", "undo 2", "redo", "next", *[random_line(ui.table.view, random)] * 12])
        with suppress(Refusal):
            (ui.table.preview if random.random() < 0.15 else ui.table.submit)(line)
        ui.move(random.choice([-1, 0, 1]))
        ui.keep_selection()
        assert drawn(ui, size) == drawn(afresh(ui), size), line


def test_a_blow_asks_the_rules_only_about_its_victim_and_reads_no_log(duo, show, monkeypatch):
    duo.play("fight", "hit Oda 1")
    screen = show(duo, (120, 40))
    screen.type("d1")
    display, asked, read = type(screen.ui.view.rules.display), [], []
    cells, within = display.cells, screen.ui.table.past.within
    monkeypatch.setattr(display, "cells", lambda self, play, who: asked.append(who.name) or cells(self, play, who))
    monkeypatch.setattr(screen.ui.table.past, "within", lambda steps, text: read.extend(steps) or within(steps, text))
    screen.type("<enter>")
    assert (asked, read) == (["Oda"], [])
    assert "Health 10 → 9" in screen.text and "Health 9 → 8" in screen.text


def test_a_healers_row_follows_their_patients_record(duo, show):
    duo.play("fight", "hit Oda 12", "pass")
    screen = show(duo, (120, 40))
    assert "stabilizing Oda" in screen.type(":stabilize Oda by=Tam<enter>")
    assert "stabilizing Ada" in screen.type(":set Oda name=Ada<enter>")


def test_a_step_is_painted_on_the_table_before_any_forecast_is_run(duo, show, monkeypatch):
    screen = show(duo, (120, 40))
    screen.type("d3")
    runs, run = [], forecasts.run
    monkeypatch.setattr(forecasts, "run", lambda copy, **given: runs.append(copy) or run(copy, **given))
    screen.act(lambda: screen.app.scene.press("enter"))
    assert ("Oda takes 3" in screen.text, len(runs)) == (True, 0)
    screen.pause()
    assert len(runs) == 1
