"""What must hold in every registered rule set, over seeded random play from its demo."""

import json
import re
import shutil
from contextlib import suppress
from random import Random

import pytest

from aftermath import rules
from aftermath.creation import demo_campaign
from aftermath.engine.refusal import Refusal
from aftermath.reports import card, overview, status
from tests.lines import random_answer, random_line
from tests.session import Session
from tests.soak import some_seeds

SEEDS = some_seeds(1, 60)
LINES = 120
# Twins share one shelf, so the second would find it already changed.
PREPARING = ("template", "prepare", "forget")
pytestmark = [pytest.mark.parametrize("system", rules.SYSTEMS), pytest.mark.parametrize("seed", SEEDS)]


@pytest.fixture
def twins(system, seed, tmp_path):
    """Two copies of the demo, with the same dice to come."""
    path = demo_campaign(tmp_path, system)
    pair = Session(path, seed), Session(shutil.copy(path, tmp_path / "twin") and tmp_path / "twin", seed)
    yield pair
    for session in pair:
        session.table.close()


def test_undone_gives_the_first_state_and_redone_the_last(twins, seed):
    session, _ = twins
    random = Random(seed)
    first_step = session.table.step
    states = {first_step: (session.records, session.table.file.log.tail(20))}
    for _ in range(LINES):
        session.attempt(random_line(session.table.view, random))
        state = session.records, session.table.file.log.tail(20)
        assert states.setdefault(session.table.step, state) == state
    last_step = session.table.step
    assert last_step - first_step > LINES / 5
    for step in reversed(range(first_step, last_step)):
        session.play("undo")
        assert (session.records, session.table.file.log.tail(20)) == states[step]
    session.reopen()
    session.play(f"redo {last_step - first_step}")
    assert (session.records, session.table.file.log.tail(20)) == states[last_step]


def test_reopening_and_previewing_change_nothing(twins, seed):
    steady, restless = twins
    random = Random(seed + 1000)
    for _ in range(LINES):
        line = random_line(steady.table.view, random, never=PREPARING)
        restless.reopen()
        with suppress(Refusal):
            restless.table.preview(line)
        assert steady.attempt(line) == restless.attempt(line)
        assert (steady.records, steady.log) == (restless.records, restless.log), line


def test_every_state_can_be_shown_and_showing_changes_nothing(twins, seed):
    session, _ = twins
    random = Random(seed + 2000)
    for _ in range(LINES):
        session.attempt(random_line(session.table.view, random))
        before = session.records
        view = session.table.view
        display = view.rules.display
        json.dumps(session.status)
        status.as_text(session.table)
        display.banner(view)
        for character in view.cast.in_play:
            assert len(display.cells(view, character)) == len(display.columns)
            for show in (overview.upcoming, display.needs, card.of, display.public_states):
                show(view, character)
            assert display.looks(character)
        session.history(random.choice(status.everyone(session.table)).name)
        assert session.records == before


def test_a_long_skip_equals_its_days_one_by_one(twins, seed):
    random = Random(seed + 3000)
    for _ in range(40):
        line = random_line(twins[0].table.view, random, never=PREPARING)
        for session in twins:
            session.attempt(line)
    long, short = twins
    one_day, many_days = ("days 1", "days 6") if "days" in long.table.game.commands else ("wait 1d", "wait 6d")
    for session, lines in ((long, [many_days]), (short, [one_day] * 6)):
        answers = Random(seed)
        _leave_rounds(session, answers)
        for line in lines:
            session.play(line)
            while session.owed or (session.table.view.campaign.skip and not session.status["round"]):
                # keep-rolling ends with its skip, so it would answer the two differently.
                answer = random_answer(session.table.view, answers) if session.owed else "resume"
                session.attempt(answer.replace("keep-rolling", "roll"))
            if session.status["round"]:
                break
    # The long one has the rest of its days to drop, if rounds have paused it.
    for session in twins:
        session.attempt("stop")
    assert _without_the_last_stage(long) == _without_the_last_stage(short)


def _without_the_last_stage(session):
    """The number of nights last typed is remembered as a prompt's default, so the two differ in it."""
    return [re.sub(r'(?<="kind":"last-stage"),"nights":\d+', "", record) for record in session.records]


def _leave_rounds(session, answers):
    while session.owed or session.status["round"]:
        view = session.table.view
        if session.owed:
            session.attempt(random_answer(view, answers))
        else:
            session.play("end" if view.campaign.fight else f'remove "{view.holders()[0][0].name}"')
    if session.attempt("stop"):
        _leave_rounds(session, answers)
