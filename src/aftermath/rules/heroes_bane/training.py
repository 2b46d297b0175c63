"""Training: weeks with a trainer earn attempts, and a success raises the skill."""

from math import ceil
from typing import NamedTuple, Self

from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import EACH, WHO, Arg, Given, Offer, Option, Setting, command
from aftermath.engine.declare.values import Number, Word
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Result, Term
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import listed, percent, plural
from aftermath.engine.time import pauses
from aftermath.engine.time.clock import WEEK
from aftermath.engine.time.signs import Sign
from aftermath.engine.time.timers import Recurring
from aftermath.rules.heroes_bane import pausing, skills, sure
from aftermath.rules.heroes_bane.sheet import MOST, BanePlay, Hero, Training
from aftermath.rules.heroes_bane.tiers import Tier

ENROLLED = chronicled("training-began", "accent")
ADVANCED = chronicled(
    "skill-raised",
    "good",
    public="{who} completes their training in {skill}",
    recap="{who} completed their training in {skill}",
)
LEFT = chronicled("training-ended", "warn")

_DC = Number(1, 60)
TRAINING_DC = Setting("training-dc", _DC, "10", "The DC of a training attempt, unless dc= gives another")


class Trainer(NamedTuple):
    """Attempts a week. A legendary trainer has no most."""

    least: int
    most: int | None

    def __str__(self) -> str:
        if self.most is None:
            return "any number a week"
        return f"{self.least}-{self.most} a week" if self.most > self.least else f"{self.least} a week"


class Intensity(NamedTuple):
    modifier: int
    weeks: int


TRAINERS = {
    "self-taught": Trainer(1, 1),
    "amateur": Trainer(1, 2),
    "professional": Trainer(2, 3),
    "expert": Trainer(3, 4),
    "master": Trainer(4, 5),
    "legendary": Trainer(5, None),
}
INTENSITIES = {
    "casual": Intensity(0, 1),
    "focused": Intensity(-2, 1),
    "intensive": Intensity(-4, 2),
    "immersion": Intensity(-6, 4),
}


def attempt_due(course: Training) -> bool:
    """Attempts are earned by the week, and made once the intensity's least time has been put in."""
    if course.passed or course.weeks_done < min(course.weeks, INTENSITIES[course.intensity].weeks):
        return False
    return course.per_week is None or course.attempts_made < course.weeks_done * course.per_week


def attempt(play: BanePlay, hero: Hero, course: Training) -> Check:
    title = f"Training, {hero.name}, attempt {course.attempts_made + 1}"
    if course.per_week:
        title += f" of {course.weeks * course.per_week}"
    dc = Term("DC", course.dc), Term(course.intensity, INTENSITIES[course.intensity].modifier)
    return skills.check(
        hero,
        title,
        course.skill,
        dc,
        note=skills.offer_to_roll_on(play),
        public=f"Training in {skills.label(course.skill)}",
    )


def prospects(play: BanePlay, hero: Hero, course: Training) -> str:
    if course.passed:
        return f"Passed: the skill rises once they have {plural(course.marks, 'Mark')}"
    check = attempt(play, hero, course)
    if not check.chance:
        return f"{check.working}: OUT OF REACH"
    each = f"{check.working}: {percent(check.chance)}"
    if course.per_week is None:
        return f"{each}, with no limit of attempts"
    left = course.weeks * course.per_week - course.attempts_made
    return f"{each}, {percent(1 - (1 - check.chance) ** left)} over {left} attempts" if left > 1 else each


def last_day(play: BanePlay, hero: Hero, course: Training) -> int | None:
    """The end of the week in which an attempt is expected to pass, or else of its last."""
    timers = hero.timers_of(TrainingWeek)
    if not timers:
        return None
    chance, weeks = attempt(play, hero, course).chance, course.weeks
    if chance:
        attempts = course.attempts_made + ceil(1 / chance)
        earned = ceil(attempts / course.per_week) if course.per_week else 1
        weeks = min(weeks, max(earned, INTENSITIES[course.intensity].weeks))
    return play.clock.day_at(timers[0].due + max(0, weeks - course.weeks_done - 1) * WEEK)


