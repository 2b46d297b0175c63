"""Bringing a roster in: all of it, as one step, or none."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from aftermath.engine import limits
from aftermath.engine.characters import joining, own_fields
from aftermath.engine.characters.enrolment import Listed, enrol
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal, noting
from aftermath.engine.text import did_you_mean, excerpt, listed, plural, slug
from aftermath.language.recorded import Line
from aftermath.rosters import formats
from aftermath.rosters.bestiary import names, save_templates, template_of
from aftermath.rosters.cells import Cells, read_count
from aftermath.rosters.extras import Extras
from aftermath.rosters.headings import Headings, letters
from aftermath.rosters.rows import MOST_ROWS, BadRoster, Side, too_large
from aftermath.rosters.sheets import Reader, Sheet
from aftermath.rosters.sides import Claim
from aftermath.table import Receipt, Table

# More rows than this are unlikely to be a party.
LARGEST_PARTY = 12
_MOST_REMARKS = 20
_OWN = "a field of your own"
_IF_MERGED = "If the cells were once merged, undo, and fill in every row."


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
    if data is None:
        data = formats.content_of(path)
    roster = Import(table.view, path, data, encoding, told, for_table=side != "templates")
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
        self.sheets = [sheet for reader in readers for sheet in reader.sheets(self.mistakes)]
        self._extras = Extras(view, headings, self.sheets)
        if len({*map(slug, self._extras.labels.values()), *own_fields.defined(view)}) > limits.OWN_FIELDS:
            self.mistakes.append(
                f"its {roster.term}s: They are past the limit of {limits.OWN_FIELDS} fields. Skip some."
            )
        self.remarks = roster.remarks[:_MOST_REMARKS]
        if len(roster.remarks) > _MOST_REMARKS:
            self.remarks.append(f"There are {len(roster.remarks) - _MOST_REMARKS:,} more like these.")
        if fillers := [place for reader in readers for place in reader.fillers]:
            self.remarks.append(f"Passed over, with no name and no sheet: {listed(fillers, most=5)}.")

    def readings(self) -> list[Reading]:
        """How each column that holds anything was read."""
        found = {}
        for reader in self._readers:
            for heading in reader.columns.held:
                if cells := reader.columns.filled(heading):
                    read_as = self._read_as(reader, heading)
                    nearest = self._extras.nearest(heading) if read_as == _OWN else ""
                    found[heading] = Reading(heading, cells[0], read_as, nearest)
        return list(found.values())

    def _read_as(self, reader: Reader, heading: str) -> str:
        columns = reader.columns
        if meaning := columns.meanings.get(heading):
            return meaning.field if meaning.part == "value" else f"{meaning.part} {meaning.field}"
        groups = {
            "name": columns.names,
            "count": columns.counts,
            "a skill": self._extras.skills,
            "left out": columns.skipped,
        }
        is_side = heading in columns.roles and all(
            reader.sides.is_mark(heading, cell) for cell in columns.filled(heading)
        )
        return next((word for word, group in groups.items() if heading in group), "side" if is_side else _OWN)

    def claiming(self, *claims: Claim) -> list[Sheet]:
        return [sheet for sheet in self.sheets if sheet.claim in claims]

    @property
    def undecided(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets if not sheet.claim.says]

    def apply(self, table: Table, side: Side | None, replace: bool = False) -> Receipt:
        mistakes = list(self.mistakes)
        to_prepare = [sheet for sheet in self.sheets if side == "templates" and sheet.claim is not Claim.PC]
        arriving = self.claiming(Claim.PC) if side == "templates" else self.sheets
        sizes = [self._size(sheet, side, mistakes) for sheet in arriving]
        self._require_room(sum(sizes))
        if side is None:
            mistakes += [sheet.doubt for sheet in self.claiming(Claim.UNCLEAR)]
            guessed = len(self.claiming(Claim.SILENT, Claim.LIKELY_NPC))
            if guessed > LARGEST_PARTY and not mistakes:
                raise Refusal(
                    f"{self.source} has {guessed:,} rows that do not say whose side they are on. "
                    "Add --party, --npcs or --templates."
                )
        entries = []
        for sheet in to_prepare:
            with noting(mistakes, sheet.place):
                entries.append(template_of(self._cells, sheet, self._extras.typed(sheet)))
        summary = f"Imported {plural(sum(sizes), 'character')} from {self.source}"

        line = Line(do="import", words={"file": self.source})

        def add_all(play: Play) -> None:
            joining.require_room(play, sum(sizes))
            absent = []
            for sheet, size in zip(arriving, sizes, strict=True):
                if not size:
                    absent.append(sheet.place)
                    continue
                with noting(mistakes, sheet.place):
                    fields = self._extras.typed(sheet)
                    row = Listed(name=sheet.name, fields=fields, npcs=size if _is_npc(sheet, side) else 0)
                    line.roster.append(row)
                    enrol(play, row)
            if mistakes:
                raise BadRoster(self.source, mistakes)
            if arriving:
                play.replies += [f"{summary}.", *self._about_sides(arriving, side)]
            if entries:
                play.replies += save_templates(play, entries, self.source, replace)
            if absent:
                play.replies.append(f"Passed over, with a count of 0: {listed(absent, most=5)}.")
            play.replies += [*self.remarks, *self._extras.remarks()]
            play.replies += [
                f'Did you mean {near}? Import it with --column "{excerpt(heading)}={near}".'
                for heading in self._extras.labels
                if (near := self._extras.nearest(heading)) and self.headings.told(heading) != "own"
            ]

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

    def _about_sides(self, arriving: list[Sheet], side: Side | None) -> Iterator[str]:
        if side is None and (silent := self.claiming(Claim.SILENT)):
            yield (
                f"Joined the party, where the players see their numbers: {names(silent)}. "
                "If that is wrong, undo, and import with --npcs or --templates."
            )
        if side is None and (likely := self.claiming(Claim.LIKELY_NPC)):
            yield (
                f"Taken for NPCs, since the list looks like one of monsters: {names(likely)}. "
                "If that is wrong, undo, and import with --party."
            )
        if side == "party" and (npcs := self.claiming(Claim.NPC)):
            yield f"NPCs, as the file says: {names(npcs)}."
        if side in ("npcs", "templates") and (party := self.claiming(Claim.PC)):
            yield f"Joined the party, as the file says: {names(party)}."
        # CSV keeps a merged cell only in its first row.
        if joined := [sheet for sheet in arriving if sheet.below_npc and not _is_npc(sheet, side)]:
            yield f"In the party, with an empty cell below an NPC's: {names(joined)}. {_IF_MERGED}"
        if shown := [sheet for sheet in arriving if sheet.below_hidden]:
            yield f"Not hidden, with an empty cell below a hidden one's: {names(shown)}. {_IF_MERGED}"


def _is_npc(sheet: Sheet, side: Side | None) -> bool:
    if sheet.claim.says or side is None:
        return sheet.claim in (Claim.NPC, Claim.LIKELY_NPC)
    return side != "party"
