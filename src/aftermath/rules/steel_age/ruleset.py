"""Steel Age's answers to the engine."""

from aftermath.engine.declare.arguments import CHRONICLE, Given
from aftermath.engine.procedures.damage import NPC_AT_ZERO, lower_maximum, lower_score
from aftermath.engine.ruleset import Hold, RuleSet
from aftermath.rules.steel_age import aging, fatigue, fields, legacy, scars
from aftermath.rules.steel_age.display import SteelAgeDisplay
from aftermath.rules.steel_age.medicine import stabilize
from aftermath.rules.steel_age.poison import sicknesses
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay

_BLEEDING = Hold("medical", "is bleeding out", "Stabilize them")


class SteelAge(RuleSet[Fighter]):
    character = Fighter
    display = SteelAgeDisplay()
    fields = fields.FIELDS
    settings = (NPC_AT_ZERO,)
    topics = ("Fight", "Medicine", "Poison", "Time", CHRONICLE)

    def create(self, given: Given) -> Fighter:
        return fields.create(given)

    def correct(self, play: SteelPlay, character: Fighter, given: Given) -> None:
        fields.correct(play, character, given)

    def sheet(self, character: Fighter) -> dict[str, str]:
        return fields.typed(character)

    def unharmed(self, character: Fighter) -> dict[str, str]:
        return {
            "health": f"{character.max_health}/{character.max_health}",
            "fatigue": "0",
            "lingering": "0",
            "starving": "no",
        }

    def is_down(self, character: Fighter) -> bool:
        return character.helpless

    def open_story(self, character: Fighter) -> int | None:
        return character.collapse

    def holds(self, character: Fighter) -> Hold | None:
        if character.bleeding:
            return _BLEEDING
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
            stabilize.owe_finish(play, patient)

    def tidy(self, play: SteelPlay) -> None:
        stabilize.call_off_broken_attempts(play)

    def died(self, play: SteelPlay, character: Fighter) -> None:
        if not character.npc:
            legacy.offer_succession(play, character)

    def spared(self, play: SteelPlay, character: Fighter) -> None:
        character.stabilized = character.health == 0
        if character.successor is not None:
            play.say(f"{play[character.successor].name} has already taken over, and stays in play too", tone="warn")
        for sickness in character.sicknesses:
            sicknesses.start_interval(play, character, sickness)

    def aged(self, play: SteelPlay, character: Fighter, before: int) -> None:
        aging.owe_milestones(play, character, before)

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
        if wounds:
            character.health, character.max_health, change = lower_maximum(
                "Health", character.health, character.max_health, wounds
            )
            changes.append(change)
        return changes