class TrainingAttempt(sure.MaybeSure):
    kind = "training"
    is_action = True
    stakes = "A pass completes the course."

    def _course(self, play: BanePlay) -> tuple[Hero, Training]:
        hero = self.roller(play)
        assert hero.course, "the attempt outlived its course"
        return hero, hero.course

    def lapsed(self, play: BanePlay) -> str | None:
        course = self.roller(play).course
        return None if course and attempt_due(course) else "the training is over"

    def check(self, play: BanePlay) -> Check:
        return attempt(play, *self._course(play))

    def resolve(self, play: BanePlay, result: Result) -> None:
        hero, course = self._course(play)
        check = self.check(play)
        text = f"{check.title}: {result.working}"
        course.attempts_made += 1
        course.passed = result.passed
        if not result.passed:
            play.say(f"{text}. Not yet", hero)
            hopeless = course.per_week is None and not check.chance
            if hopeless or (course.weeks_done >= course.weeks and not attempt_due(course)):
                _leave(play, hero, course, "ends with no gain")
                _stop(play, hero, course, f"gained nothing in {skills.label(course.skill)}")
        elif hero.marks < course.marks:
            play.say(f"{text}. Passed, and held until they have {plural(course.marks, 'Mark')}", hero, "warn")
            passed = f"passed in {skills.label(course.skill)}"
            pausing.work_stops(
                play, hero, "marks", passed, f"it takes {plural(course.marks, 'Mark')}, which `set` gives"
            )
        else:
            _advance(play, hero, course, text)


def follow(play: BanePlay, hero: Hero) -> None:
    course = hero.course
    if course is None:
        return
    if course.passed and hero.marks >= course.marks:
        pauses.decided(play, hero, "marks")
        _advance(play, hero, course, f"{hero.name} has the Marks")
    elif aid.unable(play, hero):
        for timer in hero.timers_of(TrainingWeek):
            course.put_in = WEEK - (timer.due - play.clock.now)
    elif attempt_due(course) and not hero.is_in_bed and not play.owed(TrainingAttempt, hero):
        play.owe(TrainingAttempt(who=hero.id))


def _advance(play: BanePlay, hero: Hero, course: Training, text: str) -> None:
    rank, marks = hero.rank(course.skill), hero.marks
    hero.skills[course.skill] = rank + 1
    hero.marks -= course.marks
    hero.course = None
    gain = f"{skills.label(course.skill)} {rank} → {rank + 1}"
    spent = f", Marks {marks} → {hero.marks}" if course.marks else ""
    _stop(play, hero, course, f"raised {skills.label(course.skill)} to {rank + 1}", course.marks)
    text += f". {gain}{spent}, {_outlay(course)}"
    play.log(ADVANCED, hero, text, entry=course.entry, skill=skills.label(course.skill))


def _stop(play: BanePlay, hero: Hero, course: Training, what: str, marks: int = 0) -> None:
    money = course.weekly_cost * course.weeks_done
    costs = [text for text, amount in ((f"{money:,}", money), (plural(marks, "Mark"), marks)) if amount]
    cost = f" (cost {listed(costs)})" if costs else ""
    pausing.work_stops(play, hero, "training", f"{what}{cost}", "`train` begins another course")


def _leave(play: BanePlay, hero: Hero, course: Training, how: str) -> None:
    hero.course = None
    text = f"{hero.name}'s training in {skills.label(course.skill)} {how}, {_outlay(course)}"
    play.log(LEFT, hero, text, entry=course.entry)


def _outlay(course: Training) -> str:
    cost = f" at a cost of {course.weekly_cost * course.weeks_done:,}" if course.weekly_cost else ""
    return f"after {plural(course.weeks_done, 'week')}{cost}"


class TrainingWeek(Recurring):
    kind = "training-week"
    sign = Sign("t", "training week", "dim")

    @classmethod
    def wanted(cls, play: BanePlay, owner: Hero) -> list[Self]:
        course = owner.course
        if course is None or course.passed or course.weeks_done >= course.weeks or aid.unable(play, owner):
            return []
        return [cls(due=play.clock.now + WEEK - course.put_in, every=WEEK)]

    def fire(self, play: BanePlay, owner: Hero) -> None:
        if course := owner.course:
            course.weeks_done += 1
            course.put_in = 0
            play.say(f"{owner.name} has trained for week {course.weeks_done} of {course.weeks}", owner, "dim")

    def describe(self, play: BanePlay, owner: Hero) -> str | None:
        return f"training week {owner.course.weeks_done + 1} ends" if owner.course else None


