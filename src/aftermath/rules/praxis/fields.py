"""The sheet as the GM types it."""

from aftermath.engine.declare.arguments import Field, Given, offering
from aftermath.engine.declare.values import SIGNED, YES_NO, Number, Pool, Word, filled, spell
from aftermath.engine.refusal import Refusal
from aftermath.rules.praxis.hazards import fire
from aftermath.rules.praxis.medicine import bleeding, sickness
from aftermath.rules.praxis.privation import hunger, thirst
from aftermath.rules.praxis.privation.rations import FOOD
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor
from aftermath.rules.praxis.weather import cold

FIELDS = (
    Field("health", Pool(), "Health", required=True, aliases=("hp",)),
    Field("fortitude", Number(), "Fortitude", required=True),
    Field("grace", Number(), "Grace", asked=True, offer=offering("0", "It soaks falls, and puts out fires.")),
    Field("power", Number(), "Power", asked=True, offer=offering("0", "It soaks falls.")),
    Field("athletics", Number(), "Athletics", asked=True, offer=offering("0", "1 or more allows a check in a fall.")),
    Field("medical", Number(), "Medical", asked=True, offer=offering("0", "It treats Bleeding and frostbite.")),
    Field("armor", Number(), "Armor soak", asked=True, offer=offering("0"), aliases=("armour",)),
    Field("survival", Number(), "Survival"),
    Field("intuition", Number(), "Intuition"),
    Field("dodge", SIGNED, "All that they add to a dodge"),
    Field("stress", Number(), "Stress"),
    Field("critical", Number(), "Tally of Critical damage"),
    Field("garb", YES_NO, "Sufficient garb for the cold"),
    Field("shelter", Number(), "Soak against the weather"),
    Field("wet", YES_NO, "Wet: risks frostbite even in garb"),
    Field("water", YES_NO, "Has water"),
    Field("food", FOOD, "Food"),
    Field("starvation", Number(0, hunger.MARASMUS), "Phase of starvation; 4 is marasmus"),
    Field("tamaa", YES_NO, "A Tamaa, who does not starve"),
    Field("emotions", YES_NO, "A Tamaa has emotions to feed on"),
    Field("bleeding", YES_NO, "Bleeding", correction=True),
    Field("burning", Word({"no": ""} | fire.KINDS, fire.SPELLINGS | {"yes": "fire"}), "Burning", correction=True),
)
_PLAIN = tuple(field.name for field in FIELDS if field.name != "health" and not field.correction)


def create(fields: Given) -> Survivor:
    health, max_health = filled("Health", fields["health"])
    survivor = Survivor(
        health=health, max_health=max_health, **{name: fields[name] for name in _PLAIN if name in fields}
    )
    _exempt_tamaa(survivor, fields)
    return survivor


def correct(play: PraxisPlay, survivor: Survivor, fields: Given) -> None:
    for name in _PLAIN:
        if name in fields:
            setattr(survivor, name, fields[name])
    _exempt_tamaa(survivor, fields)
    _correct_hazards(play, survivor, fields)
    if "health" in fields:
        survivor.health, survivor.max_health = filled("Health", fields["health"], survivor.max_health)
        bleeding.forget_if_healed(survivor)
        if survivor.health:
            survivor.collapse = None
    follow(play, survivor)


def _exempt_tamaa(survivor: Survivor, fields: Given) -> None:
    if survivor.tamaa:
        if fields.get("starvation"):
            raise Refusal("A Tamaa does not starve. Leave starvation= out, or add tamaa=no.")
        survivor.starvation = 0


def _correct_hazards(play: PraxisPlay, survivor: Survivor, fields: Given) -> None:
    if survivor.status == "dead" and fields.keys() & {"bleeding", "burning"}:
        raise Refusal(f"{survivor.name} is dead, and past bleeding and burning. Use spare first.")
    if fields.get("bleeding") and not survivor.bleeding:
        bleeding.open_wound(play, survivor)
    elif fields.get("bleeding") is False:
        bleeding.stanch(play, survivor)
    if fields.get("burning") == "no":
        fire.put_out(play, survivor, f"{survivor.name} stops burning")
    elif "burning" in fields and fire.flame_on(survivor) != fire.FLAMES[fields["burning"]]:
        fire.ignite(play, survivor, fields["burning"])


def follow(play: PraxisPlay, survivor: Survivor) -> None:
    """Start and stop their timers as the sheet says. For someone away or dead, that waits until they are back."""
    if survivor.in_play:
        for hazard in (cold, thirst, hunger, sickness):
            hazard.follow(play, survivor)


def typed(survivor: Survivor) -> dict[str, str]:
    return {
        "health": f"{survivor.health}/{survivor.max_health}",
        **{name: spell(getattr(survivor, name)) for name in _PLAIN},
        **({"bleeding": "yes"} if survivor.bleeding else {}),
        **({"burning": survivor.fire.kind} if survivor.fire else {}),
    }
