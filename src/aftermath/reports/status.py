"""The table's status, as JSON and as text."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from aftermath.engine.camp import camps, nights
from aftermath.engine.characters import own_fields
from aftermath.engine.play import Play
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.cast import table_order
from aftermath.engine.state.character import Character
from aftermath.engine.text import plural, slug
from aftermath.engine.time import pauses
from aftermath.engine.time.clock import spell_time
from aftermath.engine.turns import turn_order
from aftermath.reports import overview, stat_block
from aftermath.table import Table


def everyone(table: Table) -> list[Character]:
    """All there have ever been, in table order."""
    with table.steady():
        view = table.view
        return sorted((view[member.id] for member in table.past.members()), key=table_order)


def as_data(table: Table, log: Sequence[str] = ()) -> dict[str, object]:
    characters = everyone(table)
    view = table.view
    return {
        "campaign": table.name,
        "system": table.game.system,
        "day": view.clock.day,
        "time": spell_time(view.clock.calendar),
        "date": view.clock.dating.date(view.clock.day)._asdict() if view.clock.dating else None,
        "mode": view.mode,
        "round": view.campaign.round,
        "turn": [character.name for character in turn_order.up(view)],
        "on_watch": [character.name for character in nights.on_watch(view)],
        "skipping": view.campaign.skip is not None,
        "paused": pauses.is_paused(view),
        "step": table.step,
        "steps_waiting": table.steps_waiting,
        "owed": [_owed(view, item) for item in view.campaign.owed],
        "characters": [_character(view, character) for character in characters],
        "log": list(log),
    }


def _owed(view: Play, item: Owed) -> dict[str, object]:
    question = item.question(view)
    return {
        "id": item.id,
        "kind": item.shown_as or item.kind,
        **({} if item.who is None else {"who": view[item.who].name}),
        **({} if item.about is None else {"for": view[item.about].name}),
        "dice": str(question.dice) if question.dice else None,
        "need": question.need,
        "chance": None if question.chance is None else round(float(question.chance), 4),
        "deadly": question.deadly,
        **({"choices": [word for word, _ in question.choices]} if question.choices else {}),
        "text": question.text,
    }


def _character(view: Play, character: Character) -> dict[str, object]:
    return {
        "name": character.name,
        "npc": character.npc,
        "side": character.side,
        "fields": {slug(field.label): own_fields.as_json(text) for field, text in own_fields.of(view, character)},
        "status": character.status,
        "place": character.place or None,
        "camp": camps.typed(view, character),
        "age": character.age_at(view.clock),
        "tags": [tag.text for tag in character.tags],
        "initiative": character.present_initiative,
        "hidden": character.hidden,
        "alias": character.alias or None,
        "cause": character.death.cause if character.death else None,
        **view.rules.display.status(view, character),
    }


def as_text(table: Table) -> list[str]:
    view = table.view
    display = view.rules.display
    moment = view.clock.when(view.clock.now)
    if around := display.surroundings(view):
        moment += f" · {around.text}"
    lines = [f"{table.name} · {table.game.title} · {moment} · {overview.round_title(view.mode, view.campaign.round)}"]
    lines += filter(None, [overview.whose_turn(view)])
    own = stat_block.own_columns(view)
    rows = [
        [
            f"{character.name} (at {character.place})" if character.place else character.name,
            *(cell.text for cell in (*display.cells(view, character), *stat_block.own_cells(character, own))),
            ", ".join(span.text for span in overview.states(view, character)),
        ]
        for character in view.cast.on_table
    ]
    headings = ["Name", *view.rules.display.columns, *own.values(), "State"]
    lines += aligned([headings, *rows]) if rows else ["Nobody is at the table yet."]
    lines += [f"{due.when}: {due.what}" for due in overview.due_later(view, most=10)]
    if skip := view.campaign.skip:
        lines.append(skip.describe(view) + (" (paused: resume or stop)" if skip.paused else ""))
        lines += pauses.reasons(view, skip) if skip.paused else []
    if journey := view.campaign.set_aside:
        lines.append(f"{journey.describe(view)} (paused meanwhile)")
    if count := table.steps_waiting:
        lines.append(f"A fix has {plural(count, 'step')} still to play (stop drops them)")
    return lines + owed_lines(view)


def owed_lines(view: Play) -> list[str]:
    return [f"Owed: {item.question(view).text}" for item in view.campaign.owed]


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Columns padded by their width on a terminal, which is not their length."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows]
