"""What a game's file may hold."""

import re
from functools import cached_property
from typing import Annotated, Any, Literal

from aftermath.engine import limits
from aftermath.engine.state.events import Tone
from aftermath.engine.text import sentence
from aftermath.rules.from_file.expressions import Value
from aftermath.rules.from_file.parts import Part, Placed, table
from aftermath.rules.from_file.values import (
    Choices,
    Computed,
    Key,
    Letter,
    Minutes,
    Name,
    Number,
    Range,
    Wording,
    Words,
)

FORMAT = 1
# The names that a roll gives.
THROWN = ("roll", "total", "margin")


class Effect(Part):
    """Whatever it has is done in this order."""

    when: Computed | None = None
    refuse: Wording | None = None
    let: dict[Key, Computed] = {}
    set: dict[Key, Computed] = {}
    change: dict[Key, Computed] = {}
    say: Wording | None = None
    tell: Wording | None = None
    recap: Wording | None = None
    rescue: bool | None = None
    mark: Wording | None = None
    cost: Wording | None = None
    public: bool = False
    mend: Wording | None = None
    start: Name = ""
    after: Wording | None = None
    hit: Computed | None = None
    heal: Computed | None = None
    do: list["Effect"] = []
    rule: Name = ""
    table: Name = ""
    roll: Name = ""
    choose: Name = ""
    kill: Wording | None = None
    stop: bool = False
    else_: list["Effect"] = []


class Named(Part):
    """One that the file names by its key."""

    @cached_property
    def name(self) -> str:
        return str(self.path[-1])

    @cached_property
    def words(self) -> str:
        return re.sub("[-_]", " ", self.name)


class Labelled(Named):
    label: Words = ""
    help: Words = ""

    @property
    def title(self) -> str:
        return self.label or sentence(self.words)


class Entry(Labelled):
    """Something that the GM types: a setting, an argument or a field."""

    kind: Literal["number", "flag", "word", "words", "text"] = "number"
    choices: Choices = ()
    default: Computed | None = None
    least: Number = 0
    most: Number = limits.NUMBER
    ask: bool = False
    public: bool = False

    @classmethod
    def completed(cls, raw: dict[str, Any], file: dict[str, Any]) -> dict[str, Any]:
        default, choices = raw.get("default"), raw.get("choices")
        raw = {"kind": "word" if choices else "flag" if isinstance(default, bool) else "number"} | raw
        if isinstance(choices, str):
            raw["choices"] = table(table(file.get("fields")).get(choices)).get("choices")
        if isinstance(default, str) and raw["kind"] not in ("number", "flag"):
            raw["default"] = repr(default)
        return raw

    @property
    def blank(self) -> Value:
        blanks: dict[str, Value] = {"number": min(max(0, self.least), self.most), "flag": False, "words": ()}
        return blanks.get(self.kind, "")

    def fitted(self, value: Value) -> Value | None:
        """None if it is of another kind."""
        if self.kind == "flag":
            return bool(value)
        if self.kind == "number":
            return max(self.least, min(int(value), self.most)) if isinstance(value, int) else None
        if isinstance(value, tuple):
            return tuple(map(str, value)) if self.kind == "words" else None
        if not isinstance(value, str) or (self.choices and value not in ("", *self.choices)):
            return None
        return value if self.kind != "words" else (value,) if value else ()


class Shown(Labelled):
    """What a field and a pool share."""

    aliases: list[Key] = []
    ask: bool = False
    public: bool = False
    column: bool = False


class SheetField(Entry, Shown):
    required: bool = False
    track: bool = False
    temporary: bool = False
    internal: bool = False


class Pool(Shown):
    default: Number | None = None
    max: Computed | None = None
    main: bool = True
    die: Key = ""

    @property
    def is_typed(self) -> bool:
        """Its maximum is the GM's to give."""
        return self.max is None or "base" in self.max.names


class State(Named):
    when: Computed | None = None
    label: Wording | None = None
    tone: Tone = "warn"
    public: bool = False
    reminder: Wording | None = None
    needs: Wording | None = None
    unable: bool = False
    down: bool = False
    holds: bool = False
    begins: list[Effect] = []
    ends: list[Effect] = []

    @property
    def is_shown(self) -> bool:
        return self.label is None or bool(self.label.text)

    @property
    def is_ailment(self) -> bool:
        return self.is_shown and self.tone in ("warn", "danger")

    @cached_property
    def goes_by_name(self) -> bool:
        """Its label has no other words than its name."""
        if not (self.label and self.label.text):
            return True
        return re.findall(r"\w+", " ".join(self.label.words).casefold()) == self.words.split()


class Row(Part):
    name: Wording | None = None
    on: Range | None = None
    when: Computed | None = None
    passes: bool | None = None
    do: list[Effect] = []


