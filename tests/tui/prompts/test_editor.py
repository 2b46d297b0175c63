"""Editing the prompt line."""

import pytest

from aftermath.tui.prompts.editor import Editor


def test_ctrl_w_takes_back_the_last_word_of_a_command(duo, show):
    screen = show(duo)
    screen.type(":hit Oda 7<ctrl+w>3<enter>")
    assert screen["Oda"].health == 7


@pytest.mark.parametrize(
    ("before", "key", "after"),
    [
        ("set Oda health=10|", "ctrl+w", "set Oda |"),
        ("hit Oda  |3", "ctrl+w", "hit |3"),
        ("hit Od|a 3", "ctrl+w", "hit |a 3"),
        ("|hit", "ctrl+w", "|hit"),
        ("hit |Oda", "ctrl+u", "|Oda"),
        ("hi|t", "backspace", "h|t"),
        ("h|it", "delete", "h|t"),
        ("hi|t", "left", "h|it"),
        ("|hit", "left", "|hit"),
        ("h|it", "right", "hi|t"),
        ("hit|", "right", "hit|"),
        ("hi|t", "home", "|hit"),
        ("hi|t", "ctrl+a", "|hit"),
        ("h|it", "end", "hit|"),
        ("h|it", "ctrl+e", "hit|"),
        ("hit|Oda", "space", "hit |Oda"),
        ("a rusty axe|", "ctrl+left", "a rusty |axe"),
        ("a rusty  |axe", "ctrl+left", "a |rusty  axe"),
        ("|axe", "ctrl+left", "|axe"),
        ("a| rusty axe", "ctrl+right", "a rusty| axe"),
        ("axe| ", "ctrl+right", "axe |"),
        ("set Oda health=10|", "ctrl+backspace", "set Oda health=|"),
        ("hit O'Zoe\u0308 |3", "ctrl+backspace", "hit |3"),
        ("a| rusty axe", "ctrl+delete", "a| axe"),
        ("axe|", "ctrl+delete", "axe|"),
        ("ax|e", "alt+n", "ax|e"),
    ],
)
def test_a_key_edits_at_the_cursor_as_in_a_shell(before, key, after):
    editor = Editor(before.replace("|", ""))
    editor.cursor = before.index("|")
    editor.press(key)
    assert f"{editor.text[: editor.cursor]}|{editor.text[editor.cursor :]}" == after
