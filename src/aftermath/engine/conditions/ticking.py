"""The GM's own conditions as they run: each tick heals or is a blow, and then a save may end it."""

from collections.abc import Hashable, Iterable
from typing import Self

from aftermath.engine import limits
from aftermath.engine.conditions import tags
from aftermath.engine.conditions.condition import Condition
from aftermath.engine.conditions.definitions import LENGTH
from aftermath.engine.declare.values import CheckDice, Number
from aftermath.engine.harm import damage
from aftermath.engine.harm.pools import Blow
from aftermath.engine.play import Play
from aftermath.engine.rolls import amounts
from aftermath.engine.rolls.checks import Check, Result, Term
from aftermath.engine.rolls.formulas import Formula
from aftermath.engine.rolls.owed import OwedCheck
from aftermath.engine.state.character import Anchor, Character, Tag
from aftermath.engine.state.events import DETAIL, Happening
from aftermath.engine.text import fold
from aftermath.engine.time import accounts
from aftermath.engine.time.clock import DAY
from aftermath.engine.time.durations import Length
from aftermath.engine.time.signs import Sign
from aftermath.engine.time.timers import Recurring

AFFLICTED = Happening("afflicted", "warn", public="{who}: {condition}")
UNRELIEVED = Happening("unrelieved", "warn", public="{who} fails to shake off {condition}")


def ticking(bearer: Character) -> list[tuple[Tag, Condition]]:
    return [(tag, tag.condition) for tag in bearer.tags if tag.condition and tag.condition.ticks]


def by_the_round(bearer: Character) -> list[tuple[Tag, Condition]]:
    return [(tag, condition) for tag, condition in ticking(bearer) if not condition.every]


def save_check(bearer: Character, condition: Condition) -> Check:
    return Check(
        f"{bearer.name}, save to end {condition.name}",
        CheckDice().read(condition.save),
        (Term("target", condition.need),),
        public=f"save to end {condition.name}" if condition.public else None,
    )


class Save(OwedCheck):
    kind = "condition-save"
    shown_as = "save"
    stakes = "A pass ends it. On a failure it goes on."

    condition: Condition

    @property
    def likeness(self) -> str:
        return f"save {fold(self.condition.name)}"

    def lapsed(self, play: Play) -> str | None:
        return None if tags.find(self.roller(play), self.condition.name) else f"{self.condition.name} has ended"

    def check(self, play: Play) -> Check:
        return save_check(self.roller(play), self.condition)

    def resolve(self, play: Play, result: Result) -> None:
        bearer, name = self.roller(play), self.condition.name
        text = f"{bearer.name}, save to end {name}: {result.working}"
        tag = tags.find(bearer, name)
        if tag and result.passed:
            tags.end(play, bearer, tag, f"{text}. It ends", "good")
        else:
            happening = UNRELIEVED if self.condition.public else DETAIL
            play.log(happening, bearer, f"{text}. It goes on", tone="warn", condition=name)