class Rule(Named):
    """What a table, a roll, a choice and a timer share."""

    label: Wording | None = None
    do: list[Effect] = []


class Table(Rule):
    by: Computed
    rows: list[Row]


class Timer(Rule):
    every: Minutes = 0
    public: bool = False
    while_: Computed | None = None


class Asked(Rule):
    """What a roll and a choice share."""

    kind: Name = ""
    help: Wording | None = None
    public: bool = False
    while_: Computed | None = None


class Roll(Asked):
    dice: Wording
    counts: dict[Key, Computed] = {}
    bonus: Computed | None = None
    need: Computed | None = None
    under: bool = False
    let: dict[Key, Computed] = {}
    rows: list[Row] = []
    pass_: list[Effect] = []
    fail: list[Effect] = []

    @property
    def is_check(self) -> bool:
        return bool(self.need) or any(row.passes is not None for row in self.rows)


class Answer(Part):
    name: Name
    help: Wording | None = None
    when: Computed | None = None
    do: list[Effect] = []


class Choice(Asked):
    rows: list[Answer]


class Command(Labelled):
    key: Letter = ""
    args: dict[Key, Entry] = {}
    options: dict[Key, Entry] = {}
    cause: bool = False
    # The name of the roll that the helper makes, if there is one.
    helper: Annotated[str | bool, lambda raw: raw if isinstance(raw, bool) else str(raw)] = False
    when: Computed | None = None
    otherwise: Words = "is in no state for that"
    do: list[Effect] = []


class Shift(Labelled):
    """`hit` or `heal`."""

    options: dict[Key, Entry] = {}
    before: list[Effect] = []
    do: list[Effect] = []


class Hit(Shift):
    armor: Computed | None = None


class Rest(Labelled):
    lasts: Minutes
    night: bool = False
    when: Computed | None = None
    once_in: Minutes = 0
    do: list[Effect] = []

    @property
    def title(self) -> str:
        return self.label or f"{self.words} rest"


class Moments(Part):
    turn_start: list[Effect] = []
    round_end: list[Effect] = []
    fight_end: list[Effect] = []
    spared: list[Effect] = []


class Example(Part):
    name: Words
    play: str


class About(Part):
    format: Literal[1]
    title: Words
    name: Name = ""
    licence: str = ""
    demo: str = ""
    public_tags: bool = False

    @property
    def system(self) -> str:
        """What the game is called in the JSON status, and its folder of preparations."""
        name = self.name or getattr(self, "title", "")
        return re.sub(r"[^a-z0-9]+", "-", name.casefold().replace("&", "and")).strip("-")[:40] or "game"


class Book(Part):
    """A whole file."""

    game: About
    pools: dict[Key, Pool] = {}
    fields: dict[Key, SheetField] = {}
    derived: dict[Key, Computed] = {}
    settings: dict[Key, Entry] = {}
    states: dict[Key, State] = {}
    hit: Hit = Hit()
    heal: Shift = Shift()
    commands: dict[Name, Command] = {}
    rolls: dict[Name, Roll] = {}
    choices: dict[Name, Choice] = {}
    tables: dict[Name, Table] = {}
    rules: dict[Name, list[Effect]] = {}
    timers: dict[Name, Timer] = {}
    rests: dict[Name, Rest] = {}
    on: Moments = Moments()
    tags: dict[Words, Words] = {}
    examples: list[Example] = []
    # No key: every part, expression and text in it.
    contents: list[Placed]

    @cached_property
    def main(self) -> str:
        """The pool that a blow comes off. Empty in a game with no hit points."""
        return next((name for name, pool in list(self.pools.items())[:1] if pool.main), "")

    @cached_property
    def night(self) -> Rest | None:
        return next((rest for rest in self.rests.values() if rest.night), None)

    @cached_property
    def stored(self) -> dict[str, SheetField]:
        """The fields, with a flag for each state that is only switched on and off."""
        return self.fields | {
            name: SheetField(path=state.path, kind="flag", temporary=True)
            for name, state in self.states.items()
            if not state.when and name not in {*self.fields, *self.pools, *self.derived}
        }

    @cached_property
    def told_states(self) -> dict[str, State]:
        """Those that are shown, and tell more than a number field does."""
        numbers = [name for name, field in self.fields.items() if field.kind == "number"]
        states = ((name, state) for name, state in self.states.items() if state.is_shown)
        return {name: state for name, state in states if (state.when.text if state.when else name) not in numbers}

    @cached_property
    def asked(self) -> dict[str, Roll | Choice]:
        return {**self.rolls, **self.choices}

    @cached_property
    def entries(self) -> list[Entry]:
        return [each for each in self.contents if isinstance(each, Entry)]
