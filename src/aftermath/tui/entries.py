"""What the prompt line can be asking for. Each entry says what to show above it, and what Enter does."""

from collections.abc import Callable

from aftermath.engine.declarations import Command
from aftermath.engine.events import DIED
from aftermath.engine.names import Who
from aftermath.engine.owed import Owed
from aftermath.engine.refusal import NothingToChange, Refusal
from aftermath.engine.values import Choices
from aftermath.language.completion import Completion, command_of, complete
from aftermath.language.guide import Guide
from aftermath.language.parser import Incomplete, assign
from aftermath.language.tokens import Token, split
from aftermath.store.database import Locked
from aftermath.tui import ink
from aftermath.tui.desk import Desk
from aftermath.tui.editor import Editor
from aftermath.tui.ink import Row

_HISTORY = 200


class Entry:
    # The owed item shown stays in full view while this is typed.
    answers = False

    def __init__(self, desk: Desk, text: str = "") -> None:
        self.desk = desk
        self.editor = Editor(text)

    def label(self) -> Row:
        raise NotImplementedError

    def above(self, width: int) -> list[Row]:
        """Choices and hints."""
        return []

    def preview(self) -> Row:
        """What Enter would do."""
        return ink.BLANK

    def press(self, key: str) -> None:
        self.editor.press(key)

    def enter(self) -> None:
        """The entry has been closed. It may open itself again, or another."""
        raise NotImplementedError


def preview_of(desk: Desk, line: str, final: bool = True) -> Row:
    """What a line would do. It is marked with Enter's sign only if Enter is all that it takes."""
    try:
        outcome = desk.table.preview(line)
    except Incomplete:
        return ink.BLANK
    except Refusal as refusal:
        return ink.row(str(refusal), "dim")
    # A death is said first, where a short terminal can't cut it off.
    events = sorted(outcome.events, key=lambda event: event.kind != DIED.kind)
    told = [*((event.told, event.tone) for event in events[:8]), *((reply, "warn") for reply in outcome.replies)]
    return (("⏎ ", "key") if final else ("So far: ", "dim"), *ink.joined(told, " · ")) if told else ink.BLANK


def numbered(choices: Choices, width: int, default: str = "") -> list[Row]:
    return ink.flow(
        (
            (
                (f"{number} ", "key"),
                (word, "accent" if word == default else "plain"),
                (f" ({why})" if why else "", "dim"),
            )
            for number, (word, why) in enumerate(choices, 1)
        ),
        width,
    )


class Answering(Entry):
    """The answer to the item that was shown when typing began."""

    answers = True

    def __init__(self, desk: Desk, item: Owed, text: str = "") -> None:
        super().__init__(desk, text)
        self.item = item.model_copy(deep=True)
        desk.show(item.id)
        self.numbers = item.question(desk.view).takes in ("dice", "total")

    def label(self) -> Row:
        return ink.row("> ", "key")

    def _line(self) -> str:
        text = self.editor.text.strip()
        return f"settle {self.item.id} {text if self.numbers else text.removeprefix('=')}"

    def preview(self) -> Row:
        return preview_of(self.desk, self._line()) if self.editor.text.strip(" =") else ink.BLANK

    def enter(self) -> None:
        if self.editor.text.strip(" ="):
            self.desk.submit(self._line(), self.item)


class Guided(Entry):
    def __init__(self, desk: Desk, guide: Guide) -> None:
        super().__init__(desk)
        self.guide = guide
        self.title = guide.title(desk.view)
        self.key = desk.keymap.key(guide.command.name)

    @classmethod
    def begin(cls, desk: Desk, command: Command, typed: dict[str, Token] | None = None) -> None:
        """Ask for whatever the command needs. If that is nothing, it acts at once."""
        targets = desk.targets
        who = command.args[0].reads if command.args else None
        if typed is not None and isinstance(who, Who):
            targets = [target for target in targets if target.status in who.among]
        cls._go_on(desk, Guide.start(desk.view, command, targets, typed))

    @classmethod
    def _go_on(cls, desk: Desk, guide: Guide) -> None:
        if guide.prompt:
            desk.entry = cls(desk, guide)
            return
        desk.submit(guide.line)
        if "who" in guide.typed:
            desk.marks.clear()
        if guide.typed:
            remember(desk, guide.line)

    def label(self) -> Row:
        prompt = self.guide.prompt
        default = f" [{prompt.offer.default}]" if prompt and prompt.offer.default else ""
        return (
            (self.title, "key"),
            (f" · {prompt.label if prompt else ''}", "plain"),
            (default, "accent"),
            (": ", "plain"),
        )

    def above(self, width: int) -> list[Row]:
        offer = self.guide.prompt.offer if self.guide.prompt else None
        if offer is None:
            return []
        hint = ink.wrap(ink.row(offer.hint, "dim"), width) if offer.hint else ()
        return [*hint, *numbered(offer.choices, width, offer.default)]

    def preview(self) -> Row:
        """The result if this answer, and every default after it, were accepted."""
        view = self.desk.view
        try:
            guide = self.guide.answered(view, self.editor.text)
        except Refusal as refusal:
            return ink.row(str(refusal), "dim") if self.editor.text else ink.BLANK
        if guide.prompt and self.guide.prompt and self.guide.prompt.arg is None and guide.prompt.arg:
            return ink.row(guide.prompt.label, "dim")
        final = guide.prompt is None
        if final and guide.command.sheet == "correct" and len(guide.typed) == 1:
            return ink.BLANK
        try:
            while guide.prompt:
                guide = guide.answered(view, "")
        except Refusal:
            return ink.BLANK
        return preview_of(self.desk, guide.line, final)

    def enter(self) -> None:
        shown = self.desk.shown
        if shown and self.key + self.editor.text == "pass":
            # The word for a ruling, whose first letter was taken for a hotkey.
            Answering(self.desk, shown, "pass").enter()
            return
        try:
            self._go_on(self.desk, self.guide.answered(self.desk.view, self.editor.text))
        except Locked:
            # Nothing was wrong with the answer, so Enter tries it again.
            self.desk.entry = self
            raise
        except Refusal:
            # It asks again. If it closed, the corrected number would answer whatever roll is owed.
            self.desk.entry = Guided(self.desk, self.guide)
            raise


