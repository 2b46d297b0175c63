"""Recaps of the last evening or the whole campaign, for the GM or for the players."""

from collections import Counter
from itertools import takewhile

from aftermath.engine.declare.pieces import DANGER, WARNING, plain
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import AMENDMENTS, DIED, NOTED, Event
from aftermath.engine.text import listed, sentence
from aftermath.engine.time.clock import day_of, spell_time
from aftermath.reports import chat, chronicle, document, evenings, memorial, overview, players
from aftermath.reports.document import Chapter, Document, Item, Part
from aftermath.reports.lifeline import lifeline
from aftermath.reports.narration import Narrator
from aftermath.reports.passages import LINES, Passage, passages, widen_downtime
from aftermath.reports.scars import scars_of
from aftermath.reports.wording import counted, times
from aftermath.table import Table

_FORMS = {"markdown": document.as_markdown, "html": document.as_html, "json": document.as_json, "chat": chat.as_text}


def export(table: Table, format: str, players: bool = False, evening: bool = False) -> str:
    """A chat is for the players, whatever is asked."""
    table.refresh()
    with table.steady():
        return _FORMS[format](recap(table, players or format == "chat", evening, format in ("html", "json")))


def recap(table: Table, public: bool, evening: bool, lifelines: bool = False) -> Document:
    view = table.view
    began, dated = evenings.last(table, public) if evening else (None, evenings.whole(table, public))
    events = [each.event for each in dated]
    narrator = Narrator(table, public, events)
    shown = narrator.party
    living = [each for each in shown if each.status in ("active", "removed")]
    gone = [each for each in shown if each.status in ("dead", "retired")]
    if evening:
        endings = ("retirement", "succession")
        ended = {each.who for each in events if each.kind == DIED.kind or narrator.beat(each) in endings}
        gone = [each for each in gone if each.id in ended]
    people = [_person(narrator, each, lifelines) for each in living]
    people = [part for part in people if part.lead or part.items or (part.lifeline and part.lifeline.points[1:])]
    chapters = [
        Chapter("The last evening" if evening else "The story so far", _days(narrator, passages(dated, view), began)),
        Chapter("The company", people, people=True, lead=_how_they_are(table, living) if public else ""),
        Chapter("Memorial", [_person(narrator, each, lifelines) for each in gone], people=True),
    ]
    subtitle = (
        f"{table.game.title}, as it stands on {view.clock.in_full(view.clock.day)} at {spell_time(view.clock.calendar)}"
    )
    warning = "" if public else "For the GM only: this recap holds your secrets. The players have their own."
    return Document(table.name, subtitle, [chapter for chapter in chapters if chapter.parts or chapter.lead], warning)


def _days(narrator: Narrator, found: list[Passage], began: int | None) -> list[Part]:
    clock = narrator.view.clock
    widen_downtime(found, began, clock.calendar)
    parts: list[Part] = []
    today = None if began is None else day_of(began)
    for passage in found:
        if not (items := _items(narrator, passage)):
            continue
        first, last = map(day_of, passage.minutes)
        heading = sentence(clock.in_full(first) if first == last else f"{clock.date(first)} to {clock.date(last)}")
        if not parts or heading != parts[-1].heading:
            parts.append(part := Part(heading))
            if today and first - today > 1:
                later = f"{counted(first - today, 'day')} later"
                part.lead, part.opening = f"{sentence(later)}.", f"{heading}, {later}"
        parts[-1].items += items
        today = last
    if today and clock.day > today:
        passed = Item(sentence(f"{counted(clock.day - today, 'more day' if parts else 'day')} passed."))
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
    if not happening.chronicle or event.kind in (*LINES, *AMENDMENTS):
        return False
    return event.kind in NOTED or not narrator.is_counted(event.who)


def _person(narrator: Narrator, character: Character, with_lifeline: bool) -> Part:
    table, view, public = narrator.table, narrator.view, narrator.public
    part = Part(narrator.name(character.id))
    if character.in_play and not public:
        row = overview.figures(view, character) + overview.states(view, character)
        part.items.append(Item(", ".join(span.text for span in row)))
    scars = Counter(
        f"{each.what} ({each.story})" if each.story else each.what for each in scars_of(table, character, public)
    )
    if scars:
        details = [scar if count == 1 else f"{scar}, {times(count)}" for scar, count in scars.items()]
        part.items.append(Item("Lasting harm", details=details))
    if not public:
        part.items += [Item(title, details=[*map(plain, lines)]) for title, lines in chronicle.record(view, character)]
        part.lead = sentence(chronicle.standing(view, character))
    if character.status in ("dead", "retired"):
        part.lead = memorial.tribute(narrator, character)
        opens_with_name = part.lead.startswith(tuple(sentence(part.heading) + stop for stop in " ,"))
        part.opening = part.lead if opens_with_name else f"{part.heading}: {part.lead}"
        if not public and (epitaph := view.rules.display.epitaph(view, character)):
            part.items.append(Item(sentence(epitaph)))
    if with_lifeline:
        part.lifeline = lifeline(table, character, public)
    return part


def _how_they_are(table: Table, party: list[Character]) -> str:
    """`Oda is hurt; Tam and Wick are at full Health.`"""
    alike: dict[str, list[str]] = {}
    for character in sorted(party, key=table.view.rules.pool.is_full):
        alike.setdefault(_health(table, character), []).append(character.known_as)
    clauses = [
        f"{listed(names, most=len(names))} {'is' if len(names) == 1 else 'are'} {state}"
        for state, names in alike.items()
    ]
    return f"{'; '.join(clauses)}." if clauses else ""


def _health(table: Table, character: Character) -> str:
    """Nobody is called well or unhurt, since what ails them may be a secret."""
    if not character.in_play:
        return "away"
    view = table.view
    pool, states = view.rules.pool, players.member(view, character).states
    figures = zip(view.rules.display.columns, overview.figures(view, character), strict=True)
    ills = [span for column, span in figures if column != pool.label and span.urgency <= WARNING]
    ills += [span for span in states if span.urgency <= WARNING or span.tone == "plain"]
    if any(span.urgency == DANGER for span in states):
        health = "in a bad way"
    elif pool.is_full(character) and not ills:
        health = pool.when_full
    elif pool.is_full(character) or _has_only_grown(table, character):
        health = "not at full strength"
    else:
        health = "hurt" if pool.gauge(character).tone == "good" else "badly hurt"
    return f"{health} ({', '.join(span.text for span in ills)})" if ills else health


def _has_only_grown(table: Table, character: Character) -> bool:
    """They were full at their present level, and only the maximum has moved since."""
    readings = table.past.levels(character.id, public=True)
    since = takewhile(lambda each: each.level == readings[-1].level, reversed(readings))
    return any(each.level == each.maximum for each in since)
