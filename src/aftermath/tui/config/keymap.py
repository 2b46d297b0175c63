"""Which key does what: the screen's own actions, each command's declared key, and the user's keys.toml."""

import re
from typing import NamedTuple

from aftermath import rules
from aftermath.engine.declare.arguments import Command
from aftermath.engine.game import Game
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import did_you_mean
from aftermath.store import paths
from aftermath.tui.config import preferences
from aftermath.tui.drawing.styled import Row


class Action(NamedTuple):
    # Spelled as a command's is.
    key: str
    help: str
    # It only opens a prompt or marks, so as a menu's item it need not wait for Enter.
    at_once: bool = False


ACTIONS = {
    "down": Action("j, down", "Select the next character"),
    "up": Action("k, up", "Select the one before"),
    "first": Action("home, <", "Select the first, or go to the start of the log"),
    "last": Action("end, >", "Select the last, or go to the end of the log"),
    "find": Action("/", "Jump to a name, or search the whole log"),
    "mark": Action("space", "Mark several targets. Marks clear at the next step, or on Esc"),
    "mark-party": Action("c p", "Mark the whole party, where the selected one is", at_once=True),
    "roll-shown": Action("r", "Roll the owed item shown. If it can kill a player character, then Enter"),
    "rule-pass": Action("f +", "Rule the owed check passed. So does typing pass", at_once=True),
    "rule-fail": Action("f -", "Rule the owed check failed. So does typing fail", at_once=True),
    "next-owed": Action("o", "Show the next owed item"),
    "mend-step": Action("!", "Mend the past: fix or omit an old step, strike an entry, or go to a branch"),
    "line": Action(":, ctrl+p", "Type a full line, with history and completion"),
    "next-screen": Action("tab", "Next screen"),
    "previous-screen": Action("shift+tab", "Previous screen"),
    "page-up": Action("pageup", "Scroll the log or the page up"),
    "page-down": Action("pagedown", "Scroll the log or the page down"),
    "log": Action("V", "View the whole log"),
    "import": Action("c i", "Import a party, a bestiary, tables or a calendar", at_once=True),
    "table": Action("l t", "Make or change a random table: paste or type its rows", at_once=True),
    "open-encounters": Action("l e", "See, make and edit encounters, or bring one"),
    "recap": Action("p r", "Read, copy or save the evening's recap"),
    "share": Action("p s", "Show QR codes for the players' phones and a TV"),
    "campaigns": Action("l s", "Switch to another campaign, or make one"),
    "rename": Action("l m", "Rename this campaign", at_once=True),
    "theme": Action("l k", "Change the colours", at_once=True),
    "help": Action("?, f1", "Help. Type in it to search"),
    "quit": Action("q, ctrl+q", "Quit. Everything is already saved"),
    "fight-menu": Action("f", "Menu: begin or end a fight, initiative, rulings and dice"),
    "time-menu": Action("t", "Menu: wait, rest, camp and the date"),
    "characters-menu": Action("c", "Menu: add, import, edit and move them"),
    "medicine-menu": Action("m", "Menu: care, poisons and lasting harm"),
    "legacy-menu": Action("y", "Menu: contacts, burdens, scars and heirs"),
    "hazards-menu": Action("z", "Menu: falls, fire, water and the like"),
    "work-menu": Action("w", "Menu: projects and training"),
    "gear-menu": Action("b", "Menu: belongings and knowledge"),
    "game-menu": Action("x", "Menu: the commands of a game from a file"),
    "players-menu": Action("p", "Menu: their pages, the recap, and notes"),
    "library-menu": Action("l", "Menu: what you prepare, the settings, and other campaigns"),
}
# By the key with which a declaration names it.
MENUS = {action.key: name for name, action in ACTIONS.items() if name.endswith("-menu")}
_NAMED_KEYS = (
    *("space", "tab", "shift+tab", "up", "down", "left", "right", "home", "end", "pageup", "pagedown"),
    *("insert", "delete", "backspace", *(f"f{number}" for number in range(1, 13))),
)
_HINT = re.compile(r"`([a-z-]+)`")
# Where a word is both a command and an answer, a hint means the answer.
_ANSWER_KEYS = {"roll": "roll-shown", "pass": "rule-pass", "fail": "rule-fail"}
_CONTROL_KEY = re.compile(r"ctrl\+[a-z]")


def name_of(command: Command) -> str:
    """What its keys are bound to. A game in a file may name a command as an action is named, and both keep theirs."""
    return f":{command.name}" if command.name in ACTIONS else command.name


class Keymap:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.commands = {name_of(command): command for command in game.commands.values()}
        self.declared: dict[str, Action | Command] = {**self.commands, **ACTIONS}
        declared = {name: each.key.split(", ") if each.key else [] for name, each in self.declared.items()}
        # The single keys of everything, and the menu and letter of each item.
        self.keys = {name: tuple(key for key in keys if " " not in key) for name, keys in declared.items()}
        self.places = {name: (MENUS[key[0]], key[2]) for name, keys in declared.items() for key in keys if " " in key}
        used = {menu for menu, _ in self.places.values()}
        self.menus = [menu for menu in MENUS.values() if menu in used]
        for menu in set(MENUS.values()) - used:
            del self.keys[menu]
        self.problems: list[str] = []

    def names(self, key: str) -> list[str]:
        """Everything bound to a key. Commands can share one, and then the state decides."""
        return [name for name, keys in self.keys.items() if key in keys]

    def menu(self, name: str) -> dict[str, list[str]]:
        """What each of its letters is bound to, in their order."""
        items: dict[str, list[str]] = {}
        for each, (menu, letter) in self.places.items():
            if menu == name:
                items.setdefault(letter, []).append(each)
        return {letter: items[letter] for letter in sorted(items, key=lambda letter: (not letter.isalpha(), letter))}

    def ways(self, name: str) -> tuple[str, ...]:
        """Its single keys, and then its menu's key and its letter."""
        menu, letter = self.places.get(name, ("", ""))
        return *self.keys.get(name, ()), *(f"{key} {letter}" for key in self.keys.get(menu, ())[:1])

    def key(self, name: str) -> str:
        """How to reach it, for a hint."""
        return next(iter(self.ways(name)), f":{name}")

    def respelled(self, text: str) -> str:
        """A hint names a command in backticks, as in `fight`. Give it the GM's own key: fight (f f)."""
        return _HINT.sub(self._with_key, text) if "`" in text else text

    def row(self, runs: Row) -> Row:
        return tuple((self.respelled(text), style_name) for text, style_name in runs)

    def _with_key(self, hint: re.Match[str]) -> str:
        name = _ANSWER_KEYS.get(hint[1], hint[1])
        if name not in self.keys:
            return hint[0]
        return f"{hint[1]} ({self.key(name)})" if self.ways(name) else f":{hint[1]}"

    def with_user_keys(self) -> "Keymap":
        path = paths.config_folder() / "keys.toml"
        try:
            typed = preferences.read(path)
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
        if name not in (*self.keys, *ACTIONS) and not rules.has_command(name):
            raise Refusal(f"there is no such action or command.{did_you_mean(name, self.keys)}")
        return name in self.keys

    def _free(self, name: str, keys: tuple[str, ...], chosen: dict[str, tuple[str, ...]]) -> tuple[str, ...]:
        for other, theirs in chosen.items():
            by_state = all(each in self.game.commands and self.game.commands[each].when for each in (name, other))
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
