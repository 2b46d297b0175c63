"""Rest as time passes. Each hero has their own nights, days of rest and hunger, which go by their own place."""

from collections.abc import Iterator
from typing import Self

from aftermath.engine.camp import watches
from aftermath.engine.state.sleep import FULL_SLEEP, NIGHT
from aftermath.engine.text import quote
from aftermath.engine.time import accounts
from aftermath.engine.time.clock import DAY, HOUR, spell_length
from aftermath.engine.time.skip import Skip
from aftermath.engine.time.timers import Recurring
from aftermath.rules.heroes_bane import madness, pools
from aftermath.rules.heroes_bane.medicine import healing, injuries
from aftermath.rules.heroes_bane.rest import benefits, camp
from aftermath.rules.heroes_bane.rest.benefits import FULL, REST_TYPES, Circumstances
from aftermath.rules.heroes_bane.sheet import TAGS, BanePlay, Hero, Rest


class Resting(Skip):
    """A rest that the GM has called. One of a day or more runs on beneath whatever is inside its pause."""

    kind = "rest"

    type: str
    ends: int
    # It ends early, once no player character who takes it has an injury that is healing.
    until_healed: bool
    # What its line said, and the camp options that this displaces.
    circumstances: Circumstances
    overruled: list[str]
    # Who takes it, if not whoever is here; and who keeps armor on.
    named: list[int]
    in_armor: list[int]
    # The pool that a Respite restores; None is Vigor, or Morale for anyone whose Vigor is full.
    pool: str | None
    bonuses: bool
    # It is under a day and is spent asleep, so it is paid as a night.
    is_one_sleep: bool

    @property
    def length(self) -> int:
        return self.ends - self.began

    @property
    def holds_sleep(self) -> bool:
        return self.is_one_sleep or (self.length >= DAY and not self.awake)

    def includes(self, hero: Hero) -> bool:
        return hero.id in self.named if self.named else not hero.place

    def is_journey(self, play: BanePlay) -> bool:
        return self.length >= DAY

    def patients(self, play: BanePlay) -> list[Hero]:
        return [hero for hero in play.cast.those(is_a_patient) if self.includes(hero)]

    def last_minute(self, play: BanePlay) -> int:
        """One that runs until they are healed gives the time to expect."""
        days = self.until_healed and healing.days_of_rest(play, self.patients(play))
        return min(self.ends, play.clock.now + days * DAY) if days else self.ends

    def close(self, play: BanePlay) -> None:
        """Whoever had less than a day of it has the best rest that their time has earned."""
        for hero in filter(self.includes, play.cast.in_play):
            since = max(self.began, hero.rest.since) if hero.rest else play.clock.now
            gets_up = rests_of(play, hero) == [self] and "rest" not in hero.camp
            if hero.rest and gets_up and play.clock.now <= self.ends:
                _count_the_last_hours(play, hero, hero.rest, self)
            if kind := benefits.earned(min(play.clock.now, self.ends) - since):
                self._finish(play, hero, kind)
            if gets_up:
                hero.rest = None

    def _finish(self, play: BanePlay, hero: Hero, kind: str) -> None:
        circumstances = _counted(play, hero, self)
        if kind in ("respite", "short") and not self.is_one_sleep:
            circumstances = benefits.counted(play, kind, circumstances_at(hero, self), slept=False)
            only = self.pool or ("morale" if pools.VIGOR.is_full(hero) else "vigor")
            names = [only] if kind == "respite" else pools.POOLS
            _restore(
                play, hero, REST_TYPES[kind].title, benefits.amounts(play, kind, circumstances, names), circumstances
            )
        if keys := _leave_tags(
            play, hero, circumstances, self.bonuses, _has_had_a_week(hero, play.clock.now - DAY + 1)
        ):
            play.say(f"{hero.name}, for a day: {'; '.join(TAGS[key] for key in keys)}", hero, "good")

    def describe(self, play: BanePlay) -> str:
        title, left = REST_TYPES[self.type].title, self.ends - play.clock.now
        if self.until_healed:
            return f"{title}, until healed"
        return f"{title}, {spell_length(left)} to go" if left > 0 else f"{title}, ending"


