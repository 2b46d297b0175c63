"""What they have to drink and eat."""

from collections.abc import Callable

from aftermath.engine.declare.arguments import WHO, Given, Offer, Option, command
from aftermath.engine.declare.values import YES_NO, Word, spell
from aftermath.engine.refusal import Refusal
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor

FOOD = Word(
    {"enough": "improves each week", "short": "stays as they are", "none": "starves"}, {"no": "none", "yes": "enough"}
)


def _as_now(name: str) -> Callable[[PraxisPlay, Given], Offer | None]:
    """Enter keeps what they have. Only a Tamaa is asked about emotions."""

    def offer(play: PraxisPlay, given: Given) -> Offer | None:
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
    Option("food", FOOD, "Food", asked=True, offer=_as_now("food")),
    Option("emotions", YES_NO, "Emotions to feed on", asked=True, offer=_as_now("emotions")),
    topic="Survival",
    key="P",
    label="rations",
)
def rations(play: PraxisPlay, who: list[Survivor], **supplies: object) -> None:
    if not supplies:
        raise Refusal("Say what they have, as in rations party water=no food=short.")
    for eater in who:
        play.say(f"{eater.name}: {', '.join(f'{name} {spell(value)}' for name, value in supplies.items())}", eater)
        play.rules.correct(play, eater, supplies)
