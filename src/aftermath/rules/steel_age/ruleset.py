"""Steel Age's answers to the engine."""

from aftermath.engine.declare.arguments import CHRONICLE, Given
from aftermath.engine.harm.damage import NPC_AT_ZERO, dies_at_zero, lower_maximum, lower_score
from aftermath.engine.ruleset import Hold, Peril, RuleSet
from aftermath.engine.time.skip import Skip
from aftermath.rules.steel_age import absence, aging, fatigue, fields, legacy, ordeal, own_scars, scars, trauma
from aftermath.rules.steel_age.display import SteelAgeDisplay
from aftermath.rules.steel_age.medicine import healers, regimens, stabilize
from aftermath.rules.steel_age.poison import sicknesses
from aftermath.rules.steel_age.rest import camp, night, nights
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay

_BLEEDING = Hold("medical", "is bleeding out", "Stabilize them")
_BEING_STABILIZED = Hold("medical", "is bleeding out", "Go on to the Finish")


class SteelAge(RuleSet[Fighter]):
    character = Fighter
    display = SteelAgeDisplay()
    fields = fields.FIELDS
    settings = (NPC_AT_ZERO,)
    camp = camp.OPTIONS
    topics = ("Fight", "Medicine", "Poison", "Time", CHRONICLE)

    def correct(self, play: SteelPlay, character: Fighter, given: Given) -> None:
        toughness = character.toughness
        super().correct(play, character, given)
        if "health" in given and character.health:
            trauma.stand_by_correction(play, character)
        if character.toughness != toughness and "toughness_mod" not in given:
            scars.remind_of_modifier(play, character)

    def is_down(self, character: Fighter) -> bool:
        return character.helpless

    def at_zero(self, character: Fighter) -> str | None:
        return None if character.health else "is at 0 Health, and heals nothing until `care` succeeds"

    def unable(self, character: Fighter) -> str | None:
        if character.health == 0:
            return "is at 0 Health"
        return "is in a Coma" if character.comatose else None

    def busy(self, play: SteelPlay, character: Fighter) -> str | None:
        patient = healers.patient_of(play, character)
        return f"is already stabilizing {patient.name}" if patient else None

    def peril(self, play: SteelPlay, character: Fighter, damage: int) -> Peril:
        if damage <= 0:
            return "none"
        if damage < character.health:
            return "hurts"
        lives = ordeal.lives_through(character.toughness, damage - character.health)
        if not lives or dies_at_zero(play, character):
            return "kills"
        return "drops" if lives == 1 else "risks"

    def cause_named(self, play: SteelPlay, character: Fighter, cause: str) -> None:
        own_scars.name_cause(play, character, cause)

    def open_story(self, character: Fighter) -> int | None:
        return character.collapse

    def holds(self, character: Fighter) -> Hold | None:
        if character.bleeding:
            return _BEING_STABILIZED if character.attempt else _BLEEDING
        if character.sicknesses and (venoms := sicknesses.venoms(character)):
            return Hold("hazard", f"has {venoms[0].profile.title} running", "Cure it")
        return None

    def end_round(self, play: SteelPlay) -> None:
        fatigue.aftermath(play)

    def begin_round(self, play: SteelPlay) -> None:
        fighters = play.cast.in_play
        for victim in fighters:
            for venom in sicknesses.venoms(victim):
                play.owe(sicknesses.Tick(who=victim.id, poison=venom.profile.name))
        for patient in fighters:
            stabilize.begin_round(play, patient)

    def begin_turn(self, play: SteelPlay, character: Fighter) -> None:
        stabilize.begin_turn(play, character)

    def sleeping_wait(self, play: SteelPlay, minutes: int) -> Skip:
        return nights.long_wait(play, minutes)

    def regrouped(self, play: SteelPlay, movers: list[Fighter]) -> None:
        if any("watch" in each.camp for each in movers):
            camp.tell_of_watches(play)

    def camped(self, play: SteelPlay, campers: list[Fighter], given: Given) -> None:
        camp.follow(play, campers, given)

    def tidy(self, play: SteelPlay) -> None:
        stabilize.follow_attempts(play)
        night.relieve_the_helpless(play)
        regimens.end_the_abandoned(play)

    def died(self, play: SteelPlay, character: Fighter) -> None:
        character.attempt = None
        if not character.npc:
            legacy.offer_succession(play, character)

    def spared(self, play: SteelPlay, character: Fighter) -> None:
        character.stabilized = character.health == 0
        if character.successor is not None:
            play.say(f"{play[character.successor].name} has already taken over, and stays in play too", tone="warn")
        for sickness in character.sicknesses:
            sickness.last_tick_day = play.clock.day

    def joined(self, play: SteelPlay, character: Fighter) -> None:
        night.arrive(play, character)

    def was_away(self, play: SteelPlay, character: Fighter, minutes: int) -> None:
        night.arrive(play, character)
        absence.catch_up(play, character, minutes)

    def recalled(self, play: SteelPlay, character: Fighter) -> None:
        character.attempt = None

    def aged(self, play: SteelPlay, character: Fighter, before: int) -> None:
        aging.owe_milestones(play, character, before)

    def fitness(self, character: Fighter) -> int:
        return character.toughness

    def weaken(self, play: SteelPlay, character: Fighter, fitness: int, dexterity: int, wounds: int) -> list[str]:
        """Fitness is Toughness, Dexterity is Prowess, and the Wound maximum is maximum Health."""
        changes = []
        for name, loss in (("toughness", fitness), ("prowess", dexterity)):
            attribute = character.attributes.get(name)
            if loss and attribute:
                attribute.score, change = lower_score(name.title(), attribute.score, loss)
                changes.append(change)
            elif loss:
                changes.append(f"-{loss} {name.title()}, to mark on their own sheet")
        if fitness:
            scars.remind_of_modifier(play, character)
            if character.fatigue >= character.toughness:
                play.say(f"{character.name}'s Toughness is no longer above their Fatigue", character, "danger")
        if wounds:
            character.health, character.max_health, change = lower_maximum(
                "Health", character.health, character.max_health, wounds
            )
            changes.append(change)
        return changes
