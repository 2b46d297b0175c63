"""Recaps of the last evening or the whole campaign, for the GM or for the players."""

from aftermath.engine.declare.pieces import DANGER, WARNING, plain
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import DIED, NOTED, TOLD, TOLD_OF, Event
from aftermath.engine.text import listed, sentence
from aftermath.engine.time.clock import day_of, spell_time
from aftermath.reports import chat, chronicle, document, memorial, overview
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
    shown = [view[each.id] for each in table.past.members() if not (each.npc or (public and view[each.id].unseen))]
    living = [each for each in shown if each.status in ("active", "removed")]
    gone = [each for each in shown if each.status in ("dead", "retired")]
    if evening:
        endings = ("retirement", "succession")
        ended = {each.who for each in events if each.kind == DIED.kind or narrator.beat(each) in endings}
        gone = [each for each in gone if each.id in ended]
    people = [_person(narrator, each, lifelines) for each in living]
    people = [part for part in people if part.lead or part.items or (part.lifeline and part.lifeline.points[1:])]
    chapters = [
        Chapter("The last evening" if evening else "The story so far", _days(narrator, events)),
        Chapter("The company", people, people=True, lead=_how_they_are(view, living) if public else ""),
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
            heading = sentence(clock.in_full(first) if first == last else f"{clock.date(first)} to {clock.date(last)}")
            parts.append(part := Part(heading))
            if gap > 1:
                later = f"{counted(gap, 'day')} later"
                part.lead, part.opening = f"{sentence(later)}.", f"{heading}, {later}"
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


def _person(narrator: Narrator, character: Character, with_lifeline: bool) -> Part:
    table, view, public = narrator.table, narrator.view, narrator.public
    part, display = Part(narrator.name(character.id)), view.rules.display
    if character.in_play and not public:
        columns = zip(display.columns, display.cells(view, character), strict=True)
        states = (span.text for span in overview.states(view, character))
        part.items.append(Item(", ".join([*(f"{title} {cell.text}" for title, cell in columns), *states])))
    if scars := scars_of(table, character, public):
        part.items.append(Item("Lasting harm", details=[f"{s.what} ({s.story})" if s.story else s.what for s in scars]))
    if not public:
        part.items += [Item(title, details=[*map(plain, lines)]) for title, lines in chronicle.record(view, character)]
        part.lead = sentence(chronicle.standing(view, character))
    if character.status in ("dead", "retired"):
        part.lead, opens_with_name, footnote = memorial.tribute(narrator, character)
        part.opening = part.lead if opens_with_name else f"{part.heading}: {part.lead}"
        if footnote:
            part.items.append(Item(footnote))
    if with_lifeline:
        part.lifeline = lifeline(table, character, public)
    return part


def _how_they_are(view: Play, party: list[Character]) -> str:
    """`Oda is down; Tam and Wick are well.`"""
    alike: dict[str, list[str]] = {}
    for character in party:
        alike.setdefault(_health(view, character), []).append(character.known_as)
    clauses = [
        f"{listed(names, most=len(names))} {'is' if len(names) == 1 else 'are'} {state}"
        for state, names in sorted(alike.items(), key=lambda each: each[0] == "well")
    ]
    return f"{'; '.join(clauses)}." if clauses else ""


def _health(view: Play, character: Character) -> str:
    if not character.in_play:
        return "away"
    display = view.rules.display
    state = display.looks(character)
    urgencies = {span.urgency for span in display.public_states(view, character)}
    if state in ("unhurt", "hurt") and (character.disabled or DANGER in urgencies):
        state = "in a bad way"
    elif state == "unhurt" and (WARNING in urgencies or character.lacking):
        state = "not at full strength"
    named = [tag.condition.name for tag in character.tags if tag.condition and tag.condition.public]
    if named:
        return f"{state} ({listed(named)})"
    return "well" if state == "unhurt" else state
