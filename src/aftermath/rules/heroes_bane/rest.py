"""Calling a rest, and showing its sum before it is taken."""

from typing import Any

from aftermath.engine import skips
from aftermath.engine.clock import YEAR, spell_length
from aftermath.engine.declarations import Arg, Given, Offer, Option, Setting, command, offering
from aftermath.engine.names import Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import listed
from aftermath.engine.values import DURATION, YES_NO, Number, Word
from aftermath.rules.heroes_bane import healing, pools, recovery, wounds
from aftermath.rules.heroes_bane.recovery import NIGHT, REST_TYPES, Conditions
from aftermath.rules.heroes_bane.resting import Rest
from aftermath.rules.heroes_bane.sheet import POOLS, Hero, Scene
from aftermath.rules.heroes_bane.tiers import Tier

REST_BONUSES = Setting("rest-bonuses", YES_NO, "no", "The older draft's bonuses after sleep and after a Full Rest")

_TYPE = Word(
    {
        "respite": "5m, +1 to one pool",
        "short": "1h, +3",
        "long": "1d, +6",
        "full": "7d, all",
        "recovery": "until healed",
    },
    {"full-recovery": "recovery"},
)
_FLAGS = {
    "sleep": "Proper sleep: recovery doubled",
    "nap": "A nap: +1 Vigor",
    "unsafe": "An unsafe place: -1",
    "armor": "Armor worn during sleep: -1",
    "unburdened": "Encumbrance removed: +1",
    "cold": "Cold or wet: recovery halved",
    "poor-sleep": "Poor sleep: no Vigor",
    "hygiene": "A bath: +1",
    "hungry": "Malnourished or thirsty: -1 Vigor a day",
}
_ALIASES = {"cold": ("wet",), "armor": ("armour",), "hygiene": ("bath",), "hungry": ("thirsty",)}
# Options that give a flag to those named.
_OWN_FLAGS = {"in_armor": "armor", "on_watch": "poor-sleep"}


def _offer_pool(play: Scene, given: Given) -> Offer | None:
    return Offer(hint="Enter: Vigor, or Morale where Vigor is full.") if given["type"] == "respite" else None


