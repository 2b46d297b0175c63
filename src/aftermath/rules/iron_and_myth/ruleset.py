"""Iron & Myth's answers to the engine."""

from aftermath.engine.declare.arguments import Given
from aftermath.engine.procedures.damage import NPC_AT_ZERO
from aftermath.engine.ruleset import RuleSet
from aftermath.rules.iron_and_myth import fields
from aftermath.rules.iron_and_myth.display import IronAndMythDisplay
from aftermath.rules.iron_and_myth.sheet import Hero, Scene


class IronAndMyth(RuleSet[Hero]):
    character = Hero
    display = IronAndMythDisplay()
    fields = fields.FIELDS
    settings = (NPC_AT_ZERO,)
    topics = ("Fight", "Injuries")

    def create(self, given: Given) -> Hero:
        return fields.create(given)

    def correct(self, play: Scene, character: Hero, given: Given) -> None:
        fields.correct(play, character, given)

    def sheet(self, character: Hero) -> dict[str, str]:
        return fields.typed(character)

    def unharmed(self, character: Hero) -> dict[str, str]:
        return fields.unharmed(character)

    def is_down(self, character: Hero) -> bool:
        """The Exposed and the Wounded can still act."""
        return character.dying

    def open_story(self, character: Hero) -> int | None:
        return character.doom or character.exposure

    def joined(self, play: Scene, character: Hero) -> None:
        fields.warn_of_d6(play, character)

    def died(self, play: Scene, character: Hero) -> None:
        character.doom = character.exposure = None
        character.doom_cause = ""

    def spared(self, play: Scene, character: Hero) -> None:
        character.last_stand = ""
