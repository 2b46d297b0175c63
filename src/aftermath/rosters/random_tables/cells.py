"""Finding random tables among rows of cells: one below another, or side by side."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, chain, groupby, pairwise, zip_longest
from math import gcd
from typing import NamedTuple

from aftermath.engine.own_tables import rolls
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt, fold

# With whatever is added to them. German books write W for d.
DICE = r"\b\d*[dw](?:\d+|%)(?: ?[-+−] ?(?:\d*d)?\d+)*(?!\w)"
_LONGEST_HEADING = 80
_WORD = r"(?:die|dice|roll)s?"
_ROLL_HEADING = re.compile(rf"(?i)\W*+(?:{_WORD}\W*+)*(?:{DICE}|{_WORD})\W*?(?:{_WORD}|result|total|\+.*)?\W*+")
_WEIGHT_HEADING = re.compile(r"(?i)(?:weight|chance|probability|odds|frequency|percent)s?\W*|%")
_WEIGHT = re.compile(r"(\d{1,4}(?:\.\d{1,2})?) ?%?")
_RESULT_HEADING = re.compile(r"(?i)(?:result|text|name|item|entry|outcome|effect|encounter|event|description)s?")
_NO_ROLL = ("", "-", "–", "—")
# Columns of these names end a row as the GM would type it.
_OPTION_LABELS = {"change": "", "pause": "pause="}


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
    heading: str
    cells: Sequence[str]


@lru_cache(maxsize=16_384)
def runs_in(text: str) -> list[rolls.Run]:
    """None if it is no roll."""
    try:
        return rolls.read(text)
    except Refusal:
        return []


def dice_in(text: str) -> str:
    """Those that begin or end it. In `Effect (lasts 1d10 minutes)` they are for something else."""
    found = re.search(rf"(?i)^(?:\W|{_WORD})*+({DICE})|({DICE})\W*+$", text[:_LONGEST_HEADING])
    return (found[1] or found[2]).casefold().replace("w", "d") if found else ""


def heads_rolls(cell: str) -> bool:
    return len(cell) < _LONGEST_HEADING and bool(_ROLL_HEADING.fullmatch(cell))


def tables(lines: list[list[str]], title: str, is_headed: bool = False) -> Iterator[Found]:
    """Each row of headings begins another. A line just above it is its title."""
    starts = [at for at, cells in enumerate(lines) if any(map(heads_rolls, cells)) and not any(map(runs_in, cells))]
    # A title is one cell, above rows of several.
    starts = starts or [next((at for at, cells in enumerate(lines[:5]) if any(cells[1:])), 0)]
    titles = {at: lines[at - 1] for at in starts if at and not any(map(runs_in, lines[at - 1]))}
    for start, end in pairwise([*starts, len(lines)]):
        header, *body = lines[start : end - (end in titles)] or [[""]]
        is_named = (
            is_headed or any(header[1:]) or _RESULT_HEADING.fullmatch(header[0]) or fold(header[0]) == fold(title)
        )
        if any(map(runs_in, header[:2])) or not (is_named or heads_rolls(header[0])):
            header, body = [], [header, *body]
        columns = [_Column(name, cells) for name, *cells in zip_longest(header, *body, fillvalue="") if any(cells)]
        yield from _side_by_side(columns, [*filter(None, titles.get(start, []))] or [title])


def _side_by_side(columns: list[_Column], titles: list[str]) -> list[Found]:
    """A column of rolls has the results beside it, or else shares them all with the others: Day and Night."""
    if re.fullmatch(r"(?i)(from|min|low)\w* (to|max|high)\w*", " ".join(each.heading for each in columns[:2])):
        ends = zip(columns[0].cells, columns[1].cells, strict=True)
        columns[:2] = [_Column("roll", [f"{low}-{high or low}" for low, high in ends])]
    places = _roll_places(columns)
    if not places:
        return [_without_rolls(columns, titles[0])] if columns else []
    runs = [list(run) for is_roll, run in groupby(range(len(columns)), places.__contains__) if not is_roll]
    has_ranges = any(_has_ranges(columns[at].cells) for at in places)
    is_shared = len(runs) != len(places) > 1
    found = []
    for number, (heading, cells) in enumerate(columns[at] for at in places if runs):
        results = [columns[at] for at in (runs[number] if len(runs) == len(places) else chain(*runs))]
        own = results[0].heading if not is_shared and heading == columns[0].heading else heading
        title = titles[number] if len(titles) == len(places) > 1 else f"{titles[0]} {own}"
        dice = dice_in(heading) or dice_in(titles[min(number, len(titles) - 1)])
        is_sure = bool(dice) or has_ranges or heads_rolls(heading) or not heading
        # Among shared results, a blank leaves one out.
        found.append(Found(title, dice, rows_of([cell or "-" * is_shared for cell in cells], _texts(results)), is_sure))
    found = joined(found)
    return [found[0]._replace(title=titles[0])] if len(found) == 1 else found


def joined(tables: Iterable[Found]) -> list[Found]:
    """One that begins where the one before has no row is the rest of it: its second column, or its next page."""
    whole: list[Found] = []
    for table in (each for each in tables if each.rows):
        start = min(runs_in(table.rows[0][0]), default=(0, 0))[0]
        earlier = whole[-1].rows if whole and whole[-1].dice == table.dice else []
        runs = [run for roll, _ in earlier for run in runs_in(roll)]
        if runs and start > min(runs)[0] and not any(first <= start <= last for first, last in runs):
            earlier.extend(table.rows)
        else:
            whole.append(table)
    return whole


def _roll_places(columns: list[_Column]) -> list[int]:
    """Where a heading names the dice, only such headings count. Any other column of numbers is part of the result."""
    named = [at for at, each in enumerate(columns) if heads_rolls(each.heading)]
    places: list[int] = []
    for at, (heading, cells) in enumerate(columns if len(columns) > 1 else ()):
        filled = [cell for cell in cells if cell not in _NO_ROLL]
        rolled = list(filter(runs_in, filled))
        if at in named or dice_in(heading):
            is_wanted = bool(rolled) or at in named[:1]
        elif named or _WEIGHT_HEADING.fullmatch(heading):
            is_wanted = False
        elif at == 0:
            is_wanted = 2 * len(rolled) >= len(filled) or len(rolled) > 1 == len(runs_in(cells[0]))
        elif at < len(columns) - 1 and (at == len(places) or heading == columns[0].heading):
            # It stands by the first, or is headed alike.
            is_wanted = _has_ranges(cells) or (rolled == filled and len(set(rolled)) == len(rolled))
        else:
            is_wanted = _has_ranges(cells) and (0 not in places or _ends(cells) == _ends(columns[0].cells))
        places += [at] * is_wanted
    return places


def _has_ranges(cells: Sequence[str]) -> bool:
    return any(first < last for cell in cells for first, last in runs_in(cell))


def _ends(cells: Sequence[str]) -> list[int]:
    ends = sorted(end for cell in cells for run in runs_in(cell) for end in run)
    return ends[:1] + ends[-1:]


def _is_weights(column: _Column) -> bool:
    numbers = sum(bool(_WEIGHT.fullmatch(cell)) for cell in column.cells)
    return bool(_WEIGHT_HEADING.fullmatch(column.heading)) and 2 * numbers > len(column.cells)


def _without_rolls(columns: list[_Column], title: str) -> Found:
    weights = next(filter(_is_weights, columns), None)
    texts = _texts([each for each in columns if each is not weights])
    if weights and texts:
        return Found(title, "", weighted(weights.cells, texts), len(columns) == 2)
    dice = dice_in(columns[0].heading) if heads_rolls(columns[0].heading) else ""
    return Found(title, dice or dice_in(title), [("", text) for text in texts if text], bool(dice))


def weighted(weights: Sequence[str], texts: Sequence[str]) -> list[tuple[str, str]]:
    """On the smallest die that keeps their odds, or on the sum of whole numbers."""
    if wrong := [weight or "Nothing" for weight in weights if not _WEIGHT.fullmatch(weight)]:
        raise Refusal(f"{excerpt(wrong[0])} is no weight.", "Give each row a number.")
    hundredths = [round(100 * float(weight.rstrip("%"))) for weight in weights]
    step = gcd(100, *hundredths)
    counts = [each // step for each in hundredths]
    ends = zip(counts, accumulate(counts), texts, strict=True)
    return [(f"{end - count + 1}-{end}", text) for count, end, text in ends if count]


def _texts(columns: list[_Column]) -> list[str]:
    """With several headings, each cell is told with its own."""
    columns = sorted(columns, key=lambda each: each.heading.casefold() in _OPTION_LABELS)
    labels = [_OPTION_LABELS.get(heading.casefold(), heading and f"{heading}: ") for heading, _ in columns]
    if sum(": " in label for label in labels) == 1 or (columns and _RESULT_HEADING.fullmatch(columns[0].heading)):
        labels[0] = ""
    between = "; " if any(labels) else ", "
    rows = zip(*(each.cells for each in columns), strict=True)
    return [between.join(label + cell for label, cell in zip(labels, row, strict=True) if cell) for row in rows]


def rows_of(cells: Iterable[str], texts: Iterable[str]) -> list[tuple[str, str]]:
    """Words with no roll beside them go on from the row above, unless they are a footnote, a comment or a fence."""
    rows: list[tuple[str, str]] = []
    for roll, text in zip(cells, texts, strict=True):
        if roll and roll in _NO_ROLL:
            continue
        if runs_in(roll) or (roll and text) or (text and not rows):
            rows.append((roll, text))
        elif rows and not roll.startswith(("*", "†", "#", "```")):
            rows[-1] = rows[-1][0], f"{rows[-1][1]} {roll}{text}".strip()
    return rows
