"""The kinds of project, how each fails, and the work that the book lists with a DC."""

from typing import NamedTuple

from aftermath.engine.rolls.checks import PASS, Outcome
from aftermath.engine.time.clock import DAY, HOUR, WEEK

# The book gives none for a mishap, so a hint suggests a Minor one.
MISHAP_SEVERITY = 2
FAILURES = ("minor", "moderate", "major", "critical")
EXCELLENT = Outcome("excellent", True, 5)
OUTCOMES = (
    Outcome("critical", False, natural=lambda throw: throw.natural == 1),
    EXCELLENT,
    PASS,
    Outcome("minor", False, -3),
    Outcome("moderate", False, -6),
    Outcome("major", False),
)


class Failure(NamedTuple):
    text: str
    # What stays on the project, and on the thing that comes of it.
    flaw: str = ""
    # Its progress is lost.
    ruins: bool = False
    # The injury that the GM may give the worker, as `injure` takes it.
    injury: str = ""


class Kind(NamedTuple):
    title: str
    begun_by: str
    # By `FAILURES`.
    failures: tuple[Failure, ...]
    # What a check takes, unless the project has a scale.
    minutes: int


_MUNDANE = (
    Failure("a delay"),
    Failure("materials lost, and quality reduced", "reduced quality"),
    Failure("ruined, with a dangerous flaw", "dangerously flawed", ruins=True),
    Failure("a disaster", "dangerously flawed", ruins=True),
)
_REPAIR = (
    Failure("a temporary repair only"),
    Failure("durability worsens"),
    Failure("the item is partly ruined", "partly ruined"),
    Failure("catastrophic damage", ruins=True),
)
WEAK = "weak"
_POISONED, _MAULED = "part=hands type=poison", "part=arms type=blunt"
_ALCHEMY = (
    Failure("a weak mixture", WEAK),
    Failure("an unstable potion", "unstable"),
    Failure("contamination", "contaminated"),
    Failure("toxic exposure", ruins=True, injury=_POISONED),
)
_POISON = (
    *(row._replace(text=f"{row.text}, with a risk of self-exposure", injury=_POISONED) for row in _ALCHEMY[:3]),
    Failure("toxic self-exposure", ruins=True, injury=_POISONED),
)
_ANIMAL = (
    Failure("no progress"),
    Failure("a setback in trust", "mistrustful"),
    Failure("the animal turns on them", "aggressive", injury=_MAULED),
    Failure("a risk of injury", injury=_MAULED),
)
_ENCHANTMENT = (
    Failure("the enchantment is unstable", "unstable"),
    Failure("magical backlash"),
    Failure("the item is cursed", "cursed"),
    Failure("arcane catastrophe", ruins=True),
)
KINDS = {
    "craft": Kind("craft", "craft", _MUNDANE, 8 * HOUR),
    "mount-gear": Kind("mount gear", "craft", _MUNDANE, 8 * HOUR),
    "field-repair": Kind("field repair", "repair", _REPAIR, 30),
    "proper-repair": Kind("proper repair", "repair", _REPAIR, 8 * HOUR),
    "restoration": Kind("restoration", "repair", _REPAIR, WEEK),
    "medicine": Kind("medicine", "brew", _ALCHEMY, 8 * HOUR),
    "antidote": Kind("antidote", "brew", _ALCHEMY, 8 * HOUR),
    "poison": Kind("poison", "brew", _POISON, 8 * HOUR),
    "animal": Kind("animal training", "tame", _ANIMAL, 3 * DAY),
    "enchantment": Kind("enchantment", "enchant", _ENCHANTMENT, 3 * DAY),
}
BREW_KINDS = ("medicine", "antidote", "poison")
MAKING_KINDS = ("craft", "mount-gear", *BREW_KINDS)
REPAIR_KINDS = ("field-repair", "proper-repair", "restoration")
MOST_POTENCY = 4

# What a check takes by scale, and by how much each pace multiplies that.
SCALE_MINUTES = {"quick": 30, "standard": 8 * HOUR, "major": 3 * DAY, "masterwork": WEEK, "great-work": 30 * DAY}
PACES = {"rushed": 0.5, "standard": 1, "extended": 2, "long-term": 4, "masters": 8}


class Listed(NamedTuple):
    kind: str
    dc: int
    needed: int = 1

    def __str__(self) -> str:
        return f"DC {self.dc}, {self.needed} progress" if self.needed > 1 else f"DC {self.dc}"


REPAIRS = {
    "field-minor": Listed("field-repair", 10),
    "field-moderate": Listed("field-repair", 12),
    "field-severe": Listed("field-repair", 14),
    "proper-light": Listed("proper-repair", 11),
    "proper-moderate": Listed("proper-repair", 13),
    "proper-heavy": Listed("proper-repair", 15),
    "proper-near-destruction": Listed("proper-repair", 17),
    "restore-rare": Listed("restoration", 18, 6),
    "restore-legendary": Listed("restoration", 20, 6),
}
NEAR_DESTRUCTION = REPAIRS["proper-near-destruction"]
_BREWS = {
    "medicine": {
        "basic-poultice": 10,
        "antiseptic-wash": 11,
        "healing-salve": 11,
        "stamina-tonic": 12,
        "field-surgical-kit": 13,
    },
    "antidote": {
        "common-antidote": 12,
        "rare-antidote": 14,
        "specific-antivenom": 15,
        "complex-antidote": 16,
        "magical-antidote": 18,
        "legendary-antidote": 20,
    },
    "poison": {"weak-toxin": 12, "combat-poison": 14, "rare-venom": 16, "master-toxin": 18, "legendary-toxin": 20},
}
ALCHEMY = {name: Listed(kind, dc) for kind, dcs in _BREWS.items() for name, dc in dcs.items()}
ANIMAL_GOALS = {
    "basic-obedience": 10,
    "pack-discipline": 11,
    "riding-training": 12,
    "combat-desensitization": 13,
    "mount-bonding": 13,
    "war-mount": 15,
    "exotic-beast": 17,
    "mythical-bonding": 20,
}
ANIMAL_LEVELS = {"simple": 2, "standard": 4, "advanced": 6, "elite": 8}
ENCHANTMENTS = {
    "minor": Listed("enchantment", 16, 3),
    "moderate": Listed("enchantment", 18, 5),
    "major": Listed("enchantment", 20, 8),
    "artifact": Listed("enchantment", 22, 12),
}
