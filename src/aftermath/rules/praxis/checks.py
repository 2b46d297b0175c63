"""Checks. The rulebook gives no dice for them, so each takes its final total until the table names its own."""

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import CheckDice
from aftermath.engine.rolls.checks import Check, Term
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.state.owed import OwedCheck, OwedSetting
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


def attempt(
    play: PraxisPlay,
    roller: Survivor,
    title: str,
    scores: tuple[str, ...],
    difficulty: int,
    *harder: Term,
    public: str,
    note: str = "",
    exertion: bool = False,
) -> Check:
    """A check of the named `scores`, less every penalty that bears on it."""
    scopes = {"", *scores, *[penalties.EXERTION] * exertion}
    bonuses = [Term(score.title(), getattr(roller, score)) for score in scores]
    bonuses += [Term(p.source, p.amount) for p in penalties.itemised(play, roller) if p.scope.casefold() in scopes]
    return Check(
        title,
        play.setting(CHECK_DICE) if play.knows(CHECK_DICE) else None,
        (Term("difficulty", difficulty), *(term for term in harder if term.value)),
        tuple(bonuses),
        public=public,
        note=note,
        by_total=True,
    )


def endure(play: PraxisPlay, roller: Survivor, hazard: str, difficulty: int, *harder: Term, note: str) -> Check:
    """A Fortitude check."""
    title = f"{roller.name}, {hazard}"
    return attempt(play, roller, title, ("fortitude",), difficulty, *harder, public="Fortitude check", note=note)
