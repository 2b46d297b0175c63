"""The screen's own actions: everything that a key does without composing a command."""

from collections.abc import Callable
from contextlib import suppress

from aftermath.engine.declare.who import ANYONE, Who
from aftermath.engine.flow import can_kill_a_player
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.owed import Owed
from aftermath.engine.text import fold
from aftermath.store import library
from aftermath.tui.config import themes
from aftermath.tui.drawing import cards
from aftermath.tui.prompts import history, importing
from aftermath.tui.prompts.prompt import Confirming, Typing
from aftermath.tui.prompts.questions import Asking
from aftermath.tui.scenes.scene import Host
from aftermath.tui.state import SCREENS, WHOLE_LOG, Desk

_FAR = 10**9


class Actions:
    """Each action in `keymap.ACTIONS` is the method of that name. Those in `by_name` can also be typed after `:`."""

    def __init__(self, host: Host, desk: Desk) -> None:
        self.host = host
        self.desk = desk
        self.by_name: dict[str, Callable[[str], None]] = {
            "log": self.log,
            "import": self.import_,
            "campaigns": lambda _: self.campaigns(),
            "rename": self.rename,
            "theme": self.theme,
            "help": self.help,
            "quit": lambda _: self.quit(),
        }
        self._theme_tried = host.palette.name

    def perform(self, name: str) -> None:
        getattr(self, "import_" if name == "import" else name.replace("-", "_"))()

    def down(self) -> None:
        self.desk.move(1)

    def up(self) -> None:
        self.desk.move(-1)

    def first(self) -> None:
        desk = self.desk
        if desk.cursor == WHOLE_LOG:
            desk.log_back = _FAR
        else:
            desk.move(-_FAR)

    def last(self) -> None:
        if self.desk.cursor == WHOLE_LOG:
            self.desk.log_back = 0
        else:
            self.desk.move(_FAR)

    def page_up(self) -> None:
        self.scroll(-max(1, self.desk.page_height - 2))

    def page_down(self) -> None:
        self.scroll(max(1, self.desk.page_height - 2))

    def scroll(self, rows: int) -> None:
        desk = self.desk
        if desk.screen == "table" or desk.cursor == WHOLE_LOG:
            # The log scrolls by events, and a long one takes two rows.
            desk.log_back = max(0, desk.log_back - (int(rows / 2) or rows))
        else:
            desk.page_top = max(0, desk.page_top + rows)

    def find(self) -> None:
        desk = self.desk
        if desk.cursor == WHOLE_LOG:
            desk.entry = Asking(desk, "Search the log", self.log)
        else:
            desk.entry = Asking(desk, "Jump to", self._jump, lambda text: desk.names.get(self._found(text), ("",))[0])

    def _found(self, text: str) -> int:
        desk = self.desk
        with suppress(Refusal):
            if (id := Who(many=False, among=ANYONE).find(desk.view, [text]).id) in desk.listed:
                return int(id)
        names = [(id, fold(desk.names[id][0])) for id in desk.listed if id > 0 and fold(text)]
        found = [id for id, name in names if name.startswith(fold(text))] or [i for i, n in names if fold(text) in n]
        return found[0] if found else 0

    def _jump(self, text: str) -> None:
        if id := self._found(text):
            self.desk.select(id)
        elif text:
            raise Refusal(f"Nobody on this screen is named {text[:40]}.")

    def mark(self) -> None:
        if (id := self.desk.cursor) in self.desk.on_table:
            self.desk.marks ^= {id}

    def mark_party(self) -> None:
        party = {character.id for character in self.desk.view.cast.in_play if not character.npc}
        self.desk.marks = set() if self.desk.marks == party else party

    def shown(self) -> Owed:
        item = self.desk.shown
        if item is None:
            raise Refusal(f"Nothing is owed. For damage, press {self.desk.keymap.key('hit')} first.")
        return item

    def _answer(self, word: str) -> None:
        item = self.shown()
        question = item.question(self.desk.view)
        if word != "roll" and question.takes in ("choice", "value") and word not in dict(question.choices):
            raise Refusal("This is not a check, so it can't be passed or failed. Type the answer.")
        line = f"settle {item.id} {word}"
        # A sign is as likely to begin a number, so a ruling always waits.
        if word != "roll" or can_kill_a_player(self.desk.view, item):
            self.desk.table.preview(line)
            self.desk.entry = Confirming(self.desk, line, word, item)
        else:
            self.desk.submit(line, item.model_copy(deep=True))

    def roll_shown(self) -> None:
        self._answer("roll")

    def rule_pass(self) -> None:
        self._answer("pass")

    def rule_fail(self) -> None:
        self._answer("fail")

    def next_owed(self) -> None:
        ids = [item.id for item in self.desk.view.campaign.owed]
        self.desk.show(ids[(ids.index(self.shown().id) + 1) % len(ids)] if ids else self.shown().id)

    def line(self, text: str = "") -> None:
        self.desk.entry = Typing(self.desk, self.by_name, text)

    def next_screen(self) -> None:
        self.desk.turn_to(SCREENS[(SCREENS.index(self.desk.screen) + 1) % len(SCREENS)])

    def previous_screen(self) -> None:
        self.desk.turn_to(SCREENS[SCREENS.index(self.desk.screen) - 1])

    def log(self, search: str = "") -> None:
        self.desk.turn_to("chronicle")
        self.desk.reading, self.desk.search = WHOLE_LOG, search

    def import_(self, text: str = "") -> None:
        importing.begin(self.desk, text)

    def mend_step(self) -> None:
        self.desk.entry = history.Steps(self.desk)

    def pick_branch(self) -> None:
        self.desk.entry = history.Branches(self.desk)

    def campaigns(self) -> None:
        self.host.choose_campaign()

    def rename(self, name: str = "") -> None:
        if self.desk.throwaway:
            raise Refusal("The demo is thrown away when you quit, and keeps its name.")
        if not name:
            self.desk.entry = Asking(
                self.desk, "The campaign's new name", lambda text: self.rename(text) if text else None
            )
            return
        self.desk.table.refresh()
        self.host.keeper.finish()
        path = self.desk.table.file.path
        try:
            path = library.rename(self.desk.table.file, name.strip('"'))
        finally:
            # Even a rename that fails may have closed the file.
            self.host.play(path)

    def theme(self, name: str = "") -> None:
        if not name:
            names = themes.names()
            # A broken theme is reported once, and the next press goes past it.
            name = self._theme_tried = names[
                (names.index(self._theme_tried) + 1) % len(names) if self._theme_tried in names else 0
            ]
        self.host.palette = themes.load(name)
        self._theme_tried = self.host.palette.name
        self.desk.message = f"Theme: {self.host.palette.name}", "accent"
        themes.remember(self.host.palette)

    def help(self, name: str = "") -> None:
        self.desk.card = cards.help_card(self.desk, name)

    def quit(self) -> None:
        self.host.leave()
