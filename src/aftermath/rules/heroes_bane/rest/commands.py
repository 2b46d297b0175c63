"""Calling a rest, and showing its sum before it is taken."""

from collections.abc import Iterable
from typing import Any

from aftermath.engine.camp import nights, watches
from aftermath.engine.characters import aid
from aftermath.engine.declare.arguments import Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import DURATION, YES_NO, Word
from aftermath.engine.declare.who import Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.sleep import FULL_SLEEP, NIGHT, until_bedtime
from aftermath.engine.text import listed, quote
from aftermath.engine.time import skips
from aftermath.engine.time.clock import DAY, YEAR, spell_length
from aftermath.rules.heroes_bane import pools
from aftermath.rules.heroes_bane.medicine.medical import corrodes, damage, heals_by_rest
from aftermath.rules.heroes_bane.projects import crafting
from aftermath.rules.heroes_bane.rest import benefits, camp, resting
from aftermath.rules.heroes_bane.rest.benefits import REST_TYPES, Circumstances
from aftermath.rules.heroes_bane.rest.resting import Resting
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero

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


def _offer_pool(play: BanePlay, given: Given) -> Offer | None:
    return Offer(hint="Enter: Vigor, or Morale where Vigor is full.") if given["type"] == "respite" else None


@command(
    "rest",
    "Rest, while training and scheduled work go on in the same days",
    Arg("type", _TYPE, "Which rest", default="short"),
    *(Option(table, camp.tier(table), table.title()) for table in benefits.TIERS),
    *(
        Option(flag, YES_NO, text, default="yes", aliases=camp.ALIASES.get(flag, ()))
        for flag, text in camp.FLAGS.items()
    ),
    Option("for", DURATION, "How long"),
    Option("who", Who(), "Who rests, if not everyone here"),
    Option("in-armor", Who(), "Who keeps armor on"),
    Option("on-watch", Who(), "Who sleeps poorly"),
    Option("pool", pools.POOL, "What a Respite restores", asked=True, offer=_offer_pool),
    Option("modifier", camp.MODIFIER, "Any other modifier, to both pools"),
    Option("bonuses", YES_NO, "The bonuses after sleep and a Full Rest", default="yes"),
    topic="Time",
    use="time",
    key="t r",
    label="rest",
    menu=True,
    guard=lambda play, _: skips.require_free_time(play, "rest"),
)
def rest(play: BanePlay, type: str, who: list[Hero] | None = None, **given: Any) -> None:
    resters, now = who or play.cast.here, play.clock.now
    camp.require_nap_or_sleep(play, given)
    aid.require_able(play, given.get("on_watch", ()), "Put someone else on watch.")
    deciding = who or [hero for hero in resters if not hero.npc] or resters
    sleeps = given.get("sleep", not given.get("nap") and any("sleep" in hero.camp for hero in deciding))
    until_healed = type == "recovery" and "for" not in given and any(map(resting.is_a_patient, resters))
    minutes = NIGHT if type == "short" and sleeps else REST_TYPES[type].minimum
    if "for" in given:
        minutes = int(given["for"].minutes)
    elif until_healed:
        minutes = YEAR
    kind = benefits.earned(minutes)
    if kind is None:
        raise Refusal("The shortest rest is a Respite of 5 minutes.", "Type for=5m or more.")
    skip = Resting(
        due=now + minutes,
        sleeps=True,
        awake=_ids(resters) if given.get("sleep") is False else [],
        watch=_ids(given.get("on_watch")),
        type=kind,
        ends=now + minutes,
        until_healed=until_healed,
        circumstances=Circumstances(
            tiers={table: given[table] for table in benefits.TIERS if table in given},
            flags=[flag for flag in camp.FLAGS if given.get(flag.replace("-", "_"))],
            modifier=given.get("modifier", 0),
        ),
        overruled=[name for name in (*camp.FLAGS, "modifier") if name.replace("-", "_") in given],
        named=_ids(who),
        in_armor=_ids(given.get("in_armor")),
        pool=given.get("pool"),
        bonuses=given.get("bonuses", play.setting(benefits.REST_BONUSES)),
        is_one_sleep=sleeps and FULL_SLEEP <= minutes < DAY,
    )
    skips.start(play, skip, "rest", inside=True)
    if skip.is_one_sleep:
        nights.lie_down(play, minutes, resters)
    elif minutes >= DAY and not skip.awake and not until_bedtime(play.clock.time_of_day):
        nights.lie_down(play, NIGHT, [hero for hero in resters if not hero.is_in_bed])
    _announce(play, skip, resters)
    for warning in _warnings(play, skip, resters, type):
        play.say(warning, tone="warn")


def _ids(heroes: list[Hero] | None) -> list[int]:
    return [hero.id for hero in heroes or ()]


