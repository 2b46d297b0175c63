"""Whether a row is a player character or an NPC, as far as the file says."""

import re
from enum import IntEnum, auto

from aftermath.rosters.cells import is_blank
from aftermath.rosters.columns import Columns
from aftermath.rosters.headings import Role, letters
from aftermath.rosters.rows import Cell, Listing, Row


class Claim(IntEnum):
    """Where a row has several, the first of these counts."""

    PC = auto()
    NPC = auto()
    # The rest do not say, so the GM's choice of side covers them.
    LIKELY_NPC = auto()
    # Blank in a column that marks the NPCs.
    UNMARKED = auto()
    # Another word, in a column where other rows say PC or NPC; or no side, below an NPC's.
    UNCLEAR = auto()
    SILENT = auto()

    @property
    def says(self) -> bool:
        return self in (Claim.PC, Claim.NPC)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_YES = _words("yes y x true on 1 ✓ ✔ ✔️ ✅ ☑ [x]")
_NO = _words("no n false off 0 ☐ ❌ []")
_PCS = _words("pc pcs player players playercharacter playercharacters party partymembers")
_MANY_NPCS = _words(
    "npcs monsters creatures enemies foes adversaries opponents villains hostiles beasts minions bosses mobs "
    "hirelings allies bestiary encounter encounters nonplayercharacters"
)
_ALLIES = _words("ally allies allied friend friendly hireling hirelings henchman henchmen")
_NEUTRALS = _words("neutral neutrals bystander bystanders prisoner prisoners")
_NPCS = (
    _MANY_NPCS
    | _ALLIES
    | _NEUTRALS
    | _words(
        "npc nonplayercharacter monster creature enemy foe adversary opponent villain hostile minion boss mob mook"
    )
)
_SIDES = _PCS | _NPCS
_CREATURES = _words(
    "aberration abomination angel animal apparition beast bird celestial construct critter daemon demon devil "
    "dinosaur dragon drake elemental fey fiend fungus ghost giant goblinoid golem horror insect lycanthrope monster "
    "monstrosity monstrous ooze outsider plant reptile shapechanger spirit swarm undead vermin"
)
# What a party's own Type column holds: callings and peoples.
_FOLK = _words(
    "alchemist archer artificer assassin barbarian bard caster cleric druid fighter healer hunter knight mage "
    "magician martial master melee monk paladin priest ranged ranger rogue scholar scout slayer soldier sorcerer "
    "hero adventurer support tank thief warlock warrior witch wizard "
    "dragonborn dwarf elf gnome halfling hobbit human tiefling"
)


def names_a_side(title: str) -> bool:
    """It is just `Monsters` or `The party`, with no more to it."""
    return _title_key(title) in _SIDES


class Sides:
    """Reads the rows of one table."""

    def __init__(self, listing: Listing, columns: Columns) -> None:
        self.columns = columns
        # Whatever its heading, a column that holds nothing but the names of sides gives them.
        for heading in columns.unclaimed:
            if (cells := columns.filled(heading)) and all(map(names_a_side, cells)):
                columns.roles[heading] = Role.SIDE
        self._of_table = _of_headings(columns.naming, listing.titles)
        self._title = listing.titles[-1] if listing.titles else ""
        # What each cell of each telling column claims. An empty cell is "".
        self._of_cells = {
            heading: _of_column(heading, role, columns.filled(heading))
            for heading, role in columns.roles.items()
            if role not in (Role.COUNT, Role.NUMBER)
        }

    def claim(self, row: Row, several: bool, gaps: list[Cell]) -> Claim:
        """The row's own word comes first, and then the table's. Of two guesses, NPC is the safer.

        `gaps` are the cells that mark an NPC above an empty one of this row's, as a merged cell does once it is CSV.
        """
        cells = {heading: cell for heading, cell in row.cells if heading in self._of_cells and not is_blank(cell)}
        claims = {heading: of_cell[cells.get(heading, "")] for heading, of_cell in self._of_cells.items()}
        for heading, _ in gaps:
            if claims[heading] is Claim.SILENT and self.columns.roles[heading] in (Role.SIDE, Role.TYPE):
                claims[heading] = Claim.UNCLEAR
        marks = {cell: claims[heading] for heading, cell in cells.items() if self.is_mark(heading, cell)}
        if Claim.NPC in marks.values():
            return Claim.NPC
        if any(letters(cell) in _PCS for cell in marks):
            return Claim.PC
        is_monster = Claim.NPC in (self._of_table, *claims.values())
        if Claim.PC in marks.values():
            # In some bestiaries NPC means a named person, so every other monster has a no there.
            return Claim.LIKELY_NPC if is_monster or Claim.LIKELY_NPC in claims.values() else Claim.PC
        if several or is_monster:
            return Claim.NPC
        if self._of_table is Claim.PC and Claim.UNCLEAR in claims.values():
            return Claim.UNCLEAR
        return min([self._of_table, *claims.values()])

    def friendly(self, row: Row) -> dict[str, str]:
        """The `side` of an ally or a neutral, by the row's own word or else by its title."""
        marks = [cell for heading, cell in row.cells if heading in self._of_cells and self.is_mark(heading, cell)]
        for key in map(_title_key, [*marks, self._title]):
            if key in _ALLIES or key in _NEUTRALS:
                return {"side": "ally" if key in _ALLIES else "neutral"}
            if key in _SIDES and not key.startswith("npc"):
                break
        return {}

    def is_mark(self, heading: str, cell: str) -> bool:
        """It names a side and says nothing more, so it is not worth a field."""
        return _marked(heading, self.columns.roles[heading], cell) is not None

    def claiming(self, claim: Claim, cells: list[Cell]) -> list[Cell]:
        return [cell for cell in cells if self._of_cells.get(cell.heading, {}).get(cell.text) is claim]


