"""The Injury Check's dice and TN, and what the table must be told before it is rolled."""

from fractions import Fraction

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import Either, Number
from aftermath.engine.rolls.checks import FAIL, PASS, Check, Outcome, Term
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.text import listed, percent
from aftermath.rules.iron_and_myth.injuries import FUMBLE_KILLS, fewest_that_kill
from aftermath.rules.iron_and_myth.sheet import LEAST_HEALTHY, IronCharacter, IronPlay

BOON = Setting(
    "boon",
    Either(Number(1, 10), ("die",)),
    "die",
    "What a Boon or Bane is: one more CON die, keeping the best or worst two; or this much on the total",
)
# The least and the most overflow that call for each TN.
TNS = ((0, 0, 10), (1, 3, 14), (4, None, 16))
HAZARD_TN = 10
DOUBLE_ONES = 2


def tn_for(overflow: int) -> int:
    return max(tn for least, _, tn in TNS if overflow >= least)


def injury_check(play: IronPlay, hero: IronCharacter, tn: int, boons: int = 0) -> Check:
    """CON + CON. `boons` is the Boons less the Banes, leaving out the Bane for being Wounded."""
    net = boons - hero.wounded
    worth = play.setting(BOON)
    dice, bonuses = Dice(2, hero.con), []
    if net and isinstance(worth, int):
        bonuses.append(Term("Boon" if net > 0 else "Bane", net * worth))
    elif net:
        dice = Dice(2 + abs(net), hero.con, keep=2, worst=net < 0)
    return Check(
        f"{hero.name}, Injury Check",
        dice,
        (Term("TN", tn),),
        tuple(bonuses),
        deadly=bool(killing_result(play, hero)),
        public="Injury Check",
        outcomes=(Outcome("Fumble", False, natural=lambda throw: throw.natural == DOUBLE_ONES), PASS, FAIL),
        each_die=True,
    )


def killing_result(play: IronPlay, hero: IronCharacter) -> str:
    """The mildest result that can kill them, if any can."""
    injuries = fewest_that_kill(play, hero)
    if injuries == 1:
        return "Failure"
    return "Fumble" if injuries == 2 and play.setting(FUMBLE_KILLS) else ""


def to_pass(check: Check) -> Fraction:
    return check.chance or Fraction(0)


def to_die(play: IronPlay, hero: IronCharacter, check: Check) -> Fraction:
    """The chance of a result that can kill."""
    result = killing_result(play, hero)
    if result == "Fumble" and check.dice:
        return check.dice.chance(lambda natural: natural == DOUBLE_ONES)
    return 1 - to_pass(check) if result else Fraction(0)


def stakes(play: IronPlay, hero: IronCharacter, check: Check) -> str:
    """`64% to pass, 1% to die`."""
    death = f", {percent(to_die(play, hero, check))} to die" if check.deadly else ""
    return f"{percent(to_pass(check))} to pass{death}"


def danger(play: IronPlay, hero: IronCharacter) -> str:
    """How the check can kill, as a sentence; empty if it can't."""
    result = killing_result(play, hero)
    if hero.wounded:
        return f"Wounded: if {hero.name} suffers another Injury, they die."
    if result == "Fumble" and (frail := hero.at(LEAST_HEALTHY)):
        return f"A Fumble kills if its first Injury takes {listed(frail, 'or')} to d6."
    return f"With the Injury still owed, a {result} can kill." if result else ""


def long_shot(hero: IronCharacter, best: Check, with_stamina: bool) -> str:
    """A sentence if the check can't be made at `best`, or only on the highest dice."""
    if best.need > hero.con * 2:
        even = ", even with Stamina" if with_stamina else ""
        return f"CON d{hero.con} can't make TN {best.target}{even}."
    if best.need == hero.con * 2:
        return f"Only {hero.con} and {hero.con} makes it, a Critical Success."
    return ""
