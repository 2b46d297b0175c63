"""How the GM is told what a step said: in a line under the table, or in a pop-up over it."""

from datetime import datetime

from aftermath.engine.declare.pieces import Line, Section, Span, line
from aftermath.engine.play import Play
from aftermath.engine.state.events import ACCOUNTED, TIME_PASSED, Event
from aftermath.engine.text import masked
from aftermath.engine.time.clock import DAY
from aftermath.reports import overview
from aftermath.table import Table
from aftermath.tui.scroll import Scroll

_MESSAGE_LINES = 2
_MESSAGE_LENGTH = 260
_PASSING_LINES = 6


class Popup:
    """A page laid over the screen. A `passing` one gives way to any key, which then does its usual job."""

    def __init__(self, title: str, sections: list[Section], passing: bool = False) -> None:
        self.title, self.sections, self.passing = title, sections, passing
        self.scroll = Scroll()


def of_keys(problems: list[str]) -> Popup | None:
    lines = [line(masked(problem), "danger") for problem in problems]
    return Popup("Your keys", [Section("These keep their usual keys", lines)], passing=True) if lines else None


def of_replies(replies: list[str], passing: bool) -> Popup | None:
    """A few lines about a step must not hold up the keys that follow it, nor cover the table if they are short."""
    passing = passing and len(replies) <= _PASSING_LINES
    if len(replies) <= _MESSAGE_LINES or (passing and sum(map(len, replies)) <= _MESSAGE_LENGTH):
        return None
    return Popup("", [Section("", [line(text) for text in replies])], passing)


def account(view: Play, events: list[Event]) -> Popup | None:
    """Of the last skip among them, if that lasted a day or more."""
    ends = [at for at, event in enumerate(events) if event.kind == TIME_PASSED.kind]
    if not ends or int(events[ends[-1]].facts["minutes"]) < DAY:
        return None
    lines = [_accounted(view, event) for event in events[ends[-1] :] if event.kind == ACCOUNTED.kind]
    return Popup(events[ends[-1]].text, [Section("", lines)], passing=True) if lines else None


def _accounted(view: Play, event: Event) -> Line:
    """Whom it is about stands out."""
    if event.who is None:
        return line(event.text, "accent")
    character = view[event.who]
    label = f"{character.name} (at {character.place}): " if character.place else f"{character.name}: "
    if not event.text.startswith(label):
        # The later steps of a fix have moved or renamed them.
        return line(event.text, event.tone)
    return Span(label, "accent"), Span(event.text.removeprefix(label), event.tone)


def last_time(table: Table) -> Popup | None:
    """Where things stand, if the last step belongs to an earlier evening."""
    view = table.view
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
    return Popup(f"Last time, {datetime.fromtimestamp(step.at):%A %d %B}", sections, passing=True)
