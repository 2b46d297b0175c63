"""An Iron & Myth character: five Ability Dice, HP, Armor and Stamina. An NPC may have no dice."""

from typing import Self

from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import Tone
from aftermath.engine.state.marks import Mark
from aftermath.engine.state.model import Model

ABILITIES = {"str": "strength", "agi": "agility", "con": "constitution", "lor": "lore", "pre": "presence"}
RATINGS = {12: "Defining", 10: "Strong", 8: "Capable", 6: "Wounded"}
WOUNDED_DIE = 6
STEP = 2
LEAST_HEALTHY = WOUNDED_DIE + STEP


class Injury(Mark):
    """One step down of one die. A die that was typed in low has Injuries with no day or entry."""

    kind = "injury"

    ability: str
    # What it left the die at.
    size: int
    # The kind of harm, until it is mended.
    harm: str = ""

    @classmethod
    def to(cls, ability: str, size: int, entry: int | None = None, harm: str = "") -> Self:
        what = f"Injury to {ability.upper()}, d{size + STEP} → d{size}"
        return cls(what=what, public=what, ability=ability, size=size, entry=entry, harm=harm)


class Ability(Model):
    size: int
    healthy: int

    @property
    def is_injured(self) -> bool:
        return self.size < self.healthy

    @property
    def tone(self) -> Tone:
        return "danger" if self.size == WOUNDED_DIE else "warn" if self.is_injured else "plain"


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
        return self.con + self.con if self.abilities else self.own_max_health

    @property
    def exposed(self) -> bool:
        return self.health == 0

    @property
    def weakest(self) -> int:
        return min(ability.size for ability in self.abilities.values())

    @property
    def wounded(self) -> bool:
        return bool(self.at(WOUNDED_DIE))

    @property
    def dying(self) -> bool:
        return self.doom is not None

    @property
    def injured(self) -> dict[str, Ability]:
        return {name: ability for name, ability in self.abilities.items() if ability.is_injured}

    def at(self, size: int) -> list[str]:
        """The Abilities whose die is this size, as the book spells them."""
        return [name.upper() for name, ability in self.abilities.items() if ability.size == size]

    def injuries_to(self, ability: str) -> dict[int, Injury]:
        """Those that have not mended, by the size that each left the die at."""
        return {injury.size: injury for injury in self.marks_of(Injury) if injury.ability == ability}


IronPlay = Play[IronCharacter]
