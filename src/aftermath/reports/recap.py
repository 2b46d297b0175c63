"""Recaps of the last evening or the whole campaign, for the GM or for the players."""

from typing import Any

from aftermath.engine.declare.pieces import Span, plain
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import DIED, NOTED, TOLD, TOLD_OF, Event
from aftermath.engine.text import sentence
from aftermath.engine.time.clock import day_of, spell_time
from aftermath.reports import chat, chronicle, document, memorial, overview
from aftermath.reports.company import how_they_are
from aftermath.reports.document import Chapter, Document, Item, Part
from aftermath.reports.lifeline import lifeline
from aftermath.reports.narration import Narrator
from aftermath.reports.passages import Passage, events_of, passages
from aftermath.reports.scars import scars_of
from aftermath.reports.wording import counted
from aftermath.table import Table

_FORMS = {"markdown": document.as_markdown, "html": document.as_html, "json": document.as_json, "chat": chat.as_text}


def export(table: Table, format: str, players: bool = False, evening: bool = False) -> str:
    """A chat is for the players, whatever is asked."""
    table.refresh()
    with table.steady():
        return _FORMS[format](recap(table, players or format == "chat", evening, format in ("html", "json")))


def recap(table: Table, public: bool, evening: bool, lifelines: bool = False) -> Document:
    view = table.view
    events = events_of(table, public, evening)
    narrator = Narrator(table, public, events)
    party = [view[member.id] for member in table.past.members() if not member.npc]
    shown = [character for character in party if not (public and character.unseen)]
    living = [each for each in shown if each.status in ("active", "removed")]
    gone = [each for each in shown if each.status in ("dead", "retired")]
    if evening:
        ends = [
            each for each in events if each.kind == DIED.kind or narrator.beat(each) in ("retirement", "succession")
        ]
        gone = [each for each in gone if any(event.who == each.id for event in ends)]
    people = [_person(narrator, each, lifelines) for each in living]
    people = [part for part in people if part.lead or part.items or (part.lifeline and part.lifeline.points[1:])]
    chapters = [
        Chapter("The last evening" if evening else "The story so far", _days(narrator, events)),
        Chapter("The company", people, people=True, lead=how_they_are(view, living) if public else ""),
        Chapter("Memorial", [_person(narrator, each, lifelines) for each in gone], people=True),
    ]
    subtitle = (
        f"{table.game.title}, as it stands on {view.clock.in_full(view.clock.day)} at {spell_time(view.clock.calendar)}"
    )
    return Document(table.name, subtitle, [chapter for chapter in chapters if chapter.parts or chapter.lead])


def _days(narrator: Narrator, events: list[Event]) -> list[Part]:
    clock = narrator.view.clock
    parts: list[Part] = []
    last_day, headed = None, None
    for passage in passages(events, narrator.view):
        items = _items(narrator, passage)
        if not items:
            continue
        first, last = days = tuple(map(day_of, passage.minutes))
        if days != headed:
            gap = 0 if last_day is None else first - last_day
            heading = clock.in_full(first) if first == last else f"{clock.date(first)} to {clock.date(last)}"
            parts.append(Part(sentence(heading), sentence(f"{counted(gap, 'day')} later.") if gap > 1 else ""))
            last_day, headed = last, days
        parts[-1].items += items
    if last_day is not None and clock.day > last_day:
        passed = Item(sentence(f"{counted(clock.day - last_day, 'day')} passed."))
        parts.append(Part(sentence(clock.in_full(clock.day)), items=[passed]))
    return parts


def _items(narrator: Narrator, passage: Passage) -> list[Item]:
    """The GM's own recap has the chronicle's lines under each passage, with its notes and its dice."""
    texts = narrator.paragraphs(passage)
    details = [] if narrator.public else [each.told for each in passage.events if _is_a_detail(narrator, each)]
    if details and not texts:
        texts, details = details[:1], details[1:]
    items = [Item(text) for text in texts]
    if items:
        items[0].when, items[0].details = _hours(passage), details
    return items


def _hours(passage: Passage) -> str:
    first, last = passage.minutes
    if day_of(first) != day_of(last):
        return ""
    return spell_time(first) if first == last else f"{spell_time(first)}–{spell_time(last)}"


def _is_a_detail(narrator: Narrator, event: Event) -> bool:
    happening = narrator.happenings[event.kind]
    if not happening.chronicle or happening in (TOLD, TOLD_OF) or event.kind in chronicle.AMENDMENTS:
        return False
    return event.kind in NOTED or not narrator.is_counted(event.who)


def _condition(view: Play[Any], character: Character, states: list[Span]) -> list[Item]:
    display = view.rules.display
    cells = [
        f"{title} {cell.text}" for title, cell in zip(display.columns, display.cells(view, character), strict=True)
    ]
    return [Item(", ".join([*cells, *(span.text for span in states)]))] if character.in_play else []


def _person(narrator: Narrator, character: Character, with_lifeline: bool) -> Part:
    table, view, public = narrator.table, narrator.view, narrator.public
    items = [] if public else _condition(view, character, overview.states(view, character))
    if scars := scars_of(table, character, public):
        items.append(Item("Lasting harm", details=[f"{s.what} ({s.story})" if s.story else s.what for s in scars]))
    if not public:
        items += [Item(each.title, details=[*map(plain, each.lines)]) for each in chronicle.record(view, character)]
    lead = "" if public else sentence(chronicle.standing(view, character))
    if character.status in ("dead", "retired"):
        lead = memorial.tribute(narrator, character)
        if footnote := memorial.footnote(narrator, character, lead):
            items.append(Item(footnote))
    return Part(narrator.name(character.id), lead, items, lifeline(table, character, public) if with_lifeline else None)
