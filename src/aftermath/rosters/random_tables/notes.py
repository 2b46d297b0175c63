"""Random tables in text: a page of Markdown, a spreadsheet's rows, or lines as they are typed and pasted."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from aftermath.engine import limits
from aftermath.rosters import grids, markdown, spreadsheets
from aftermath.rosters.random_tables import cells
from aftermath.rosters.random_tables.cells import Found

_BULLET = re.compile(r"^[-*+•]\s+(?:\[.\] )?")
_RUN = r"[-+−≤≥<>]?=? ?\d+(?: ?(?:[-‐‑‒–—−]+|to) ?[-−]?\d+|\+|-| (?:or|and) (?:more|less|higher|lower|above|below|up))?"
_NUMBERED = re.compile(
    rf"\(?({_RUN}(?:(?:,| or (?=\d)){_RUN})*+)(?:([.):]|\t| +[-–—](?= )) *| +)(?=\S)(?<![.:](?=\d))(.*)"
)
_ITEM = re.compile(r"(?:[-*+•]|\d+(?:[-–]\d+)?[.):]) ")
_FRONT_MATTER = re.compile(r"(?s)\A---\n.*?\n---\n")
_LOOKED_AT = 200


def _in_markdown(text: str, source: str) -> Iterator[Found]:
    """Its tables and its lists, each named from the line above it."""
    tables = markdown.read(text, source, limits.TABLE_ROWS) if markdown.RULE.search(text) else []
    starts = {grid.start: grid for grid in tables}
    heading = caption = dice = ""
    items: list[str] = []
    indent = 0
    without_front_matter = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)
    written = f"\n{without_front_matter}\n#".split("\n")
    for number, line in enumerate([*markdown.shown_lines(without_front_matter), "#"], 1):
        depth, is_item = len(written[number]) - len(written[number].lstrip()), bool(_ITEM.match(line))
        runs_on = depth > indent or (written[number - 1].strip() and not (is_item or line.startswith(("#", "--"))))
        if items and line and runs_on and number not in starts:
            items[-1] += f" {_BULLET.sub('', line)}"
        elif is_item:
            items.append(line)
            indent = depth
        elif line.strip("-=_* "):
            if len(items) > 1:
                # Markdown numbers a list itself, so its writer may give every item a 1.
                same = all(item.startswith("1. ") for item in items)
                yield listed([markdown.plain(item.replace("1.", "-", same)) for item in items], caption or heading)
            if grid := starts.get(number):
                found = in_grid(grid.lines, caption or heading, is_headed=True)
                yield from (each._replace(dice=each.dice or dice) for each in found)
            title = "" if "|" in line else markdown.plain(line[:200].strip("# "))
            is_caption = len(title) <= limits.NAME_LENGTH and not title.endswith(".")
            # The sentence above a table may say what to roll.
            dice = cells.dice_in(title.split(". ")[0]) if title.casefold().startswith("roll ") else ""
            items, heading, caption = [], title if line.startswith("#") else heading, title if is_caption else ""


def in_grid(lines: list[grids.Line], title: str, is_headed: bool = False) -> Iterator[Found]:
    tidied = [[grids.tidy(cell) for cell in line.cells] for line in lines]
    filled = [line for line in tidied if any(line)]
    return cells.tables(filled, title, is_headed and any(tidied[0]))


def in_text(text: str, source: str, title: str = "", suffix: str = "") -> Iterable[Found]:
    """Outside a spreadsheet, a comma divides cells only if that gives a column of rolls."""
    if suffix in (".md", ".markdown") or markdown.RULE.search(text):
        return _in_markdown(text, source)
    text, is_spreadsheet = re.sub(r'(?i)\A"?sep=.*\n', "", text), suffix in (".csv", ".tsv")
    lines = [line for line in text.split("\n") if line.strip()]
    unquoted = [re.sub(r'"[^"]*+"', "", line) for line in lines[:_LOOKED_AT]]
    counts = {each: sum(each in line for line in unquoted) for each in "\t;,|"}
    # Words may hold any of the others, and may run on over lines that have none.
    separator = "\t" if counts["\t"] > 1 else max(counts, key=counts.__getitem__)
    if counts["\t"] < 2 and 2 * counts[separator] <= len(unquoted):
        separator = "\0"
    # What is copied from a page has no quoting.
    quoted = text if is_spreadsheet or separator in ",;" else re.sub(r'(?m)(^|[\t|]) *"', '\\1\u200b"', text)
    found = list(in_grid(spreadsheets.lines_of(quoted, source, separator), title))
    if separator != "\0" and (is_spreadsheet or any(each.is_sure for each in found)):
        return found
    if is_spreadsheet and not any(each.is_sure for each in found):
        lines = [each for table in found for _, each in table.rows]
    return [listed(_untangled(lines), title, may_count_up=not is_spreadsheet)]


def _untangled(lines: list[str]) -> list[str]:
    """A page of a book, as it is copied: each roll on a line by itself, or two columns of rows on every line."""
    above, rest = lines[: len(lines) % 2], lines[len(lines) % 2 :]
    if len(rest) > 2 and all(
        cells.runs_in(roll) and not cells.runs_in(text) for roll, text in zip(rest[::2], rest[1::2], strict=True)
    ):
        return [*above, *(f"{roll.strip()}\t{text}" for roll, text in zip(rest[::2], rest[1::2], strict=True))]
    above, rest = (lines[:1], lines[1:]) if lines and not lines[0].startswith("1") else ([], lines)
    halves = [re.fullmatch(rf"({at}\W.*?) ({at + len(rest)}\W.*)", line) for at, line in enumerate(rest, 1)]
    if len(rest) > 1 and all(halves):
        return [*above, *(each[side] for side in (1, 2) for each in halves if each)]
    return lines


def _without_a_stray(rolled: list[re.Match[str] | None]) -> list[re.Match[str] | None]:
    """A row that runs on may begin a line with a number, which is then out of order and well past every roll."""
    ends = sorted((run[1], at) for at, found in enumerate(rolled) if found for run in cells.runs_in(found[1]))
    if len(ends) > 2 and ends[-1][0] > ends[-2][0] + 1:
        at = ends[-1][1]
        if any(rolled[:at]) and any(rolled[at + 1 :]) and (found := rolled[at]) and found[1].isdecimal():
            return [*rolled[:at], None, *rolled[at + 1 :]]
    return rolled


def listed(lines: list[str], title: str, may_count_up: bool = True) -> Found:
    """One result to a line, with its roll or without. A title may be above them, and a long one may run on below."""
    has_bullets = any(_BULLET.match(line.strip()) for line in lines)
    lines = [grids.tidy(_BULLET.sub("", line.strip())) for line in lines]
    rolled = _without_a_stray([_NUMBERED.fullmatch(line) for line in lines])
    first = next((at for at, found in enumerate(rolled[:4]) if found), 0)
    numbered = [found for found in rolled[first:] if found]
    dice, above = cells.dice_in(title), cells.dice_in(lines[first - 1]) if first else ""
    # `2 wolves` is no numbered row, unless something else says so.
    is_marked = all(found[2] or not found[1].isdecimal() for found in numbered[:2])
    counts_up = (
        may_count_up
        and not has_bullets
        and all(rolled[first:])
        and all(int(a[1]) < int(b[1]) for a, b in pairwise(numbered[:3]) if (a[1] + b[1]).isdecimal())
    )
    is_headed = above and not has_bullets
    is_enough = len(numbered) > 1 or (first == 1 and cells.heads_rolls(lines[0]))
    if not (is_enough and rolled[first] and (is_headed or is_marked or counts_up)):
        if lines and cells.heads_rolls(lines[0]):
            dice = cells.dice_in(lines.pop(0))
        return Found(title, dice if lines else "", [("", line) for line in lines], bool(dice), is_list=True)
    split = [(found[1], found[3]) if found else ("", line) for line, found in zip(lines, rolled, strict=True)]
    return Found(title, above or dice, cells.rows_of(*zip(*split[first:], strict=True)), True)
