"""Madness and trauma: a note at one of five levels, which lasts as long as the GM says."""

from typing import Any, NamedTuple

from aftermath.engine.declare.arguments import ONE, WHO, Arg, Given, Offer, Option, command
from aftermath.engine.declare.durations import Length
from aftermath.engine.declare.values import DURATION, TEXT, Either, Word
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.clock import DAY, HOUR, WEEK, spell_length
from aftermath.engine.state.events import Happening
from aftermath.engine.state.timers import Timer
from aftermath.rules.heroes_bane.sheet import MOST, BanePlay, Hero, Madness
from aftermath.rules.heroes_bane.tiers import THING, position

MADDENED = Happening("maddened", "danger", chronicle=True)
EASED = Happening("madness-eased", "good", chronicle=True)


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
    return LEVELS[madness.level].title + f": {madness.text}" * bool(madness.text)


class MadnessPasses(Timer):
    kind = "madness-passes"

    entry: int

    def fire(self, play: BanePlay, owner: Hero) -> None:
        for madness in [madness for madness in owner.madness if madness.entry == self.entry]:
            recover(play, owner, madness, "with time")

    def describe(self, play: BanePlay, owner: Hero) -> str | None:
        return next((f"{LEVELS[each.level].title} passes" for each in owner.madness if each.entry == self.entry), None)


def wind(hero: Hero, delay: int = 0) -> None:
    """Set their timers afresh. `delay` is time for which they were dead or away."""
    hero.drop_timers(MadnessPasses)
    for madness in hero.madness:
        if madness.ends is not None:
            madness.ends += delay
            hero.timers.append(MadnessPasses(due=madness.ends, entry=madness.entry))


def recover(play: BanePlay, hero: Hero, madness: Madness, how: str) -> None:
    hero.madness.remove(madness)
    hero.drop_timers(MadnessPasses, entry=madness.entry)
    hero.remember("Madness overcome", f"{label(madness)}, until day {play.clock.day}")
    play.log(EASED, hero, f"{hero.name} recovers {how} from {label(madness)}", entry=madness.entry)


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
    WHO,
    Arg(
        "level",
        Word({name: level.recovery for name, level in LEVELS.items()}, {"severe-madness": "severe"}),
        "Level",
    ),
    Arg("text", THING, "What it is", required=False, asked=True),
    Option("for", DURATION, "How long it lasts", asked=True, offer=_offer_length),
    topic="Mind",
    key="L",
)
def enter_madness(play: BanePlay, who: list[Hero], level: str, text: str = "", **given: Any) -> None:
    row = LEVELS[level]
    if "for" in given and row.minutes is None:
        raise Refusal("A permanent madness does not pass with time. Leave out for=, or choose a lower level.")
    minutes = given["for"].minutes if "for" in given else row.minutes
    lasting = f"for {spell_length(minutes)}" if minutes else f"until {row.recovery} ends it"
    for hero in who:
        hero.require_room(hero.madness, MOST, "madnesses", "Ease one first")
        ends = play.clock.now + minutes if minutes else None
        hero.madness.append(madness := Madness(entry=play.new_entry(), level=level, text=text, ends=ends))
        wind(hero)
        play.log(MADDENED, hero, f"{hero.name} suffers {label(madness)}, {lasting}", entry=madness.entry)


def _afflictions(hero: Hero) -> list[Madness]:
    if not hero.madness:
        raise Refusal(f"{hero.name} has no madness to ease.")
    return hero.madness


def _offer_madness(play: BanePlay, given: Given) -> Offer | None:
    choices = [(str(number), label(madness)) for number, madness in enumerate(_afflictions(given["who"]), 1)]
    return Offer("1", choices) if len(choices) > 1 else None


@command(
    "ease",
    "Therapy, magic or a quest: shorten a madness, or end it",
    ONE,
    Arg(
        "time",
        Either(DURATION, ("all",)),
        "Time taken off",
        required=False,
        asked=True,
        offer=lambda play, given: Offer("all") if _afflictions(given["who"]) else None,
    ),
    Option("madness", TEXT, "Which, by number or name", asked=True, offer=_offer_madness),
    topic="Mind",
)
def ease(play: BanePlay, who: Hero, time: Length | str = "all", madness: str = "1") -> None:
    names = [each.text or each.level for each in _afflictions(who)]
    eased = who.madness[position(madness, names, who.name, "madness")]
    if isinstance(time, str) or (eased.ends is not None and eased.ends - time.minutes <= play.clock.now):
        recover(play, who, eased, "with help")
    elif eased.ends is None:
        raise Refusal(f"A permanent madness has no time to take off. Type ease {who.name} all to end it.")
    else:
        eased.ends -= time.minutes
        wind(who)
        text = f"{who.name}, {label(eased)}, is eased: it passes on {play.clock.when(eased.ends)}"
        play.log(EASED, who, text, entry=eased.entry)
