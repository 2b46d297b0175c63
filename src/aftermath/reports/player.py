"""What one player sees beyond the whole table's view. It is the rest of the allow-list in `players.py`."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from aftermath.engine.characters import seen_by_players
from aftermath.engine.declare.arguments import PoolField
from aftermath.engine.declare.cards import sections
from aftermath.engine.declare.pieces import Section, plain
from aftermath.engine.declare.values import Choices, Name, Text
from aftermath.engine.play import Play
from aftermath.engine.prepared.templates import without_defaults
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import SUCCEEDED
from aftermath.engine.text import sentence
from aftermath.engine.time import forecasts
from aftermath.engine.turns import turn_order
from aftermath.reports import card, memorial, overview, players
from aftermath.reports.knowledge import Knowledge
from aftermath.reports.lifeline import Lifeline, lifeline
from aftermath.reports.narration import Narrator
from aftermath.reports.players import Member
from aftermath.reports.scars import ScarLine, scars_of
from aftermath.table import Table


class OwnRoll(NamedTuple):
    title: str
    purpose: str
    stakes: str
    odds: str
    risk: str
    # It has neither if it is not theirs to enter: a ruling, or a check whose dice the tracker does not know.
    dice: Dice | None
    choices: Choices
    each_die: bool
    need: int | None
    under: bool
    results: tuple[tuple[int, str], ...]


class Own(NamedTuple):
    member: Member
    # `Died on day 4`, for one who is no longer in play; and then their memorial, and the name of who follows them.
    fate: str
    memorial: str
    successor: str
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
            return item, OwnRoll(
                players.roll_title(view, item, question),
                item.purpose(view),
                item.stakes,
                "" if asked.takes == "choice" else asked.odds,
                players.risk(asked),
                asked.dice if asked.takes == "dice" else None,
                () if asked.is_ruling else asked.choices,
                asked.each_die,
                asked.need,
                asked.under,
                asked.results,
            )
    return None


def standing(view: Play, item: Owed) -> list[str]:
    """The row of whomever it is rolled for, and what falls due for the roller."""
    patient = item.patient(view)
    if patient.npc or patient.death:
        return []
    row = overview.figures(view, patient) + players.member(view, patient).states
    whose = "" if item.whom == item.who else f"{patient.known_as} "
    due = [plain(each.pieces) for each in card.due(view, item.roller(view)) if each.reader != "gm"]
    return [whose + span.text for span in row] + due


def without_secrets(view: Play) -> Play:
    """A copy of the table as the players know it, so that no healer, odds or forecast on a card tells of more."""
    known = forecasts.copy_of(view)
    known.is_forecast = False
    campaign = known.campaign
    open_ids = {item.id for item, _ in players.open_rolls(view) if not item.roller(view).npc}
    campaign.owed = [item for item in campaign.owed if item.id in open_ids and not item.is_secret]
    if seen_by_players.public_mode(view) == "free":
        campaign.round, campaign.turns = 0, None
    for keeper in (campaign, *known.cast.loaded.values()):
        keeper.timers = [timer for timer in keeper.timers if not timer.is_secret]
    for each in known.cast.loaded.values():
        each.name = each.known_as
        if each.unseen:
            each.name, each.status = "someone", "removed"
        for tag in each.tags:
            if tag.condition and not tag.condition.public:
                tag.condition = None
    return known


def look(table: Table, character: Character, known: Play) -> Own:
    """`known` is the table `without_secrets`."""
    view = table.view
    lines = card.of(known, known[character.id])
    # Where the present and the record share a heading, the present has all of it.
    present = sections(lines, "owner")
    record = [each for each in sections(lines, "owner", record=True) if each.title not in dict(present)]
    heir = successor(table, character)
    names = tuple(each.known_as for each in (character, heir, *view.cast.on_table) if each)
    reasons = table.past.chronicles.of(character.id), view.campaign.fight, names
    return Own(
        players.member(view, character),
        _fate(table, character),
        _memorial(table, character.id, reasons) if character.status in ("dead", "retired") else "",
        heir.known_as if heir else "",
        character in turn_order.as_seen(view)[1],
        _sheet(view, character),
        present + record,
        scars_of(table, character, public=True),
        lifeline(table, character, public=True),
    )


@lru_cache
def _memorial(table: Table, id: int, reasons: Hashable) -> str:
    """It reads every fight of the campaign, so it is written again only when one of those `reasons` changes."""
    return memorial.tribute(Narrator(table, public=True), table.view[id])


def successor(table: Table, character: Character) -> Character | None:
    """Whom their player plays now."""
    events = [] if character.in_play else Knowledge(table).life(character.id)
    named = [each for each in events if each.kind == SUCCEEDED.kind]
    heir: Character | None = table.view[int(named[-1].facts["by"])] if named else None
    return heir if heir and may_have_a_page(heir) else None


def _fate(table: Table, character: Character) -> str:
    if death := character.death and Knowledge(table).death(character):
        return f"Died on {table.view.clock.date(death.day)}"
    return {"dead": "Died", "retired": "Retired", "removed": "Out of play"}.get(character.status, "")


def _sheet(view: Play, character: Character) -> list[tuple[str, str]]:
    """The game's own numbers and set words, but for those that everyone has, or that the columns or the card show."""
    columns = tuple(column.casefold() for column in view.rules.display.columns)
    left_out = {view.rules.pool.name, *columns, *view.rules.display.fields_on_card}
    for field in view.rules.fields:
        # A column's heading may be short for a pool's name.
        is_a_column = isinstance(field, PoolField) and field.name.startswith(columns)
        if is_a_column or field.correction or field.is_secret or isinstance(field.reads, Text | Name):
            left_out.add(field.name)
    age = character.age_at(view.clock)
    sheet, labels = view.rules.sheet(character), {field.name: field.label for field in view.rules.fields}
    pools = [field.name for field in view.rules.fields if isinstance(field, PoolField) and field.label]
    fields = {name: sheet[name] for name in pools if sheet[name] != "0"} | without_defaults(view, sheet)
    return [
        (labels.get(name) or sentence(name.replace("-", " ")), value.replace(",", ", "))
        for name, value in (fields | {"age": "" if age is None else str(age)}).items()
        if name not in left_out and name in (*labels, "age") and value
    ]
