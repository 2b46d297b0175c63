"""A Praxis character. Every `entry` is the chronicle entry in which that trouble's story is told."""

from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.marks import Mark
from aftermath.engine.state.model import Model
from aftermath.engine.time.clock import Clock


class Injury(Mark):
    kind = "injury"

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


class Exposure(Model):
    """What the weather day that `ends` then has done to them, up to the minute `counted`."""

    ends: int
    counted: int = 0
    # Minutes in the heat, and the damage of the worst of them.
    heat: int = 0
    hyperthermia: int = 0
    # The same, in the cold without garb.
    cold: int = 0
    hypothermia: int = 0
    # Minutes in the cold with bare or wet skin, and their lowest temperature.
    bitten: int = 0
    coldest: int = 0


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
    tamaa: bool = False
    emotions: bool = True

    wound: Wound | None = None
    fire: Fire | None = None
    # They have taken an action in this round; and it was on a fire, which leaves no time for another.
    acted: bool = False
    dousing: bool = False
    submerged: bool = False
    drowning_entry: int | None = None
    exposure: Exposure | None = None
    # The end of the last weather day for which they checked for heat exhaustion.
    heat_checked: int | None = None
    # Minutes of extreme cold that count toward their next hourly check, from before they left it.
    chilled: int = 0
    frostbite: Frostbite | None = None
    necroses: list[Necrosis] = []
    thirst_entry: int | None = None
    # They have passed a starvation check, and not eaten their fill since.
    hungry: bool = False
    starvation: int = 0
    feral_weeks: int = 0
    hunger_entry: int | None = None
    sicknesses: list[Sickness] = []

    @property
    def injuries(self) -> list[Injury]:
        return self.marks_of(Injury)

    @property
    def water(self) -> bool:
        return "water" not in self.lacking

    @property
    def food(self) -> str:
        """`enough`, `short` or `none`."""
        return "none" if "food" in self.lacking else self.camp.get("food", "enough")

    @property
    def needs_food(self) -> bool:
        return not (self.tamaa and self.emotions)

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

    def damage_from(self, value: int) -> int:
        """Of an illness or poison with that damage value."""
        return max(0, value - self.fortitude // 2)

    def now(self, clock: Clock) -> int:
        """The moment that their timers are measured from, which stands still while they are away."""
        return self.away_since if self.status == "removed" else clock.now


PraxisPlay = Play[Survivor]
