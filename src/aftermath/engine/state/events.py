"""The log: typed events, with their text frozen beside them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

Tone = Literal["plain", "dim", "good", "warn", "danger", "accent"]
Fact = int | str


@dataclass(frozen=True, slots=True)
class Happening:
    """A kind of event.

    `public` is the allow-list for the players' view and their recap: a sentence such as
    `"{who} is stabilized by {by}"`. Only the facts it names can reach them; `who` and `by` are character ids,
    shown by alias. A kind without it never does.
    """

    kind: str
    tone: Tone = "plain"
    chronicle: bool = False
    public: str | None = None


class Event(NamedTuple):
    kind: str
    text: str
    tone: Tone
    who: int | None
    # The calendar minute and round in which it happened.
    minute: int
    round: int
    # Its chronicle entry. Events that share one are one story.
    entry: int | None
    # Its character was hidden from the players at the time.
    secret: bool
    facts: Mapping[str, Fact]

    @property
    def told(self) -> str:
        """Its text with the cause given at the time, as the log shows it."""
        return f"{self.text} ({self.facts['cause']})" if self.facts.get("cause") else self.text


DETAIL = Happening("detail")
JOINED = Happening("joined", chronicle=True, public="{who} joins the story")
DIED = Happening("died", "danger", chronicle=True, public="{who} dies")
SPARED = Happening("spared", "good", chronicle=True, public="{who} lives after all")
NOTE = Happening("note", "accent", chronicle=True)
# These two amend an entry instead of adding to it.
CAUSE = Happening("cause", "dim", chronicle=True)
STRUCK = Happening("struck", "dim", chronicle=True)
# The line that ends a long skip, and those that follow it for each character.
TIME_PASSED = Happening("time-passed", "accent")
ACCOUNTED = Happening("accounted")
TURN_BEGAN = Happening("turn-began", "dim")
FIGHT_BEGAN = Happening("fight-began", "accent", public="A fight begins")
FIGHT_ENDED = Happening("fight-ended", "accent", public="The fight ends")
