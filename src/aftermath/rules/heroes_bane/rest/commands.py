"""Calling a rest, and showing its sum before it is taken."""

from typing import Any

from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import Arg, Given, Offer, Option, command, offering
from aftermath.engine.declare.values import DURATION, YES_NO, Word
from aftermath.engine.declare.who import Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.sleep import NIGHT
from aftermath.engine.text import listed, quote
from aftermath.engine.time import skips
from aftermath.engine.time.clock import DAY, YEAR, spell_length
from aftermath.rules.heroes_bane import pools
from aftermath.rules.heroes_bane.medicine import healing
from aftermath.rules.heroes_bane.medicine.medical import damage, heals_by_rest
from aftermath.rules.heroes_bane.projects import pace
from aftermath.rules.heroes_bane.rest import benefits, camp
from aftermath.rules.heroes_bane.rest.benefits import REST_TYPES, Conditions
from aftermath.rules.heroes_bane.rest.resting import Rest
from aftermath.rules.heroes_bane.sheet import POOLS, BanePlay, Hero

_TYPE = Word(
    {
        "respite": "5m, +1 to one pool",
        "short": "1h, +3",
        "long": "1d, +6 a day",
        "full": "7d, all",
        "recovery": "until healed",
    },
    {"full-recovery": "recovery"},
)
# Options that give a flag to those named.
_OWN_FLAGS = {"in_armor": "armor", "on_watch": "poor-sleep"}


def _offer_pool(play: BanePlay, given: Given) -> Offer | None:
    return Offer(hint="Enter: Vigor, or Morale where Vigor is full.") if given["type"] == "respite" else None


@command(
    "rest",
    "Rest, while training and scheduled work go on in the same days",
    Arg("type", _TYPE, "Which rest", offer=offering("short")),
    *(Option(table, camp.tier(table), table.title()) for table in benefits.TIERS),
    *(
        Option(flag, YES_NO, text, offer=offering("yes"), aliases=camp.ALIASES.get(flag, ()))
        for flag, text in camp.FLAGS.items()
    ),
    Option("for", DURATION, "How long"),
    Option("who", Who(), "Who rests, if not everyone"),
    Option("in-armor", Who(), "Who keeps armor on"),
    Option("on-watch", Who(), "Who sleeps poorly"),
    Option("pool", pools.POOL, "What a Respite restores", asked=True, offer=_offer_pool),
    Option("modifier", camp.MODIFIER, "Any other modifier, to both pools"),
    Option("bonuses", YES_NO, "The bonuses after sleep and a Full Rest", offer=offering("yes")),
    topic="Time",
    use="time",
    key="z",
    label="rest",
    menu=True,
    guard=lambda play, _: skips.require_free_time(play, "rest"),
)
def rest(play: BanePlay, type: str, who: list[Hero] | None = None, **given: Any) -> None:
    resters = who or play.cast.in_play
    conditions = Conditions(
        tiers={table: given[table] for table in benefits.TIERS if table in given},
        flags=[flag for flag in camp.FLAGS if given.get(flag.replace("-", "_"))],
        modifier=given.get("modifier", 0),
    )
    camp.require_nap_or_sleep(play, given)
    overruled = [name for name in (*camp.FLAGS, "modifier") if name.replace("-", "_") in given]
    if "on_watch" in given:
        overruled.append("watch")
    sleeps = given.get("sleep", not given.get("nap") and any("sleep" in hero.camp for hero in who or play.cast.here))
    until_healed = type == "recovery" and "for" not in given and any(map(healing.mending, resters))
    minutes = YEAR if until_healed else _length(type, given, sleeps)
    kind = benefits.earned(minutes)
    if kind is None:
        raise Refusal("The shortest rest is a Respite of 5 minutes. Type for=5m or more.")
    own_flags: dict[int, list[str]] = {}
    for option, flag in _OWN_FLAGS.items():
        for hero in given.get(option, ()):
            own_flags.setdefault(hero.id, []).append(flag)
    aid.require_able(play, given.get("on_watch", ()), "Put someone else on watch.")
    skip = Rest(
        due=play.clock.now + minutes,
        type=kind,
        ends=play.clock.now + minutes,
        until_healed=until_healed,
        conditions=conditions,
        overruled=overruled,
        named=[hero.id for hero in who or ()],
        nights_to=play.clock.now,
        own_flags=own_flags,
        pool=given.get("pool"),
        bonuses=given.get("bonuses", play.setting(benefits.REST_BONUSES)),
        had={hero.id: 0 for hero in resters},
        counted=play.clock.now,
    )
    skips.start(play, skip, "rest", inside=True)
    for hero in resters:
        skip.follow_hunger(play, hero)
    length = "until healed" if until_healed else spell_length(minutes)
    each = ", each day" if kind == "long" and minutes >= 2 * DAY else ""
    names = f". Only {listed((hero.name for hero in who), most=4)}" if who else ""
    alike: dict[str, list[Hero]] = {}
    for hero in sorted(resters, key=lambda hero: (bool(hero.place), hero.id in own_flags)):
        alike.setdefault(_sums(play, skip, kind, skip.all_conditions(play, hero, minutes)), []).append(hero)
    usual = _sums(play, skip, kind, conditions)
    if alike and usual not in alike:
        usual = next(iter(alike))
    play.say(f"{REST_TYPES[kind].title}, {length}{each}: {usual}{names}", tone="accent")
    for sums, heroes in alike.items():
        if sums != usual:
            play.say(f"{listed((hero.name for hero in heroes), most=4)}: {sums}", heroes[0])
    for warning in _warnings(play, skip, type):
        play.say(warning, tone="warn")


