"""Losing Health and getting it back. At 0 a character is down, and whether they die is the GM's word."""

from aftermath.engine.state.events import DETAIL, HURT, Happening
from aftermath.engine.time import accounts
from aftermath.rules.praxis.hazards import breath
from aftermath.rules.praxis.medicine import bleeding
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor

SUFFERED = Happening("suffered", "warn", chronicle=True)
WENT_DOWN = Happening(
    "went-down", "danger", chronicle=True, public="{who} goes down", recap="{who} went down", beat="fall"
)
GOT_UP = Happening("got-up", "good", chronicle=True, public="{who} is back on their feet", recap="{who} got back up")


def wound(
    play: PraxisPlay, victim: Survivor, damage: int, cause: str, critical: bool = False, working: str = ""
) -> None:
    """A blow, after soak. It halves a held breath."""
    text = f"{victim.name} takes {damage} Critical" if critical else f"{victim.name} takes {damage}"
    lose(play, victim, damage, f"{text} ({working})" if working else text, cause, critical, blow=damage > 0)
    if damage:
        breath.halve(play, victim, "the wound")


def lose(
    play: PraxisPlay,
    victim: Survivor,
    damage: int,
    text: str,
    cause: str,
    critical: bool = False,
    entry: int | None = None,
    blow: bool = False,
) -> None:
    """Any loss of Health. `entry` is the story in which it is worth telling."""
    happening = DETAIL if entry is None else SUFFERED
    before, was_below_half = victim.health, victim.below_half
    victim.health = max(0, before - damage)
    text += f": Health {before} → {victim.health}"
    accounts.charge(play, victim, before - victim.health, "wounds" if blow else cause)
    if critical and damage:
        victim.critical += damage
        text += f", Critical {victim.critical - damage} → {victim.critical}"
    if before and victim.down:
        if entry is not None:
            play.log(happening, victim, text, entry=entry)
        victim.collapse = victim.last_fall = play.new_entry()
        text = f"{text}, DOWN" if entry is None else f"{victim.name} is DOWN"
        play.log(WENT_DOWN, victim, text, entry=victim.collapse, cause=cause)
    elif blow:
        play.log(HURT, victim, text, tone="warn" if victim.below_half else None, cause=cause)
    else:
        play.log(happening, victim, text, entry=entry, tone="warn" if damage else None)
    if victim.below_half and not was_below_half:
        bleeding.offer_to_reopen(play, victim)


def restore(play: PraxisPlay, patient: Survivor, amount: int, critical: bool) -> None:
    before = patient.health
    patient.health = min(patient.max_health, before + amount)
    text = f"{patient.name} heals {patient.health - before}: Health {before} → {patient.health}"
    if critical:
        tally, patient.critical = patient.critical, max(0, patient.critical - amount)
        text += f", Critical {tally} → {patient.critical}"
    elif patient.critical > patient.max_health - patient.health:
        text += f". The tally of Critical damage stays at {patient.critical}"
    if patient.health and not before:
        play.log(GOT_UP, patient, text, entry=patient.collapse)
        patient.collapse = None
    else:
        play.say(text, patient, "good")
    bleeding.forget_if_healed(patient)
