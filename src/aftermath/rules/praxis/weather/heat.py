"""Heat: exhaustion at the start of each day, and Hyperthermia at its end."""

from aftermath.engine.declare.arguments import WHO, command
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Result, Term
from aftermath.engine.state.clock import DAY
from aftermath.rules.praxis import checks, health, penalties
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import climate

_SOURCE = "heat"
_EXHAUSTED = f"{penalties.FOR_THE_DAY} to exertion for the day"


def exhaustion_check(play: PraxisPlay, sufferer: Survivor, due: int = 0) -> Check:
    harder, note = Term("heat", climate.of(play).steps), f"A failure is {_EXHAUSTED}."
    title = f"{sufferer.name}, heat exhaustion"
    return checks.FORTITUDE.check(play, sufferer, title, climate.DIFFICULTY, harder, note=note, due=due)


class Exhaustion(checks.TotalCheck):
    kind = "heat"

    def lapsed(self, play: PraxisPlay) -> str | None:
        return None if climate.of(play).hot else "the heat is over"

    def check(self, play: PraxisPlay) -> Check:
        return exhaustion_check(play, self.roller(play))

    def resolve(self, play: PraxisPlay, result: Result) -> None:
        sufferer = self.roller(play)
        text = f"{sufferer.name}, heat exhaustion: {result.working}"
        if result.passed:
            sufferer.drop_timers(penalties.BadDay, source=_SOURCE)
            play.say(f"{text}. Endures", sufferer, "good")
        else:
            penalties.for_the_day(sufferer, _SOURCE, climate.of(play).end_of(DAY, play.clock.now), penalties.EXERTION)
            play.say(f"{text}. Exhausted: {_EXHAUSTED}", sufferer, "warn")


def begin_day(play: PraxisPlay, sufferers: list[Survivor]) -> None:
    asked = {check.who for check in play.owed(Exhaustion)}
    for sufferer in sufferers:
        if sufferer.id not in asked:
            play.owe(Exhaustion(who=sufferer.id))


def end_day(play: PraxisPlay) -> None:
    sufferers = play.cast.in_play
    for sufferer in sufferers:
        if sufferer.health and (damage := climate.of(play).damage_to(sufferer)):
            health.lose(play, sufferer, damage, f"{sufferer.name} takes {damage} from Hyperthermia", "the heat")
    begin_day(play, sufferers)


def remind_of_latecomer(play: PraxisPlay, latecomer: Survivor) -> None:
    weather = climate.of(play)
    if weather.hot:
        due = play.clock.when(weather.end_of(DAY, play.clock.now))
        play.say(f"{latecomer.name}'s next heat exhaustion check is on {due}; `heat` calls one now", latecomer, "dim")


@command("heat", "Call today's heat exhaustion check, for someone who arrived after it", WHO, topic="Survival")
def call_check(play: PraxisPlay, who: list[Survivor]) -> None:
    if not climate.of(play).hot:
        raise Refusal(f"It is not above {climate.HEAT_ABOVE}°C, so there is no heat to endure. Use `weather` first.")
    for sufferer in who:
        play.say(f"{sufferer.name} faces the heat", sufferer)
    begin_day(play, who)
