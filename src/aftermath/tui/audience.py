"""The players' live view. It draws only what `reports.players` gives it, and writes nothing."""

from aftermath.reports import players
from aftermath.table import Table
from aftermath.tui import ink
from aftermath.tui.ink import Row
from aftermath.tui.panes.party import Columns
from aftermath.tui.scene import Host, Scene


class Audience(Scene):
    poll_seconds = 0.2

    def __init__(self, host: Host, table: Table) -> None:
        self.host = host
        self.table = table
        self.seen = players.look(table)
        self.trouble = False

    def press(self, key: str) -> None:
        if key in ("q", "ctrl+q", "ctrl+c"):
            self.host.leave()

    def warn(self, message: str) -> None:
        # A message can name the GM's files, so the players get none of its words.
        self.trouble = True

    def poll(self) -> bool:
        if not (self.table.refresh(wait=False) or self.trouble):
            return False
        self.seen, self.trouble = players.look(self.table), False
        return True

    def close(self) -> None:
        self.table.close()

    def frame(self, width: int, height: int) -> list[Row]:
        seen, inner = self.seen, width - 4
        right = (f"{seen.round}  " if seen.round else "", "warn"), (f"{seen.moment} ", "plain")
        name = ink.row(f" {seen.campaign}" + " (not following the GM)" * self.trouble, "heading")
        header = ink.fit((*ink.fit(name, max(0, width - ink.width_of(right))), *right), width)
        columns = Columns(seen.columns, [(each.name, each.cells) for each in seen.party], inner)
        party = [columns.heading]
        for each in seen.party:
            party += ink.wrap(columns.row(each.name, each.cells) + ink.joined(each.states), inner, columns.state_at)
        rolls = [
            row
            for roll in seen.rolls
            for row in ink.wrap(((roll.text, "accent"), (" IT CAN KILL." * roll.deadly, "danger")), inner, 2)
        ]
        others = ink.flow((((f"{name} ", "plain"), (word, "dim")) for name, word in seen.others), inner, " · ")
        news = [row for text in seen.news for row in ink.wrap(ink.row(text), inner, 2)]
        rows, left = [header], height - 1
        for title, lines in (("Roll now", rolls), ("The party", party), ("Others", others)):
            if lines and left:
                more = ink.row(f"{len(lines) + 2 - left} more lines", "dim") if len(lines) + 2 > left else ink.BLANK
                rows += ink.box(title, ink.padded(lines), width, min(left, len(lines) + 2), more)
                left = height - len(rows)
        return rows + ink.box("Lately", ink.padded(news[-max(1, left - 2) :]), width, left)
