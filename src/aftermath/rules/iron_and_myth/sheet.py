"""An Iron & Myth character: five Ability Dice, HP, Armor and Stamina. An NPC may have no dice."""

from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.model import Model

ABILITIES = {"str": "strength", "agi": "agility", "con": "constitution", "lor": "lore", "pre": "presence"}
RATINGS = {12: "Defining", 10: "Strong", 8: "Capable", 6: "Wounded"}
WOUNDED_DIE = 6
STEP = 2
LEAST_HEALTHY = WOUNDED_DIE + STEP


def max_health_for(con: int) -> int:
    return con + con


class Injury(Model):
    day: int
    # Its story in the chronicle, which its mending joins.
    entry: int
    harm: str = ""


class Ability(Model):
    size: int
    healthy: int
    # Those not yet mended, oldest first. A die that was typed in low has steps with no Injury on record.
    injuries: list[Injury] = []

    @property
    def steps_down(self) -> int:
        return (self.healthy - self.size) // STEP


class IronCharacter(Character):
    abilities: dict[str, Ability] = {}
    health: int = 0
    # It counts only for an NPC with no dice.
    own_max_health: int = 0
    armor: int = 0
    stamina: int = 0
    max_stamina: int | None = None
    # The entry of the Injury that is killing them, until their Last Stand is over.
    doom: int | None = None
    doom_cause: str = ""
    last_stand: str = ""

    @property
    def con(self) -> int:
        return self.abilities["con"].size

    @property
    def max_health(self) -> int:
        return max_health_for(self.con) if self.abilities else self.own_max_health

    @property
    def exposed(self) -> bool:
        return self.health == 0

    @property
    def weakest(self) -> int:
        return min(ability.size for ability in self.abilities.values())

    @property
    def wounded(self) -> bool:
        return any(ability.size == WOUNDED_DIE for ability in self.abilities.values())

    @property
    def dying(self) -> bool:
        return self.doom is not None

    @property
    def injured(self) -> dict[str, Ability]:
        return {name: ability for name, ability in self.abilities.items() if ability.steps_down}

    def at(self, size: int) -> list[str]:
        """The Abilities whose die is this size, as the book spells them."""
        return [name.upper() for name, ability in self.abilities.items() if ability.size == size]

    def set_health(self, health: int) -> None:
        self.health = max(0, min(health, self.max_health))


IronPlay = Play[IronCharacter]
