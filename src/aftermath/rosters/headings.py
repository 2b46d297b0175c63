"""What a column's heading means, however a person or a spreadsheet spelled it."""

import re
from typing import Literal, NamedTuple

from aftermath.engine.ruleset import Game
from aftermath.engine.text import fold

NAME, NPC = "name", "npc"
_OWN = dict.fromkeys(("name", "names", "character", "characters", "charactername", "pcname"), NAME) | dict.fromkeys(
    ("npc", "isnpc"), NPC
)
_MAXIMUM = re.compile(r"(?:maximum|max)(.+)|(.+?)(?:maximum|max|cap)")
_CURRENT = re.compile(r"(?:current|curr?)(.+)|(.+?)(?:current|now|score)")
_ASIDE = re.compile(r"\(.*?\)|\[.*?\]")


class Meaning(NamedTuple):
    """A field's name, or `NAME` or `NPC`; and whether the column holds its value or its maximum."""

    field: str
    part: Literal["value", "maximum"] = "value"


class Headings:
    def __init__(self, game: Game) -> None:
        fields = [field for field in game.fields if not field.correction]
        self._known = _OWN | {letters(name): field.name for field in fields for name in (field.name, *field.aliases)}

    def meaning(self, heading: str) -> Meaning | None:
        key = letters(heading[:100])
        if key in self._known:
            return Meaning(self._known[key])
        if field := self._qualified(_MAXIMUM, key):
            return Meaning(field, "maximum")
        if field := self._qualified(_CURRENT, key):
            return Meaning(field)
        bare = _ASIDE.sub("", heading[:100])
        return self.meaning(bare) if letters(bare) not in ("", key) else None

    def _qualified(self, pattern: re.Pattern[str], key: str) -> str | None:
        found = pattern.fullmatch(key)
        field = self._known.get(found[1] or found[2]) if found else None
        return None if field in (NAME, NPC) else field


def letters(heading: str) -> str:
    return re.sub(r"[\W_]", "", fold(heading))
