"""The card that opens a new evening."""

from datetime import datetime

from aftermath.engine.declare.pieces import Section, Span, line
from aftermath.reports import overview
from aftermath.tui.notices import Card
from aftermath.tui.state import ScreenState


def last_time(ui: ScreenState) -> Card | None:
    """Where things stand, if the last step belongs to an earlier evening."""
    table, view = ui.table, ui.view
    step = next(iter(table.past.steps(1)), None)
    if step is None or not table.evening_is_over():
        return None
    rounds = f", {overview.round_title(view.mode, view.campaign.round)}" if view.campaign.round else ""
    hurt = [
        (
            Span(f"{character.name}: "),
            Span("".join(f"{s.text}, " for s in overview.states(view, character)), "warn"),
            need,
        )
        for character in view.cast.in_play
        if not character.npc and (need := overview.needs(view, character))
    ]
    due = [line(f"Owed: {item.question(view).title}", "warn") for item in view.campaign.owed[:3]]
    due += [line(f"{each.when}: {each.what}") for each in overview.due_later(view, most=4)]
    sections = [
        Section(view.clock.when(view.clock.now) + rounds, [line(f"The last step: {step.summary}", "dim")]),
        Section("Who is hurt", hurt or [line("Nobody.", "good")]),
        Section("What falls due", due or [line("Nothing.", "dim")]),
    ]
    return Card(f"Last time, {datetime.fromtimestamp(step.at):%A %d %B}", sections, passing=True)
