"""The real program, in a real pseudo-terminal."""

import os
import re
import sys

import pytest

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from tests.terminal import Terminal


@pytest.fixture
def app(duo):
    duo.play("fight")
    with Terminal() as terminal:
        terminal.expect("▸ Oda")
        yield terminal


@pytest.mark.parametrize("bursts", [["d7\rjd3\rn"], list("d7\rjd3\rn")], ids=["burst", "slowly"])
def test_a_burst_does_what_slow_typing_does(app, duo, bursts):
    for keys in bursts:
        app.send(keys)
        app.settle(0.05)
    app.expect("Round 2")
    duo.reopen()
    assert [(each["health"], each["fatigue"]) for each in duo.status["characters"]] == [(3, 1), (6, 0)]


@pytest.mark.parametrize("keys", ["d7\x1b\rjd1\r", "d7\x1bjd1\r", "d7\x1b\x1b[Bd1\r"])
def test_escape_in_a_burst_drops_what_was_typed(app, duo, keys):
    app.send(keys)
    app.expect("Tam takes 1")
    duo.reopen()
    assert duo["Oda"]["health"] == 10


def test_killed_it_comes_back_to_the_same_question(app):
    app.send("d12\r")
    app.expect("IT CAN KILL")
    app.kill()
    with Terminal() as again:
        again.expect("Dice need 6 or less")


def test_both_views_follow_another_writer(app, duo):
    with Terminal("players") as audience:
        audience.expect("The party")
        duo.play("hit Tam 9")
        app.expect("Tam takes 9")
        audience.expect("Tam: Trauma Check")
        audience.send("d1\ruq")
        assert audience.wait() == 0
    assert not duo.table.refresh()


def test_the_mouse_and_a_resize(app):
    app.send("\x1b[<0;5;5M\x1b[<0;5;5m")
    app.expect("▸ Tam")
    app.resize(20, 5)
    app.expect("▸ Tam")
    app.resize(120, 40)
    app.expect("? help")
    app.send("q")
    assert app.wait() == 0


def test_no_color_sends_no_colour_and_still_shows_the_selection(duo):
    with Terminal(env={"NO_COLOR": "1"}) as app:
        app.expect("▸ Oda")
        app.settle()
        cells = [cell for row in app.screen.buffer.values() for cell in row.values()]
        assert {cell.fg for cell in cells} | {cell.bg for cell in cells} == {"default"}
        assert re.search("Oda", "".join(cell.data for cell in cells if cell.reverse))


def test_bytes_that_are_not_text_do_no_harm(app):
    os.write(app.fd, b"pn\xff\xc3")
    app.settle()
    os.write(app.fd, b"\x86lin\r")
    app.expect("Note: \ufffdÆlin")


def test_it_quits_when_its_terminal_goes_without_a_signal(duo):
    deaf = "import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN); import aftermath.__main__ as m; m.main()"
    with Terminal(program=[sys.executable, "-c", deaf]) as app:
        app.expect("▸ Oda")
        app.hang_up()
        assert app.process.wait(30) is not None
