"""Checks, and the actions that call for them.

The rulebook gives no dice for a check, so each takes its final total until the table names its own.
"""

from collections.abc import Callable
from typing import NamedTuple

from aftermath.engine.camp import nights
from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import CheckDice
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import FAIL, Check, Result, Term
from aftermath.engine.rolls.dice import Dice, Throw
from aftermath.engine.rolls.owed import Owed, OwedCheck, OwedSetting
from aftermath.engine.text import percent
from aftermath.rules.praxis import penalties
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor

CHECK_DICE = Setting("check-dice", CheckDice(), None, "The dice of a check", "Which dice does a check roll?")
D10 = Dice(1, 10)


class WhichDice(OwedSetting):
    kind = "check-dice"

    setting: str = CHECK_DICE.name

    def lapsed(self, play: PraxisPlay) -> str | None:
        return None if any(item.rolling for item in play.campaign.owed) else "no check is waiting to be rolled"


class TotalCheck(OwedCheck):
    def learn_dice(self, play: PraxisPlay) -> None:
        for asked in play.owed(WhichDice):
            play.withdraw(asked)
        play.owe(WhichDice())


class Reflex(TotalCheck):
    """A check to escape harm. If they become unable while it is owed, it fails, and the harm still comes."""

    def foregone(self, play: PraxisPlay) -> str | None:
        return "fail" if aid.unable(play, self.roller(play)) else None

    def answer(self, play: PraxisPlay, text: str) -> None:
        if why := aid.unable(play, self.roller(play)):
            self.resolve(play, Result(FAIL, margin=-1, working=why))
        else:
            super().answer(play, text)

    def thrown(self, play: PraxisPlay, throw: Throw) -> None:
        if aid.unable(play, self.roller(play)):
            self.answer(play, "fail")
        else:
            super().thrown(play, throw)


class Trial(NamedTuple):
    """One kind of check: what the players call it, and the scores that it adds."""

    name: str
    scores: tuple[str, ...]
    exertion: bool = False

    def check(
        self, play: PraxisPlay, roller: Survivor, title: str, base: int, *harder: Term, note: str = "", due: int = 0
    ) -> Check:
        """Less every penalty that bears on it: now, or when it is `due`."""
        scopes = {"", *self.scores, penalties.EXERTION if self.exertion else ""}
        bonuses = [Term(score.title(), getattr(roller, score)) for score in self.scores]
        for penalty in penalties.itemised(play, roller):
            if penalty.scope.casefold() in scopes and (penalty.until is None or penalty.until > due):
                bonuses.append(Term(penalty.source, penalty.amount))
        dice = play.setting(CHECK_DICE) if play.knows(CHECK_DICE) else None
        difficulty = (Term("difficulty", base), *(term for term in harder if term.value))
        return Check(title, dice, difficulty, tuple(bonuses), public=self.name, note=note, by_total=True)


FORTITUDE = Trial("Fortitude check", ("fortitude",))
MEDICAL = Trial("Medical check", ("medical",))


def prospects(check: Check) -> str:
    """`+2, 21%`, with the odds once the dice are known."""
    return f"{check.bonus:+}, {percent(check.chance)}" if check.dice else f"{check.bonus:+}"


def spell_check(check: Check) -> str:
    """`at 17 (+3, 36%)`"""
    return f"at {check.target} ({prospects(check)})"


def only_for(
    need: Callable[[Survivor], object], otherwise: str, attempt: type[Owed] | None = None
) -> Callable[..., None]:
    """For `requires`. It refuses anyone without the `need`, saying `otherwise`, or whose `attempt` is owed."""

    def require(play: PraxisPlay, patient: Survivor) -> None:
        if not need(patient):
            raise Refusal(f"{patient.name} {otherwise}.")
        if attempt and play.owed(attempt, patient):
            raise Refusal(f"That check is already owed for {patient.name}.", "Answer it.")

    return require


def take_action(play: PraxisPlay, actor: Survivor) -> None:
    """A sleeper wakes for it."""
    nights.wake(play, [actor])
    actor.acted = True


def forget_action(play: PraxisPlay, actor: Survivor) -> None:
    """Outside rounds, one action stands in the way of no other."""
    if not play.campaign.round:
        actor.acted = actor.dousing = False
