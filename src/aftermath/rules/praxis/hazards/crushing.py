"""Crushing: the GM's dice, and with warning a Reaction check and then a dodge."""

import re

from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import EACH, Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import YES_NO, Number, Value
from aftermath.engine.harm.damage import ASKED_CAUSE
from aftermath.engine.harm.pools import Blow
from aftermath.engine.rolls.checks import Check, Result
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.rolls.owed import OwedChoice, OwedRoll, Question, Roll
from aftermath.engine.state.model import Model
from aftermath.rules.praxis import checks, health
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor

REACTING = checks.Trial("Reaction check", ("grace", "intuition"))
DODGING = checks.Trial("Dodge check", ("dodge",), exertion=True)


class D10s(Value[int]):
    wanted = "1d10 for something small and pliable, up to 10d10 for a boulder; or just the number of dice"

    def read(self, text: str) -> int:
        found = re.fullmatch(r"(10|[1-9])(?:d10)?|d10", text.strip().casefold())
        if not found:
            raise self.refuse(text)
        return int(found[1] or 1)


class Weight(Model):
    dice: int
    armor: bool
    cause: str


class Reaction(checks.Reflex):
    kind = "reaction"
    stakes = "A pass lets you try to dodge."

    weight: Weight
    difficulty: int
    dodge: int

    def check(self, play: PraxisPlay) -> Check:
        victim = self.roller(play)
        return REACTING.check(play, victim, f"{victim.name}, Reaction", self.difficulty, note="A pass allows a dodge.")

    def resolve(self, play: PraxisPlay, result: Result) -> None:
        victim = self.roller(play)
        play.say(f"{victim.name} reacts {'in time' if result.passed else 'too late'}: {result.working}", victim)
        if result.passed:
            play.owe(Dodge(who=self.who, weight=self.weight, difficulty=self.dodge))
        else:
            play.owe(Crush(who=self.who, weight=self.weight))


class Dodge(checks.Reflex):
    kind = "dodge"
    stakes = "A pass avoids half the damage, or all of it."

    weight: Weight
    difficulty: int

    def check(self, play: PraxisPlay) -> Check:
        victim = self.roller(play)
        return DODGING.check(play, victim, f"{victim.name} dodges", self.difficulty)

    def resolve(self, play: PraxisPlay, result: Result) -> None:
        victim = self.roller(play)
        play.say(f"{victim.name} {'dodges' if result.passed else 'fails to dodge'}: {result.working}", victim)
        play.owe((Dodged if result.passed else Crush)(who=self.who, weight=self.weight))


class Dodged(OwedChoice):
    kind = "dodged"

    weight: Weight

    def question(self, play: PraxisPlay) -> Question:
        choices = (("avoid", "no damage"), ("half", f"half of {self.weight.dice}d10"))
        return Question(f"How far clear does {self.roller(play).name} get?", choices=choices)

    def resolve(self, play: PraxisPlay, word: str) -> None:
        victim = self.roller(play)
        if word == "half":
            play.say(f"{victim.name} is only partly caught", victim)
            play.owe(Crush(who=self.who, weight=self.weight, halved=True))
        else:
            play.say(f"{victim.name} gets clear", victim, "good")


class Crush(OwedRoll):
    kind = "crush"
    stakes = "It decides how much damage you take."

    weight: Weight
    halved: bool = False

    def roll(self, play: PraxisPlay) -> Roll:
        return Roll(f"{self.roller(play).name}, crushing damage", Dice(self.weight.dice, 10), public="Crushing damage")

    def resolve(self, play: PraxisPlay, natural: int) -> None:
        victim = self.roller(play)
        soak = victim.armor if self.weight.armor else 0
        damage = max(0, (natural // 2 if self.halved else natural) - soak)
        working = f"{natural} on {self.weight.dice}d10"
        if self.halved:
            working = f"half of {working}"
        if soak:
            working += f" - armor {soak}"
        health.HEALTH.strike(play, victim, Blow(damage, self.weight.cause), working)


def _offer_dodge(play: PraxisPlay, given: Given) -> Offer | None:
    return Offer(str(given["reaction"])) if "reaction" in given else None


def _offer_armor(play: PraxisPlay, given: Given) -> Offer | None:
    return Offer("no") if any(victim.armor for victim in given["who"]) else None


@command(
    "crush",
    "Falling debris or a heavy object: 1d10 to 10d10, and with warning a chance to dodge",
    EACH,
    Arg("dice", D10s(), "Dice"),
    ASKED_CAUSE,
    Option(
        "reaction",
        Number(),
        "Difficulty of the Reaction check",
        asked=True,
        hint="Just Enter if there is no warning, or no room to move.",
    ),
    Option("dodge", Number(), "Difficulty of the dodge", asked=True, offer=_offer_dodge),
    Option("armor", YES_NO, "Armor soaks it", asked=True, offer=_offer_armor),
    topic="Hazards",
    key="z c",
)
def crush(
    play: PraxisPlay,
    victim: Survivor,
    dice: int,
    cause: str = "crushed",
    reaction: int | None = None,
    dodge: int | None = None,
    armor: bool = False,
) -> None:
    dodge = reaction if dodge is None else dodge
    weight = Weight(dice=dice, armor=armor, cause=cause)
    if dodge is None or aid.unable(play, victim):
        play.say(f"{victim.name} is caught under {dice}d10, with no chance to dodge", victim, "warn")
        play.owe(Crush(who=victim.id, weight=weight))
        return
    play.say(f"{victim.name} has a chance to dodge {dice}d10", victim, "warn")
    if reaction is None:
        play.owe(Dodge(who=victim.id, weight=weight, difficulty=dodge))
    else:
        play.owe(Reaction(who=victim.id, weight=weight, difficulty=reaction, dodge=dodge))
