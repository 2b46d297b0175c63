"""The players' live view. It draws only what `reports.players` gives it, and writes nothing."""

from aftermath.reports import players
from aftermath.table import Table
from aftermath.tui.drawing.columns import Columns
from aftermath.tui.drawing.styled import BLANK, Row, box, dim, fit, flow, joined, padded, styled, width_of, wrap
from aftermath.tui.scenes.scene import Host, Scene


class PlayersView(Scene):
    def __init__(self, host: Host, table: Table) -> None:
        self.host = host
        self.table = table
        self.seen = players.look(table)
        self.trouble = False

    def seconds_between_polls(self) -> float:
        return 0.2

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
        name = styled(f" {seen.campaign}" + (" (not following the GM)" if self.trouble else ""), "heading")
        header = fit(fit(name, max(0, width - width_of(right))) + right, width)
        columns = Columns(seen.columns, [(each.name, each.cells) for each in seen.party], inner)
        party = [columns.heading]
        for each in seen.party:
            party += wrap(columns.row(each.name, each.cells) + joined(each.states), inner, columns.state_at)
        rolls = [
            row
            for roll in seen.rolls
            for row in wrap(((roll.text, "accent"), (roll.risk and f" {roll.risk.upper()}", "danger")), inner, 2)
        ]
        others = flow((((f"{name} ", "plain"), (word, "dim")) for name, word in seen.others), inner, " · ")
        camp = flow((((f"{text}: ", "plain"), (names, "dim")) for text, names in seen.camp), inner, " · ")
        news = [row for text in seen.news for row in wrap(styled(text), inner, 2)]
        rows = [header, *([fit(styled(f" {seen.turn}", "heading"), width)] if seen.turn else [])][:height]
        left = height - len(rows)
        for title, lines in (("Roll now", rolls), ("The party", party), ("Others", others), ("Camp", camp)):
            if lines and left:
                more = dim(f"{len(lines) + 2 - left} more lines") if len(lines) + 2 > left else BLANK
                rows += box(title, padded(lines), width, min(left, len(lines) + 2), more)
                left = height - len(rows)
        return rows + box("Lately", padded(news[-max(1, left - 2) :]), width, left)
