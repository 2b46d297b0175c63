"""Measuring a workbook before it is read.

The reader sets aside memory for each sheet's whole rectangle and for every repeat of a cell, and ends the process if
there is too little. The size of the file bounds neither.
"""

import io
import re
import zipfile
import zlib
from string import ascii_uppercase
from xml.parsers import expat

from aftermath.engine.refusal import Refusal
from aftermath.rosters import rows

_MOST_UNPACKED_BYTES = 60_000_000
_MOST_TAGS = 3_000_000
_MOST_PARTS = 2_000
_LAST_ROW = 2 * rows.MOST_ROWS
# Pictures, charts, pivot caches and the like are left behind.
_NEEDED = re.compile(
    r"mimetype|content\.xml|meta-inf/manifest\.xml|_rels/\.rels"
    r"|xl/(?:_rels/|worksheets/|chartsheets/)?[^/]+\.(?:xml|rels)"
)
_ADDRESS = re.compile(r"([A-Z]{1,3})([0-9]{1,10})")
_NUMBER_CELL = re.compile(rb'(<c(?: r="\w+")? s="(\d+)")(?: t="n")?>(?:<f[^<]*+(?:</f>)?)?<v>([-\d.E]{1,30})</v>')
_ODS_PERCENTAGE = re.compile(rb'office:value-type="percentage" office:value="[^"]*"')
# The row and column of its first cell and of its last, counted from 0.
Merge = tuple[tuple[int, int], tuple[int, int]]


def vetted(data: bytes, source: str) -> tuple[bytes, dict[str, list[Merge]]]:
    """A workbook of only the parts that were measured, so that the reader can meet nothing else.

    With it come the merged cells of each sheet of an .ods, which the reader gives only for an .xlsx.
    """
    survey = _Survey(source)
    copy = io.BytesIO()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as unpacked:
            for name, part in _parts(packed, source).items():
                with packed.open(part) as file:
                    content = file.read(part.file_size)
                if name != "mimetype":
                    survey.measure(content)
                unpacked.writestr(name, survey.with_percentages(content))
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, ValueError, LookupError, RuntimeError):
        raise unreadable(source) from None
    return copy.getvalue(), survey.merges


def unreadable(source: str) -> Refusal:
    return Refusal(f"{source} is damaged, or is not an .xlsx or .ods workbook. Save it again as one, or as CSV.")


def _too_much(source: str) -> Refusal:
    return Refusal(f"{source} unpacks to more than the limit. Copy the list to a new workbook, or save it as CSV.")


def _parts(packed: zipfile.ZipFile, source: str) -> dict[str, zipfile.ZipInfo]:
    """By name, with the styles and shared strings before the sheets that use them."""
    named = {part.filename.replace("\\", "/"): part for part in packed.infolist()}
    names = sorted((name for name in named if _NEEDED.fullmatch(name.lower())), key=lambda name: name.count("/"))
    if len(names) > _MOST_PARTS or sum(named[name].file_size for name in names) > _MOST_UNPACKED_BYTES:
        raise _too_much(source)
    if any(named[name].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for name in names):
        raise unreadable(source)
    return {name: named[name] for name in names}