class Refused(Entry):
    """A key that takes arguments was refused. What the GM types for it must not answer someone else's roll."""

    def __init__(self, desk: Desk, refusal: Refusal, prompts: int, begun: bool = False) -> None:
        super().__init__(desk)
        self.refusal, self.prompts, self.begun = refusal, prompts, begun

    def label(self) -> Row:
        return ink.row("Refused, so this is ignored. Esc goes on: ", "dim")

    def preview(self) -> Row:
        return ink.row(str(self.refusal), "danger")

    def enter(self) -> None:
        if self.prompts > 1:
            self.desk.entry = Refused(self.desk, self.refusal, self.prompts - 1, begun=True)
        raise self.refusal


def remember(desk: Desk, line: str) -> None:
    desk.history = [*(earlier for earlier in desk.history[-_HISTORY:] if earlier != line), line]


class Typing(Entry):
    """A full line of the table language, or one of the screen's own actions by name."""

    def __init__(self, desk: Desk, actions: dict[str, Callable[[str], None]], text: str = "") -> None:
        super().__init__(desk, text)
        self.actions = actions
        self.recalled = len(desk.history)
        self.draft = ""
        # While Tab is cycling: the completions of what was typed, and which one is on the line.
        self.cycle: tuple[list[Completion], int] | None = None

    def label(self) -> Row:
        return ink.row(": ", "key")

    def completions(self) -> list[Completion]:
        text = self.editor.text
        own = [Completion(name, name + " ") for name in self.actions if text and name.startswith(text)]
        try:
            found = complete(self.desk.view, text)
        except Refusal:
            return own
        return sorted([*found, *own], key=lambda each: not each.line.startswith(text)) if own else found

    def press(self, key: str) -> None:
        history = self.desk.history
        cycle, self.cycle = self.cycle, None
        if key in ("tab", "shift+tab"):
            found, at = cycle or (self.completions(), -1 if key == "tab" else 0)
            if found:
                at = (at + (1 if key == "tab" else -1)) % len(found)
                self.editor.set(found[at].line)
                self.cycle = (found, at) if len(found) > 1 else None
        elif key in ("up", "down"):
            self.draft = self.editor.text if self.recalled == len(history) else self.draft
            self.recalled = min(max(0, self.recalled + (1 if key == "down" else -1)), len(history))
            self.editor.set([*history, self.draft][self.recalled])
        elif key == "backspace" and not self.editor.text:
            self.desk.entry = None
        else:
            self.editor.press(key)

    def above(self, width: int) -> list[Row]:
        found, at = self.cycle or (self.completions(), -1)
        rows: list[Row] = []
        if command := command_of(self.desk.view, self.editor.text):
            rows += ink.wrap(((command.usage, "accent"), (f"  {command.help}", "dim")), width, 2)[:2]
        words = [ink.row(each.word, "tab" if index == at else "plain") for index, each in enumerate(found)]
        if words:
            rows += ink.flow([ink.row("Tab", "key"), *words[max(0, at - 5) :][:40]], width)[:2]
        return rows

    def preview(self) -> Row:
        text = self.editor.text.strip()
        whole = " " in text or command_of(self.desk.view, text) or text[:1].isdecimal()
        return preview_of(self.desk, text) if whole and text.split()[0] not in self.actions else ink.BLANK

    def enter(self) -> None:
        line = self.editor.text.strip()
        if not line:
            return
        remember(self.desk, line)
        name, _, rest = line.partition(" ")
        if name.casefold() in self.actions:
            self.actions[name.casefold()](rest.strip())
            return
        try:
            self.desk.submit(line)
        except Incomplete as incomplete:
            Guided.begin(self.desk, incomplete.command, incomplete.typed)
        except NothingToChange:
            command = command_of(self.desk.view, line)
            if command is None:
                raise
            Guided.begin(self.desk, command, assign(command, list(split(rest)), rest))
