"""What a game's file may hold. Each name is checked against the `Names` that are the validation's context."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainValidator, ValidationInfo, model_validator

from aftermath.engine import limits
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.text import UNPRINTABLE, excerpt, sentence
from aftermath.engine.time import durations
from aftermath.engine.time.clock import DAY
from aftermath.rules.from_file import names
from aftermath.rules.from_file.expressions import LARGEST, Expression, Text, Value
from aftermath.rules.from_file.names import Names

FORMAT = 1
MOST_DICE = 40
_TEXT_LENGTH = 400


def is_d66(text: str) -> bool:
    """Two d6, read as tens and ones."""
    return text.casefold().strip() in ("d66", "1d66")


def read_dice(text: str) -> Dice:
    if is_d66(text):
        return Dice(2, 6)
    found = re.fullmatch(r"(\d{0,4})d(\d{1,4})(?:k([hl])(\d{1,2}))?", text.casefold().replace(" ", ""))
    if not found:
        raise ValueError(f'"{excerpt(text)}" is not dice such as 1d20, or 2d20kl1. What is added to them is the bonus.')
    count, sides, keep = int(found[1] or 1), int(found[2]), int(found[4] or 0)
    most = MOST_DICE if sides <= 12 and not 1 < keep < count else limits.CHECK_DICE
    if not (1 <= count <= most and 2 <= sides <= limits.CHECK_SIDES):
        raise ValueError(f"{excerpt(text)} is not 1 to {most} dice of 2 to {limits.CHECK_SIDES} sides.")
    return Dice(count, sides, keep if keep < count else 0, found[3] == "l")


def read_minutes(text: str) -> int:
    try:
        length = durations.read(text)
    except Refusal:
        length = None
    if length is None or not re.match(r"(?!\d*d\d+ )", text) or not 0 < length.minutes <= limits.SKIP_DAYS * DAY:
        raise ValueError(f'"{excerpt(text)}" is not a time from 1m to {limits.SKIP_DAYS}d, such as 10m, 8h or 7d.')
    return int(length.minutes)


def system_of(name: str) -> str:
    """What a game of this name or title is called in the JSON status, and its folder of preparations."""
    return re.sub(r"[^a-z0-9]+", "-", name.casefold().replace("&", "and")).strip("-")[:40] or "game"


def _words(raw: object) -> str:
    if not isinstance(raw, str):
        raise ValueError("Put text in double quotes here.")
    if len(raw) > _TEXT_LENGTH or UNPRINTABLE.search(text := " ".join(raw.split())):
        raise ValueError(f"Text is limited to {_TEXT_LENGTH} characters, with no control character.")
    return text


def _fixed(raw: object) -> str:
    if "{" in (text := _words(raw)):
        raise ValueError("This text is the same for everyone, so it takes no braces.")
    return text


def _expression(in_a_rule: bool, *also: str) -> PlainValidator:
    def read(raw: object, info: ValidationInfo) -> Expression:
        if not isinstance(raw, str | int):
            raise ValueError("Give a whole number, true, false, or an expression in double quotes.")
        known = _names(info)
        expression = Expression(str(max(-LARGEST - 1, min(raw, LARGEST + 1)) if type(raw) is int else raw))
        among = known.of_rule if in_a_rule else known.of_sheet
        known.vet(expression, among.union(also) if also else among)
        return expression

    return PlainValidator(read)


def _text(in_a_rule: bool, reads: Callable[[str], object] = str) -> PlainValidator:
    def read(raw: object, info: ValidationInfo) -> Text:
        known, text = _names(info), Text(_words(raw))
        for expression in text.expressions:
            known.vet(expression, known.of_rule if in_a_rule else known.of_sheet)
        if not text.expressions:
            reads(text.text)
        return text

    return PlainValidator(read)


def _names(info: ValidationInfo) -> Names:
    assert isinstance(info.context, Names)
    return info.context


def _among(section: str) -> AfterValidator:
    return AfterValidator(lambda name, info: _names(info).require(name, section))


def _stored(name: str, info: ValidationInfo) -> str:
    if names.key(name) not in (stored := _names(info).stored):
        near = _names(info).suggest(names.key(name), stored)
        raise ValueError(f"{excerpt(name)} is no field, pool or state without a when, so it can't be changed.{near}")
    return names.key(name)


def _local(name: str, info: ValidationInfo) -> str:
    if names.key(name) in _names(info).of_sheet:
        raise ValueError(f"{name} is on the sheet already. Choose another name, or change it with set.")
    return name if name == "amount" else names.of_a_value(name)


def _choices(raw: object, info: ValidationInfo) -> tuple[str, ...]:
    words = _names(info).choices(names.key(raw)) if isinstance(raw, str) else raw
    if not (isinstance(words, list) and words and all(re.fullmatch(r"[\w-]{1,40}", str(each)) for each in words)):
        raise ValueError('Give single words, as in ["fire", "cold"], or the name of a field that lists them.')
    return tuple(dict.fromkeys(map(str, words)))


def read_range(raw: object) -> range:
    found = re.fullmatch(r"(-?\d{1,6})(?:(\+)|(-)|-(-?\d{1,6}))?", re.sub("[−–]", "-", str(raw)).replace(" ", ""))
    if not found or int(found[4] or found[1]) < int(found[1]):
        raise ValueError('Give a number, or a range such as "7-9", "10+" or "6-".')
    return range(-LARGEST if found[3] else int(found[1]), LARGEST if found[2] else int(found[4] or found[1]) + 1)


Words = Annotated[str, PlainValidator(_fixed)]
Name = Annotated[str, AfterValidator(names.plain)]
ValueName = Annotated[str, AfterValidator(names.of_a_value)]
Local = Annotated[str, AfterValidator(_local)]
Stored = Annotated[str, AfterValidator(_stored)]
Minutes = Annotated[int, PlainValidator(lambda raw: read_minutes(_words(raw)))]
# Those of the sheet read only the sheet. The others also read the arguments, and whatever `let` has named.
SheetExpression = Annotated[Expression, _expression(False)]
RuleExpression = Annotated[Expression, _expression(True)]
SheetText = Annotated[Text, _text(False)]
RuleText = Annotated[Text, _text(True)]
Tone = Literal["plain", "dim", "good", "warn", "danger"]


def spelled(attribute: str) -> str:
    return attribute.rstrip("_").replace("_", "-")


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, alias_generator=spelled, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _note_misspellings(cls, raw: Any, info: ValidationInfo) -> Any:
        keys = [spelled(name) for name in cls.model_fields]
        for key in names.tables_in(raw).keys() - keys:
            _names(info).near[key] = _names(info).suggest(key, keys) or f" Use {', '.join(keys)}."
        return raw


class Effect(Part):
    """Whatever it has is done in this order."""

    when: RuleExpression | None = None
    refuse: RuleText | None = None
    let: dict[Local, RuleExpression] = {}
    set: dict[Stored, RuleExpression] = {}
    change: dict[Stored, RuleExpression] = {}
    say: RuleText | None = None
    tell: Words = ""
    recap: Words = ""
    rescue: bool | None = None
    mark: RuleText | None = None
    public: bool = False
    mend: RuleText | None = None
    start: Annotated[str, _among("timers")] = ""
    after: Annotated[Text, _text(True, read_minutes)] | None = None
    hit: RuleExpression | None = None
    heal: RuleExpression | None = None
    do: list["Effect"] = []
    rule: Annotated[str, _among("rules")] = ""
    table: Annotated[str, _among("tables")] = ""
    roll: Annotated[str, _among("rolls")] = ""
    choose: Annotated[str, _among("choices")] = ""
    kill: RuleText | None = None
    stop: bool = False
    else_: list["Effect"] = []

    @model_validator(mode="after")
    def _goes_together(self) -> Self:
        pairs = {
            "start": "after",
            "after": "start",
            "recap": "tell",
            "rescue": "tell",
            "public": "mark",
            "else_": "when",
        }
        for key, partner in pairs.items():
            if key in self.model_fields_set and partner not in self.model_fields_set:
                raise ValueError(f"{spelled(key)} goes with {partner}.")
        return self


class Labelled(Part):
    label: Words = ""
    help: Words = ""

    def title(self, name: str) -> str:
        return self.label or sentence(name.replace("_", " ").replace("-", " "))


class Entry(Labelled):
    """Something that the GM types: a setting, an argument or a field."""

    kind: Literal["number", "flag", "word", "words", "text"] = "number"
    choices: Annotated[tuple[str, ...], PlainValidator(_choices)] = ()
    default: SheetExpression | None = None
    least: int = Field(default=0, ge=-limits.NUMBER, le=limits.NUMBER)
    most: int = Field(default=limits.NUMBER, ge=-limits.NUMBER, le=limits.NUMBER)

    @model_validator(mode="before")
    @classmethod
    def _tell_its_kind(cls, raw: Any) -> Any:
        if not isinstance(raw, dict):
            return raw
        default = raw.get("default")
        kind = raw.get("kind", "word" if "choices" in raw else "flag" if isinstance(default, bool) else "number")
        is_literal = kind not in ("number", "flag") and isinstance(default, str)
        return raw | {"kind": kind} | ({"default": repr(default)} if is_literal else {})

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if (self.kind in ("word", "words")) != bool(self.choices):
            raise ValueError("choices go with the kinds word and words, and those need them.")
        if self.least > self.most:
            raise ValueError("least is above most.")
        if self.default and not self.default.names:
            try:
                default = self.default(str)
            except Refusal:
                default = ()
            if self.fitted(default) != default and (self.kind != "words" or default not in self.choices):
                raise ValueError(f"The default is not a value that this {self.kind} can have.")
        return self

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


class Argument(Entry):
    ask: bool = False


class Shown(Labelled):
    """What a field and a pool share."""

    aliases: list[ValueName] = []
    ask: bool = False
    public: bool = False
    column: bool = False

    @model_validator(mode="after")
    def _columns_are_public(self) -> Self:
        if self.column and not self.public:
            raise ValueError("The players see the party's columns. Add public = true, or drop column.")
        return self


class SheetField(Entry, Shown):
    required: bool = False
    track: bool = False
    temporary: bool = False
    internal: bool = False


class Pool(Shown):
    default: int | None = Field(default=None, ge=0, le=limits.NUMBER)
    max: Annotated[Expression, _expression(False, "base")] | None = None
    main: bool = True
    die: Stored = ""

    @property
    def is_typed(self) -> bool:
        """Its maximum is the GM's to give."""
        return self.max is None or "base" in self.max.names


