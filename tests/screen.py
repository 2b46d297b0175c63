"""The app's scenes, driven without a terminal."""

import re

from aftermath.engine.refusal import Refusal
from aftermath.store.faults import Fault
from aftermath.tui.drawing import styled
from aftermath.tui.terminal.app import Aftermath


class Screen:
    """Keys go through the real app's handling. `type("d7<enter>")` presses three in a burst, then pauses."""

    def __init__(self, begin, size=(80, 24)):
        self.size = size
        self.app = Aftermath()
        self.left = False
        self.app.leave = lambda: setattr(self, "left", True)
        self.app._draw = self._draw
        self.seconds = 100.0
        self.timers = []
        self.app.now = lambda: self.seconds
        self.app.later = lambda seconds, action: self.timers.append(action)
        begin(self.app)
        self._draw()

    def _draw(self):
        width, height = self.size
        rows = self.app.scene.frame(width, height)
        assert [styled.width_of(row) for row in rows] == [width] * height
        self.rows = ["".join(text for text, _ in row) for row in rows]
        self.text = "\n".join(self.rows)

    def act(self, action):
        def watched():
            try:
                action()
            except Exception as error:
                self.bug = error if isinstance(error, Fault) or not isinstance(error, Refusal) else None
                raise

        self.bug = None
        self.app._act(watched)
        if self.bug:
            raise AssertionError("a bug on the screen") from self.bug

    def type(self, keys):
        for key in re.findall(r"<[a-z+0-9]+>|.", keys):
            name = key[1:-1] if len(key) > 1 else "space" if key == " " else key
            if name == "pause":
                self.pause()
            elif not self.left:
                self.act(lambda name=name: self.app.scene.press(name))
        self.pause()
        return self.text

    def pause(self):
        self.seconds += 5
        while self.timers:
            self.act(self.timers.pop(0))

    def click(self, text):
        y = next(y for y, row in enumerate(self.rows) if text in row)
        self.act(lambda: self.app.scene.click(self.rows[y].index(text), y))

    @property
    def ui(self):
        return self.app.scene.ui

    @property
    def selected(self):
        return self.ui.selected.name

    def __getitem__(self, name):
        return self.ui.view.cast.named(name)
