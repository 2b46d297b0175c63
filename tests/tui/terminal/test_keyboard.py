"""What terminals send, and the keys that it comes to."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aftermath.tui.terminal.bursts import Key, Paste, Report, Splitter


def pieces(*reads, apart=0.03):
    splitter = Splitter(patience=0.1)
    found = [piece for number, text in enumerate(reads) for piece in splitter.feed(text, number * apart)]
    return found + splitter.tick(len(reads) * apart + 1)


def keys(*reads, apart=0.03):
    """`^` stands for ESC."""
    found = pieces(*(text.replace("^", "\x1b") for text in reads), apart=apart)
    return " ".join(piece.name for piece in found)


SPELLINGS = {
    "ctrl+left": "^b ^B ^[1;3D ^[1;5D ^[1;9D ^[1;4D ^[5D ^Od ^O5D ^^[D ^^OD ^[98;3u ^[98;67u ^[1;131D ^[57417;5u",
    "ctrl+right": "^f ^F ^[1;3C ^[1;5C ^[1;9C ^[1;6C ^[5C ^Oc ^O1;5C ^^[C ^^OC ^[102;3u ^[102;3;102u ^[27;3;102~",
    "ctrl+backspace": "^\x7f ^\x08 ^[127;3u ^[127;5u ^[127;197u ^[27;5;127~ ^[27;5;8~ ^[8;5u",
    "ctrl+delete": "^d ^D ^[3;3~ ^[3;5~ ^^[3~ ^[100;3u ^[57426;5u",
    "enter": "\r \n \r\n ^OM ^[13u ^[13;2u ^[13;65u ^[13;129u ^[57414u ^[57414;130u ^[27;2;13~ ^[109;5u ^[13;1;13u",
    "space": "\xa0 ^[32u ^[32;2u ^[32;2;32u ^[32;;32u ^[32;65u ^[32;129;32u ^[32;3;160u",
    "backspace": "\x7f \x08 ^[127u ^[127;2u ^[127;65u ^[127;130u ^[104;5u",
    "escape": "^ ^[27u ^[27;2u ^[27;193u ^[91;5u",
    "tab": "\t ^[9u ^[9;129u",
    "shift+tab": "^[Z ^[9;2u ^[9;66u",
    "down": "^[B ^OB ^[1;2B ^[1;129B ^[1;65B ^[1;1:2B ^[57420u",
    "ctrl+q": "\x11 ^[113;5u ^[113;69u ^[113;133u ^[113;5;113u",
    "f1": "^OP ^[P ^[11~ ^[[A ^[1;129P",
    "d": "d ^[100u ^[100;;100u ^[100;129u ^[100;129;100u ^[100;66;100u ^[100;1:2u",
    "D": "^[100;2u ^[100;2;68u ^[100;65u ^[100;65;68u ^[100:68;2u",
    "7": "^Ow ^[55;65u ^[55;129;55u ^[57406u ^[57406;129u ^[57406;129;55u ^[232;2;55u",
    "?": "^[47;2;63u ^[47:63;2u",
    "@": "^[108;3;64u ^[113;7;64u",
    "+": "^Ok ^[57413u ^[57413;129u ^[57413;2u",
    "é": "é ^[0;;233u ^[101;;233u",
    "alt+n": "^[110;3u ^[110;3;110u",
    "shift+7": "^[55;2u",
}


@pytest.mark.parametrize(("name", "sent"), [(name, sent) for name, all in SPELLINGS.items() for sent in all.split(" ")])
def test_a_key_has_one_name_however_it_is_sent(name, sent):
    assert keys(sent) == name
    assert keys("x" + sent, "y", apart=1) == f"x {name} y"


@pytest.mark.parametrize("modifiers", ["", ";129", ";65"])
def test_the_whole_keypad(modifiers):
    sent = "".join(f"^[{code}{modifiers}u" for code in range(57399, 57427))
    assert (
        keys(sent)
        == "0 1 2 3 4 5 6 7 8 9 . / * - + enter = , left right up down pageup pagedown home end insert delete"
    )


def test_the_keypad_in_application_mode():
    assert keys("".join(f"^O{letter}" for letter in "pqrstuvwxynojmkMXl")) == "0 1 2 3 4 5 6 7 8 9 . / * - + enter = ,"


@pytest.mark.parametrize("rest", ["", ";2", ";65;65", ";129", ";5:3"])
def test_no_modifier_lock_or_media_key_arrives(rest):
    codes = [*range(57358, 57364), *range(57428, 57455)]
    assert keys("".join(f"^[{code}{rest}u" for code in codes)) == ""


@pytest.mark.parametrize(
    "sent",
    ["^[100;1:3u", "^[E", "^[99n", "^[?1;2c", "^[12;40R", "^Oz", "^[M#!f", "^[9999999u", "^[55296u", "^[u", "^[;;u"],
)
def test_a_release_or_an_unknown_sequence_is_not_spelled_out(sent):
    assert keys(sent + "x") == "x"


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("^\r", "escape enter"),
        ("^d7\r", "escape d 7 enter"),
        ("d9^d7\r", "d 9 escape d 7 enter"),
        ("^jd1", "escape j d 1"),
        ("^^", "escape escape"),
        ("^^[B", "escape down"),
        ("^^f", "escape ctrl+right"),
        ("^F2", "escape F 2"),
        ("^[", "escape ["),
        ("^d\r", "ctrl+delete enter"),
        ("^d^d", "ctrl+delete ctrl+delete"),
        ("^daxe", "ctrl+delete a x e"),
        ("^b^d5", "ctrl+left ctrl+delete 5"),
        ("^b5", "ctrl+left 5"),
        ("\r\n\r\n\n\r\r", "enter enter enter enter enter"),
    ],
)
def test_a_burst(sent, meant):
    assert keys(sent) == meant


@pytest.mark.parametrize(
    ("reads", "soon", "late"),
    [
        (["^", "f"], "escape f", "escape f"),
        (["^", "d"], "escape d", "escape d"),
        (["^", "^[C"], "escape right", "escape right"),
        (["^d", "7"], "escape d 7", "ctrl+delete 7"),
        (["^", "[C"], "right", "escape [ C"),
        (["^[1;", "3C"], "ctrl+right", "ctrl+right"),
        (["^[57358;65", ";65u"], "", ""),
        (["\r", "\n"], "enter", "enter enter"),
    ],
)
def test_two_reads(reads, soon, late):
    assert (keys(*reads), keys(*reads, apart=1)) == (soon, late)


def test_nothing_in_a_paste_is_a_key():
    text = "a\x1bf\x1b[31m\r\nb"
    assert pieces(f"\x1b[200~{text}\x1b[2", "01~x", apart=5) == [Paste(text), Key("x")]


@pytest.mark.parametrize("report", ["\x1b[<0;5;5M", "\x1b[<35;-2;5m", "\x1b[O", "\x1b[?2026;2$y", "\x1b[48;24;80;0;0t"])
def test_a_report_stays_whole_wherever_it_is_cut(report):
    for cut in range(1, len(report)):
        found = pieces(report[:cut], report[cut:])
        assert [(type(piece), *piece) for piece in found] == [(Report, report)]


@given(st.lists(st.text("\x1b\x1b[[O0129;;:$<uu~CMd\r", min_size=1), max_size=5))
def test_no_junk_leaves_the_keyboard_dead(reads):
    assert pieces(*reads, "\r\r\r\r", "x")[-1] == Key("x")
