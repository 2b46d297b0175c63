"""Whether a row is a player character or an NPC, as far as the file says."""

import re
from collections.abc import Mapping
from enum import IntEnum, auto

from aftermath.engine.characters.sheets import SIDE
from aftermath.engine.text import excerpt
from aftermath.rosters.headings import Role, letters


class Claim(IntEnum):
    """Where a row has several, the first of these counts."""

    PC = auto()
    NPC = auto()
    # The rest do not say, so the GM's choice of side covers them.
    LIKELY_NPC = auto()
    # Another word, in a column where other rows say PC or NPC; or no side, below an NPC's.
    UNCLEAR = auto()
    SILENT = auto()

    @property
    def says(self) -> bool:
        return self in (Claim.PC, Claim.NPC)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


YES = _words("yes y x true on 1 ✓ ✔ ✔️ ✅ ☑ [x]")
_NO = _words("no n false off 0 ☐ ❌ []")
_SIDES = {letters(word): side for word, side in SIDE.aliases.items()} | dict.fromkeys(
    _words("bestiary encounter encounters"), "foe"
)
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


def names_a_side(title: str) -> str:
    """The side, if it is just `Monsters`, `Friendly NPCs` or `The party`, with no more to it."""
    return _SIDES.get(re.sub("^the|(?<=.{4})npcs?$", "", letters(title)), "")


def sides_in(title: str) -> set[str]:
    return {_SIDES[word] for word in _words_in(title) if word in _SIDES}


def is_telling(title: str) -> bool:
    return bool(names_a_side(title) or sides_in(title) - {"party"})


class Sides:
    """Reads the rows of one table. A row is given as its cells by heading."""

    def __init__(
        self, titles: tuple[str, ...], naming: Role | None, roles: Mapping[str, Role], held: Mapping[str, list[str]]
    ) -> None:
        self._roles = {heading: role for heading, role in roles.items() if role not in (Role.COUNT, Role.SKIP)}
        self._of_table = _of_headings(naming, titles)
        self.mentions_party = {"party"} in map(sides_in, titles)
        self._title = titles[-1:]
        # The cells of each telling column that name a side and say nothing more, and so are not worth a field.
        self.marks = {
            heading: {cell: claim for cell in {*held[heading]} if (claim := _marked(heading, role, cell))}
            for heading, role in self._roles.items()
        }
        # What each of its cells claims. An empty cell is "".
        self._of_cells = {
            heading: _of_column(heading, role, {*held[heading]}, self.marks[heading])
            for heading, role in self._roles.items()
        }

    def claim(self, row: Mapping[str, str], several: bool, npcs_above: Mapping[str, str]) -> Claim:
        """The row's own word comes first, and then the table's. Of two guesses, NPC is the safer."""
        claims = [of_cell[row.get(heading, "")] for heading, of_cell in self._of_cells.items()]
        if any(self._roles[heading] in (Role.SIDE, Role.TYPE) for heading in npcs_above):
            claims.append(Claim.UNCLEAR)
        marks = self._marks_in(row)
        if self.claiming(Claim.NPC, marks):
            return Claim.NPC
        is_monster = Claim.NPC in (self._of_table, *claims)
        if marks:
            # In some bestiaries NPC means a named person, so every other monster has a no there.
            is_doubted = (is_monster or Claim.LIKELY_NPC in claims) and _NO.issuperset(map(_tick, marks.values()))
            return Claim.LIKELY_NPC if is_doubted else Claim.PC
        if several or is_monster:
            return Claim.NPC
        if self._of_table is Claim.PC and Claim.UNCLEAR in claims:
            return Claim.UNCLEAR
        return min([self._of_table, *claims])

    def friendly(self, row: Mapping[str, str]) -> dict[str, str]:
        """The `side` of an ally or a neutral, by the row's own word or else by its title."""
        words = (word for word in (*self._marks_in(row).values(), *self._title) if not letters(word).startswith("npc"))
        side = next(filter(None, map(names_a_side, words)), "")
        return {"side": side} if side in ("ally", "neutral") else {}

    def claiming(self, claim: Claim, cells: Mapping[str, str]) -> dict[str, str]:
        return {heading: cell for heading, cell in cells.items() if self._of_cells.get(heading, {}).get(cell) is claim}

    def doubt(self, row: Mapping[str, str], npcs_above: Mapping[str, str]) -> tuple[str, str]:
        """The column that leaves a row's side unclear, and why."""
        for heading, cell in self.claiming(Claim.UNCLEAR, row).items():
            return heading, f"{excerpt(cell)} is no side. Write PC, NPC, ally or neutral."
        heading, cell = min(npcs_above.items())
        return heading, f"It is empty below {excerpt(cell)}, as if the two were once merged. Write PC or NPC."

    def _marks_in(self, row: Mapping[str, str]) -> dict[str, str]:
        return {heading: row[heading] for heading, marks in self.marks.items() if row.get(heading) in marks}


