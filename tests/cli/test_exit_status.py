"""Exit status 1 means that nothing changed, whatever becomes of the output."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX pipes and signals")

# Each subcommand that writes, and what shows afterwards that it did.
WRITERS = {
    "do hit Oda 3": ("status", "7/10"),
    "do hit Oda 3 --json": ("backups", "step 2"),
    "run lines.txt": ("backups", "step 2"),
    "shell": ("backups", "step 2"),
    "import party.csv": ("backups", "step 2"),
    "import saved.json": ("list", "The Ford 2"),
    "new Hill": ("backups", "before the first step"),
    "rename Hill": ("status", "Hill"),
    "restore": ("backups", "before restore"),
}


@pytest.fixture(autouse=True)
def files(aftermath, ford):
    Path("lines.txt").write_text("hit Oda 3")
    Path("party.csv").write_text("name,player,hp,toughness\nTam,Sam,9,7")
    aftermath("export", "-o", "saved.json")


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.fixture
def full_disk():
    if not Path("/dev/full").exists():
        pytest.skip("needs /dev/full")
    with Path("/dev/full").open("w") as file:
        yield file


def real(line, after="", **streams):
    """Runs the real program, after some Python that makes trouble for it."""
    script = f"import os, signal\nsignal.signal(2, signal.default_int_handler)\n{after}\n"
    script += "import aftermath.__main__ as m; m.main()"
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run([sys.executable, "-c", script, *line.split()], input="hit Oda 3\n", text=True, **streams)


def signal_after(module, function, number):
    return (
        f"import {module} as module\nusual = module.{function}\n"
        f"def signalling(*given, **named):\n result = usual(*given, **named)\n os.kill(os.getpid(), {number})\n"
        f" return result\nmodule.{function} = signalling"
    )


@pytest.mark.parametrize("line", WRITERS)
def test_a_closed_pipe_is_no_failure(line, aftermath, closed_pipe):
    done = real(line, stdout=closed_pipe)
    assert done.returncode == 0
    assert "Can't write" not in done.stderr
    assert "Exception" not in done.stderr
    asking, sign = WRITERS[line]
    assert sign in aftermath(asking).out


@pytest.mark.parametrize("line", WRITERS)
def test_output_lost_to_a_full_disk_is_a_warning_once_the_change_is_saved(line, aftermath, full_disk):
    done = real(line, stdout=full_disk)
    assert done.returncode == 0
    assert "the change is saved" in done.stderr
    assert "No space left" in done.stderr
    asking, sign = WRITERS[line]
    assert sign in aftermath(asking).out


@pytest.mark.parametrize("line", ["status", "export", "--help"])
def test_output_lost_with_nothing_changed_is_a_refusal(line, full_disk):
    done = real(line, stdout=full_disk)
    assert (done.returncode, done.stderr) == (1, "Can't write the output: No space left on device.\n")


@pytest.mark.parametrize(
    ("line", "status"), [("do hit Oda 3", 0), ("export -o out.json", 0), ("do dance", 1), ("x", 2)]
)
def test_the_status_stands_when_nothing_at_all_can_be_printed(line, status, full_disk):
    assert real(line, stdout=full_disk, stderr=full_disk).returncode == status
    assert real(line, preexec_fn=lambda: os.closerange(1, 3)).returncode == status


@pytest.mark.parametrize("line", ["do hit Oda 3", "run lines.txt", "shell"])
@pytest.mark.parametrize(
    "where", ["aftermath.reports.status as m; m.owed_lines", "aftermath.store.backups.backups as m; m.keep"]
)
def test_a_bug_after_the_commit_is_a_warning(line, where, aftermath, home):
    broken = f"import {where} = None"
    if line == "shell":
        broken += "\nimport aftermath.reports.status as s; s.as_text = lambda table: []"
    done = real(line, broken)
    assert done.returncode == 0
    assert "the change is saved" in done.stderr
    assert "nothing changed" not in done.stderr
    (home / "faults.log").unlink()
    assert "7/10" in aftermath("status").out


@pytest.mark.parametrize("number", [2, 15], ids=signal.strsignal)
@pytest.mark.parametrize("line", ["do hit Oda 3", "run lines.txt", "shell"])
def test_a_signal_at_the_commit_leaves_the_step_saved_and_backed_up(line, number, aftermath):
    done = real(line, signal_after("aftermath.store.campaign.history", "History.add", number))
    assert (done.returncode, done.stderr) == (128 + number, "Interrupted, but the change is saved.\n")
    assert "step 2" in aftermath("backups").out


def test_a_signal_partway_through_a_script_drops_all_of_it(aftermath):
    Path("lines.txt").write_text("hit Oda 1\nhit Oda 2")
    done = real("run lines.txt", signal_after("aftermath.store.campaign.history", "History.add", 15))
    assert (done.returncode, done.stderr) == (143, "")
    assert "10/10" in aftermath("status").out


@pytest.mark.parametrize("line", ["run lines.txt", "new Hill", "rename Hill", "import party.csv"])
def test_a_signal_after_the_commit_says_that_the_change_is_saved(line, aftermath):
    done = real(line, signal_after("aftermath.store.backups.backups", "keep", 2))
    assert done.returncode == 130
    assert done.stderr.endswith("Interrupted, but the change is saved.\n")
    asking, sign = WRITERS[line]
    assert sign in aftermath(asking).out


@pytest.mark.parametrize("module", ["aftermath.signals", "typer", "pydantic", "aftermath.rules.steel_age", "textual"])
def test_ctrl_c_at_start_up_is_silent(module):
    hook = f"lambda event, given: event == 'import' and given[0].startswith('{module}') and os.kill(os.getpid(), 2)"
    done = real("demo" if module == "typer" else "open", f"import sys; sys.addaudithook({hook})")
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")
