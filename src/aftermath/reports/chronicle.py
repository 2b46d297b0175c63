"""A character's chronicle: their events gathered into stories, and the memorial."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from aftermath.engine.declare.cards import sections
from aftermath.engine.declare.pieces import Line, Section, Span, plain
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import AMENDMENTS, CAUSE
from aftermath.reports import card, charts
from aftermath.reports.knowledge import Knowledge
from aftermath.reports.lifeline import lifeline
from aftermath.reports.scars import ScarLine, scars_of
from aftermath.table import Table

_HISTORY_WIDTH = 72


class Story(NamedTuple):
    """One chronicle entry. Its first line has its cause, and a later one is dated if it happened at another time."""

    number: int
    when: str
    lines: list[Span]


def stories(table: Table, character: Character) -> Iterator[Story]:
    """In the order they began, with causes corrected and the struck left out."""
    chronicle, moment = table.past.chronicles.of(character.id), table.view.clock.moment
    for number in filter(None, chronicle.by_entry):
        cause, events = "", []
        for event in chronicle.entry(number):
            if event.kind not in AMENDMENTS:
                events.append(event._replace(text=event.told) if cause and "cause" in event.facts else event)
            if event.kind == CAUSE.kind or not cause:
                cause = str(event.facts.get("cause", ""))
        if events:
            first = events[0]
            lines = [Span(f"{first.text} ({cause})" if cause else first.text, first.tone)]
            for before, event in pairwise(events):
                date = "" if event.minute == before.minute else f"{moment(event.minute)}: "
                lines.append(Span(date + event.text, event.tone))
            yield Story(number, moment(first.minute), lines)


def standing(view: Play, character: Character) -> str:
    """Who they are and how it ended, in a line."""
    age = character.age_at(view.clock)
    parts = ["NPC" if character.npc else "player character", *([] if age is None else [f"aged {age}"])]
    if character.death:
        parts.append(f"died on {view.clock.date(character.death.day)}: {character.death.cause}")
    elif not character.in_play:
        parts.append("retired" if character.status == "retired" else "out of play")
    display = view.rules.display
    return ", ".join(filter(None, [*parts, display.epitaph(view, character), *display.succession(view, character)]))


def record(view: Play, character: Character) -> list[Section]:
    """What stands below their timeline."""
    return sections(card.of(view, character), record=True)


def scar_lines(scars: list[ScarLine]) -> list[Line]:
    return [(Span(scar.what, "warn"), Span(f" · {scar.story}" if scar.story else "")) for scar in scars]


def memorial(table: Table) -> list[Character]:
    """The player characters who died or retired, in order of arrival."""
    return [each for each in Knowledge(table, public=False).party if each.status in ("dead", "retired")]


def history(table: Table, character: Character) -> list[str]:
    view = table.view
    lines = [f"{character.name}: {standing(view, character)}", ""]
    if scars := scars_of(table, character, public=False):
        lines += ["Scars", *(f"    {plain(each)}" for each in scar_lines(scars)), ""]
    life = lifeline(table, character)
    if len(life.points) > 1:
        lines += [life.pool, *(f"    {plain(each)}".rstrip() for each in charts.in_cells(life, _HISTORY_WIDTH)), ""]
    for number, when, (heading, *sequel) in stories(table, character):
        lines += [f"#{number} {when}  {heading.text}", *(f"    {each.text}" for each in sequel)]
    for section in record(view, character):
        lines += ["", section.title, *(f"    {plain(each)}" for each in section.lines)]
    return lines
