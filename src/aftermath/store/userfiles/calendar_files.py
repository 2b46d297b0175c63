"""Knowing another tool's calendar by what its file holds, and reading it."""

import json
import re
from pathlib import Path

from aftermath.engine.calendars.adoption import Found
from aftermath.engine.calendars.other_tools import fantasy_calendar, simple_calendar
from aftermath.engine.calendars.other_tools.nodes import Node
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt, sentence
from aftermath.store.userfiles import textfiles

MOST_BYTES = 20_000_000
_MARKS = re.compile(r'"(?:static_data|numberOfDays|exportVersion|currentDate)"\s*+:')


def read(path: Path, data: bytes) -> Found | None:
    """None if it is no calendar. One that was cut short counts, so that it is refused for what is wrong with it."""
    text = data.decode(json.detect_encoding(data), errors="replace")
    if not (text.lstrip().startswith("{") and _MARKS.search(text)) or textfiles.is_export(text):
        return None
    if len(data) > MOST_BYTES:
        raise Refusal(f"{path} is past the limit of {MOST_BYTES // 1_000_000} MB for a calendar.")
    source, title = excerpt(path.name), sentence(excerpt(path.stem))
    try:
        file = Node(json.loads(textfiles.text_of(data, source)))
    except (ValueError, RecursionError) as error:
        why = excerpt(str(error)) if isinstance(error, ValueError) else "it is nested too deeply"
        raise Refusal(f"{source} is cut short or is not valid JSON ({why}). Export the calendar again.") from None
    try:
        if file["static_data"].value is not None:
            return fantasy_calendar.read(file, source, title)
        if file["calendar"] or file["calendars"]:
            return simple_calendar.read(file, source, title)
    except Refusal as refusal:
        raise Refusal(f"{source}, {refusal}") from None
    raise Refusal(f"{source} holds no calendar. Export one from Fantasy-Calendar, or from Simple Calendar 2 or later.")
