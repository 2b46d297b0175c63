"""The sheet as the GM types it."""

from aftermath.engine.declare.arguments import Field, Given, offering
from aftermath.engine.declare.values import SIGNED, YES_NO, Level, Number, Pool, Word, Words, filled
from aftermath.engine.refusal import Refusal
from aftermath.rules.steel_age import trauma
from aftermath.rules.steel_age.medicine.healers import KIT_WORDS
from aftermath.rules.steel_age.scars import remind_of_modifier
from aftermath.rules.steel_age.sheet import ATTRIBUTES, Attribute, Fighter, SteelPlay


class Score(Pool):
    @property
    def wanted(self) -> str:
        return "a score such as 8, or score/cap such as 8/10"


FIELDS = (
    Field("health", Pool(), "Health", required=True, aliases=("hp", "hit-points")),
    Field(
        "toughness",
        Score(),
        "Toughness score",
        required=True,
    ),
    Field(
        "toughness-mod",
        SIGNED,
        "Toughness modifier",
        asked=True,
        offer=offering("0", "It is added to poison checks and the Scars Test."),
        aliases=("toughness-modifier", "mod"),
    ),
    Field(
        "healing",
        SIGNED,
        "Healing modifier",
        asked=True,
        offer=offering("0", "It is added when they stabilize, care for or treat someone."),
        aliases=("healing-mod", "healing-modifier"),
    ),
    Field("kits", Words(KIT_WORDS), "Kits carried", asked=True, offer=offering("none"), aliases=("kit",)),
    Field("fatigue", Number(), "Fatigue"),
    Field("lingering", Number(), "Lingering Fatigue", aliases=("lingering-fatigue",)),
    Field("prowess", Score(), "Prowess"),
    Field("mind", Score(), "Mind"),
    Field("charm", Score(), "Charm"),
    Field("starving", YES_NO, "Starving: no natural healing"),
    Field("state", Word(("stabilized", "bleeding")), "State at 0 Health", correction=True),
)
_PLAIN = ("toughness_mod", "healing", "kits", "fatigue", "lingering", "starving")


def create(fields: Given) -> Fighter:
    health, max_health = filled("Health", fields["health"])
    attributes = {name: _attribute(name, fields[name], None) for name in ATTRIBUTES if name in fields}
    plain = {name: fields[name] for name in _PLAIN if name in fields}
    return Fighter(health=health, max_health=max_health, attributes=attributes, **plain)


def correct(play: SteelPlay, fighter: Fighter, fields: Given) -> None:
    toughness = fighter.toughness
    for name in ATTRIBUTES:
        if name in fields:
            fighter.attributes[name] = _attribute(name, fields[name], fighter.attributes.get(name))
    for name in _PLAIN:
        if name in fields:
            setattr(fighter, name, fields[name])
    if "health" in fields:
        health, fighter.max_health = filled("Health", fields["health"], fighter.max_health)
        trauma.set_health(play, fighter, health)
    if "state" in fields:
        if fighter.health:
            raise Refusal(f"{fighter.name} is not at 0 Health, so can't be {fields['state']}. Add health=0.")
        fighter.stabilized = fields["state"] == "stabilized"
    if fighter.toughness != toughness and "toughness_mod" not in fields:
        remind_of_modifier(play, fighter)


def typed(fighter: Fighter) -> dict[str, str]:
    return {
        "health": f"{fighter.health}/{fighter.max_health}",
        **{name: str(attribute) for name, attribute in fighter.attributes.items()},
        "toughness-mod": str(fighter.toughness_mod),
        "healing": str(fighter.healing),
        "kits": ",".join(fighter.kits) or "none",
        "fatigue": str(fighter.fatigue),
        "lingering": str(fighter.lingering),
        "starving": "yes" if fighter.starving else "no",
        **({"state": "stabilized" if fighter.stabilized else "bleeding"} if fighter.health == 0 else {}),
    }


def _attribute(name: str, level: Level, before: Attribute | None) -> Attribute:
    cap = level.maximum or (before.cap if before else None)
    if cap is not None:
        filled(name.title(), level, cap)
    return Attribute(score=level.value, cap=cap)
