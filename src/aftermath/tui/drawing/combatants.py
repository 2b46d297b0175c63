"""The lines of the party pane: one or more for each character, and one for all the NPCs who have fallen."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from aftermath.engine.declare.pieces import WARNING, Piece, Span
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import Tone
from aftermath.engine.text import listed, unnumbered
from aftermath.reports import overview, stat_block
from aftermath.tui.drawing.area import pointed
from aftermath.tui.drawing.columns import Columns
from aftermath.tui.drawing.styled import BLANK, Row, dim, highlighted, joined, styled, width_of, wrap
from aftermath.tui.state import ScreenState

HERO = "◆"
# With less room than this, states are not wrapped.
_LEAST_STATE = 12
_POINTER = 2


class Look(NamedTuple):
    """All that someone's line shows."""

    name: str
    is_hero: bool
    is_gone: bool
    initiative: str
    is_up: bool
    has_acted: bool
    place: str
    cells: tuple[Piece, ...]
    # The most urgent first. So many of them are threats, and the first is this urgent.
    states: Row
    threats: int
    urgency: int


def _look(view: Play, character: Character) -> Look:
    id, npc, turns = character.id, character.npc, view.campaign.turns
    spans = overview.states(view, character)
    initiative, turn = "", (False, False)
    if turns:
        initiative = "-" if character.present_initiative is None else str(character.present_initiative)
        turn = id in turns.up, id in turns.acted
        spans += [Span("delaying", "accent")] if id in turns.delayed else []
    cells = tuple(view.rules.display.cells(view, character))
    states, threats, urgency = _by_urgency(tuple(spans), npc)
    return Look(
        character.name,
        not npc,
        not character.in_play,
        initiative,
        *turn,
        character.place,
        cells,
        states,
        threats,
        urgency,
    )


@lru_cache(maxsize=256)
def _by_urgency(spans: tuple[Span, ...], npc: bool) -> tuple[Row, int, int]:
    threats = [span for span in spans if span.urgency <= WARNING]
    # Red is for what threatens the party.
    states = *(Span(span.text, "warn") if npc else span for span in threats), *(s for s in spans if s not in threats)
    return states, len(threats), min((span.urgency for span in threats), default=WARNING + 1)


class Combatants:
    """For one state of the campaign and one width."""

    def __init__(self, ui: ScreenState, width: int, bars: bool, own: bool) -> None:
        view, looks = ui.view, ui.of_each(_look)
        heroes = [id for id in ui.listed if looks[id].is_hero and not looks[id].is_gone]
        self.ui, self._width, self.looks = ui, width, looks
        self._digits = max([len(looks[id].initiative) for id in ui.listed], default=0)
        self._lead = _POINTER + (self._digits + 4 if self._digits else 0)
        columns = stat_block.own_columns(view) if own else {}
        self._cells = {id: look.cells for id, look in looks.items()}
        for id in looks if columns else ():
            self._cells[id] += tuple(stat_block.own_cells(view[id], columns))
        rows, titles = [(looks[id].name, cells) for id, cells in self._cells.items()], [*columns.values()]
        self._columns = Columns(view.rules.display.columns, rows, width - self._lead, bars, titles)
        self.needs_heading = bool(self._columns.own_shown)
        self._state_at = self._lead + self._columns.state_at
        self._state_width = width - self._state_at
        self.heading = styled(" " * self._lead) + self._columns.heading
        # The turns have taken the room that the bars had, or a column of the GM's is left out.
        has_lost_bars = self._digits > 0 and not self._columns.shape.bar
        self.is_cramped = has_lost_bars or self._columns.own_shown < len(titles)
        # The lines that each hero's threats take.
        self.vital = {id: self.height(id, whole=False) for id in heroes}
        self.wrapped = sum(self.vital.values()) - len(heroes)

    def height(self, id: int, whole: bool) -> int:
        """The lines that it takes to show their states: all of them, or those that are a threat."""
        look, width = self.looks[id], self._state_width
        states = look.states if whole else look.states[: look.threats]
        # What is left out takes a cell, for its ellipsis.
        return len(_state_lines(states, width - (states != look.states))) if width >= _LEAST_STATE else 1

    def is_cut(self, id: int, height: int) -> bool:
        return height < self.height(id, whole=True) or self._state_width < _LEAST_STATE

    def lines(self, id: int, height: int, cursor: int | None) -> list[Row]:
        look = self.looks[id]
        first, *rest = _state_lines(look.states, self._state_width, height)
        tone: Tone = "accent" if self._digits and look.is_hero else "plain"
        cells = self._columns.row(look.name, self._cells[id], look.is_gone, tone)
        rows = [pointed(self.ui, id, cursor, self._place_in_order(look) + cells + first, self._width)]
        for line in rest:
            row = (" " * self._state_at, "plain"), *line
            rows.append(highlighted(row, self._width) if id == cursor else row)
        return rows

    def _place_in_order(self, look: Look) -> Row:
        if not self._digits:
            return BLANK
        number = look.initiative.rjust(self._digits)
        place = (f"»{number}", "tab") if look.is_up else (f" {number}", "dim" if look.has_acted else "plain")
        return place, (f" {HERO} " if look.is_hero else "   ", "accent")

    def likeness(self, id: int) -> object:
        """All that an NPC's line shows but for their number. A hero is like nobody."""
        look = self.looks[id]
        return id if look.is_hero else (_stem(look.name), look[1:], self._cells[id])

    def alike(self, ids: Sequence[int]) -> Row:
        first = self.looks[ids[0]]
        numbers = " ".join(str(unnumbered(self.looks[id].name)[1] or 1) for id in ids)
        states = joined([(f"x{len(ids)}: {numbers}", "plain"), *first.states])
        cells = self._columns.row(_stem(first.name), self._cells[ids[0]])
        return styled("  ") + self._place_in_order(first) + cells + states

    def fallen(self, ids: Sequence[int]) -> Row:
        looks = [self.looks[id] for id in ids]
        dead = [look.name for look in looks if look.is_gone]
        down = [look for look in looks if not look.is_gone]
        parts = [f"{look.name} ({look.states[0][0]})" for look in down[:1] if look.states]
        parts += [look.name for look in down[len(parts) : 4]]
        if len(down) > 4:
            parts.append(f"{len(down) - 4} more")
        if dead:
            parts.append(f"{len(dead)} dead" if down or len(dead) > 3 else f"{listed(dead)} dead")
        return dim(f"  {len(ids)} fallen: {', '.join(parts)}")


@lru_cache(maxsize=256)
def _stem(name: str) -> str:
    return unnumbered(name)[0]


@lru_cache(maxsize=256)
def _state_lines(spans: Row, width: int, most: int | None = None) -> list[Row]:
    """Each state is kept whole where it can be. The last of the `most` lines takes all that is left."""
    line = joined(spans)
    if most == 1 or width_of(line) <= width:
        return [line]
    fitting = max((n for n in range(1, len(spans)) if width_of(joined(spans[:n])) <= width), default=0)
    if fitting:
        first, rest = joined(spans[:fitting]), spans[fitting:]
    else:
        text, tone = spans[0]
        first = wrap(styled(text, tone), width)[0]
        left = text[len(first[0][0]) :].lstrip()
        rest = ((left, tone), *spans[1:]) if left else spans[1:]
    return [first, *_state_lines(rest, width, most and most - 1)]
