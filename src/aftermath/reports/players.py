"""All that the players may see. Their live view and their recap are both built from here, and never from log text.

What reaches them is an allow-list: the facts named in each `Happening.public`, each `Question.public` with its odds,
and a `Display`'s cells, public states and `looks`. Text that the GM typed is never among it, but for
names, lines from `tell`, and the causes, conditions and tables that are marked public.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from string import Formatter
from typing import NamedTuple

from aftermath.engine.characters import seen_by_players
from aftermath.engine.declare.pieces import Piece, Span, plain
from aftermath.engine.play import Play
from aftermath.engine.rolls.owed import Owed, Question
from aftermath.engine.state.character import Character, Death
from aftermath.engine.state.events import (
    CAUSE_TOLD,
    DIED,
    FIGHT_ENDED,
    LEVELS,
    Event,
    Fact,
    ids_in,
    public_cause_of,
)
from aftermath.engine.text import listed, percent, sentence, unnumbered
from aftermath.engine.time.clock import DAY, HOUR, Clock, day_of, spell_time
from aftermath.engine.turns import turn_order
from aftermath.reports import card, overview
from aftermath.reports.status import aligned
from aftermath.table import Table

_NEWS = 12
# How far back it looks for the last fight of a foe, and for the last change in someone's health.
_FIGHTS, _LEVELS = 50, 200
# Past this many NPCs, more than a few who are alike are counted and not named.
_CROWD, _FEW = 8, 2


class Member(NamedTuple):
    name: str
    cells: Sequence[Piece]
    states: list[Span]


class Roll(NamedTuple):
    text: str
    # `It can kill: 42% to die.`
    risk: str
    # Whom it is rolled for, if that is not the roller.
    patient: str


class Seen(NamedTuple):
    campaign: str
    moment: str
    weather: str
    round: str
    # `Oda is up, Tam next`
    turn: str
    up: list[str]
    columns: tuple[str, ...]
    party: list[Member]
    # Each NPC's name, or a count of the alike, with any side and one word.
    others: list[tuple[str, str]]
    rolls: list[Roll]
    # Outside rounds: `Food 6d`, and of whom that is so.
    camp: list[tuple[str, str]]
    # Oldest first. All but the last few, which are `fresh`, begin with their date.
    news: list[str]
    fresh: int


def public_kinds(view: Play) -> list[str]:
    return [kind for kind, happening in view.game.happenings.items() if happening.public]


def tell(view: Play, event: Event) -> str | None:
    """The event in its public words, or None if the players don't learn of it."""
    template, archive = view.game.happenings[event.kind].public, view.cast.archive
    if template is None or event.secret:
        return None
    if event.entry is not None and archive.entry_owner(event.entry)[1]:
        return None
    if event.kind == CAUSE_TOLD.kind:
        still_told = public_cause_of(archive.entry_events(event.entry or 0))
        if event.facts["words"] != still_told:
            return None
    words, told = template.format_map(allowed(view, event)), event.facts.get("told")
    is_still_told = told and (event.entry is None or told == public_cause_of(archive.entry_events(event.entry)))
    return f"{words}: {told}" if is_still_told else words


def allowed(view: Play, event: Event, public: bool = True) -> dict[str, Fact]:
    """The facts that its public words name, and no others. The names are the players' for them, or the GM's."""
    happening = view.game.happenings[event.kind]
    template = f"{happening.public or ''}{happening.recap}"
    facts = {name: event.facts.get(name, "") for _, name, _, _ in Formatter().parse(template) if name}
    if event.who is not None:
        facts["who"] = view[event.who].known_as if public else view[event.who].name
    return facts | {"by": doer(view, event, public)}


def doer(view: Play, event: Event, public: bool = True) -> str:
    """Whoever it was `by`, as the players know them or as the GM does."""
    by = view[int(event.facts["by"])] if event.facts.get("by") else None
    if by and not public:
        return str(by.name)
    return by.known_as if by and not event.facts.get("by_hidden") else "someone"


def helpers(view: Play, tries: Iterable[Event], public: bool) -> list[str]:
    """Whom these were `by`, once each, but for anyone who tended themselves."""
    return [*dict.fromkeys(doer(view, each, public) for each in tries if each.facts.get("by", each.who) != each.who)]


def seen_death(table: Table, character: Character) -> Death | None:
    """Of one who died unseen, the players learn only that they are dead."""
    deaths = [event for event in table.past.chronicle(character.id) if event.kind == DIED.kind]
    return None if deaths and deaths[-1].secret else character.death


def states(view: Play, character: Character) -> list[Span]:
    if not character.in_play:
        return [Span("DEAD", "dim")]
    # A tag that disables is a rule's, or is the one word unconscious, so it holds no words of the GM's own.
    out = [Span(tag.text, "danger") for tag in character.tags if tag.disables]
    away = [Span("elsewhere", "dim")] if character.place else []
    lacking = [Span(f"no {supply}", "warn") for supply in character.lacking]
    named = [Span(name, "warn") for name in _public_conditions(character)]
    own = view.rules.display.public_states(view, character)
    lacking = [span for span in lacking if all(span.text != each.text for each in own)]
    return own + out + named + overview.activity(view, character) + lacking + away


def _public_conditions(character: Character) -> list[str]:
    return [tag.condition.name for tag in character.tags if tag.condition and tag.condition.public and not tag.disables]


