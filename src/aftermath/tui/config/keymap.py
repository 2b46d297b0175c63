"""Which key does what: the screen's own actions, each command's declared key, and the user's keys.toml."""

import re
from typing import NamedTuple

from aftermath import rules
from aftermath.engine.game import Game
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import did_you_mean
from aftermath.store import paths
from aftermath.tui.config import preferences
from aftermath.tui.drawing.styled import Row


class Action(NamedTuple):
    keys: tuple[str, ...]
    help: str


ACTIONS = {
    "down": Action(("j", "down"), "Select the next character"),
    "up": Action(("k", "up"), "Select the one before"),
    "first": Action(("home", "<"), "Select the first, or go to the start of the log"),
    "last": Action(("end", ">"), "Select the last, or go to the end of the log"),
    "find": Action(("/",), "Jump to a name, or search the whole log"),
    "mark": Action(("space",), "Mark several targets. Marks clear at the next step, or on Esc"),
    "mark-party": Action(("*",), "Mark the whole party, in the selected one's place"),
    "roll-shown": Action(("r",), "Roll the owed item shown. If it can kill a player character, then Enter"),
    "rule-pass": Action(("+",), "Rule the check passed. Then Enter"),
    "rule-fail": Action(("-",), "Rule the check failed. Then Enter"),
    "next-owed": Action(("o",), "Show the next owed item"),
    "mend-step": Action(("!",), "Pick an old step, to fix its target, amount or line, or to omit it"),
    "pick-branch": Action(("%",), "Pick a line of play that was left by undo or a fix"),
    "line": Action((":", "ctrl+p"), "Type a full line, with history and completion"),
    "next-screen": Action(("tab",), "Next screen"),
    "previous-screen": Action(("shift+tab",), "Previous screen"),
    "page-up": Action(("pageup", "["), "Scroll the log or the page up"),
    "page-down": Action(("pagedown", "]"), "Scroll the log or the page down"),
    "log": Action(("V",), "View the whole log"),
    "import": Action(("I",), "Import a roster or a calendar"),
    "open-encounters": Action(("|",), "Prepare encounters: see them, make one, edit its NPCs, bring it to the table"),
    "recap": Action(('"',), "The evening's recap for the players: read it, pick its causes, copy or save it"),
    "share": Action(("\\",), "Share with the players' phones and a TV, and show their QR codes"),
    "campaigns": Action(("M",), "Switch to another campaign, or make one"),
    "rename": Action((), "Rename this campaign"),
    "theme": Action(("Y",), "Next theme"),
    "help": Action(("?", "f1"), "Help. Type in it to search"),
    "quit": Action(("q", "ctrl+q"), "Quit. Everything is already saved"),
}
_SECOND_KEYS = {"undo": ("ctrl+z",), "redo": ("ctrl+y",)}
_NAMED_KEYS = (
    *("space", "tab", "shift+tab", "up", "down", "left", "right", "home", "end", "pageup", "pagedown"),
    *("insert", "delete", "backspace", *(f"f{number}" for number in range(1, 13))),
)
_HINT = re.compile(r"`([a-z-]+)`")
# Where a word is both a command and an answer, a hint means the answer.
_ANSWER_KEYS = {"roll": "roll-shown", "pass": "rule-pass", "fail": "rule-fail"}
_CONTROL_KEY = re.compile(r"ctrl\+[a-z]")


class Keymap:
    def __init__(self, game: Game) -> None:
        self.keys = {name: action.keys for name, action in ACTIONS.items()} | {
            name: (command.key, *_SECOND_KEYS.get(name, ())) if command.key else ()
            for name, command in game.commands.items()
        }
        self.problems: list[str] = []
        self._commands = game.commands

    def names(self, key: str) -> list[str]:
        """Everything bound to a key. Commands can share one, and then the state decides."""
        return [name for name, keys in self.keys.items() if key in keys]

    def key(self, name: str) -> str:
        """How to reach it, for a hint."""
        return self.keys[name][0] if self.keys.get(name) else f":{name}"

    def respelled(self, text: str) -> str:
        """A hint names a command in backticks, as in `fight`. Give it the GM's own key: fight (f)."""
        return _HINT.sub(self._with_key, text) if "`" in text else text

    def row(self, runs: Row) -> Row:
        return tuple((self.respelled(text), style_name) for text, style_name in runs)

    def _with_key(self, hint: re.Match[str]) -> str:
        name = _ANSWER_KEYS.get(hint[1], hint[1])
        if name not in self.keys:
            return hint[0]
        return f"{hint[1]} ({self.keys[name][0]})" if self.keys[name] else f":{hint[1]}"

    def with_user_keys(self) -> "Keymap":
        path = paths.config_folder() / "keys.toml"
        try:
            typed = preferences.read(path) if path.exists() else {}
        except Refusal as refusal:
            self.problems.append(str(refusal))
            return self
        chosen: dict[str, tuple[str, ...]] = {}
        for name, value in typed.items():
            try:
                if self._is_mine(name):
                    wanted = value if isinstance(value, list) else [value]
                    chosen[name] = self._free(name, tuple(map(_read_key, wanted)), chosen)
            except Refusal as refusal:
                self.problems.append(f"{path}: {name}: {refusal}")
        taken = {key for keys in chosen.values() for key in keys}
        for name, keys in self.keys.items():
            self.keys[name] = chosen.get(name, tuple(key for key in keys if key not in taken))
        self.keys["line"] = self.keys["line"] or (":",)
        return self

    def _is_mine(self, name: str) -> bool:
        """One file serves every rule set, so another game's command is no mistake."""
        if name not in self.keys and not any(name in rules.load(system).commands for system in rules.SYSTEMS):
            raise Refusal(f"there is no such action or command.{did_you_mean(name, self.keys)}")
        return name in self.keys

    def _free(self, name: str, keys: tuple[str, ...], chosen: dict[str, tuple[str, ...]]) -> tuple[str, ...]:
        for other, theirs in chosen.items():
            by_state = all(each in self._commands and self._commands[each].when for each in (name, other))
            if (shared := set(keys) & set(theirs)) and not by_state:
                raise Refusal(f"{min(shared)} is already given to {other}. Choose another key.")
        return keys


def _read_key(value: object) -> str:
    key = str(value)
    if key == " ":
        key = "space"
    elif len(key) > 1:
        key = re.sub(r"\s", "", key).casefold().replace("-", "+")
    if key.isdecimal() or key in ("=", "enter", "escape"):
        raise Refusal(f"{key} answers rolls and prompts, and can't be given away. Choose another key.")
    if re.fullmatch(r"ctrl\+[chijm]", key):
        raise Refusal(f"{key} reaches a terminal as Backspace, Tab, Enter or an interrupt. Choose another key.")
    if not ((len(key) == 1 and key.isprintable()) or key in _NAMED_KEYS or _CONTROL_KEY.fullmatch(key)):
        near = did_you_mean(key, [*_NAMED_KEYS, *(f"ctrl+{letter}" for letter in "abdefgklnopqrstuvwxyz")])
        raise Refusal(f"{value!r} is not a key.{near or ' Use one character, or a name such as ctrl+d or f2.'}")
    return key
