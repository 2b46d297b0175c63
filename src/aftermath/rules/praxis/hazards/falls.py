"""Falls: unexpected, prepared and soft, and the bones that they break."""

from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import EACH, Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import YES_NO, Word
from aftermath.engine.rolls.checks import Check, Result, Term
from aftermath.engine.rolls.owed import OwedRoll, Roll
from aftermath.engine.state.model import Model
from aftermath.rules.praxis import checks, health
from aftermath.rules.praxis.medicine import injuries
from aftermath.rules.praxis.sheet import Injury, PraxisPlay, Survivor
from aftermath.rules.praxis.units import HEIGHT

FREE_METRES = 2
DIFFICULTY = 16
METRES_A_STEP = 5
BREAKS_ON = (1, 10)
LANDING = checks.Trial("Grace + Athletics check", ("grace", "athletics"), exertion=True)


class Drop(Model):
    metres: int
    soft: bool
    prepared: bool

    @property
    def unmodified(self) -> int:
        return max(0, self.metres - FREE_METRES)

    def soak(self, faller: Survivor, passed: bool) -> int:
        doubling = 2 if passed else 1
        if self.soft:
            return (faller.grace + faller.power + faller.athletics) * 2 * doubling
        return max(faller.grace, faller.power) * doubling + (faller.athletics if self.prepared else 0)

    def damage(self, faller: Survivor, passed: bool) -> int:
        return max(0, self.unmodified - self.soak(faller, passed))

    def stakes(self, faller: Survivor) -> str:
        return f"{self.damage(faller, True)} damage on a pass, {self.damage(faller, False)} on a failure"


class Fall(checks.Reflex):
    kind = "fall"
    stakes = "A pass softens the fall."

    drop: Drop

    def check(self, play: PraxisPlay) -> Check:
        faller = self.roller(play)
        title = f"{faller.name}, a fall of {self.drop.metres} m"
        height = Term("height", self.drop.metres // METRES_A_STEP)
        return LANDING.check(play, faller, title, DIFFICULTY, height, note=f"{self.drop.stakes(faller)}.")

    def resolve(self, play: PraxisPlay, result: Result) -> None:
        faller = self.roller(play)
        play.say(f"{faller.name} lands {'well' if result.passed else 'badly'}: {result.working}", faller)
        _land(play, faller, self.drop, result.passed)


class Break(OwedRoll):
    kind = "break"
    stakes = "A bone breaks on a 1 or a 10."

    metres: int
    # The fall's story, if it put them down.
    entry: int | None = None

    def roll(self, play: PraxisPlay) -> Roll:
        title = f"{self.roller(play).name}, broken bones"
        return Roll(title, checks.D10, note="A bone breaks on 1 or 10 (20%).", public="Broken bones")

    def resolve(self, play: PraxisPlay, natural: int) -> None:
        faller = self.roller(play)
        if natural not in BREAKS_ON:
            play.say(f"{faller.name} rolls {natural}, and breaks nothing", faller, "good")
            return
        injury = Injury(what="broken bone", public="a broken bone", entry=self.entry or play.new_entry())
        text = f"{faller.name} breaks a bone in a fall of {self.metres} m, rolling {natural}"
        injuries.befall(play, faller, injury, text)


def _land(play: PraxisPlay, faller: Survivor, drop: Drop, passed: bool) -> None:
    damage, was_down = drop.damage(faller, passed), faller.down
    working = f"{drop.metres} m - {FREE_METRES} free - soak {drop.soak(faller, passed)}"
    health.HEALTH.strike(play, faller, health.by_rule(damage, "a fall"), working)
    if 2 * drop.unmodified > faller.max_health:
        play.owe(Break(who=faller.id, metres=drop.metres, entry=None if was_down else faller.collapse))


def _offer_prepared(play: PraxisPlay, given: Given) -> Offer | None:
    """Asked only where it changes the soak."""
    if given.get("surface") == "soft" or not any(faller.athletics for faller in given["who"]):
        return None
    return Offer("no", hint="A jump, or a fall during an athletic feat, adds Athletics to the soak.")


@command(
    "fall",
    "A free fall, with its check and the roll for broken bones",
    EACH,
    Arg("metres", HEIGHT, "Height", hint="In metres, or as 26ft."),
    Option("surface", Word({"hard": "", "soft": "water or the like"}), "Surface", asked=True, default="hard"),
    Option("prepared", YES_NO, "Prepared", asked=True, offer=_offer_prepared),
    topic="Hazards",
    key="z f",
)
def fall(play: PraxisPlay, faller: Survivor, metres: int, surface: str = "hard", prepared: bool = False) -> None:
    drop = Drop(metres=metres, soft=surface == "soft", prepared=prepared)
    may_check = (drop.soft or faller.athletics) and not aid.unable(play, faller)
    if may_check and drop.damage(faller, passed=False):
        play.say(f"{faller.name} falls {metres} m onto a {surface} surface: {drop.stakes(faller)}", faller)
        play.owe(Fall(who=faller.id, drop=drop))
    else:
        _land(play, faller, drop, passed=False)
