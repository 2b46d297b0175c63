"""One interpreter reads every key in order, with no dialog or change of focus between a key and what follows."""

from aftermath.engine.refusal import Refusal
from aftermath.engine.story.history import UNDO
from aftermath.engine.text import fold
from aftermath.tui.notices import Popup
from aftermath.tui.prompts.answers import AnswerPrompt
from aftermath.tui.prompts.menu import Menu
from aftermath.tui.prompts.prompt import Confirmation, Overtaken, Prompt
from aftermath.tui.prompts.stray_keys import PAUSE_SECONDS, Typing, letter_of
from aftermath.tui.prompts.words import Word
from aftermath.tui.scenes import following
from aftermath.tui.scenes.actions import Actions
from aftermath.tui.scenes.progress import Progress
from aftermath.tui.scenes.scene import Host
from aftermath.tui.scroll import rows_moved
from aftermath.tui.state import SCREENS, ScreenState

# Quitting can't be taken back, so its letter waits this long to see whether it begins a word.
_HESITATION_SECONDS = 0.35
_WHEEL_LINES = 3


class Interpreter:
    def __init__(self, host: Host, ui: ScreenState) -> None:
        self.host, self.ui = host, ui
        self.actions = ui.actions = Actions(host, ui)
        self.typing = Typing(ui)
        self._progress = Progress(host)
        ui.table.progress, ui.table.wants_pause = self._progress.of_fix, self._progress.of_skip

    def press(self, key: str) -> None:
        ui = self.ui
        if self.typing.held and not self._goes_on_with(key):
            return
        self.typing.follow(key, self.host.now())
        self._progress.begin()
        # One Enter too many must not wipe what the last one said.
        if key != "enter" or ui.prompt:
            ui.message = None
        revision = ui.table.revision
        try:
            self._interpret(key)
        finally:
            self.typing.last_key_at = self.host.now()
        self.typing.notice_a_line()
        if ui.table.revision != revision and not ui.table.place.redo:
            ui.ask_for_a_value()

    def _interpret(self, key: str) -> None:
        ui, prompt = self.ui, self.ui.prompt
        if ui.popup and self._popup_takes(ui.popup, key):
            return
        if key in ("escape", "ctrl+c"):
            self._escape(key)
        elif isinstance(prompt, Menu) and (letter_of(key) or (key == "enter" and prompt.pointed)):
            self._pick(prompt, letter_of(key) or prompt.pointed)
        elif key == "enter":
            self.typing.enter()
        elif prompt is None:
            self._hotkey(key)
        elif key == "ctrl+q":
            self.actions.quit()
        elif isinstance(prompt, Word) and key in ("up", "down", "tab", "shift+tab"):
            self._in_place_of_the_prompt(key)
        elif not prompt.waits or prompt.takes(key):
            prompt.press(key)
            if prompt.waits and ui.prompt is not prompt:
                self.typing.run = None
        elif letter_of(key):
            if isinstance(prompt, Confirmation):
                self.typing.falter(f"{prompt.title} was waiting for Enter.", prompts=1)
            self.typing.begin_word(prompt.text + letter_of(key))
        else:
            self._in_place_of_the_prompt(key)

    def _popup_takes(self, popup: Popup, key: str) -> bool:
        """False if the key is to go on and do its usual job."""
        ui, names = self.ui, self.ui.keymap.names(key)
        if popup.passing and {"page-down", "page-up"}.isdisjoint(names):
            ui.popup = None
            return key in ("enter", "escape", "space")
        begins_a_word = len(key) == 1 and key.isalnum()
        if begins_a_word:
            # The rest of a word or a number must not be read as if it stood alone.
            self.typing.going_on().add(key)
        if rows := rows_moved(["page-down"] if key == "space" else names, popup.scroll.page):
            popup.scroll.by(rows)
            return True
        ui.popup = None
        if begins_a_word and "quit" not in names:
            self.typing.falter(f"{key} only closed the page.", 1)
        else:
            self.typing.run = None
        return True

    def _in_place_of_the_prompt(self, key: str) -> None:
        self.ui.prompt = self.typing.run = None
        self._hotkey(key)

    def _goes_on_with(self, key: str) -> bool:
        """After the key that quits. False if this key has been dealt with."""
        typing = self.typing
        if key == "enter" and typing.word(None):
            typing.held = ""
            return True
        if key.isalpha() and len(key) == 1 and key != typing.held:
            typing.begin_word(key)
            return False
        self._release()
        return False

    def _release(self) -> None:
        """No letter has followed the key that quits."""
        if self.typing.held:
            self.typing.held = ""
            self.actions.quit()

    def _escape(self, key: str) -> None:
        ui = self.ui
        ui.overtaken = ""
        if self.typing.drop():
            return
        ui.marks.clear()
        ui.search = ""
        ui.rewind_log()
        if key == "ctrl+c":
            saved = "" if ui.table.trouble else " Everything is saved."
            ui.message = f"Press {ui.keymap.key('quit')} to quit.{saved}", "accent"

    def _hotkey(self, key: str) -> None:
        ui, letter = self.ui, letter_of(key)
        if not letter:
            self._act(key)
            return
        number = key.isdecimal() or key == "="
        if self.typing.spells_a_word(key, number):
            self.typing.begin_word(letter)
        elif number and ui.overtaken:
            ui.prompt, self.typing.run = Overtaken(ui, ui.overtaken, key), None
        elif number or self._begins_a_choice(key):
            ui.prompt = AnswerPrompt(ui, self.actions.shown(), key)
        else:
            self.typing.going_on().add(letter)
            self._act(key)
            if not key.isalpha() and ui.prompt and not isinstance(ui.prompt, Confirmation):
                self.typing.run = None

    def _act(self, key: str) -> None:
        ui = self.ui
        names = ui.keymap.names(key)
        if not names:
            if len(key) == 1:
                near = "".join(f", but {key.swapcase()} is {name}" for name in ui.keymap.names(key.swapcase())[:1])
                ui.message = f"{key} does nothing here{near}. Press {ui.keymap.key('help')} for the keys.", "dim"
                self.typing.falter(f"{key} does nothing here.", prompts=1)
            return
        self.typing.unheard = ""
        name = ui.applying(names)
        if name == "quit" and len(key) == 1 and key.isalpha():
            self._hesitate(key)
        else:
            self._begin(name, at_once=True)

    def _pick(self, menu: Menu, letter: str) -> None:
        """A letter that is not in a menu is the rest of a word, if it came straight after the menu's key."""
        ui, typing = self.ui, self.typing
        if name := menu.items.get(letter):
            typing.going_on().add(letter)
            ui.prompt = None
            self._begin(name, at_once=False)
        elif typing.run:
            typing.falter(f"{letter} is not in that menu.", prompts=1)
            typing.begin_word(letter)
        else:
            raise Refusal(f"{letter} is not in this menu.", "Esc closes it.")

    def _hesitate(self, key: str) -> None:
        self.typing.held, run = key, self.typing.run
        begins_a_name = any(fold(name).startswith(fold(key)) for name in self.ui.listed_names.values())
        self.host.later(
            PAUSE_SECONDS if begins_a_name else _HESITATION_SECONDS,
            lambda: self._release() if self.typing.run is run else None,
        )

    def _begin(self, name: str, at_once: bool) -> None:
        command = self.ui.keymap.commands.get(name)
        try:
            if command is UNDO:
                following.require_no_fresh_answer(self.host, self.ui)
            self.actions.begin(name, at_once)
        except Refusal as refusal:
            asked = [arg for arg in command.args if arg.required or arg.asked] if command else []
            prompts = sum(arg.name != "who" for arg in asked) + bool(command and command.menu)
            self.typing.falter(str(refusal), prompts)
            if prompts:
                raise Refusal(self.typing.unheard) from None
            raise

    def _begins_a_choice(self, key: str) -> bool:
        """A GM who types `yes` at a question means the word, not three hotkeys."""
        item = self.ui.shown
        return item is not None and any(word.startswith(key) for word, _ in self.ui.question(item).choices)

    def paste(self, text: str) -> None:
        ui = self.ui
        ui.popup = ui.message = self.typing.run = None
        if ui.prompt and ui.prompt.waits:
            ui.prompt = None
        if len(text.strip().splitlines()) > 1:
            (ui.prompt or Prompt(ui)).paste_lines(text.splitlines())
        elif ui.prompt:
            ui.prompt.insert(text.strip("\r\n"))
        elif text.strip():
            self.actions.line()
            self.paste(text.strip())

    def _under(self, x: int, y: int) -> tuple[str, int | str]:
        """What the mouse is on, and the id of that row."""
        for spot in reversed(self.ui.spots):
            if x in spot.x and y in spot.y:
                along, at = (spot.x, x) if spot.what == "keys" and len(spot.y) == 1 else (spot.y, y)
                return spot.what, dict(zip(along, spot.ids, strict=False)).get(at, "")
        return "", ""

    def click(self, x: int, y: int) -> None:
        ui = self.ui
        ui.popup = self.typing.run = None
        match self._under(x, y):
            case "screen", int(id):
                ui.turn_to(SCREENS[id])
            case "list", int(id) if not isinstance(ui.prompt, AnswerPrompt):
                ui.select(id)
            case "owed", int(id) if not ui.prompt:
                ui.shown_id = id
            case "keys", str(keys):
                for key in keys.split():
                    self.typing.run = None
                    self._click_on(key)

    def _click_on(self, key: str) -> None:
        """A click is no part of a word, nor the first letter of a choice."""
        if self.ui.prompt:
            self.press(key)
        else:
            self.ui.message = None
            self._act(key)

    def wheel(self, x: int, y: int, down: bool) -> None:
        ui, (what, _), sign = self.ui, self._under(x, y), 1 if down else -1
        if ui.popup or what == "page":
            scroll, downward = ui.scrolled
            scroll.by(_WHEEL_LINES * sign * downward)
        elif what in ("prompt", "keys") and ui.prompt:
            ui.prompt.press("down" if down else "up")
        elif what == "list" and not isinstance(ui.prompt, AnswerPrompt):
            ui.move(sign)
