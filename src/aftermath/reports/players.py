"""All that the players may see. Their live view is built from here and from `Knowledge`, and never from log text.

What reaches them is an allow-list: the facts named in each `Happening.public`, each `Question.public` with its odds,
and a `Display`'s cells, public states and `looks`. Text that the GM typed is never among it, but for
names, lines from `tell`, and the causes, conditions and tables that are marked public.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, groupby, islice, takewhile
from typing import NamedTuple

from aftermath.engine.characters import seen_by_players
from aftermath.engine.declare.pieces import Piece, Span, plain
from aftermath.engine.play import Play
from aftermath.engine.rolls.owed import Owed, Question
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import (
    FIGHT_ENDED,
    LEVELS,
    VIEW_CHANGED,
    Event,
    ids_in,
)
from aftermath.engine.text import listed, percent, sentence, unnumbered
from aftermath.engine.time.clock import DAY, HOUR, Clock, day_of, spell_time
from aftermath.engine.turns import turn_order
from aftermath.reports import card, overview
from aftermath.reports.knowledge import Knowledge
from aftermath.reports.status import aligned
from aftermath.reports.wording import stopped
from aftermath.table import Table

# The lines of news, and how many events it reads at a time.
_NEWS, _PAGE = 12, 48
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


def member(view: Play, character: Character) -> Member:
    display, name = view.rules.display, character.known_as
    if character.death:
        return Member(name, [Span("")] * len(display.columns), [Span("DEAD", "dim")])
    # A tag that disables is a rule's, or is the one word unconscious, so it holds no words of the GM's own.
    out = [Span(tag.text, "danger") for tag in character.tags if tag.disables]
    away = [Span("elsewhere", "dim")] if character.place else []
    lacking = [Span(f"no {supply}", "warn") for supply in character.lacking]
    named = [Span(name, "warn") for name in _public_conditions(character)]
    own = display.public_states(view, character)
    lacking = [span for span in lacking if all(span.text != each.text for each in own)]
    states = own + out + named + overview.activity(view, character) + lacking + away
    return Member(name, display.cells(view, character), states)


def _public_conditions(character: Character) -> list[str]:
    return [tag.condition.name for tag in character.tags if tag.condition and tag.condition.public and not tag.disables]


def look(table: Table) -> Seen:
    with table.steady():
        view = table.view
        display, clock = view.rules.display, view.clock
        visible = [character for character in view.cast.on_table if not character.unseen]
        party = [each for each in visible if not each.npc]
        mode = seen_by_players.public_mode(view)
        round = view.campaign.round - view.campaign.unseen_rounds
        now, then = ([each.known_as for each in group] for group in turn_order.as_seen(view))
        known, weather = Knowledge(table), display.surroundings(view)
        told = ((day_of(each.minute), known.news(each)) for each in _newsworthy(known))
        # The same thing twice running is one line.
        news = [line for line, _ in islice(groupby(told), _NEWS)][::-1]
        left = _left_behind(known)
        others = [
            (c.known_as, _appearance(view, c))
            for c in visible
            if c.npc and not c.place and (c.in_play or mode != "free") and (c.id not in left or c.known_as in now)
        ]
        return Seen(
            table.name,
            f"{sentence(clock.in_full(clock.day))} {spell_time(clock.calendar)}",
            weather.text if weather else "",
            "" if mode == "free" else overview.round_title(mode, round),
            "" if mode == "free" else turn_order.announcement(now, then),
            [] if mode == "free" else now,
            display.columns,
            [member(view, each) for each in party],
            _folded(others),
            _rolls(view),
            _camp(table, [each for each in party if each.in_play]) if mode == "free" else [],
            [_dated(clock, day, text) for day, text in news],
            sum(day == clock.day for day, _ in news),
        )


def _appearance(view: Play, npc: Character) -> str:
    words = [view.rules.display.looks(npc), *_public_conditions(npc)] if npc.in_play else ["dead"]
    return ", ".join(words if npc.side == "foe" else [npc.side, *words])


def _latest(known: Knowledge) -> Iterator[Event]:
    """What the players have seen happen, the newest first."""
    kinds = [VIEW_CHANGED.kind, *(kind for kind, happening in known.happenings.items() if happening.public)]
    pages = (known.table.past.latest(_PAGE, back, kinds) for back in count(0, _PAGE))
    return (event for page in takewhile(len, pages) for event in reversed(page) if not event.secret)


def _newsworthy(known: Knowledge) -> Iterator[Event]:
    """The newest first. What came of a fall at once tells of the fall too, unless that has a cause of its own."""
    upshots = set()
    for event in filter(known.knows, _latest(known)):
        moment = event.who, event.entry, event.minute, event.round
        if known.beat(event) == "upshot":
            upshots.add(moment)
        if not (moment in upshots and known.beat(event) == "fall" and "told" not in event.facts):
            yield event


def _left_behind(known: Knowledge) -> set[int | None]:
    """The foes from a fight of over an hour ago, yielded or not, to whom nothing has happened in the last hour."""
    view = known.view

    def is_recent(event: Event) -> bool:
        return abs(view.clock.calendar - event.minute) <= HOUR

    earlier = (each for each in known.table.past.latest(_FIGHTS, kinds=[FIGHT_ENDED.kind]) if not is_recent(each))
    sides = {each.id: each.side for each in view.cast.on_table}
    left: set[int | None] = set()
    for fight in earlier:
        left.update(id for id in ids_in(fight, "present") if sides.get(id) == "foe")
        left.update(id for id in ids_in(fight, "foes") if sides.get(id) == "neutral")
    return left and left - {each.who for each in takewhile(is_recent, _latest(known))}


def _camp(table: Table, party: list[Character]) -> list[tuple[str, str]]:
    view, pool = table.view, table.view.rules.pool
    last = {each.who: each for each in table.past.latest(_LEVELS, kinds=[kind.kind for kind in LEVELS])}
    having: dict[str, list[str]] = {}
    for hero in party:
        lines = [plain(each.pieces) for each in card.camp(view, hero) if each.reader == "everyone"]
        change = last.get(hero.id)
        if change and int(change.text) > int(change.facts["before"]) and view.clock.calendar - change.minute < DAY:
            lines.append(f"Back {pool.when_full}" if pool.is_full(hero) else f"Regaining {pool.label}")
        for text in lines:
            having.setdefault(text, []).append(hero.known_as)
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
    """What is owed by or for the party that the players may know of. Of each question, only `public` is theirs, and
    the odds if one of them rolls it."""
    items = [item for item in view.campaign.owed if item.who and not all(view[id].npc for id in item.concerns)]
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
        roller = item.roller(view)
        title = f"{roller.known_as}: {roll_title(view, item, question)}"
        if roller.npc:
            rolls.append(Roll(stopped(title), "", _patient(view, item)))
        else:
            asked = item.for_the_dice(view)
            title += f", {asked.dice.label}" if asked.dice else ""
            odds = "" if asked.takes == "choice" else asked.odds
            rolls.append(Roll(f"{stopped(title)} {odds}".strip(), risk(asked), _patient(view, item)))
    return rolls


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