def _words_in(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text[:200].casefold()))


def _tick(cell: str) -> str:
    return cell.casefold().replace(" ", "")


def _of_headings(naming: Role | None, titles: tuple[str, ...]) -> Claim:
    if naming is Role.NPC:
        return Claim.NPC
    # Only the nearest title can claim a table for the party: a page about the party also lists whom they fought.
    if naming in (Role.PC, Role.PLAYER) or (titles and names_a_side(titles[-1]) == "party"):
        return Claim.PC
    for title in reversed(titles):
        if names_a_side(title) == "party" or sides_in(title) == {"party"}:
            break
        if sides_in(title):
            return Claim.NPC if names_a_side(title) else Claim.LIKELY_NPC
    return Claim.SILENT


def _marked(heading: str, role: Role, cell: str) -> Claim | None:
    # Foundry's word for one of the party.
    if side := "party" if letters(cell) == "character" else names_a_side(cell):
        return Claim.PC if side == "party" else Claim.NPC
    if role in (Role.PC, Role.NPC) and _tick(cell) in YES | _NO:
        if (role is Role.NPC) == (_tick(cell) in YES):
            return Claim.NPC
        # Someone who is no Villain need not be a player character.
        return Claim.PC if role is Role.PC or _asks_npc(heading) else None
    return None


def _asks_npc(heading: str) -> bool:
    return letters(heading) in ("npc", "isnpc")


def _of_column(heading: str, role: Role, cells: set[str], marks: dict[str, Claim]) -> dict[str, Claim]:
    """What each cell claims: by its own word, or else, if it is blank or another word, by the rest of its column."""
    others = {cell for cell in cells - marks.keys() if role is not Role.NPC or _tick(cell) not in _NO}
    creatures = list(filter(_is_creature, others)) if role in (Role.TYPE, Role.SIDE) else []
    # Such types are likelier a bestiary's than a party's, and that guess shows the players nothing.
    are_unfamiliar = role is Role.TYPE and others and not any(_words_in(cell) & _FOLK for cell in others)
    lists_monsters = Claim.PC not in marks.values() and (creatures or are_unfamiliar)
    other = Claim.UNCLEAR if marks or _asks_npc(heading) else Claim.SILENT
    if lists_monsters or role is Role.CHALLENGE or (role is Role.NPC and other is Claim.SILENT):
        other = Claim.LIKELY_NPC
    blank_is_npc = (role is Role.PC and marks) or (role is Role.TYPE and lists_monsters)
    claims = dict.fromkeys(["", *cells], Claim.LIKELY_NPC if blank_is_npc else Claim.SILENT)
    return claims | dict.fromkeys(others, other) | marks | dict.fromkeys(creatures, Claim.NPC)


def _is_creature(cell: str) -> bool:
    """`Large undead` is one, and `Beast master` may not be."""
    words = _words_in(cell)
    return any({word, word.removesuffix("s")} & _CREATURES for word in words) and not words & _FOLK
