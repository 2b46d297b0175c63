"""The Textual app. It only wires things together: events to the scene, and the scene's frame to the canvas."""

import asyncio
import gc
import os
import time
from collections.abc import Callable
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from typing import Any

from rich.cells import set_cell_size
from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.message import Message
from textual.screen import Screen

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import masked
from aftermath.store import faults, library
from aftermath.table import Damaged, Table
from aftermath.tui.backup_schedule import BackupSchedule
from aftermath.tui.config import themes
from aftermath.tui.drawing.styled import Row, box, styled, wrap
from aftermath.tui.scenes.gm_view import GmView
from aftermath.tui.scenes.scene import Scene
from aftermath.tui.state import ScreenState
from aftermath.tui.terminal import keyboard
from aftermath.tui.terminal.canvas import Canvas

# What the first frame does not need is loaded after it, so that no key has to.
_LATER_MODULES = (
    "prompts.guided",
    "scenes.interpreter",
    "drawing.downtime",
    "drawing.chronicle",
    "prompts.help",
    "prompts.history",
)
_SETTLED_SECONDS = 0.2


class _Unstyled(Screen[None], inherit_css=False):
    """The canvas styles every cell, so Textual's own style sheets need not be parsed."""


class Aftermath(App[None], inherit_css=False):
    TITLE = "Aftermath"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self) -> None:
        super().__init__()
        # Textual would otherwise mount and style a widget for each.
        self._disable_tooltips = self._disable_notifications = True
        self.palette, self._theme_problem = themes.remembered()
        self.scene = Scene()
        self._canvas = Canvas()
        self._flashed = self._takes_keys = False
        self._poller: asyncio.TimerHandle | None = None
        self.backup_schedule = BackupSchedule()
        self._scratch = ExitStack()

    def show(self, scene: Scene) -> None:
        self.scene.close()
        self.scene = scene
        if self._theme_problem:
            scene.warn(self._theme_problem)
            self._theme_problem = ""
        if self.is_running:
            self._poll_later()

    def play(self, path: Path) -> ScreenState:
        scene = GmView(self, Table.open(path))
        self.show(scene)
        library.remember(path)
        self.backup_schedule.greet(scene.ui.table)
        self._tell_of_problems()
        return scene.ui

    def play_demo(self, system: str) -> None:
        import tempfile

        from aftermath.creation import demo_campaign

        folder = self._scratch.enter_context(tempfile.TemporaryDirectory(prefix="aftermath-demo-"))
        self.show(GmView(self, Table.open(demo_campaign(Path(folder), system)), throwaway=True))

    def choose_campaign(self) -> None:
        from aftermath.tui.scenes.lobby import Lobby

        back, self.scene = self.scene if isinstance(self.scene, GmView) else None, Scene()
        self.show(Lobby(self, back))

    def now(self) -> float:
        return time.monotonic()

    def later(self, seconds: float, action: Callable[[], None]) -> None:
        asyncio.get_running_loop().call_later(seconds, self._act, action)

    def flash(self, text: str) -> None:
        if not (self.is_running and self._driver):
            return
        width, height = self.size
        # Writing the last cell would scroll some terminals.
        line = set_cell_size(masked(text), max(0, width - 1))
        self._driver.write(f"\x1b[{height};1H\x1b[0m\x1b[2K{line}")
        self._driver.flush()
        self._flashed = True

    def escaped_since(self, seconds: float) -> bool:
        return bool(keyboard.last_escape.at > seconds)

    def leave(self) -> None:
        self.exit()

    def put_away(self) -> str:
        """Close everything, once the app has run. Gives what went wrong with the last backup, if anything did."""
        self.scene.close()
        self.scene = Scene()
        self._scratch.close()
        return self.backup_schedule.problem()

    def get_default_screen(self) -> Screen[None]:
        return _Unstyled()

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self._takes_keys = True
        self._poll_later()
        self._draw()
        asyncio.get_running_loop().call_later(_SETTLED_SECONDS, self._load_ahead, list(_LATER_MODULES))

    def _load_ahead(self, modules: list[str]) -> None:
        """One at a time, so that a key never waits for more than one."""
        if modules:
            import_module(f"aftermath.tui.{modules.pop(0)}")
            asyncio.get_running_loop().call_soon(self._load_ahead, modules)
        elif isinstance(self.scene, GmView):
            self._guarded(self.scene.read_ahead)
            gc.freeze()

    def on_resize(self, event: events.Resize) -> None:
        self._draw(event.size.width, event.size.height)

    def _build_driver(self, *args: Any, **options: Any) -> Driver:
        driver, loop = super()._build_driver(*args, **options), asyncio.get_running_loop()
        vars(driver)["send_message"] = lambda message: loop.call_soon_threadsafe(self._receive, message)
        return driver

    def _receive(self, message: Message) -> None:
        """Textual would make a task of each key, and then queue it. With nothing ahead of it, a key need not wait."""
        if isinstance(message, events.Key) and self._takes_keys and not self.message_queue_size:
            self._press(message)
        else:
            self.post_message(message)

    def _press(self, key: events.Key) -> None:
        self._act(lambda: self.scene.press(keyboard.key_name(key)))

    async def on_event(self, event: events.Event) -> None:
        # Input is taken here, before focus and bindings, so that a burst of keys is read strictly in order.
        scene = self.scene
        match event:
            case events.Key():
                self._press(event)
            case events.Paste():
                self._act(lambda: scene.paste(event.text))
            case events.MouseDown():
                self._act(lambda: scene.click(event.x, event.y))
            case events.MouseScrollUp() | events.MouseScrollDown():
                self._act(lambda: scene.wheel(event.x, event.y, isinstance(event, events.MouseScrollDown)))
            case events.MouseEvent():
                pass
            case _:
                await super().on_event(event)

    def _poll_later(self) -> None:
        # The event loop's own timer wakes more cheaply than Textual's, and this one runs all evening.
        if self._poller:
            self._poller.cancel()
        self._poller = asyncio.get_running_loop().call_later(self.scene.seconds_between_polls(), self._poll)

    def _poll(self) -> None:
        if not self.is_running:
            return
        if not (self.is_headless or os.isatty(0)):
            # The terminal has gone, and no hang-up signal ended the program.
            self.exit()
        self._poll_later()
        changed = self._guarded(self.scene.poll) is not False
        if self._tell_of_problems() or changed:
            self._draw()

    def _tell_of_problems(self) -> bool:
        problem = self.backup_schedule.problem()
        if problem:
            self.scene.warn(problem)
        return bool(problem)

    def _act(self, action: Callable[[], None]) -> None:
        # Keys that follow q in a burst are not for the campaign.
        if not self._exit:
            self._guarded(action)
            self._draw()

    def _guarded(self, action: Callable[[], bool | None]) -> bool | None:
        try:
            return action()
        except Damaged as damage:
            self._explain(damage, "the screen")
        except Refusal as refusal:
            self.scene.warn(str(refusal))
        except Exception as error:
            self.scene.recover()
            self._explain(error, "the screen")
        return None

    def _explain(self, error: Exception, doing: str) -> str:
        """The file may have been written over since the last poll. What was read then is no bug and no damage."""
        try:
            self.scene.poll()
            trouble = self.backup_schedule.problem()
        except Refusal as refusal:
            trouble = str(refusal)
        except Exception:
            trouble = ""
        trouble = trouble or str(error if isinstance(error, Refusal) else faults.report(error, doing))
        self.scene.warn(trouble)
        return trouble

    def _draw(self, width: int = 0, height: int = 0) -> None:
        width, height = width or self.size.width, height or self.size.height

        try:
            rows = self.scene.frame(width, height)
        except Exception as error:
            rows = self._second_try(error, width, height)
        self._canvas.paint(rows, width, self.palette)
        if self._flashed:
            self._flashed = False
            self._canvas.refresh()

    def _second_try(self, error: Exception, width: int, height: int) -> list[Row]:
        """The plainest screen, with what went wrong. Failing that, only what went wrong."""
        self.scene.recover()
        trouble = self._explain(error, "drawing the screen")
        try:
            return self.scene.frame(width, height)
        except Exception:
            return box("Aftermath", wrap(styled(f"{trouble} (q quits.)", "danger"), width - 2), width, height)
