"""Checks whose every face gives the same result, which settle themselves."""

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import Word
from aftermath.engine.rolls.checks import FAIL, PASS, Result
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


class MaybeSure(OwedCheck):
    def outcome(self, margin: int) -> object:
        """All that a margin decides."""
        return margin >= 0

    def run(self) -> str:
        """What the checks of one run have in common."""
        return f"{self.kind} {self.whom}"

    def foregone(self, play: BanePlay) -> str | None:
        if play.setting(SURE_CHECKS) == "ask":
            return None
        worst, best = self._margins(play)
        return _SURE if self.outcome(worst) == self.outcome(best) else None

    def answer(self, play: BanePlay, text: str) -> None:
        if text != self.foregone(play):
            super().answer(play, text)
            return
        _, best = self._margins(play)
        logged = len(play.events)
        self.resolve(
            play, Result(PASS if best >= 0 else FAIL, best, "no roll can fail" if best >= 0 else "no roll can pass")
        )
        _join_run(play, logged, self.run())

    def _margins(self, play: BanePlay) -> tuple[int, int]:
        check = self.check(play)
        lead = check.bonus - check.target
        return skills.D12.lowest + lead, skills.D12.highest + lead


def _join_run(play: BanePlay, index: int, run: str) -> None:
    """Let the routine line at `index` stand for the earlier ones of its run in this step."""
    events, line = play.events, play.events[index]
    if line.entry is not None:
        return
    earlier = next((at for at in reversed(range(index)) if events[at].facts.get("run") == run), None)
    if earlier is None:
        events[index] = line._replace(facts={"run": run, "count": 1})
    else:
        count = int(events[earlier].facts["count"]) + 1
        events[index] = line._replace(text=f"{line.text} ({count:,} in a row)", facts={"run": run, "count": count})
        del events[earlier]
