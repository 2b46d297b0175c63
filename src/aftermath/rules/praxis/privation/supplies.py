"""Water and food. The camp keeps them, and `rations` and the sheet's two fields write to it."""

from collections.abc import Callable

from aftermath.engine.camp import camps
from aftermath.engine.camp.options import NONE, PLENTY, Days, Supply
from aftermath.engine.declare.arguments import EACH, Field, Given, Offer, Option, command
from aftermath.engine.declare.values import YES_NO, Either, Word, spell
from aftermath.engine.refusal import Refusal
from aftermath.engine.time import pauses
from aftermath.rules.praxis.sheet import PraxisPlay, Survivor

SUPPLIES = ("water", "food")
SHORT = "short"
DIET = Word(
    {"enough": "improves each week", SHORT: "stays as they are", NONE: "starves"}, {"no": NONE, "yes": "enough"}
)


def _option(name: str, words: tuple[str, ...], want: str) -> Supply:
    reads = Either(Days(), words, {"yes": PLENTY, "enough": PLENTY, "no": NONE, "0": NONE})
    hint = f"How long it lasts, as in 6d, or +2d for more; or {', '.join(words)}. {want} begins when it runs out."
    return Supply(name, reads, f"{name.title()}, and how long it lasts", hint=hint)


OPTIONS = _option("water", (PLENTY, NONE), "Thirst"), _option("food", (PLENTY, SHORT, NONE), "Hunger")


class SupplyField(Field):
    def put(self, character: Survivor, value: object, new: bool) -> None:
        _provide(character, self.name, value or NONE)


def _provide(survivor: Survivor, supply: str, level: object) -> None:
    """Having none drops a stock. Short rations, or enough, leave it to run."""
    lacks = {each: each in survivor.lacking for each in SUPPLIES} | {supply: level == NONE}
    survivor.lacking = [each for each in lacks if lacks[each]]
    survivor.camp.pop(supply, None)
    if level == SHORT:
        survivor.camp[supply] = SHORT
    elif level == NONE:
        survivor.drop_timers(camps.RunsOut, supply=supply)


def decide(play: PraxisPlay, survivor: Survivor, given: Given) -> None:
    """A pause for a supply that ran out is answered by whatever the GM now says of it."""
    for supply in given.keys() & SUPPLIES:
        pauses.decided(play, survivor, supply)


def follow_camp(play: PraxisPlay, campers: list[Survivor], given: Given) -> None:
    """A word, such as `plenty`, sets their diet. A stock does not end short rations."""
    for camper in campers:
        for supply in SUPPLIES:
            if isinstance(given.get(supply), str):
                _provide(camper, supply, given[supply])
        decide(play, camper, given)


def share_short_rations(play: PraxisPlay, newcomer: Survivor) -> None:
    """One who has joined the party's stock of food eats of it as most of them do."""
    if camps.runs_out(newcomer, "food") is not None:
        diets = [each.food for each in play.cast.here if not each.npc and each is not newcomer]
        if 2 * diets.count(SHORT) > len(diets):
            _provide(newcomer, "food", SHORT)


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
    EACH,
    Option("water", YES_NO, "Water", asked=True, offer=_as_now("water")),
    Option("food", DIET, "Food", asked=True, offer=_as_now("food")),
    Option("emotions", YES_NO, "Emotions to feed on", asked=True, offer=_as_now("emotions")),
    topic="Survival",
    key="t p",
)
def rations(play: PraxisPlay, eater: Survivor, **supplies: object) -> None:
    if not supplies:
        raise Refusal("Say what they have, as in rations party water=no food=short.")
    play.say(f"{eater.name}: {', '.join(f'{name} {spell(value)}' for name, value in supplies.items())}", eater)
    play.rules.correct(play, eater, supplies)
