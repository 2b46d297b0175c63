"""Campaigns as released versions saved them, each beside the status it had. Never regenerate these files."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from aftermath import rules
from tests.lines import random_answer
from tests.session import Session

SAVED = sorted(Path(__file__).parent.glob("format-*/*.aftermath"))


def holds(now, then):
    """Later versions may add keys to the status."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_every_rule_set_has_one():
    assert {path.stem for path in SAVED} == set(rules.SYSTEMS)


@pytest.mark.parametrize("saved", SAVED, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_it_opens_undoes_and_plays_on(saved, tmp_path):
    then = json.loads(saved.with_suffix(".json").read_text(encoding="utf-8"))
    session = Session(Path(shutil.copy(saved, tmp_path)))
    with session.table:
        assert holds(session.status, then)
        steps = session.table.step
        for _ in range(steps):
            session.play("undo")
            session.log = []
            assert session.status["system"] == saved.stem
        assert session.status["characters"] == []
        assert "A line that is undone" in session.play(f"redo {steps + 1}")
        session.play("undo")
        session.log = []
        assert holds(session.status, then)
        assert "joins" in session.history(then["characters"][0]["name"])

        random, told = Random(0), ""
        while "Footsore ends" not in told:
            view = session.table.view
            if session.owed:
                line = random_answer(view, random)
            elif view.campaign.round:
                line = "end" if view.campaign.fight else "next"
            else:
                line = "resume" if view.campaign.skip else "wait 1h"
            told = "\n".join(session.log) if session.attempt(line) else ""
            assert session.status["day"] <= then["day"] + 1
