"""A character's own fields, as the card and a fight show them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from aftermath.engine.characters import own_fields
from aftermath.engine.characters.own_fields import BETWEEN_ENTRIES
from aftermath.engine.declare.cards import CardLine, Reader
from aftermath.engine.declare.pieces import Line, Span
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.text import sentence, shortened

STATS = "Stats"
# A longer value has lines of its own.
_SHORT = 40
_FEW = 8
_WIDEST_CELL = 14
_DEFENCE = re.compile(r"armou?r|defen[cs]|resist|immun|vulnerab|proviso|soak|shield|parry|dodge|\b(ac|dr)\b", re.I)
_OFFENCE = re.compile(r"\b(attacks?|actions?|weapons?|damage|atk|dmg|to hit|moves)( bonus| \d)?$", re.I)


def card_lines(view: Play, character: Character) -> list[CardLine]:
    """Their attacks come first, since the Table shows only the top of a long card."""
    lines: list[CardLine] = []
    short: dict[Reader, list[Span]] = {}
    for field, text in own_fields.of(view, character):
        reader: Reader = "owner" if field.public else "gm"
        if len(text) > _SHORT:
            lines += [CardLine(sentence(field.label), (Span(each),), reader) for each in text.split(BETWEEN_ENTRIES)]
        else:
            short.setdefault(reader, []).extend([Span(" · ", "dim"), *_labelled(field.label, text)])
    lines[:0] = [CardLine(STATS, pieces[1:], reader) for reader, pieces in short.items()]
    return sorted(lines, key=lambda line: not _OFFENCE.search(line.heading))


def own_columns(view: Play) -> dict[str, str]:
    """Their titles, by the name of each field."""
    fields = own_fields.defined(view).items()
    return {name: sentence(shortened(each.label, _WIDEST_CELL)) for name, each in fields if each.column}


def own_cells(character: Character, columns: Iterable[str]) -> list[Span]:
    return [_cell(character.own_fields.get(name, "")) for name in columns]


@lru_cache(maxsize=256)
def _cell(text: str) -> Span:
    return Span(shortened(text, _WIDEST_CELL))


def against_a_blow(view: Play, character: Character) -> list[Line]:
    """Their defences, and then their other short fields, unless those are a bestiary's dozens."""
    defences = {label: text for label, text in _named(_DEFENCE, view, character).items() if "condition" not in label}
    own = {field.label: text for field, text in own_fields.of(view, character) if len(text) <= _SHORT}
    return [_labelled(*each) for each in (defences | (own if len(own) <= _FEW else {})).items()]


def on_their_turn(view: Play, character: Character) -> list[Line]:
    """Their attacks, the briefest first; or all their own fields, if none is named as attacks are."""
    own = {field.label: text for field, text in own_fields.of(view, character)}
    lines: list[Line] = []
    for label, text in (_named(_OFFENCE, view, character) or own).items():
        first, *rest = sorted(text.split(BETWEEN_ENTRIES), key=len)
        lines += [_labelled(label, first), *((Span(each),) for each in rest)]
    return lines


def _named(words: re.Pattern[str], view: Play, character: Character) -> dict[str, str]:
    """The game's fields and the GM's own that have a value, and one of these words in their name."""
    games = {name: text for name, text in view.rules.sheet(character).items() if text not in ("0", "none", "")}
    own = {field.label: text for field, text in own_fields.of(view, character)}
    return {label: text for label, text in (games | own).items() if words.search(label) and text != "no"}


def _labelled(label: str, text: str) -> tuple[Span, Span]:
    return Span(f"{label.upper() if len(label) < 3 else sentence(label)} ", "dim"), Span(text)
