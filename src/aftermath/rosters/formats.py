"""Which reader a file needs, from its ending or else from what it holds."""

import re
from pathlib import Path

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt
from aftermath.rosters import documents, grids, json_rosters, markdown, rows, spreadsheets
from aftermath.rosters.headings import Headings
from aftermath.store import paths
from aftermath.store.userfiles import textfiles, tomlfiles

_WORKBOOKS = (".xlsx", ".xlsm", ".ods")
_MARKDOWN = (".md", ".markdown")
_SPREADSHEETS = (".csv", ".tsv")
_NOT_READ = {
    ".yaml": "YAML",
    ".yml": "YAML",
    ".jsonl": "JSON Lines",
    ".xml": "XML",
    ".html": "HTML",
    ".pdf": "PDF",
    ".docx": "Word's format",
    ".xls": "the old Excel format",
    ".xlsb": "Excel's binary format",
    ".numbers": "Numbers' format",
}
_CAMPAIGNS = (paths.CAMPAIGN_SUFFIX, paths.BACKUP_SUFFIX)
# Both an .xls and a workbook with a password begin so.
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_ZIP = b"PK\3\4"
_OPENING = 10_000
_JSON = re.compile(r'\s*+(?:\{|\[\s*+(?:\{|\]|\[\s*+"[^"\n]*+"\s*+,))')
_YAML = re.compile(r"(?:---\n|#.*+\n|\n)*+[ \t]*+(?:- +)?[\w -]++:(?: [^\n]*+)?\n[ \t]*+(?:- +)?[\w -]++:\s")
_TOML = re.compile(r'^\[[^\n]*+\n(?:#[^\n]*+\n|\n)*+[ \t]*+[\w"-]++ *+=', re.MULTILINE)


def is_known(path: Path) -> bool:
    """Its ending says that it is no campaign's export."""
    return path.suffix.casefold() in (*_WORKBOOKS, *_MARKDOWN, *_SPREADSHEETS, ".toml", *_NOT_READ, *_CAMPAIGNS)


def is_workbook(path: Path, data: bytes) -> bool:
    return data.startswith((_ZIP, COMPOUND_FILE)) or path.suffix.casefold() in _WORKBOOKS


def content_of(path: Path) -> bytes:
    source, suffix = excerpt(path.name), path.suffix.casefold()
    # Merely reading the open campaign's file would drop this process's locks on it.
    if suffix in _CAMPAIGNS:
        raise Refusal(
            f"{source} is a whole campaign. Copy it, ending in .aftermath, to the campaigns folder that "
            "aftermath paths shows."
        )
    if suffix in _NOT_READ:
        raise _not_read(source, _NOT_READ[suffix])
    return textfiles.read_bytes(path, rows.MOST_BYTES)


def read(path: Path, data: bytes, encoding: str | None, headings: Headings) -> rows.Roster:
    source, suffix = excerpt(path.name), path.suffix.casefold()
    if len(data) > rows.MOST_BYTES:
        raise Refusal(f"{source} is past the limit of {rows.MOST_BYTES // 1_000_000} MB.")
    if is_workbook(path, data):
        from aftermath.rosters import workbooks

        sheets, hidden = workbooks.sheets_of(data, source)
        roster = grids.roster_of(sheets, source, headings)
        roster.remarks.extend(rows.remarks({"Passed over, as hidden sheets: {}.": hidden}))
        return roster
    try:
        roster = _read_text(textfiles.text_of(data, source, encoding), source, suffix, headings)
    except RecursionError:
        raise Refusal(f"{source} is nested too deeply. Use one object for each character.") from None
    if not (encoding or data.isascii()) and textfiles.encoding_of(data) == "Windows-1252":
        roster.remarks.insert(0, "It was read as Windows-1252. If letters look wrong, save it as UTF-8 instead.")
    return roster


def _read_text(text: str, source: str, suffix: str, headings: Headings) -> rows.Roster:
    if not text.strip():
        raise Refusal(f"{source} is empty.")
    if suffix == ".json" or (suffix not in _MARKDOWN and _JSON.match(text)):
        return json_rosters.read(text, source, headings)
    # What it holds counts only where the ending does not say.
    opening = "" if suffix in _SPREADSHEETS + _MARKDOWN else text[:_OPENING]
    if suffix == ".toml" or _TOML.search(opening):
        return documents.read(tomlfiles.parse(text, source), source, headings)
    if suffix in _MARKDOWN or markdown.RULE.search(opening):
        return grids.roster_of(markdown.read(text, source), source, headings)
    if _YAML.match(opening) and "," not in text.rstrip().rpartition("\n")[2]:
        raise _not_read(source, "YAML")
    return spreadsheets.read(text, source, headings)


def _not_read(source: str, what: str) -> Refusal:
    return Refusal(f"{source}: a roster in {what} is not read. Save it as CSV, .xlsx, .ods, Markdown, JSON or TOML.")