def is_a_patient(hero: Hero) -> bool:
    return not hero.npc and bool(healing.mending(hero))


def end_if_healed(play: BanePlay) -> None:
    for skip in play.campaign.skips:
        if isinstance(skip, Resting) and skip.until_healed and skip.due is not None and not skip.patients(play):
            skip.due = skip.ends = play.clock.now


def rests_of(play: BanePlay, hero: Hero) -> list[Resting]:
    """The one that they take, and then any that it is inside."""
    return [skip for skip in play.campaign.skips if isinstance(skip, Resting) and skip.includes(hero)]


def _under_way(play: BanePlay, hero: Hero, least: int) -> Resting | None:
    """The innermost rest of theirs that is at least so long, up to and including its last minute."""
    return next((each for each in rests_of(play, hero) if each.length >= least and play.clock.now <= each.ends), None)


def circumstances_at(hero: Hero, rest: Resting | None, on_watch: bool = False) -> Circumstances:
    """Their camp, but for whatever the rest's line said in its place, or overruled with no."""
    told = rest.circumstances if rest else Circumstances()
    overruled = [*rest.overruled, *told.tiers] if rest else []
    standing = {name: value for name, value in hero.camp.items() if name not in overruled}
    lacking = [supply for supply in hero.lacking if supply not in overruled and "hungry" not in overruled]
    flags = told.flags + [flag for flag in camp.FLAGS if flag in standing]
    if lacking:
        flags += ["hungry", "starving"]
    if rest and hero.id in rest.in_armor:
        flags.append("armor")
    if on_watch or (rest and hero.id in rest.watch):
        flags.append("poor-sleep")
    tiers = {table: standing[table] for table in benefits.TIERS if table in standing and table not in lacking}
    modifier = told.modifier + int(standing.get("modifier", 0))
    return Circumstances(tiers=tiers | told.tiers, flags=flags, modifier=modifier)


def _counted(play: BanePlay, hero: Hero, rest: Resting | None) -> Circumstances:
    """Those that count for a day of rest, by how its night went."""
    night = hero.rest.night if hero.rest else "slept"
    slept = night == "slept" and (rest is None or rest.holds_sleep)
    return benefits.counted(play, "long", circumstances_at(hero, rest, night == "watch"), slept)


def follow(play: BanePlay, hero: Hero) -> None:
    """Begin or end their rest, and start or stop the count of it on their injuries."""
    now, rests, in_bed = play.clock.now, rests_of(play, hero), "rest" in hero.camp
    if not (rests or in_bed):
        hero.rest = None
    elif hero.rest is None:
        hero.rest = Rest(since=now, day_began=now)
    elif play.rules.feels_the_night(hero) and not hero.timers_of(RestDay):
        # A bystander's days were not counted.
        hero.rest.day_began = now - (now - hero.rest.day_began) % DAY
    if hero.injuries:
        sleeps = hero.sleep is not None and hero.is_in_bed and hero.sleep.ends - hero.sleep.began >= NIGHT
        rests_long = any(each.length >= NIGHT and now < each.ends for each in rests)
        healing.count_rest(hero, now, in_bed or sleeps or rests_long)


def come_back(play: BanePlay, hero: Hero) -> None:
    """Time dead or away is no rest."""
    healing.count_rest(hero, hero.away_since, False)
    hero.camp.pop("rest", None)
    if hero.rest and any(each.began <= hero.away_since for each in rests_of(play, hero)):
        hero.rest.since += play.clock.now - hero.away_since
        hero.rest.day_began += play.clock.now - hero.away_since
    else:
        hero.rest = None


