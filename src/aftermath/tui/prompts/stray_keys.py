"""Following the keys as they are pressed, to tell when they have become a word. `words.py` reads it."""

from aftermath.tui.prompts.prompt import Confirmation, Prompt
from aftermath.tui.prompts.words import Ignored, Run, Word
from aftermath.tui.scroll import FAR
from aftermath.tui.state import ScreenState

# Keys further apart than this are not one word.
PAUSE_SECONDS = 1.0
# These go on working just after a key that did nothing.
_MOVES = {"down", "up", "first", "last", "find", "line", "help"}


def letter_of(key: str) -> str:
    """The character that a key adds to a word, if any."""
    if key == "space":
        return " "
    return key if len(key) == 1 else ""


class Typing:
    """All that is known of the word that the keys may be spelling."""

    def __init__(self, ui: ScreenState) -> None:
        self.ui = ui
        self.last_key_at = 0.0
        # The keys that may yet turn out to be a word, and one of them that waits to see.
        self.run: Run | None = None
        self.held = ""
        # Why a key did nothing. Numbers typed for so many of its prompts must not answer a roll.
        self.unheard, self._prompts_unheard = "", 0

    def follow(self, key: str, now: float) -> None:
        """A pause, or a key that no word holds, ends the run. While a prompt holds text or waits, it goes on."""
        prompt, paused = self.ui.prompt, now - self.last_key_at > PAUSE_SECONDS
        is_another_key = len(key) == 1 and (paused if key.isalpha() else not key.isdecimal())
        if isinstance(prompt, Confirmation) and is_another_key:
            # The GM has thought better of it.
            prompt = self.ui.prompt = prompt.behind
            self.run = None
        if prompt is None:
            if paused or not (letter_of(key) or key == "enter"):
                self.run = None
        elif paused and not (prompt.text or prompt.waits or key == "enter"):
            self.run = None

    def going_on(self) -> Run:
        self.run = self.run or Run(self.ui)
        return self.run

    def falter(self, why: str, prompts: int) -> None:
        if self.run:
            self.run.faltered = True
        if prompts:
            self.unheard = f"{why} Press Esc first to answer a roll." if self.ui.shown else why
            self._prompts_unheard = prompts

    def notice_a_line(self) -> None:
        """A command's name or someone's, and a space, begin a line: what its letters did is taken back."""
        prompt, run = self.ui.prompt, self.run
        if run and run.keys and (text := run.typed(prompt)).endswith(" ") and run.ends_in_a_line(text):
            self.begin_word(prompt.text if prompt else "")

    def spells_a_word(self, key: str, number: bool) -> bool:
        """Whether this key goes on from one that did nothing, or too much, and so is no hotkey."""
        run = self.going_on()
        if number:
            return bool(self.unheard) or run.faltered or (not self.ui.shown and run.did_more_than_routine())
        is_unheard = bool(self.unheard) and _MOVES.isdisjoint(self.ui.keymap.names(key))
        return run.faltered and (is_unheard or run.is_wordlike(letter_of(key)))

    def begin_word(self, more: str) -> None:
        run, self.run, self.held, self.ui.message = self.going_on(), None, "", None
        self.ui.prompt = word = Word(run, run.keys + more, self.unheard)
        word.follow()

    def word(self, prompt: Prompt | None) -> Word | None:
        """All that was typed, if Enter would now read it as a word."""
        if self.run and self.run.is_a_word(prompt):
            return Word(self.run, self.run.typed(prompt), self.unheard)
        return None

    def enter(self) -> None:
        ui = self.ui
        prompt, ui.prompt = ui.prompt, None
        try:
            word, self.run = self.word(prompt), None
            if word:
                ui.message, prompt = None, word
                word.follow()
            if isinstance(prompt, Word) and prompt.reading().sure:
                self.unheard = ""
            if prompt:
                prompt.accept()
            else:
                ui.ask_for_a_value()
        except Ignored:
            if isinstance(prompt, Word) and prompt.run.took_back:
                self.falter("Some keys were taken back.", prompts=FAR)
            raise
        finally:
            self._prompts_unheard -= 1
            if self._prompts_unheard <= 0:
                self.unheard = ""

    def drop(self) -> bool:
        """Esc. False if there was no prompt to drop."""
        prompt, run, self.ui.prompt, self.run, self.unheard = self.ui.prompt, self.run, None, None, ""
        if prompt:
            if run and run.is_a_word(prompt):
                run.take_back()
            self.ui.prompt = prompt.after_escape()
        return prompt is not None
