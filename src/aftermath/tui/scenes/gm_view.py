"""The GM's screens: drawing a frame, and following what happens elsewhere."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import masked
from aftermath.table import Table
from aftermath.tui import content, notices
from aftermath.tui.config.keymap import Keymap
from aftermath.tui.drawing import frame
from aftermath.tui.drawing.area import Area
from aftermath.tui.drawing.styled import Row
from aftermath.tui.scenes.scene import Host, Scene
from aftermath.tui.state import ScreenState

if TYPE_CHECKING:
    from aftermath.tui.scenes.interpreter import Interpreter

_TYPING_SECONDS = 0.03
# Between two stretches of a search, so that a key is painted without waiting for one.
_BREATH_SECONDS = 0.004
_SHARING_POLL_SECONDS = 0.15


class GmView(Scene):
    def __init__(self, host: Host, table: Table, throwaway: bool = False) -> None:
        self.host = host
        self.ui = ui = ScreenState(table, Keymap(table.game).with_user_keys(), throwaway)
        ui.popup = notices.of_keys(ui.keymap.problems) or notices.last_time(table)
        self._work_due = False
        ui.ask_for_a_value()

    @cached_property
    def interpreter(self) -> "Interpreter":
        """The first frame needs neither it nor the prompts."""
        from aftermath.tui.scenes.interpreter import Interpreter

        return Interpreter(self.host, self.ui)

    def press(self, key: str) -> None:
        self.interpreter.press(key)

    def paste(self, text: str) -> None:
        self.interpreter.paste(text)

    def click(self, x: int, y: int) -> None:
        self.interpreter.click(x, y)

    def wheel(self, x: int, y: int, down: bool) -> None:
        self.interpreter.wheel(x, y, down)

    def frame(self, width: int, height: int) -> list[Row]:
        """Read what is to be shown, draw it, and keep where things came to be."""
        ui = self.ui
        if ui.keymap.game is not ui.game:
            ui.keymap = Keymap(ui.game).with_user_keys()
        ui.keep_selection()
        shown = content.gather(ui, width, height, ui.prompt and self.interpreter.typing.word(ui.prompt))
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
        self.ui.prompt = self.ui.popup = self.interpreter.typing.run = None
        self.ui.turn_to("table")

    def seconds_between_polls(self) -> float:
        return _SHARING_POLL_SECONDS if self.ui.sharing else super().seconds_between_polls()

    def poll(self) -> bool:
        from aftermath.tui.scenes import following

        changed = following.follow_campaign(self.host, self.ui)
        if changed:
            # What another window did is not this one's to take back.
            self.interpreter.typing.run = None
        if not self.ui.throwaway:
            self.host.backup_schedule.watch(self.ui.table)
        return following.follow_sharing(self.ui) or changed

    def close(self) -> None:
        self.ui.stop_sharing()
        if self.ui.throwaway:
            self.ui.table.close()
        else:
            self.host.backup_schedule.close(self.ui.table)
