"""Pulling the plug on the real program. `make soak` does it 500 times."""

import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from random import Random

import pytest

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from tests.terminal import AFTERMATH, Terminal

BATCHES, KILLS = (20, 25) if "SOAK" in os.environ else (2, 3)
FULL = 99_999


@pytest.fixture
def giant(start):
    return start("steel-age", f"add Giant health={FULL} toughness=8", "npc Rat x20 health=1/9 toughness=8", "fight")


def intact(session):
    with closing(sqlite3.connect(session.path)) as connection:
        return connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


@pytest.mark.parametrize("seed", range(BATCHES))
def test_every_step_that_was_drawn_survives_a_kill(giant, seed):
    random = Random(seed)
    for _ in range(KILLS):
        with Terminal() as app:
            app.expect("▸ Giant")
            output, deadline = b"", time.monotonic() + random.uniform(0.02, 0.3)
            while time.monotonic() < deadline:
                app.send(random.choice(["d1\r", "d1\r", "n", "d1\rn"]))
                output += app.read(random.uniform(0, 0.01))
            app.kill()
            app.stream.feed(output)
            app.settle(0.02)
        giant.reopen()
        assert intact(giant)
        assert giant["Giant"]["health"] <= int(re.search(rf"(\d+)/{FULL}", app.text)[1])
        assert giant.status["round"] >= max(map(int, re.findall(r"Round (\d+)", app.text)))
        # A step is whole or absent: the log, the sheet and the round agree.
        assert len(giant.table.past.within(range(10**9), "Giant takes 1")) == FULL - giant["Giant"]["health"]
        assert giant["Rat 20"]["fatigue"] == giant.status["round"] - 1


def test_a_closed_terminal_ends_the_program_and_loses_nothing(giant):
    with Terminal() as app:
        app.expect("▸ Giant")
        app.send("d5\rd")
        app.expect("hit Giant")
        app.hang_up()
        app.process.wait(30)
    giant.reopen()
    assert (giant["Giant"]["health"], intact(giant)) == (FULL - 5, True)


def test_two_programs_writing_at_once_lose_nothing(giant):
    with Terminal() as app:
        app.expect("▸ Giant")
        scripts = [subprocess.Popen([*AFTERMATH, "do", "hit Giant 1000"], stdout=subprocess.DEVNULL) for _ in range(4)]
        typed = 0
        while any(script.poll() is None for script in scripts) and typed < 900:
            app.send("d1\r")
            app.settle(0.02)
            typed += 1
        # On a very busy machine one may be refused for the lock, which loses nothing.
        applied = [script.wait() for script in scripts].count(0)
        assert applied
        app.send("q")
        assert app.wait() == 0
    giant.reopen()
    assert giant["Giant"]["health"] == FULL - 1000 * applied - typed
