"""Choosing a campaign, making one, or opening the demo."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from aftermath import rules
from aftermath.creation import game_named, new_campaign
from aftermath.engine.refusal import Refusal
from aftermath.store import library
from aftermath.tui.drawing.styled import BLANK, Row, dim, filled, fit, highlighted, styled, wrap
from aftermath.tui.prompts.editor import Editor
from aftermath.tui.prompts.typed_paths import typed_path
from aftermath.tui.scenes.scene import Host, Scene

Choice = tuple[str, str, Callable[[], object]]
_COLUMN = 64


class Lobby(Scene):
    def __init__(self, host: Host, back: Scene | None = None) -> None:
        self.host = host
        self.back = back
        self.message = ""
        self.rows_at: dict[int, int] = {}
        self._start()

    def _start(self) -> None:
        listings = library.listings()
        bearers = Counter(each.name for each in listings)
        saved: list[Choice] = []
        for each in listings:
            # A sync program's conflicted copy has the name of the original.
            about = each.path.stem if bearers[each.name] > 1 else rules.SYSTEMS.get(each.system, each.system)
            saved.append((each.name, about or "unreadable", partial(self.host.play, each.path)))
        new = ("A new campaign", "", self._ask_name)
        demo = "The demo", "a fight in progress, thrown away after", partial(self._ask_system, self.host.play_demo)
        self._offer("What shall we open?", [*saved, new, demo])
        self.at_start = True

    def _offer(self, question: str, choices: list[Choice]) -> None:
        self.question, self.choices, self.at = question, choices, 0
        self.editor = Editor()
        self.at_start = False
        # Something has been typed that is not a key here, so the Enter that ends it must open nothing.
        self.stray = False

    def _ask_name(self) -> None:
        self._offer("What is the campaign called?", [])
        self.asks = "Name", " [My campaign]: "
        self.accept: Callable[[], None] = self._named

    def _ask_system(self, then: Callable[[str], None]) -> None:
        games: list[Choice] = [(title, "", partial(then, system)) for system, title in rules.SYSTEMS.items()]
        self._offer("Which game?", [*games, ("A game in a file", "your own", partial(self._ask_file, then))])

    def _ask_file(self, then: Callable[[str], None]) -> None:
        self._offer("Type the path of its .toml file, or drag the file here.", [])
        self.asks, self.accept = ("File", ": "), lambda: then(str(typed_path(self.editor.text).absolute()))

    def _named(self) -> None:
        self._ask_system(partial(self._create, library.read_name(self.editor.text or "My campaign")))

    def _create(self, name: str, system: str) -> None:
        game_named(system)
        try:
            path = new_campaign(name, system)
        except Refusal:
            self._ask_name()
            raise
        self.host.play(path)

    def press(self, key: str) -> None:
        self.message = ""
        if key == "ctrl+q" or (key == "q" and self.choices):
            self.host.leave()
        elif key in ("escape", "ctrl+c"):
            self._step_back()
        elif key == "enter" and self.stray:
            self.stray = False
            self.message = "Letters choose nothing here. Type a number, or select with j and k."
        elif key == "enter":
            self.choices[self.at][2]() if self.choices else self.accept()
        elif not self.choices:
            self.editor.press(key)
        elif key.isdecimal() and 1 <= int(key) <= len(self.choices):
            self.at, self.stray = int(key) - 1, False
        elif len(key) == 1 and key not in "jk":
            self.stray = True
        else:
            self.at = (self.at + {"j": 1, "down": 1, "k": -1, "up": -1}.get(key, 0)) % len(self.choices)

    def _step_back(self) -> None:
        if self.at_start and self.back:
            back, self.back = self.back, None
            self.host.show(back)
        else:
            self._start()

    def paste(self, text: str) -> None:
        self.editor.insert(text.strip())

    def click(self, x: int, y: int) -> None:
        if y in self.rows_at:
            self.at, self.stray = self.rows_at[y], False
            self.press("enter")

    def warn(self, message: str) -> None:
        self.message = message

    def close(self) -> None:
        if self.back:
            self.back.close()

    def frame(self, width: int, height: int) -> list[Row]:
        column = min(_COLUMN, width - 2)
        title = [styled("A F T E R M A T H", "heading"), dim("Injury, death and downtime, kept for you.")]
        head = [*title, styled("─" * column, "border"), BLANK] if height > 13 else []
        head.append(styled(self.question, "accent"))
        keys = (
            "A number or j k selects · Enter opens · Esc back · q quits" if self.choices else "Enter accepts · Esc back"
        )
        foot = [BLANK, dim(keys)] if height > 7 else []
        foot += wrap(styled(self.message, "danger"), column)[: height // 4] if self.message else ()
        room = max(1, height - len(head) - len(foot))
        first = max(0, self.at + 1 - room)
        body = [self._choice(at, column) for at in range(first, min(first + room, len(self.choices)))]
        body = body or [self.editor.row(((self.asks[0], "key"), (self.asks[1], "plain")), column)]
        top = max(0, (height - len(head) - len(body) - len(foot)) // 3)
        self.rows_at = {top + len(head) + at: first + at for at in range(len(body)) if self.choices}
        margin = styled(" " * ((width - column) // 2))
        rows = [*[BLANK] * top, *(margin + row for row in head + body + foot)]
        return [fit(row, width) for row in filled(rows, height)]

    def _choice(self, at: int, width: int) -> Row:
        name, about, _ = self.choices[at]
        runs = (f"{'▸' if at == self.at else ' '} {at + 1} ", "key"), (name, "plain"), (f"  {about}", "dim")
        return highlighted(runs, width) if at == self.at else runs
