"""The sheet as the GM types it."""

from aftermath.engine.characters.sheets import COMMON_FIELDS
from aftermath.engine.declare.arguments import Field, Option, PoolField
from aftermath.engine.declare.values import Number, OutOf
from aftermath.engine.refusal import Refusal
from aftermath.rules.heroes_bane import skills
from aftermath.rules.heroes_bane.sheet import MOST, Hero

RANK = Number(0, 20)


class SkillField(Field):
    """Kept among their skills, which the JSON status gives together."""

    def put(self, character: Hero, value: int, new: bool) -> None:
        set_rank(character, self.name, value)

    def typed(self, character: Hero, unharmed: bool = False) -> str | None:
        rank = character.rank(self.name)
        return str(rank) if rank or self.asked else None

    def status(self, character: Hero) -> dict[str, object]:
        return {}


FIELDS = (
    PoolField("vigor", OutOf(), "Vigor", required=True, aliases=("stamina", "vigour")),
    PoolField("morale", OutOf(), "Morale", required=True),
    *(
        SkillField(
            skill,
            RANK,
            skills.label(skill),
            asked=skill in skills.MEDICAL,
            default="0",
            hint=f"The skill's level, 0 to {skills.TOP_RANK}.",
            aliases=tuple(alias for alias, meant in skills.ALIASES.items() if meant == skill),
        )
        for skill in skills.COMMON
    ),
    Field("marks", Number(), "Marks, to spend on training"),
)
OTHER_SKILL = Option("skill", RANK, "Any other skill, by name")

_DECLARED = {name: field.name for field in (*FIELDS, *COMMON_FIELDS) for name in (field.name, *field.aliases)}
# What a hand used to another game, or to a spreadsheet, types for a pool.
_NOT_SKILLS = _DECLARED | {"health": "vigor", "hp": "vigor", "max-vigor": "vigor", "max-morale": "morale"}


def set_rank(hero: Hero, skill: str, rank: int) -> None:
    if not rank:
        hero.skills.pop(skill, None)
        return
    if skill not in hero.skills:
        hero.require_room(hero.skills, MOST, "skills", "Set one to 0 first")
    hero.skills[skill] = rank


def own_skill(hero: Hero, name: str) -> str:
    if name not in hero.skills and not name.startswith(skills.OWN):
        meant = _NOT_SKILLS | {skill: skill for skill in hero.skills}
        if near := skills.mistaken_for(name, meant):
            raise Refusal(
                f"There is no field {name}.", f"Did you mean {meant[near]}? For a new skill, type {skills.OWN}{name}=."
            )
    return skills.SKILL.read(name.removeprefix(skills.OWN))


def field_name(skill: str) -> str:
    doubtful = skill not in skills.COMMON and skills.mistaken_for(skill, _NOT_SKILLS)
    return skills.OWN + skill if doubtful else skill
