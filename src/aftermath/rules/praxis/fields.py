"""The sheet as the GM types it."""

from aftermath.engine.declare.arguments import Field, Given, PoolField
from aftermath.engine.declare.values import SIGNED, YES_NO, Number, OutOf, Word
from aftermath.engine.refusal import Refusal
from aftermath.rules.praxis.hazards import fire
from aftermath.rules.praxis.medicine import bleeding
from aftermath.rules.praxis.privation import hunger
from aftermath.rules.praxis.privation.supplies import DIET, SupplyField
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor

_BURNING = Word({"no": ""} | fire.KINDS, fire.SPELLINGS | {"yes": "fire"})


class HazardField(Field):
    """On the sheet only while it lasts."""

    def put(self, character: Survivor, value: object, new: bool) -> None:
        """It starts or ends a story, so `correct_hazards` sets it."""

    def typed(self, character: Survivor, unharmed: bool = False) -> str | None:
        if unharmed or not getattr(character, self.name):
            return None
        return character.fire.kind if character.fire and self.name == "burning" else "yes"


def _asked_score(name: str, hint: str) -> Field:
    return Field(name, Number(), name.title(), asked=True, default="0", hint=hint)


FIELDS = (
    PoolField("health", OutOf(), "Health", required=True, aliases=("hp",)),
    Field("fortitude", Number(), "Fortitude", required=True),
    _asked_score("grace", "It soaks falls, and puts out fires."),
    _asked_score("power", "It soaks falls."),
    _asked_score("athletics", "1 or more allows a check in a fall."),
    _asked_score("medical", "It treats Bleeding and frostbite."),
    Field("armor", Number(), "Armor soak", asked=True, default="0", aliases=("armour",)),
    Field("survival", Number(), "Survival"),
    Field("intuition", Number(), "Intuition"),
    Field("dodge", SIGNED, "All that they add to a dodge"),
    Field("stress", Number(), "Stress", fresh="0"),
    Field("critical", Number(), "Tally of Critical damage", fresh="0"),
    Field("garb", YES_NO, "Sufficient garb for the cold"),
    Field("shelter", Number(), "Soak against the weather"),
    Field("wet", YES_NO, "Wet: risks frostbite even in garb"),
    SupplyField("water", YES_NO, "Has water"),
    SupplyField("food", DIET, "Food"),
    Field("starvation", Number(0, hunger.MARASMUS), "Phase of starvation; 4 is marasmus", fresh="0"),
    Field("tamaa", YES_NO, "A Tamaa, who does not starve"),
    Field("emotions", YES_NO, "A Tamaa has emotions to feed on"),
    HazardField("bleeding", YES_NO, "Bleeding", correction=True),
    HazardField("burning", _BURNING, "Burning", correction=True),
)


def correct_hazards(play: PraxisPlay, survivor: Survivor, given: Given) -> None:
    if survivor.status == "dead" and given.keys() & {"bleeding", "burning"}:
        raise Refusal(f"{survivor.name} is dead, and past bleeding and burning.", "Use `spare` first.")
    if given.get("bleeding") and not survivor.bleeding:
        bleeding.open_wound(play, survivor)
    elif given.get("bleeding") is False:
        bleeding.stanch(play, survivor)
    if given.get("burning") == "no":
        fire.put_out(play, survivor, f"{survivor.name} stops burning")
    elif "burning" in given and fire.flame_on(survivor) != fire.FLAMES[given["burning"]]:
        fire.ignite(play, survivor, given["burning"])
