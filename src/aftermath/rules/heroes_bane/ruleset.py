"""Heroes Bane's answers to the engine."""

from aftermath.engine import triggers
from aftermath.engine.declare.arguments import Given
from aftermath.engine.ruleset import RuleSet
from aftermath.engine.text import listed
from aftermath.rules.heroes_bane import fields, pools, skills, training
from aftermath.rules.heroes_bane.display import HeroesBaneDisplay
from aftermath.rules.heroes_bane.medicine import healers, injuries
from aftermath.rules.heroes_bane.projects import working
from aftermath.rules.heroes_bane.rest import camp, resting
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero

_MORE_SKILLS = "For a craft or any other skill, use `set` and type it, as in smithing=4 riding=2."


def _joined(play: BanePlay, character: Hero) -> None:
    if own := [skills.label(skill) for skill in character.skills if skill not in skills.COMMON]:
        play.say(f"Taken as skills of {character.name}'s own: {listed(own)}", character, "dim")
    untraded = set(character.skills) <= {*skills.MEDICAL, *skills.SAVES}
    if untraded and not character.npc and _MORE_SKILLS not in play.replies:
        play.replies.append(_MORE_SKILLS)


def _returned(play: BanePlay, hero: Hero) -> None:
    for madness in hero.madness:
        if madness.ends is not None:
            madness.ends += play.clock.now - hero.away_since
    resting.come_back(play, hero)


class HeroesBane(RuleSet[Hero]):
    character = Hero
    display = HeroesBaneDisplay()
    other_fields = fields.OTHER_SKILL
    pool = pools.VIGOR
    fields = fields.FIELDS
    watches_whole_nights = True
    triggers = (
        triggers.JOINS.then(_joined),
        triggers.TABLE_CHANGES.then(healers.follow_attention, resting.end_if_healed),
        triggers.CHANGES.then(injuries.relabel, resting.follow, training.follow, working.follow),
        triggers.CAMPS.then(camp.follow),
        triggers.MOVES.then(resting.move),
        triggers.WAKES.then(resting.wake),
        triggers.RETURNS.then(lambda play, hero, minutes: _returned(play, hero)),
        triggers.SPARED.then(_returned),
    )
    topics = ("Fight", "Time", "Medicine", "Mind", "Projects", "Gear", "Training")
    camp = camp.OPTIONS

    def fill(self, character: Hero, given: Given, new: bool) -> None:
        super().fill(character, given, new)
        for name, rank in given.get("others", {}).items():
            fields.set_rank(character, fields.own_skill(character, name), rank)

    def sheet(self, character: Hero) -> dict[str, str]:
        ranks = {fields.field_name(skill): str(rank) for skill, rank in character.skills.items()}
        return super().sheet(character) | ranks

    def is_down(self, character: Hero) -> bool:
        return bool(self.unable(character))

    def unable(self, character: Hero) -> str | None:
        if character.in_peril:
            return "is near death"
        return None if character.vigor else "is at 0 Vigor"

    def feels_the_night(self, character: Hero) -> bool:
        is_short = character.vigor < character.max_vigor or character.morale < character.max_morale
        ails = is_short or character.injuries or character.madness or character.lacking
        return bool(not character.npc or ails or character.camp or character.projects or character.course)
