"""A character in a file's game, and their values as expressions read them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, cast

from aftermath.engine import limits
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.rules.from_file.expressions import Expression, Text, Value
from aftermath.rules.from_file.format import Book, Entry, State
from aftermath.rules.from_file.parts import key
from aftermath.rules.from_file.typed import as_value, reader

if TYPE_CHECKING:
    from aftermath.rules.from_file.ruleset import FileRules


class FileCharacter(Character):
    # A value stays here when its field is dropped from the game. A pool's `max_` is its base, as it was typed.
    values: dict[str, Value] = {}
    # The states whose `begins` has been played, and each pool's maximum, for whatever has no `Play` to ask.
    held: tuple[str, ...] = ()
    maxima: dict[str, int] = {}
    # When their present night began, and whether it can count as a rest.
    night: int | None = None
    night_counts: bool = False
    # The minute at which each rest that has a `once-in` last counted.
    rested: dict[str, int] = {}


FilePlay = Play[FileCharacter]


@dataclass(frozen=True)
class Sheet:
    """It never changes, so each value is worked out once."""

    book: Book
    values: frozenset[tuple[str, Value]]
    held: tuple[str, ...]
    # The engine's `FACTS`, and the settings that the GM has changed.
    facts: frozenset[tuple[str, Value]]

    @cached_property
    def stored(self) -> dict[str, Value]:
        return dict(sorted(self.values))

    @cached_property
    def _known(self) -> dict[str, Value]:
        return dict(self.facts)

    def __call__(self, name: str) -> Value:
        """A name that nothing has given a value is 0."""
        if name not in self._known:
            self._known[name] = self._work_out(name)
        return self._known[name]

    def _work_out(self, name: str) -> Value:
        book = self.book
        if entry := book.stored.get(name) or book.settings.get(name):
            value = entry.fitted(self.stored[name]) if name in self.stored and name in book.stored else None
            follows = entry.kind == "flag" and entry.default and entry.default.names
            return self.default_of(entry) if value is None or (follows and not value) else value
        if name in book.pools:
            maximum = self.number(f"max_{name}")
            return min(self._count(name, maximum), maximum)
        if pool := name.startswith("max_") and book.pools.get(name[4:]):
            base = self.base(name[4:])
            maximum = pool.max.number(lambda each: base if each == "base" else self(each)) if pool.max else base
            return max(int(name[4:] == book.main), min(maximum, limits.NUMBER))
        if name in book.derived:
            return book.derived[name](self)
        return bool(when(self)) if name in book.states and (when := book.states[name].when) else 0

    def _count(self, name: str, otherwise: int) -> int:
        value = self.stored.get(name)
        return max(0, int(value)) if isinstance(value, int) else otherwise

    def base(self, pool: str) -> int:
        return self._count(f"max_{pool}", self.book.pools[pool].default or 0)

    def number(self, name: str) -> int:
        value = self(name)
        return value if isinstance(value, int) else 0

    def defaults(self, entries: Mapping[str, Entry]) -> dict[str, Value]:
        return {name: self.default_of(entry) for name, entry in entries.items()}

    def default_of(self, entry: Entry) -> Value:
        value = entry.fitted(entry.default(self)) if entry.default else None
        return entry.blank if value is None else value

    def with_value(self, name: str, value: Value, rule: Expression) -> "Sheet":
        """It stops at the field's bounds, or at 0 and the pool's maximum."""
        entry = self.book.stored.get(name)
        if isinstance(value, int) and abs(value) > limits.NUMBER:
            raise rule.refusal(f"takes {name} past {limits.NUMBER:,}")
        fitted = entry.fitted(value) if entry else max(0, int(value)) if isinstance(value, int) else None
        if fitted is None:
            raise rule.refusal(f"gives what {name} can't be")
        return self.having({name: fitted})

    def having(self, values: Mapping[str, Value]) -> "Sheet":
        return _shared(replace(self, values=frozenset({**self.stored, **values}.items()))).levelled

    def holding(self, held: tuple[str, ...]) -> "Sheet":
        return _shared(replace(self, held=held))

    @cached_property
    def levelled(self) -> "Sheet":
        """With each pool written down as it is, so that a maximum that rises again heals nothing."""
        values = frozenset((self.stored | {name: self(name) for name in self.book.pools}).items())
        return self if values == self.values else _shared(replace(self, values=values))

    @cached_property
    def holds_now(self) -> tuple[str, ...]:
        states = self.book.states.items()
        return tuple(name for name, state in states if (state.when(self) if state.when else self(name)))

    @cached_property
    def maxima(self) -> dict[str, int]:
        return {name: self.number(f"max_{name}") for name in self.book.pools}

    @cached_property
    def is_settled(self) -> bool:
        """No state is about to begin or end. It refuses a sheet that has a value that can't be worked out."""
        for name in (*self.book.stored, *self.book.derived):
            self(name)
        return self.levelled == self and self.holds_now == self.held

    @cached_property
    def states(self) -> dict[str, State]:
        return held_states(self.book, self.held)

    @property
    def is_down(self) -> bool:
        return any(state.down for state in self.states.values())

    def shown(self, name: str) -> Value:
        """For a screen, which can't refuse."""
        try:
            return self(name)
        except Refusal:
            return 0

    def worded(self, text: Text | None) -> str:
        try:
            return text(self) if text else ""
        except Refusal:
            return "?"

    def called(self, state: State) -> str:
        return state.words if state.goes_by_name else self.worded(state.label)

    def plight(self, state: State, general: str) -> str:
        """To follow their name."""
        return f"is {state.words}" if state.goes_by_name else f"{general} ({self.called(state)})"

    @property
    def is_ailing(self) -> bool:
        return any(state.is_ailment for state in self.states.values()) or self.is_low(self.book.main)

    def is_low(self, pool: str) -> bool:
        return self.shown(pool) != self.shown(f"max_{pool}")


