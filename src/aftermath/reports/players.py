"""All that the players may see. Their live view and their recap are both built from here, and never from log text.

What reaches them is an allow-list: the facts named in each `Happening.public`, each `Question.public` with its odds,
and a `Display`'s cells, public states and condition word. Text that the GM typed is never among it, names aside.
"""

from collections.abc import Sequence
from string import Formatter
from typing import Any, NamedTuple

from aftermath.engine.character import Character
from aftermath.engine.display import Piece, Span
from aftermath.engine.events import Event
from aftermath.engine.play import Play
from aftermath.engine.text import sentence
from aftermath.reports import overview
from aftermath.reports.status import aligned
from aftermath.table import Table

_NEWS = 12


class Member(NamedTuple):
    name: str
    cells: Sequence[Piece]
    states: list[Span]


class Roll(NamedTuple):
    text: str
    deadly: bool


class Seen(NamedTuple):
    campaign: str
    moment: str
    round: str
    columns: tuple[str, ...]
    party: list[Member]
    # Each NPC's name, and one word.
    others: list[tuple[str, str]]
    rolls: list[Roll]
    news: list[str]


def known_as(character: Character) -> str:
    return character.alias or character.name


def public_kinds(view: Play[Any]) -> list[str]:
    return [kind for kind, happening in view.game.happenings.items() if happening.public]


def tell(view: Play[Any], event: Event) -> str | None:
    """The event in its public words, or None if the players don't learn of it."""
    template = view.game.happenings[event.kind].public
    if template is None or event.secret or (event.who is not None and view[event.who].hidden):
        return None
    if event.entry is not None and view.cast.archive.entry_owner(event.entry)[1]:
        return None
    allowed = {name: event.facts.get(name, "") for _, name, _, _ in Formatter().parse(template) if name}
    if event.who is not None:
        allowed["who"] = known_as(view[event.who])
    if "by" in allowed:
        by = view[int(allowed["by"])] if allowed["by"] else None
        allowed["by"] = known_as(by) if by and not (by.hidden or event.facts.get("by_hidden")) else "someone"
    return template.format_map(allowed)


def states(view: Play[Any], character: Character) -> list[Span]:
    if not character.in_play:
        return [Span("DEAD", "dim")]
    # Only rules put on a tag that disables, so its text is not the GM's.
    out = [Span(tag.text, "danger") for tag in character.tags if tag.disables]
    return view.rules.display.public_states(view, character) + out


def look(table: Table) -> Seen:
    with table.file.db.transaction(write=False):
        table.refresh()
        view = table.view
        display = view.rules.display
        visible = [character for character in view.cast.on_table if not character.hidden]
        # Someone hidden can hold the table in rounds, and the round counter would give them away.
        mode = "combat" if view.campaign.fight else view.mode_among(visible)
        return Seen(
            table.name,
            view.clock.when(view.clock.now),
            "" if mode == "free" else overview.round_title(mode, view.campaign.round),
            display.columns,
            [Member(known_as(c), display.cells(view, c), states(view, c)) for c in visible if not c.npc],
            [
                (known_as(c), display.condition(c) if c.in_play else "dead")
                for c in visible
                if c.npc and (c.in_play or mode != "free")
            ],
            _rolls(view),
            _news(table, view),
        )


def _rolls(view: Play[Any]) -> list[Roll]:
    rolls = []
    for item in view.campaign.owed:
        if item.who is None or view[item.who].npc or any(view[id].hidden for id in item.concerns):
            continue
        question = item.question(view)
        if question.public:
            patient = f" for {known_as(view[item.about])}" if item.about not in (None, item.who) else ""
            dice = f", {question.dice.label}" if question.dice else ""
            text = f"{known_as(view[item.who])}: {sentence(question.public)}{patient}{dice}. {question.odds}"
            rolls.append(Roll(text.strip(), question.deadly))
    return rolls


def _news(table: Table, view: Play[Any]) -> list[str]:
    news: list[str] = []
    back = 0
    while len(news) < _NEWS and (events := table.file.log.tail(_NEWS * 4, back, kinds=public_kinds(view))):
        news[:0] = [text for event in events if (text := tell(view, event))]
        back += len(events)
    return news[-_NEWS:]


def as_text(seen: Seen) -> list[str]:
    rows = [[m.name, *(cell.text for cell in m.cells), ", ".join(span.text for span in m.states)] for m in seen.party]
    return [
        " · ".join(filter(None, (seen.campaign, seen.moment, seen.round))),
        *(aligned([["Name", *seen.columns, "State"], *rows]) if rows else []),
        *(f"{name}: {word}" for name, word in seen.others),
        *(f"Roll now: {roll.text}{' It can kill.' * roll.deadly}" for roll in seen.rolls),
        *(["Lately:", *(f"  {text}" for text in seen.news)] if seen.news else []),
    ]
