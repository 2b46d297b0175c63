"""One interpreter reads every key in order, with no dialog or change of focus between a key and what follows."""

from typing import TYPE_CHECKING

from aftermath.engine.declare.arguments import Command
from aftermath.engine.declare.pieces import Section, line
from aftermath.engine.refusal import Refusal
from aftermath.engine.story.history import UNDO
from aftermath.engine.text import fold, masked
from aftermath.table import Table
from aftermath.tui import content
from aftermath.tui.config.keymap import ACTIONS, Keymap
from aftermath.tui.drawing import frame
from aftermath.tui.drawing.area import Layout
from aftermath.tui.drawing.styled import Row
from aftermath.tui.notices import Card, last_time
from aftermath.tui.prompts.answers import AnswerPrompt
from aftermath.tui.prompts.confirmation import Confirmation
from aftermath.tui.prompts.guided import GuidedPrompt
from aftermath.tui.prompts.overtaken import Overtaken
from aftermath.tui.prompts.prompt import Prompt
from aftermath.tui.prompts.words import PAUSE_SECONDS, Run, Word
from aftermath.tui.scenes import following
from aftermath.tui.scenes.actions import Actions
from aftermath.tui.scenes.progress import Progress
from aftermath.tui.scenes.scene import Host, Scene
from aftermath.tui.scroll import rows_moved
from aftermath.tui.state import SCREENS, ScreenState, Spot

if TYPE_CHECKING:
    from aftermath.sharing.addresses import Address

# These can't be taken back, so their letter waits this long to see whether it begins a word.
_HESITANT = {"quit", "campaigns", "theme"}
_HESITATION_SECONDS = 0.35
_TYPING_SECONDS = 0.03
# Between two stretches of a search, so that a key is painted without waiting for one.
_BREATH_SECONDS = 0.004
_WHEEL_LINES = 3
_SHARING_POLL_SECONDS = 0.15
# These go on working just after a key that did nothing.
_MOVES = {"down", "up", "first", "last", "find", "line", "help"}


