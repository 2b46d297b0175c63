"""The party pane. Where room is short, what threatens the party keeps its place and the rest scrolls."""

from typing import NamedTuple

from aftermath.engine.declare.pieces import WARNING
from aftermath.engine.text import listed
from aftermath.reports import overview
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.area import Area, Layout, beyond, mark_rows
from aftermath.tui.drawing.combatants import HERO, Combatants
from aftermath.tui.drawing.styled import Row
from aftermath.tui.listing import OTHERS
from aftermath.tui.state import ScreenState


class Fold(NamedTuple):
    """NPCs who share a line: all the fallen, or some who are alike in everything."""

    ids: tuple[int, ...]
    fallen: bool = False


# A character's id, a heading, or a fold.
Item = int | str | Fold
# The lines that are left to scroll, however much must stay in view.
_LEAST_SCROLLING = 1
_MOST_LINES = 4
# Comparing NPCs takes time on every key, so a crowd of more panefuls than this only scrolls.
_MOST_TO_FOLD = 3
_NAMED_OUT_OF_VIEW = 3
_BORDER_AND_HEADING = 3


def _combatants(ui: ScreenState, width: int, alone: bool) -> Combatants:
    return ui.memo(("combatants", width, alone), lambda: Combatants(ui, width - 2, alone))


def _items(ui: ScreenState) -> list[Item]:
    """The fallen share a line at the end. One who is selected or marked stays in their place."""
    listing, cursor = ui.listing, ui.cursor
    folded = tuple(id for id in listing.fallen if id != cursor and id not in ui.marks)
    if not folded:
        return [*listing.rows]
    gone = set(folded)
    return [*(row for row in listing.rows if row not in gone), Fold(folded, fallen=True)]


def _with_the_alike_folded(ui: ScreenState, combatants: Combatants, items: list[Item]) -> list[Item]:
    apart = {ui.cursor, *ui.marks}
    groups: dict[object, list[Item]] = {}
    for item in items:
        likeness = combatants.likeness(item) if isinstance(item, int) and item not in apart else item
        groups.setdefault(likeness, []).append(item)
    return [group[0] if len(group) == 1 else Fold(sum(map(_ids, group), ())) for group in groups.values()]


def _ids(item: Item) -> tuple[int, ...]:
    if isinstance(item, Fold):
        return item.ids
    return (item,) if isinstance(item, int) else ()


def height_wanted(ui: ScreenState, width: int) -> int:
    """To show everyone beside the round clock, with no threat cut short; nor, outside rounds, any hero's camp."""
    combatants = _combatants(ui, width, alone=False)
    more = sum(combatants.height(id, whole=not ui.view.campaign.round) - 1 for id in combatants.heroes)
    return len(_items(ui)) + more + _BORDER_AND_HEADING


def needs_the_whole_width(ui: ScreenState, beside: Area) -> bool:
    return height_wanted(ui, beside.width) > beside.height or _combatants(ui, beside.width, alone=False).is_cramped


def draw(layout: Layout, area: Area, least: int, alone: bool = False) -> list[Row]:
    """As tall as its lines need, from `least` up to the whole area."""
    ui, cursor = layout.ui, layout.ui.cursor
    if cursor is None:
        headings = [styled.dim(str(heading)) for heading in ui.listing.rows or ["Nobody is here yet."]]
        return styled.box("Party", styled.padded(headings), area.width, max(least, min(3, area.height)))
    combatants, items = _combatants(ui, area.width, alone), _items(ui)
    vital = {id: combatants.height(id, whole=False) for id in combatants.heroes}
    wrapped = sum(vital.values()) - len(vital)
    if area.inner_height < len(items) + wrapped <= _MOST_TO_FOLD * area.inner_height:
        items = _with_the_alike_folded(ui, combatants, items)
    if len(items) + wrapped > area.inner_height:
        items = [item for item in items if item != OTHERS]
    # The headings give way, if that lets everyone be seen.
    heading = [] if area.height <= 5 or len(items) + wrapped == area.inner_height else [combatants.heading]
    heights, more = _heights(layout, combatants, items, vital, area.inner_height - len(heading))
    body = list(heading)
    owners: list[int | str] = [""] * len(heading)
    for item, height in heights.items():
        lines = _lines(combatants, item, height, cursor)
        body += lines
        owners += [item.ids[0] if isinstance(item, Fold) else item] * len(lines)
    area = area._replace(height=min(area.height, max(least, len(body) + 2)))
    mark_rows(layout, area, owners)
    foot: list[styled.Run] = [(more, "dim")] if more else []
    if combatants.is_cut(cursor, heights.get(cursor, 0)):
        foot += combatants.looks[cursor].states
    elif ui.view.campaign.turns:
        foot.append((f"{HERO} the party", "dim"))
    title = ui.memo("turn", lambda: overview.whose_turn(ui.view)) or "Party"
    return styled.box(title, body, area.width, area.height, styled.joined(foot))


