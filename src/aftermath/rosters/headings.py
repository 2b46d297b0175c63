"""What a column's heading means, however a person or a spreadsheet spelled it."""

import re
from collections.abc import Iterable
from enum import Enum
from functools import lru_cache
from typing import Literal, NamedTuple

from aftermath.engine.game import Game
from aftermath.engine.text import fold

Part = Literal["value", "current", "maximum"]
_LONGEST = 100
_PARTS: dict[Part, re.Pattern[str]] = {
    "maximum": re.compile(r"(?:maximum|max|total|full)(.+)|(.+?)(?:maximum|max|cap|total)"),
    "current": re.compile(r"(?:current|curr?|remaining)(.+)|(.+?)(?:current|curr?|now|left|remaining)"),
    "value": re.compile(r"(?:average|avg)(.+)|(.+?)(?:score|value|average|avg|die)"),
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
    PC = "pc pcs pcname ispc playercharacter playercharacters hero heroes heroname"
    TYPE = "type kind creaturetype monstertype npctype enemytype"
    SIDE = "side role pcnpc npcpc pcornpc category team faction allegiance"
    CHALLENGE = "cr challenge challengerating threat threatlevel"
    COUNT = "count qty quantity howmany appearing noappearing numberappearing"
    # A count, or the number of the row.
    NUMBER = "# number num no amount x"


_ROLES = {spelling: role for role in Role for spelling in role.value.split()}
NAMING = (Role.NAME, Role.NPC, Role.PC)


class Meaning(NamedTuple):
    """A field's name, and which part of its value the column holds."""

    field: str
    part: Part = "value"


class Headings:
    def __init__(self, game: Game) -> None:
        fields = [field for field in game.fields if not field.correction and field.name not in _ROLES]
        self.required = {field.name for field in fields if field.required}
        # A table with none of these holds no sheets.
        self.telling = self.required | {field.name for field in fields if field.enough_for_npc}
        self._known = {letters(name): field.name for field in fields for name in (field.name, *field.aliases)}
        if "hp" in self._known:
            self._known["hitpoints"] = self._known["hp"]

    def meaning(self, heading: str) -> Meaning | None:
        for key in _readings(heading[:_LONGEST]):
            if key in self._known:
                return Meaning(self._known[key])
            for part, pattern in _PARTS.items():
                found = pattern.fullmatch(key)
                if found and (field := self._known.get(found[1] or found[2])):
                    return Meaning(field, part)
        return None

    def fields(self, headings: Iterable[str]) -> set[str]:
        return {meaning.field for heading in headings if (meaning := self.meaning(heading))}

    def are_telling(self, headings: Iterable[str]) -> bool:
        return bool(self.fields(headings) & self.telling)


def role_of(heading: str) -> Role | None:
    return next((_ROLES[key] for key in _readings(heading[:_LONGEST]) if key in _ROLES), None)


def letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", fold(heading[:_LONGEST]))


@lru_cache(maxsize=4096)
def _readings(heading: str) -> tuple[str, str]:
    """Whole, and without what it has in brackets."""
    return letters(heading) or heading, letters(_ASIDE.sub("", heading))
