"""A recap's shape, and its forms. Whatever users typed stays text in each."""

import html
import json
import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from importlib.resources import files
from typing import Any

from aftermath.reports import charts
from aftermath.reports.lifeline import Lifeline

_WEB_ADDRESS = r"(?:https?://|www\.)[\w~@%/?#=&+:.,;!$-]*[\w~/=-]"
_MAIL_ADDRESS = r"(?<![.+-])[^\W_][\w.+-]*@[\w-]+(?:\.\w[\w-]*)+"
_LINK = re.compile(rf"\b({_WEB_ADDRESS}|{_MAIL_ADDRESS})")


@dataclass
class Item:
    text: str
    when: str = ""
    tone: str = "plain"
    details: list[str] = field(default_factory=list)


@dataclass
class Part:
    heading: str
    lead: str = ""
    items: list[Item] = field(default_factory=list)
    lifeline: Lifeline | None = None
    # The heading and the lead as one line, for a form that has no headings. Empty if the heading will do.
    opening: str = ""


@dataclass
class Chapter:
    heading: str
    parts: list[Part]
    # One part for each person, which a page can set side by side.
    people: bool = False
    lead: str = ""


@dataclass
class Document:
    title: str
    subtitle: str
    chapters: list[Chapter]
    # It heads the GM's own, so that it is not handed out by mistake.
    warning: str = ""


def as_json(document: Document) -> str:
    return json.dumps(asdict(document, dict_factory=_keyed), indent=1) + "\n"


def _keyed(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    keyed = {key: value for key, value in fields if key not in ("opening", "warning")}
    if life := keyed.get("lifeline"):
        keyed["lifeline"] = life._asdict() | {"points": [point._asdict() for point in life.points]}
    return keyed


def as_markdown(document: Document) -> str:
    blocks = [
        f"# {_escape(document.title)}",
        document.warning and f"> **{document.warning}**",
        _escape(document.subtitle),
    ]
    for chapter in document.chapters:
        blocks += [f"## {chapter.heading}", _escape(chapter.lead)]
        for part in chapter.parts:
            lines = []
            for item in part.items:
                lines.append(f"- {f'**{item.when}** ' if item.when else ''}{_escape(item.text)}")
                lines += [f"    - {_escape(detail)}" for detail in item.details]
            blocks += [f"### {_escape(part.heading)}", _escape(part.lead), "\n".join(lines)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _escape(text: str) -> str:
    escaped = around_links(text, _escape_signs, lambda link: f"<{link}>" if "://" in link else _escape_signs(link))
    return re.sub(r"^(\d*)([-+=.)])", r"\1\\\2", escaped)


def _escape_signs(text: str) -> str:
    # Entities, since not every Markdown honours a backslash before an angle bracket.
    return re.sub(r"([\\`*_\[\]|#~$])", r"\\\1", html.escape(text, quote=False))


def around_links(text: str, on_words: Callable[[str], str], on_link: Callable[[str], str]) -> str:
    """A sign that is part of a web or mail address must stay as it is."""
    return "".join((on_link if place % 2 else on_words)(piece) for place, piece in enumerate(_LINK.split(text)))


def as_html(document: Document) -> str:
    from tornado.template import Loader

    page = Loader(str(files(__package__))).load("recap.html")
    return page.generate(document=document, as_svg=charts.as_svg).decode()
