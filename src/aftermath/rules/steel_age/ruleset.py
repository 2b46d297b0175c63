"""Steel Age's answers to the engine."""

from aftermath.engine import triggers
from aftermath.engine.declare.arguments import Given
from aftermath.engine.harm.damage import NPC_AT_ZERO, lower_score
from aftermath.engine.ruleset import Aptitude, Hold, RuleSet
from aftermath.rules.steel_age import absence, aging, fatigue, fields, legacy, scars, trauma
from aftermath.rules.steel_age.display import SteelAgeDisplay
from aftermath.rules.steel_age.medicine import healers, stabilize, treatment
from aftermath.rules.steel_age.poison import sicknesses
from aftermath.rules.steel_age.rest import camp, sleep
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay

_APTITUDES = {"body": "toughness", "agility": "prowess"}
_BLEEDING = Hold("medical", "is bleeding out", "Stabilize them")
_BEING_STABILIZED = Hold("medical", "is bleeding out", "Go on to the Finish")


class SteelAge(RuleSet[Fighter]):
    character = Fighter
    display = SteelAgeDisplay()
    pool = trauma.HEALTH
    fields = fields.FIELDS
    triggers = (
        triggers.TABLE_CHANGES.then(stabilize.follow_attempts, treatment.end_the_abandoned),
        triggers.ROUND_ENDS.then(fatigue.aftermath),
        triggers.ROUND_BEGINS.then(sicknesses.owe_venom_ticks, stabilize.begin_round),
        triggers.TURN_STARTS.then(stabilize.begin_turn),
        triggers.CAMPS.then(camp.follow),
        triggers.WAKES.then(sleep.wake),
        triggers.AGES.then(aging.owe_milestones),
        triggers.RETURNS.then(absence.catch_up),
        triggers.DIES.then(stabilize.let_go, legacy.offer_succession),
        triggers.SPARED.then(trauma.spare, sicknesses.start_afresh, legacy.warn_of_successor),
    )
    settings = (NPC_AT_ZERO,)
    camp = camp.OPTIONS
    topics = ("Fight", "Medicine", "Poison", "Time", "Chronicle")

    def correct(self, play: SteelPlay, character: Fighter, given: Given) -> None:
        toughness, was_down = character.toughness, character.health == 0
        super().correct(play, character, given)
        if was_down and character.health:
            trauma.stand_by_correction(play, character)
        if character.toughness != toughness and "toughness_mod" not in given:
            scars.remind_of_modifier(play, character)

    def is_down(self, character: Fighter) -> bool:
        return character.helpless

    def unable(self, character: Fighter) -> str | None:
        if character.health == 0:
            return "is at 0 Health"
        return "is in a Coma" if character.comatose else None

    def busy(self, play: SteelPlay, character: Fighter) -> str | None:
        patient = healers.patient_of(play, character)
        return f"is already stabilizing {patient.name}" if patient else None

    def holds(self, character: Fighter) -> Hold | None:
        if character.bleeding:
            return _BEING_STABILIZED if character.attempt else _BLEEDING
        if character.sicknesses and (venoms := sicknesses.venoms(character)):
            return Hold("hazard", f"has {venoms[0].profile.title} running", "Cure it")
        return None

    def feels_the_night(self, character: Fighter) -> bool:
        return bool(
            character.hurt or character.fatigue or character.lingering or character.sicknesses or not character.npc
        )

    def score(self, character: Fighter, aptitude: Aptitude) -> int:
        attribute = character.attributes.get(_APTITUDES[aptitude])
        return attribute.score if attribute else 0

    def lower(self, play: SteelPlay, character: Fighter, aptitude: Aptitude, loss: int) -> str:
        name = _APTITUDES[aptitude]
        attribute = character.attributes.get(name)
        if attribute is None:
            return f"-{loss} {name.title()}, to mark on their own sheet"
        attribute.score, change = lower_score(name.title(), attribute.score, loss)
        if name == "toughness":
            scars.remind_of_modifier(play, character)
            if character.fatigue >= character.toughness:
                play.say(f"{character.name}'s Toughness is no longer above their Fatigue", character, "danger")
        return change