@lru_cache(maxsize=4_096)
def _shared(sheet: Sheet) -> Sheet:
    return sheet


def held_states(book: Book, held: Iterable[str]) -> dict[str, State]:
    return {name: book.states[name] for name in held if name in book.states}


def sheet_of(book: Book, character: FileCharacter, settings: Mapping[str, str] = {}) -> Sheet:
    values, tags = tuple(character.values.items()), tuple([tag.text.casefold() for tag in character.tags])
    asleep, lacking = bool(character.sleep and not character.sleep.is_up), tuple(character.lacking)
    return _sheet(book, values, character.held, tuple(settings.items()), character.npc, asleep, tags, lacking)


@lru_cache(maxsize=1_024)
def _sheet(
    book: Book,
    values: tuple[tuple[str, Value], ...],
    held: tuple[str, ...],
    settings: tuple[tuple[str, str], ...],
    npc: bool,
    asleep: bool,
    tags: tuple[str, ...],
    lacking: tuple[str, ...],
) -> Sheet:
    facts: dict[str, Value] = {"npc": npc, "asleep": asleep, "tags": tags}
    facts |= {"no_food": "food" in lacking, "no_water": "water" in lacking}
    for name, text in settings:
        if entry := book.settings.get(key(name)):
            facts[key(name)] = as_value(entry, reader(entry).read(text))
    return _shared(Sheet(book, frozenset(values), held, frozenset(facts.items())))


def book_of(play: FilePlay) -> Book:
    return cast("FileRules", play.rules).book


def sheet(play: FilePlay, character: FileCharacter) -> Sheet:
    return sheet_of(book_of(play), character, play.campaign.settings)


def helped_by(play: FilePlay, helper: FileCharacter | None) -> dict[str, Value]:
    """The helper's values that the file reads."""
    names = cast("FileRules", play.rules).helper_names
    return {name: sheet(play, helper)(name.removeprefix("helper_")) for name in names} if helper else {}
