"""Commands and settings, each declared once. Parsing, completion, prompts, help and the reference all read these."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from aftermath.engine.declare.values import YES_NO, Choices, Level, Value, filled, spell
from aftermath.engine.declare.who import ANYONE, Who
from aftermath.engine.frozen import frozen

if TYPE_CHECKING:
    from aftermath.engine.play import Play

T = TypeVar("T")
# What a command is for, which decides when the prompt line and the help offer it.
Use = Literal[
    "onward",  # Begins or ends a fight, a round or a turn, or goes on from a pause
    "blow",  # Damage or healing
    "care",  # Tending someone who needs it
    "wait",  # Lets time pass, and its prompt takes any of those below by its name
    "time",  # Lets time pass in another way: a rest, say
    "record",  # Writes in the Chronicle
]
# The arguments read so far, by keyword.
Given = Mapping[str, Any]


class Counted(NamedTuple):
    """One of the things that a number can pick. Its chronicle entry tells it from another of the same label."""

    label: str
    entry: int | None = None


@frozen
class Offer:
    """What a guided prompt shows for one argument: the default that Enter accepts, numbered choices and a hint."""

    default: str = ""
    choices: Choices = ()
    hint: str = ""
    # The default is whoever is marked or selected.
    for_selected: bool = False


@frozen
class Arg:
    """An argument in its place on the line. It reaches the command as a keyword, with `_` for `-`, only if given."""

    name: str
    reads: Value[Any]
    # A few words. A guided prompt asks with them.
    help: str
    required: bool = True
    # A guided prompt asks for it even though it is optional.
    asked: bool = False
    # What Enter gives at that prompt, and a line beneath it. A typed line goes by the command's own default.
    default: str = ""
    hint: str = ""
    # In their place, works out the prompt from the table and the arguments so far. None skips the question.
    # It can count on the required arguments before it, and must `get` any other.
    offer: Callable[[Play, Given], Offer | None] | None = None
    aliases: tuple[str, ...] = ()
    # Marks an optional argument that others follow: the `@` of `note @Oda`.
    sigil: str = ""
    # Takes the rest of the line as typed, with any quotes and `=`.
    verbatim: bool = False
    # The things that its numbers count. When steps are played again, a number follows its thing.
    counts: Callable[[Play, Given], Sequence[Counted]] | None = None
    # `picks(play, who, text)`: the thing of theirs that the command gets in its place. The text is None if not given.
    picks: Callable[[Play, Any, str | None], object] | None = None
    # It holds the GM's own words for a harm, as any argument called `cause` does. Its command takes `public=`.
    names_harm: bool = False

    def offered(self, play: Play, given: Given) -> Offer | None:
        return self.offer(play, given) if self.offer else Offer(self.default, hint=self.hint)

    @property
    def keyword(self) -> str:
        return self.name.replace("-", "_")

    @property
    def usage(self) -> str:
        return self.sigil + (self.name.upper() if self.name.islower() else self.name)


@frozen
class Option(Arg):
    """A `name=value` argument, anywhere on the line."""

    required: bool = False
    # In place of a cause, one of its choices gives it, or if it is a yes or no, its name does: `hit Oda 8 fire crit`.
    is_bare: bool = False

    @property
    def usage(self) -> str:
        return f"{self.name}="


@frozen
class Command:
    name: str
    help: str
    args: tuple[Arg, ...]
    # Called as `run(play, **arguments)`. None for what the table does itself: undo and redo.
    run: Callable[..., None] | None
    # Its heading in the help.
    topic: str
    # A key, or a menu's key and its letter there, or both: `S, m s`. Each means the same in every game.
    key: str = ""
    # A word or two, with which the prompt line offers it whenever it applies.
    label: str = ""
    use: Use = "care"
    # `when(play, selected)`: of commands that share a key, the first for which it holds takes it.
    when: Callable[[Play, Any], bool] | None = None
    # Refuses if the table and the arguments so far rule it out. The engine runs it before the command, and before
    # each question of a guided prompt. It can count on a required `who`, and must `get` any other argument.
    guard: Callable[[Play, Given], object] | None = None
    # `requires(play, character)`: a guard that is asked of each character in `who`, before the other.
    requires: Callable[[Play, Any], object] | None = None
    # Its key always waits for a bare Enter. Any other key does so only when it would kill a player character.
    grave: bool = False
    # It brings NPCs to the table, so its prompts offer to add `hidden=yes`.
    brings_npcs: bool = False
    # A guided prompt ends on a numbered menu of the options not yet given.
    menu: bool = False
    # Takes a character's fields after its own arguments, as `fields`: for a `new` sheet, or to `correct` one.
    sheet: str = ""
    # The fields of this new sheet come from elsewhere, so a guided prompt does not ask for them.
    supplied: Callable[[Play, Given], bool] | None = None
    # Reads `name=value` pairs that it does not declare, and passes them as `others`.
    others: Option | None = None
    # Takes the game's camp options after its own arguments.
    takes_camp: bool = False
    # What its menu shows beside each option, by name. Picking one that is yes or no then turns it over.
    present: Callable[[Play, Given], Mapping[str, str]] | None = None
    aliases: tuple[str, ...] = ()

    def check(self, play: Play, given: Given) -> None:
        """Refuse whatever its two guards do."""
        if self.requires:
            for character in named(given):
                self.requires(play, character)
        if self.guard:
            self.guard(play, given)

    @property
    def places(self) -> list[Arg]:
        """The arguments that go by their place on the line."""
        return [arg for arg in self.args if not isinstance(arg, Option)]

    @property
    def options(self) -> dict[str, Option]:
        return {arg.name: arg for arg in self.args if isinstance(arg, Option)}

    @property
    def passes_time(self) -> bool:
        return self.use in ("wait", "time")

    @property
    def harm(self) -> str:
        """The keyword of its cause, or of its name for a harm."""
        return next((arg.keyword for arg in self.args if arg.names_harm or arg.name == "cause"), "")

    @property
    def needs_who(self) -> bool:
        return any(arg.name == "who" and arg.required for arg in self.args)

    @property
    def usage(self) -> str:
        own = [arg for arg in self.args if not isinstance(arg, Field)]
        parts = [arg.usage if arg.required else f"[{arg.usage}]" for arg in own]
        return " ".join([self.name, *parts, *(["field=value…"] if self.sheet else [])])


@frozen
class Field(Option):
    """One value on a character's sheet, declared once for `add`, `set`, templates, rosters and the JSON status.

    It is kept in the character's attribute of the same name. A subclass says where else, by these three methods.
    """

    # It makes sense only in `set`, not on a new sheet.
    correction: bool = False
    # What it is before play wears it down, as typed. A template is saved with this.
    fresh: str | None = None
    # An NPC may have this in place of all the required fields.
    enough_for_npc: bool = False
    # It is kept off their own player's page.
    is_secret: bool = False
    # Its name on that page, where a pool that has one is shown even at its default.
    label: str = ""

    def put(self, character: Any, value: Any, new: bool) -> None:
        setattr(character, self.keyword, value)

    def typed(self, character: Any, unharmed: bool = False) -> str | None:
        """As it would be typed. None leaves it off this sheet."""
        return self.fresh if unharmed and self.fresh else spell(getattr(character, self.keyword))

    def status(self, character: Any) -> dict[str, object]:
        return {self.keyword: getattr(character, self.keyword)}


@frozen
class PoolField(Field):
    """A value and its maximum, such as `health` and `max_health`."""

    def put(self, character: Any, value: Level, new: bool) -> None:
        maximum = None if new else getattr(character, f"max_{self.keyword}")
        current, maximum = filled(self.name.title(), value, maximum)
        setattr(character, self.keyword, current)
        setattr(character, f"max_{self.keyword}", maximum)

    def typed(self, character: Any, unharmed: bool = False) -> str | None:
        current, maximum = self.status(character).values()
        return f"{maximum if unharmed else current}/{maximum}"

    def status(self, character: Any) -> dict[str, object]:
        return {name: getattr(character, name) for name in (self.keyword, f"max_{self.keyword}")}


def command(name: str, help: str, *args: Arg, topic: str, **more: Any) -> Callable[[Callable[..., None]], Command]:
    """Declare the decorated function as a command. `more` sets the other fields of `Command`."""
    is_for_each = any(arg is EACH for arg in args)
    return lambda run: Command(name, help, args, _for_each(run) if is_for_each else run, topic, **more)


def _for_each(run: Callable[..., None]) -> Callable[..., None]:
    def run_for_all(play: Play, /, who: list[Any], **arguments: Any) -> None:
        for character in who:
            run(play, character, **arguments)

    return run_for_all


def named(given: Given) -> list[Any]:
    """The characters in `who`, whether it takes one or several."""
    who = given.get("who", [])
    return who if isinstance(who, list) else [who]


@frozen
class Setting(Generic[T]):
    """A campaign's `rule`. With no default it is unknown until the GM gives it; `question` then asks for it."""

    name: str
    reads: Value[T]
    default: str | None
    help: str
    question: str = ""
    # It is the engine's, and only for the games that list it in `RuleSet.settings`.
    optional: bool = False
    # Called with a new value. It may refuse, or keep whatever the value names.
    chosen: Callable[[Play, T], None] | None = None


PUBLIC = Option("public", YES_NO, "The players read those words")
WHO = Arg("who", Who(), "Who")
# As `WHO`, but the command is run for each in turn, as `run(play, character, **arguments)`.
EACH = Arg("who", Who(), "Who")
ONE = Arg("who", Who(many=False), "Who")
# In play or not.
ANY_ONE = Arg("who", Who(many=False, among=ANYONE), "Who")