class ConditionTick(Recurring):
    kind = "condition-tick"
    # Before a tag runs out, so that the last tick falls.
    rank = 4
    sign = Sign("!", "a condition ticks", "warn")

    text: str
    # How many are still to come, this one among them. None if it has no end.
    left: int | None = None

    @classmethod
    def wanted(cls, play: Play, owner: Character) -> Iterable[Self]:
        for tag, condition in ticking(owner) if owner.tags else ():
            # Healing by the round goes on outside rounds, and makes them whole within the minute.
            regenerates = condition.heal and not (condition.save or play.rules.pool.is_full(owner))
            if condition.every or regenerates:
                timer = cls.after(play, condition.every or 1, text=tag.text)
                timer.count(play, owner, tag)
                yield timer

    @property
    def effect(self) -> Hashable:
        return fold(self.text)

    def count(self, play: Play, owner: Character, tag: Tag) -> None:
        if tag.timed:
            ends = play.clock.now + tags.minutes_left(play, owner, tag)
            self.left = max(0, (ends - self.due) // self.every + 1)
        else:
            self.left = 0 if tag.rounds or tag.anchor else None

    def fire(self, play: Play, owner: Character) -> None:
        tag = tags.find(owner, self.text)
        if tag and tag.condition:
            _heal(play, owner, tag.condition, in_full=not tag.condition.every)
            _deal(play, owner, tag.condition)
            if not tag.timed or tags.minutes_left(play, owner, tag) > 0:
                _owe_save(play, owner, tag.condition)

    def describe(self, play: Play, owner: Character) -> str | None:
        tag = tags.find(owner, self.text)
        if self.left == 0 or not (tag and tag.condition and tag.condition.every):
            return None
        return label(tag.condition)

    def times(self, until: int) -> Iterable[int]:
        """The road marks days, so one tick a day is enough, with the last."""
        last = until if self.left is None else min(until, self.due + (self.left - 1) * self.every)
        last = max(self.due, last - (last - self.due) % self.every)
        return [*range(self.due, last, self.every * max(1, DAY // self.every)), last]


def label(condition: Condition) -> str:
    """What one tick does: `burning 2`, `mending +2`, or `dazed save`."""
    effects = [condition.heal and f"+{condition.heal}", condition.damage]
    return f"{condition.name} {', '.join(filter(None, effects)) or 'save'}"


def put_on(
    play: Play, bearer: Character, condition: Condition, length: Length | None, anchor: Anchor | None, out: bool
) -> None:
    """The tag's own `length` or `anchor` overrules the condition's. With `out` its bearer can't act."""
    old = tags.find(bearer, condition.name)
    if condition.ticks and not (old and old.condition and old.condition.ticks):
        bearer.require_room(ticking(bearer), limits.TICKING, "conditions that tick", "Use untag first")
    if length is None and anchor is None and condition.lasts:
        length = LENGTH.typed(condition.lasts)
    with amounts.worked_out(play, {"length": length}, bearer) as plain:
        kept = tags.put_on(play, bearer, condition.name, plain["length"], out, anchor=anchor)
        tag = bearer.tags[-1]
        tag.condition = condition
        tag.outlasts_rounds |= bool(tag.rounds) and _only_heals(condition)
        text = tags.told(play, bearer, condition.name, plain["length"], anchor, kept)
        if condition.public:
            play.log(AFFLICTED, bearer, text, condition=condition.name)
        else:
            play.say(text, bearer)
    for timer in bearer.timers_of(ConditionTick):
        if condition.every and timer.effect == fold(tag.text):
            timer.due = max(play.clock.now, timer.due + condition.every - timer.every)
            timer.every = condition.every
            timer.count(play, bearer, tag)


def end_round(play: Play) -> None:
    """After the game's own end of the round, and before tags run out."""
    due = [(bearer, *each) for bearer in play.cast.those(by_the_round) for each in by_the_round(bearer)]
    for bearer, _, condition in due:
        _heal(play, bearer, condition)
    # A key waits for Enter only if a death is certain before any dice are thrown, so dice come last.
    pool = play.rules.pool
    for bearer, _, condition in due:
        if pool.peril(play, bearer, pool.tick(bearer, condition)[0]) == "kills":
            play.doom(bearer)
    for bearer, _, condition in sorted(due, key=lambda each: Formula(each[2].damage).has_dice):
        _deal(play, bearer, condition)
    for bearer, tag, condition in due:
        if not tags.ends_with_the_round(play, tag):
            _owe_save(play, bearer, condition)


def end_round_tags(play: Play) -> None:
    """The clock is about to move, which neither a count of rounds nor damage by the round outlasts."""
    for bearer in play.cast.those(tags.counted_in_rounds):
        end_rounds_of(play, bearer)
    for bearer in play.cast.those(tags.hurting_by_the_round):
        tags.run_out(play, bearer, tags.hurting_by_the_round(bearer))


def end_rounds_of(play: Play, bearer: Character) -> None:
    """Healing has the ticks that it had left."""
    for tag, condition in by_the_round(bearer):
        for _ in range(tag.rounds or 0) if _only_heals(condition) else ():
            _heal(play, bearer, condition)
    tags.run_out(play, bearer, tags.counted_in_rounds(bearer))


def _only_heals(condition: Condition) -> bool:
    return bool(condition.heal) and not (condition.damage or condition.save or condition.every)


def _heal(play: Play, bearer: Character, condition: Condition, in_full: bool = False) -> None:
    pool = play.rules.pool
    if not (condition.heal and bearer.in_play) or pool.is_full(bearer):
        return
    amount = pool.maximum(bearer) - pool.level(bearer) if in_full else Number().typed(condition.heal)
    logged = len(play.events)
    with amounts.worked_out(play, {"amount": amount}, bearer, kind=f"heal {fold(condition.name)}") as plain:
        damage.heal(play, bearer, **plain)
        play.add_to_line(logged, f"({condition.name})")
    accounts.note(play, bearer, f"healed by {condition.name}")


def _deal(play: Play, bearer: Character, condition: Condition) -> None:
    if not (condition.damage and bearer.in_play):
        return
    pool, given = play.rules.pool, {"amount": Number().typed(condition.damage)}
    with amounts.worked_out(play, given, bearer, kind=f"tick {fold(condition.name)}") as plain:
        blow = Blow(plain["amount"], condition.name, is_tick=True, armor=pool.armor_against(bearer, condition))
        pool.strike(play, bearer, blow)
    accounts.note(play, bearer, f"hit for {condition.damage} by {condition.name}")


def _owe_save(play: Play, bearer: Character, condition: Condition) -> None:
    if condition.save and bearer.in_play:
        play.owe(Save(who=bearer.id, condition=condition))


def after_absence(play: Play, bearer: Character) -> None:
    """Rounds are moments, so whatever hurt them by the round was over as soon as the clock moved."""
    for tag in tags.hurting_by_the_round(bearer):
        text = f"{bearer.name}: {tag.text} ended while they were away. Deal what it cost them with `hit`"
        tags.end(play, bearer, tag, text, "warn")
