"""One interpreter reads every key in order, with no dialog or change of focus between a key and what follows."""

from aftermath.engine.declare.arguments import Command
from aftermath.engine.declare.display import Section, line
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import fold, masked
from aftermath.store.backups.watching import SAVED
from aftermath.table import Table
from aftermath.tui.config.keymap import ACTIONS, Keymap
from aftermath.tui.drawing import cards, frame
from aftermath.tui.drawing.styled import Row
from aftermath.tui.prompts.prompt import Answering, Confirming, Guided
from aftermath.tui.prompts.words import PAUSE_SECONDS, Run, Word
from aftermath.tui.scenes.actions import Actions
from aftermath.tui.scenes.scene import Host, Scene
from aftermath.tui.state import SCREENS, Card, Desk, Spot, Unheard

# These can't be taken back, so their letter waits this long to see whether it begins a word.
_HESITANT = {"quit", "campaigns", "theme"}
_HESITATION_SECONDS = 0.35
_PROGRESS_SECONDS = 0.25
# These go on working just after a key that did nothing.
_MOVES = {"down", "up", "first", "last", "find", "line", "help"}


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
        self._last_key_at = 0.0
        self._held = ""
        self._progress_at = 0.0
        table.progress = self._show_progress
        self._ask_for_a_value()

    def frame(self, width: int, height: int) -> list[Row]:
        return frame.draw(self.desk, width, height)

    def warn(self, message: str) -> None:
        # It may quote a file that holds anything.
        self.desk.message = masked(message), "danger"

    def recover(self) -> None:
        self.desk.entry = self.desk.card = self.desk.run = None
        self.desk.turn_to("table")

    def press(self, key: str) -> None:
        desk = self.desk
        if self._held and not self._goes_on_with(key):
            return
        self._follow_run(key)
        self._progress_at = self.host.now() + _PROGRESS_SECONDS
        # One Enter too many must not wipe what the last one said.
        if key != "enter" or desk.entry:
            desk.message = None
        revision = desk.table.revision
        try:
            self._interpret(key)
        finally:
            self._last_key_at = self.host.now()
        if desk.table.revision != revision and not desk.table.place.redo:
            self._ask_for_a_value()

    def _show_progress(self, done: int, total: int) -> None:
        if self.host.now() >= self._progress_at:
            self._progress_at = self.host.now() + _PROGRESS_SECONDS
            self.host.flash(f"Playing the later steps again: {done / total:.0%}")

    def _follow_run(self, key: str) -> None:
        """A pause, or a key that no word holds, ends the run. While a prompt holds text or waits, it goes on."""
        desk, entry = self.desk, self.desk.entry
        paused = self.host.now() - self._last_key_at > PAUSE_SECONDS
        if entry is None:
            if paused or not (_letter(key) or key == "enter"):
                desk.run = None
        elif paused and not (entry.editor.text or entry.waits or key == "enter"):
            desk.run = None

    def _interpret(self, key: str) -> None:
        desk, entry = self.desk, self.desk.entry
        if desk.card and self._card_takes(desk.card, key):
            return
        if key in ("escape", "ctrl+c"):
            self._drop(key)
        elif key == "enter":
            self._enter()
        elif entry is None:
            self._hotkey(key)
        elif key == "ctrl+q":
            self.actions.quit()
        elif isinstance(entry, Word) and key in ("up", "down", "tab", "shift+tab"):
            self._in_place_of_the_entry(key)
        elif not entry.waits or entry.takes(key):
            entry.press(key)
        elif _letter(key):
            self._begin_word(entry.editor.text + _letter(key))
        else:
            self._in_place_of_the_entry(key)

    def _in_place_of_the_entry(self, key: str) -> None:
        self.desk.entry = self.desk.run = None
        self._hotkey(key)

    def _enter(self) -> None:
        desk = self.desk
        entry, run, desk.entry, desk.run = desk.entry, desk.run, None, None
        try:
            if run and (word := run.word_at(entry)):
                desk.message = None
                entry = Word(desk, run, word)
            if entry:
                entry.enter()
            else:
                self._ask_for_a_value()
        finally:
            if desk.unheard:
                why, prompts = desk.unheard
                desk.unheard = Unheard(why, prompts - 1) if prompts > 1 else None

    def _begin_word(self, more: str = "") -> None:
        desk = self.desk
        run, desk.run, desk.entry, desk.message = desk.run or Run(desk), None, None, None
        desk.entry = Word(desk, run, run.keys + more)

    def _goes_on_with(self, key: str) -> bool:
        """After a hesitant key. False if this key has been dealt with."""
        if key == "enter" and self.desk.run and self.desk.run.word_at(None):
            self._held = ""
            return True
        if key.isalpha() and len(key) == 1 and key != self._held:
            self._held = ""
            self._begin_word(key)
            return False
        quitting = "quit" in self.desk.keymap.names(self._held)
        self._release()
        if self.host.scene is not self and not quitting:
            self.host.scene.press(key)
        return self.host.scene is self and not quitting

    def _release(self) -> None:
        """No letter has followed the hesitant key."""
        key, self._held = self._held, ""
        if key:
            self.desk.run = None
            self.actions.perform(self.desk.keymap.names(key)[0])

    def _ask_for_a_value(self) -> None:
        """A setting's answer may be a word, whose letters must not be read as hotkeys."""
        desk = self.desk
        if desk.entry is None and (item := desk.shown) and item.question(desk.view).takes == "value":
            desk.entry = Answering(desk, item)

    def _drop(self, key: str) -> None:
        desk = self.desk
        entry, run, desk.entry, desk.run, desk.unheard = desk.entry, desk.run, None, None, None
        if entry:
            if run and run.word_at(entry):
                run.take_back()
            return
        desk.marks.clear()
        desk.search, desk.log_back = "", 0
        if key == "ctrl+c":
            saved = " Everything is saved." if desk.table.watch.standing == SAVED else ""
            desk.message = f"Press {desk.keymap.key('quit')} to quit.{saved}", "accent"

    def _hotkey(self, key: str) -> None:
        desk, letter = self.desk, _letter(key)
        if not letter:
            self._act(key)
            return
        run = desk.run = desk.run or Run(desk)
        number = key.isdecimal() or key == "="
        if self._spells_a_word(run, key, number) or (number and not desk.shown and run.did_more_than_routine()):
            self._begin_word(letter)
        elif number or self._begins_a_choice(key):
            desk.entry = Answering(desk, self.actions.shown(), key)
        else:
            run.add(letter)
            try:
                self._act(key)
            except Refusal:
                run.faltered = True
                raise
            if not key.isalpha() and desk.entry and not isinstance(desk.entry, Confirming):
                desk.run = None

    def _spells_a_word(self, run: Run, key: str, number: bool) -> bool:
        """Whether this key goes on from one that did nothing, and so is no hotkey."""
        if self.desk.unheard and (number or (run.faltered and _MOVES.isdisjoint(self.desk.keymap.names(key)))):
            return True
        return run.faltered and (number or run.is_wordlike(_letter(key)))

    def _act(self, key: str) -> None:
        desk = self.desk
        names = desk.keymap.names(key)
        if not names:
            if len(key) == 1:
                desk.message = f"{key} does nothing here. Press {desk.keymap.key('help')} for the keys.", "dim"
                self._falter(f"{key} does nothing here.", prompts=1)
            return
        desk.unheard = None
        for name in names:
            if name in _HESITANT and len(key) == 1 and key.isalpha():
                self._hesitate(key)
                return
            if name in ACTIONS:
                self.actions.perform(name)
                return
            command = desk.table.game.commands[name]
            if name == names[-1] or command.when is None or command.when(desk.view, desk.selected):
                self._begin(command)
                return

    def _hesitate(self, key: str) -> None:
        self._held, run = key, self.desk.run
        begins_a_name = any(fold(name).startswith(fold(key)) for name in self.desk.listed_names.values())
        self.host.later(
            PAUSE_SECONDS if begins_a_name else _HESITATION_SECONDS,
            lambda: self._release() if self.desk.run is run else None,
        )

    def _begin(self, command: Command) -> None:
        try:
            Guided.begin(self.desk, command)
        except Refusal as refusal:
            if prompts := command.menu + sum(arg.name != "who" and (arg.required or arg.asked) for arg in command.args):
                self._falter(str(refusal), prompts)
            raise

    def _falter(self, why: str, prompts: int) -> None:
        if self.desk.run:
            self.desk.run.faltered = True
        self.desk.unheard = Unheard(f"{why} Press Esc first to answer a roll." if self.desk.shown else why, prompts)

    def _begins_a_choice(self, key: str) -> bool:
        """A GM who types `yes` at a question means the word, not three hotkeys."""
        item = self.desk.shown
        return item is not None and any(word.startswith(key) for word, _ in self.desk.question(item).choices)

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
        desk = self.desk
        if card.passing:
            desk.card = None
            return key in ("enter", "escape", "space")
        if len(key) == 1 and key.isalnum():
            # It may begin a word or a number, whose rest must not be read as if it stood alone.
            desk.run = desk.run or Run(desk)
            desk.run.add(key)
        if rows:
            card.top = max(0, card.top + rows)
            return True
        desk.card = None
        if len(key) == 1 and key.isalnum() and "quit" not in desk.keymap.names(key):
            self._falter(f"{key} only closed the page.", prompts=1)
        else:
            desk.run = None
        return True

    def paste(self, text: str) -> None:
        desk = self.desk
        desk.card = desk.message = desk.run = None
        if desk.entry and desk.entry.waits:
            desk.entry = None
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
        desk.card = desk.run = None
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
        if changed:
            # What another window did is not this one's to take back.
            self.desk.run = None
        if not self.desk.throwaway:
            self.host.keeper.watch(table)
        if changed and self.desk.message and self.desk.message[1] == "danger":
            self.desk.message = None
        return changed

    def close(self) -> None:
        if self.desk.throwaway:
            self.desk.table.close()
        else:
            self.host.keeper.close(self.desk.table)


def _letter(key: str) -> str:
    """The character that a key adds to a word, if any."""
    if key == "space":
        return " "
    return key if len(key) == 1 else ""
