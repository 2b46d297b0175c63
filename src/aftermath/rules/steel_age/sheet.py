"""A Steel Age character."""

from typing import Literal

from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.state.marks import Mark
from aftermath.engine.state.model import Model

CURED, NOXIOUS, SICKENED, COMA = range(4)
LADDER = ("Cured", "Noxious", "Sickened", "Coma")
_TITLES = {"wound-rot": "Wound-Rot", "assassins-draught": "Assassin's Draught"}


class Attribute(Model):
    score: int
    cap: int | None = None

    def __str__(self) -> str:
        return str(self.score) if self.cap is None else f"{self.score}/{self.cap}"


class Attempt(Model):
    """A Stabilize that has begun, kept on the patient."""

    healer: int
    cm: int
    kit: str | None
    # Its Finish falls in this round, and waits for the healer's turn.
    waits: bool = False


class Scar(Mark):
    kind = "scar"

    # Of the Scars table, or `other` for one of the GM's own.
    row: str
    # What it really took off the sheet, so that it can be given back.
    maximum_lost: int = 0
    current_lost: int = 0
    # For one from the GM's table: each field that it changed, as typed before and after.
    moved: dict[str, tuple[str, str]] = {}

    @property
    def lowers(self) -> str:
        return "health" if self.row == "catastrophic" else self.row


class Profile(Model):
    """A poison or sickness. Times are in minutes."""

    name: str
    cm: int
    onset: int
    tick: int | Literal["round", "sleep"]
    max_state: int
    # Failed Ticks in Coma that kill: 0 for no Death Rule, and None to follow `rule coma-failures`.
    dies: int | None = 0

    @property
    def title(self) -> str:
        return _TITLES.get(self.name) or self.name.replace("-", " ").title()


class Regimen(Model):
    """A treatment that repeats."""

    healer: int
    every: int
    cm: int
    kit: str | None


class Sickness(Model):
    """A poison or sickness that is running."""

    profile: Profile
    entry: int
    state: int = CURED
    coma_failures: int = 0
    # A treatment's +2 waits for the next check.
    bonus: bool = False
    # The CM of the last treatment, if it failed.
    failed_cm: int | None = None
    last_tick_day: int = 0
    worst: int = CURED
    regimen: Regimen | None = None


class Contact(Model):
    name: str
    standing: str


class Burden(Model):
    kind: str
    text: str


class Fighter(Character):
    health: int
    max_health: int
    attributes: dict[str, Attribute] = {}
    toughness_mod: int = 0
    healing: int = 0
    kits: list[str] = []
    fatigue: int = 0
    lingering: int = 0
    starving: bool = False

    stabilized: bool = False
    attempt: Attempt | None = None
    surgeons_work: bool = False
    # When they last came back from 0 Health, if that was during their night. A sleep begun before then heals nothing.
    was_down_until: int = 0
    # The day and CM of the last care that failed, since their collapse.
    failed_care: tuple[int, int] | None = None
    # The last day whose natural healing they had, or forfeited.
    healing_day: int = 0

    sicknesses: list[Sickness] = []
    contacts: list[Contact] = []
    burdens: list[Burden] = []
    predecessor: int | None = None
    successor: int | None = None
    legacy: str | None = None

    @property
    def toughness(self) -> int:
        return self.attributes["toughness"].score

    @property
    def bleeding(self) -> bool:
        return self.health == 0 and not self.stabilized and self.status != "dead"

    @property
    def hurt(self) -> bool:
        return self.health < self.max_health

    @property
    def wounded(self) -> bool:
        return is_wounded(self.health, self.max_health)

    @property
    def helpless(self) -> bool:
        return self.health == 0 or self.disabled or self.comatose

    @property
    def comatose(self) -> bool:
        return any(sickness.state == COMA for sickness in self.sicknesses)

    @property
    def state(self) -> str:
        if self.status == "dead":
            return "dead"
        if self.health == 0:
            return "stabilized" if self.stabilized else "bleeding"
        return "wounded" if self.wounded else "unwounded"

    @property
    def running(self) -> dict[str, Sickness]:
        """Their sicknesses, by name."""
        return {sickness.profile.name: sickness for sickness in self.sicknesses}


def is_wounded(health: int, max_health: int) -> bool:
    return 2 * health <= max_health


SteelPlay = Play[Fighter]
