"""The apparent temperature, and how harsh the rules find it."""

from aftermath.engine.state.campaign import Shared
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor

HEAT_ABOVE = 40
HEAT_STEP = 20
COLD_BELOW = 0
COLD_STEP = 10
EXTREME_BELOW = -30
# Of heat exhaustion and of frostbite, before the steps.
DIFFICULTY = 16


class Climate(Shared):
    kind = "climate"

    celsius: int | None = None
    # When it was last set.
    began: int = 0

    @property
    def hot(self) -> bool:
        return self.celsius is not None and self.celsius > HEAT_ABOVE

    @property
    def cold(self) -> bool:
        return self.celsius is not None and self.celsius < COLD_BELOW

    @property
    def extreme(self) -> bool:
        return self.celsius is not None and self.celsius < EXTREME_BELOW

    @property
    def steps(self) -> int:
        """Each adds 1 to the damage and to the difficulty."""
        celsius = self.celsius or 0
        return max(0, (celsius - HEAT_ABOVE) // HEAT_STEP, (COLD_BELOW - celsius) // COLD_STEP)

    @property
    def damage(self) -> int:
        return 1 + self.steps if self.hot or self.cold else 0

    @property
    def degrees(self) -> str:
        return f"{self.celsius}°C"

    def damage_to(self, sufferer: Survivor) -> int:
        if sufferer.place or (self.cold and sufferer.garb):
            return 0
        return max(0, self.damage - sufferer.shelter)

    def bites(self, sufferer: Survivor) -> bool:
        """Whether they risk frostbite."""
        return self.cold and exposed(sufferer)


def exposed(sufferer: Survivor) -> bool:
    """The weather is only here."""
    return not sufferer.place and (sufferer.wet or not sufferer.garb)


def of(play: PraxisPlay) -> Climate:
    return play.shared(Climate)
