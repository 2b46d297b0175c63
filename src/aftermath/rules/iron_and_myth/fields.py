"""The sheet as the GM types it."""

import re

from aftermath.engine.declare.arguments import Field, PoolField, offering
from aftermath.engine.declare.values import Level, Number, Pool, Value
from aftermath.engine.refusal import Refusal
from aftermath.rules.iron_and_myth.sheet import ABILITIES, LEAST_HEALTHY, Ability, IronCharacter, max_health_for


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


class AbilityField(Field):
    def put(self, character: IronCharacter, value: Level, new: bool) -> None:
        ability = character.abilities.setdefault(self.name, Ability(size=value.value, healthy=LEAST_HEALTHY))
        ability.size = value.value
        ability.healthy = value.maximum or max(ability.size, ability.healthy)
        del ability.injuries[ability.steps_down :]

    def typed(self, character: IronCharacter, unharmed: bool = False) -> str:
        ability = character.abilities[self.name]
        return f"d{ability.size}/d{ability.healthy}" if ability.steps_down and not unharmed else f"d{ability.healthy}"

    def status(self, character: IronCharacter) -> dict[str, object]:
        ability = character.abilities[self.name]
        return {self.name: ability.size, f"max_{self.name}": ability.healthy}


class StaminaField(PoolField):
    """The rules give Stamina no maximum, so it has one only if one is typed."""

    def put(self, character: IronCharacter, value: Level, new: bool) -> None:
        if value.maximum or character.max_stamina:
            super().put(character, value, new)
        else:
            character.stamina = value.value

    def typed(self, character: IronCharacter, unharmed: bool = False) -> str:
        if not character.max_stamina:
            return str(character.stamina)
        return f"{character.max_stamina if unharmed else character.stamina}/{character.max_stamina}"


class HealthField(PoolField):
    def put(self, character: IronCharacter, value: Level, new: bool) -> None:
        most = character.max_health
        if value.value > most or value.maximum not in (None, most):
            raise Refusal(
                f"CON d{character.con} gives a maximum of {most} HP. Type health={most} or less, or change con."
            )
        character.health = value.value

    def typed(self, character: IronCharacter, unharmed: bool = False) -> str | None:
        most = max_health_for(character.abilities["con"].healthy)
        return f"{most}/{most}" if unharmed else super().typed(character)


STAMINA = StaminaField(
    "stamina", Pool(), "Stamina", asked=True, offer=offering("0", "Type a number, or current/maximum.")
)
FIELDS = (
    *(
        AbilityField(name, AbilityDie(), f"{name.upper()} die", required=True, aliases=(whole,))
        for name, whole in ABILITIES.items()
    ),
    Field("armor", Number(), "Armor", asked=True, offer=offering("0", "It comes off every hit."), aliases=("armour",)),
    STAMINA,
    HealthField("health", Pool(), "HP; the maximum follows from CON", aliases=("hp",)),
)
