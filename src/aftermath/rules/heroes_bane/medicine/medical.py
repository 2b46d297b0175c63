"""The medical tables: severity, body parts and damage types, and the SDL of each check."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.declare.values import Number, Value, Word
from aftermath.engine.rolls.checks import Term
from aftermath.rules.heroes_bane.sheet import BanePlay, Injury

MODERATE = 4
SEVERE = 7
CRITICAL = 10
CATASTROPHIC = 12
STEPS = ("assess", "stabilize", "treat", "monitor")


class Band(NamedTuple):
    name: str
    most: int
    steps: tuple[str, ...]


BANDS = (
    Band("Minor", 3, ("treat",)),
    Band("Moderate", 6, ("stabilize", "treat")),
    Band("Severe", 9, ("assess", "stabilize", "treat")),
    Band("Critical", 11, STEPS),
    Band("Catastrophic", 12, STEPS),
)
# Each difficulty's name, by its highest SDL.
DIFFICULTIES = {2: "Easy", 4: "Routine", 6: "Hard", 8: "Critical", 9: "Extreme"}
STEP_SKILLS = {
    "assess": "field-medicine",
    "stabilize": "field-medicine",
    "monitor": "restoration",
    "surgery": "surgery",
}
# The skill that cures each complication that runs, the most pressing first.
CURES = {
    "critical-collapse": "field-medicine",
    "sepsis": "herbalism",
    "infection": "herbalism",
    "fever": "herbalism",
    "nerve-damage": "surgery",
    "organ-stress": "surgery",
    "limb-stiffness": "restoration",
    "pus-buildup": "field-medicine",
}

PARTS = {
    "head": 2,
    "neck": 3,
    "torso": 2,
    "back": 1,
    "groin": 2,
    "arms": 0,
    "hands": 1,
    "legs": 1,
    "feet": 2,
    "wings": 1,
    "tail": 0,
    "ribs": 2,
    "pelvis": 2,
}
# The torso and the groin, where a blunt injury has broken bone.
BONES = ("ribs", "pelvis")
LIMBS = ("arms", "hands", "legs", "feet", "wings", "tail")


class Days(Value[tuple[int, ...]]):
    wanted = "eleven numbers of days, joined by commas"

    def read(self, text: str) -> tuple[int, ...]:
        if text.count(",") != CATASTROPHIC - 2:
            raise self.refuse(text)
        return _days(text)


@lru_cache(maxsize=8)
def _days(text: str) -> tuple[int, ...]:
    return tuple(Number(1, 999).read(part) for part in text.split(","))


SDL = Number(1, 40)
HEALING_DAYS = Setting("healing-days", Days(), "1,2,3,3,7,10,10,20,30,30,90", "The healing clock of severities 1 to 11")
RADIATION_DAYS = Setting("radiation-days", Number(1, 999), "14", "The fewest days of rest in which radiation heals")
SEVERITY_TIER = Setting(
    "severity-tier",
    Word({"raw": "the severity, 1 to 12", "halved": "half of it, 1 to 6", "band": "Minor 1 to Catastrophic 5"}),
    "raw",
    "What Severity Tier means in an SDL",
)
STITCHING_SDL = Setting("stitching-sdl", SDL, "5", "The SDL to Treat a cut, which the book puts at 4 to 6")
SURGERY_SDL = Setting("surgery-sdl", SDL, "10", "The SDL of surgery on a Catastrophic injury")


class DamageType(NamedTuple):
    advice: str
    # The skills that Treat needs, where they do not follow the severity.
    skills: tuple[str, ...] = ()
    # What a toxin adds to the SDL to Treat it.
    modifier: int = 0
    bleeds: bool = False
    # The book has Vigor come back slowly, and gives no figure.
    slows: bool = False
    # More advice, for a Critical injury or worse.
    if_critical: str = ""


def tier(play: BanePlay, injury: Injury) -> int:
    readings = {"raw": injury.severity, "halved": half(injury), "band": BANDS.index(band(injury)) + 1}
    return readings[play.setting(SEVERITY_TIER)]


_ANTIDOTE = "An antidote lowers the severity."
_HERBS = ("herbalism",)
DAMAGE_TYPES = {
    "blunt": DamageType("Vigor returns slowly.", slows=True),
    "cutting": DamageType(
        "Needs stitches, and is apt to fester.", bleeds=True, if_critical="A cut this deep threatens the nerves."
    ),
    "piercing": DamageType("Treat takes Field Medicine and Surgery.", ("field-medicine", "surgery")),
    "burn": DamageType("Cool it and bandage it. It is apt to fester."),
    "cold": DamageType("Failing by 4 or more risks a limb. Vigor returns very slowly.", slows=True),
    "lightning": DamageType("An Endurance Save each hour until stable."),
    "acid": DamageType("Severity +1 each hour until stable."),
    "poison": DamageType(_ANTIDOTE, _HERBS),
    "radiation": DamageType("A Morale check each day, and no quick cure."),
}
TOXINS = {
    "neurotoxin": DamageType(_ANTIDOTE, _HERBS, 2),
    "hemotoxin": DamageType(_ANTIDOTE, ("field-medicine",), 2),
    "cytotoxin": DamageType(_ANTIDOTE, _HERBS, 3),
    "cardiotoxin": DamageType(_ANTIDOTE, ("surgery",), 3),
    "myotoxin": DamageType(f"Muscles recover slowly. {_ANTIDOTE}", _HERBS, slows=True),
    "nephrotoxin": DamageType(f"A check each day until healed. {_ANTIDOTE}", _HERBS),
}


def treat_sdl(play: BanePlay, injury: Injury) -> tuple[Term, ...]:
    """Before the body part."""
    base = Term("SDL", 3)
    match injury.type:
        case "blunt":
            return base, Term("blunt", 2 if injury.part in BONES else 1)
        case "cutting":
            return (Term("SDL", play.setting(STITCHING_SDL)),)
        case "piercing":
            return Term("SDL", 5), Term("piercing", ceil(injury.severity / 3))
        case "burn":
            return base, Term("burn", tier(play, injury))
        case "cold":
            return base, Term("frostbite", int(injury.severity >= SEVERE))
        case "lightning":
            return base, Term("hidden burns", 2)
        case "acid":
            return Term("SDL", tier(play, injury)), Term("acid", 2)
        case "radiation":
            return (Term("SDL", tier(play, injury)),)
    return base, Term(injury.toxin or "poison", damage(injury).modifier)


def damage(injury: Injury) -> DamageType:
    return TOXINS[injury.toxin] if injury.toxin else DAMAGE_TYPES[injury.type]


def advice(injury: Injury) -> str:
    row = damage(injury)
    return f"{row.advice} {row.if_critical}".strip() if injury.severity >= CRITICAL else row.advice


def band(injury: Injury) -> Band:
    return next(band for band in BANDS if injury.severity <= band.most)


def half(injury: Injury) -> int:
    return ceil(injury.severity / 2)


def difficulty_name(sdl: int) -> str:
    return next((name for most, name in DIFFICULTIES.items() if sdl <= most), "Nearly Impossible")


def steps_left(injury: Injury) -> list[str]:
    """Its band's steps after the last one done. With none left, it is healing."""
    reached = max(map(STEPS.index, injury.done), default=-1)
    steps = [step for step in band(injury).steps if STEPS.index(step) > reached]
    return [*steps, "surgery"] if injury.severity == CATASTROPHIC else steps


