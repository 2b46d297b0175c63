"""A character's own fields, as the card and a fight show them."""

import re

from aftermath.engine.characters import own_fields
from aftermath.engine.characters.own_fields import BETWEEN_ENTRIES, Definition
from aftermath.engine.declare.cards import CardLine, Reader
from aftermath.engine.declare.pieces import Line, Span
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.text import sentence, shortened

STATS = "Stats"
# A longer value has lines of its own.
_SHORT = 40
_WIDEST_CELL = 14
_DEFENCE = re.compile(r"armou?r|defen[cs]|resist|immun|vulnerab|proviso|soak|shield|parry|dodge|\b(ac|dr)\b", re.I)
_OFFENCE = re.compile(r"attack|\bactions?\b|weapon|damage$|\b(atk|dmg|hit|moves?)$", re.I)


def card_lines(view: Play, character: Character) -> list[CardLine]:
    lines = []
    short: dict[Reader, list[Span]] = {}
    for field, text in own_fields.of(view, character):
        reader: Reader = "owner" if field.public else "gm"
        if len(text) > _SHORT:
            lines += [CardLine(sentence(field.label), (Span(each),), reader) for each in text.split(BETWEEN_ENTRIES)]
        else:
            short.setdefault(reader, []).extend([Span(" · ", "dim"), *_labelled(field, text)])
    return [CardLine(STATS, pieces[1:], reader) for reader, pieces in short.items()] + lines


def columns(view: Play) -> list[str]:
    """The game's, and then the GM's own."""
    own = (sentence(shortened(each.label, _WIDEST_CELL)) for each in own_fields.defined(view).values() if each.column)
    return [*view.rules.display.columns, *own]


def cells(view: Play, character: Character) -> Line:
    own = (character.own_fields.get(name, "") for name, each in own_fields.defined(view).items() if each.column)
    return (*view.rules.display.cells(view, character), *(Span(shortened(text, _WIDEST_CELL)) for text in own))


def against_a_blow(view: Play, character: Character) -> list[Line]:
    """Their defences, and then their other short fields."""
    fields = own_fields.of(view, character)
    defences = [(field, text) for field, text in fields if _DEFENCE.search(field.label)]
    others = [(field, text) for field, text in fields if len(text) <= _SHORT and not _DEFENCE.search(field.label)]
    return [_labelled(*each) for each in defences + others]


def on_their_turn(view: Play, character: Character) -> list[Line]:
    """Their attacks, the briefest first; or all their fields, if none is named as attacks are."""
    fields = own_fields.of(view, character)
    attacks = [(field, text) for field, text in fields if _OFFENCE.search(field.label)]
    lines: list[Line] = []
    for field, text in attacks or fields:
        first, *rest = sorted(text.split(BETWEEN_ENTRIES), key=len)
        lines += [_labelled(field, first), *((Span(each),) for each in rest)]
    return lines


def _labelled(field: Definition, text: str) -> tuple[Span, Span]:
    return Span(f"{sentence(field.label)} ", "dim"), Span(text)
