"""When the disk, another program or a bug gets in the way, the step is refused and the evening goes on."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from aftermath.rules.steel_age import trauma
from aftermath.store import paths
from aftermath.store.backups import backups
from aftermath.store.faults import Fault


def test_a_full_disk(duo):
    db = duo.table.file.db
    db.run(f"PRAGMA max_page_count = {db.value('PRAGMA page_count')}")
    assert "disk is full" in duo.refused("npc Rat x200 health=1 toughness=1")
    db.run("PRAGMA max_page_count = 100000")
    duo.play("npc Rat health=1 toughness=1")
    duo.reopen()
    assert len(duo.status["characters"]) == 3


@pytest.mark.skipif(sys.platform == "win32", reason="needs a file size limit")
def test_a_disk_that_refuses_the_write_itself(duo):
    import resource

    size = duo.path.stat().st_size
    done = subprocess.run(
        [sys.executable, "-m", "aftermath", "do", "npc Rat x400 health=1 toughness=1"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, "Not saved" in done.stderr) == (1, True)
    duo.reopen()
    assert len(duo.status["characters"]) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="needs folder permissions")
def test_a_read_only_folder(duo):
    # Permissions do not bind root, so the child gives up that privilege once it has imported all it needs.
    script = """
import os, sys
from pathlib import Path
from aftermath.table import Table
table = Table.open(Path(sys.argv[1]))
if os.geteuid() == 0:
    os.seteuid(65534)
try:
    table.submit("hit Oda 1")
except Exception as refusal:
    print(refusal, table.view.cast.named("Oda").health)
"""
    # Without that privilege it could not look into pytest's own folder, and would take the file for deleted.
    with TemporaryDirectory(dir="/tmp") as folder:
        copy = shutil.copy(duo.path, folder)
        Path(folder).chmod(0o555)
        done = subprocess.run([sys.executable, "-c", script, copy], capture_output=True, text=True, check=True)
    assert done.stdout.startswith("Not saved")
    assert "read-only" in done.stdout
    assert done.stdout.split()[-1] == "10"


@pytest.mark.parametrize("lock", ["BEGIN IMMEDIATE", "SELECT * FROM events"], ids=["writer", "reader"])
def test_a_locked_file(duo, lock):
    duo.table.file.db.run("PRAGMA busy_timeout = 10")
    with closing(sqlite3.connect(duo.path, isolation_level=None)) as other:
        unfinished = other.execute(lock)
        assert "locked" in duo.refused("hit Oda 1")
        unfinished.close()
    duo.play("hit Oda 2")
    assert duo["Oda"]["health"] == 8


def test_the_screen_stays_up_under_an_exclusive_lock(duo, show):
    screen = show(duo)
    with closing(sqlite3.connect(duo.path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert screen.app.scene.poll() is False
        screen.ui.table.file.db.run("PRAGMA busy_timeout = 10")
        assert "locked" in screen.type("d1<enter>")
        assert "Oda" in screen.text
    screen.type("<enter>")
    assert screen["Oda"].health == 9


def test_a_bug_in_a_command_rolls_the_step_back_and_is_written_down(duo, monkeypatch):
    before = duo.records
    with monkeypatch.context() as broken, pytest.raises(Fault, match=r"faults\.log"):
        broken.setattr(trauma, "_conclude", lambda *_: 1 / 0)
        duo.table.submit("hit party 30")
    assert duo.records == before
    assert "ZeroDivisionError" in paths.fault_log().read_text(encoding="utf-8")
    duo.play("hit Oda 1")
    assert duo["Oda"]["health"] == 9


def test_an_open_app_points_to_restore_and_then_follows_it(duo, show):
    duo.table.close()
    screen = show(duo)
    screen.type("d1<enter>")
    backups.keep(duo.path)
    # From another process: closing a file here would drop this one's locks on it.
    subprocess.run([sys.executable, "-c", "import sys; open(sys.argv[1], 'w').write('junk')", duo.path], check=True)
    screen.app._guarded(screen.app.scene.poll)
    assert "aftermath restore" in screen.ui.message[0]
    subprocess.run([sys.executable, "-m", "aftermath", "restore"], check=True, capture_output=True)
    screen.type("d2<enter>")
    duo.reopen()
    assert duo["Oda"]["health"] == 7
