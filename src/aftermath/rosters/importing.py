"""Bringing a roster in: all of it, as one step, or none."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from aftermath.engine import limits
from aftermath.engine.characters import joining, own_fields
from aftermath.engine.characters.enrolment import Listed, enrol
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal, noting
from aftermath.engine.text import did_you_mean, excerpt, plural, slug
from aftermath.language.recorded import Line
from aftermath.rosters import formats
from aftermath.rosters.bestiary import save_templates, template_of
from aftermath.rosters.cells import Cells, read_count
from aftermath.rosters.extras import Extras
from aftermath.rosters.headings import Headings, letters
from aftermath.rosters.rows import MOST_ROWS, BadRoster, Side, remarks, too_large
from aftermath.rosters.sheets import Reader, Sheet
from aftermath.rosters.sides import Claim
from aftermath.table import Receipt, Table

# More rows than this are unlikely to be a party.
LARGEST_PARTY = 12
_OWN = "a field of your own"
_IF_MERGED = "If the cells were once merged, undo, and fill in every row."
_BELOW_NPC = "In the party, with an empty cell below an NPC's: {}. " + _IF_MERGED
_BELOW_HIDDEN = "Not hidden, with an empty cell below a hidden one's: {}. " + _IF_MERGED
_JOINED = (
    "Joined the party, where the players see their numbers: {}. "
    "If that is wrong, undo, and import with --npcs or --templates."
)
_TAKEN_FOR_NPCS = (
    "Taken for NPCs, since the list looks like one of monsters: {}. If that is wrong, undo, and import with --party."
)


def import_roster(
    table: Table,
    path: Path,
    encoding: str | None = None,
    side: Side | None = None,
    replace: bool = False,
    data: bytes | None = None,
    told: Mapping[str, str] = {},
) -> Receipt:
    """`data` is for a file that has been read already."""
    roster = Import(
        table.view, path, formats.content_of(path) if data is None else data, encoding, told, side != "templates"
    )
    return roster.apply(table, side, replace)


class Reading(NamedTuple):
    heading: str
    sample: str
    read_as: str
    # The field that it may have been meant for.
    nearest: str


class Import:
    """A file that has been read, and waits only for the side of the rows that do not say."""

    def __init__(
        self,
        view: Play,
        path: Path,
        data: bytes,
        encoding: str | None = None,
        told: Mapping[str, str] = {},
        for_table: bool = False,
    ) -> None:
        """If it is known to be `for_table`, a list too long for that is refused before its sheets are read."""
        self.source = excerpt(path.name)
        self._cells = Cells(view)
        self.headings = headings = Headings(view, told)
        roster = formats.read(path, data, encoding, headings)
        self._term = roster.term
        self._readers = readers = [Reader(listing, headings, self._cells, roster.term) for listing in roster.listings]
        found = [heading for reader in readers for heading in reader.columns.held]
        for heading in told:
            if letters(heading) not in map(letters, found):
                raise Refusal(f"{self.source} has no {roster.term} {excerpt(heading)}.{did_you_mean(heading, found)}")
        count = sum(len(reader.rows) for reader in readers)
        if not count:
            raise Refusal(f"{self.source} holds no characters. Give each a name, and the fields that add takes.")
        if count > MOST_ROWS:
            raise too_large(self.source)
        if for_table:
            self._require_room(count)
        self.mistakes: list[str] = []
        self.sheets = _sheets(readers, self.mistakes)
        self._extras = Extras(view, headings, self.sheets)
        if len({*map(slug, self._extras.labels.values()), *own_fields.defined(view)}) > limits.OWN_FIELDS:
            self.mistakes.append(
                f"its {roster.term}s: They are past the limit of {limits.OWN_FIELDS} fields. Skip some."
            )
        self.remarks = roster.remarks

    def readings(self) -> list[Reading]:
        """How each column that holds anything was read."""
        found = {}
        for reader in self._readers:
            for heading, cells in reader.columns.held.items():
                if cells:
                    read_as = self._read_as(reader, heading, cells)
                    nearest = self._extras.nearest(heading) if read_as == _OWN else ""
                    found[heading] = Reading(heading, cells[0], read_as, nearest)
        return list(found.values())

    def _read_as(self, reader: Reader, heading: str, cells: list[str]) -> str:
        if meaning := reader.columns.meanings.get(heading):
            return f"{meaning.part} {meaning.field}".removeprefix("value ")
        return "a skill" if heading in self._extras.skills else min(reader.use(heading, cell) for cell in cells) or _OWN

    def claiming(self, *claims: Claim) -> list[str]:
        return [sheet.name for sheet in self.sheets if sheet.claim in claims]

    @property
    def undecided(self) -> list[str]:
        return self.claiming(Claim.LIKELY_NPC, Claim.UNCLEAR, Claim.SILENT)

    def apply(self, table: Table, side: Side | None, replace: bool = False) -> Receipt:
        mistakes = list(self.mistakes)
        entries = []
        # Each with how many there are of them.
        arriving: list[tuple[Sheet, int]] = []
        for sheet in self.sheets:
            if side == "templates" and sheet.claim is not Claim.PC:
                with noting(mistakes, sheet.place):
                    entries.append(template_of(self._cells, sheet, self._extras.typed(sheet)))
            else:
                arriving.append((sheet, self._size(sheet, side, mistakes)))
        count = sum(size for _, size in arriving)
        self._require_room(count)
        if side is None:
            mistakes += [sheet.doubt for sheet in self.sheets if sheet.claim is Claim.UNCLEAR]
            guessed = len(self.undecided)
            if guessed > LARGEST_PARTY and not mistakes:
                raise Refusal(
                    f"{self.source} has {guessed:,} rows that do not say whose side they are on. "
                    "Add --party, --npcs or --templates."
                )
        summary = f"Imported {plural(count, 'character')} from {self.source}"
        line = Line(do="import", words={"file": self.source})

        def add_all(play: Play) -> None:
            joining.require_room(play, count)
            absent = []
            for sheet, size in arriving:
                if not size:
                    absent.append(sheet.place)
                    continue
                npcs = size if _is_npc(sheet, side) else 0
                line.roster.append(Listed(name=sheet.name, fields=self._extras.typed(sheet), npcs=npcs))
                with noting(mistakes, sheet.place):
                    enrol(play, line.roster[-1])
            if mistakes:
                raise BadRoster(self.source, mistakes)
            if arriving:
                play.replies += [f"{summary}.", *self._about_sides([sheet for sheet, _ in arriving], side)]
            if entries:
                play.replies += save_templates(play, entries, self.source, replace)
            play.replies += remarks({"Passed over, with a count of 0: {}.": absent})
            play.replies += self.remarks + self._extras.remarks()

        return table.act(summary, add_all, line)

    def _require_room(self, count: int) -> None:
        if count > limits.IN_PLAY:
            raise Refusal(
                f"{self.source} is past the limit of {limits.IN_PLAY} characters in play. "
                "Split it, or import it as templates (--templates)."
            )

    def _size(self, sheet: Sheet, side: Side | None, mistakes: list[str]) -> int:
        sizes = set()
        for heading, text in sheet.counts:
            with noting(mistakes, f"{sheet.place}, {self._term} {excerpt(heading)}"):
                sizes.add(read_count(text))
        if len(sizes) > 1:
            mistakes.append(f"{sheet.place}: It gives two counts. Keep one.")
        elif max(sizes, default=1) > 1 and not _is_npc(sheet, side):
            mistakes.append(f"{sheet.place}: A player character can't have a count. Give each their own row.")
        return max(sizes, default=1)

    def _about_sides(self, arriving: list[Sheet], side: Side | None) -> list[str]:
        if side is None:
            about = {_JOINED: self.claiming(Claim.SILENT), _TAKEN_FOR_NPCS: self.claiming(Claim.LIKELY_NPC)}
        elif side == "party":
            about = {"NPCs, as the file says: {}.": self.claiming(Claim.NPC)}
        else:
            about = {"Joined the party, as the file says: {}.": self.claiming(Claim.PC)}
        about[_BELOW_NPC] = [sheet.name for sheet in arriving if sheet.below_npc and not _is_npc(sheet, side)]
        about[_BELOW_HIDDEN] = [sheet.name for sheet in arriving if sheet.below_hidden]
        return remarks(about)


def _sheets(readers: list[Reader], mistakes: list[str]) -> list[Sheet]:
    """Where some table is the party's, the rows of the others are NPCs."""
    tables = {reader: reader.sheets(mistakes) for reader in readers}
    of_party = [reader for reader, sheets in tables.items() if any(sheet.claim is Claim.PC for sheet in sheets)]
    of_party = of_party or [reader for reader in readers if reader.sides.mentions_party][:1] or readers
    return [
        sheet if reader in of_party else sheet._replace(claim=Claim.NPC)
        for reader, sheets in tables.items()
        for sheet in sheets
    ]


def _is_npc(sheet: Sheet, side: Side | None) -> bool:
    if sheet.claim.says or side is None:
        return sheet.claim in (Claim.NPC, Claim.LIKELY_NPC)
    return side != "party"
