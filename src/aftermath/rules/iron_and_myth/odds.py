"""The Injury Check's dice and TN, and what the table must be told before it is rolled."""

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import Either, Number
from aftermath.engine.rolls.checks import Check, Outcome, Term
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
CRITICAL, SUCCESS, FAILURE, FUMBLE = "Critical Success", "Success", "Failure", "Fumble"
INJURIES = {CRITICAL: 0, SUCCESS: 0, FAILURE: 1, FUMBLE: 2}


def tn_for(overflow: int) -> int:
    return max(tn for least, _, tn in TNS if overflow >= least)


def injury_check(play: IronPlay, hero: IronCharacter, tn: int, boons: int = 0) -> Check:
    """CON + CON. `boons` is the Boons less the Banes, leaving out the Bane for being Wounded."""
    net = boons - hero.wounded
    worth = play.setting(BOON)
    dice = Dice(2, hero.con)
    bonuses: tuple[Term, ...] = ()
    if net and isinstance(worth, int):
        bonuses = (Term("Boon" if net > 0 else "Bane", net * worth),)
    elif net:
        dice = Dice(2 + abs(net), hero.con, keep=2, worst=net < 0)
    deadly = killing_results(play, hero)
    outcomes = (
        Outcome(FUMBLE, False, natural=lambda throw: throw.natural == DOUBLE_ONES, kills=FUMBLE in deadly),
        # A bare total shows that the dice match only when it is their highest.
        Outcome(CRITICAL, True, 0, lambda throw: len(set(throw.kept)) == 1 or throw.natural == dice.highest),
        Outcome(SUCCESS, True, 0),
        Outcome(FAILURE, False, kills=FAILURE in deadly),
    )
    title = f"{hero.name}, Injury Check"
    return Check(title, dice, (Term("TN", tn),), bonuses, public="Injury Check", outcomes=outcomes, each_die=True)


def killing_results(play: IronPlay, hero: IronCharacter) -> list[str]:
    """The results that can kill them, the mildest first."""
    fewest = fewest_that_kill(play, hero)
    if fewest > 1 and not play.setting(FUMBLE_KILLS):
        return []
    return [result for result, injuries in INJURIES.items() if injuries >= fewest]


def stakes(check: Check) -> str:
    """`64% to pass, 1% to die`."""
    death = f", {percent(check.chance_to_die)} to die" if check.can_kill else ""
    return f"{percent(check.chance)} to pass{death}"


def danger(play: IronPlay, hero: IronCharacter) -> str:
    """How the check can kill, as a sentence; empty if it can't."""
    if hero.wounded:
        return f"Wounded: if {hero.name} suffers another Injury, they die."
    results = killing_results(play, hero)
    if results == [FUMBLE] and (frail := hero.at(LEAST_HEALTHY)):
        return f"A Fumble kills if its first Injury takes {listed(frail, 'or')} to d6."
    return f"With the Injury still owed, a {results[0]} can kill." if results else ""


def long_shot(hero: IronCharacter, best: Check, with_stamina: bool) -> str:
    """A sentence if the check can't be made at `best`, or only on the highest dice."""
    if best.need > hero.con * 2:
        even = ", even with Stamina" if with_stamina else ""
        return f"CON d{hero.con} can't make TN {best.target}{even}."
    if best.need == hero.con * 2:
        return f"Only {hero.con} and {hero.con} makes it, a Critical Success."
    return ""