def move(play: BanePlay, hero: Hero, place: str) -> None:
    if not place and hero.camp.pop("rest", ""):
        play.say(f"{hero.name} is no longer kept at rest", hero, "dim")
        if hero.rest:
            _count_the_last_hours(play, hero, hero.rest, None)
    elif place and healing.mending(hero) and "rest" not in hero.camp:
        play.cautions.append(f"{hero.name} is healing. To keep them at rest there: camp {quote(hero.name)} rest=yes")


def wake(play: BanePlay, hero: Hero) -> None:
    """A night is a Short Rest with sleep, which is paid when it is over."""
    sleep, now = hero.sleep, play.clock.now
    if sleep is None or now < sleep.ends:
        return
    slept, on_watch = sleep.slept(now), sleep.is_lost_to_watch
    if hero.rest and (hero.rest.night != "slept" or hero.rest.night_ended <= hero.rest.day_began):
        hero.rest.night_ended = now
        hero.rest.night = "watch" if on_watch else "slept" if slept >= FULL_SLEEP else "up"
    rest, before = _under_way(play, hero, FULL_SLEEP), hero.vigor
    if slept >= HOUR or (on_watch and now - sleep.began >= HOUR):
        circumstances = benefits.counted(play, "short", circumstances_at(hero, rest, on_watch), slept >= FULL_SLEEP)
        title = "a night's sleep" if "sleep" in circumstances.flags else "a broken night"
        is_quiet = not hero.rest and any(skip.account for skip in play.campaign.skips)
        gains = benefits.amounts(play, "short", circumstances)
        _restore(play, hero, "Short Rest" if rest and rest.is_one_sleep else title, gains, circumstances, is_quiet)
        _leave_tags(play, hero, circumstances, rest.bonuses if rest else play.setting(benefits.REST_BONUSES))
    if hero.vigor <= before < hero.max_vigor:
        awake = "on watch" if on_watch else "a poor camp" if slept >= HOUR else "awake"
        accounts.miss(play, hero, f"no {hero.lacking[0]}" if hero.lacking else awake)


class RestDay(Recurring):
    """Each whole day at rest is a Long Rest. It also stops at the end of a rest that holds a part of a day."""

    kind = "rest-day"
    # After the fever and saves of the same minute.
    rank = 60

    @classmethod
    def wanted(cls, play: BanePlay, owner: Hero) -> Iterator[Self]:
        if owner.rest and (play.rules.feels_the_night(owner) or owner.rest.gained):
            due = owner.rest.day_began + DAY
            ends = due if "rest" in owner.camp else max(each.ends for each in rests_of(play, owner))
            if due <= ends or (play.clock.now < ends and ends - owner.rest.since > DAY):
                yield cls(due=min(due, ends))

    @property
    def effect(self) -> int:
        return self.due

    def fire(self, play: BanePlay, owner: Hero) -> None:
        if owner.rest and self.due == owner.rest.day_began + DAY:
            _end_day(play, owner, owner.rest)


def _end_day(play: BanePlay, hero: Hero, rest: Rest) -> None:
    """It gives a Long Rest, less what its night and any shorter rests have given, and never takes that back."""
    now, called = play.clock.now, _under_way(play, hero, DAY)
    circumstances, kind = _counted(play, hero, called), "long"
    _stay_calm(hero, rest, now, circumstances)
    gains = benefits.amounts(play, "long", circumstances)
    for name, had in rest.gained.items():
        gains[name] = max(0, gains[name] - had)
    if _has_had_a_week(hero, now):
        kind = "full"
        gains = {name: max(gains[name], amount) for name, amount in _full_rest(play, hero, called).items()}
    # Its night has had the entertainment.
    _restore(play, hero, REST_TYPES[kind].title, gains, Circumstances() if rest.gained else circumstances)
    rest.day_began, rest.gained = now, {}


