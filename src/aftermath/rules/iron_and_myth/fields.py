"""The sheet as the GM types it."""

import re

from aftermath.engine.declare.arguments import Field, PoolField
from aftermath.engine.declare.values import Level, Number, OutOf, Value, filled
from aftermath.engine.harm import marks
from aftermath.engine.refusal import Refusal
from aftermath.rules.iron_and_myth.sheet import ABILITIES, LEAST_HEALTHY, STEP, Ability, Injury, IronCharacter


class AbilityDie(Value[Level]):
    """`10` or `d10`; `d8/d10` is an injured die and its healthy size."""

    wanted = "d8, d10 or d12, or current/healthy such as d6/d10"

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
        injuries = character.injuries_to(self.name)
        for size in reversed(range(ability.size, ability.healthy, STEP)):
            if not injuries.pop(size, None):
                character.lasting_marks.append(Injury.to(self.name, size))
        for mistaken in injuries.values():
            marks.erase(character, mistaken)
        character.lasting_marks.sort(key=lambda mark: mark.entry or 0)

    def typed(self, character: IronCharacter, unharmed: bool = False) -> str | None:
        ability = character.abilities.get(self.name)
        if ability is None:
            return None
        return f"d{ability.size}/d{ability.healthy}" if ability.is_injured and not unharmed else f"d{ability.healthy}"

    def status(self, character: IronCharacter) -> dict[str, object]:
        ability = character.abilities.get(self.name)
        size, healthy = (ability.size, ability.healthy) if ability else (None, None)
        return {self.name: size, f"max_{self.name}": healthy}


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
    """The maximum follows from CON. With no dice, it is whatever is typed."""

    def put(self, character: IronCharacter, value: Level, new: bool) -> None:
        if not character.abilities:
            character.health, character.own_max_health = filled("Health", value, character.own_max_health)
            return
        most = character.max_health
        if value.value > most or value.maximum not in (None, most):
            raise Refusal(
                f"CON d{character.con} gives a maximum of {most} HP.", f"Type health={most} or less, or change con."
            )
        character.health = value.value

    def typed(self, character: IronCharacter, unharmed: bool = False) -> str | None:
        con = character.abilities.get("con")
        most = 2 * con.healthy if con else character.max_health
        return f"{most}/{most}" if unharmed else super().typed(character)


STAMINA = StaminaField(
    "stamina", OutOf(), "Stamina", asked=True, default="0", hint="Type a number, or current/maximum."
)
FIELDS = (
    *(
        AbilityField(name, AbilityDie(), f"{name.upper()} die", required=True, aliases=(whole,))
        for name, whole in ABILITIES.items()
    ),
    Field("armor", Number(), "Armor", asked=True, default="0", hint="It comes off every hit.", aliases=("armour",)),
    STAMINA,
    HealthField(
        "health", OutOf(), "HP; the maximum follows from CON, if they have dice", aliases=("hp",), enough_for_npc=True
    ),
)
