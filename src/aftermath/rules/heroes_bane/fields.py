"""The sheet as the GM types it."""

from aftermath.engine.declare.arguments import Field, Given, Option, offering
from aftermath.engine.declare.values import Number, Pool, filled
from aftermath.engine.procedures.sheets import COMMON_FIELDS
from aftermath.engine.refusal import Refusal
from aftermath.rules.heroes_bane import skills
from aftermath.rules.heroes_bane.sheet import MOST, Hero

RANK = Number(0, 20)
_RANK_OFFER = offering("0", f"The skill's level, 0 to {skills.TOP_RANK}.")

FIELDS = (
    Field("vigor", Pool(), "Vigor", required=True, aliases=("stamina", "vigour")),
    Field("morale", Pool(), "Morale", required=True),
    *(
        Field(
            skill,
            RANK,
            skills.label(skill),
            asked=skill in skills.MEDICAL,
            offer=_RANK_OFFER,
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


def create(fields: Given) -> Hero:
    vigor, max_vigor = filled("Vigor", fields["vigor"])
    morale, max_morale = filled("Morale", fields["morale"])
    hero = Hero(name="A sheet", vigor=vigor, max_vigor=max_vigor, morale=morale, max_morale=max_morale)
    _set_skills_and_marks(hero, fields)
    return hero


def correct(hero: Hero, fields: Given) -> None:
    if "vigor" in fields:
        hero.vigor, hero.max_vigor = filled("Vigor", fields["vigor"], hero.max_vigor)
    if "morale" in fields:
        hero.morale, hero.max_morale = filled("Morale", fields["morale"], hero.max_morale)
    _set_skills_and_marks(hero, fields)


def typed(hero: Hero) -> dict[str, str]:
    return {
        "vigor": f"{hero.vigor}/{hero.max_vigor}",
        "morale": f"{hero.morale}/{hero.max_morale}",
        **dict.fromkeys(skills.MEDICAL, "0"),
        **{_field_name(skill): str(rank) for skill, rank in hero.skills.items()},
        "marks": str(hero.marks),
    }


def _set_skills_and_marks(hero: Hero, fields: Given) -> None:
    ranks = {skill: fields[keyword] for skill in skills.COMMON if (keyword := skill.replace("-", "_")) in fields}
    ranks |= {_own_skill(hero, name): rank for name, rank in fields.get("others", {}).items()}
    for skill, rank in ranks.items():
        if not rank:
            hero.skills.pop(skill, None)
            continue
        if skill not in hero.skills:
            hero.require_room(hero.skills, MOST, "skills", "Set one to 0 first")
        hero.skills[skill] = rank
    hero.marks = fields.get("marks", hero.marks)


def _own_skill(hero: Hero, name: str) -> str:
    if name not in hero.skills and not name.startswith(skills.OWN):
        meant = _NOT_SKILLS | {skill: skill for skill in hero.skills}
        if near := skills.mistaken_for(name, meant):
            raise Refusal(
                f"There is no field {name}. Did you mean {meant[near]}? For a new skill, type {skills.OWN}{name}=."
            )
    return skills.SKILL.read(name.removeprefix(skills.OWN))


def _field_name(skill: str) -> str:
    doubtful = skill not in skills.COMMON and skills.mistaken_for(skill, _NOT_SKILLS)
    return skills.OWN + skill if doubtful else skill