class State(Part):
    when: SheetExpression | None = None
    label: SheetText | None = None
    tone: Tone = "warn"
    public: bool = False
    reminder: SheetText | None = None
    needs: SheetText | None = None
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


class Row(Part):
    name: RuleText | None = None
    on: Annotated[range, PlainValidator(read_range)] | None = None
    when: RuleExpression | None = None
    passes: bool | None = None
    do: list[Effect] = []


class Table(Part):
    label: RuleText | None = None
    by: RuleExpression
    rows: list[Row] = Field(min_length=1)
    do: list[Effect] = []


class Asked(Part):
    """What a roll and a choice share."""

    label: RuleText | None = None
    kind: Name = ""
    help: Words = ""
    public: bool = False
    while_: RuleExpression | None = None
    do: list[Effect] = []


class Roll(Asked):
    dice: Annotated[Text, _text(True, read_dice)]
    counts: dict[Local, Annotated[Expression, _expression(True, "face")]] = {}
    bonus: RuleExpression | None = None
    need: RuleExpression | None = None
    under: bool = False
    let: dict[Local, RuleExpression] = {}
    rows: list[Row] = []
    pass_: list[Effect] = []
    fail: list[Effect] = []

    @property
    def is_check(self) -> bool:
        return bool(self.need) or any(row.passes is not None for row in self.rows)

    @model_validator(mode="after")
    def _can_be_passed(self) -> Self:
        if (self.pass_ or self.fail or self.under) and not self.need:
            raise ValueError("pass, fail and under go with need.")
        return self