def look(table: Table, refresh: bool = True) -> Seen:
    if refresh:
        table.refresh()
    with table.steady():
        view = table.view
        display = view.rules.display
        visible = [character for character in view.cast.on_table if not character.unseen]
        party = [each for each in visible if not each.npc]
        mode = seen_by_players.public_mode(view)
        round = view.campaign.round - view.campaign.unseen_rounds
        now, then = ([each.known_as for each in group] for group in turn_order.as_seen(view))
        weather, news, left = display.surroundings(view), _news(table), _left_behind(table)
        others = [
            (c.known_as, _appearance(view, c))
            for c in visible
            if c.npc and not c.place and (c.in_play or mode != "free") and not (c.side == "foe" and c.id in left)
        ]
        return Seen(
            table.name,
            f"{sentence(view.clock.in_full(view.clock.day))} {spell_time(view.clock.calendar)}",
            weather.text if weather else "",
            "" if mode == "free" else overview.round_title(mode, round),
            "" if mode == "free" else turn_order.announcement(now, then),
            [] if mode == "free" else now,
            display.columns,
            [Member(c.known_as, display.cells(view, c), states(view, c)) for c in party],
            _folded(others),
            _rolls(view),
            _camp(table, [each for each in party if each.in_play]) if mode == "free" else [],
            [_dated(view.clock, day, text) for day, text in news],
            sum(day == view.clock.day for day, _ in news),
        )


def _appearance(view: Play, npc: Character) -> str:
    words = [view.rules.display.looks(npc), *_public_conditions(npc)] if npc.in_play else ["dead"]
    return ", ".join(words if npc.side == "foe" else [npc.side, *words])


def _left_behind(table: Table) -> set[int]:
    """Those whose last fight ended over an hour ago."""
    view, fights = table.view, table.past.latest(_FIGHTS, kinds=[FIGHT_ENDED.kind])
    ended = {id: fight.minute for fight in fights for id in ids_in(fight, "present")}
    return {id for id in ended if abs(view.clock.calendar - ended[id]) > HOUR} - {*view.campaign.in_the_fight}


def _camp(table: Table, party: list[Character]) -> list[tuple[str, str]]:
    view, pool = table.view, table.view.rules.pool
    last = {each.who: each for each in table.past.latest(_LEVELS, kinds=[kind.kind for kind in LEVELS])}
    having: dict[str, list[str]] = {}
    for member in party:
        lines = [plain(each.pieces) for each in card.camp(view, member) if each.reader == "everyone"]
        change = last.get(member.id)
        if change and int(change.text) > int(change.facts["before"]) and view.clock.calendar - change.minute < DAY:
            lines.append(f"{'Back to full' if pool.is_full(member) else 'Regaining'} {pool.label}")
        for text in lines:
            having.setdefault(text, []).append(member.known_as)
    return [(text, "everyone" if len(names) == len(party) > 1 else listed(names)) for text, names in having.items()]


def _folded(others: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """In a crowd the alike share a line, and the rarest state comes first, where no screen cuts it off."""
    if len(others) <= _CROWD:
        return others
    alike: dict[tuple[str, str], list[str]] = {}
    for name, word in others:
        alike.setdefault((unnumbered(name)[0], word), []).append(name)
    folded = []
    for (stem, word), names in alike.items():
        folded += [(f"{stem} x{len(names)}", word)] if len(names) > _FEW else [(name, word) for name in names]
    sharing = Counter(word for _, word in others)
    return sorted(folded, key=lambda each: (each[1] == "dead", sharing[each[1]]))


def open_rolls(view: Play) -> list[tuple[Owed, Question]]:
    """What the party owes that the players may know of. Of each question, only `public` and the odds are theirs."""
    items = [item for item in view.campaign.owed if item.who is not None and not view[item.who].npc]
    asked = ((item, item.question(view)) for item in items if not any(view[id].unseen for id in item.concerns))
    return [(item, question) for item, question in asked if question.public]


def roll_title(view: Play, item: Owed, question: Question) -> str:
    return " for ".join(filter(None, (sentence(question.public or ""), _patient(view, item))))


def _patient(view: Play, item: Owed) -> str:
    return "" if item.whom == item.who else str(item.patient(view).known_as)


def risk(question: Question) -> str:
    if question.chance_to_die:
        return f"It can kill: {percent(question.chance_to_die)} to die."
    return "It can kill." if question.deadly else ""


def _rolls(view: Play) -> list[Roll]:
    rolls = []
    for item, question in open_rolls(view):
        dice = f", {question.dice.label}" if question.dice else ""
        text = f"{item.roller(view).known_as}: {roll_title(view, item, question)}{dice}. {question.odds}"
        rolls.append(Roll(text.strip(), risk(question), _patient(view, item)))
    return rolls


def _news(table: Table) -> list[tuple[int, str]]:
    """Each with its day."""
    news: list[tuple[int, str]] = []
    view, back = table.view, 0
    while len(news) < _NEWS and (events := table.past.latest(_NEWS * 4, back, kinds=public_kinds(view))):
        news[:0] = [(day_of(event.minute), text) for event in events if (text := tell(view, event))]
        back += len(events)
    return news[-_NEWS:]


def _dated(clock: Clock, day: int, text: str) -> str:
    return text if day == clock.day else f"{sentence(clock.date(day, short=clock.dating is not None))}: {text}"


def as_text(seen: Seen) -> list[str]:
    rows = [[m.name, *(cell.text for cell in m.cells), ", ".join(span.text for span in m.states)] for m in seen.party]
    return [
        " · ".join(filter(None, (seen.campaign, seen.moment, seen.weather, seen.round, seen.turn))),
        *(aligned([["Name", *seen.columns, "State"], *rows]) if rows else []),
        *(f"{name}: {word}" for name, word in seen.others),
        *(f"Roll now: {roll.text} {roll.risk}".strip() for roll in seen.rolls),
        *(f"{text}: {names}" for text, names in seen.camp),
        *(["Lately:", *(f"  {text}" for text in seen.news)] if seen.news else []),
    ]
