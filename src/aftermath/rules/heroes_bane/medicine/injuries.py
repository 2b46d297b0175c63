"""An injury's course: which one a line means, how its severity moves, and its end."""

from collections.abc import Callable

from aftermath.engine import limits
from aftermath.engine.declare.arguments import Given, Offer, Option
from aftermath.engine.declare.durations import Length
from aftermath.engine.declare.values import TEXT
from aftermath.engine.procedures import tags
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.events import Happening
from aftermath.engine.state.owed import Owed
from aftermath.engine.text import listed
from aftermath.rules.heroes_bane.medicine import tables
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero, Injury, words
from aftermath.rules.heroes_bane.tiers import position

HEALED = Happening("injury-healed", "good", chronicle=True, public="{who} is healed of an injury")

# The complications to which the book gives no figures are tags, and so is a failed save against lightning.
NEAR_DEATH = "NEAR DEATH"
HEART_FAILING = "HEART OR BREATH FAILING"
COMPLICATION_TAGS = {
    "organ-stress": "organ stress",
    "limb-stiffness": "limb stiffness",
    "critical-collapse": NEAR_DEATH,
}

Fits = Callable[[Injury], object]


class AboutInjury(Owed):
    """Owed for as long as one injury lasts."""

    injury: int

    def injured(self, play: BanePlay) -> tuple[Hero, Injury]:
        hero = self.patient(play)
        return hero, next(injury for injury in hero.injuries if injury.entry == self.injury)

    def lapsed(self, play: BanePlay) -> str | None:
        return None if self.patient(play).injury(self.injury) else "the injury is gone"


def most_urgent_first(injuries: list[Injury]) -> list[Injury]:
    def urgency(injury: Injury) -> tuple[bool, bool, bool, int]:
        worsening = injury.type in ("acid", "lightning") and not injury.stable
        return worsening, bool(tables.steps_left(injury)), not injury.stable, injury.severity

    return sorted(injuries, key=urgency, reverse=True)


def choose(hero: Hero, which: str | None, fits: Fits = bool, lacking: str = "") -> Injury:
    """The injury numbered or named by its type, else the most urgent that `fits`. `lacking` ends the refusal."""
    if not hero.injuries:
        raise Refusal(f"{hero.name} has no injury. Enter one first (injure, or i).")
    among = hero.injuries
    if which is not None:
        among = [among[position(which, [injury.label for injury in among], hero.name, "injury")]]
    for injury in most_urgent_first(among):
        if fits(injury):
            return injury
    raise Refusal(f"{hero.name}{' has no injury' if which is None else f': {among[0].label} is no injury'} {lacking}.")


def which_injury(fits: Fits = bool) -> Option:
    """The option that picks an injury. A guided prompt asks only where several fit."""

    def offer(play: BanePlay, given: Given) -> Offer | None:
        injuries = given["who"].injuries
        fitting = [injury for injury in most_urgent_first(injuries) if fits(injury)]
        if len(fitting) < 2:
            return None
        choices = [(str(number), injury.label) for number, injury in enumerate(injuries, 1)]
        return Offer(str(injuries.index(fitting[0]) + 1), choices)

    return Option("injury", TEXT, "Which injury, by number or type", asked=True, offer=offer)


def set_severity(injury: Injury, severity: int) -> str:
    before, injury.severity = injury.severity, max(1, min(tables.CATASTROPHIC, severity))
    if injury.severity == before:
        return f"severity stays {before}"
    alarm = ", CATASTROPHIC: it needs surgery" * (injury.severity == tables.CATASTROPHIC)
    return f"severity {before} → {injury.severity}{alarm}"


def review(play: BanePlay, hero: Hero, injury: Injury) -> None:
    """After any change: an injury with no step left is healing, and one whose clock is full is healed."""
    if not tables.steps_left(injury):
        # A later rise in severity does not reopen its treatment.
        injury.done = list(tables.STEPS)
        steady(hero, injury)
        if injury.healed >= (tables.days_needed(play, injury) or 0):
            heal(play, hero, injury)


def steady(hero: Hero, injury: Injury) -> None:
    """The immediate danger is over."""
    injury.stable, injury.bleeding = True, False
    _lift_alarm(hero, injury)


def heal(play: BanePlay, hero: Hero, injury: Injury) -> None:
    forget(hero, injury)
    suffered = [f"{words(name)} (cured)" for name in injury.cured if name not in injury.complications]
    suffered += map(words, injury.complications)
    after = f", after {listed(suffered)}" if suffered else ""
    hero.remember("Healed injuries", f"{injury.label}, day {injury.day} to day {play.clock.day}{after}")
    play.log(HEALED, hero, f"{hero.name} is healed of {injury.label}", entry=injury.entry)


def forget(hero: Hero, injury: Injury) -> None:
    hero.injuries.remove(injury)
    for complication in injury.complications:
        lift_tag(hero, complication)
    _lift_alarm(hero, injury)
    if not hero.injuries:
        hero.carer = hero.attention = None


def lift_tag(hero: Hero, complication: str) -> None:
    if complication in COMPLICATION_TAGS and not hero.suffers(complication):
        tags.take_off(hero, COMPLICATION_TAGS[complication])


def _lift_alarm(hero: Hero, injury: Injury) -> None:
    if injury.type == "lightning" and all(other.stable for other in hero.injuries if other.type == "lightning"):
        tags.take_off(hero, HEART_FAILING)


def mark(play: BanePlay, hero: Hero, text: str, minutes: int = 0, disables: bool = False) -> None:
    """A tag from the rules. One too many is left off, since a refusal here would block a roll or the clock."""
    if len(hero.tags) < limits.TAGS:
        tags.put_on(play, hero, text, Length(minutes), disables)


def sound_alarm(play: BanePlay, hero: Hero, text: str) -> None:
    """Nothing kills by itself, so time stops for the GM when a player character is at death's door."""
    pause(play, hero)
    mark(play, hero, text)


def pause(play: BanePlay, hero: Hero) -> None:
    if not hero.npc:
        play.pause()
