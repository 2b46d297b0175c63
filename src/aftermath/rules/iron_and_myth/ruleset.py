"""Iron & Myth's answers to the engine."""

from aftermath.engine import triggers
from aftermath.engine.declare.arguments import Given
from aftermath.engine.harm.damage import NPC_AT_ZERO
from aftermath.engine.refusal import Refusal
from aftermath.engine.ruleset import RuleSet
from aftermath.engine.text import listed
from aftermath.rules.iron_and_myth import damage, death, fields, injuries, injury_check
from aftermath.rules.iron_and_myth.display import IronAndMythDisplay
from aftermath.rules.iron_and_myth.sheet import ABILITIES, IronCharacter, IronPlay


class IronAndMyth(RuleSet[IronCharacter]):
    character = IronCharacter
    display = IronAndMythDisplay()
    pool = damage.HP
    fields = fields.FIELDS
    triggers = (
        triggers.JOINS.then(injuries.warn_of_d6),
        triggers.CHANGES.then(death.die_without_dice),
        triggers.CAUSE_NAMED.then(injury_check.name_cause),
        triggers.RETURNS.then(death.die_while_away),
        triggers.DIES.then(death.end_dying),
        triggers.SPARED.then(death.spare),
    )
    settings = (NPC_AT_ZERO,)
    topics = ("Fight", "Injuries")

    def fill(self, character: IronCharacter, given: Given, new: bool) -> None:
        """HP begins full, and never stays above what CON allows."""
        missing = [f"{name}=" for name in ABILITIES if name not in given and name not in character.abilities]
        if 0 < len(missing) < len(ABILITIES):
            raise Refusal("A sheet has all five Ability Dice or none.", f"Add {listed(missing)}.")
        super().fill(character, given, new)
        self.pool.shift(character, character.max_health if new and "health" not in given else 0)

    def correct(self, play: IronPlay, character: IronCharacter, given: Given) -> None:
        was_wounded = character.wounded
        super().correct(play, character, given)
        if not was_wounded:
            injuries.warn_of_d6(play, character)
        if "health" in given and character.health:
            for item in injury_check.owed_for_blows(play, character):
                play.drop(item, f"{character.name}'s Injury Check")

    def is_down(self, character: IronCharacter) -> bool:
        """The Exposed and the Wounded can still act."""
        return character.dying

    def is_doomed(self, character: IronCharacter) -> bool:
        return character.dying
