"""Heroes Bane's answers to the engine."""

from aftermath.engine.declare.arguments import Given
from aftermath.engine.ruleset import Peril, RuleSet
from aftermath.engine.text import listed
from aftermath.engine.time.clock import DAY
from aftermath.engine.time.skip import Skip
from aftermath.rules.heroes_bane import fields, madness, skills, training
from aftermath.rules.heroes_bane.display import HeroesBaneDisplay
from aftermath.rules.heroes_bane.medicine import healers
from aftermath.rules.heroes_bane.projects import working
from aftermath.rules.heroes_bane.rest import camp, nights, resting
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero

_MORE_SKILLS = "For a craft or any other skill, use `set` and type it, as in smithing=4 riding=2."


class HeroesBane(RuleSet[Hero]):
    character = Hero
    display = HeroesBaneDisplay()
    other_fields = fields.OTHER_SKILL
    fields = fields.FIELDS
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
        return character.down

    def at_zero(self, character: Hero) -> str | None:
        return None if character.vigor else "is at 0 Vigor, and needs `rest` or `heal`"

    def unable(self, character: Hero) -> str | None:
        if character.in_peril:
            return "is near death"
        return None if character.vigor else "is at 0 Vigor"

    def peril(self, play: BanePlay, character: Hero, damage: int) -> Peril:
        if not character.vigor or damage <= 0:
            return "none"
        return "hurts" if damage < character.vigor else "drops"

    def open_story(self, character: Hero) -> int | None:
        return None if character.vigor else character.last_fall

    def joined(self, play: BanePlay, character: Hero) -> None:
        if own := [skills.label(skill) for skill in character.skills if skill not in skills.COMMON]:
            play.say(f"Taken as skills of {character.name}'s own: {listed(own)}", character, "dim")
        untraded = set(character.skills) <= {*skills.MEDICAL, *skills.SAVES}
        if untraded and not character.npc and _MORE_SKILLS not in play.replies:
            play.replies.append(_MORE_SKILLS)

    def sleeping_wait(self, play: BanePlay, minutes: int) -> Skip:
        return nights.Nights(due=None, ends=play.clock.now + minutes, one_sleep=minutes < DAY).aim(play)

    def camped(self, play: BanePlay, campers: list[Hero], given: Given) -> None:
        camp.follow(play, campers, given)
        for hero in campers:
            _follow_hunger(play, hero)

    def supplied(self, play: BanePlay, character: Hero, supply: str) -> None:
        _follow_hunger(play, character)

    def arrived(self, play: BanePlay, character: Hero) -> None:
        _follow_hunger(play, character)

    def tidy(self, play: BanePlay) -> None:
        healers.end_parted_attention(play)
        for item in play.owed(healers.Nursed):
            item.assign(play)
        for rest in resting.under_way(play):
            rest.keep_up(play)

    def follow(self, play: BanePlay, character: Hero) -> None:
        training.follow(play, character)
        working.follow(play, character)

    def died(self, play: BanePlay, character: Hero) -> None:
        character.died_at = play.clock.now

    def spared(self, play: BanePlay, character: Hero) -> None:
        _returned(play, character, character.died_at)

    def recalled(self, play: BanePlay, character: Hero) -> None:
        _returned(play, character, character.away_since)


def _returned(play: BanePlay, hero: Hero, left: int) -> None:
    """Time dead or away neither eases a madness nor counts as rest."""
    madness.postpone(hero, play.clock.now - left)
    for rest in resting.under_way(play):
        rest.miss(play, hero, left)


def _follow_hunger(play: BanePlay, hero: Hero) -> None:
    for rest in resting.under_way(play):
        rest.follow_hunger(play, hero)
