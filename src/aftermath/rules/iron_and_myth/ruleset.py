"""Iron & Myth's answers to the engine."""

from aftermath.engine import triggers
from aftermath.engine.declare.arguments import Given
from aftermath.engine.harm.damage import NPC_AT_ZERO
from aftermath.engine.refusal import Refusal
from aftermath.engine.ruleset import RuleSet
from aftermath.engine.text import listed
from aftermath.rules.iron_and_myth import damage, fields, harm_table, injuries, threats
from aftermath.rules.iron_and_myth.display import IronAndMythDisplay
from aftermath.rules.iron_and_myth.sheet import ABILITIES, IronCharacter, IronPlay


def _joined(play: IronPlay, character: IronCharacter) -> None:
    injuries.warn_of_d6(play, character)


def _follow(play: IronPlay, character: IronCharacter) -> None:
    if not (character.npc or character.abilities):
        raise Refusal(f"{character.name} needs the five Ability Dice to be one of the party. Add them with `set`.")
    if not (character.abilities or character.health):
        play.kill(character, "cut down")


def _cause_named(play: IronPlay, character: IronCharacter, cause: str) -> None:
    """It goes to whichever step that blow has reached, and so on to the memorial."""
    if character.dying:
        character.doom_cause = cause
    checks = [item.threat for item in play.owed(threats.Threatened, character)]
    choices = play.owed(injuries.InjuryChoice, character)
    steps: list[threats.Threat | injuries.InjuryChoice] = [*checks, *choices]
    for step in steps:
        if step.entry == character.last_fall:
            step.cause, step.harm = cause, step.harm or harm_table.named_in(cause)


def _died(play: IronPlay, character: IronCharacter) -> None:
    character.doom = character.collapse = None


def _spared(play: IronPlay, character: IronCharacter) -> None:
    character.doom, character.last_stand = None, ""
    if not character.abilities:
        character.set_health(max(1, character.health))


class IronAndMyth(RuleSet[IronCharacter]):
    character = IronCharacter
    display = IronAndMythDisplay()
    pool = damage.HP
    fields = fields.FIELDS
    triggers = (
        triggers.JOINS.then(_joined),
        triggers.CHANGES.then(_follow),
        triggers.CAUSE_NAMED.then(_cause_named),
        triggers.DIES.then(_died),
        triggers.SPARED.then(_spared),
    )
    settings = (NPC_AT_ZERO,)
    topics = ("Fight", "Injuries")

    def fill(self, character: IronCharacter, given: Given, new: bool) -> None:
        """HP begins full, and never stays above what CON allows."""
        missing = [f"{name}=" for name in ABILITIES if name not in given and name not in character.abilities]
        if 0 < len(missing) < len(ABILITIES):
            raise Refusal(f"A sheet has all five Ability Dice or none. Add {listed(missing)}.")
        super().fill(character, given, new)
        character.set_health(character.max_health if new and "health" not in given else character.health)

    def correct(self, play: IronPlay, character: IronCharacter, given: Given) -> None:
        was_wounded = character.wounded
        super().correct(play, character, given)
        if not was_wounded:
            injuries.warn_of_d6(play, character)
        if "health" in given and character.health:
            for item in threats.of_blows(play, character):
                play.drop(item, f"{character.name}'s Injury Check")

    def is_down(self, character: IronCharacter) -> bool:
        """The Exposed and the Wounded can still act."""
        return character.dying

    def is_doomed(self, character: IronCharacter) -> bool:
        return character.dying