def _lines(combatants: Combatants, item: Item, height: int, cursor: int) -> list[Row]:
    if isinstance(item, int):
        return combatants.lines(item, height, cursor)
    if isinstance(item, str):
        return [styled.dim(f"  {item}")]
    return [combatants.fallen(item.ids) if item.fallen else combatants.alike(item.ids)]


def _heights(
    layout: Layout, combatants: Combatants, items: list[Item], vital: dict[int, int], room: int
) -> tuple[dict[Item, int], str]:
    """The lines that each item in view gets, in order; and a word on those out of view."""
    ui = layout.ui
    pinned = _pinned(ui, combatants, items, vital, room)
    rest = [item for item in items if item not in pinned]
    keeping = rest.index(ui.cursor) if ui.cursor in rest else None
    seen = layout.window(ui.list_scrolls[ui.screen], len(rest), room - sum(pinned.values()), keeping)
    shown = pinned | dict.fromkeys(rest[seen.start : seen.stop], 1)
    heights = {item: shown[item] for item in items if item in shown}
    # Spare lines go to the states that are still cut short: one each from the top down, and then again.
    spare = room - sum(heights.values())
    for _ in range(_MOST_LINES - 1 if spare else 0):
        for item, height in heights.items():
            if spare > 0 and isinstance(item, int) and height < min(_MOST_LINES, combatants.height(item, whole=True)):
                heights[item], spare = height + 1, spare - 1
    unseen = [combatants.looks[id].name for item in rest if item not in shown for id in _ids(item)]
    arrows = beyond(seen.start, len(rest) - seen.stop)
    return heights, f"{arrows} ({listed(unseen)})" if 0 < len(unseen) <= _NAMED_OUT_OF_VIEW else arrows


def _pinned(
    ui: ScreenState, combatants: Combatants, items: list[Item], vital: dict[int, int], room: int
) -> dict[Item, int]:
    """What stays in view, as far as there is room: heroes under threat and whoever is up, then the other heroes."""
    looks = combatants.looks
    threatened = sorted((id for id in vital if looks[id].urgency <= WARNING), key=lambda id: looks[id].urgency)
    turns = ui.view.campaign.turns
    up = [item for item in items if not set(turns.up).isdisjoint(_ids(item))][:1] if turns else []
    fallen = [item for item in items[-1:] if isinstance(item, Fold) and item.fallen]
    claims: list[tuple[Item, int]] = [(item, 1) for item in (*threatened, *up)]
    claims += [(id, vital[id]) for id in threatened]
    claims += [(id, 1) for id in vital]
    claims += [(fold, 1) for fold in fallen]
    pinned: dict[Item, int] = {}
    for item, lines in claims:
        had = pinned.get(item, 0)
        rest_scrolls = len(pinned) + (item not in pinned) < len(items)
        left = room - sum(pinned.values()) - (_LEAST_SCROLLING if rest_scrolls else 0)
        if left > 0 and lines > had:
            pinned[item] = min(lines, had + left)
    return pinned
