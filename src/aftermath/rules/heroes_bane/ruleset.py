"""Heroes Bane's answers to the engine."""

from aftermath.engine.declare.arguments import Given
from aftermath.engine.ruleset import RuleSet
from aftermath.engine.text import listed
from aftermath.rules.heroes_bane import fields, madness, skills, training
from aftermath.rules.heroes_bane.display import HeroesBaneDisplay
from aftermath.rules.heroes_bane.medicine import setbacks
from aftermath.rules.heroes_bane.projects import crafting
from aftermath.rules.heroes_bane.rest import resting
from aftermath.rules.heroes_bane.sheet import POOLS, BanePlay, Hero

_MORE_SKILLS = "For a craft or any other skill, edit (e) and type it, as in smithing=4 riding=2."


class HeroesBane(RuleSet[Hero]):
    character = Hero
    display = HeroesBaneDisplay()
    other_fields = fields.OTHER_SKILL
    fields = fields.FIELDS
    topics = ("Fight", "Time", "Medicine", "Mind", "Projects", "Gear", "Training")

    def create(self, given: Given) -> Hero:
        return fields.create(given)

    def correct(self, play: BanePlay, character: Hero, given: Given) -> None:
        fields.correct(character, given)

    def sheet(self, character: Hero) -> dict[str, str]:
        return fields.typed(character)

    def unharmed(self, character: Hero) -> dict[str, str]:
        return {pool: f"{character.maximum(pool)}/{character.maximum(pool)}" for pool in POOLS}

    def is_down(self, character: Hero) -> bool:
        return self.display.condition(character) == "down"

    def open_story(self, character: Hero) -> int | None:
        return None if character.vigor else character.last_fall

    def joined(self, play: BanePlay, character: Hero) -> None:
        if own := [skills.label(skill) for skill in character.skills if skill not in skills.COMMON]:
            play.say(f"Taken as skills of {character.name}'s own: {listed(own)}", character, "dim")
        untraded = set(character.skills) <= {*skills.MEDICAL, *skills.SAVES}
        if untraded and not character.npc and _MORE_SKILLS not in play.replies:
            play.replies.append(_MORE_SKILLS)

    def tidy(self, play: BanePlay) -> None:
        if isinstance(play.campaign.skip, resting.Rest):
            play.campaign.skip.keep_up(play)

    def died(self, play: BanePlay, character: Hero) -> None:
        character.died_at = play.clock.now

    def spared(self, play: BanePlay, character: Hero) -> None:
        setbacks.wind(play, character)
        madness.wind(character, play.clock.now - character.died_at)
        training.take_up(play, character)
        for project in character.projects:
            crafting.schedule(play, character, project, project.every)

    def recalled(self, play: BanePlay, character: Hero) -> None:
        madness.wind(character, play.clock.now - character.away_since)
        training.take_up(play, character)