class Answer(Part):
    name: Name
    help: RuleText | None = None
    when: RuleExpression | None = None
    do: list[Effect] = []


class Choice(Asked):
    rows: list[Answer] = Field(min_length=1)


class Timer(Part):
    label: SheetText | None = None
    every: Minutes = 0
    while_: SheetExpression | None = None
    public: bool = False
    do: list[Effect] = []


class Command(Labelled):
    key: Annotated[str, Field(pattern="^[a-zA-Z]$")] = ""
    args: dict[Local, Argument] = {}
    options: dict[Local, Argument] = {}
    cause: bool = False
    helper: Annotated[
        str, PlainValidator(lambda raw, info: "yes" if raw is True else _names(info).require(str(raw), "rolls"))
    ] = ""
    when: SheetExpression | None = None
    otherwise: Words = "is in no state for that"
    do: list[Effect] = []


class Shift(Labelled):
    """`hit` or `heal`."""

    options: dict[Local, Argument] = {}
    before: list[Effect] = []
    do: list[Effect] = []


class Hit(Shift):
    armor: RuleExpression | None = None


class Rest(Labelled):
    lasts: Minutes
    night: bool = False
    when: SheetExpression | None = None
    once_in: Minutes = 0
    do: list[Effect] = []


class Moments(Part):
    turn_start: list[Effect] = []
    round_end: list[Effect] = []
    spared: list[Effect] = []


