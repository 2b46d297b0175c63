"""One interpreter reads every key in order, with no dialog or change of focus between a key and what follows."""

from contextlib import suppress

from aftermath.engine.declare.pieces import Section, line
from aftermath.engine.refusal import Refusal
from aftermath.engine.story.history import UNDO
from aftermath.engine.text import fold, masked
from aftermath.table import Table
from aftermath.tui import content
from aftermath.tui.config.keymap import ACTIONS, Keymap
from aftermath.tui.drawing import frame
from aftermath.tui.drawing.area import Area
from aftermath.tui.drawing.styled import Row
from aftermath.tui.notices import Popup, last_time
from aftermath.tui.prompts.answers import AnswerPrompt, Overtaken, ask_for_a_value
from aftermath.tui.prompts.guided import GuidedPrompt
from aftermath.tui.prompts.menu import Menu
from aftermath.tui.prompts.prompt import Confirmation, Prompt
from aftermath.tui.prompts.stray_keys import PAUSE_SECONDS, Typing, Word, letter_of
from aftermath.tui.scenes import following
from aftermath.tui.scenes.actions import Actions
from aftermath.tui.scenes.progress import Progress
from aftermath.tui.scenes.scene import Host, Scene
from aftermath.tui.scroll import rows_moved
from aftermath.tui.state import SCREENS, ScreenState

# Quitting can't be taken back, so its letter waits this long to see whether it begins a word.
_HESITATION_SECONDS = 0.35
_TYPING_SECONDS = 0.03
# Between two stretches of a search, so that a key is painted without waiting for one.
_BREATH_SECONDS = 0.004
_WHEEL_LINES = 3
_SHARING_POLL_SECONDS = 0.15


class Interpreter(Scene):
    def __init__(self, host: Host, table: Table, throwaway: bool = False) -> None:
        self.host = host
        self.ui = ui = ScreenState(table, Keymap(table.game).with_user_keys(), throwaway)
        self.actions = ui.actions = Actions(host, ui)
        ui.popup = last_time(table)
        if problems := ui.keymap.problems:
            lines = [line(masked(problem), "danger") for problem in problems]
            ui.popup = Popup("Your keys", [Section("These keep their usual keys", lines)], passing=True)
        self.typing = Typing(ui)
        self._work_due = False
        self._progress = Progress(host)
        table.progress, table.wants_pause = self._progress.of_fix, self._progress.of_skip
        ask_for_a_value(ui)

    def seconds_between_polls(self) -> float:
        return _SHARING_POLL_SECONDS if self.ui.sharing else super().seconds_between_polls()

    def frame(self, width: int, height: int) -> list[Row]:
        """Read what is to be shown, draw it, and keep where things came to be."""
        ui = self.ui
        if ui.keymap.game is not ui.game:
            ui.keymap = Keymap(ui.game).with_user_keys()
        ui.keep_selection()
        shown = content.gather(ui, width, height, ui.prompt and self.typing.word(ui.prompt))
        rows = frame.draw(Area(ui, shown, 0, 0, width, height))
        ui.spots = shown.spots
        for scroll, window in shown.windows.items():
            if not (scroll is ui.log_scroll and shown.searching):
                scroll.settle_on(window)
        is_behind = shown.searching or shown.is_behind
        if not self._work_due and (is_behind or (ui.prompt and ui.prompt.is_behind)):
            self._work_due = True
            self.host.later(_BREATH_SECONDS if is_behind else _TYPING_SECONDS, self._catch_up)
        return rows

    def read_ahead(self) -> None:
        """The roll call and the party's chronicles stay in memory, and in a long campaign take a while to read."""
        with suppress(Refusal):
            self.ui.table.past.members()
            for character in self.ui.view.cast.on_table:
                if not character.npc:
                    self.ui.table.past.chronicle(character.id)

    def _catch_up(self) -> None:
        """Slow work waits until the key that called for it has been painted. A search goes on with the next frame."""
        self._work_due = False
        if self.host.scene is self and self.ui.prompt:
            self.ui.prompt.catch_up()

    def warn(self, message: str) -> None:
        # It may quote a file that holds anything.
        self.ui.message = masked(message), "danger"

    def recover(self) -> None:
        self.ui.prompt = self.ui.popup = self.typing.run = None
        self.ui.turn_to("table")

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
            ask_for_a_value(ui)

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
        run = self.typing.going_on()
        number = key.isdecimal() or key == "="
        if self.typing.spells_a_word(key, number):
            self.typing.begin_word(letter)
        elif number and ui.overtaken:
            ui.prompt, self.typing.run = Overtaken(ui, ui.overtaken, key), None
        elif number or self._begins_a_choice(key):
            ui.prompt = AnswerPrompt(ui, self.actions.shown(), key)
        else:
            run.add(letter)
            try:
                self._act(key)
            except Refusal:
                run.faltered = True
                raise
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
        elif name in ACTIONS:
            self.actions.perform(name)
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
        command = self.ui.game.commands.get(name)
        if command is UNDO:
            following.require_no_fresh_answer(self.host, self.ui)
        try:
            if command and at_once:
                GuidedPrompt.begin(self.ui, command)
            else:
                self.actions.begin(name)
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

    def poll(self) -> bool:
        changed = following.follow_campaign(self.host, self.ui)
        if changed:
            # What another window did is not this one's to take back.
            self.typing.run = None
        if not self.ui.throwaway:
            self.host.backup_schedule.watch(self.ui.table)
        return following.follow_sharing(self.ui) or changed

    def close(self) -> None:
        self.actions.stop_sharing()
        if self.ui.throwaway:
            self.ui.table.close()
        else:
            self.host.backup_schedule.close(self.ui.table)
