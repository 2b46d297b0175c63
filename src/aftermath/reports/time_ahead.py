"""What a line that passes time will do to each character. It is played on a copy, as a forecast is."""

from aftermath.engine.declare.pieces import WARNING, Line, Span, line
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.engine.text import listed
from aftermath.engine.time import accounts, forecasts
from aftermath.engine.time.clock import DAY
from aftermath.table import Table

# It is shown as the GM types, so it looks no further than this; and among many, not so far.
_MOST_DAYS, _LEAST_DAYS, _CHARACTER_DAYS = 100, 7, 600
_MOST_THREATS = 3


def of(table: Table, text: str) -> list[Line]:
    """A heading, and then the worst off first. Nothing if the line is refused."""
    view = table.view
    try:
        copy = table.begun_on_a_copy(text)
    except Refusal:
        return []
    skip, clock = copy.campaign.skip, copy.clock
    days = max(_LEAST_DAYS, min(_MOST_DAYS, _CHARACTER_DAYS // max(1, len(view.cast.in_play))))
    horizon = view.clock.now + days * DAY

    def is_over() -> bool:
        """A journey that it ran inside stays paused."""
        return copy.campaign.skip is not skip and not copy.campaign.owed

    ahead = forecasts.run(copy, then_wait=False, is_enough=lambda: is_over() or clock.now > horizon)
    alike: dict[Span, list[str]] = {}
    for each in view.cast.in_play:
        told = _outcome(view, each, copy[each.id], ahead.get(each.id, forecasts.Forecast()))
        if told or not each.npc:
            alike.setdefault(told or Span("no change", "dim"), []).append(each.name)
    heading = f"By {clock.when(clock.now)}, if every check passes{'' if is_over() else ' (no further is foreseen)'}:"
    worst_first = sorted(alike, key=lambda told: told.urgency)
    return [line(heading, "dim"), *((Span(f"{listed(alike[told], most=4)}: "), told) for told in worst_first)]


def _outcome(view: Play, before: Character, after: Character, forecast: forecasts.Forecast) -> Span | None:
    display, date = view.rules.display, view.clock.date
    if after.death:
        return Span(f"DIES on {date(after.death.day)} ({after.death.cause})", "danger")
    dangers = [f"CAN DIE on {date(forecast.at_risk)}"] if forecast.at_risk else []
    if forecast.empty and view.rules.pool.level(before):
        dangers.append(f"falls on {date(forecast.empty)}")
    # Passing every check hides what a poison may do, so each threat is named where it first falls due.
    threats: dict[str, int] = {}
    for minute, sign, words in forecast.due:
        if Span(words, sign.tone).urgency <= WARNING:
            threats.setdefault(words, view.clock.day_at(minute))
    warnings = [f"{words} on {date(day)}" for words, day in threats.items()]
    if len(warnings) > _MOST_THREATS:
        warnings[_MOST_THREATS - 1 :] = [f"{len(warnings) - _MOST_THREATS + 1} more such"]
    if forecast.missed:
        warnings.append(f"misses healing ({', '.join(dict.fromkeys(forecast.missed.values()))})")
    measures = {measure.label: measure.value for measure in display.measures(before)}
    parts = [*dangers, *accounts.changes_in(measures, display.measures(after)), *warnings]
    return Span("; ".join(parts), "danger" if dangers else "warn" if warnings else "plain") if parts else None
