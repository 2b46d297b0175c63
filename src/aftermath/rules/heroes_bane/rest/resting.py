"""A rest as time passes: the Rest Checks on the way, and what each sleeper has earned at its end."""

from collections.abc import Callable, Collection

from aftermath.engine.state.sleep import NIGHT
from aftermath.engine.time.clock import DAY, spell_length
from aftermath.rules.heroes_bane import madness
from aftermath.rules.heroes_bane.medicine import healing
from aftermath.rules.heroes_bane.rest import benefits, camp, recovery
from aftermath.rules.heroes_bane.rest.benefits import FULL, LEAST_SLEEP, REST_TYPES, Conditions
from aftermath.rules.heroes_bane.rest.nights import Nights, dawn_after
from aftermath.rules.heroes_bane.sheet import POOLS, TAGS, BanePlay, Hero, Injury


class Rest(Nights):
    """It runs on beneath a fight, or a skip inside its pause. Those left out of it have their nights."""

    kind = "rest"

    type: str
    # It ends early, once no injury of theirs is healing.
    until_healed: bool
    # What its line said, and the standing conditions that this displaces. They hold for those here, and those named.
    conditions: Conditions
    overruled: list[str] = []
    named: list[int] = []
    # Flags that hold for some of them only.
    own_flags: dict[int, list[str]]
    # The pool that a Respite restores; None is Vigor, or Morale for anyone whose Vigor is full.
    pool: str | None
    bonuses: bool
    # The minutes that each had rested at `counted`, less any time since then for which they were dead or away.
    had: dict[int, int]
    counted: int
    # The minutes since `counted` that have gone to their injuries.
    applied: int = 0
    # The last minute at which whole days were paid for.
    day_paid: int | None = None
    # When each who was dead or away came back. A day that was whole by then has been paid for.
    back_at: dict[int, int] = {}
    # The minutes that each who is hungry had rested by the time that they became so.
    fed_for: dict[int, int] = {}
    # What a rest inside this one has restored, which comes off the days that it overlapped, and when it last did.
    advances: dict[int, dict[str, int]] = {}
    advanced_at: int = 0
    paid: bool = False

    @property
    def heals(self) -> bool:
        """Healing begins with a night's rest."""
        return self.ends - self.began >= NIGHT

    def is_journey(self, play: BanePlay) -> bool:
        return self.has_nights()

    def last_minute(self, play: BanePlay) -> int:
        """One that runs until they are healed gives the time to expect."""
        days = [healing.days_to_heal(play, *each) for each in self._healing(play)] if self.until_healed else []
        if not days or None in days:
            return self.ends
        return min(self.ends, play.clock.now + max(filter(None, days)) * DAY)

    def gives_night(self, hero: Hero, dawn: int) -> bool:
        return hero.id not in self.had and super().gives_night(hero, dawn)

    def takes_night(self, hero: Hero, dawn: int) -> bool:
        shared = min(self.ends, dawn) - max(self.began, dawn - NIGHT)
        stands_for_it = self.ends - self.began >= LEAST_SLEEP and shared >= NIGHT // 2
        return (hero.id in self.had and stands_for_it) or super().takes_night(hero, dawn)

    def resters(self, play: BanePlay) -> list[Hero]:
        return [hero for id in self.had if (hero := play[id]).in_play]

    def _reached(self, play: BanePlay) -> int:
        return min(play.clock.now, self.ends)

    def rested(self, play: BanePlay, hero: Hero) -> int:
        return self.had[hero.id] + self._reached(play) - self.counted

    def miss(self, play: BanePlay, hero: Hero, since: int) -> None:
        if hero.id in self.had:
            self.had[hero.id] -= max(0, self._reached(play) - max(since, self.counted))
            self.back_at[hero.id] = play.clock.now

    def follow_hunger(self, play: BanePlay, hero: Hero) -> None:
        if hero.id in self.had and "hungry" in self.all_conditions(play, hero, DAY).flags:
            self.fed_for.setdefault(hero.id, self.rested(play, hero))
        else:
            self.fed_for.pop(hero.id, None)

    def _those(self, play: BanePlay, wanted: Callable[[Hero], object]) -> list[Hero]:
        return [hero for hero in play.cast.those(wanted) if hero.id in self.had]

    def _healing(self, play: BanePlay) -> list[tuple[Hero, Injury]]:
        patients = self._those(play, healing.mending) if self.heals else []
        return [(hero, injury) for hero in patients for injury in healing.mending(hero)]

    def keep_up(self, play: BanePlay) -> None:
        inner = play.campaign.skip
        if inner is not self:
            self._count(play, but=inner.had if isinstance(inner, Rest) and inner.heals else ())
        elif self.due is not None:
            self._count(play)
            if self.broken_at is not None and self.broken_at < play.clock.now:
                self._pay_days(play)
            if not play.campaign.owed:
                self._aim(play)

    def _aim(self, play: BanePlay) -> None:
        """Stop at the next Rest Check, the end of a day, or the end. A check that is still owed keeps the stop here."""
        now = play.clock.now
        waits = [healing.rest_to_next_check(play, injury) for _, injury in self._healing(play)]
        if self.until_healed and not waits:
            self.ends = self._reached(play)
        for had in set(self.had.values()):
            left = -(had + now - self.counted) % DAY
            waits.append(DAY if left == 0 and now in (self.day_paid, self.began) else left)
        dawn = dawn_after(play, now if self.nights_to is None else self.nights_to)
        self.due = min([self.ends, dawn, *(now + wait for wait in waits)])

    def _count(self, play: BanePlay, but: Collection[int] = ()) -> None:
        minutes = self._reached(play) - self.counted - self.applied
        self.applied += minutes
        for hero, injury in self._healing(play):
            if hero.id not in but:
                injury.rested += minutes

    def fire(self, play: BanePlay) -> None:
        self._count(play)
        self._pay_days(play)
        self.pass_nights(play)
        for hero in self._those(play, healing.mending) if self.heals else ():
            healing.owe_rest_checks(play, hero)
        # Days that went by in a skip inside it may have earned several checks.
        behind = any(injury.rested >= 2 * healing.interval(play, injury) for _, injury in self._healing(play))
        if play.clock.now < self.ends or behind:
            self._aim(play)
        else:
            self._pay(play)

    def close(self, play: BanePlay) -> None:
        super().close(play)
        if not self.paid:
            self._pay(play)
        self.ends = self._reached(play)
        journey, dawn = play.campaign.set_aside, dawn_after(play, play.clock.now)
        for hero in self.resters(play):
            if isinstance(journey, Nights) and self.takes_night(hero, dawn):
                journey.slept[hero.id] = dawn
            minutes = self.rested(play, hero)
            if kind := benefits.earned(minutes):
                keys = recovery.leave_tags(play, hero, kind, self.conditions_of(play, hero, minutes), self.bonuses)
                if keys:
                    play.say(f"{hero.name}, for a day: {'; '.join(TAGS[key] for key in keys)}", hero, "good")

    def all_conditions(self, play: BanePlay, hero: Hero, minutes: int) -> Conditions:
        """Those elsewhere share only its sleep, which is the hour's and not the place's."""
        own = self.own_flags.get(hero.id, [])
        ends = self.counted - self.had.get(hero.id, 0) + minutes
        if hero.place and hero.id not in self.named:
            sleep = [flag for flag in self.conditions.flags if flag == "sleep"]
            return camp.conditions(play, hero, minutes, ends, Conditions(flags=sleep + own))
        told = self.conditions.model_copy(update={"flags": self.conditions.flags + own})
        return camp.conditions(play, hero, minutes, ends, told, self.overruled)

    def conditions_of(self, play: BanePlay, hero: Hero, minutes: int) -> Conditions:
        """Those that count once they have rested so long."""
        kind = benefits.earned(minutes) or "respite"
        return benefits.counted(play, kind, self.all_conditions(play, hero, minutes), minutes)

    def _pay_days(self, play: BanePlay) -> None:
        """Each whole day is a Long Rest. From the seventh it keeps the pools up, and losses wait for the end."""
        since = self.counted if self.day_paid is None else self.day_paid
        self.day_paid = play.clock.now
        costly = self.conditions.costly and since - self.began < FULL
        for hero in self.resters(play) if costly else self._those(play, recovery.may_change):
            start = self.counted - self.had[hero.id]
            paid = max(since, self.back_at.get(hero.id, since)) - start
            for minutes in range((paid // DAY + 1) * DAY, self.rested(play, hero) + 1, DAY):
                if minutes < FULL:
                    self._restore(play, hero, minutes)
                elif start + minutes < self.ends:
                    self._restore(play, hero, minutes, gains_only=True)
                if start + minutes >= self.advanced_at:
                    self.advances.pop(hero.id, None)

    def _pay(self, play: BanePlay) -> None:
        self.paid = True
        self._pay_days(play)
        for hero in self.resters(play):
            minutes = self.rested(play, hero)
            kind = benefits.earned(minutes)
            if kind != "long":
                self._restore(play, hero, minutes)
            if kind and self.conditions_of(play, hero, minutes).tiers.get("entertainment") == "decadent":
                madness.remove_stress(play, hero)

    def _restore(self, play: BanePlay, hero: Hero, minutes: int, gains_only: bool = False) -> None:
        kind = benefits.earned(minutes)
        if kind is None:
            return
        conditions, fed = self.conditions_of(play, hero, minutes), self.fed_for.get(hero.id, 0)
        chosen = self.pool or ("vigor" if hero.vigor < hero.max_vigor else "morale")
        amounts = {}
        for pool in (chosen,) if kind == "respite" else POOLS:
            missing = hero.maximum(pool) - hero.level(pool)
            amount = benefits.regained(play, kind, conditions, pool, minutes, missing, fed).amount
            if REST_TYPES[kind].base is not None:
                amount -= self._take_advance(hero, pool, amount)
            if amount > 0 or not gains_only:
                amounts[pool] = amount
                self._advance(play, hero, pool, min(amount, missing))
        recovery.restore(play, hero, REST_TYPES[kind].title, amounts)

    def _take_advance(self, hero: Hero, pool: str, amount: int) -> int:
        advance = self.advances.get(hero.id, {})
        taken = max(0, min(amount, advance.get(pool, 0)))
        advance[pool] = advance.get(pool, 0) - taken
        return taken

    def _advance(self, play: BanePlay, hero: Hero, pool: str, gain: int) -> None:
        journey = play.campaign.set_aside
        if gain > 0 and isinstance(journey, Rest) and hero.id in journey.had:
            advance = journey.advances.setdefault(hero.id, {})
            advance[pool] = advance.get(pool, 0) + gain
            journey.advanced_at = play.clock.now

    def describe(self, play: BanePlay) -> str:
        title, left = REST_TYPES[self.type].title, self.ends - play.clock.now
        if self.until_healed:
            return f"{title}, until healed"
        return f"{title}, {spell_length(left)} to go" if left > 0 else f"{title}, ending"


def under_way(play: BanePlay) -> list[Rest]:
    """The rest that runs or is paused, and the one that it is inside."""
    return [skip for skip in play.campaign.skips if isinstance(skip, Rest)]
