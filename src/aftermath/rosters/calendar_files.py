"""Bringing another tool's calendar in, with its present date, as one step."""

import json
import re
from pathlib import Path
from typing import Any

from aftermath.engine.calendars import adoption, describing
from aftermath.engine.calendars.other_tools import fantasy_calendar, simple_calendar
from aftermath.engine.calendars.other_tools.found import Found
from aftermath.engine.calendars.other_tools.nodes import Node
from aftermath.engine.play import Play
from aftermath.engine.prepared.entries import excerpt
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import listed, sentence
from aftermath.language.recorded import Line
from aftermath.rosters import formats
from aftermath.store.userfiles import textfiles
from aftermath.table import Outcome, Table

_MARKS = re.compile(r'"(?:static_data|numberOfDays|exportVersion|currentDate)"\s*+:')


def is_calendar(text: str) -> bool:
    """Even one that was cut short, so that it is refused for what is wrong with it."""
    return text.lstrip().startswith("{") and bool(_MARKS.search(text)) and not formats.is_export(text)


def calendar_text(path: Path, data: bytes) -> str:
    """The text of a file, if it is a calendar."""
    if formats.is_known(path) or formats.is_workbook(data):
        return ""
    text = textfiles.text_of(data, excerpt(path.name))
    return text if is_calendar(text) else ""


def read(path: Path, text: str) -> Found:
    source = excerpt(path.name)
    try:
        file = Node(json.loads(text))
    except (ValueError, RecursionError) as error:
        why = excerpt(str(error)) if isinstance(error, ValueError) else "it is nested too deeply"
        raise Refusal(f"{source} is cut short or is not valid JSON ({why}). Export the calendar again.") from None
    title = sentence(excerpt(path.stem))
    try:
        if file["static_data"].value is not None:
            return fantasy_calendar.read(file, title)
        if file["calendar"] or file["calendars"]:
            return simple_calendar.read(file, title)
    except Refusal as refusal:
        raise Refusal(f"{source}, {refusal}") from None
    raise Refusal(f"{source} holds no calendar. Export one from Fantasy-Calendar, or from Simple Calendar 2 or later.")


def import_calendar(table: Table, path: Path, text: str) -> Outcome:
    calendar, today, dropped, remarks = read(path, text)
    source = excerpt(path.name)

    def adopt(play: Play[Any]) -> None:
        adoption.adopt(play, calendar, today)
        play.replies += [f"Imported from {source}: {describing.summary(calendar)}.", *remarks]
        play.replies.append(f"Dropped: {listed([*dropped, 'the time of day'])}.")

    line = Line(do="import", words={"file": source}, calendar=(calendar.packed(), today))
    return table.act(f"Imported the calendar {calendar.name} from {source}", adopt, line)
