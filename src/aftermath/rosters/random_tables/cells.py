"""Finding random tables among rows of cells: one below another, or side by side."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, dropwhile, takewhile, zip_longest
from math import gcd, lcm
from typing import NamedTuple

from aftermath.engine import limits
from aftermath.engine.own_tables import rolls
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt, fold

# With whatever is added to them. German books write W for d.
DICE = r"\b\d*[dw](?:\d+|%)(?: ?[-+−] ?(?:\d*d)?\d+)*(?!\w)"
_LONGEST_HEADING = 80
_WORD = r"(?:die|dice|roll|range)s?"
_ROLL_HEADING = re.compile(rf"(?i)\W*+(?:{_WORD}\W*+)*(?:{DICE}|{_WORD})\W*?(?:{_WORD}|result|total|\+.*)?\W*+")
_WEIGHT_HEADING = re.compile(r"(?i)(?:weight|chance|probability|odds|frequency|percent)s?\W*|%")
_WEIGHT = re.compile(r"(\d{1,6}(?:\.\d{1,4})?) ?%?")
_RESULT_HEADING = re.compile(r"(?i)(?:result|text|name|item|entry|outcome|effect|encounter|event|description)s?")
_NO_ROLL = ("", "-", "–", "—")


class Found(NamedTuple):
    title: str
    # As written, or empty.
    dice: str
    # Each row's roll and its text. In a plain list every roll is empty.
    rows: list[tuple[str, str]]
    # It could hardly be anything but a random table.
    is_sure: bool
    is_list: bool = False


class _Column(NamedTuple):
    title: str
    heading: str
    cells: Sequence[str]


@lru_cache(maxsize=16_384)
def is_roll(text: str) -> bool:
    try:
        return bool(rolls.read(text))
    except Refusal:
        return False


def dice_in(text: str) -> str:
    """Those that begin or end it. In `Effect (lasts 1d10 minutes)` they are for something else."""
    found = re.search(rf"(?i)^(?:\W|{_WORD})*+({DICE})|({DICE})\W*+$", text[:_LONGEST_HEADING])
    return (found[1] or found[2]).casefold().replace("w", "d") if found else ""


def heads_rolls(cell: str) -> bool:
    return len(cell) < _LONGEST_HEADING and bool(_ROLL_HEADING.fullmatch(cell))


def tables(lines: list[list[str]], title: str, is_headed: bool = False) -> Iterator[Found]:
    """Each row of headings begins another. A line just above it is its title."""
    starts = [at for at, cells in enumerate(lines) if any(map(heads_rolls, cells)) and not any(map(is_roll, cells))]
    if not starts:
        # A title is one cell, above rows of several.
        starts = [next((at for at, cells in enumerate(lines[:5]) if sum(map(bool, cells)) > 1), 0)]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        above = lines[start - 1] if start and not any(map(is_roll, lines[start - 1])) else []
        header, *body = lines[start:end]
        is_one_column = not any(header[1:]) and not (
            _RESULT_HEADING.fullmatch(header[0]) or fold(header[0]) == fold(title)
        )
        if not (heads_rolls(header[0]) or is_headed) and (is_one_column or any(map(is_roll, header[:2]))):
            header, body = [], [header, *body]
        if end < len(lines) and body and not any(map(is_roll, body[-1])):
            body.pop()
        columns = [_Column(top, name, cells) for top, name, *cells in zip_longest(above, header, *body, fillvalue="")]
        if columns := _with_ends_joined([column for column in columns if any(column.cells)]):
            yield from _side_by_side(columns, next(filter(None, above), title))


def _with_ends_joined(columns: list[_Column]) -> list[_Column]:
    """Columns From and To are one, of rolls."""
    if not re.fullmatch(r"(?i)(from|min|low)\w* (to|max|high)\w*", " ".join(each.heading for each in columns[:2])):
        return columns
    low, high, *rest = columns
    return [
        low._replace(heading="roll", cells=[f"{a}-{b or a}" for a, b in zip(low.cells, high.cells, strict=True)]),
        *rest,
    ]


def _side_by_side(columns: list[_Column], title: str) -> list[Found]:
    """A column of rolls goes with the results that follow it, and with any that come before all the rolls."""
    places = _roll_places(columns)
    if not places:
        return [_without_rolls(columns, title)]
    found = []
    for place in places:
        column = columns[place]
        following = takewhile(lambda at: at not in places, dropwhile(places.__contains__, range(place, len(columns))))
        results = [*columns[: places[0]], *(columns[at] for at in following)]
        if results and (rows := _rows(column.cells, _texts(results))):
            own = (
                results[0].heading if column.heading == columns[places[0]].heading and not places[0] else column.heading
            )
            dice = dice_in(column.heading) or dice_in(column.title or title)
            is_sure = bool(dice) or heads_rolls(column.heading) or not column.heading
            found.append(Found(column.title or f"{title} {own}", dice, rows, is_sure))
    found = joined(found)
    return [found[0]._replace(title=title)] if len(found) == 1 and title else found


def joined(tables: Iterable[Found]) -> list[Found]:
    """One that begins where the one before has no row is the rest of it: its second column, or its next page."""
    whole: list[Found] = []
    for table in (each for each in tables if each.rows):
        start = _start(table.rows[0][0])
        earlier = whole[-1].rows if whole and whole[-1].dice == table.dice and start > 1 else []
        runs = [run for roll, _ in earlier if is_roll(roll) for run in rolls.read(roll)]
        if runs and not any(first <= start <= last for first, last in runs):
            earlier.extend(table.rows)
        else:
            whole.append(table)
    return whole


def _roll_places(columns: list[_Column]) -> list[int]:
    """Any other column of numbers is part of the result."""
    places: list[int] = []
    is_any_named = any(heads_rolls(each.heading) for each in columns)
    for at, column in enumerate(columns):
        filled = [cell for cell in column.cells if cell not in _NO_ROLL]
        rolled = list(filter(is_roll, filled))
        if _is_weights(column) or len(columns) == 1:
            is_wanted = False
        elif at == 0:
            is_wanted = heads_rolls(column.heading) or (2 * len(rolled) > len(filled) and not is_any_named)
        elif dice_in(column.heading) or (heads_rolls(column.heading) and not places):
            is_wanted = bool(rolled)
        elif 0 in places:
            # Another half, or another table, is headed alike.
            first = columns[0]
            is_wanted = column.heading == first.heading and rolled == filled and at < len(columns) - 1
            is_wanted = is_wanted and (bool(first.heading) or _start(column.cells[0]) > _start(first.cells[-1]))
        else:
            # One list of results, with a column of ranges for each place or season.
            is_wanted = rolled == filled and not (is_any_named or all(map(str.isdecimal, filled)))
        places += [at] if is_wanted else []
    return places


def _start(roll: str) -> int:
    return rolls.read(roll)[0][0] if is_roll(roll) else 0


def _is_weights(column: _Column) -> bool:
    numbers = sum(bool(_WEIGHT.fullmatch(cell)) for cell in column.cells)
    return bool(_WEIGHT_HEADING.fullmatch(column.heading)) and 2 * numbers > len(column.cells)


def _without_rolls(columns: list[_Column], title: str) -> Found:
    weights = next((each for each in columns if _is_weights(each)), None)
    texts = _texts([each for each in columns if each is not weights])
    if weights:
        return Found(title, "", weighted(weights.cells, texts), len(columns) == 2)
    dice = dice_in(columns[0].heading) if heads_rolls(columns[0].heading) else ""
    return Found(title, dice or dice_in(title), [("", text) for text in texts if text], bool(dice))


def weighted(weights: Sequence[str], texts: Sequence[str]) -> list[tuple[str, str]]:
    """On the smallest die that keeps their odds, unless they are whole numbers."""
    if wrong := [weight or "Nothing" for weight in weights if not _WEIGHT.fullmatch(weight)]:
        raise Refusal(f"{excerpt(wrong[0])} is no weight.", "Give each row a number.")
    shares = [Fraction(weight.rstrip("% ")) for weight in weights]
    counts = [int(share * lcm(*(each.denominator for each in shares))) for share in shares[: limits.TABLE_ROWS + 1]]
    step = gcd(*counts) if sum(counts) > limits.TABLE_ROWS else 1
    ends = zip(counts, accumulate(counts), texts, strict=False)
    return [(f"{(end - count) // step + 1}-{end // step}", text) for count, end, text in ends if count]


def _texts(columns: list[_Column]) -> list[str]:
    """With several headings, each cell is told with its own."""
    labels = [each.heading if sum(bool(other.heading) for other in columns) > 1 else "" for each in columns]
    if _RESULT_HEADING.fullmatch("".join(labels[:1])):
        labels[0] = ""
    texts = []
    for cells in zip(*(column.cells for column in columns), strict=True):
        parts = [(label, cell) for label, cell in zip(labels, cells, strict=True) if cell]
        texts.append(
            ("; " if any(labels) else ", ").join(f"{label}: {cell}" if label else cell for label, cell in parts)
        )
    return texts


def _rows(cells: Sequence[str], texts: list[str]) -> list[tuple[str, str]]:
    """A row with no roll goes on from the one above. One with no result, and no roll either, is a footnote."""
    rows: list[tuple[str, str]] = []
    for roll, text in zip(cells, texts, strict=True):
        if rows and text and not roll:
            rows[-1] = rows[-1][0], f"{rows[-1][1]} {text}"
        elif roll not in _NO_ROLL and (text or is_roll(roll)):
            rows.append((roll, text))
    return rows
