"""Water and food in camp. The sheet says what they have now, and a stock says until when."""

from aftermath.engine.camp import camps
from aftermath.engine.camp.options import NONE, PLENTY, Supply
from aftermath.engine.declare.arguments import Given, offering
from aftermath.engine.declare.values import DURATION, Either
from aftermath.rules.praxis.sheet import Survivor

SHORT = "short"
# The words of `rations`.
_SPELLINGS = {"yes": PLENTY, "enough": PLENTY, "no": NONE}

OPTIONS = (
    Supply(
        "water",
        Either(DURATION, (PLENTY, NONE), _SPELLINGS),
        "Water, and how long it lasts",
        offer=offering(hint="How long it lasts, as in 3d; or plenty, or none. Thirst begins when it runs out."),
    ),
    Supply(
        "food",
        Either(DURATION, (PLENTY, SHORT, NONE), _SPELLINGS),
        "Food, and how long it lasts",
        offer=offering(hint="How long it lasts, as in 6d; or plenty, short or none. Hunger begins when it runs out."),
    ),
)


def misses(survivor: Survivor, supply: str) -> bool:
    return not (supply == "food" and survivor.tamaa and survivor.emotions)


def follow_sheet(survivor: Survivor) -> None:
    """Make the camp say what the sheet does. Having none drops a stock, and having some leaves it to run."""
    has = {"water": survivor.water, "food": survivor.food != NONE}
    survivor.lacking = [supply for supply in has if not has[supply]]
    for supply in survivor.lacking:
        survivor.drop_timers(camps.RunsOut, supply=supply)
    if survivor.food == SHORT:
        survivor.camp["food"] = SHORT
    else:
        survivor.camp.pop("food", None)


def follow_stock(survivor: Survivor, supply: str) -> None:
    """They have just run out of it, or been given some."""
    has_some = supply not in survivor.lacking
    if supply == "water":
        survivor.water = has_some
    else:
        survivor.food = "enough" if has_some else NONE
    follow_sheet(survivor)


def follow_camp(survivor: Survivor, given: Given) -> None:
    if given.get("clear") and "water" not in given:
        survivor.water = True
    if given.get("clear") and "food" not in given:
        survivor.food = "enough"
    if given.get("food") == SHORT:
        survivor.food = SHORT
    follow_sheet(survivor)
