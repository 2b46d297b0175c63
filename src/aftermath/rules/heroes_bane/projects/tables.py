"""The kinds of project, how each fails, and the work that the book lists with a DC."""

from typing import NamedTuple

from aftermath.engine.rolls.checks import Result

EXCELLENT = 5
# The book gives none for a mishap, so a hint suggests a Minor one.
MISHAP_SEVERITY = 2
FAILURES = ("minor", "moderate", "major", "critical")


class Kind(NamedTuple):
    title: str
    # By `FAILURES`.
    failures: tuple[str, ...]
    # The injury that the GM may give the worker, as `injure` takes it, and the failures that risk it.
    injury: str = ""
    risky: tuple[str, ...] = ()


_MUNDANE = ("a delay or a minor flaw", "materials lost or quality reduced", "a dangerous flaw, or ruined", "a disaster")
_REPAIR = ("a temporary repair only", "durability worsens", "the item is partly ruined", "catastrophic damage")
_ALCHEMY = ("a weak mixture", "an unstable potion", "contamination", "toxic exposure")
_POISON = (*(f"{result}, with a risk of self-exposure" for result in _ALCHEMY[:3]), "toxic self-exposure")
_ENCHANTMENT = ("the enchantment is unstable", "magical backlash", "the item is cursed", "arcane catastrophe")
_TOXIC = "part=hands type=poison"
KINDS = {
    "craft": Kind("craft", _MUNDANE),
    "mount-gear": Kind("mount gear", _MUNDANE),
    "field-repair": Kind("field repair", _REPAIR),
    "proper-repair": Kind("proper repair", _REPAIR),
    "restoration": Kind("restoration", _REPAIR),
    "medicine": Kind("medicine", _ALCHEMY, _TOXIC, ("critical",)),
    "antidote": Kind("antidote", _ALCHEMY, _TOXIC, ("critical",)),
    "poison": Kind("poison", _POISON, _TOXIC, FAILURES),
    "animal": Kind(
        "animal training",
        ("no progress", "a setback in trust", "the animal turns on them", "a risk of injury"),
        "part=arms type=blunt",
        ("major", "critical"),
    ),
    "enchantment": Kind("enchantment", _ENCHANTMENT),
}


def failure(result: Result) -> int:
    """A failed check's row in `FAILURES`: by 1 to 3, by 4 to 6, by 7 or more, or a natural 1."""
    if result.throw and result.throw.natural == 1:
        return 3
    return min(2, (-result.margin - 1) // 3)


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
ALCHEMY = {
    "basic-poultice": Listed("medicine", 10),
    "antiseptic-wash": Listed("medicine", 11),
    "healing-salve": Listed("medicine", 11),
    "stamina-tonic": Listed("medicine", 12),
    "field-surgical-kit": Listed("medicine", 13),
    "common-antidote": Listed("antidote", 12),
    "rare-antidote": Listed("antidote", 14),
    "specific-antivenom": Listed("antidote", 15),
    "complex-antidote": Listed("antidote", 16),
    "magical-antidote": Listed("antidote", 18),
    "legendary-antidote": Listed("antidote", 20),
    "weak-toxin": Listed("poison", 12),
    "combat-poison": Listed("poison", 14),
    "rare-venom": Listed("poison", 16),
    "master-toxin": Listed("poison", 18),
    "legendary-toxin": Listed("poison", 20),
}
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
