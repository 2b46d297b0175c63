"""One name for each key, however a terminal spells it.

The kitty protocol is described at https://sw.kovidgoyal.net/kitty/keyboard-protocol/
"""

import re
import sys

from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._keyboard_protocol import FUNCTIONAL_KEYS, MODIFIER_FUNCTIONAL_KEYS

ESC = "\x1b"
# keys.toml can give none of these to a command.
WORD_LEFT, WORD_RIGHT = "ctrl+left", "ctrl+right"
DELETE_WORD_LEFT, DELETE_WORD_RIGHT = "ctrl+backspace", "ctrl+delete"

_BY_WORDS = {"left": WORD_LEFT, "right": WORD_RIGHT, "backspace": DELETE_WORD_LEFT, "delete": DELETE_WORD_RIGHT}
_BY_WORDS_WITH_ALT = {"b": WORD_LEFT, "f": WORD_RIGHT, "d": DELETE_WORD_RIGHT}
# What these are in a terminal that sends control characters.
_WITH_CONTROL = {"m": "enter", "j": "enter", "i": "tab", "h": "backspace", "[": "escape"}
_SAME_WITH_SHIFT = {
    *("enter", "space", "escape", "backspace", "delete"),
    *("left", "right", "up", "down", "home", "end", "pageup", "pagedown"),
}
_KEYPAD = {"decimal": ".", "divide": "/", "multiply": "*", "subtract": "-", "add": "+", "equal": "=", "separator": ","}
_NOT_IN_TEXTUAL = {"\x1bOl": ",", "\x1bOX": "="}
_SILENT = {
    *MODIFIER_FUNCTIONAL_KEYS,
    *("caps_lock", "num_lock", "scroll_lock", "print_screen", "pause", "menu", "kp_begin"),
    *(name for name in FUNCTIONAL_KEYS.values() if "media" in name or "volume" in name),
}
_MODIFIER_BITS = {"shift": 1, "alt": 2, "ctrl": 4, "super": 8, "hyper": 16, "meta": 32}
_CAPS_LOCK_BIT = 64
_RELEASE = "3"

_KITTY = re.compile(
    r"""\x1b\[ (?P<code>\d{0,7}) (:(?P<shifted>\d{0,7}) (:\d*)?)?
    (; (?P<modifiers>\d{0,3}) (:(?P<event>\d))? (; (?P<text>(\d{1,7}(:\d{1,7})*)?))?)? (?P<final>[u~A-FHPQS])""",
    re.VERBOSE,
)
_XTERM_OTHER_KEY = re.compile(r"\x1b\[27;(\d+);(\d+)~")
_MODIFIED_SS3 = re.compile(r"\x1bO(?:1;)?(\d+)([A-DFHPQS])")


def names(sequence: str) -> list[str]:
    """The keys that one character or escape sequence stands for. None, if it is unknown or must do nothing."""
    if len(sequence) == 1:
        return _character(sequence)
    sequence = _XTERM_OTHER_KEY.sub("\x1b[\\2;\\1u", sequence)
    sequence = _MODIFIED_SS3.sub("\x1b[1;\\1\\2", sequence)
    parts = _KITTY.fullmatch(sequence)
    if parts and (parts["final"] == "u" or _function(parts)):
        return _kitty(parts)
    return _listed(sequence)


def with_alt(sequence: str) -> list[str]:
    return [_chord(name.lower(), {"alt"}) for name in names(sequence)]


def _character(character: str) -> list[str]:
    if character.isascii() and not character.isprintable():
        return _listed(character)
    return _typed(character)


def _typed(text: str) -> list[str]:
    # Option and the space bar, or Shift and it on some layouts, give a space that does not break.
    spaced = re.sub("[\xa0\u202f\u3000]", " ", text)
    return ["space" if letter == " " else letter for letter in spaced if letter.isprintable()]


def _listed(sequence: str) -> list[str]:
    match _NOT_IN_TEXTUAL.get(sequence) or ANSI_SEQUENCES_KEYS.get(sequence):
        case str(text):
            return _typed(text)
        case (key,):
            *modifiers, name = key.value.split("+")
            return [_chord(name, set(modifiers))]
    return []


def _function(parts: re.Match[str]) -> str:
    """The name of a key that is not a character's own, or nothing."""
    return FUNCTIONAL_KEYS.get((parts["code"] or "1") + parts["final"], "")


def _kitty(parts: re.Match[str]) -> list[str]:
    function = _function(parts)
    # Before the text is looked at, since iTerm2 gives Caps Lock the text A.
    if function in _SILENT or parts["event"] == _RELEASE:
        return []
    bits = max(0, int(parts["modifiers"] or 1) - 1)
    modifiers = {name for name, bit in _MODIFIER_BITS.items() if bits & bit}
    text = _spelled(parts["text"])
    if function == "decimal" and text == ",":
        function = "separator"
    if function in _KEYPAD or function.isdecimal():
        return [_chord(_KEYPAD.get(function, function), modifiers - {"shift"})]
    if function:
        return [_chord(function, modifiers)]
    key = _spelled(parts["code"])
    if modifiers <= {"shift"}:
        text = text or _text_of(key, _spelled(parts["shifted"]), "shift" in modifiers, bool(bits & _CAPS_LOCK_BIT))
    elif "alt" not in modifiers or text.lower() == key:
        # Only Option and AltGr make a character of their own.
        text = ""
    if typed := _typed(text):
        return typed
    return [_chord(name, modifiers) for name in _character(key.lower())]


def _spelled(codes: str | None) -> str:
    numbers = (int(code) for code in re.findall(r"\d+", codes or ""))
    return "".join(chr(number) for number in numbers if 0 < number <= sys.maxunicode)


def _text_of(key: str, shifted: str, shift: bool, caps_lock: bool) -> str:
    """For a terminal that reports the key alone. What Shift makes of a digit or a sign depends on the layout."""
    if key.isalpha() and (shift or caps_lock):
        return key.upper()
    return shifted if shift else key


def _chord(name: str, modifiers: set[str]) -> str:
    held = modifiers - {"shift"}
    if held and name in _BY_WORDS:
        return _BY_WORDS[name]
    if held in ({"alt"}, {"meta"}) and name in _BY_WORDS_WITH_ALT:
        return _BY_WORDS_WITH_ALT[name]
    if modifiers == {"ctrl"} and name in _WITH_CONTROL:
        return _WITH_CONTROL[name]
    if not held and name in _SAME_WITH_SHIFT:
        return name
    return "+".join([*sorted(modifiers), name])
