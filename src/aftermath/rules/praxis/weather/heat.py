"""Heat: exhaustion at the first heat of each day."""

from aftermath.engine.rolls.checks import Check, Result, Term
from aftermath.rules.praxis import checks, penalties
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import climate

_EXHAUSTED = f"{penalties.FOR_THE_DAY} to exertion for the day"


def exhaustion_check(play: PraxisPlay, sufferer: Survivor, due: int = 0) -> Check:
    harder, note = Term("heat", climate.of(play).steps), f"A failure is {_EXHAUSTED}."
    title = f"{sufferer.name}, heat exhaustion"
    return checks.FORTITUDE.check(play, sufferer, title, climate.DIFFICULTY, harder, note=note, due=due)


class Exhaustion(checks.TotalCheck):
    kind = "heat"
    stakes = "A failure hinders you when you exert yourself today."

    # The end of the day that it is for.
    until: int

    def lapsed(self, play: PraxisPlay) -> str | None:
        if self.until <= play.clock.now:
            return "that day is over"
        if self.roller(play).place:
            return f"{self.roller(play).name} is out of the heat"
        return None if climate.of(play).hot else "the heat is over"

    def check(self, play: PraxisPlay) -> Check:
        return exhaustion_check(play, self.roller(play))

    def resolve(self, play: PraxisPlay, result: Result) -> None:
        sufferer = self.roller(play)
        sufferer.heat_checked = self.until
        text = f"{sufferer.name}, heat exhaustion: {result.working}"
        if result.passed:
            play.say(f"{text}. Endures", sufferer, "good")
        else:
            penalties.for_the_day(sufferer, "heat", self.until, penalties.EXERTION)
            play.say(f"{text}. Exhausted: {_EXHAUSTED}", sufferer, "warn")


def call_checks(play: PraxisPlay, sufferers: list[Survivor], until: int) -> None:
    """Of those who have yet to check in the day that lasts `until` then."""
    asked = {check.who for check in play.owed(Exhaustion)}
    for sufferer in sufferers:
        if sufferer.heat_checked != until and sufferer.id not in asked:
            play.owe(Exhaustion(who=sufferer.id, until=until))
