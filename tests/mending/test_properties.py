"""What must hold of the history in every rule set, over seeded random play from its demo."""

import json
import re
import shutil
from random import Random

import pytest

from aftermath import rules, undo
from aftermath.creation import demo_campaign
from aftermath.store.campaign import checking
from tests.lines import random_answer, random_line
from tests.session import Session
from tests.soak import some_seeds

SEEDS = some_seeds(1, 60)
# A line that is typed again reads the files as they are now.
NEVER = ("undo", "redo", "template", "prepare", "forget", "poison")
pytestmark = [pytest.mark.parametrize("system", rules.SYSTEMS), pytest.mark.parametrize("seed", SEEDS)]


@pytest.fixture
def played(system, seed, tmp_path):
    session = Session(demo_campaign(tmp_path, system), seed)
    session.random = Random(seed)
    for _ in range(60):
        session.attempt(random_line(session.table.view, session.random, NEVER))
    yield session
    checking.check(session.table.file)
    session.table.close()


def lines_of(session, count):
    return [row.split("  ", 1)[1] for row in map(str.strip, session.play(f"steps {count}").splitlines())]


def state(session, ids=True):
    """All but the count of owed ids, which only ever goes up."""
    records = [re.sub(r'"last_owed":\d+', "", record) for record in session.records]
    if not ids:
        records = [re.sub(r'"identity":"[^"]*"', "", record) for record in records]
        records = [re.sub(r'("kind":"[\w-]+","id":)\d+', r"\1", record) for record in records]
    return records, session.table.file.log.tail(400)


def test_fixing_a_step_to_itself_changes_nothing(played):
    before = state(played)
    for back in (1, *played.random.sample(range(2, played.table.step), 3), played.table.step):
        told = played.play(f"fix -{back} {lines_of(played, back)[0]}")
        assert (state(played), told.splitlines()[0]) == (before, "Nobody ends up different.")


def mend_at_random(session):
    back = session.random.randint(1, 25)
    if session.random.random() < 0.3:
        return session.attempt(f"omit -{back}")
    return session.attempt(f"fix -{back} {random_line(session.table.view, session.random, NEVER)}")


def finish(session):
    while session.status["steps_waiting"]:
        session.attempt(random_answer(session.table.view, session.random) if session.owed else "stop")


def test_one_undo_takes_a_fix_back(played):
    before, mended = (played.records, played.table.file.log.tail(400)), 0
    for _ in range(12):
        if mend_at_random(played):
            mended += 1
            after = played.records
            played.play("undo", "redo")
            assert played.records == after
            played.play("undo")
        assert (played.records, played.table.file.log.tail(400)) == before
    assert mended


class Loaded(Random):
    """Dice that show the faces given."""

    faces = ()

    def randint(self, low, high):
        return self.faces.pop(0)


def test_a_fix_equals_playing_the_mended_lines_on_the_same_dice(played, tmp_path):
    count = played.table.step
    twin = Session(shutil.copy(played.path, tmp_path / "twin"))
    with twin.table:
        while not mend_at_random(played):
            pass
        finish(played)
        twin.play(f"undo {min(25, count)}")
        twin.table.dice = Loaded()
        stepper = played.table._stepper
        for step in played.table.past.steps(played.table.step - twin.table.step):
            twin.table.dice.faces = faces_of(step)
            line, text = stepper.line_of(step), undo.text_of(stepper, step)
            if line.roll:
                text = f"settle {line.item(twin.table.view.campaign.owed).id} {line.words['answer']}"
            twin.play(text)
            assert twin.table.dice.faces == []
        assert state(twin, ids=False) == state(played, ids=False)


def faces_of(step):
    faces = []
    for _, _, label, kept in json.loads(step.dice or "[]"):
        # Dice that were not kept need only lose to those that were.
        spare = [max(kept) if "worst" in label else min(kept)] * (int(label.split("d")[0]) - len(kept))
        faces += kept + spare
    return faces


def test_every_state_ever_reached_can_be_reached_again(played):
    reached = {}
    for _ in range(25):
        reached[played.table.place.head] = played.records
        move = played.random.choice(["undo 3", "redo", "branch 1", "branch 2", "mend", "play", "play"])
        if move == "mend":
            mend_at_random(played)
        else:
            played.attempt(random_line(played.table.view, played.random, NEVER) if move == "play" else move)
    played.reopen()
    # Each `branch` puts the line that it leaves first, so the last one is always another.
    for _ in range(len(played.table.file.history.branches()) + 1):
        played.attempt(f"branch {len(played.table.file.history.branches())}")
        undone = 0
        while reached and played.table.place.head >= min(reached):
            assert reached.pop(played.table.place.head, played.records) == played.records
            undone += played.attempt("undo")
        played.attempt(f"redo {undone}")
    assert not reached
