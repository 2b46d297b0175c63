"""A Heroes Bane character, and all that is saved with them."""

from typing import Literal

from aftermath.engine.declare.values import Name
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.marks import Mark
from aftermath.engine.state.model import Model
from aftermath.engine.state.sleep import Stretch

# The most that one character holds of any one thing: injuries, projects, gear, skills.
MOST = 50
# Reads the name of one.
THING = Name(groups=())
# The wording of each tag that the rules put on, by its key.
TAGS = {
    "near-death": "NEAR DEATH",
    "heart-failing": "HEART OR BREATH FAILING",
    "fainted": "fainted",
    "organ-stress": "organ stress",
    "limb-stiffness": "limb stiffness",
    "well-slept": "well slept: advantage",
    "fully-rested": "fully rested: +3",
    "pure-water": "pure water: Endurance advantage",
    "luxury": "luxury: social advantage",
}


class Injury(Model):
    # Its story in the chronicle, which also tells it from their other injuries.
    entry: int
    severity: int
    part: str
    type: str
    toxin: str | None = None
    day: int
    # Treatment steps that are behind it, passed or skipped.
    done: list[str] = []
    # The skills already passed, where Treat needs two.
    treated_with: list[str] = []
    stable: bool = False
    bleeding: bool = False
    # It has had its complication for being ignored, and nobody has tended it since.
    neglected: bool = False
    tendings: int = 0
    saves: int = 0
    complications: list[str] = []
    cured: list[str] = []
    # Days on the healing clock, and minutes of rest toward the next Rest Check.
    healed: int = 0
    rested: int = 0
    # While they rest or sleep: since when. That time is not yet in `rested`.
    resting_since: int | None = None

    @property
    def label(self) -> str:
        return f"{self.toxin or self.type} {self.severity} ({self.part})"

    @property
    def site(self) -> str:
        """Its label without the severity, which may change."""
        return f"{self.toxin or self.type} ({self.part})"


class Madness(Model):
    entry: int
    level: str
    text: str
    # The clock's `now` at which it passes; None if time alone does not end it.
    ends: int | None


class Training(Model):
    """A course of training in one skill."""

    entry: int
    skill: str
    trainer: str
    intensity: str
    dc: int
    # None with a legendary trainer, who has no limit.
    per_week: int | None
    weeks: int
    weekly_cost: int
    marks: int
    weeks_done: int = 0
    attempts_made: int = 0
    # Minutes of this week that were done when they became unable to go on.
    put_in: int = 0
    # An attempt has succeeded, and the skill waits for its Marks.
    passed: bool = False


class Project(Model):
    """Anything made, mended, brewed, tamed or enchanted."""

    entry: int
    kind: str
    name: str
    skill: str
    # A DC from one of the book's lists, which stands for the base and Complexity.
    listed: int | None = None
    factors: dict[str, str] = {}
    recipe: int = 0
    specialized: bool = False
    needed: int
    progress: int = 0
    # Excellent results taken as quality.
    finer: int = 0
    checks: int = 0
    scale: str | None = None
    # As time passes, it has a check as often as its pace allows; or else `every` so many minutes, if at all.
    paced: bool = False
    every: int | None = None
    # Minutes toward its next check, as of when no timer was counting them.
    put_in: int = 0
    # While `work` is on it: the minutes after which its check is made, those put in included.
    ordered: int = 0
    # The thing that it mends, enchants or tames, whose that is, and what it adds to it.
    mends: str | None = None
    owner: int | None = None
    adds: str = ""
    # Of the thing that it makes.
    durability: int | None = None
    potency: int | None = None
    flaws: list[str] = []
    setback: str = ""


class Gear(Model):
    """An item, a dose or an animal."""

    name: str
    # Both are 0 while no durability is tracked.
    durability: int = 0
    maximum: int = 0
    # Its last repair was a temporary one.
    patched: bool = False
    # It broke in a repair, and is a near destruction until one succeeds.
    is_wrecked: bool = False
    # The kind of project and the skill that made it.
    kind: str | None = None
    skill: str | None = None
    potency: int | None = None
    qualities: list[str] = []
    flaws: list[str] = []

    @property
    def wear(self) -> str:
        if self.maximum and not self.durability:
            return ", BROKEN"
        return ", temporary repair" if self.patched else ""


class Wound(Mark):
    """An injury, which mends when it is healed."""

    kind = "wound"
    is_scar = False


class Scarring(Mark):
    """It has taken 1 off their Morale cap."""

    kind = "scarring"


class LostLimb(Mark):
    kind = "lost-limb"

    part: str


class Rest(Model):
    """A spell at rest. Times are minutes of play."""

    since: int
    # When its present day began, and what each pool has regained since then.
    day_began: int
    gained: dict[str, int] = {}
    # How the best night of that day went, or else the last, and when it ended.
    night: Literal["slept", "watch", "up"] = "slept"
    night_ended: int = 0


class Hero(Character):
    vigor: int
    max_vigor: int
    morale: int
    max_morale: int
    skills: dict[str, int] = {}
    marks: int = 0
    injuries: list[Injury] = []
    # Who gives them medical attention, and what it brings.
    carer: int | None = None
    attention: str | None = None
    madness: list[Madness] = []
    course: Training | None = None
    projects: list[Project] = []
    gear: list[Gear] = []
    recipes: dict[str, int] = {}
    specializations: list[str] = []
    works_finished: int = 0
    rest: Rest | None = None
    # Their last run of rest with no hit taken, up to the end of its last whole day.
    calm: Stretch | None = None
    # The day on which a project or a course of theirs last ended or stopped.
    idle_since: int | None = None

    def rank(self, skill: str) -> int:
        return self.skills.get(skill, 0)

    def injury(self, entry: int) -> Injury | None:
        return next((injury for injury in self.injuries if injury.entry == entry), None)

    def project(self, entry: int) -> Project | None:
        return next((project for project in self.projects if project.entry == entry), None)

    @property
    def healed_injuries(self) -> list[Wound]:
        return [mark for mark in self.lasting_marks if isinstance(mark, Wound) and mark.mended]

    def suffers(self, complication: str) -> bool:
        return any(complication in injury.complications for injury in self.injuries)

    @property
    def in_peril(self) -> bool:
        return self.bears("near-death") or self.bears("heart-failing")

    @property
    def is_in_bed(self) -> bool:
        """Asleep, or keeping the night's watch."""
        return self.sleep is not None and not self.sleep.is_up


BanePlay = Play[Hero]


def words(keyword: str) -> str:
    return keyword.replace("-", " ")