def _offer_skills(play: BanePlay, given: Given) -> Offer:
    """Their own, the best first, and then the rest."""
    hero = given["who"][0]
    theirs = sorted(hero.skills, key=lambda skill: (skill in (*skills.MEDICAL, *skills.SAVES), -hero.rank(skill)))
    return Offer(choices=skills.choices(hero, [*theirs, *skills.COMMON]))


@command(
    "train",
    "Begin training, which goes on as time passes",
    EACH,
    Arg("skill", skills.SKILL, "Skill", offer=_offer_skills),
    Option(
        "trainer",
        Tier({name: str(row) for name, row in TRAINERS.items()}, {"none": "self-taught"}),
        "Trainer",
        asked=True,
        default="self-taught",
    ),
    Option(
        "intensity",
        Word(
            {name: f"DC {row.modifier:+}, {plural(row.weeks, 'week')}" for name, row in INTENSITIES.items()},
            {"full-immersion": "immersion", "full": "immersion"},
        ),
        "Intensity",
        asked=True,
        default="casual",
    ),
    Option("dc", _DC, "DC before intensity"),
    Option("attempts", Number(1, 20), "Attempts a week"),
    Option("weeks", Number(1, 52, minutes=WEEK), "Weeks"),
    Option("cost", Number(), "Cost a week"),
    Option("marks", Number(), "Marks spent on a success"),
    topic="Training",
    key="w r",
    guard=lambda play, given: aid.require_able(play, given["who"], "They can't train until they recover."),
    menu=True,
)
def train(
    play: BanePlay, hero: Hero, skill: str, trainer: str = "self-taught", intensity: str = "casual", **given: int
) -> None:
    skill, teacher, least_weeks = skills.named(play, skill), TRAINERS[trainer], INTENSITIES[intensity].weeks
    if hero.course:
        busy = skills.label(hero.course.skill)
        raise Refusal(f"{hero.name} is already training in {busy}.", "Let it finish, or use `quit-training`.")
    if hero.rank(skill) >= skills.TOP_RANK:
        raise Refusal(f"{hero.name}'s {skills.label(skill)} is at the top level, {skills.TOP_RANK}.", "Train another.")
    if skill not in hero.skills:
        hero.require_room(hero.skills, MOST, "skills", "Set one to 0 first")
    pauses.decided(play, hero, "training")
    hero.course = course = Training(
        entry=play.new_entry(),
        skill=skill,
        trainer=trainer,
        intensity=intensity,
        dc=given.get("dc", play.setting(TRAINING_DC)),
        per_week=given.get("attempts", teacher.least if teacher.most else None),
        weeks=given.get("weeks", least_weeks),
        weekly_cost=given.get("cost", 0),
        marks=given.get("marks", 0),
    )
    cost = f", costing up to {course.weekly_cost * course.weeks:,}" if course.weekly_cost else ""
    text = f"{hero.name} trains in {skills.label(skill)} ({trainer}) for {plural(course.weeks, 'week')}{cost}"
    play.log(ENROLLED, hero, f"{text}. {prospects(play, hero, course)}", entry=course.entry)
    too_many = teacher.most is not None and given.get("attempts", 0) > teacher.most
    warnings = {
        f"The book gives {trainer} training {teacher}": too_many,
        f"The book gives {intensity} training {least_weeks} weeks or more": course.weeks < least_weeks,
        f"{hero.name} has {hero.marks} of the {course.marks} Marks, and no gain without them": hero.marks
        < course.marks,
        "A legendary trainer wants a quest, a favor or an oath": teacher.most is None,
    }
    for warning in filter(warnings.get, warnings):
        play.say(warning, hero, "warn")


@command("quit-training", "Give up a course of training", WHO, topic="Training", key="w q")
def quit_training(play: BanePlay, who: list[Hero]) -> None:
    if not any(hero.course for hero in who):
        raise Refusal(f"There is no training to give up for {listed(hero.name for hero in who)}.")
    for hero in who:
        if hero.course:
            _leave(play, hero, hero.course, "is given up")
