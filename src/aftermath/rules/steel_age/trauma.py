"""Damage, the moment of collapse, the Trauma Check, and coming back from 0 Health."""

from fractions import Fraction

from aftermath.engine.declare.arguments import WHO
from aftermath.engine.harm.damage import dies_at_zero, heal_command, hit_command
from aftermath.engine.harm.pools import Blow, Peril, Pool, Shift
from aftermath.engine.rolls.checks import PASS_OR_DIE, Check, Result, Term
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.rolls.owed import OwedCheck
from aftermath.engine.state.events import Tone, chronicled
from aftermath.rules.steel_age import scars
from aftermath.rules.steel_age.medicine import healers
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay, is_wounded

COLLAPSED = chronicled("collapsed", "danger", "{who} collapses", "{who} collapsed", beat="fall")
HIT_AGAIN = chronicled("hit-while-down", "warn", "{who} is hit while down", "{who} was hit while down")
TRAUMA = chronicled("trauma", "warn")
RETURNED = chronicled("returned", "good", "{who} is brought back from the brink", "{who} came back from the brink")
NURSED = chronicled(
    "nursed",
    "good",
    "{who} is brought back from the brink by {by}",
    "{who} was nursed back from the brink by {by}",
    beat="rescue",
)

_DICE = Dice(2, 6)


def lives_through(toughness: int, margin: int) -> Fraction:
    return _DICE.chance(lambda natural: natural <= toughness - margin)


class TraumaCheck(OwedCheck):
    kind = "trauma"
    stakes = "Pass, and you live, though you are bleeding out. Fail, and you die."

    margin: int
    entry: int

    def check(self, play: SteelPlay) -> Check:
        victim = self.roller(play)
        threshold = [Term("Toughness", victim.toughness)]
        if self.margin:
            threshold.append(Term("Wound Margin", -self.margin))
        title = f"{victim.name}, Trauma Check"
        return Check(title, _DICE, tuple(threshold), under=True, outcomes=PASS_OR_DIE, public="Trauma Check")

    def resolve(self, play: SteelPlay, result: Result) -> None:
        _conclude(play, self.roller(play), self.entry, result.working, result.passed)


@hit_command("Damage, after armour", "Damage", who=WHO)
def hit(play: SteelPlay, who: list[Fighter], amount: int, cause: str = "") -> None:
    for victim in who:
        HEALTH.strike(play, victim, Blow(amount, cause))
    # Whether a blow leaves a healer Engaged or moved is for the GM to say.
    for healer in who:
        if amount and not healer.helpless and (patient := healers.patient_of(play, healer)):
            play.replies.append(f"{healer.name} is stabilizing {patient.name}. If now Engaged or moved, `cancel` it.")


class Health(Pool[Fighter]):
    emptied, hit_at_zero = COLLAPSED, HIT_AGAIN
    plight = "is at 0 Health, and heals nothing until `care` succeeds"

    def strike(self, play: SteelPlay, victim: Fighter, blow: Blow) -> None:
        loss = self.lose(play, victim, blow)
        if loss.is_fall:
            _fall(play, victim, loss.overflow)

    def remark(self, victim: Fighter, loss: Shift) -> tuple[str, Tone | None]:
        if loss.is_fall:
            return f", Wound Margin {loss.overflow}", None
        is_newly_wounded = victim.wounded and not is_wounded(loss.before, victim.max_health)
        return (", Wounded", "warn") if is_newly_wounded else ("", None)

    def peril(self, play: SteelPlay, character: Fighter, damage: int) -> Peril:
        if damage <= 0:
            return "none"
        if damage < character.health:
            return "hurts"
        lives = lives_through(character.toughness, damage - character.health)
        if not lives or dies_at_zero(play, character):
            return "kills"
        return "drops" if lives == 1 else "risks"


HEALTH = Health("health", "Health")


def _fall(play: SteelPlay, victim: Fighter, margin: int) -> None:
    entry = HEALTH.story(play, victim)
    victim.stabilized = victim.surgeons_work = False
    if victim.attempt:
        victim.attempt = None
        play.say(f"The blow interrupts the attempt to stabilize {victim.name}", victim, "warn")
    threshold = victim.toughness - margin
    if dies_at_zero(play, victim):
        play.kill(victim, "cut down", entry)
    elif _DICE.lowest <= threshold < _DICE.highest:
        play.owe(TraumaCheck(who=victim.id, margin=margin, entry=entry))
    else:
        _conclude(play, victim, entry, f"Threshold {threshold} needs no roll", threshold >= _DICE.highest)


def _conclude(play: SteelPlay, victim: Fighter, entry: int, working: str, lives: bool) -> None:
    outcome = "Lives" if lives else "Fails"
    if lives and victim.bleeding:
        outcome += ": Incapacitated and Bleeding Out"
    play.log(TRAUMA, victim, f"{victim.name}, Trauma Check: {working}. {outcome}", entry=entry)
    if not lives:
        play.kill(victim, "trauma", entry)


@heal_command("Healing, by magic or the GM's word", "Healing")
def heal(play: SteelPlay, patient: Fighter, amount: int) -> None:
    gain = HEALTH.shift(patient, amount)
    text = f"{patient.name} heals {gain.after - gain.before}: {gain}"
    if gain.after and not gain.before:
        bring_back(play, patient, text)
    else:
        play.say(text, patient, "good")


def bring_back(play: SteelPlay, patient: Fighter, text: str, by: Fighter | None = None) -> None:
    """They have gone from 0 Health to 1 or more, and owe the Scars Test."""
    entry = HEALTH.story(play, patient)
    play.log(NURSED if by else RETURNED, patient, text, entry=entry, by=by)
    play.owe(scars.ScarsTest(who=patient.id, entry=entry, surgeons_work=patient.surgeons_work))
    _stand(play, patient)


def stand_by_correction(play: SteelPlay, fighter: Fighter) -> None:
    """No Scars Test follows, and any Trauma Check is dropped."""
    _stand(play, fighter)
    for check in play.owed(TraumaCheck, fighter):
        play.drop(check, f"{fighter.name}'s Trauma Check")


def spare(play: SteelPlay, fighter: Fighter) -> None:
    fighter.stabilized = fighter.health == 0


def _stand(play: SteelPlay, fighter: Fighter) -> None:
    if fighter.sleep:
        fighter.was_down_until = play.clock.now
    fighter.stabilized = fighter.surgeons_work = False
    fighter.collapse = fighter.failed_care = None