def _announce(play: BanePlay, rest: Resting, resters: list[Hero]) -> None:
    """The usual sum, and then that of anyone whose own differs."""
    alike: dict[str, list[Hero]] = {}
    standing = watches.standing(play)
    for hero in resters:
        on_watch = _has_the_watch(rest, hero, standing.get(hero.place, []))
        circumstances = resting.circumstances_at(hero, rest, on_watch)
        alike.setdefault(_sums(play, rest, circumstances), []).append(hero)
    usual = _sums(play, rest, rest.circumstances)
    usual = usual if usual in alike else next(iter(alike), usual)
    length = "until healed" if rest.until_healed else spell_length(rest.length)
    each = ", each day" if rest.type == "long" and rest.length >= 2 * DAY else ""
    names = f". Only {_names(resters)}" if rest.named else ""
    play.say(f"{REST_TYPES[rest.type].title}, {length}{each}: {usual}{names}", tone="accent")
    for sums, heroes in alike.items():
        if sums != usual:
            play.say(f"{_names(heroes)}: {sums}", heroes[0])


def _has_the_watch(rest: Resting, hero: Hero, standing: list[int]) -> bool:
    """The standing watch of its first night is theirs, or in a Full Rest, of all its nights."""
    if rest.watch or not rest.holds_sleep:
        return False
    if rest.length >= benefits.FULL:
        return standing == [hero.id]
    return hero.sleep.is_lost_to_watch if hero.sleep else standing[:1] == [hero.id]


def _names(heroes: Iterable[Hero]) -> str:
    return listed((hero.name for hero in heroes), most=4)


def _sums(play: BanePlay, rest: Resting, circumstances: Circumstances) -> str:
    """The totals come first, since a small screen may cut the working short."""
    kind, counted = rest.type, benefits.counted(play, rest.type, circumstances, rest.holds_sleep)
    sums = {pool: benefits.regained(play, kind, counted, pool) for pool in pools.POOLS}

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
        return "; ".join(map(spelled, pools.POOLS))
    totals = ", ".join(f"{pool.title()} {total.amount:+}" for pool, total in sums.items())
    worked = [f"{pool.title()} {total.working}" for pool, total in sums.items() if total.working != str(total.amount)]
    return f"{totals}. {'; '.join(worked)}"


def _unscheduled(play: BanePlay) -> str:
    """A warning of the projects that would stand still, with the line that sets the first of them going."""
    projects = [(hero, project) for hero in play.cast.in_play for project in hero.projects]
    idle = [(hero, project) for hero, project in projects if not crafting.interval(play, project)]
    if not idle:
        return ""
    hero, first = idle[0]
    which = f" {hero.projects.index(first) + 1}" if len(hero.projects) > 1 else ""
    names = listed((project.name for _, project in idle), most=3)
    return f"No schedule, so no work on {names}. Use `schedule` first, as in schedule {quote(hero.name)} pace{which}"


def _warnings(play: BanePlay, rest: Resting, resters: list[Hero], named: str) -> list[str]:
    row, flags, is_long = REST_TYPES[rest.type], rest.circumstances.flags, rest.length >= DAY
    bare = rest.type == "respite" and not play.setting(benefits.RESPITE_MODIFIERS)
    sleepless = not (rest.holds_sleep or bare)
    corroding = _names(hero for hero in resters if any(map(corrodes, hero.injuries)))
    untreated = _names(hero for hero in resters if not all(map(heals_by_rest, hero.injuries)))
    slowed = _names(hero for hero in resters if any(damage(injury).slows for injury in hero.injuries))
    hungry = _names(hero for hero in resters if is_long and "hungry" in resting.circumstances_at(hero, rest).flags)
    elsewhere = _names(hero for hero in play.cast.in_play if hero.place and not (hero.npc or "rest" in hero.camp))
    warnings = {
        f"Acid gets worse each hour until it is tended: {corroding}": corroding,
        _unscheduled(play): is_long,
        "If healing takes under 7 days, it restores only what a shorter rest does": rest.until_healed,
        f"That is too short for a {REST_TYPES[named].title}": row.minimum < REST_TYPES[named].minimum,
        "A Respite takes no modifiers": bare and rest.circumstances != Circumstances(),
        "Sleep counts only from 6 hours": "sleep" in flags and sleepless,
        "Armor costs only someone who sleeps": ("armor" in flags or rest.in_armor) and sleepless,
        "A nap counts only with sleep=no": "nap" in flags
        and rest.holds_sleep
        and not play.setting(benefits.NAP_WITH_SLEEP),
        f"Hunger or thirst costs 1 Vigor a day: {hungry}": hungry,
        f"Not healing until tended: {untreated}": untreated and rest.length >= NIGHT,
        f"The book has Vigor return slowly to {slowed}, by no set amount": slowed and row.base not in (1, None),
        f"Elsewhere, and not resting without `camp` rest=yes: {elsewhere}": elsewhere and is_long and not rest.named,
    }
    return [text for text, holds in warnings.items() if text and holds]
