"""What the prompt line can be asking for. Each prompt says what to show above it, and what Enter does."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.events import DIED
from aftermath.language.parser import Incomplete
from aftermath.tui.drawing.styled import BLANK, Row, Run, dim, joined, styled
from aftermath.tui.prompts.editor import Editor
from aftermath.tui.scroll import Scroll, rows_moved
from aftermath.tui.state import ScreenState

_HISTORY = 200


class Page(NamedTuple):
    """What a prompt shows in place of the screen."""

    title: str
    rows: Sequence[Row]
    scroll: Scroll
    # The rows that are pointed at, and so kept in view.
    picked: range = range(0)
    # A menu has the key of each row. It is only as tall as they need, and the screen shows above it.
    keys: Sequence[str] = ()


class Prompt(Editor):
    # The owed item shown stays in full view while this is typed.
    answers = False
    # It asks for damage, so the attacker's stat block stays in view.
    is_for_a_blow = False
    # It is a grave key's, and waits for a bare Enter. Letters that follow make the key part of a word.
    waits = False
    # It takes the whole screen, between the header and the footer.
    covers = False
    # That one's page stays in view, and it has the keys again once this is done or dropped.
    behind: "Prompt | None" = None
    # A step that is taken in front of it leaves it open.
    outlasts_steps = False
    title, subtitle = "> ", ""
    # Its page has so many items, of which one may be pointed at. With none, the moves scroll it.
    count = at = 0

    def __init__(self, ui: ScreenState, text: str = "") -> None:
        super().__init__(text)
        self.ui, self.scroll = ui, Scroll()

    @property
    def typed(self) -> str:
        return self.text.strip()

    def label(self) -> Row:
        return (self.title, "key"), (self.subtitle, "plain")

    def above(self, width: int) -> list[Row]:
        """Choices and hints."""
        return []

    def page(self, width: int) -> Page | None:
        return self.behind.page(width) if self.behind else None

    def pointing(self, title: str, items: Sequence[Sequence[Row]]) -> Page:
        """A page on which each item has its rows."""
        first = sum(map(len, items[: self.at]))
        picked = range(first, first + len(items[self.at])) if self.at >= 0 else range(0)
        return Page(title, [row for rows in items for row in rows], self.scroll, picked)

    def move(self, rows: int) -> None:
        if self.count:
            self.at = min(max(0, self.at + rows), self.count - 1)
        else:
            self.scroll.by(rows)

    def cover(self, width: int, height: int) -> list[Row]:
        """If it `covers`: exactly so many rows of so many cells."""
        raise NotImplementedError

    def preview(self) -> Row:
        """What Enter would do."""
        return BLANK

    @property
    def is_behind(self) -> bool:
        """Its preview is slow to make, and has yet to `catch_up` with what is typed."""
        return False

    def catch_up(self) -> None: ...

    def keys(self) -> dict[str, str]:
        """For the footer."""
        return {"Enter": "accept", "Esc": "drop"}

    def takes(self, key: str) -> bool:
        """Whether a key belongs to it, though it `waits`."""
        return False

    def paste_lines(self, lines: list[str]) -> None:
        """Several at once, which few prompts take."""
        raise Refusal(
            "Several lines were pasted, and none was applied.",
            "Use aftermath run FILE for a script, or `table` for a table's rows.",
        )

    def overtake(self, why: str) -> None:
        """Someone else has settled the roll that was shown."""
        if self.answers:
            self.ui.prompt, self.ui.message = Overtaken(self.ui, why, self.text), None

    def ask(self, prompt: "Prompt") -> None:
        """In front of its page."""
        self.ui.prompt, prompt.behind = prompt, self

    def after_escape(self) -> "Prompt | None":
        """The prompt that then has the keys."""
        return self.behind

    def accept(self) -> None:
        """Enter. Whatever is asked next is in front of the same page."""
        ui, behind, place = self.ui, self.behind, self.ui.table.place
        try:
            self.enter()
        except Refusal:
            ui.prompt = ui.prompt or (behind and self)
            raise
        finally:
            if ui.prompt:
                ui.prompt.behind = ui.prompt.behind or behind
        if behind and not ui.prompt and (behind.outlasts_steps or ui.table.place == place):
            ui.prompt = behind
            # Keys may follow before the next frame, and must find the page as it now is.
            behind.catch_up()

    def enter(self) -> None:
        """The prompt has been closed. It may open itself again, or another."""
        self.ui.prompt = self


class Browsing(Prompt):
    """A page or a list, with a few keys of its own. Any other letter is a stray word."""

    waits = True
    own_keys: Collection[str] = ()

    def takes(self, key: str) -> bool:
        return key.casefold() in self.own_keys or rows_moved(self.ui.keymap.names(key), 1) != 0

    def press(self, key: str) -> None:
        if key.casefold() in self.own_keys:
            self.act(key.casefold())
        else:
            self.move(rows_moved(self.ui.keymap.names(key), self.scroll.page))

    def act(self, key: str) -> None:
        raise NotImplementedError


def on_enter(text: str, style_name: str = "plain") -> Row:
    return ("⏎ ", "key"), (text, style_name)


def preview_of(ui: ScreenState, line: str, final: bool = True, quiet: bool = False) -> Row:
    """What a line would do. It is marked with Enter's sign only if Enter is all that it takes.

    If `quiet`, it does not say why the line would be refused.
    """
    try:
        outcome = ui.table.preview(line)
    except Incomplete:
        return BLANK
    except Refusal as refusal:
        return BLANK if quiet else dim(str(refusal))
    # A death is said first, where a short terminal can't cut it off.
    events = sorted(outcome.events, key=lambda event: event.kind != DIED.kind)
    told: list[Run] = [(caution, "accent") for caution in outcome.cautions]
    told += [(event.told, event.tone) for event in events[:8]]
    told += [(reply, "warn") for reply in outcome.replies]
    return (("⏎ ", "key") if final else ("So far: ", "dim"), *joined(told, " · ")) if told else BLANK


def remember(ui: ScreenState, line: str) -> None:
    ui.history = [*(earlier for earlier in ui.history[-_HISTORY:] if earlier != line), line]


class Confirmation(Prompt):
    """A grave key's line, previewed. It waits for a bare Enter."""

    waits = True
    subtitle = " · Enter confirms "

    def __init__(self, ui: ScreenState, line: str, title: str, shown: Owed | None = None, warning: str = "") -> None:
        """A `warning` takes the place of the preview."""
        super().__init__(ui)
        self.line, self.title, self.warning = line, title, warning
        self.shown = shown and shown.model_copy(deep=True)
        self.answers = shown is not None
        if shown:
            ui.shown_id = shown.id

    def preview(self) -> Row:
        return on_enter(self.warning, "warn") if self.warning else preview_of(self.ui, self.line)

    def enter(self) -> None:
        self.ui.submit(self.line, self.shown)


class Overtaken(Prompt):
    """A number that was meant for a roll which someone else has just answered. It must not answer the next one."""

    def __init__(self, ui: ScreenState, why: str, text: str) -> None:
        super().__init__(ui, text)
        self.why = why

    def preview(self) -> Row:
        return styled(f"{self.why} Enter or Esc drops this.", "warn")

    def enter(self) -> None:
        self.ui.overtaken = ""
        raise Refusal(f"{self.why} Nothing was entered.")


class WaitingAction(Confirmation):
    """One of the screen's actions, in place of a line."""

    def enter(self) -> None:
        self.ui.actions.perform(self.line)
