"""The screen's own actions: everything that a key does without composing a command."""

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise

from aftermath.engine.declare.who import ANYONE, Who
from aftermath.engine.flow import can_kill_a_player
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.text import fold
from aftermath.tui.config import themes
from aftermath.tui.config.keymap import ACTIONS
from aftermath.tui.listing import WHOLE_LOG
from aftermath.tui.prompts import guided
from aftermath.tui.prompts.line import LinePrompt
from aftermath.tui.prompts.menu import Menu
from aftermath.tui.prompts.prompt import Confirmation, WaitingAction
from aftermath.tui.prompts.questions import Choosing, TextPrompt
from aftermath.tui.scenes.scene import Host
from aftermath.tui.scroll import rows_moved
from aftermath.tui.state import SCREENS, ScreenState


class Actions:
    """Each action in `keymap.ACTIONS` is a move, or the method of that name. `by_name` can be typed after `:`."""

    def __init__(self, host: Host, ui: ScreenState) -> None:
        self.host = host
        self.ui = ui
        self.by_name: dict[str, Callable[[str], None]] = {
            "log": self.log,
            "import": self.import_,
            "campaigns": lambda _: self.campaigns(),
            "encounters": lambda _: self.open_encounters(),
            "recap": lambda _: self.recap(),
            "rename": self.rename,
            "share": self.share,
            "table": self.table,
            "theme": self.theme,
            "help": self.help,
            "quit": lambda _: self.quit(),
        }

    def begin(self, name: str, at_once: bool = False) -> None:
        """A command or an action. Its key acts `at_once`. From a menu or the help, nothing is done until Enter."""
        ui = self.ui
        if name not in ACTIONS:
            guided.begin(ui, ui.keymap.commands[name], at_once=at_once)
        elif at_once or ACTIONS[name].at_once or name in ui.keymap.menus:
            self.perform(name)
        else:
            ui.prompt = WaitingAction(ui, name, name.rpartition("-")[2], warning=ACTIONS[name].help)

    def check(self, name: str) -> None:
        """Refuse an action that does not apply just now."""
        if name in ("rule-pass", "rule-fail") and self.ui.question(self.shown()).takes in ("choice", "value"):
            raise Refusal("What is owed is not a check, so it can't be passed or failed.", "Type the answer.")
        if name == "rename" and self.ui.throwaway:
            raise Refusal("The demo is thrown away when you quit, and keeps its name.")

    def perform(self, name: str) -> None:
        ui = self.ui
        scroll, downward = ui.scrolled
        self.check(name)
        if name in ui.keymap.menus:
            ui.prompt = Menu(ui, name)
        elif not (rows := rows_moved([name], scroll.page)):
            getattr(self, "import_" if name == "import" else name.replace("-", "_"))()
        elif name in ("page-up", "page-down"):
            scroll.by(rows * downward)
        elif name in ("first", "last") and ui.cursor == WHOLE_LOG:
            ui.rewind_log(to_start=rows < 0)
        else:
            ui.move(rows)

    def find(self) -> None:
        ui = self.ui
        if ui.cursor == WHOLE_LOG:
            ui.prompt = TextPrompt(ui, "Search the log", self.log)
        else:
            ui.prompt = TextPrompt(ui, "Jump to", self._jump, lambda text: ui.listed_names.get(self._found(text), ""))

    def _found(self, text: str) -> int:
        ui = self.ui
        with suppress(Refusal):
            if (id := Who(many=False, among=ANYONE).find(ui.view, [text]).id) in ui.listed_names:
                return int(id)
        wanted = fold(text)
        found = {id: fold(name) for id, name in ui.listed_names.items() if wanted and wanted in fold(name)}
        return min(found, key=lambda id: not found[id].startswith(wanted), default=0)

    def _jump(self, text: str) -> None:
        if id := self._found(text):
            self.ui.select(id)
        elif text:
            raise Refusal(f"Nobody on this screen is named {text[:40]}.")

    def mark(self) -> None:
        if (id := self.ui.cursor) in self.ui.on_table:
            self.ui.marks ^= {id}

    def mark_party(self) -> None:
        selected = self.ui.selected
        party = {each.id for each in self.ui.view.cast.at(selected.place if selected else "") if not each.npc}
        self.ui.marks = set() if self.ui.marks == party else party

    def shown(self) -> Owed:
        item = self.ui.shown
        if self.ui.overtaken:
            raise Refusal(f"{self.ui.overtaken} Look at what is owed now.")
        if item is None:
            hint = f"For damage, press {self.ui.keymap.key('hit')} first." if "hit" in self.ui.game.commands else ""
            raise Refusal("Nothing is owed.", hint)
        return item

    def _answer(self, word: str) -> None:
        item = self.shown()
        line = f"settle {item.id} {word}"
        if word != "roll" or can_kill_a_player(self.ui.view, item):
            self.ui.table.preview(line)
            self.ui.prompt = Confirmation(self.ui, line, word, item)
        else:
            self.ui.submit(line, item.model_copy(deep=True))

    def roll_shown(self) -> None:
        self._answer("roll")

    def rule_pass(self) -> None:
        self._answer("pass")

    def rule_fail(self) -> None:
        self._answer("fail")

    def next_owed(self) -> None:
        shown, owed = self.shown(), self.ui.campaign.owed
        self.ui.shown_id = owed[(owed.index(shown) + 1) % len(owed)].id

    def line(self) -> None:
        self.ui.prompt = LinePrompt(self.ui)

    def next_screen(self) -> None:
        self.ui.turn_to(SCREENS[(SCREENS.index(self.ui.screen) + 1) % len(SCREENS)])

    def previous_screen(self) -> None:
        self.ui.turn_to(SCREENS[SCREENS.index(self.ui.screen) - 1])

    def log(self, search: str = "") -> None:
        self.ui.turn_to("chronicle")
        self.ui.reading, self.ui.search = WHOLE_LOG, search

    def import_(self, text: str = "") -> None:
        from aftermath.tui.prompts import importing

        importing.begin(self.ui, text)

    def table(self, name: str = "") -> None:
        from aftermath.tui.prompts import tables

        tables.begin(self.ui, name)

    def mend_step(self) -> None:
        from aftermath.tui.prompts.history import Steps

        self.ui.prompt = Steps(self.ui)

    def open_encounters(self) -> None:
        from aftermath.tui.prompts.encounters import Encounters

        self.ui.prompt = Encounters(self.ui)

    def recap(self) -> None:
        from aftermath.tui.prompts.recap import Recap

        self.ui.prompt = Recap(self.ui)

    def share(self, typed: str = "") -> None:
        from aftermath.tui.prompts.share_page import SharePage
        from aftermath.tui.sharing import Sharing, choose_address

        ui = self.ui
        if typed or ui.sharing is None:
            address = choose_address(ui.table, typed)
            ui.stop_sharing()
            ui.sharing, ui.message = Sharing(ui.table, address), None
        ui.prompt = SharePage(ui, ui.sharing)

    def campaigns(self) -> None:
        self.host.choose_campaign()

    def rename(self, name: str = "") -> None:
        self.check("rename")
        if not name:
            self.ui.prompt = TextPrompt(
                self.ui, "The campaign's new name", lambda text: self.rename(text) if text else None
            )
            return
        self.host.backup_schedule.finish()
        path, sharing = self.ui.table.path, self.ui.sharing
        self.ui.stop_sharing()
        try:
            path = self.ui.table.rename(name.strip('"'))
        finally:
            # Even a rename that fails may have closed the file.
            reopened = self.host.play(path)
            if sharing:
                reopened.sharing = sharing.again(reopened.table)

    def theme(self, name: str = "") -> None:
        if not name:
            names = themes.names()
            following = dict(pairwise(names)).get(self.host.palette.name, names[0])
            choices = {name: f"Change to {name}" for name in names}
            self.ui.prompt = Choosing(self.ui, "Theme", "Enter gives the next.", choices, self.theme, following)
            return
        self.host.palette = theme = themes.load(name)
        self.ui.message = f"Theme: {theme.name}", "accent"
        themes.remember(theme)

    def help(self, name: str = "") -> None:
        from aftermath.tui.prompts.help import Help

        self.ui.prompt = Help(self.ui, name)

    def quit(self) -> None:
        self.host.leave()