@command(
    "rest",
    "Rest, while training and scheduled work go on in the same days",
    Arg("type", _TYPE, "Which rest", offer=offering("short")),
    *(
        Option(
            table,
            Tier({tier: str(effect) for tier, effect in rows.items()}, {"blessed": "pure"} if "pure" in rows else {}),
            table.title(),
        )
        for table, rows in recovery.TIERS.items()
    ),
    *(
        Option(flag, YES_NO, text, offer=offering("yes"), aliases=_ALIASES.get(flag, ()))
        for flag, text in _FLAGS.items()
    ),
    Option("for", DURATION, "How long"),
    Option("who", Who(), "Who rests, if not everyone"),
    Option("in-armor", Who(), "Who sleeps in armor"),
    Option("on-watch", Who(), "Who sleeps poorly"),
    Option("pool", pools.POOL, "What a Respite restores", asked=True, offer=_offer_pool),
    Option("modifier", Number(-99, 99), "Any other modifier, to both pools"),
    Option("bonuses", YES_NO, "The bonuses after sleep and a Full Rest", offer=offering("yes")),
    topic="Time",
    key="z",
    label="rest",
    menu=True,
    guard=lambda play, _: skips.require_free_time(play, "rest"),
)
def rest(play: Scene, type: str, who: list[Hero] | None = None, **given: Any) -> None:
    resters = who or play.cast.in_play
    conditions = Conditions(
        tiers={table: given[table] for table in recovery.TIERS if table in given},
        flags=[flag for flag in _FLAGS if given.get(flag.replace("-", "_"))],
        modifier=given.get("modifier", 0),
    )
    if {"sleep", "nap"} <= set(conditions.flags) and not play.setting(recovery.NAP_WITH_SLEEP):
        raise Refusal("A rest holds a nap or sleep, not both. Keep one, or type rule nap-with-sleep=yes.")
    until_healed = type == "recovery" and "for" not in given and any(map(healing.mending, resters))
    if "for" in given:
        minutes = given["for"].minutes
    else:
        minutes = (
            YEAR if until_healed else NIGHT if type == "short" and given.get("sleep") else REST_TYPES[type].minimum
        )
    kind = recovery.earned(type, minutes)
    if kind is None:
        raise Refusal("The shortest rest is a Respite of 5 minutes. Type for=5m or more.")
    own_flags: dict[int, list[str]] = {}
    for option, flag in _OWN_FLAGS.items():
        for hero in given.get(option, ()):
            own_flags.setdefault(hero.id, []).append(flag)
    skip = Rest(
        due=play.clock.now + minutes,
        type=type,
        ends=play.clock.now + minutes,
        until_healed=until_healed,
        conditions=conditions,
        own_flags=own_flags,
        pool=given.get("pool"),
        bonuses=given.get("bonuses", play.setting(REST_BONUSES)),
        had={hero.id: 0 for hero in resters},
        counted=play.clock.now,
    )
    skips.start(play, skip, "rest")
    length = "until healed" if until_healed else spell_length(minutes)
    names = f", {listed((hero.name for hero in who), most=4)}" if who else ""
    play.say(f"{REST_TYPES[kind].title}{names}, {length}: {_sums(play, skip, kind, conditions)}", tone="accent")
    for hero in resters:
        if hero.id in own_flags:
            theirs = conditions.model_copy(update={"flags": conditions.flags + own_flags[hero.id]})
            play.say(f"{hero.name}: {_sums(play, skip, kind, theirs)}", hero)
    for warning in _warnings(play, skip, kind):
        play.say(warning, tone="warn")


def _sums(play: Scene, rest: Rest, kind: str, conditions: Conditions) -> str:
    minutes = 0 if rest.until_healed else rest.ends - rest.began

    def spelled(pool: str) -> str:
        total = recovery.regained(play, kind, recovery.counted(play, kind, conditions), pool, minutes)
        if REST_TYPES[kind].base is None:
            return f"{pool.title()} {total.working}"
        return f"{pool.title()} {total.amount:+}" + f" = {total.working}" * (total.working != str(total.amount))

    if kind != "respite":
        return "; ".join(map(spelled, POOLS))
    return spelled(rest.pool) if rest.pool else f"{spelled('vigor')}, or {spelled('morale')} where Vigor is full"


def _warnings(play: Scene, rest: Rest, kind: str) -> list[str]:
    resters, flags = rest.resters(play), rest.conditions.flags
    untreated = [hero.name for hero in resters if any(map(wounds.steps_left, hero.injuries))]
    slowed = [hero.name for hero in resters if any(wounds.damage(injury).slows for injury in hero.injuries)]
    best = recovery.earned("full", rest.ends - rest.began) or kind
    armored = "armor" in flags or any("armor" in own for own in rest.own_flags.values())
    warnings = {
        "If healing takes under 7 days, it restores only what a shorter rest does": rest.until_healed,
        f"That is too short for a {REST_TYPES[rest.type].title}": kind != rest.type,
        f"That is long enough for a {REST_TYPES[best].title}": REST_TYPES[best].minimum > REST_TYPES[kind].minimum,
        "A Respite takes no modifiers": recovery.counted(play, kind, rest.conditions) != rest.conditions,
        "Armor counts only with sleep=yes": armored and "sleep" not in flags,
        f"Not healing until tended: {listed(untreated, most=4)}": bool(untreated) and rest.heals,
        f"The book has Vigor return slowly to {listed(slowed, most=4)}, by no set amount": bool(slowed)
        and REST_TYPES[kind].base not in (1, None),
    }
    return [text for text, holds in warnings.items() if holds]
