"""One interpreter reads every key in order, with no dialog or change of focus between a key and what follows."""

import time

from aftermath.engine.declarations import Command
from aftermath.engine.display import Section, line
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import masked
from aftermath.table import Table
from aftermath.tui import cards, frame
from aftermath.tui.actions import Actions
from aftermath.tui.desk import SCREENS, Card, Desk, Spot
from aftermath.tui.entries import Answering, Guided, Refused
from aftermath.tui.ink import Row
from aftermath.tui.keymap import ACTIONS, Keymap
from aftermath.tui.scene import Host, Scene

# A backup waits for a pause in play, and for this long after start-up or the last backup.
_BACKUP_SECONDS = 10
# Keys that change nothing in the campaign.
_HARMLESS = {"down", "up", "first", "last", "find", "next-screen", "previous-screen", "line", "help", "quit"}


class Interpreter(Scene):
    poll_seconds = 1.0

    def __init__(self, host: Host, table: Table, throwaway: bool = False) -> None:
        self.host = host
        self.desk = Desk(table, Keymap(table.game).with_user_keys(), throwaway)
        self.actions = Actions(host, self.desk)
        self.desk.card = cards.last_time(self.desk)
        if problems := self.desk.keymap.problems:
            lines = [line(masked(problem), "danger") for problem in problems]
            self.desk.card = Card("Your keys", [Section("These keep their usual keys", lines)], passing=True)
        self._backup_due = time.monotonic() + _BACKUP_SECONDS
        self._backed_up = self._polled = -1
        self._ask_for_a_value()

    def frame(self, width: int, height: int) -> list[Row]:
        return frame.draw(self.desk, width, height)

    def warn(self, message: str) -> None:
        # It may quote a file that holds anything.
        self.desk.message = self.desk.keymap.respelled(masked(message)), "danger"

    def recover(self) -> None:
        self.desk.entry = self.desk.card = None
        self.desk.turn_to("table")

    def press(self, key: str) -> None:
        desk = self.desk
        if isinstance(desk.entry, Refused) and self._moves_on(desk.entry, key):
            desk.entry = None
        # One Enter too many must not wipe what the last one said.
        if key != "enter" or desk.entry:
            desk.message = None
        revision = desk.table.revision
        if desk.card and self._card_takes(desk.card, key):
            return
        if key in ("escape", "ctrl+c"):
            self._drop(key)
        elif desk.entry is None:
            self._hotkey(key)
        elif key == "enter":
            entry, desk.entry = desk.entry, None
            entry.enter()
        elif key == "ctrl+q":
            self.actions.quit()
        else:
            desk.entry.press(key)
        if desk.table.revision != revision and not desk.message:
            self._ask_for_a_value()

    def _moves_on(self, refused: Refused, key: str) -> bool:
        """A key that can't be the answer to one of the prompts that were not asked is a hotkey again."""
        if refused.editor.text:
            return False
        return (refused.begun and len(key) == 1 and key.isalpha()) or not _HARMLESS.isdisjoint(
            self.desk.keymap.names(key)
        )

    def _ask_for_a_value(self) -> None:
        """A setting's answer may be a word, whose letters must not be read as hotkeys."""
        desk = self.desk
        if desk.entry is None and (item := desk.shown) and item.question(desk.view).takes == "value":
            desk.entry = Answering(desk, item)

    def _drop(self, key: str) -> None:
        desk = self.desk
        if desk.entry:
            desk.entry = None
            return
        desk.marks.clear()
        desk.search, desk.log_back = "", 0
        if key == "ctrl+c":
            desk.message = f"Press {desk.keymap.key('quit')} to quit. Everything is saved.", "accent"

    def _hotkey(self, key: str) -> None:
        desk = self.desk
        names = desk.keymap.names(key)
        if key.isdecimal() or key == "=" or self._begins_a_choice(key):
            desk.entry = Answering(desk, self.actions.shown(), key)
            return
        if key == "enter":
            self._ask_for_a_value()
        for name in names:
            if name in ACTIONS:
                self.actions.perform(name)
                return
            command = desk.table.game.commands[name]
            if name == names[-1] or command.when is None or command.when(desk.view, desk.selected):
                self._begin(command)
                return
        if len(key) == 1:
            desk.message = f"{key} does nothing here. Press {desk.keymap.key('help')} for the keys.", "dim"

    def _begin(self, command: Command) -> None:
        try:
            Guided.begin(self.desk, command)
        except Refusal as refusal:
            if prompts := command.menu + sum(arg.name != "who" and (arg.required or arg.asked) for arg in command.args):
                self.desk.entry = Refused(self.desk, refusal, prompts)
            raise

    def _begins_a_choice(self, key: str) -> bool:
        """A GM who types `yes` at a question means the word, not three hotkeys."""
        item = self.desk.shown
        if item is None or len(key) != 1:
            return False
        return any(word.startswith(key) for word, _ in item.question(self.desk.view).choices)

    def _card_takes(self, card: Card, key: str) -> bool:
        page = max(1, self.desk.page_height - 1)
        moves = {
            "down": 1,
            "up": -1,
            "page-down": page,
            "page-up": -page,
            "mark": page,
            "first": -(10**6),
            "last": 10**6,
        }
        rows = next((moves[name] for name in self.desk.keymap.names(key) if name in moves), 0)
        if rows and not card.passing:
            card.top = max(0, card.top + rows)
            return True
        self.desk.card = None
        return key in ("enter", "escape", "space") or not card.passing

    def paste(self, text: str) -> None:
        desk = self.desk
        desk.card = desk.message = None
        if len(text.strip().splitlines()) > 1:
            raise Refusal("Several lines were pasted, and none was applied. Use aftermath run FILE for a script.")
        if desk.entry:
            desk.entry.editor.insert(text.strip("\r\n"))
        elif text.strip():
            self.actions.line()
            self.paste(text.strip())

    def _spot(self, x: int, y: int) -> Spot | None:
        return next((spot for spot in self.desk.spots if x in spot.x and y in spot.y), None)

    def click(self, x: int, y: int) -> None:
        desk, spot = self.desk, self._spot(x, y)
        desk.card = None
        if spot and spot.what == "screen":
            desk.turn_to(SCREENS[spot.id])
        elif spot and spot.what == "character" and not isinstance(desk.entry, Answering):
            desk.select(spot.id)
        elif spot and spot.what == "owed" and not desk.entry:
            desk.show(spot.id)

    def wheel(self, x: int, y: int, down: bool) -> None:
        desk, spot, sign = self.desk, self._spot(x, y), 1 if down else -1
        if desk.card:
            desk.card.top = max(0, desk.card.top + 3 * sign)
        elif spot and spot.what in ("character", "list") and not isinstance(desk.entry, Answering):
            desk.move(sign)
        elif spot and spot.what == "page":
            self.actions.scroll(3 * sign)

    def poll(self) -> bool:
        table = self.desk.table
        changed = table.refresh(wait=False)
        paused, self._polled = self._polled == table.revision, table.revision
        if paused and self._backed_up != table.revision and time.monotonic() > self._backup_due:
            self._backed_up, self._backup_due = table.revision, time.monotonic() + _BACKUP_SECONDS
            if not self.desk.throwaway:
                self.host.keeper.back_up(table.file.path)
        if changed and self.desk.message and self.desk.message[1] == "danger":
            self.desk.message = None
        return changed

    def close(self) -> None:
        path = self.desk.table.file.path
        self.desk.table.close()
        if path.exists() and not self.desk.throwaway:
            self.host.keeper.back_up(path)