class Interpreter(Scene):
    def __init__(self, host: Host, table: Table, throwaway: bool = False) -> None:
        self.host = host
        self.ui = ScreenState(table, Keymap(table.game).with_user_keys(), throwaway)
        self.actions = Actions(host, self.ui)
        self.ui.card = last_time(table)
        if problems := self.ui.keymap.problems:
            lines = [line(masked(problem), "danger") for problem in problems]
            self.ui.card = Card("Your keys", [Section("These keep their usual keys", lines)], passing=True)
        self._last_key_at = 0.0
        # The keys that may yet turn out to be a word, and one of them that waits to see.
        self._run: Run | None = None
        self._held = ""
        # Why a key did nothing. Numbers typed for so many of its prompts must not answer a roll.
        self._unheard, self._prompts_unheard = "", 0
        self._work_due = False
        self._progress = Progress(host)
        table.progress, table.wants_pause = self._progress.of_fix, self._progress.of_skip
        self._ask_for_a_value()

    def seconds_between_polls(self) -> float:
        return _SHARING_POLL_SECONDS if self.ui.sharing else super().seconds_between_polls()

    def share_again(self, address: "Address") -> None:
        from aftermath.tui.sharing import Sharing

        self.ui.sharing = Sharing(self.ui.table, address)

    def frame(self, width: int, height: int) -> list[Row]:
        """Read what is to be shown, draw it, and keep where things came to be."""
        ui = self.ui
        ui.keep_selection()
        layout = Layout(ui, content.gather(ui, width, height, ui.prompt and self._word(self._run, ui.prompt)))
        rows = frame.draw(layout, width, height)
        ui.spots = layout.spots
        for scroll, window in layout.windows.items():
            if not (scroll is ui.log_scroll and layout.content.searching):
                scroll.settle_on(window)
        is_behind = layout.content.searching or layout.content.is_behind
        if not self._work_due and (is_behind or (ui.prompt and ui.prompt.is_behind)):
            self._work_due = True
            self.host.later(_BREATH_SECONDS if is_behind else _TYPING_SECONDS, self._catch_up)
        return rows

    def _catch_up(self) -> None:
        """Slow work waits until the key that called for it has been painted. A search goes on with the next frame."""
        self._work_due = False
        if self.host.scene is self and self.ui.prompt:
            self.ui.prompt.catch_up()

    def warn(self, message: str) -> None:
        # It may quote a file that holds anything.
        self.ui.message = masked(message), "danger"

    def recover(self) -> None:
        self.ui.prompt = self.ui.card = self._run = None
        self.ui.turn_to("table")

    def press(self, key: str) -> None:
        ui = self.ui
        if self._held and not self._goes_on_with(key):
            return
        self._follow_run(key)
        self._progress.begin()
        # One Enter too many must not wipe what the last one said.
        if key != "enter" or ui.prompt:
            ui.message = None
        revision = ui.table.revision
        try:
            self._interpret(key)
        finally:
            self._last_key_at = self.host.now()
        if ui.table.revision != revision and not ui.table.place.redo:
            self._ask_for_a_value()

    def _follow_run(self, key: str) -> None:
        """A pause, or a key that no word holds, ends the run. While a prompt holds text or waits, it goes on."""
        prompt = self.ui.prompt
        paused = self.host.now() - self._last_key_at > PAUSE_SECONDS
        if prompt is None:
            if paused or not (_letter(key) or key == "enter"):
                self._run = None
        elif paused and not (prompt.editor.text or prompt.waits or key == "enter"):
            self._run = None

    def _interpret(self, key: str) -> None:
        ui, prompt = self.ui, self.ui.prompt
        if ui.card and self._card_takes(ui.card, key):
            return
        if key in ("escape", "ctrl+c"):
            self._drop(key)
        elif key == "enter":
            self._enter()
        elif prompt is None:
            self._hotkey(key)
        elif key == "ctrl+q":
            self.actions.quit()
        elif isinstance(prompt, Word) and key in ("up", "down", "tab", "shift+tab"):
            self._in_place_of_the_prompt(key)
        elif not prompt.waits or prompt.takes(key):
            prompt.press(key)
            if prompt.waits and ui.prompt is not prompt:
                self._run = None
        elif _letter(key):
            self._begin_word(prompt.editor.text + _letter(key))
        else:
            self._in_place_of_the_prompt(key)

    def _card_takes(self, card: Card, key: str) -> bool:
        """False if the key is to go on and do its usual job."""
        ui, names = self.ui, self.ui.keymap.names(key)
        if card.passing and {"page-down", "page-up"}.isdisjoint(names):
            ui.card = None
            return key in ("enter", "escape", "space")
        begins_a_word = len(key) == 1 and key.isalnum()
        if begins_a_word:
            # The rest of a word or a number must not be read as if it stood alone.
            self._run = self._run or Run(ui)
            self._run.add(key)
        if rows := rows_moved(["page-down"] if key == "space" else names, card.scroll.page):
            card.scroll.by(rows)
            return True
        ui.card = None
        if begins_a_word and "quit" not in names:
            self._falter(f"{key} only closed the page.", 1)
        else:
            self._run = None
        return True

    def _in_place_of_the_prompt(self, key: str) -> None:
        self.ui.prompt = self._run = None
        self._hotkey(key)

    def _word(self, run: Run | None, prompt: Prompt | None) -> Word | None:
        """All that was typed, if Enter would now read it as a word."""
        text = run and run.word_at(prompt)
        return Word(run, text, self._unheard) if run and text else None

    def _enter(self) -> None:
        ui = self.ui
        prompt, run, ui.prompt, self._run = ui.prompt, self._run, None, None
        try:
            if word := self._word(run, prompt):
                ui.message, prompt = None, word
                word.follow()
            if isinstance(prompt, Word) and prompt.reading().sure:
                self._unheard = ""
            if prompt:
                prompt.accept()
            else:
                self._ask_for_a_value()
        finally:
            self._prompts_unheard -= 1
            if self._prompts_unheard <= 0:
                self._unheard = ""

    def _begin_word(self, more: str) -> None:
        ui = self.ui
        run, self._run, ui.message = self._run or Run(ui), None, None
        ui.prompt = word = Word(run, run.keys + more, self._unheard)
        word.follow()

    def _goes_on_with(self, key: str) -> bool:
        """After a hesitant key. False if this key has been dealt with."""
        if key == "enter" and self._word(self._run, None):
            self._held = ""
            return True
        if key.isalpha() and len(key) == 1 and key != self._held:
            self._held = ""
            self._begin_word(key)
            return False
        quitting = "quit" in self.ui.keymap.names(self._held)
        self._release()
        if self.host.scene is not self and not quitting:
            self.host.scene.press(key)
        return self.host.scene is self and not quitting

    def _release(self) -> None:
        """No letter has followed the hesitant key."""
        key, self._held = self._held, ""
        if key:
            self._run = None
            self.actions.perform(self.ui.keymap.names(key)[0])

    def _ask_for_a_value(self) -> None:
        """A setting's answer may be a word, whose letters must not be read as hotkeys."""
        ui = self.ui
        if ui.prompt is None and (item := ui.shown) and item.question(ui.view).takes == "value":
            ui.prompt = AnswerPrompt(ui, item)

    def _drop(self, key: str) -> None:
        ui = self.ui
        ui.overtaken = ""
        prompt, run, ui.prompt, self._run, self._unheard = ui.prompt, self._run, None, None, ""
        if prompt:
            if run and run.word_at(prompt):
                run.take_back()
            ui.prompt = prompt.behind
            return
        ui.marks.clear()
        ui.search = ""
        ui.rewind_log()
        if key == "ctrl+c":
            saved = "" if ui.table.trouble else " Everything is saved."
            ui.message = f"Press {ui.keymap.key('quit')} to quit.{saved}", "accent"

    def _hotkey(self, key: str) -> None:
        ui, letter = self.ui, _letter(key)
        if not letter:
            self._act(key)
            return
        run = self._run = self._run or Run(ui)
        number = key.isdecimal() or key == "="
        if self._spells_a_word(run, key, number) or (number and not ui.shown and run.did_more_than_routine()):
            self._begin_word(letter)
        elif number and ui.overtaken:
            ui.prompt, self._run = Overtaken(ui, ui.overtaken, key), None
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
                self._run = None

    def _spells_a_word(self, run: Run, key: str, number: bool) -> bool:
        """Whether this key goes on from one that did nothing, and so is no hotkey."""
        if self._unheard and (number or (run.faltered and _MOVES.isdisjoint(self.ui.keymap.names(key)))):
            return True
        return run.faltered and (number or run.is_wordlike(_letter(key)))

    def _act(self, key: str) -> None:
        ui = self.ui
        names = ui.keymap.names(key)
        if not names:
            if len(key) == 1:
                ui.message = f"{key} does nothing here. Press {ui.keymap.key('help')} for the keys.", "dim"
                self._falter(f"{key} does nothing here.", prompts=1)
            return
        self._unheard = ""
        for name in names:
            if name in _HESITANT and len(key) == 1 and key.isalpha():
                self._hesitate(key)
                return
            if name in ACTIONS:
                self.actions.perform(name)
                return
            command = ui.table.game.commands[name]
            if name == names[-1] or command.when is None or command.when(ui.view, ui.selected):
                self._begin(command)
                return

    def _hesitate(self, key: str) -> None:
        self._held, run = key, self._run
        begins_a_name = any(fold(name).startswith(fold(key)) for name in self.ui.listed_names.values())
        self.host.later(
            PAUSE_SECONDS if begins_a_name else _HESITATION_SECONDS,
            lambda: self._release() if self._run is run else None,
        )

    def _begin(self, command: Command) -> None:
        if command is UNDO:
            following.require_no_fresh_answer(self.host, self.ui)
        try:
            GuidedPrompt.begin(self.ui, command)
        except Refusal as refusal:
            if prompts := command.menu + sum(arg.name != "who" and (arg.required or arg.asked) for arg in command.args):
                self._falter(str(refusal), prompts)
            raise

    def _falter(self, why: str, prompts: int) -> None:
        if self._run:
            self._run.faltered = True
        self._unheard = f"{why} Press Esc first to answer a roll." if self.ui.shown else why
        self._prompts_unheard = prompts

    def _begins_a_choice(self, key: str) -> bool:
        """A GM who types `yes` at a question means the word, not three hotkeys."""
        item = self.ui.shown
        return item is not None and any(word.startswith(key) for word, _ in self.ui.question(item).choices)

    def paste(self, text: str) -> None:
        ui = self.ui
        ui.card = ui.message = self._run = None
        if ui.prompt and ui.prompt.waits:
            ui.prompt = None
        if len(text.strip().splitlines()) > 1:
            raise Refusal("Several lines were pasted, and none was applied. Use aftermath run FILE for a script.")
        if ui.prompt:
            ui.prompt.editor.insert(text.strip("\r\n"))
        elif text.strip():
            self.actions.line()
            self.paste(text.strip())

    def _spot(self, x: int, y: int) -> Spot | None:
        return next((spot for spot in self.ui.spots if x in spot.x and y in spot.y), None)

    def click(self, x: int, y: int) -> None:
        ui, spot = self.ui, self._spot(x, y)
        ui.card = self._run = None
        if spot and spot.what == "screen":
            ui.turn_to(SCREENS[spot.id])
        elif spot and spot.what == "list" and not isinstance(ui.prompt, AnswerPrompt):
            if isinstance(id := dict(zip(spot.y, spot.ids, strict=False)).get(y), int):
                ui.select(id)
        elif spot and spot.what == "owed" and not ui.prompt:
            ui.show(spot.id)

    def wheel(self, x: int, y: int, down: bool) -> None:
        ui, spot, sign = self.ui, self._spot(x, y), 1 if down else -1
        if ui.card or (spot and spot.what == "page"):
            scroll, downward = ui.scrolled
            scroll.by(_WHEEL_LINES * sign * downward)
        elif spot and spot.what == "prompt" and ui.prompt:
            ui.prompt.press("down" if down else "up")
        elif spot and spot.what == "list" and not isinstance(ui.prompt, AnswerPrompt):
            ui.move(sign)

    def poll(self) -> bool:
        changed = following.follow_campaign(self.host, self.ui)
        if changed:
            # What another window did is not this one's to take back.
            self._run = None
        if not self.ui.throwaway:
            self.host.backup_schedule.watch(self.ui.table)
        return following.follow_sharing(self.ui) or changed

    def close(self) -> None:
        self.actions.stop_sharing()
        if self.ui.throwaway:
            self.ui.table.close()
        else:
            self.host.backup_schedule.close(self.ui.table)


def _letter(key: str) -> str:
    """The character that a key adds to a word, if any."""
    if key == "space":
        return " "
    return key if len(key) == 1 else ""
