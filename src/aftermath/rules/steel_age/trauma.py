"""Damage, the moment of collapse, the Trauma Check, and coming back from 0 Health."""

from aftermath.engine.harm.damage import HURT, dies_at_zero, heal_command, hit_command
from aftermath.engine.rolls.checks import Check, Result, Term
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.rolls.owed import OwedCheck
from aftermath.engine.state.events import Happening
from aftermath.rules.steel_age import own_scars, scars
from aftermath.rules.steel_age.medicine import healers
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay

COLLAPSED = Happening(
    "collapsed", "danger", chronicle=True, public="{who} collapses", recap="{who} collapsed", beat="fall"
)
HIT_AGAIN = Happening(
    "hit-while-down", "warn", chronicle=True, public="{who} is hit while down", recap="{who} was hit while down"
)
TRAUMA = Happening("trauma", "warn", chronicle=True)
RETURNED = Happening(
    "returned",
    "good",
    chronicle=True,
    public="{who} is brought back from the brink",
    recap="{who} came back from the brink",
)
NURSED = Happening(
    "nursed",
    "good",
    chronicle=True,
    public="{who} is brought back from the brink by {by}",
    recap="{who} was nursed back from the brink by {by}",
    beat="rescue",
)

_DICE = Dice(2, 6)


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
        return Check(title, _DICE, tuple(threshold), under=True, deadly=True, public="Trauma Check")

    def resolve(self, play: SteelPlay, result: Result) -> None:
        _conclude(play, self.roller(play), self.entry, result.working, result.passed)


@hit_command("Damage, after armour", "Damage")
def hit(play: SteelPlay, who: list[Fighter], amount: int, cause: str = "") -> None:
    for victim in who:
        strike(play, victim, amount, cause)
    if amount and play.campaign.round:
        _remind_of_cancel(play, {victim.id for victim in who if not victim.helpless})


def _remind_of_cancel(play: SteelPlay, struck: set[int]) -> None:
    """Whether a blow leaves a healer Engaged or moved is for the GM to say."""
    for patient in play.cast.those(healers.being_stabilized):
        if patient.attempt and patient.attempt.healer in struck:
            healer = play[patient.attempt.healer]
            play.replies.append(f"{healer.name} is stabilizing {patient.name}. If now Engaged or moved, `cancel` it.")


def strike(play: SteelPlay, victim: Fighter, damage: int, cause: str) -> None:
    before, was_wounded = victim.health, victim.wounded
    margin = damage - before
    victim.health = max(0, -margin)
    text = f"{victim.name} takes {damage}: Health {before} → {victim.health}"
    if victim.health and victim.wounded and not was_wounded:
        play.log(HURT, victim, f"{text}, Wounded", tone="warn", cause=cause)
    elif victim.health or not damage:
        play.log(HURT, victim, text, cause=cause)
    else:
        _fall(play, victim, margin, COLLAPSED if before else HIT_AGAIN, text, cause)


def _fall(play: SteelPlay, victim: Fighter, margin: int, happening: Happening, text: str, cause: str) -> None:
    entry = victim.last_fall = story(play, victim)
    own_scars.name_cause(play, victim, victim.fall_cause or cause)
    victim.stabilized = victim.surgeons_work = False
    play.log(happening, victim, f"{text}, Wound Margin {margin}", entry=entry, cause=cause)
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
def heal(play: SteelPlay, who: list[Fighter], amount: int) -> None:
    for patient in who:
        before = patient.health
        patient.health = min(patient.max_health, before + amount)
        text = f"{patient.name} heals {patient.health - before}: Health {before} → {patient.health}"
        if patient.health and not before:
            bring_back(play, patient, text)
        else:
            play.say(text, patient, "good")


def bring_back(play: SteelPlay, patient: Fighter, text: str, by: Fighter | None = None) -> None:
    """They have gone from 0 Health to 1 or more, and owe the Scars Test."""
    entry = story(play, patient)
    play.log(NURSED if by else RETURNED, patient, text, entry=entry, by=by)
    play.owe(scars.ScarsTest(who=patient.id, entry=entry, surgeons_work=patient.surgeons_work))
    _stand(patient)


def story(play: SteelPlay, patient: Fighter) -> int:
    """The entry of their collapse. One who was put at 0 by a correction has none until something happens to them."""
    if patient.collapse is None:
        patient.collapse = patient.last_fall = play.new_entry()
        patient.fall_cause = ""
    return patient.collapse


def stand_by_correction(play: SteelPlay, fighter: Fighter) -> None:
    """No Scars Test follows, and any Trauma Check is dropped."""
    _stand(fighter)
    for check in play.owed(TraumaCheck, fighter):
        play.drop(check, f"{fighter.name}'s Trauma Check")


def _stand(fighter: Fighter) -> None:
    fighter.stabilized = fighter.surgeons_work = False
    fighter.collapse = None
    fighter.failed_care = []