def _count_the_last_hours(play: BanePlay, hero: Hero, rest: Rest, called: Resting | None) -> None:
    """Those that follow a day of rest count toward the week of a Full Rest, so it can be taken in any parts."""
    now = play.clock.now
    if hero.calm and hero.calm[0] < rest.day_began <= hero.calm[1] < now:
        was_earned = _has_had_a_week(hero, 0)
        _stay_calm(hero, rest, now, circumstances_at(hero, called))
        if _has_had_a_week(hero, now) and not was_earned:
            _restore(play, hero, REST_TYPES["full"].title, _full_rest(play, hero, called), Circumstances())


def _stay_calm(hero: Hero, rest: Rest, now: int, circumstances: Circumstances) -> None:
    """Going without food or water is no rest, so the week begins again."""
    began = hero.calm[0] if hero.calm and hero.calm[1] >= rest.day_began else rest.day_began
    hero.calm = (now if "starving" in circumstances.flags else began, now)


def _full_rest(play: BanePlay, hero: Hero, called: Resting | None) -> dict[str, int]:
    # Those who share a watch have had enough other nights.
    whole = circumstances_at(hero, called, on_watch=watches.standing(play).get(hero.place) == [hero.id])
    missing = {name: pool.maximum(hero) - pool.level(hero) for name, pool in pools.POOLS.items()}
    return {name: benefits.regained(play, "full", whole, name, missing[name]).amount for name in missing}


def _has_had_a_week(hero: Hero, lately: int) -> bool:
    """Seven days of rest in a row with no hit taken, of which the last ended no earlier than that minute."""
    return hero.calm is not None and hero.calm[1] >= lately and hero.calm[1] - hero.calm[0] >= FULL


def _restore(
    play: BanePlay, hero: Hero, title: str, gains: dict[str, int], circumstances: Circumstances, is_quiet: bool = False
) -> None:
    """If it `is_quiet`, only a loss is logged."""
    shifts = {name: pools.POOLS[name].shift(hero, amount) for name, amount in gains.items()}
    changes = [shift.after - shift.before for shift in shifts.values()]
    if min(changes) < 0 or (any(changes) and not is_quiet):
        text = f"{hero.name}, {title}: {', '.join(map(pools.worded, shifts.values()))}"
        play.say(text, hero, "warn" if min(changes) < 0 else "good")
    if hero.rest:
        for name, change in zip(shifts, changes, strict=True):
            hero.rest.gained[name] = hero.rest.gained.get(name, 0) + change
    if circumstances.tiers.get("entertainment") == "decadent":
        madness.remove_stress(play, hero)


def _leave_tags(
    play: BanePlay, hero: Hero, circumstances: Circumstances, bonuses: bool, is_full: bool = False
) -> list[str]:
    """Each lasts a day. It gives their keys."""
    flags, tiers = circumstances.flags, circumstances.tiers
    slept = bonuses and "sleep" in flags
    fed = "hungry" not in flags and not {tiers.get("food"), tiers.get("water")} & {"spoiled", "poor"}
    earned = {
        "pure-water": tiers.get("water") == "pure",
        "luxury": tiers.get("food") == "luxury",
        "well-slept": slept and "armor" not in flags,
        "fully-rested": slept and fed and is_full,
    }
    keys = [key for key, holds in earned.items() if holds]
    for key in keys:
        injuries.put_tag(play, hero, key, DAY)
    return keys


class Hunger(Recurring):
    """Each day of hunger costs 1 Vigor, whatever they are doing."""

    kind = "hunger"

    @classmethod
    def wanted(cls, play: BanePlay, owner: Hero) -> Iterator[Self]:
        may_be = owner.lacking or owner.rest or "hungry" in owner.camp
        if may_be and "hungry" in circumstances_at(owner, _under_way(play, owner, DAY)).flags:
            yield cls.after(play, DAY)

    def fire(self, play: BanePlay, owner: Hero) -> None:
        pools.drain(play, owner, "vigor", 1, "thirst" if owner.lacking == ["water"] else "hunger")
