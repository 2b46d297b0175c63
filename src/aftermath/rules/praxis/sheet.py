"""A Praxis character. Every `entry` is the chronicle entry in which that trouble's story is told."""

from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.clock import Clock
from aftermath.engine.state.model import Model


class Injury(Model):
    text: str
    # What the players may be told: never the GM's own words.
    label: str
    day: int
    entry: int
    # 0 or less. It applies to `scope`, or to all activities if that is empty.
    penalty: int = 0
    scope: str = ""
    # The extremity that gangrene took.
    part: str = ""


class Wound(Model):
    """A deep wound. Once treated it can reopen, until Health is full again."""

    entry: int
    open: bool = True


class Fire(Model):
    kind: str
    entry: int
    rounds: int = 0


class Frostbite(Model):
    entry: int
    since: int


class Necrosis(Model):
    part: str
    entry: int


class Sickness(Model):
    """An illness or poison that strikes again, every so many `minutes` or `rounds`."""

    name: str
    value: int
    entry: int
    minutes: int = 0
    rounds: int = 0
    rounds_left: int = 0
    # None until it is cured.
    doses_left: int | None = None


class Survivor(Character):
    health: int
    max_health: int
    critical: int = 0
    stress: int = 0
    fortitude: int
    grace: int = 0
    power: int = 0
    intuition: int = 0
    athletics: int = 0
    survival: int = 0
    medical: int = 0
    dodge: int = 0
    armor: int = 0

    garb: bool = False
    shelter: int = 0
    wet: bool = False
    water: bool = True
    food: str = "enough"
    tamaa: bool = False
    emotions: bool = True

    # The entry of the collapse that they have not come back from.
    collapse: int | None = None
    wound: Wound | None = None
    fire: Fire | None = None
    submerged: bool = False
    drowning_entry: int | None = None
    frostbite: Frostbite | None = None
    necroses: list[Necrosis] = []
    thirst_entry: int | None = None
    # They have passed a starvation check, and not eaten their fill since.
    hungry: bool = False
    starvation: int = 0
    feral_weeks: int = 0
    hunger_entry: int | None = None
    sicknesses: list[Sickness] = []
    injuries: list[Injury] = []

    @property
    def down(self) -> bool:
        return self.health == 0

    @property
    def below_half(self) -> bool:
        return 2 * self.health < self.max_health

    @property
    def bleeding(self) -> bool:
        return self.wound is not None and self.wound.open

    @property
    def burning(self) -> bool:
        return self.fire is not None

    @property
    def drowning(self) -> bool:
        return self.drowning_entry is not None

    def now(self, clock: Clock) -> int:
        """The moment that their timers are measured from, which stands still while they are away."""
        return self.away_since if self.status == "removed" else clock.now


PraxisPlay = Play[Survivor]
