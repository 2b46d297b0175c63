"""What one player sees beyond the whole table's view. It is the rest of the allow-list in `players.py`."""

from typing import NamedTuple

from aftermath.engine.declare.arguments import PoolField
from aftermath.engine.declare.cards import sections
from aftermath.engine.declare.pieces import Section
from aftermath.engine.declare.values import Name, Text
from aftermath.engine.play import Play
from aftermath.engine.prepared.templates import without_defaults
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.character import Character
from aftermath.engine.text import sentence
from aftermath.engine.turns import turn_order
from aftermath.reports import card, players
from aftermath.reports.lifeline import Lifeline, lifeline
from aftermath.reports.players import Member
from aftermath.reports.scars import ScarLine, scars_of
from aftermath.table import Table


class OwnRoll(NamedTuple):
    title: str
    stakes: str
    odds: str
    deadly: bool
    # None for what is not theirs to type: a choice, or a check whose dice the tracker does not know.
    dice: Dice | None
    each_die: bool
    need: int | None
    under: bool
    is_choice: bool


class Own(NamedTuple):
    member: Member
    # `Died on day 4`, for one who is no longer in play.
    fate: str
    is_up: bool
    is_next: bool
    sheet: list[tuple[str, str]]
    card: list[Section]
    scars: list[ScarLine]
    lifeline: Lifeline


def may_have_a_page(character: Character) -> bool:
    return not (character.npc or character.unseen)


def first_roll(view: Play, character: Character) -> tuple[Owed, OwnRoll] | None:
    for item, question in players.open_rolls(view):
        if item.who == character.id:
            asked = item.for_the_dice(view)
            is_choice = asked.takes == "choice"
            return item, OwnRoll(
                players.roll_title(view, item, question),
                item.stakes,
                "" if is_choice else asked.odds,
                asked.deadly,
                asked.dice if asked.takes == "dice" else None,
                asked.each_die,
                asked.need,
                asked.under,
                is_choice,
            )
    return None


def look(table: Table, character: Character) -> Own:
    view = table.view
    now, then = turn_order.as_seen(view)
    states = players.states(view, character) if character.in_play else []
    lines = card.of(view, character)
    return Own(
        Member(character.known_as, view.rules.display.cells(view, character), states),
        _fate(table, character),
        character in now,
        character in then,
        _sheet(view, character),
        sections(lines, "owner") + sections(lines, "owner", record=True),
        scars_of(table, character, public=True),
        lifeline(table, character, public=True),
    )


def _fate(table: Table, character: Character) -> str:
    if death := players.seen_death(table, character):
        return f"Died on {table.view.clock.date(death.day)}"
    return {"dead": "Died", "retired": "Retired", "removed": "Out of play"}.get(character.status, "")


def _sheet(view: Play, character: Character) -> list[tuple[str, str]]:
    """The game's own numbers and set words, but for those that the columns show, and those that everyone has."""
    left_out = {
        field.name
        for field in view.rules.fields
        if field.correction or isinstance(field, PoolField) or isinstance(field.reads, Text | Name)
    }
    left_out.update(column.casefold() for column in view.rules.display.columns)
    age = character.age_at(view.clock)
    fields = without_defaults(view, view.rules.sheet(character)) | {"age": "" if age is None else str(age)}
    return [
        (sentence(name.replace("-", " ")), value.replace(",", ", "))
        for name, value in fields.items()
        if name not in left_out and value
    ]
