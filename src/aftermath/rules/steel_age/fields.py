"""The sheet as the GM types it."""

from aftermath.engine.declare.arguments import Field, PoolField
from aftermath.engine.declare.values import SIGNED, YES_NO, Level, Number, OutOf, Word, Words, filled
from aftermath.engine.refusal import Refusal
from aftermath.rules.steel_age.medicine.healers import KIT_WORDS
from aftermath.rules.steel_age.sheet import Attribute, Fighter


class Score(OutOf):
    wanted = "a score such as 8, or score/cap such as 8/10"


class AttributeField(Field):
    def put(self, character: Fighter, value: Level, new: bool) -> None:
        before = character.attributes.get(self.name)
        cap = value.maximum or (before.cap if before else None)
        if cap is not None:
            filled(self.name.title(), value, cap)
        character.attributes[self.name] = Attribute(score=value.value, cap=cap)

    def typed(self, character: Fighter, unharmed: bool = False) -> str | None:
        attribute = character.attributes.get(self.name)
        return str(attribute) if attribute else None

    def status(self, character: Fighter) -> dict[str, object]:
        attribute = character.attributes.get(self.name)
        return {self.name: attribute and attribute.score, f"max_{self.name}": attribute and attribute.cap}


class StateField(Field):
    def put(self, character: Fighter, value: str, new: bool) -> None:
        if character.health:
            raise Refusal(f"{character.name} is not at 0 Health, so can't be {value}.", "Add health=0.")
        character.stabilized = value == "stabilized"

    def typed(self, character: Fighter, unharmed: bool = False) -> str | None:
        if character.health or unharmed:
            return None
        return "stabilized" if character.stabilized else "bleeding"


FIELDS = (
    PoolField("health", OutOf(), "Health", required=True, aliases=("hp", "hit-points")),
    AttributeField("toughness", Score(), "Toughness score", required=True),
    Field(
        "toughness-mod",
        SIGNED,
        "Toughness modifier",
        asked=True,
        default="0",
        hint="It is added to poison checks and the Scars Test.",
        aliases=("toughness-modifier", "mod"),
    ),
    Field(
        "healing",
        SIGNED,
        "Healing modifier",
        asked=True,
        default="0",
        hint="It is added when they stabilize, care for or treat someone.",
        aliases=("healing-mod", "healing-modifier"),
    ),
    Field("kits", Words(KIT_WORDS), "Kits carried", asked=True, default="none", aliases=("kit",)),
    Field("fatigue", Number(), "Fatigue", fresh="0"),
    Field("lingering", Number(), "Lingering Fatigue", aliases=("lingering-fatigue",), fresh="0"),
    AttributeField("prowess", Score(), "Prowess"),
    AttributeField("mind", Score(), "Mind"),
    AttributeField("charm", Score(), "Charm"),
    Field("starving", YES_NO, "Starving: no natural healing", fresh="no"),
    StateField("state", Word(("stabilized", "bleeding")), "State at 0 Health", correction=True),
)
