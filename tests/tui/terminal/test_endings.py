"""However the app ends, the terminal is as it was found and the last step is backed up."""

import signal
import sys

import pytest

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from aftermath.store.backups import backups
from aftermath.store.campaign.file import CampaignFile
from tests.terminal import Terminal

SIGNALS = [signal.SIGTERM, signal.SIGHUP, signal.SIGINT]
# The main screen, the cursor, no mouse, no bracketed paste, and no kitty protocol.
RESTORING = [b"\x1b[?1049l", b"\x1b[?25h", b"\x1b[?1003l", b"\x1b[?2004l", b"\x1b[<u"]


def played(**options):
    app = Terminal(**options)
    app.expect("▸ Oda")
    app.send("d3\r")
    app.expect("Oda takes 3")
    return app


def with_trouble(python):
    return [sys.executable, "-c", f"{python}\nimport aftermath.__main__ as m; m.main()"]


def assert_restored(app, status):
    output = b""
    while (data := app.read(0.05)) or app.process.poll() is None:
        output += data
    output += app.read(0.05)
    assert app.process.returncode == status
    assert [code for code in RESTORING if code not in output] == []
    assert b"Traceback" not in output
    assert app.modes == app.first_modes


def last_backed_up(duo):
    with CampaignFile.reading(backups.of(duo.path)[0].path) as backup:
        return backup.last_step[1]


@pytest.mark.parametrize("number", SIGNALS)
def test_a_signal_quits(number, duo):
    with played() as app:
        app.process.send_signal(number)
        assert_restored(app, 128 + number)
    assert last_backed_up(duo).startswith("Oda takes 3")


@pytest.mark.parametrize("command", ["players", "demo"])
def test_a_signal_quits_the_other_screens_and_leaves_no_files(command, duo, tmp_path):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    with Terminal(command, env={"TMPDIR": str(scratch)}) as app:
        app.expect("╭")
        app.process.send_signal(signal.SIGTERM)
        assert_restored(app, 143)
    assert list(scratch.iterdir()) == []


def test_closing_the_window_makes_the_last_backup(duo, home):
    with played() as app:
        app.send("jk" * 100)
        app.hang_up()
        assert app.process.wait(30) == 128 + signal.SIGHUP
    assert last_backed_up(duo).startswith("Oda takes 3")
    assert not (home / "faults.log").exists()


def interrupted_before(method):
    return with_trouble(
        f"import os\nfrom aftermath.tui.terminal.app import Aftermath\nusual = Aftermath.{method}\n"
        f"def interrupted(app, **named):\n os.kill(os.getpid(), 2)\n return usual(app, **named)\n"
        f"Aftermath.{method} = interrupted"
    )


@pytest.mark.parametrize("method", ["__init__", "run"])
def test_ctrl_c_before_the_screen_comes_up_leaves_no_trace(method, duo):
    with Terminal(program=interrupted_before(method)) as app:
        assert app.wait() == 130
        app.settle()
        assert (app.text.strip(), app.modes) == ("", app.first_modes)


def test_ctrl_c_while_the_screen_comes_up(duo):
    with Terminal(program=interrupted_before("compose")) as app:
        assert_restored(app, 130)


def test_with_standard_error_in_a_file_the_screen_still_shows(duo, tmp_path):
    log = tmp_path / "log"
    with log.open("w") as file, played(stderr=file) as app:
        app.send("q")
        assert_restored(app, 0)
    assert log.read_text() == ""


def test_with_standard_error_closed_the_screen_still_shows(duo):
    with played(program=["sh", "-c", 'exec "$0" -m aftermath 2>&-', sys.executable]) as app:
        app.send("q")
        assert_restored(app, 0)


def test_a_bug_that_ends_the_app_does_not_say_that_nothing_changed(duo):
    trouble = "from aftermath.tui.terminal.app import Aftermath; Aftermath.put_away = None"
    with played(program=with_trouble(trouble)) as app:
        app.send("q")
        assert app.wait() == 3
        app.expect("Every step is saved")
