import os
import subprocess
import sys

import pytest


def piped(data):
    # The encoding that Windows gives a pipe.
    windows = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONUTF8": "0"}
    done = subprocess.run([sys.executable, "-m", "aftermath", "shell"], input=data, env=windows, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_piped_lines_are_utf_8(encoding, ford):
    assert "Note: Zoë − 釜览\n" in piped("note Zoë − 釜览\r\n".encode(encoding)).replace("\r", "")


def test_a_line_in_another_encoding_is_refused_and_not_garbled(ford):
    out = piped("note Zoë\nhit Oda 1\n".encode("cp1252"))
    assert "not UTF-8" in out
    assert "Note:" not in out
    assert "Oda takes 1" in out


@pytest.fixture
def prompt(ford):
    pytest.importorskip("readline")
    from tests.terminal import Terminal

    with Terminal("shell", env={"INPUTRC": os.devnull, "LC_ALL": "C.UTF-8"}) as terminal:
        terminal.expect("\n> ")
        yield terminal


def test_arrows_edit_and_recall(prompt):
    prompt.send("note Zoë ran\x1b[D\x1b[D\x1b[D\x7f\x7fé \r")
    prompt.expect("Note: Zoé ran\x20")
    prompt.send("\x1b[A\x1bbswiftly \r")
    prompt.expect("Note: Zoé swiftly ran")


@pytest.mark.parametrize(("number", "status"), [(2, 0), (15, 143), (1, 129)])
def test_a_signal_at_the_prompt_restores_the_terminal(number, status, prompt):
    prompt.settle()
    prompt.process.send_signal(number)
    assert prompt.wait() == status
    assert prompt.modes == prompt.first_modes
