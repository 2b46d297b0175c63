"""Foundry's roll tables, as versions 10 to 13 export them: one, or a list."""

import html
import json
import re
from collections.abc import Iterator

from aftermath.engine import limits
from aftermath.engine.calendars.other_tools.nodes import Node
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt
from aftermath.rosters.random_tables.cells import Found, weighted

# A bestiary may list its monsters as results too, but gives none a range of two numbers.
MARK = re.compile(r'"results"\s*+:\s*+\[\s*+\{(?s:.{0,9999}?)"(?:range"\s*+:\s*+\[|drawn")')
_MARKUP = (
    # A link shows its label, and an inline roll its dice.
    (r"[@&]\w++\[[^\[\]]*+\]\{([^{}]*+)\}", r"\1"),
    (r"&\w++\[([^\[\]]*+)\]", r"\1"),
    (r"\[\[/?(?:(?:r|roll|gmr|br|pr|sr|damage) )?([^\[\]#]*+)[^\[\]]*+\]\](?:\{([^{}]*+)\})?", r"\1 \2"),
    (r"\b(\d*d\d\S*+) ++\1", r"\1"),
    (r" ++([.,;])", r"\1"),
)


def read(text: str) -> Iterator[Found]:
    try:
        saved = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(
            f"The file is cut short or is not valid JSON ({excerpt(str(error))}).", "Export it again."
        ) from None
    for table in Node(saved).items(limits.TABLE_ROWS) if isinstance(saved, list) else [Node(saved)]:
        results = table["results"].items(limits.TABLE_ROWS)
        texts = [
            ": ".join(filter(None, (_plain(each[key]) for key in ("name", "text", "description")))) for each in results
        ]
        ranges = ["-".join(str(end.whole(0)) for end in each["range"].items(2)) for each in results]
        # Tens and ones are a d66, and a bonus from a sheet is the GM's to give.
        formula = re.sub(r"^\(?1?d6\*10\)?\+1?d6$", "d66", re.sub(r"[-+]\s*@[\w.]+|\s", "", table["formula"].text()))
        if all(ranges) and (formula or len(set(ranges)) == len(ranges)):
            # Results that share a range are drawn together.
            together: dict[str, list[str]] = {}
            for roll, result in zip(ranges, texts, strict=True):
                together.setdefault(roll, []).append(result)
            rows = [(roll, "; ".join(each)) for roll, each in together.items()]
        else:
            formula, rows = "", weighted([each["weight"].text() or "1" for each in results], texts)
        yield Found(table["name"].text(), formula, rows, True)


def _plain(saved: Node) -> str:
    text = re.sub(r"(?i)<(?:/?(?:p|li|div|h\d|t[dhr])|br)\b[^<>]*+>", " ", saved.text())
    text = html.unescape(re.sub(r"</?[a-zA-Z][^<>]*+>", "", text))
    for markup, shown in _MARKUP:
        text = re.sub(markup, shown, text)
    return " ".join(text.split())
