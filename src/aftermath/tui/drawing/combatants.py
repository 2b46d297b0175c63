"""The lines of the party pane: one or more for each character, and one for all the NPCs who have fallen."""

from collections.abc import Sequence
from typing import Any

from aftermath.engine.conditions.tags import hurting_by_the_round
from aftermath.engine.declare.pieces import Span
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.text import listed, unnumbered
from aftermath.reports import overview
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.area import pointed
from aftermath.tui.drawing.columns import Columns
from aftermath.tui.drawing.styled import Row, Run
from aftermath.tui.state import ScreenState

HERO = "◆"
VITAL = ("danger", "warn")
# With less room than this, states are not wrapped.
_LEAST_STATE = 12
_POINTER = 2


class Combatants:
    """For one state of the campaign and one width. `alone` is when no round clock stands beside the pane."""

    def __init__(self, ui: ScreenState, width: int, alone: bool) -> None:
        self._ui, self._width, self._alone = ui, width, alone
        view = ui.view
        self._turns = view.campaign.turns
        self._cells = ui.memo("cells", lambda: _cells(view))
        numbers = (len(_initiative(view[id])) for id in ui.listed) if self._turns else ()
        self._digits = max(numbers, default=0)
        self._lead = _POINTER + (self._digits + 4 if self._turns else 0)
        rows = [(view[id].name, cells) for id, cells in self._cells.items()]
        self._columns = Columns(view.rules.display.columns, rows, width - self._lead)
        self._state_at = self._lead + self._columns.state_at
        self._state_width = width - self._state_at
        self._states: dict[int, list[Run]] = {}
        self._wrapped: dict[tuple[int, bool], list[Row]] = {}

    @property
    def heading(self) -> Row:
        return (" " * self._lead, "plain"), *self._columns.heading

    @property
    def is_cramped(self) -> bool:
        """The turns have taken the room that the bars had."""
        return self._turns is not None and not self._columns.shape.bar

    def states(self, id: int) -> list[Run]:
        if id not in self._states:
            view = self._ui.view
            character = view[id]
            spans = self._ui.memo(("states", id), lambda: overview.states(view, character))
            if self._alone and character.in_play and view.campaign.round and not character.npc:
                spans = _with_what_is_coming(view, character, spans)
            if self._turns and id in self._turns.delayed:
                spans = [*spans, Span("delaying", "accent")]
            spans = sorted(spans, key=lambda span: span.tone not in VITAL)
            # Red is for what threatens the party.
            self._states[id] = [(text, "warn" if character.npc and tone == "danger" else tone) for text, tone in spans]
        return self._states[id]

    def height(self, id: int, whole: bool) -> int:
        """The lines that it takes to show their states: all of them, or those that are a threat."""
        if (id, whole) not in self._wrapped:
            spans = [span for span in self.states(id) if whole or span[1] in VITAL]
            fits = self._state_width >= _LEAST_STATE
            # What is left out takes a cell, for its ellipsis.
            width = self._state_width - (len(spans) < len(self.states(id)))
            self._wrapped[id, whole] = _state_lines(spans, width) if fits else [styled.BLANK]
        return len(self._wrapped[id, whole])

    def is_cut(self, id: int, height: int) -> bool:
        return height < self.height(id, whole=True) or self._state_width < _LEAST_STATE

    def lines(self, id: int, height: int) -> list[Row]:
        ui = self._ui
        character, cursor = ui.view[id], ui.cursor
        states = _state_lines(self.states(id), self._state_width, height)
        hero = (self._alone or self._turns is not None) and not character.npc
        cells = self._columns.row(character.name, self._cells[id], not character.in_play, "accent" if hero else "plain")
        first = pointed(ui, id, cursor, (*self._place_in_order(character), *cells, *states[0]), self._width)
        more = [styled.fit(((" " * self._state_at, "plain"), *line), self._width) for line in states[1:]]
        return [first, *(map(styled.selected, more) if id == cursor else more)]

    def _place_in_order(self, character: Character) -> Row:
        turns = self._turns
        if turns is None:
            return styled.BLANK
        number = _initiative(character).rjust(self._digits)
        if character.id in turns.up:
            place = f"»{number}", "tab"
        else:
            place = f" {number}", "dim" if character.id in turns.acted else "plain"
        return place, ("   " if character.npc else f" {HERO} ", "accent")

    def likeness(self, id: int) -> object:
        """All that an NPC's line shows but for their number. None for a hero."""
        character = self._ui.view[id]
        if not character.npc:
            return None
        shown = *self._place_in_order(character), *self._cells[id], *self.states(id)
        return unnumbered(character.name)[0], character.place, shown

    def alike(self, ids: Sequence[int]) -> Row:
        view = self._ui.view
        first = view[ids[0]]
        numbers = " ".join(str(unnumbered(view[id].name)[1] or 1) for id in ids)
        cells = self._columns.row(unnumbered(first.name)[0], self._cells[first.id])
        states = styled.joined([(f"x{len(ids)}: {numbers}", "plain"), *self.states(first.id)])
        return ("  ", "plain"), *self._place_in_order(first), *cells, *states

    def fallen(self, ids: Sequence[int]) -> Row:
        view = self._ui.view
        dead = [view[id].name for id in ids if not view[id].in_play]
        down = [id for id in ids if view[id].in_play]
        parts = [f"{view[id].name} ({self.states(id)[0][0]})" for id in down[:1] if self.states(id)]
        parts += [view[id].name for id in down[len(parts) : 4]]
        if len(down) > 4:
            parts.append(f"{len(down) - 4} more")
        if dead:
            parts.append(f"{len(dead)} dead" if down or len(dead) > 3 else f"{listed(dead)} dead")
        return styled.row(f"  {len(ids)} fallen: {', '.join(parts)}", "dim")


def _with_what_is_coming(view: Play[Any], hero: Character, states: list[Span]) -> list[Span]:
    """The round clock's dangers go first. A condition's own state turns red, and is not named twice."""
    coming = [span for span in overview.upcoming(view, hero) if span.tone == "danger"]
    for tag in hurting_by_the_round(hero):
        others = [span for span in coming if not span.text.startswith(tag.text)]
        if len(others) < len(coming):
            states = [span._replace(tone="danger") if span.text.startswith(tag.text) else span for span in states]
        coming = others
    return [*coming, *states]


def _cells(view: Play[Any]) -> dict[int, Any]:
    return {each.id: view.rules.display.cells(view, each) for each in view.cast.on_table}


def _initiative(character: Character) -> str:
    return "-" if character.present_initiative is None else str(character.present_initiative)


def _state_lines(spans: list[Run], width: int, most: int | None = None) -> list[Row]:
    """Each state is kept whole where it can be. The last of the `most` lines takes all that is left."""
    line = styled.joined(spans)
    if most == 1 or styled.width_of(line) <= width:
        return [line]
    fitting = max((n for n in range(1, len(spans)) if styled.width_of(styled.joined(spans[:n])) <= width), default=0)
    if fitting:
        first, rest = styled.joined(spans[:fitting]), spans[fitting:]
    else:
        text, tone = spans[0]
        first = styled.wrap(styled.row(text, tone), width)[0]
        left = text[len(first[0][0]) :].lstrip()
        rest = [(left, tone), *spans[1:]] if left else spans[1:]
    return [first, *_state_lines(rest, width, most and most - 1)]
