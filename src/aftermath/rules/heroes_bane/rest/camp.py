"""A camp: the options of a rest, kept for each character."""

from aftermath.engine.camp import camps
from aftermath.engine.camp.options import NONE, PLENTY, CampOption, Days, Supply
from aftermath.engine.declare.arguments import Given
from aftermath.engine.declare.values import DURATION, YES_NO, Either, Number, Value
from aftermath.engine.frozen import frozen
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import listed
from aftermath.engine.time.durations import Length
from aftermath.rules.heroes_bane.rest import benefits
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero
from aftermath.rules.heroes_bane.tiers import Tier

FLAGS = {
    "sleep": "Proper sleep: recovery doubled",
    "nap": "A nap: +1 Vigor",
    "unsafe": "An unsafe place: -1",
    "armor": "Armor kept on in sleep: -1",
    "unburdened": "Encumbrance removed: +1",
    "cold": "Cold or wet: recovery halved",
    "poor-sleep": "Poor sleep: no Vigor",
    "hygiene": "A bath: +1",
    "hungry": "Malnourished or thirsty: -1 Vigor a day",
}
ALIASES = {"cold": ("wet",), "armor": ("armour",), "hygiene": ("bath",), "hungry": ("thirsty",)}
_CAMP_ALIASES = ALIASES | {"armor": ("armour", "in-armor")}
MODIFIER = Number(-99, 99)


def tier(table: str) -> Tier:
    rows = benefits.TIERS[table]
    return Tier({name: str(effect) for name, effect in rows.items()}, {"blessed": "pure"} if "pure" in rows else {})


@frozen
class _Provision(Value[str | Length]):
    """How good it is, or how long it lasts. A bare number is a tier."""

    tier: Tier

    @property
    def wanted(self) -> str:
        return f"{self.tier.wanted}, or how long it lasts, as in 6d"

    def read(self, text: str) -> str | Length:
        try:
            return self.tier.read(text)
        except Refusal:
            if text.isdecimal():
                raise
        return Days().read(text)

    def reach(self, words: list[str]) -> int:
        return DURATION.reach(words)


def _supply(name: str) -> Supply:
    hint = f"{listed(benefits.TIERS[name], 'or')}; or how long it lasts, as in 6d, or +2d for more; or plenty, or none."
    reads = Either(_Provision(tier(name)), (PLENTY, NONE, "no"))
    return Supply(name, reads, f"{name.title()}: its tier, or how long it lasts", hint=hint)


OPTIONS = (
    CampOption("watch", YES_NO, "Takes a turn at the night's watch: poor sleep", aliases=("on-watch", "watches")),
    CampOption("rest", YES_NO, "Their days are Long Rests, until they are recalled", shown="at rest"),
    _supply("food"),
    _supply("water"),
    CampOption(
        "entertainment",
        Either(tier("entertainment"), ("no",)),
        "Entertainment",
        hint=f"{listed(benefits.ENTERTAINMENT, 'or')}; or no.",
    ),
    *(CampOption(flag, YES_NO, text, aliases=_CAMP_ALIASES.get(flag, ())) for flag, text in FLAGS.items()),
    CampOption("modifier", MODIFIER, "Any other modifier, to both pools"),
)


def require_nap_or_sleep(play: BanePlay, given: Given) -> None:
    if given.get("sleep") and given.get("nap") and not play.setting(benefits.NAP_WITH_SLEEP):
        raise Refusal("A rest holds a nap or sleep, not both.", "Keep one, or type rule nap-with-sleep=yes.")


def follow(play: BanePlay, campers: list[Hero], given: Given) -> None:
    require_nap_or_sleep(play, given)
    for hero in campers:
        if given.get("modifier") == 0:
            del hero.camp["modifier"]
        for supply in list(hero.lacking):
            served = given.get(supply) in (*benefits.TIERS[supply], "no")
            if served or (given.get("hungry") is False and supply not in given):
                camps.change(play, hero, {supply: PLENTY})
