"""Rows of styled text, measured in terminal cells. Nothing here is ever parsed as markup."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from operator import itemgetter

from rich.cells import cell_len, chop_cells, set_cell_size

from aftermath.engine.declare.pieces import Gauge, Line, Section
from aftermath.engine.declare.values import Choices

# Text, and the name of its style: a tone, or one of the theme's other styles.
Run = tuple[str, str]
Row = tuple[Run, ...]

BLANK: Row = ()
_CACHED = 512
_text = itemgetter(0)
# Most text is only these, which take one cell each. Rich is slow to measure a line with an arrow in it.
_NARROW = re.compile("[ -~→·…]*")
_WORD = re.compile("[^ ]+ *| +")


def styled(text: str, style_name: str = "plain") -> Row:
    return ((text, style_name),)


def dim(text: str) -> Row:
    return ((text, "dim"),) if text else BLANK


def width_of(runs: Iterable[Run]) -> int:
    return sum(map(_cells, map(_text, runs)))


@lru_cache(maxsize=4096)
def _cells(text: str) -> int:
    return len(text) if _NARROW.fullmatch(text) else cell_len(text)


@lru_cache(maxsize=_CACHED)
def fit(runs: Row, width: int) -> Row:
    """Exactly `width` cells: padded, or cut with an ellipsis."""
    spare = width - width_of(runs)
    if spare >= 0:
        return (*runs, (" " * spare, "plain")) if spare else runs
    kept: list[Run] = []
    room = width - 1
    for text, style_name in runs if width > 0 else ():
        if cell_len(text) > room:
            return (*kept, (set_cell_size(text, room) + "…", style_name))
        kept.append((text, style_name))
        room -= cell_len(text)
    return BLANK


@lru_cache(maxsize=_CACHED)
def wrap(runs: Row, width: int, indent: int = 0) -> tuple[Row, ...]:
    """Broken at spaces, with every row after the first indented."""
    if width_of(runs) <= width:
        return (runs,)
    indent = indent if indent < width // 2 else 0
    rows: list[list[Run]] = [[]]
    used = 0
    for text, style_name in runs:
        unbroken, measure = "", len if _NARROW.fullmatch(text) else cell_len
        for word in _words(text, max(2, width - indent), measure):
            cells = measure(word)
            if used + cells > width and used > indent and used + measure(word.rstrip(" ")) > width:
                rows[-1].append((unbroken, style_name))
                rows.append([(" " * indent, "plain")])
                unbroken, used = "", indent
            used += cells
            unbroken += word.rstrip(" ") if used > width else word
        rows[-1].append((unbroken, style_name))
    return tuple(tuple(run for run in each if run[0]) for each in rows)


def _words(text: str, most: int, measure: Callable[[str], int]) -> list[str]:
    """Each with the spaces after it. One of more than `most` cells is cut in pieces."""
    words = _WORD.findall(text)
    if max(map(measure, words), default=0) > most:
        return [piece for word in words for piece in chop_cells(word, most)]
    return words


def clipped(rows: Sequence[Row], width: int, most: int) -> list[Row]:
    """At most `most` rows. An ellipsis marks a cut."""
    if len(rows) <= most or most <= 0:
        return list(rows[: max(0, most)])
    return [*rows[: most - 1], fit((*rows[most - 1], (" " * width, "dim")), width)]


def flow(items: Iterable[Row], width: int, gap: str = "  ") -> list[Row]:
    """Items side by side, each kept whole on one row where it can be."""
    rows: list[Row] = []
    for item in items:
        if rows and width_of(rows[-1]) + cell_len(gap) + width_of(item) <= width:
            rows[-1] += ((gap, "dim"), *item)
        else:
            rows += wrap(item, width, 2)
    return rows


def numbered(choices: Choices, width: int, default: str = "") -> list[Row]:
    return flow(
        (
            (
                (f"{number} ", "key"),
                (why if word == str(number) and why else word, "accent" if word == default else "plain"),
                (f" ({why})" if why and word != str(number) else "", "dim"),
            )
            for number, (word, why) in enumerate(choices, 1)
        ),
        width,
    )


def joined(spans: Iterable[Run], gap: str = ", ") -> Row:
    return tuple([run for span in spans for run in ((gap, "dim"), span)][1:])


def highlighted(runs: Row, width: int) -> Row:
    return tuple((text, f"{style_name} selected") for text, style_name in fit(runs, width))


@lru_cache(maxsize=_CACHED)
def gauge(value: Gauge, cells: int, digits: int = 0) -> Row:
    """A bar that is empty only at 0 and full only at the maximum, then its numbers."""
    filled = min(max(1, round(cells * value.value / max(1, value.maximum))), cells - 1)
    if value.value <= 0:
        filled = 0
    elif value.value >= value.maximum:
        filled = cells
    numbers = value.text.rjust(digits)
    if cells < 2:
        return styled(numbers, value.tone)
    return ("■" * filled, value.tone), ("·" * (cells - filled), "border"), (f" {numbers}", value.tone)


def row_of(line: Line) -> Row:
    return tuple(run for piece in line for run in (gauge(piece, 10, 5) if isinstance(piece, Gauge) else [piece]))


def section_rows(parts: Iterable[Section], width: int, hang: int = 3, hints: Callable[[Row], Row] = tuple) -> list[Row]:
    rows: list[Row] = []
    for section in parts:
        rows += wrap(styled(section.title, "heading"), width) if section.title else ()
        for line in section.lines:
            rows += wrap(((" ", "plain"), *hints(row_of(line))), width, hang)
        rows.append(BLANK)
    return rows[:-1]


def filled(rows: Sequence[Row], height: int) -> list[Row]:
    return [*rows[:height], *[BLANK] * (height - len(rows))]


def box(title: str, rows: Sequence[Row], width: int, height: int, foot: Row = BLANK) -> list[Row]:
    """Exactly `width` by `height`. With too little room for a border, the rows alone."""
    if height < 3 or width < 6:
        return [fit(each, width) for each in filled(rows, height)]
    return [
        _edge("╭╮", styled(title, "heading") if title else BLANK, width),
        *map(_sided, filled(rows, height - 2), repeat(width)),
        _edge("╰╯", foot, width),
    ]


@lru_cache(maxsize=_CACHED)
def _sided(runs: Row, width: int) -> Row:
    return ("│", "border"), *fit(runs, width - 2), ("│", "border")


@lru_cache(maxsize=256)
def _edge(corners: str, label: Row, width: int) -> Row:
    if label:
        label = ((" ", "plain"), *fit(label, min(width_of(label), width - 4)), (" ", "plain"))
    return (corners[0], "border"), *label, ("─" * (width - 2 - width_of(label)) + corners[1], "border")


def beside(left: Sequence[Row], right: Sequence[Row]) -> list[Row]:
    return [one + other for one, other in zip(left, right, strict=True)]


def padded(rows: Iterable[Row]) -> list[Row]:
    return [((" ", "plain"), *each) for each in rows]
