"""SIGKILL at any statement of a migration, a fix or a restore leaves the old state or the new."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from aftermath.store.backups import backups, copies
from tests.files import steps_in, steps_kept
from tests.session import Session

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")

KILLS = 40 if "SOAK" in os.environ else 2
SAVED = Path(__file__).parent.parent / "saved"
# It prints how many statements ran, unless it is killed at one. With a tiny cache, half a change reaches the file.
PROGRAM = """
import atexit, os, sqlite3, sys
fatal, count, connect = int(sys.argv.pop(1)), 0, sqlite3.connect
def trace(statement):
    global count
    count += 1
    if count == fatal:
        os.kill(os.getpid(), 9)
def traced(*arguments, **options):
    connection = connect(*arguments, **options)
    connection.set_trace_callback(trace)
    return connection
sqlite3.connect = traced
from aftermath.store.campaign.database import Database
run = Database.run
def spilling(self, sql, *values):
    return run(self, sql.replace("cache_spill = OFF", "cache_spill = 1").replace("size = -256", "size = 1"), *values)
Database.run = spilling
atexit.register(lambda: print(count))
from aftermath.__main__ import main
main()
"""


def state(path):
    session = Session(path)
    with session.table:
        return session.records, session.table.place, session.table.file.history.newest()[0]


@pytest.mark.parametrize("change", ["migration", "fix", "restore"])
def test_a_kill_leaves_the_old_state_or_the_new(change, duo, home, tmp_path):
    if change != "migration":
        backups.keep(duo.path)
    duo.play("hit Oda 3", *["hit Tam 1", "heal Tam 1"] * 30)
    duo.table.close()
    if change == "migration":
        shutil.copy(SAVED / "format-1" / "steel-age.aftermath", duo.path)
    command = {"migration": ["status"], "fix": ["do", "fix 3 hit Oda 5"], "restore": ["restore"]}[change]
    pristine, played = shutil.copytree(home, tmp_path / "pristine"), steps_in(duo.path)

    def run(fatal):
        shutil.rmtree(home)
        shutil.copytree(pristine, home)
        return subprocess.run([sys.executable, "-c", PROGRAM, str(fatal), *command], capture_output=True, text=True)

    old, whole = state(duo.path), run(0)
    assert whole.returncode == 0, whole.stderr
    new, statements = state(duo.path), int(whole.stdout.split()[-1])
    assert (old == new) == (change == "migration")
    for fatal in Random(1).sample(range(1, statements), KILLS):
        assert run(fatal).returncode == -9
        assert state(duo.path) in (old, new)
        assert all(copies.is_sound(path) for path in [duo.path, *(each.path for each in backups.of(duo.path))])
        assert played <= steps_kept(duo.path)
