"""The party pane. Where room is short, what threatens the party keeps its place and the rest scrolls."""

from typing import NamedTuple

from aftermath.engine.declare.pieces import WARNING
from aftermath.engine.text import listed
from aftermath.reports import overview
from aftermath.tui.drawing.area import Area, beyond
from aftermath.tui.drawing.combatants import HERO, Combatants
from aftermath.tui.drawing.styled import Row, dim, joined, padded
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
_TOO_LOW_FOR_HEADING = 5


def _combatants(area: Area, bars: bool = True) -> Combatants:
    own = area.height > _TOO_LOW_FOR_HEADING
    return area.ui.memo(("combatants", area.width, bars, own), lambda: Combatants(area.ui, area.width - 2, bars, own))


def _items(ui: ScreenState) -> list[Item]:
    """The fallen share a line at the end. One who is selected or marked stays in their place."""
    listing, cursor = ui.listing, ui.cursor
    folded = tuple(id for id in listing.fallen if id != cursor and id not in ui.marks)
    if not folded:
        return [*listing.rows]
    gone = set(folded)
    return [*(row for row in listing.rows if row not in gone), Fold(folded, fallen=True)]


def _with_the_alike_folded(combatants: Combatants, items: list[Item]) -> list[Item]:
    apart = {combatants.ui.cursor, *combatants.ui.marks}
    groups: dict[object, list[Item]] = {}
    for item in items:
        likeness = combatants.likeness(item) if isinstance(item, int) and item not in apart else item
        groups.setdefault(likeness, []).append(item)
    return [group[0] if len(group) == 1 else Fold(sum(map(_ids, group), ())) for group in groups.values()]


def _ids(item: Item) -> tuple[int, ...]:
    if isinstance(item, Fold):
        return item.ids
    return (item,) if isinstance(item, int) else ()


def height_wanted(area: Area) -> int:
    """To show everyone beside the round clock, with no threat cut short; nor, outside rounds, any hero's camp."""
    ui, combatants = area.ui, _combatants(area)
    more = sum(combatants.height(id, whole=not ui.campaign.round) - 1 for id in combatants.vital)
    return len(_items(ui)) + more + _BORDER_AND_HEADING


def height_needed(area: Area) -> int:
    """For the heroes and their threats, whoever is up, the fallen, and the rest to scroll in."""
    return sum(_combatants(area, bars=False).vital.values()) + 4 + _LEAST_SCROLLING


def needs_the_whole_width(beside: Area) -> bool:
    return height_wanted(beside) > beside.height or _combatants(beside).is_cramped


def draw(area: Area, least: int) -> list[Row]:
    """As tall as its lines need, from `least` up to the whole area."""
    ui, cursor = area.ui, area.ui.cursor
    if cursor is None:
        headings = [dim(str(heading)) for heading in ui.listing.rows or ["Nobody is here yet."]]
        return area.top(max(least, 3)).box("Party", padded(headings))
    combatants, items = _combatants(area), _items(ui)
    if combatants.wrapped and len(items) + combatants.wrapped >= area.inner_height:
        # The bars give their room to the states.
        combatants = _combatants(area, bars=False)
    wrapped = combatants.wrapped
    if area.inner_height < len(items) + wrapped <= _MOST_TO_FOLD * area.inner_height:
        items = _with_the_alike_folded(combatants, items)
    if len(items) + wrapped > area.inner_height:
        items = [item for item in items if item != OTHERS]
    # The headings give way, if that lets everyone be seen and leaves no number of the GM's unlabelled.
    gives_way = len(items) + wrapped == area.inner_height and not combatants.needs_heading
    heading = [] if area.height <= _TOO_LOW_FOR_HEADING or gives_way else [combatants.heading]
    heights, more = _heights(area, combatants, items, area.inner_height - len(heading))
    body = [*heading]
    owners: list[int | str] = [""] * len(heading)
    for item, height in heights.items():
        lines = _lines(combatants, item, height, cursor)
        body += lines
        owners += [item.ids[0] if isinstance(item, Fold) else item] * len(lines)
    area = area.top(max(least, len(body) + 2))
    area.mark_rows(owners)
    foot = dim(more)
    if combatants.is_cut(cursor, heights.get(cursor, 0)):
        foot += combatants.looks[cursor].states
    elif ui.campaign.turns:
        foot += dim(f"{HERO} the party")
    title = ui.memo("turn", lambda: overview.whose_turn(ui.view)) or "Party"
    return area.box(title, body, joined(foot))


def _lines(combatants: Combatants, item: Item, height: int, cursor: int) -> list[Row]:
    if isinstance(item, int):
        return combatants.lines(item, height, cursor)
    if isinstance(item, str):
        return [dim(f"  {item}")]
    return [combatants.fallen(item.ids) if item.fallen else combatants.alike(item.ids)]


def _heights(area: Area, combatants: Combatants, items: list[Item], room: int) -> tuple[dict[Item, int], str]:
    """The lines that each item in view gets, in order; and a word on those out of view."""
    ui = area.ui
    pinned = _pinned(combatants, items, room)
    rest = [item for item in items if item not in pinned]
    keeping = rest.index(ui.cursor) if ui.cursor in rest else None
    seen = area.window(ui.list_scrolls[ui.screen], len(rest), room - sum(pinned.values()), keeping)
    shown = pinned | dict.fromkeys(rest[seen.start : seen.stop], 1)
    heights = {item: shown[item] for item in items if item in shown}
    # Spare lines go to the states that are still cut short: one each from the top down, and then again.
    spare = room - sum(heights.values())
    for _ in range(_MOST_LINES - 1 if spare else 0):
        for item, height in heights.items():
            if spare > 0 and isinstance(item, int) and height < min(_MOST_LINES, combatants.height(item, whole=True)):
                heights[item], spare = height + 1, spare - 1
    unseen = [combatants.looks[id].name for item in rest if item not in shown for id in _ids(item)]
    arrows = beyond(seen, len(rest))
    return heights, f"{arrows} ({listed(unseen)})" if 0 < len(unseen) <= _NAMED_OUT_OF_VIEW else arrows


def _pinned(combatants: Combatants, items: list[Item], room: int) -> dict[Item, int]:
    """What stays in view, as far as there is room: heroes under threat and whoever is up, then the other heroes."""
    looks, vital = combatants.looks, combatants.vital
    threatened = sorted((id for id in vital if looks[id].urgency <= WARNING), key=lambda id: looks[id].urgency)
    turns = combatants.ui.campaign.turns
    up = [item for item in items if not set(turns.up).isdisjoint(_ids(item))][:1] if turns else []
    fallen: list[Item] = [item for item in items[-1:] if isinstance(item, Fold) and item.fallen]
    claims: list[tuple[Item, int]] = [(item, 1) for item in (*threatened, *up)]
    claims += [(id, vital[id]) for id in threatened]
    claims += [(item, 1) for item in [*vital, *fallen]]
    pinned: dict[Item, int] = {}
    for item, lines in claims:
        had = pinned.get(item, 0)
        rest_scrolls = len(pinned) + (item not in pinned) < len(items)
        left = room - sum(pinned.values()) - (_LEAST_SCROLLING if rest_scrolls else 0)
        if left > 0 and lines > had:
            pinned[item] = min(lines, had + left)
    return pinned
