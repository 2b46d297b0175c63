"""Checks whose every face gives the same outcome, which settle themselves."""

from dataclasses import replace

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import Word
from aftermath.engine.rolls.dice import Throw
from aftermath.engine.rolls.owed import OwedCheck
from aftermath.rules.heroes_bane import skills
from aftermath.rules.heroes_bane.sheet import BanePlay

SURE_CHECKS = Setting(
    "sure-checks",
    Word({"settle": "it settles itself", "ask": "it is asked like any other"}),
    "settle",
    "What becomes of a check whose every face gives the same result",
)
_SURE = "sure"
_WORST, _BEST = Throw(skills.D12.lowest), Throw(skills.D12.highest)


class MaybeSure(OwedCheck):
    def run(self) -> str:
        """What the checks of one run have in common."""
        return f"{self.kind} {self.whom} {self.subject}"

    def foregone(self, play: BanePlay) -> str | None:
        if play.setting(SURE_CHECKS) == "ask":
            return None
        check = self.check(play)
        return _SURE if check.thrown(_WORST).outcome == check.thrown(_BEST).outcome else None

    def answer(self, play: BanePlay, text: str) -> None:
        if text != _SURE or not self.foregone(play):
            super().answer(play, text)
            return
        best = self.check(play).thrown(_BEST)
        with play.one_of_a_run(self.run()):
            self.resolve(play, replace(best, working=f"no roll can {'fail' if best.passed else 'pass'}", throw=None))