def _length(type: str, given: Given, sleeps: bool) -> int:
    if "for" in given:
        return int(given["for"].minutes)
    return NIGHT if type == "short" and sleeps else REST_TYPES[type].minimum


def _sums(play: BanePlay, rest: Rest, kind: str, conditions: Conditions) -> str:
    """The totals come first, since a small screen may cut the working short."""
    minutes = 0 if rest.until_healed else rest.ends - rest.began
    counted = benefits.counted(play, kind, conditions, rest.ends - rest.began)
    sums = {pool: benefits.regained(play, kind, counted, pool, minutes) for pool in POOLS}

    def spelled(pool: str, title: str = "") -> str:
        total, title = sums[pool], title or pool.title()
        if REST_TYPES[kind].base is None:
            return f"{title} {total.working}"
        gain = f"{title} {total.amount:+}"
        return gain if total.working == str(total.amount) else f"{gain} = {total.working}"

    if kind == "respite":
        return spelled(rest.pool) if rest.pool else f"{spelled('vigor')}, or {spelled('morale')} where Vigor is full"
    if sums["vigor"] == sums["morale"]:
        return spelled("vigor", "Vigor and Morale")
    if REST_TYPES[kind].base is None:
        return "; ".join(map(spelled, POOLS))
    totals = ", ".join(f"{pool.title()} {total.amount:+}" for pool, total in sums.items())
    worked = [f"{pool.title()} {total.working}" for pool, total in sums.items() if total.working != str(total.amount)]
    return f"{totals}. {'; '.join(worked)}"


def _unscheduled(play: BanePlay) -> str:
    """A warning of the projects that would stand still, with the line that sets the first of them going."""
    projects = [(hero, project) for hero in play.cast.in_play for project in hero.projects]
    idle = [(hero, project) for hero, project in projects if not pace.interval(play, project)]
    if not idle:
        return ""
    hero, first = idle[0]
    which = f" {hero.projects.index(first) + 1}" if len(hero.projects) > 1 else ""
    names = listed((project.name for _, project in idle), most=3)
    return f"No schedule, so no work on {names}. Use `schedule` first, as in schedule {quote(hero.name)} pace{which}"


def _warnings(play: BanePlay, rest: Rest, named: str) -> list[str]:
    resters, kind = rest.resters(play), rest.type
    untreated = [hero.name for hero in resters if not all(map(heals_by_rest, hero.injuries))]
    slowed = [hero.name for hero in resters if any(damage(injury).slows for injury in hero.injuries)]
    unscheduled = _unscheduled(play)
    flags = {*rest.conditions.flags, *(flag for theirs in rest.own_flags.values() for flag in theirs)}
    slept = "sleep" in flags and rest.ends - rest.began >= benefits.LEAST_SLEEP
    bare = kind == "respite" and not play.setting(benefits.RESPITE_MODIFIERS)
    warnings = {
        unscheduled: bool(unscheduled) and rest.ends - rest.began >= DAY,
        "If healing takes under 7 days, it restores only what a shorter rest does": rest.until_healed,
        f"That is too short for a {REST_TYPES[named].title}": REST_TYPES[kind].minimum < REST_TYPES[named].minimum,
        "A Respite takes no modifiers": bare and rest.conditions != Conditions(),
        "Sleep counts only from 6 hours": "sleep" in flags and not slept and not bare,
        "Armor costs only someone who sleeps": "armor" in flags and not slept and not bare,
        f"Not healing until tended: {listed(untreated, most=4)}": bool(untreated) and rest.heals,
        f"The book has Vigor return slowly to {listed(slowed, most=4)}, by no set amount": bool(slowed)
        and REST_TYPES[kind].base not in (1, None),
    }
    return [text for text, holds in warnings.items() if holds]
