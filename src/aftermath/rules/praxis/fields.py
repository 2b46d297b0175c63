"""The sheet as the GM types it."""

from collections.abc import Callable

from aftermath.engine.declare.arguments import WHO, Field, Given, Offer, Option, command, offering
from aftermath.engine.declare.values import SIGNED, YES_NO, Number, Pool, Word, filled, spell
from aftermath.engine.refusal import Refusal
from aftermath.rules.praxis import bleeding, cold, fire, hunger, sickness, thirst
from aftermath.rules.praxis.sheet import Scene, Survivor

_FOOD = Word(
    {"enough": "improves each week", "short": "stays as they are", "none": "starves"}, {"no": "none", "yes": "enough"}
)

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
    Field("food", _FOOD, "Food"),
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


def correct(play: Scene, survivor: Survivor, fields: Given) -> None:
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


def _correct_hazards(play: Scene, survivor: Survivor, fields: Given) -> None:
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


def follow(play: Scene, survivor: Survivor) -> None:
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


def _as_now(name: str) -> Callable[[Scene, Given], Offer | None]:
    """Enter keeps what they have. Only a Tamaa is asked about emotions."""

    def offer(play: Scene, given: Given) -> Offer | None:
        if name == "emotions" and not any(eater.tamaa for eater in given["who"]):
            return None
        values = {spell(getattr(eater, name)) for eater in given["who"]}
        return Offer(values.pop()) if len(values) == 1 else Offer(hint="Just Enter leaves each as they are.")

    return offer


@command(
    "rations",
    "Say what they have to drink and eat from now on",
    WHO,
    Option("water", YES_NO, "Water", asked=True, offer=_as_now("water")),
    Option("food", _FOOD, "Food", asked=True, offer=_as_now("food")),
    Option("emotions", YES_NO, "Emotions to feed on", asked=True, offer=_as_now("emotions")),
    topic="Survival",
    key="P",
    label="rations",
)
def rations(play: Scene, who: list[Survivor], **supplies: object) -> None:
    if not supplies:
        raise Refusal("Say what they have, as in rations party water=no food=short.")
    for eater in who:
        play.say(f"{eater.name}: {', '.join(f'{name} {spell(value)}' for name, value in supplies.items())}", eater)
        correct(play, eater, supplies)
