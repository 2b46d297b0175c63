"""What the app shows: something that takes keys and draws a frame."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from aftermath.tui.backup_schedule import BackupSchedule
from aftermath.tui.config.themes import Theme
from aftermath.tui.drawing.styled import Row
from aftermath.tui.state import ScreenState


class Scene:
    def seconds_between_polls(self) -> float:
        return 1.0

    def press(self, key: str) -> None:
        raise NotImplementedError

    def frame(self, width: int, height: int) -> list[Row]:
        """Exactly `height` rows of `width` cells."""
        raise NotImplementedError

    def warn(self, message: str) -> None:
        raise NotImplementedError

    def recover(self) -> None:
        """A bug has interrupted it. Drop whatever might meet that bug again."""

    def paste(self, text: str) -> None:
        """Pasted text is never read as hotkeys."""

    def click(self, x: int, y: int) -> None: ...

    def wheel(self, x: int, y: int, down: bool) -> None: ...

    def poll(self) -> bool:
        """Look for changes made elsewhere. True if the frame must be drawn again."""
        return False

    def close(self) -> None: ...


class Host(Protocol):
    """What a scene can ask of the app."""

    palette: Theme
    backup_schedule: BackupSchedule
    scene: Scene

    def now(self) -> float:
        """In seconds, to tell how far apart two keys were."""

    def later(self, seconds: float, action: Callable[[], None]) -> None: ...

    def flash(self, text: str) -> None:
        """Show one line on the bottom row at once, in the midst of long work. The next frame replaces it."""

    def escaped_since(self, seconds: float) -> bool:
        """Whether Esc has been pressed since then, though long work has kept it from being read."""

    def copy_to_clipboard(self, text: str) -> None:
        """Ask the terminal to. It gives no answer."""

    def show(self, scene: Scene) -> None: ...

    def play(self, path: Path) -> ScreenState:
        """Open a campaign, as the last one."""

    def play_demo(self, system: str) -> None: ...

    def choose_campaign(self) -> None: ...

    def leave(self) -> None: ...
