"""The sheet as the GM types it."""

import re

from aftermath.engine.declare.arguments import Field, Given, offering
from aftermath.engine.declare.values import Level, Number, Pool, Value, filled
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import listed
from aftermath.rules.iron_and_myth import injury_check
from aftermath.rules.iron_and_myth.sheet import ABILITIES, STEP, WOUNDED_DIE, Ability, IronCharacter, IronPlay

_LEAST_HEALTHY = WOUNDED_DIE + STEP


class AbilityDie(Value[Level]):
    """`10` or `d10`; `d8/d10` is an injured die and its healthy size."""

    @property
    def wanted(self) -> str:
        return "d8, d10 or d12, or current/healthy such as d6/d10"

    def read(self, text: str) -> Level:
        found = re.fullmatch(r"(?:1?d)?(6|8|10|12)(?:/d?(8|10|12))?", text.casefold().replace(" ", ""))
        if not found or (found[2] and int(found[1]) > int(found[2])):
            raise self.refuse(text)
        return Level(int(found[1]), int(found[2]) if found[2] else None)


FIELDS = (
    *(
        Field(name, AbilityDie(), f"{name.upper()} die", required=True, aliases=(whole,))
        for name, whole in ABILITIES.items()
    ),
    Field("armor", Number(), "Armor", asked=True, offer=offering("0", "It comes off every hit."), aliases=("armour",)),
    Field("stamina", Pool(), "Stamina", asked=True, offer=offering("0", "Type a number, or current/maximum.")),
    Field("health", Pool(), "HP; the maximum follows from CON", aliases=("hp",)),
)


def create(fields: Given) -> IronCharacter:
    hero = IronCharacter(abilities={name: Ability(size=_LEAST_HEALTHY, healthy=_LEAST_HEALTHY) for name in ABILITIES})
    _fill(hero, fields)
    if "health" not in fields:
        hero.health = hero.max_health
    return hero


def correct(play: IronPlay, hero: IronCharacter, fields: Given) -> None:
    was_wounded = hero.wounded
    _fill(hero, fields)
    if not was_wounded:
        warn_of_d6(play, hero)
    if "health" in fields and hero.health:
        for item in injury_check.waiting(play, hero):
            if item.threat.lost is not None:
                play.drop(item, f"{hero.name}'s Injury Check")


def _fill(hero: IronCharacter, fields: Given) -> None:
    for name, ability in hero.abilities.items():
        if name in fields:
            ability.size, healthy = fields[name]
            ability.healthy = healthy or max(ability.size, ability.healthy)
            del ability.injuries[ability.steps_down :]
    hero.armor = fields.get("armor", hero.armor)
    if "stamina" in fields:
        hero.stamina, maximum = fields["stamina"]
        if maximum or hero.max_stamina:
            hero.max_stamina = filled("Stamina", fields["stamina"], hero.max_stamina)[1]
    health, maximum = fields.get("health", (min(hero.health, hero.max_health), None))
    if health > hero.max_health or maximum not in (None, hero.max_health):
        raise Refusal(
            f"CON d{hero.con} gives a maximum of {hero.max_health} HP. "
            f"Type health={hero.max_health} or less, or change con."
        )
    hero.set_health(health)


def warn_of_d6(play: IronPlay, hero: IronCharacter) -> None:
    if hero.wounded:
        text = f"A d6 is not a healthy rating: with {listed(hero.at(WOUNDED_DIE))} at d6, {hero.name} is Wounded"
        play.say(f"{text}, and an Injury kills", hero, "warn")


def typed(hero: IronCharacter) -> dict[str, str]:
    return {
        **{name: str(ability) for name, ability in hero.abilities.items()},
        "armor": str(hero.armor),
        "stamina": spell_stamina(hero),
        "health": f"{hero.health}/{hero.max_health}",
    }


def unharmed(hero: IronCharacter) -> dict[str, str]:
    whole = hero.model_copy(deep=True)
    for ability in whole.abilities.values():
        ability.size = ability.healthy
    whole.health, whole.stamina = whole.max_health, whole.max_stamina or whole.stamina
    return typed(whole)


def spell_stamina(hero: IronCharacter) -> str:
    return f"{hero.stamina}/{hero.max_stamina}" if hero.max_stamina else str(hero.stamina)
