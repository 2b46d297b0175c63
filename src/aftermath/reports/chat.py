"""A recap as plain text for a group chat, where nothing that anyone typed can ping or format."""

import re
import textwrap

from aftermath.reports.document import Chapter, Document, Part, around_links

LONGEST = 2_000
# Each part begins with a line such as `(2/3)`.
_ROOM = LONGEST - 20
# No escape works in every chat, so each sign gives way to one that looks like it.
_LOOKALIKES = str.maketrans("@*~`|\\", "＠∗∼ˋ∣⧵")
_INVISIBLE = "\u200b"
_DEFUSED = (
    (re.compile(r"(?<![^\W_])_|_(?![^\W_])"), "ˍ"),
    (re.compile(r"<(?=[#!]|[^<>\s]*:|$)"), "‹"),
    (re.compile(r"\]\("), "] ("),
    (re.compile(r"&(?=#?\w+;)"), f"&{_INVISIBLE}"),
)
_LINE_SIGN = re.compile(r"^(?= *(?:[#>/+-]|\d+[.)] ))", re.MULTILINE)
# These two ping even from inside a link.
_PING = re.compile(r"@(?=everyone|here)")


def as_text(document: Document) -> str:
    return "\n\n\n".join(parts(document)) + "\n"


def parts(document: Document) -> list[str]:
    """Each fits one message. They are cut between paragraphs, unless one is too long by itself."""
    messages: list[str] = []
    for paragraph in _paragraphs(document):
        for piece in _pieces(paragraph):
            if messages and _length(messages[-1]) + len("\n\n") + _length(piece) <= _ROOM:
                messages[-1] += f"\n\n{piece}"
            else:
                messages.append(piece)
    if len(messages) == 1:
        return messages
    return [f"({number}/{len(messages)})\n{message}" for number, message in enumerate(messages, 1)]


def _paragraphs(document: Document) -> list[str]:
    """A heading is the first line of the paragraph that it heads, so no cut strands it."""
    found = [f"{document.title}\n{document.subtitle}"]
    for chapter in document.chapters:
        blocks = [chapter.lead] if chapter.lead else []
        blocks += [block for part in chapter.parts for block in _blocks(chapter, part)]
        found += [f"{chapter.heading.upper()}\n{blocks[0]}", *blocks[1:]]
    return found


def _blocks(chapter: Chapter, part: Part) -> list[str]:
    opening = part.opening or part.heading
    if chapter.people:
        return ["\n".join([opening, *(f"• {detail}" for item in part.items for detail in item.details)])]
    first, *rest = (item.text for item in part.items)
    return [f"{opening}\n{first}", *rest]


def _defused(text: str) -> str:
    return _LINE_SIGN.sub(_INVISIBLE, around_links(text, _defused_words, lambda link: _PING.sub("%40", link)))


def _defused_words(text: str) -> str:
    text = text.translate(_LOOKALIKES)
    for sign, harmless in _DEFUSED:
        text = sign.sub(harmless, text)
    return text


def _pieces(paragraph: str) -> list[str]:
    if _length(whole := _defused(paragraph)) <= _ROOM:
        return [whole]
    # A third of the room, since an emoji counts twice and defusing may add a sign.
    return [
        _defused(piece)
        for piece in textwrap.wrap(paragraph, _ROOM // 3, replace_whitespace=False, break_on_hyphens=False)
    ]


def _length(text: str) -> int:
    """As chats count it."""
    return len(text.encode("utf-16-le")) // 2
