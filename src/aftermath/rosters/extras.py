"""Columns that are no field of the game's: skills where it takes any by name, and otherwise notes."""

import re
from difflib import get_close_matches

from aftermath.engine import limits
from aftermath.engine.characters import sheets
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt, listed, masked, sentence, slug
from aftermath.rosters.headings import letters, role_of
from aftermath.rosters.sheets import Sheet

_NEVER_SKILLS = (
    "note", "notes", "player", "id", "row", "index", "level", "lvl", "tier", "xp", "exp", "experience", "gold", "gp",
    "page", "source", "size", "speed", "move", "height", "weight", "ac", "hd", "hitdice", "damage", "session",
)  # fmt: skip
_RANK = re.compile(r"\+?\d\d?(?:[.,]00?)?")
_MOST_SKILLS = 40
_MOST_TOLD_SINGLY = 3
_MOST_SUGGESTIONS = 50


class Extras:
    def __init__(self, view: Play, sheets: list[Sheet], term: str) -> None:
        self.view, game = view, view.game
        self.game = game
        self.skill = game.rules.other_fields
        self.term = term
        columns: dict[str, dict[str, None]] = {}
        for sheet in sheets:
            for heading, text in sheet.extras:
                columns.setdefault(heading, {})[text] = None
        self.skills: list[str] = []
        # For a column that is a skill but for some cell, the first such cell.
        self._spoilers: dict[str, str] = {}
        if self.skill and sheets:
            base = {field.name: sheets[0].typed[field.name] for field in game.fields if field.required}
            for heading, texts in columns.items():
                if self._is_skill(heading, list(texts), base):
                    self.skills.append(heading)
        self.noted = [heading for heading in columns if heading not in self.skills]
        self._long = [heading for heading in self.noted if max(map(len, columns[heading])) > limits.LINE_LENGTH]

    def typed(self, sheet: Sheet) -> dict[str, str]:
        """All of a sheet's fields, skills too."""
        typed = dict(sheet.typed)
        for heading, text in sheet.extras:
            if heading in self.skills and typed.setdefault(slug(heading), text) != text:
                raise Refusal(f"{excerpt(heading)} is given twice. Keep one of the two.")
        return typed

    def note(self, sheet: Sheet) -> str:
        notes = []
        for heading, text in sheet.extras:
            if heading not in self.skills:
                kept = text if len(text) <= limits.LINE_LENGTH else text[: limits.LINE_LENGTH] + "…"
                notes.append(f"{excerpt(heading)}: {kept}" if heading else kept)
        return masked("; ".join(notes))

    def remarks(self, kept: bool) -> list[str]:
        """Templates keep no notes."""
        hints = {heading: self._hint(heading) for heading in self.noted[:_MOST_SUGGESTIONS]}
        single = [heading for heading in hints if hints[heading] or len(self.noted) <= _MOST_TOLD_SINGLY]
        rest = [excerpt(heading) or "one with no heading" for heading in self.noted if heading not in single]
        fate = "kept as a note" if kept else "left out"
        remarks = []
        for heading in single:
            column = f"{sentence(self.term)} {excerpt(heading)}" if heading else "A column with no heading"
            remarks.append(f"{column} is not on the sheet, and is {fate}.{hints[heading]}")
        if rest:
            remarks.append(f"Not on the sheet, and {'kept as notes' if kept else 'left out'}: {listed(rest, most=30)}.")
        if self._long and kept:
            remarks.append(f"Cut to {limits.LINE_LENGTH:,} characters: {listed(map(excerpt, self._long))}.")
        if self.skill and self.skills:
            remarks.append(f"Each read as a {self.skill.name}: {listed(map(excerpt, self.skills), most=_MOST_SKILLS)}.")
        return remarks

    def _hint(self, heading: str) -> str:
        if self.skill and heading in self._spoilers:
            return f" It can't be a {self.skill.name}, since it holds {excerpt(self._spoilers[heading])}."
        near = get_close_matches(slug(heading[:60]), sheets.new_fields(self.view), n=1, cutoff=0.7)
        return f" Did you mean {near[0]}?" if near else ""

    def _is_skill(self, heading: str, texts: list[str], base: dict[str, str]) -> bool:
        """The rules take its heading as one, and every cell as a rank."""
        if len(self.skills) >= _MOST_SKILLS or role_of(heading) or letters(heading) in _NEVER_SKILLS:
            return False
        ranks = {text for text in texts if _RANK.fullmatch(text) and self._takes(base, heading, text)}
        if ranks and len(ranks) < len(texts):
            self._spoilers[heading] = next(text for text in texts if text not in ranks)
        return len(ranks) == len(texts)

    def _takes(self, base: dict[str, str], heading: str, text: str) -> bool:
        try:
            self.game.rules.create(sheets.read_fields(self.view, base | {heading: text}))
        except Refusal:
            return False
        return True
