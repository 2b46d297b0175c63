"""Iron & Myth's answers to the engine."""

from aftermath.engine.declare.arguments import Given
from aftermath.engine.procedures.damage import NPC_AT_ZERO
from aftermath.engine.ruleset import RuleSet
from aftermath.rules.iron_and_myth import fields
from aftermath.rules.iron_and_myth.display import IronAndMythDisplay
from aftermath.rules.iron_and_myth.sheet import IronCharacter, IronPlay


class IronAndMyth(RuleSet[IronCharacter]):
    character = IronCharacter
    display = IronAndMythDisplay()
    fields = fields.FIELDS
    settings = (NPC_AT_ZERO,)
    topics = ("Fight", "Injuries")

    def create(self, given: Given) -> IronCharacter:
        return fields.create(given)

    def correct(self, play: IronPlay, character: IronCharacter, given: Given) -> None:
        fields.correct(play, character, given)

    def sheet(self, character: IronCharacter) -> dict[str, str]:
        return fields.typed(character)

    def unharmed(self, character: IronCharacter) -> dict[str, str]:
        return fields.unharmed(character)

    def is_down(self, character: IronCharacter) -> bool:
        """The Exposed and the Wounded can still act."""
        return character.dying

    def open_story(self, character: IronCharacter) -> int | None:
        return character.doom or character.exposure

    def joined(self, play: IronPlay, character: IronCharacter) -> None:
        fields.warn_of_d6(play, character)

    def died(self, play: IronPlay, character: IronCharacter) -> None:
        character.doom = character.exposure = None
        character.doom_cause = ""

    def spared(self, play: IronPlay, character: IronCharacter) -> None:
        character.last_stand = ""
