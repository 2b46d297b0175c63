"""Aging and decline, an optional rule."""

from aftermath.engine.conditions import tags
from aftermath.engine.declare.arguments import EACH, Arg, Setting, command
from aftermath.engine.declare.values import YES_NO, Number
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.owed import OwedChoice, Question
from aftermath.engine.state.events import chronicled
from aftermath.engine.time import ages
from aftermath.engine.time.clock import YEAR
from aftermath.rules.steel_age.scars import remind_of_modifier
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay

AGING = Setting("aging", YES_NO, "no", "Whether ages 60, 70, 80, 90 and 100 each bring a consequence")
MILESTONE = chronicled("milestone", "accent", "{who} turns {age}", "{who} turned {age}")

MILESTONES = (60, 70, 80, 90, 100)
FLOOR = 4
BANDS = ((90, "Venerable"), (70, "Old"), (50, "Older"), (18, "Adult"))
_CONSEQUENCES = {
    "prowess": "-1",
    "toughness": "-1",
    "health": "-1 maximum",
    "injury": "lasting",
    "mind": "+1",
    "charm": "+1",
    "story": "a benefit",
    "none": "",
}


def band(age: int) -> str:
    return next((name for start, name in BANDS if age >= start), "Young")


class Milestone(OwedChoice):
    kind = "milestone"

    age: int

    def question(self, play: SteelPlay) -> Question:
        title = f"{self.roller(play).name} turns {self.age}. What does it bring?"
        return Question(title, choices=[*_CONSEQUENCES.items()])

    def resolve(self, play: SteelPlay, word: str) -> None:
        fighter = self.roller(play)
        toughness = fighter.toughness
        change = _apply(play, fighter, word, self.age)
        play.log(MILESTONE, fighter, f"{fighter.name} turns {self.age}: {change}", age=self.age)
        if fighter.toughness != toughness:
            remind_of_modifier(play, fighter)


def _apply(play: SteelPlay, fighter: Fighter, word: str, age: int) -> str:
    if word == "health":
        return play.rules.pool.lower_maximum(fighter, 1)
    if word == "injury":
        tags.put_on(play, fighter, f"Lasting injury (age {age})")
        return "a lasting injury"
    if word in ("story", "none"):
        return "a benefit in the story" if word == "story" else "no change"
    attribute = fighter.attributes.get(word)
    if attribute is None:
        return f"{_CONSEQUENCES[word]} {word.title()}, to mark on their own sheet"
    before = attribute.score
    if word in ("prowess", "toughness"):
        if before > FLOOR:
            attribute.score -= 1
    elif attribute.cap is None or before < attribute.cap:
        attribute.score += 1
    change = f"stays at {before}" if attribute.score == before else f"{before} → {attribute.score}"
    return f"{word.title()} {change}"


def owe_milestones(play: SteelPlay, fighter: Fighter, before: int) -> None:
    if fighter.in_play and play.setting(AGING):
        for milestone in MILESTONES:
            if before < milestone <= (fighter.age or 0):
                play.owe(Milestone(who=fighter.id, age=milestone))


@command("age", "Add years", EACH, Arg("years", Number(1, 1_000, minutes=YEAR), "Years"), topic="Chronicle", key="y g")
def age(play: SteelPlay, fighter: Fighter, years: int) -> None:
    if fighter.age is None:
        raise Refusal(f"{fighter.name}'s age is unknown.", "Give it first with set WHO age=30.")
    play.say(f"{fighter.name} ages: {fighter.age} → {fighter.age + years}", fighter)
    ages.grow_older(play, fighter, years)
