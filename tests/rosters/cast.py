"""Who an import brought to the table."""

from pathlib import Path

from aftermath.engine.characters.sheets import typed_sheet

SAMPLES = Path(__file__).parent / "samples"


def sheets(session):
    """Without the GM's own fields."""
    view = session.table.view
    return [
        (each.npc, {name: text for name, text in typed_sheet(view, each).items() if name not in each.own_fields})
        for each in view.cast.on_table
    ]


def healths(session):
    return {sheet["name"]: sheet["health"] for _, sheet in sheets(session)}


def sides(session):
    """The names of the party, and of the NPCs."""
    cast = session.table.view.cast.on_table
    return [each.name for each in cast if not each.npc], [each.name for each in cast if each.npc]
