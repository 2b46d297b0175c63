"""A roster in JSON: a list of objects, by itself or under any keys."""

import json
from collections import Counter
from typing import Any

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt
from aftermath.rosters import documents, rows
from aftermath.rosters.headings import Headings
from aftermath.store.userfiles import textfiles

# Each costs the parser some hundreds of bytes.
_MOST_OBJECTS = 300_000


def read(text: str, source: str, headings: Headings) -> rows.Roster:
    if textfiles.is_export(text):
        raise Refusal(f"{source} is a campaign's export, not a roster. Run aftermath import FILE in a terminal.")
    if '"firstWeekDay"' in text:
        raise Refusal(
            f"{source} is a Calendarium calendar, which is not read. "
            "Import one from Fantasy-Calendar or Simple Calendar, or write it in the file that `calendar` names."
        )
    if text.count("{") + text.count("[") > _MOST_OBJECTS or text.count(",") > rows.MOST_CELLS:
        raise rows.too_large(source)
    try:
        document = json.loads(text, parse_int=str, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        near = excerpt(text[max(0, error.pos - 30) : error.pos + 10])
        raise Refusal(f"{source} is cut short or is not valid JSON, at line {error.lineno}, near: {near}") from None
    except KeyError as error:
        raise Refusal(f"{source} has the key {excerpt(error.args[0])} twice in one object. Keep one.") from None
    roster = documents.read(document, source, headings)
    if not any(isinstance(document, list) or headings.fields(each.headings) for each in roster.listings):
        raise Refusal(
            f"{source} is not a whole campaign, a calendar or a list of characters. A list is written "
            '[{"name": "Oda", …}, …]. For a campaign, use aftermath export, without --players.'
        )
    return roster


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """The parser would silently keep the last."""
    table = dict(pairs)
    if len(table) < len(pairs):
        raise KeyError(Counter(key for key, _ in pairs).most_common(1)[0][0])
    return table
