"""What a column's heading means, however a person or a spreadsheet spelled it."""

import re
from collections.abc import Iterable, Mapping
from enum import Enum
from functools import cache
from typing import Literal, NamedTuple

from aftermath.engine.characters import sheets
from aftermath.engine.declare.values import OutOf
from aftermath.engine.play import Play
from aftermath.engine.text import fold

Part = Literal["value", "current", "maximum"]
_LONGEST = 100
_PARTS: dict[Part, re.Pattern[str]] = {
    "maximum": re.compile(r"(?:maximum|max|total|full)(.+)|(.+?)(?:maximum|max|cap|total)"),
    "current": re.compile(r"(?:current|curr?|remaining)(.+)|(.+?)(?:current|curr?|now|left|remaining)"),
    "value": re.compile(r"(?:average|avg)(.+)|(.+?)(?:score|value|average|avg|die|display)"),
}
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")


class Role(Enum):
    """What a column is for in any game, with its spellings."""

    NAME = "name names character characters charactername charname fullname who combatant"
    # These two hold the names if no other column does, and otherwise mark a side.
    NPC = (
        "npc npcs npcname isnpc monster monsters monstername creature creatures creaturename enemy enemies enemyname "
        "foe foes adversary adversaries opponent opponents villain villains beast beasts mob mobs"
    )
    PC = "pc pcs pcname ispc playercharacter playercharacters hero heroes heroname partymember partymembername"
    # It holds the names only if no other column can.
    PLAYER = "player players playername"
    TYPE = "type kind creaturetype monstertype npctype enemytype"
    SIDE = "side role pcnpc npcpc pcornpc category team faction allegiance"
    CHALLENGE = "cr challenge challengerating threat threatlevel"
    COUNT = "count qty quantity howmany appearing noappearing numberappearing"
    # What the GM says of a column that is to be left out.
    SKIP = "skip"
    # A count, or the number of the row.
    NUMBER = "# number num no amount x"


_ROLES = {spelling: role for role in Role for spelling in role.value.split()}
NAMING = (Role.NAME, Role.NPC, Role.PC, Role.PLAYER)
# What the GM can say that a column is, besides a field.
_NO_FIELD = {
    "own": "A field of your own, named as the column is.",
    "skip": "It is left out.",
    "name": "Their name.",
    "count": "How many NPCs.",
    "side": "PC, NPC, foe, ally or neutral.",
}


class Meaning(NamedTuple):
    """A field's name, and which part of its value the column holds."""

    field: str
    part: Part = "value"


class Headings:
    def __init__(self, view: Play, told: Mapping[str, str]) -> None:
        """`told` has what the GM says that some columns are, by heading."""
        fields = [field for field in view.game.fields if not field.correction and field.name != "side"]
        self.required = {field.name for field in fields if field.required}
        # A table with none of these holds no sheets.
        self.telling = self.required | {field.name for field in fields if field.enough_for_npc}
        self._known = {letters(name): field.name for field in fields for name in (field.name, *field.aliases)}
        if "hp" in self._known:
            self._known["hitpoints"] = self._known["hp"]
        self._told = {_readings(heading)[0]: word.strip() for heading, word in told.items()}
        pools = [field.name for field in fields if isinstance(field.reads, OutOf)]
        names = [*sheets.new_fields(view), *(f"{part}-{pool}" for pool in pools for part in ("max", "current"))]
        self.choices = _NO_FIELD | {name: f"It fills in {name}." for name in names if name not in _NO_FIELD}
        # A bestiary asks about the same hundred headings for each of its entries.
        self.meaning, self.role = cache(self._meaning), cache(self._role)

    def told(self, heading: str) -> str:
        return self._told.get(_readings(heading)[0], "")

    def name_of(self, heading: str) -> str:
        told = self.told(heading)
        return heading if told in ("", "own") else told

    def _role(self, heading: str) -> Role | None:
        return next((_ROLES[key] for key in _readings(self.told(heading) or heading) if key in _ROLES), None)

    def _meaning(self, heading: str) -> Meaning | None:
        for key in _readings(self.told(heading) or heading):
            if key in self._known:
                return Meaning(self._known[key])
            for part, pattern in _PARTS.items():
                found = pattern.fullmatch(key)
                if found and (field := self._known.get(found[1] or found[2])):
                    return Meaning(field, part)
        return None

    def fields(self, headings: Iterable[str]) -> set[str]:
        return {meaning.field for heading in headings if (meaning := self.meaning(heading))}

    def are_enough(self, fields: set[str]) -> bool:
        return fields >= self.required or bool(fields & self.telling - self.required)


def letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", fold(heading[:_LONGEST]))


def _readings(heading: str) -> tuple[str, str]:
    """Whole, and without what it has in brackets."""
    return letters(heading) or heading, letters(_ASIDE.sub("", heading[:_LONGEST]))
