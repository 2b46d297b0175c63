"""What a terminal sends, cut into keys, pastes and reports.

Many terminals send Alt and a key as ESC and that key, just as they send Esc and then the key. Only the keys that move
and delete by words are read as Alt, and only if both halves come in one read, as those of one key do.
"""

import re
from typing import NamedTuple

from aftermath.tui.terminal import keycodes
from aftermath.tui.terminal.keycodes import DELETE_WORD_LEFT, DELETE_WORD_RIGHT, ESC, WORD_LEFT, WORD_RIGHT


class Key(NamedTuple):
    name: str


class Paste(NamedTuple):
    text: str


class Report(NamedTuple):
    """Of the mouse, the focus, the size of the window or a mode."""

    sequence: str


Piece = Key | Paste | Report

_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_REPORT = re.compile(r"\x1b\[(<\d+;-?\d+;-?\d+[Mm]|[IO]|48(;[\d:]+){4}t|\?\d+;\d\$y)")
_SEQUENCE = re.compile(
    r"""
      \x1b\[M...                # the mouse, in the oldest terminals
    | \x1b\[\[[A-E]             # F1 to F5 on the Linux console
    | \x1b\[\d+\$               # Shift and a key in rxvt
    | \x1b\[[0-?]*[ -/]*[@-~]
    | \x1bO[\d;]*[@-~]
    | \x1b\[[0-?]+              # cut short
    """,
    re.VERBOSE | re.DOTALL,
)
_UNFINISHED = re.compile(r"\x1b(\[(M.{0,2}|\[|<[-\d;]*|[0-?]+|\?[\d;]*\$)|O[\d;]+)\Z", re.DOTALL)
# Whole as they stand, unless more follows at once.
_UNDECIDED = re.compile(r"\x1b(\x1b?[\[O]?|\x1b\[3|d)\Z")
# With Caps Lock on, the letter is a capital. If typing follows that, it is likelier Esc and a hotkey.
_WITH_ALT = re.compile(r"\x1b([bfd\x7f\x08]|[BFD](?=\x1b|\Z)|\x1b[\[O][CD]|\x1b\[3~)")
_ESCAPE_THEN_DAMAGE = re.compile(r"\x1bd\d")
_EDITING = ("left", "right", WORD_LEFT, WORD_RIGHT, DELETE_WORD_LEFT, DELETE_WORD_RIGHT)


class Splitter:
    def __init__(self, patience: float) -> None:
        # How many seconds the rest of a key may take to arrive.
        self._patience = patience
        self._text = ""
        self._read_at = 0.0
        self._after_return = False
        self._last_key = ""

    def feed(self, text: str, now: float) -> list[Piece]:
        pieces = self.tick(now)
        if self._text == ESC and not text.startswith(("[", "O")):
            pieces += self._split(finished=True)
        self._text += text
        self._read_at = now
        return pieces + self._split(finished=False)

    def tick(self, now: float) -> list[Piece]:
        """What was held back in case more would follow, once it is clear that none does."""
        if now - self._read_at < self._patience:
            return []
        self._after_return = False
        return self._split(finished=True)

    def _split(self, finished: bool) -> list[Piece]:
        pieces: list[Piece] = []
        while self._text and not self._awaits_more(finished):
            pieces += self._next()
        return pieces

    def _awaits_more(self, finished: bool) -> bool:
        if self._text.startswith(_PASTE_START):
            return _PASTE_END not in self._text
        # However late the rest of a sequence is, it must not be read as keys.
        if _UNFINISHED.match(self._text):
            return True
        return not finished and bool(_UNDECIDED.match(self._text))

    def _next(self) -> list[Piece]:
        after_return, self._after_return = self._after_return, self._text.startswith("\r")
        if self._text.startswith(_PASTE_START):
            pasted, _, self._text = self._text.removeprefix(_PASTE_START).partition(_PASTE_END)
            return [Paste(pasted.replace("\0", ""))]
        if report := _REPORT.match(self._text):
            return [Report(self._take(report.end()))]
        if (chord := _WITH_ALT.match(self._text)) and not self._begins_damage():
            names = keycodes.with_alt(self._take(chord.end()).removeprefix(ESC))
        elif sequence := _SEQUENCE.match(self._text):
            names = keycodes.names(self._take(sequence.end()))
        else:
            character = self._take(1)
            names = [] if after_return and character == "\n" else keycodes.names(character)
        if names:
            self._last_key = names[-1]
        return [Key(name) for name in names]

    def _begins_damage(self) -> bool:
        """ESC d deletes a word, but with a digit hard behind it is Esc and `d7`, unless a line is being edited."""
        return bool(_ESCAPE_THEN_DAMAGE.match(self._text)) and self._last_key not in _EDITING

    def _take(self, length: int) -> str:
        taken, self._text = self._text[:length], self._text[length:]
        return taken
