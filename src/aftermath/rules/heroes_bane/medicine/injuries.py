"""An injury's course: which one a line means, how its severity moves, and its end."""

from collections.abc import Callable, Iterable

from aftermath.engine import limits
from aftermath.engine.conditions import tags
from aftermath.engine.declare.arguments import Given, Option
from aftermath.engine.declare.holdings import Holdings
from aftermath.engine.harm import marks
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import listed
from aftermath.engine.time.durations import Length
from aftermath.rules.heroes_bane import pausing
from aftermath.rules.heroes_bane.medicine import medical
from aftermath.rules.heroes_bane.sheet import TAGS, BanePlay, Hero, Injury, Wound, words

TENDED = chronicled("tended", "good", public="{who} is tended by {by}", recap="{it} was tended by {by}", beat="rescue")
MENDED = chronicled("mended", "good")
HEALED = chronicled(
    "injury-healed",
    "good",
    public="{who} is healed of an injury",
    recap="{it} healed",
    beat="mended",
)

# The complications to which the book gives no figures are tags. These are their keys.
COMPLICATION_TAGS = {
    "organ-stress": "organ-stress",
    "limb-stiffness": "limb-stiffness",
    "critical-collapse": "near-death",
}
INJURIES: Holdings[Hero, Injury] = Holdings(
    "injury", lambda play, hero: hero.injuries, lambda injury: injury.label, "Enter one first with `injure`."
)

Fits = Callable[[Injury], object]


class AboutInjury(Owed):
    """Owed for as long as one injury lasts."""

    injury: int

    @property
    def subject(self) -> str:
        return str(self.injury)

    def purpose(self, play: BanePlay) -> str:
        hero, injury = self.injured(play)
        return "" if hero.npc else injury.label

    def injured(self, play: BanePlay) -> tuple[Hero, Injury]:
        hero = self.patient(play)
        return hero, next(injury for injury in hero.injuries if injury.entry == self.injury)

    def lapsed(self, play: BanePlay) -> str | None:
        injury = self.patient(play).injury(self.injury)
        return self.needless(play, injury) if injury else "the injury is gone"

    def needless(self, play: BanePlay, injury: Injury) -> str | None:
        """Why the injury no longer calls for it, if so."""
        return None


def most_urgent_first(injuries: Iterable[Injury]) -> list[Injury]:
    def urgency(injury: Injury) -> tuple[bool, bool, bool, int]:
        worsening = injury.type in ("acid", "lightning") and not injury.stable
        return worsening, bool(medical.steps_left(injury)), not injury.stable, injury.severity

    return sorted(injuries, key=urgency, reverse=True)


def choose(play: BanePlay, hero: Hero, which: str | None, fits: Fits = bool) -> Injury:
    """The injury numbered or named by its type, else the most urgent that `fits`."""
    return INJURIES.pick(play, hero, which, lambda among: most_urgent_first(filter(fits, among)))


def which_injury(fits: Fits = bool) -> Option:
    help = "Which injury, by number or type"
    return INJURIES.argument(Option, "injury", help, lambda among: most_urgent_first(filter(fits, among)))


def guard(fits: Fits, lacking: str) -> Callable[[BanePlay, Given], None]:
    """For a command that needs an injury that `fits`. `lacking` ends its refusal."""

    def require(play: BanePlay, given: Given) -> None:
        hero = given["who"]
        injury = choose(play, hero, given.get("injury"), fits)
        if not fits(injury):
            subject = f"{hero.name}: {injury.label} is" if "injury" in given else f"{hero.name} has"
            raise Refusal(f"{subject} no injury {lacking}.")

    return require


def set_severity(injury: Injury, severity: int) -> str:
    before, injury.severity = injury.severity, max(1, min(medical.CATASTROPHIC, severity))
    if injury.severity == before:
        return f"severity stays {before}"
    alarm = ", CATASTROPHIC: it needs surgery" if injury.severity == medical.CATASTROPHIC else ""
    return f"severity {before} → {injury.severity}{alarm}"


def review(play: BanePlay, hero: Hero, injury: Injury) -> None:
    """After any change: an injury with no step left is healing, and one whose clock is full is healed."""
    if not medical.steps_left(injury):
        # A later rise in severity does not reopen its treatment.
        injury.done = list(medical.STEPS)
        steady(hero, injury)
    if medical.heals_by_rest(injury) and injury.healed >= medical.days_needed(play, injury):
        heal(play, hero, injury)


def lessen(play: BanePlay, hero: Hero, injury: Injury, amount: int, heading: str, by: Hero | None = None) -> None:
    is_healed = amount >= injury.severity
    change = f"severity {injury.severity} → 0" if is_healed else set_severity(injury, injury.severity - amount)
    play.log(TENDED if by else MENDED, hero, f"{heading}: {change}", entry=injury.entry, by=by)
    if is_healed:
        heal(play, hero, injury)
    else:
        review(play, hero, injury)


def steady(hero: Hero, injury: Injury) -> None:
    """The immediate danger is over."""
    injury.stable, injury.bleeding = True, False
    _lift_alarm(hero, injury)


def heal(play: BanePlay, hero: Hero, injury: Injury) -> None:
    suffered = [f"{words(name)} (cured)" for name in injury.cured if name not in injury.complications]
    suffered += map(words, injury.complications)
    after = f", after {listed(suffered)}" if suffered else ""
    pausing.note(play, hero, f"{injury.label} healed", about=injury.site)
    play.log(HEALED, hero, f"{hero.name} is healed of {injury.label}{after}", entry=injury.entry)
    end(play, hero, injury)


def relabel(play: BanePlay, hero: Hero) -> None:
    """Each injury's mark gives its severity and place as they are now."""
    for mark in hero.marks_of(Wound) if hero.injuries else ():
        if injury := hero.injury(mark.entry or 0):
            mark.what = mark.public = injury.label


def end(play: BanePlay, hero: Hero, injury: Injury, never_was: bool = False) -> None:
    relabel(play, hero)
    for mark in hero.marks_of(Wound):
        if mark.entry == injury.entry:
            marks.mend(play, mark)
            if never_was:
                marks.erase(hero, mark)
    hero.injuries.remove(injury)
    if ended := [words(name).title() for name in injury.complications if name in medical.CURES]:
        play.say(f"{hero.name}: {listed(ended)} {'end' if len(ended) > 1 else 'ends'} with the injury", hero, "good")
    for complication in injury.complications:
        lift_tag(hero, complication)
    _lift_alarm(hero, injury)
    if not hero.injuries:
        hero.carer = hero.attention = None


def lift_tag(hero: Hero, complication: str) -> None:
    if complication in COMPLICATION_TAGS and not hero.suffers(complication):
        tags.take_off(hero, TAGS[COMPLICATION_TAGS[complication]])


def _lift_alarm(hero: Hero, injury: Injury) -> None:
    if injury.type == "lightning" and all(other.stable for other in hero.injuries if other.type == "lightning"):
        tags.take_off(hero, TAGS["heart-failing"])


def put_tag(play: BanePlay, hero: Hero, key: str, minutes: int = 0, disables: bool = False) -> None:
    """A tag from the rules. One too many is left off, since a refusal here would block a roll or the clock."""
    if len(hero.tags) < limits.TAGS:
        tags.put_on(play, hero, TAGS[key], Length(minutes), disables, key)
