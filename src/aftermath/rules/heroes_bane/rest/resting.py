"""A rest as time passes: the Rest Checks on the way, and what each sleeper has earned at its end."""

from collections.abc import Callable

from aftermath.engine.state.clock import DAY, spell_length
from aftermath.engine.state.skip import Skip
from aftermath.rules.heroes_bane import madness, pools
from aftermath.rules.heroes_bane.medicine import healing, injuries
from aftermath.rules.heroes_bane.rest import tables
from aftermath.rules.heroes_bane.rest.tables import FULL, NIGHT, REST_TYPES, Conditions
from aftermath.rules.heroes_bane.sheet import POOLS, TAGS, BanePlay, Hero, Injury


def weary(hero: Hero) -> bool:
    return hero.vigor < hero.max_vigor or hero.morale < hero.max_morale


def restore(play: BanePlay, hero: Hero, title: str, amounts: dict[str, int]) -> None:
    before = hero.vigor, hero.morale
    changes = [pools.shift(hero, pool, amount) for pool, amount in amounts.items()]
    if before != (hero.vigor, hero.morale):
        play.say(f"{hero.name}, {title}: {', '.join(changes)}", hero, "good")


class Rest(Skip):
    kind = "rest"
    # After the day's fever and saves, so that a Full Rest ends with everything restored.
    rank = 60

    type: str
    ends: int
    # It ends early, once no injury of theirs is healing.
    until_healed: bool
    conditions: Conditions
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
    paid: bool = False

    @property
    def heals(self) -> bool:
        """Healing begins with a night's rest."""
        return self.ends - self.began >= NIGHT

    def resters(self, play: BanePlay) -> list[Hero]:
        return [hero for id in self.had if (hero := play[id]).in_play]

    def rested(self, play: BanePlay, hero: Hero) -> int:
        return self.had[hero.id] + play.clock.now - self.counted

    def miss(self, play: BanePlay, hero: Hero, since: int) -> None:
        if hero.id in self.had:
            self.had[hero.id] -= play.clock.now - max(since, self.counted)
            self.back_at[hero.id] = play.clock.now

    def _those(self, play: BanePlay, wanted: Callable[[Hero], object]) -> list[Hero]:
        return [hero for hero in play.cast.those(wanted) if hero.id in self.had]

    def _healing(self, play: BanePlay) -> list[tuple[Hero, Injury]]:
        patients = self._those(play, healing.mending) if self.heals else []
        return [(hero, injury) for hero in patients for injury in healing.mending(hero)]

    def keep_up(self, play: BanePlay) -> None:
        if self.due is not None:
            self._count(play)
            if not play.campaign.owed:
                self._aim(play)

    def _aim(self, play: BanePlay) -> None:
        """Stop at the next Rest Check, the end of a day, or the end. A check that is still owed keeps the stop here."""
        now = play.clock.now
        waits = [healing.rest_to_next_check(play, injury) for _, injury in self._healing(play)]
        if self.until_healed and not waits:
            self.ends = now
        for had in set(self.had.values()):
            left = -(had + now - self.counted) % DAY
            waits.append(DAY if left == 0 and now in (self.day_paid, self.began) else left)
        self.due = min([self.ends, *(now + wait for wait in waits)])

    def _count(self, play: BanePlay) -> None:
        minutes = play.clock.now - self.counted - self.applied
        self.applied += minutes
        for _, injury in self._healing(play):
            injury.rested += minutes

    def fire(self, play: BanePlay) -> None:
        self._count(play)
        self._pay_days(play)
        for hero in self._those(play, healing.mending) if self.heals else ():
            healing.owe_rest_checks(play, hero)
        if play.clock.now < self.ends:
            self._aim(play)
        else:
            self._pay(play)

    def close(self, play: BanePlay) -> None:
        if not self.paid:
            self._pay(play)
        for hero in self.resters(play):
            if kind := tables.earned(self.rested(play, hero)):
                self._leave_tags(play, hero, kind, self.conditions_of(play, hero, kind))

    def conditions_of(self, play: BanePlay, hero: Hero, kind: str) -> Conditions:
        flags = [*self.conditions.flags, *self.own_flags.get(hero.id, ())]
        theirs = self.conditions.model_copy(update={"flags": flags})
        return tables.counted(play, kind, theirs, self.rested(play, hero))

    def _pay_days(self, play: BanePlay) -> None:
        """Each whole day is a Long Rest. From the seventh it keeps the pools up, and losses wait for the end."""
        if self.day_paid == play.clock.now:
            return
        self.day_paid = play.clock.now
        costly = self.conditions.costly and play.clock.now - self.began < FULL
        for hero in self.resters(play) if costly else self._those(play, weary):
            rested = self.rested(play, hero)
            if rested == 0 or rested % DAY or self.back_at.get(hero.id) == play.clock.now:
                continue
            if rested < FULL:
                self._restore(play, hero)
            elif play.clock.now < self.ends:
                self._restore(play, hero, gains_only=True)

    def _pay(self, play: BanePlay) -> None:
        self.paid = True
        self._pay_days(play)
        for hero in self.resters(play):
            kind = tables.earned(self.rested(play, hero))
            if kind != "long":
                self._restore(play, hero)
            if kind and self.conditions_of(play, hero, kind).tiers.get("entertainment") == "decadent":
                madness.remove_stress(play, hero)

    def _restore(self, play: BanePlay, hero: Hero, gains_only: bool = False) -> None:
        minutes = self.rested(play, hero)
        kind = tables.earned(minutes)
        if kind is None:
            return
        conditions = self.conditions_of(play, hero, kind)
        chosen = self.pool or ("vigor" if hero.vigor < hero.max_vigor else "morale")
        amounts = {}
        for pool in (chosen,) if kind == "respite" else POOLS:
            missing = hero.maximum(pool) - hero.level(pool)
            amount = tables.regained(play, kind, conditions, pool, minutes, missing).amount
            if amount > 0 or not gains_only:
                amounts[pool] = amount
        restore(play, hero, REST_TYPES[kind].title, amounts)

    def _leave_tags(self, play: BanePlay, hero: Hero, kind: str, conditions: Conditions) -> None:
        flags, tiers = conditions.flags, conditions.tiers
        slept = self.bonuses and "sleep" in flags
        fed = "hungry" not in flags and not {tiers.get("food"), tiers.get("water")} & {"spoiled", "poor"}
        earned = {
            "pure-water": tiers.get("water") == "pure",
            "luxury": tiers.get("food") == "luxury",
            "well-slept": slept and "armor" not in flags,
            "fully-rested": slept and fed and REST_TYPES[kind].base is None,
        }
        keys = [key for key, holds in earned.items() if holds]
        for key in keys:
            injuries.mark(play, hero, key, DAY)
        if keys:
            play.say(f"{hero.name}, for a day: {'; '.join(TAGS[key] for key in keys)}", hero, "good")

    def describe(self, play: BanePlay) -> str:
        title, left = REST_TYPES[self.type].title, self.ends - play.clock.now
        if self.until_healed:
            return f"{title}, until healed"
        return f"{title}, {spell_length(left)} to go" if left else f"{title}, ending"