def _title_key(title: str) -> str:
    return letters(title).removeprefix("the")


def _words_in(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text[:200].casefold()))


def _of_headings(naming: Role | None, titles: tuple[str, ...]) -> Claim:
    if naming is Role.NPC:
        return Claim.NPC
    # Only the nearest title can claim a table for the party: a page about the party also lists whom they fought.
    if naming in (Role.PC, Role.PLAYER) or (titles and _title_key(titles[-1]) in _PCS):
        return Claim.PC
    for title in reversed(titles):
        if _title_key(title) in _NPCS:
            return Claim.NPC
        if _words_in(title) & _MANY_NPCS:
            return Claim.LIKELY_NPC
        if _words_in(title) & _PCS:
            break
    return Claim.SILENT


def _marked(heading: str, role: Role, cell: str) -> Claim | None:
    if role is Role.CHALLENGE:
        return None
    tick = cell.casefold().replace(" ", "")
    if letters(cell) in _PCS or (role is Role.PC and tick in _YES):
        return Claim.PC
    if letters(cell) in _NPCS or (role is Role.NPC and tick in _YES) or (role is Role.PC and tick in _NO):
        return Claim.NPC
    if role is Role.NPC and tick in _NO:
        # Someone who is no Villain need not be a player character.
        return Claim.PC if _asks_npc(heading) else Claim.SILENT
    return None


def _asks_npc(heading: str) -> bool:
    return letters(heading) in ("npc", "isnpc")


def _of_column(heading: str, role: Role, cells: list[str]) -> dict[str, Claim]:
    """What each cell claims: by its own word, or else, if it is blank or another word, by the rest of its column."""
    marks = {cell: claim for cell in cells if (claim := _marked(heading, role, cell))}
    others = [cell for cell in cells if cell not in marks]
    creatures = list(filter(_is_creature, others)) if role in (Role.TYPE, Role.SIDE) else []
    marked = set(marks.values())
    other = blank = Claim.SILENT
    if role is Role.CHALLENGE:
        other = Claim.LIKELY_NPC
    elif role is Role.NPC and not marks:
        other = Claim.UNCLEAR if _asks_npc(heading) else Claim.LIKELY_NPC
    elif Claim.PC not in marked and (creatures or (role is Role.TYPE and _are_unfamiliar(others))):
        other = Claim.LIKELY_NPC
    elif marks:
        other = Claim.UNCLEAR
    if _asks_npc(heading) and Claim.NPC in marked:
        blank = Claim.UNMARKED
    elif (role is Role.PC and marks) or (role is Role.TYPE and other is Claim.LIKELY_NPC):
        blank = Claim.LIKELY_NPC
    return {"": blank} | dict.fromkeys(others, other) | marks | dict.fromkeys(creatures, Claim.NPC)


def _are_unfamiliar(types: list[str]) -> bool:
    """Such types are likelier a bestiary's than a party's, and that guess shows the players nothing."""
    return bool(types) and not any(_words_in(cell) & _FOLK for cell in types)


def _is_creature(cell: str) -> bool:
    """`Large undead` is one, and `Beast master` may not be."""
    words = _words_in(cell)
    return any(word.removesuffix("s") in _CREATURES or word in _CREATURES for word in words) and not words & _FOLK
