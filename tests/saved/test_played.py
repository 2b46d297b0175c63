"""Random campaigns of each release open whole and play on: those that are kept here, and in `make soak`, new ones."""

import json
import os
import shutil
from pathlib import Path
from random import Random

import pytest

from aftermath import rules
from aftermath.store.campaign import checking
from tests.exports import bring_in, export
from tests.lines import random_answer, random_line
from tests.saved import releases
from tests.saved.test_saved import holds
from tests.session import Session

KEPT = sorted(path.with_suffix(".aftermath") for path in Path(__file__).parent.glob("format-*/played/*.json"))


def assert_plays_on(saved, folder):
    then = json.loads(saved.with_suffix(".json").read_text(encoding="utf-8"))
    for injury in (injury for each in then["characters"] for injury in each.get("injuries", ())):
        # It is worked out and not saved, and since 2.0.0 radiation takes at least 14 days to heal.
        if isinstance(injury, dict) and injury.get("type") == "radiation" and injury["needed"]:
            injury["needed"] = max(14, injury["needed"])
    session, random = Session(Path(shutil.copy(saved, folder / "opened.aftermath"))), Random(0)
    with session.table:
        assert holds(session.status, then)
        imported = Session(bring_in(export(session.table.file)).path)
        with imported.table:
            assert imported.records == session.records
        present, undone = session.records, 0
        while session.attempt("undo"):
            undone += 1
        assert session.status["characters"] == []
        session.play(f"redo {undone}")
        assert session.records == present
        if then.get("steps_waiting"):
            while session.status["steps_waiting"] and session.owed:
                session.attempt(random_answer(session.table.view, random))
            assert "note Later" in session.play("steps")
        elif then.get("paused"):
            assert session.attempt("resume")
        else:
            assert "A line that is undone" in session.play("redo 3")
        for _ in range(40):
            session.attempt(random_line(session.table.view, random))
        if then.get("step"):
            session.attempt("branch 1")
        checking.check(session.table.file)


@pytest.mark.parametrize("saved", KEPT, ids=lambda path: f"{path.parents[1].name}/{path.stem}")
def test_a_kept_campaign_plays_on(saved, tmp_path):
    assert_plays_on(saved, tmp_path)


@pytest.mark.skipif("SOAK" not in os.environ, reason="It installs each release.")
@pytest.mark.parametrize("format", releases.RELEASES)
def test_whatever_a_release_saves_plays_on(format, tmp_path):
    python = releases.install(format, tmp_path / "release")
    for system in (each for each in rules.SYSTEMS if each not in rules.FILES):
        for seed, ending in enumerate(releases.endings(format) * (6 // len(releases.endings(format)))):
            folder = tmp_path / f"{system}-{seed}"
            folder.mkdir()
            assert_plays_on(releases.played(python, format, folder, system, seed, ending), folder)


def test_a_night_that_format_1_left_half_slept_still_heals(tmp_path):
    """Oda began `days 3` at 21 of 40, and owes an Exposure Check at 02:00 on the first night."""
    saved = Path(__file__).parent / "format-1" / "played" / "steel-age-at-night.aftermath"
    session = Session(Path(shutil.copy(saved, tmp_path)))
    with session.table:
        session.play("12")
        assert session["Oda"]["health"] == 27
