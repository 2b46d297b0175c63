"""Columns that are no field of the game's: skills where it takes any by name, and otherwise the GM's own fields."""

import re
from contextlib import suppress
from difflib import get_close_matches

from aftermath.engine import limits
from aftermath.engine.characters import own_fields, sheets
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt, masked, slug
from aftermath.rosters.headings import Headings, letters
from aftermath.rosters.rows import remarks
from aftermath.rosters.sheets import Sheet

_NEVER_SKILLS = re.compile(
    "notes?|id|row|index|level|lvl|tier|e?xp|experience|gold|gp|silver|page|source|size|speed|move|height|weight"
    "|ac|hd|hitdice|damage|session|armou?r|defen[cs]e|arrows"
)
_RANK = re.compile(r"\+?\d\d?(?:[.,]00?)?")
_MOST_SKILLS = 40


class Extras:
    def __init__(self, view: Play, headings: Headings, sheets: list[Sheet]) -> None:
        self.view, self.headings = view, headings
        columns: dict[str, set[str]] = {}
        for sheet in sheets:
            for heading, text in sheet.extras:
                columns.setdefault(heading, set()).add(text)
        self.skills: list[str] = []
        if view.rules.other_fields and sheets:
            base = {field.name: sheets[0].typed[field.name] for field in view.game.fields if field.required}
            self.skills = [each for each in columns if self._is_skill(each, columns[each], base)][:_MOST_SKILLS]
        # What each of the other columns is called as a field.
        self.labels = {heading: self._label(heading) for heading in columns if heading not in self.skills}
        self._keys = {heading: own_fields.key(label) for heading, label in self.labels.items()}
        self._long = [
            label for heading, label in self.labels.items() if max(map(len, columns[heading])) > limits.FIELD_LENGTH
        ]

    def typed(self, sheet: Sheet) -> dict[str, str]:
        """All of a sheet's fields. Two cells under one heading make one text."""
        typed = dict(sheet.typed)
        for heading, text in sheet.extras:
            key = self._keys.get(heading) or slug(self.headings.name_of(heading))
            typed[key] = masked(f"{typed[key]}; {text}" if key in typed else text)[: limits.FIELD_LENGTH]
        return typed

    def nearest(self, heading: str) -> str:
        """The field of the game's that the heading may be a misspelling of."""
        fields = [field.name for field in self.view.rules.fields if not field.correction]
        return "".join(get_close_matches(slug(self._label(heading)), fields, n=1, cutoff=0.8))

    def remarks(self) -> list[str]:
        about = {
            "Kept as fields of your own: {}.": [*dict.fromkeys(self.labels.values())],
            "Each read as a skill: {}.": [*map(excerpt, self.skills)],
            f"Cut to {limits.FIELD_LENGTH:,} characters: {{}}.": self._long,
        }
        return remarks(about) + [
            f'Did you mean {near}? Import it with --column "{excerpt(heading)}={near}".'
            for heading in self.labels
            if (near := self.nearest(heading)) and self.headings.told(heading) != "own"
        ]

    def _label(self, heading: str) -> str:
        words = " ".join(re.findall(r"[^\W_]+", self.headings.name_of(heading)[: limits.NAME_LENGTH - 10]))
        words = words if words[:1].isalpha() else f"Column {words}".strip()
        return f"{words} note" if own_fields.why_not(self.view, words) else words

    def _is_skill(self, heading: str, texts: set[str], base: dict[str, str]) -> bool:
        """The rules take its heading as one, and every cell as a rank."""
        name = self.headings.name_of(heading)
        is_own = self.headings.told(heading) == "own" or sheets.find_field(self.view, name)
        if is_own or self.headings.role(heading) or _NEVER_SKILLS.fullmatch(letters(name)):
            return False
        with suppress(Refusal):
            return all(
                _RANK.fullmatch(text) and self.view.rules.create(sheets.read_fields(self.view, base | {name: text}))
                for text in texts
            )
        return False
