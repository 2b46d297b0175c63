"""Recaps of the last evening or the whole campaign, for the GM or for the players."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from aftermath.engine.declare.display import Span, plain
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.clock import day_of, spell_time
from aftermath.engine.state.events import FIGHT_BEGAN, FIGHT_ENDED, Event
from aftermath.engine.text import sentence
from aftermath.past import EVENING_GAP_SECONDS
from aftermath.reports import chronicle, document, overview, players
from aftermath.reports.document import Chapter, Document, Item, Part
from aftermath.table import Table

_FORMS = {"markdown": document.as_markdown, "html": document.as_html, "json": document.as_json}
# An item, after its calendar minute.
Dated = tuple[int, Item]


def export(table: Table, format: str, players: bool = False, evening: bool = False) -> str:
    table.refresh()
    with table.steady():
        return _FORMS[format](_recap(table, players, evening))


def _recap(table: Table, public: bool, evening: bool) -> Document:
    view = table.view
    party = [view[member.id] for member in table.past.members() if not member.npc]
    describe = _public_person if public else _person
    shown = [character for character in party if not (public and character.unseen)]
    story = _public_story(table, evening) if public else _story(table, evening)
    days = [
        Part(sentence(view.clock.in_full(day)), items=[item for _, item in items])
        for day, items in groupby(story, lambda each: day_of(each[0]))
    ]
    chapters = [
        Chapter("The last evening" if evening else "The story so far", days),
        Chapter("The company", [describe(view, c) for c in shown if c.status in ("active", "removed")], people=True),
        Chapter("Memorial", [describe(view, c) for c in shown if c.status in ("dead", "retired")], people=True),
    ]
    subtitle = (
        f"{table.game.title}, as it stands on {view.clock.in_full(view.clock.day)} at {spell_time(view.clock.calendar)}"
    )
    return Document(table.name, subtitle, [chapter for chapter in chapters if chapter.parts])


def _wanted_kinds(view: Play[Any]) -> list[str]:
    return [kind for kind, each in view.game.happenings.items() if each.chronicle or each in (FIGHT_BEGAN, FIGHT_ENDED)]


def _dated(event: Event, text: str, details: Iterable[str] = (), tone: str = "") -> Dated:
    return event.minute, Item(text, spell_time(event.minute), tone or event.tone, list(details))


def _story(table: Table, evening: bool) -> list[Dated]:
    """Each story whole, where it began or, for one evening, where that evening took it up."""
    view = table.view
    events = table.past.dated(_wanted_kinds(view))
    stories = {story.number: story for story in chronicle.gather((each.event for each in events), view.clock)}
    since = max((step.evening for step in table.past.steps(1)), default=0) if evening else 0
    told = []
    for event in (each.event for each in events if each.evening >= since):
        if event.entry is None:
            told.append(_dated(event, event.told))
        elif story := stories.pop(event.entry, None):
            sequel = [text for _, text in story.sequel()]
            earlier = "" if story.events[0].minute == event.minute else f"{story.when}: "
            told.append(
                _dated(
                    event, earlier + story.heading, sequel[-1:] if view[event.who].npc else sequel, story.events[0].tone
                )
            )
    return told


def _public_story(table: Table, evening: bool) -> list[Dated]:
    view = table.view
    wanted = set(_wanted_kinds(view))
    told: list[Dated] = []
    latest, last_evening, set_back = 0.0, 0, False
    for at, number, event in table.past.dated(players.public_kinds(view)):
        if text := players.tell(view, event):
            # Evenings are told apart by public events alone: when the GM last prepared something is a secret too.
            if evening and (number != last_evening or (at - latest >= EVENING_GAP_SECONDS and not set_back)):
                told.clear()
            latest, last_evening, set_back = max(latest, at), number, at < latest
            if event.kind in wanted:
                told.append(_dated(event, text, tone=view.game.happenings[event.kind].tone))
    return told


def _condition(view: Play[Any], character: Character, states: list[Span]) -> list[Item]:
    display = view.rules.display
    cells = [
        f"{title} {cell.text}" for title, cell in zip(display.columns, display.cells(view, character), strict=True)
    ]
    return [Item(", ".join([*cells, *(span.text for span in states)]))] if character.in_play else []


def _person(view: Play[Any], character: Character) -> Part:
    record = [Item(each.title, details=[*map(plain, each.lines)]) for each in chronicle.record(view, character)]
    now = _condition(view, character, overview.states(view, character))
    return Part(character.name, sentence(chronicle.standing(view, character)), now + record)


def _public_person(view: Play[Any], character: Character) -> Part:
    harm = overview.lasting_harm(view, character)
    fate = "Retired" if character.status == "retired" else ""
    if character.death:
        fate = f"Died on {view.clock.date(character.death.day)}"
    now = _condition(view, character, players.states(view, character))
    return Part(character.known_as, fate, now + ([Item("Lasting harm", details=harm)] if harm else []))
