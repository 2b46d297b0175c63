"""A character's card: all that is to be said of them, as data. Every screen and page draws from it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from aftermath.engine.declare.pieces import Line, Section, Span
from aftermath.engine.state.events import Tone

# Who may read a line: only the GM, the character's own player too, or the whole table.
Reader = Literal["gm", "owner", "everyone"]
_MAY_READ: dict[Reader, tuple[Reader, ...]] = {
    "gm": ("gm", "owner", "everyone"),
    "owner": ("owner", "everyone"),
    "everyone": ("everyone",),
}


class CardLine(NamedTuple):
    """A line for anyone but the GM holds no secret, and none of the GM's private words.

    It may name people and forecast, since a player's card is drawn from `reports.player.without_secrets`.
    """

    heading: str
    pieces: Line
    reader: Reader = "gm"
    # It tells what is past, and so belongs in the Chronicle, and not on the screens of play.
    is_record: bool = False
    # The heading that its player reads, where the GM's holds a secret.
    public_heading: str = ""


def card_line(heading: str, text: str, tone: Tone = "plain", reader: Reader = "gm") -> CardLine:
    return CardLine(heading, (Span(text, tone),), reader)


def sections(card: Iterable[CardLine], reader: Reader = "gm", record: bool = False) -> list[Section]:
    """What that reader may see of the present, or of the `record`, with each heading once."""
    lines: dict[str, list[Line]] = {}
    for each in card:
        if each.reader in _MAY_READ[reader] and each.is_record == record:
            heading = each.heading if reader == "gm" else each.public_heading or each.heading
            lines.setdefault(heading, []).append(tuple(each.pieces))
    return [Section(heading, tuple(under)) for heading, under in lines.items()]
