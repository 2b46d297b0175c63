"""Madness and trauma: a note at one of five levels, which lasts as long as the GM says."""

from typing import Any, NamedTuple, Self

from aftermath.engine.declare.arguments import EACH, ONE, Arg, Given, Offer, Option, command
from aftermath.engine.declare.holdings import Holdings
from aftermath.engine.declare.values import DURATION, Either, Word
from aftermath.engine.harm import marks
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.events import chronicled, public_cause_of
from aftermath.engine.state.marks import Mark
from aftermath.engine.time.clock import DAY, HOUR, WEEK, spell_length
from aftermath.engine.time.durations import Length
from aftermath.engine.time.signs import Sign
from aftermath.engine.time.timers import Recurring
from aftermath.rules.heroes_bane import pausing
from aftermath.rules.heroes_bane.sheet import MOST, THING, BanePlay, Hero, Madness

MADDENED = chronicled("maddened", "danger")
EASED = chronicled("madness-eased", "good")
# These are for one that the GM has named in public.
MADDENED_OPENLY = chronicled("maddened-openly", "danger", "{who} suffers a {level}", "{who} suffered a {level}")
RECOVERED_OPENLY = chronicled(
    "recovered-openly", "good", "{who} recovers from a {level}", "{who} recovered from a {level}", beat="mended"
)


class Level(NamedTuple):
    title: str
    recovery: str
    # Suggested, since the book gives only the unit.
    minutes: int | None


LEVELS = {
    "disturbance": Level("Disturbance", "hours", 3 * HOUR),
    "trauma": Level("Trauma", "days", 3 * DAY),
    "disorder": Level("Disorder", "weeks", 3 * WEEK),
    "severe": Level("Severe Madness", "months", 90 * DAY),
    "permanent": Level("Permanent Madness", "a quest, magic or therapy", None),
}


def label(madness: Madness) -> str:
    title = LEVELS[madness.level].title
    return f"{title}: {madness.text}" if madness.text else title


MADNESSES: Holdings[Hero, Madness] = Holdings("madness", lambda play, hero: hero.madness, label)


class MadnessPasses(Recurring):
    kind = "madness-passes"
    sign = Sign("M", "madness passes", "good")

    entry: int

    @classmethod
    def wanted(cls, play: BanePlay, owner: Hero) -> list[Self]:
        return [cls(due=each.ends, entry=each.entry) for each in owner.madness if each.ends is not None]

    @property
    def effect(self) -> tuple[int, int]:
        return self.entry, self.due

    def fire(self, play: BanePlay, owner: Hero) -> None:
        recover(play, owner, next(each for each in owner.madness if each.entry == self.entry), "with time")

    def describe(self, play: BanePlay, owner: Hero) -> str | None:
        return next((f"{LEVELS[each.level].title} passes" for each in owner.madness if each.entry == self.entry), None)


def is_known(play: BanePlay, madness: Madness) -> bool:
    """To the players."""
    told = public_cause_of(play.cast.archive.entry_events(madness.entry))
    return bool(told) and told in (madness.text, label(madness))


def recover(play: BanePlay, hero: Hero, madness: Madness, how: str) -> None:
    hero.madness.remove(madness)
    for mark in hero.marks_of(Mark):
        if mark.entry == madness.entry:
            marks.mend(play, mark)
    pausing.note(play, hero, f"{label(madness)} passed", about=label(madness))
    happening = RECOVERED_OPENLY if is_known(play, madness) else EASED
    text = f"{hero.name} recovers {how} from {label(madness)}"
    play.log(happening, hero, text, entry=madness.entry, level=LEVELS[madness.level].title.lower())


def remove_stress(play: BanePlay, hero: Hero) -> None:
    """Decadent entertainment ends one Disturbance, or else one Trauma."""
    stresses = [madness for level in ("disturbance", "trauma") for madness in hero.madness if madness.level == level]
    if stresses:
        recover(play, hero, stresses[0], "by decadent entertainment")


def _offer_length(play: BanePlay, given: Given) -> Offer | None:
    level = LEVELS[given["level"]]
    return Offer(spell_length(level.minutes), hint=f"The book says {level.recovery}.") if level.minutes else None


@command(
    "madness",
    "Enter a madness or trauma, which passes with time unless it is permanent",
    EACH,
    Arg(
        "level",
        Word({name: level.recovery for name, level in LEVELS.items()}, {"severe-madness": "severe"}),
        "Level",
    ),
    Arg("text", THING, "What it is", required=False, asked=True, names_harm=True),
    Option("for", DURATION, "How long it lasts", asked=True, offer=_offer_length),
    topic="Mind",
    key="m z",
)
def enter_madness(play: BanePlay, hero: Hero, level: str, text: str = "", **given: Any) -> None:
    row = LEVELS[level]
    if "for" in given and row.minutes is None:
        raise Refusal("A permanent madness does not pass with time.", "Leave out for=, or choose a lower level.")
    minutes = given["for"].minutes if "for" in given else row.minutes
    lasting = f"for {spell_length(minutes)}" if minutes else f"until {row.recovery} ends it"
    hero.require_room(hero.madness, MOST, "madnesses", "Ease one first")
    ends = play.clock.now + minutes if minutes else None
    hero.madness.append(madness := Madness(entry=play.new_entry(), level=level, text=text, ends=ends))
    if ends is None:
        marks.give(play, hero, Mark(what=label(madness), public="", entry=madness.entry))
    happening = MADDENED_OPENLY if text in play.campaign.public_causes else MADDENED
    words = f"{hero.name} suffers {label(madness)}, {lasting}"
    play.log(happening, hero, words, entry=madness.entry, level=row.title.lower())


@command(
    "ease",
    "Therapy, magic or a quest: shorten a madness, or end it",
    ONE,
    Arg("time", Either(DURATION, ("all",)), "Time taken off", required=False, asked=True, default="all"),
    MADNESSES.argument(Option, "madness", "Which, by number or name"),
    topic="Mind",
    key="m q",
    requires=MADNESSES.require,
)
def ease(play: BanePlay, who: Hero, madness: Madness, time: Length | str = "all") -> None:
    if isinstance(time, str) or (madness.ends is not None and madness.ends - time.minutes <= play.clock.now):
        recover(play, who, madness, "with help")
    elif madness.ends is None:
        raise Refusal("A permanent madness has no time to take off.", f"Type ease {who.name} all to end it.")
    else:
        madness.ends -= time.minutes
        text = f"{who.name}, {label(madness)}, is eased: it passes on {play.clock.when(madness.ends)}"
        play.log(EASED, who, text, entry=madness.entry)