def phase(injury: Injury) -> str:
    steps = steps_left(injury)
    if not steps:
        return "heal"
    return "stabilize" if steps[0] in ("assess", "stabilize") else "treat"


def days_needed(play: BanePlay, injury: Injury) -> int:
    """The size of its healing clock. A Catastrophic injury has none, and gives 0."""
    if injury.severity == CATASTROPHIC:
        return 0
    days = play.setting(HEALING_DAYS)[injury.severity - 1]
    return max(days, play.setting(RADIATION_DAYS)) if injury.type == "radiation" else days


def corrodes(injury: Injury) -> bool:
    return injury.type == "acid" and not injury.stable


def heals_by_rest(injury: Injury) -> bool:
    """A Minor injury needs no treatment first, unless it is acid."""
    return (injury.severity < MODERATE and not corrodes(injury)) or not steps_left(injury)


def skills_for(injury: Injury, step: str) -> list[str]:
    """The skills in which the step still needs a check."""
    if step != "treat":
        return [STEP_SKILLS[step]]
    skills = damage(injury).skills or ("surgery" if injury.severity >= SEVERE else "field-medicine",)
    return [skill for skill in skills if skill not in injury.treated_with] or list(skills)


def step_sdl(play: BanePlay, injury: Injury, step: str) -> tuple[Term, ...]:
    part = Term(injury.part, PARTS[injury.part])
    match step:
        case "stabilize":
            return Term("SDL", tier(play, injury)), part
        case "treat":
            pus = Term("pus", 3 if "pus-buildup" in injury.complications else 0)
            return *treat_sdl(play, injury), part, pus
        case "monitor":
            return rest_sdl(injury)
        case "surgery":
            return (Term("SDL", play.setting(SURGERY_SDL)),)
    return (Term("SDL", half(injury)),)


def rest_sdl(injury: Injury) -> tuple[Term, ...]:
    """Of a Rest Check, and of Monitor, which is one."""
    return Term("SDL", half(injury)), Term("infection", 2 if "infection" in injury.complications else 0)
