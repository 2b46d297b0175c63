"""The log: typed events, with their text frozen beside them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

Tone = Literal["plain", "dim", "good", "warn", "danger", "accent"]
Fact = int | str
# The part that an event plays in a story: brought to 0, saved or not by whoever is `by`, retired, or succeeded.
# A mark has `mended`, or its facts are replaced by those of a `correction`.
# A recap leaves out a `detail`. A `fall` that has the fact `again` is a blow to one who was at 0 already.
# An `upshot` that comes straight after a fall is told in its place. Of a foe's `stance`, only the last is told.
Beat = Literal[
    "",
    "fall",
    "upshot",
    "rescue",
    "failed-rescue",
    "retirement",
    "succession",
    "mended",
    "correction",
    "detail",
    "stance",
]


class Happening(NamedTuple):
    """A kind of event.

    `public` is the allow-list for the players' view and their recap: a sentence such as
    `"{who} is stabilized by {by}"`. Only the facts it names can reach them; `who` and `by` are character ids,
    shown by alias. A kind without it never does. `recap` is that sentence in the past tense, and its facts are public
    too. In it `{it}` is the wound that the story began with, as in "Oda's arm injury", from that event's fact `wound`.
    `several` tells a run of them, after the name, by their `{count}` and `{which}` they were, or each `{in_turn}`.
    `ending` is what is said of a death that comes before that is over. `leaves` is the kind of mark that it gives:
    once that is erased, a recap no longer tells of it.
    """

    kind: str
    tone: Tone = "plain"
    chronicle: bool = False
    public: str | None = None
    recap: str = ""
    beat: Beat = ""
    several: str = ""
    ending: str = ""
    leaves: str = ""


def chronicled(kind: str, tone: Tone = "plain", public: str | None = None, recap: str = "", **more: Any) -> Happening:
    """A kind of event that the Chronicle keeps. `more` sets the other fields of `Happening`."""
    return Happening(kind, tone, True, public, recap, **more)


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
JOINED = chronicled("joined", public="{who} joins the story", recap="{who} joined the company")
# For one of the party who dies in a fight, its `present` fact lists all whom the players had seen in it by then.
DIED = chronicled("died", "danger", "{who} dies", "{who} died", beat="upshot")
SPARED = chronicled("spared", "good", "{who} lives after all", "{who} lived after all")
SUCCEEDED = chronicled(
    "succeeded", "accent", "{who} is succeeded by {by}", "{who} was succeeded by {by}", beat="succession"
)
# Its facts are the `pool`, and how much of it was `lost`.
HURT = Happening("hurt", public="{who} is hurt", recap="{who} was hurt", beat="detail")
YIELDED = Happening("yielded", "accent", public="{who} stops fighting", recap="{who} stopped fighting", beat="stance")
FOUGHT_ON = Happening(
    "fought-on", "warn", public="{who} fights again", recap="{who} stopped fighting only for a time", beat="stance"
)
LEFT = Happening("left-the-fight", public="{who} is gone", recap="{who} left the fight")
UNMASKED = Happening("unmasked", "accent", public="{was} turns out to be {who}", recap="{was} turned out to be {who}")
TURNED = Happening("turned", "warn", public="{who} turns on the company", recap="{who} turned on the company")
RAN_OUT = Happening(
    "ran-out",
    "warn",
    public="{who} runs out of {supply}",
    recap="{who} ran out of {supply}",
    several="ran out of {which}",
)
NOTE = chronicled("note", "accent")
# These four amend an entry instead of adding to it.
CAUSE = chronicled("cause", "dim")
CAUSE_TOLD = chronicled("cause-told", "dim", "What befell {who}: {words}")
CAUSE_WITHHELD = chronicled("cause-withheld", "dim")
STRUCK = chronicled("struck", "dim")
AMENDMENTS = (CAUSE.kind, CAUSE_TOLD.kind, CAUSE_WITHHELD.kind, STRUCK.kind)
# The line that ends a long skip, and those that follow it for each character.
TIME_PASSED = Happening("time-passed", "accent")
ACCOUNTED = Happening("accounted")
TURN_BEGAN = Happening("turn-began", "dim")
FIGHT_BEGAN = Happening("fight-began", "accent", public="A fight begins")
# Its `present` fact lists the ids of all whom the players saw in the fight, and `foes` and `allies` those among them.
FIGHT_ENDED = Happening("fight-ended", "accent", public="The fight ends")
TOLD = chronicled("told", "accent", "{words}")
TOLD_OF = chronicled("told-of", "accent", "About {who}: {words}")
POSTSCRIPT = chronicled("postscript", "accent", "{words}")
EVENING_ENDED = Happening("evening-ended", "accent")
# These belong to an evening even after it has ended.
AFTERWORDS = (*AMENDMENTS, POSTSCRIPT.kind)
# Someone has been hidden, if it is secret, or else shown or brought back. `familiar` is as their record had it.
VIEW_CHANGED = Happening("view-changed")
# A character's main pool after a step, for their lifeline. The log does not show these. It changed at once; or as time
# passed; or it is a turn: their first, a collapse, a new maximum, or a coming into or out of the players' view.
LEVELS = tuple(map(Happening, ("level", "level-rise", "level-decline", "level-turn")))
LEVEL, LEVEL_RISE, LEVEL_DECLINE, LEVEL_TURN = LEVELS


def spell_ids(ids: Iterable[int]) -> str:
    """As a fact lists characters."""
    return " ".join(map(str, ids))


def ids_in(event: Event, fact: str) -> list[int]:
    """The characters whom a fact lists."""
    return [int(id) for id in str(event.facts.get(fact, "")).split()]


# The kinds of event that hold the GM's own words about someone.
NOTED = (NOTE.kind, TOLD_OF.kind)


# The cause of a `kill` that gives none.
UNEXPLAINED = "the GM's word"


def kills(event: Event, entry: Sequence[Event]) -> bool:
    """It is a death, or came in the moment of one."""
    return any(each.kind == DIED.kind and (each.minute, each.round) == (event.minute, event.round) for each in entry)


def cause_of(entry: Sequence[Event]) -> str:
    """The cause of one chronicle entry: the first given, or that of their death, or the GM's last word on it."""
    cause = ""
    for event in entry:
        is_the_deaths = event.facts.get("cause", UNEXPLAINED) not in ("", UNEXPLAINED) and kills(event, entry)
        if event.kind == CAUSE.kind or is_the_deaths or not cause:
            cause = str(event.facts.get("cause", ""))
    return cause


def told_of(entry: Sequence[Event]) -> tuple[str, bool]:
    """What the GM last told the players of it, unless that was taken back; and whether that is the name of its mark."""
    facts: Mapping[str, Fact] = {}
    for event in entry:
        if event.kind in (CAUSE_TOLD.kind, CAUSE_WITHHELD.kind) and not event.secret:
            facts = event.facts
        elif "told" in event.facts and not event.secret:
            # A later blow replaces the first cause only if it kills.
            replaces = not facts or "is_name" in event.facts or kills(event, entry)
            facts = {**event.facts, "words": event.facts["told"]} if replaces else facts
    return str(facts.get("words", "")), bool(facts.get("is_name"))


def public_cause_of(entry: Sequence[Event]) -> str:
    return told_of(entry)[0]