class _Survey:
    """Follows the cells of either format, and refuses once they reach too far or hold too much."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.tags = self.letters = self.earlier_cells = 0
        self.shared_lengths: list[int] = []
        # How far the sheet's filled cells reach, and the last row and column that the present cell covers.
        self.height = self.width = self.row = self.column = 0
        self.row_repeats = self.column_repeats = 1
        self.filled = self.is_shared = False
        self.length = 0
        self.digits = self.sheet = ""
        # The formats that are percentages, and the format of each style of cell.
        self.percent_formats, self.styles = {"9", "10"}, list[str]()
        self.merges: dict[str, list[Merge]] = {}

    def measure(self, xml: bytes) -> None:
        self.tags += xml.count(b"<")
        if self.tags > _MOST_TAGS:
            raise _too_much(self.source)
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._text
        parser.StartDoctypeDeclHandler = self._refuse_entities
        parser.Parse(xml, True)

    def with_percentages(self, xml: bytes) -> bytes:
        """The reader gives 25% as 0.25, with no sign of its format, so such a cell is made text."""

        def as_shown(cell: re.Match[bytes]) -> bytes:
            if self.percent_formats.isdisjoint(self.styles[int(cell[2]) : int(cell[2]) + 1]):
                return cell[0]
            return cell[1] + f' t="str"><v>{float(cell[3]) * 100:.6g}%</v>'.encode()

        return _NUMBER_CELL.sub(as_shown, _ODS_PERCENTAGE.sub(b'office:value-type="string"', xml))

    def _refuse_entities(self, *_: object) -> None:
        raise unreadable(self.source)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "c":
                self._begin_cell(1)
                self.is_shared = attributes.get("t") == "s"
                if "r" in attributes:
                    self.row, self.column = _position(attributes["r"])
            case "v" | "is" | "p":
                self.filled, self.digits = True, ""
            case "row":
                self.row = int(attributes.get("r", self.row + 1))
                self.column = 0
            case "table-cell" | "covered-table-cell":
                self._begin_cell(_count(attributes, "table:number-columns-repeated"))
                values = [text for name, text in attributes.items() if "value" in name or "formula" in name]
                self.filled, self.length = bool(values), sum(map(len, values))
                self._note_merge(attributes)
            case "table-row":
                self.row_repeats = _count(attributes, "table:number-rows-repeated")
                self.row += self.row_repeats
                self.column = 0
            case "s":
                self.length += _count(attributes, "text:c")
            case "numFmt" if attributes["formatCode"].endswith("0%"):
                self.percent_formats.add(attributes["numFmtId"])
            case "cellXfs":
                self.styles = []
            case "xf":
                self.styles.append(attributes.get("numFmtId", ""))
            case "si":
                self.length = 0
            case "sst" if int(attributes.get("uniqueCount", 0)) > rows.MOST_CELLS:
                raise _too_much(self.source)
            case "sheetData" | "table":
                self.earlier_cells += self.height * self.width
                self.height = self.width = self.row = 0
                self.sheet = attributes.get("table:name", "")

    def _note_merge(self, attributes: dict[str, str]) -> None:
        down = _count(attributes, "table:number-rows-spanned")
        across = _count(attributes, "table:number-columns-spanned")
        if down > 1 or across > 1:
            top, left = self.row - self.row_repeats, self.column - self.column_repeats
            self.merges.setdefault(self.sheet, []).append(((top, left), (top + down - 1, left + across - 1)))

    def _begin_cell(self, repeats: int) -> None:
        self.column += repeats
        self.column_repeats = repeats
        self.filled = self.is_shared = False
        self.length = 0

    def _text(self, text: str) -> None:
        self.length += len(text)
        if self.is_shared:
            self.digits += text

    def _end(self, tag: str) -> None:
        match tag.rpartition(":")[2]:
            case "si":
                self.shared_lengths.append(self.length)
            case "v" if self.is_shared and self.digits.strip():
                self.length += self.shared_lengths[int(self.digits)]
            case "c" | "table-cell" | "covered-table-cell" if self.filled:
                self._take_cell()

    def _take_cell(self) -> None:
        self.height = max(self.height, self.row)
        self.width = max(self.width, self.column)
        self.letters += self.length * self.row_repeats * self.column_repeats
        too_far = self.row > _LAST_ROW or self.column > rows.MOST_COLUMNS
        if too_far or self.earlier_cells + self.height * self.width > rows.MOST_CELLS:
            raise Refusal(
                f"{self.source} has something in cell {_address(self.row, self.column)}, which takes it past the limit "
                f"of {rows.MOST_ROWS:,} rows, {rows.MOST_COLUMNS} columns or {rows.MOST_CELLS:,} cells. "
                "Delete what lies outside the list, or split it."
            )
        if self.letters > rows.MOST_BYTES:
            raise _too_much(self.source)


def _count(attributes: dict[str, str], name: str) -> int:
    count = int(attributes.get(name, 1))
    if count < 0:
        raise ValueError(name)
    return count


def _position(address: str) -> tuple[int, int]:
    found = _ADDRESS.fullmatch(address.upper())
    if not found:
        raise ValueError(address)
    column = 0
    for letter in found[1]:
        column = 26 * column + ascii_uppercase.index(letter) + 1
    return int(found[2]), column


def _address(row: int, column: int) -> str:
    letters = ""
    while column:
        column, place = divmod(column - 1, 26)
        letters = ascii_uppercase[place] + letters
    return f"{letters}{row}"[:20]