class Example(Part):
    name: Words
    play: str


class About(Part):
    format: Literal[1]
    title: Annotated[Words, AfterValidator(lambda title: title[: limits.NAME_LENGTH])]
    name: Name = ""
    licence: str = ""
    demo: str = ""

    @property
    def system(self) -> str:
        return system_of(self.name or self.title)


class Book(Part):
    """A whole file."""

    game: About
    pools: dict[ValueName, Pool] = {}
    fields: dict[ValueName, SheetField] = {}
    derived: dict[ValueName, SheetExpression] = {}
    settings: dict[ValueName, Entry] = {}
    states: dict[ValueName, State] = {}
    hit: Hit | None = None
    heal: Shift | None = None
    commands: dict[Name, Command] = {}
    rolls: dict[Name, Roll] = {}
    choices: dict[Name, Choice] = {}
    tables: dict[Name, Table] = {}
    rules: dict[Name, list[Effect]] = {}
    timers: dict[Name, Timer] = {}
    rests: dict[Name, Rest] = {}
    on: Moments | None = None
    tags: dict[Words, Words] = {}
    examples: list[Example] = []

    def __hash__(self) -> int:
        return id(self)

    def __eq__(self, other: object) -> bool:
        return self is other

    @cached_property
    def main(self) -> str:
        """The pool that a blow comes off. Empty in a game with no hit points."""
        return next((name for name, pool in list(self.pools.items())[:1] if pool.main), "")

    @cached_property
    def stored(self) -> dict[str, SheetField]:
        """The fields, with a flag for each state that is only switched on and off."""
        switched = [name for name, state in self.states.items() if not (state.when or name in self.derived)]
        flag = SheetField.model_construct(kind="flag", temporary=True)
        return self.fields | {name: flag for name in switched if name not in self.fields | self.pools}

    @cached_property
    def asked(self) -> dict[str, Roll | Choice]:
        return {**self.rolls, **self.choices}

    @cached_property
    def secrets(self) -> frozenset[str]:
        """The names that hold the GM's own words, which no public text shows."""
        arguments = [each.args for each in self.commands.values()]
        arguments += [each.options for each in (*self.commands.values(), self.hit, self.heal) if each]
        groups: list[Mapping[str, Entry]] = [self.fields, self.settings, *arguments]
        texts = [name for group in groups for name, entry in group.items() if entry.kind == "text"]
        texts = [name for name in texts if not (name in self.fields and self.fields[name].public)]
        return frozenset(("tags", *texts, *(f"helper_{name}" for name in texts)))
