"""The tables in a page of Markdown notes."""

import re

from markdown_it import MarkdownIt

from aftermath.engine import limits
from aftermath.engine.refusal import Refusal
from aftermath.rosters import rows, sides
from aftermath.rosters.grids import Grid, Line, Tally

_MOST_LINES = 200_000
# The line below a table's headings.
RULE = re.compile(r"^(?=[^\n|]*+\|)(?=[^\n-]*+-)[-|:> \t\xa0]++$", re.MULTILINE)
_HEADING = re.compile(r"(#{1,6})\s+(.*)")
_FENCE = re.compile(r"`{3,}(?!.*`)|~{3,}")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
# The bar in a wiki link, [[page|name]], is not the end of a cell.
_BAR = re.compile(r"(?<!\\)\|(?![^|\[\]]{0,100}\]\])")
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|]*+\|)?([^\[\]]*+)\]\]")
_INLINE = MarkdownIt("commonmark", {"html": False})
_MARKED_UP = re.compile(r"[<\[`*_\\&]")
# A line such as "Enemies:" is a heading below all six levels.
_CAPTION = 7
_OVERFLOW = r"Write \| for a bar within a cell."


def read(text: str, source: str, most_rows: int = rows.MOST_ROWS) -> list[Grid]:
    """A table of more rows is about to be refused, so no time is spent on its markup."""
    if text.count("\n") > _MOST_LINES or text.count("|") > 2 * rows.MOST_CELLS:
        raise rows.too_large(source)
    tables = _tables(shown_lines(text), Tally(source))
    if not tables:
        raise Refusal(f"{source} holds no table. Write one with a row of headings, and |---|---| below them.")
    for table in tables:
        for line in table.lines if len(table.lines) <= most_rows + 2 else table.lines[:1]:
            line.cells[:] = map(plain, line.cells)
    return tables


def shown_lines(text: str) -> list[str]:
    """Every line, out of any quotation. Comments and blocks of code are blank."""
    lines = []
    fence = ""
    for written in _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text).split("\n"):
        line = written.lstrip("> \t").strip()
        if fence:
            if line.startswith(fence):
                fence = ""
            line = ""
        elif opening := _FENCE.match(line[:200]):
            fence, line = opening[0], ""
        lines.append(line)
    return lines


def _tables(lines: list[str], tally: Tally) -> list[Grid]:
    tables: list[Grid] = []
    # The headings in force, by level.
    titles: dict[int, str] = {}
    within = False
    for number, (line, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        if "|" in line and RULE.match(below) and not RULE.match(line):
            tables.append(Grid(f"the table at line {number}", tuple(titles.values()), [], _OVERFLOW, number))
            # A second table under one heading may be about something else.
            titles[_CAPTION] = ""
            within = True
        within = within and "|" in line
        if within and not RULE.match(line):
            cells = _BAR.split(line.removeprefix("|"))
            tally.count(cells)
            tables[-1].lines.append(Line(f"line {number}", cells, set()))
        elif line and not within and (level := _title_level(line, below)):
            titles = {outer: title for outer, title in titles.items() if outer < level} | {level: line[:200]}
    return tables


def _title_level(line: str, below: str) -> int:
    if heading := _HEADING.match(line):
        return len(heading[1])
    if below and not below.strip("="):
        return 1
    if below and not below.strip("-"):
        return 2
    return _CAPTION if sides.names_a_side(line) else 0


def plain(cell: str) -> str:
    if not _MARKED_UP.search(cell):
        return cell
    cell = _WIKI_LINK.sub(r"\1", re.sub(r"(?i)<br ?/?>", " ", cell[: limits.FIELD_LENGTH + 1].replace("\\|", "|")))
    return "".join(token.content for token in _INLINE.parseInline(cell)[0].children or ())
