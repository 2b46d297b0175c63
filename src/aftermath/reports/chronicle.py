"""A character's chronicle: their events gathered into stories, and the memorial."""

from dataclasses import dataclass, field
from itertools import pairwise

from aftermath.engine.declare.cards import sections
from aftermath.engine.declare.pieces import Line, Section, Span, plain
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import AMENDMENTS, CAUSE, Event
from aftermath.engine.time.clock import Clock
from aftermath.reports import card, charts
from aftermath.reports.lifeline import lifeline
from aftermath.reports.scars import ScarLine, scars_of
from aftermath.table import Table

_HISTORY_WIDTH = 72


@dataclass
class Story:
    """One chronicle entry. Its first event is its heading."""

    number: int
    clock: Clock
    events: list[Event] = field(default_factory=list)
    cause: str = ""

    @property
    def when(self) -> str:
        return self.clock.moment(self.events[0].minute)

    @property
    def heading(self) -> str:
        return self.events[0].text + (f" ({self.cause})" if self.cause else "")

    def sequel(self) -> list[tuple[Event, str]]:
        """The events after the first, each with its text, which is dated if it happened at another time."""
        return [
            (event, event.text if event.minute == before.minute else f"{self.clock.moment(event.minute)}: {event.text}")
            for before, event in pairwise(self.events)
        ]


def stories(table: Table, character: Character) -> list[Story]:
    """In the order they began, with causes corrected and the struck left out."""
    chronicle, clock = table.past.chronicles.of(character.id), table.view.clock
    found = [Story(number, clock) for number in chronicle.by_entry if number]
    for story in found:
        for event in chronicle.entry(story.number):
            if event.kind not in AMENDMENTS:
                story.events.append(event._replace(text=event.told) if story.cause else event)
            if event.kind == CAUSE.kind or not story.cause:
                story.cause = str(event.facts.get("cause", ""))
    return [story for story in found if story.events]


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
    view = table.view
    return [view[each.id] for each in table.past.members() if not each.npc and each.status in ("dead", "retired")]


def history(table: Table, character: Character) -> list[str]:
    view = table.view
    lines = [f"{character.name}: {standing(view, character)}", ""]
    if scars := scars_of(table, character, public=False):
        lines += ["Scars", *(f"    {plain(each)}" for each in scar_lines(scars)), ""]
    life = lifeline(table, character)
    if len(life.points) > 1:
        lines += [life.pool, *(f"    {plain(each)}".rstrip() for each in charts.in_cells(life, _HISTORY_WIDTH)), ""]
    for story in stories(table, character):
        lines.append(f"#{story.number} {story.when}  {story.heading}")
        lines += [f"    {text}" for _, text in story.sequel()]
    for section in record(view, character):
        lines += ["", section.title, *(f"    {plain(each)}" for each in section.lines)]
    return lines
