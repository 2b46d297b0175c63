"""The bytes of real terminals, written to the real program."""

import sys

import pytest

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from tests.terminal import Terminal

# Word left, word right, delete the word before, delete the word after.
WORD_KEYS = {
    "mac": ("\x1bb", "\x1bf", "\x1b\x7f", "\x1bd"),
    "alt": ("\x1b[1;3D", "\x1b[1;3C", "\x1b\x08", "\x1b[3;3~"),
    "ctrl": ("\x1b[1;5D", "\x1b[1;5C", "\x1b[127;5u", "\x1b[3;5~"),
    "rxvt": ("\x1b\x1b[D", "\x1b\x1b[C", "\x1b\x7f", "\x1b\x1b[3~"),
    "kitty": ("\x1b[98;3u", "\x1b[102;3u", "\x1b[127;3u", "\x1b[100;3u"),
}
LONE_KEYS = "\x1b[57441;2u\x1b[57442;5u\x1b[57443;3u\x1b[57444;9u\x1b[57358;65;65u\x1b[57360;129u"


@pytest.fixture
def app(duo):
    duo.play("fight")
    with Terminal() as terminal:
        terminal.expect("▸ Oda")
        yield terminal


def wait_until_saved(app):
    """A preview reads like the log, so a step is known to be saved only once a later key has been read."""
    app.send("?")
    app.expect("Help: Steel Age")


@pytest.mark.parametrize("terminal", WORD_KEYS)
def test_word_keys_edit_a_line_and_do_nothing_without_one(app, duo, terminal):
    left, right, rub_out, delete = WORD_KEYS[terminal]
    steps = duo.table.step
    app.send(
        f"{left}{right}{rub_out}{delete}:note one two three four{left * 3}{right}{delete}s{right} five{rub_out}six\r"
    )
    app.expect("Note: one twos four six")
    wait_until_saved(app)
    duo.reopen()
    assert duo.table.step == steps + 1


def test_option_d_alone_deletes_a_word(app):
    app.send(":note keep drop this\x1bb\x1bb")
    app.expect("note keep drop this")
    app.send("\x1bd")
    app.expect("note keep  this")


def test_escape_then_damage_in_a_burst(app, duo):
    app.send("d9\x1bd7\r")
    app.expect("Oda takes 7")
    wait_until_saved(app)
    duo.reopen()
    assert duo["Oda"]["health"] == 3


def test_a_modifier_or_a_lock_alone_leaves_the_help_open(app):
    app.send("?")
    app.expect("Help: Steel Age")
    app.send(LONE_KEYS)
    app.settle(0.3)
    assert "Help: Steel Age" in app.text


def test_shifted_keys_and_the_keypad_under_the_kitty_protocol(app):
    app.send(f"{LONE_KEYS}d\x1b[57401;129u\x1b[32;2uaxx\x1b[127;2u\x1b[101;65;69u\x1b[13;2u")
    app.expect("Oda takes 2")
    app.expect("axE")


@pytest.mark.parametrize("enter", ["\n", "\r\n", "\x1bOM", "\x1b[57414;129u"])
def test_every_kind_of_enter_submits(app, enter):
    app.send(f":hit Oda{enter}3{enter}")
    app.expect("Oda takes 3")


def test_a_paste_with_colour_codes_presses_no_key(app, duo):
    app.send("\x1b[200~note \x1b[1mfour\x1bf\x1b[201~")
    app.expect("four")
    assert not duo.table.refresh()
