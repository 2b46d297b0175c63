"""What a rule set supplies, and the game that a campaign plays: that rule set, the common commands and add-ons."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from types import ModuleType
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from aftermath.engine.cast import C
from aftermath.engine.declarations import Command, Field, Given, Option, Setting
from aftermath.engine.display import Display
from aftermath.engine.events import Happening
from aftermath.engine.model import Kinded, Kinds
from aftermath.engine.names import Who
from aftermath.engine.values import Adjustable

if TYPE_CHECKING:
    from aftermath.engine.play import Play

Mode = Literal["free", "combat", "medical", "hazard"]
AnyOption = TypeVar("AnyOption", bound=Option)


class Hold(NamedTuple):
    """Why someone keeps the table in rounds: `Hold("medical", "is bleeding out", "Stabilize them")`."""

    mode: Literal["medical", "hazard"]
    reason: str
    remedy: str


class RuleSet(Generic[C]):
    """A game's sheet, and its answers to the engine's questions. Every hook that is not abstract does nothing."""

    character: type[C]
    display: Display[C]
    fields: tuple[Field, ...]
    # Reads fields that `fields` does not list, such as any skill by name. They arrive under "others".
    other_fields: Option | None = None
    # Searched for commands, settings, happenings, owed items, timers, skips and shared state.
    modules: tuple[ModuleType, ...]
    # Settings that the engine defines and this game uses.
    settings: tuple[Setting[Any], ...] = ()

    def create(self, given: Given) -> C:
        """A new sheet. Every required field is there, and the engine fills in the name and the common fields."""
        raise NotImplementedError

    def correct(self, play: Play[C], character: C, given: Given) -> None:
        """Apply `set`: absolute values, and no roll follows. The engine logs what `sheet` shows to have changed."""
        raise NotImplementedError

    def sheet(self, character: C) -> dict[str, str]:
        """Their fields as they would be typed, by name. Edits show it."""
        raise NotImplementedError

    def unharmed(self, character: C) -> dict[str, str]:
        """The fields of `sheet` that play wears down, as they were before. A template is saved with these."""
        raise NotImplementedError

    def is_down(self, character: C) -> bool:
        """They can no longer fight."""
        raise NotImplementedError

    def open_story(self, character: C) -> int | None:
        """The chronicle entry of a collapse that they have not come back from. A `kill` ends that story."""
        return None

    def joined(self, play: Play[C], character: C) -> None:
        """They have just been added."""

    def holds(self, character: C) -> Hold | None:
        """Why they keep the table in rounds, if they do."""
        return None

    def end_round(self, play: Play[C]) -> None:
        """Before round tags run out and the round number goes up."""

    def begin_round(self, play: Play[C]) -> None:
        """After the round number has gone up."""

    def tidy(self, play: Play[C]) -> None:
        """Called after every line and every roll: call off whatever the state no longer allows."""

    def died(self, play: Play[C], character: C) -> None:
        """They are dead, and their timers are gone."""

    def spared(self, play: Play[C], character: C) -> None:
        """They are alive again, with no timers."""

    def recalled(self, play: Play[C], character: C) -> None:
        """They are back in play, and their timers run again."""

    def aged(self, play: Play[C], character: C, before: int) -> None:
        """Their age has gone up from `before`."""

    def weaken(self, play: Play[C], character: C, fitness: int, dexterity: int, wounds: int) -> list[str] | None:
        """Take an add-on's permanent losses off the sheet, and word each change. None if it has no such scores."""
        return None


class Game:
    def __init__(
        self,
        system: str,
        title: str,
        rules: RuleSet[Any],
        common_fields: tuple[Field, ...],
        modules: Iterable[ModuleType],
    ) -> None:
        self.system = system
        self.title = title
        self.rules = rules
        self.fields = (*rules.fields, *common_fields)
        self.commands: dict[str, Command] = {}
        self.settings: dict[str, Setting[Any]] = {setting.name: setting for setting in rules.settings}
        self.happenings: dict[str, Happening] = {}
        self.kinds: Kinds = {}
        for module in modules:
            for declared in vars(module).values():
                self._register(declared)
        self.aliases = {alias: command for command in self.commands.values() for alias in command.aliases}

    def command(self, word: str) -> Command | None:
        return self.commands.get(word) or self.aliases.get(word)

    def _register(self, declared: object) -> None:
        if isinstance(declared, Command):
            if declared.name in self.commands and self.commands[declared.name].run is not declared.run:
                raise TypeError(f"two commands share the name {declared.name}")
            self.commands[declared.name] = self._with_sheet(declared) if declared.sheet else declared
        elif isinstance(declared, Setting):
            self.settings[declared.name] = declared
        elif isinstance(declared, Happening):
            if self.happenings.setdefault(declared.kind, declared) != declared:
                raise TypeError(f"two happenings share the kind {declared.kind}")
        elif isinstance(declared, type) and issubclass(declared, Kinded) and "kind" in vars(declared):
            first = self.kinds.setdefault((declared.family, declared.kind), declared)
            if first is not declared:
                raise TypeError(f"two classes share the {declared.family} kind {declared.kind}")

    def _with_sheet(self, command: Command) -> Command:
        others = self.rules.other_fields
        if command.sheet == "new":
            # A template can supply a required field, so the command checks for them and the parser does not.
            fields = [
                replace(field, required=False, asked=field.required or field.asked)
                for field in self.fields
                if not field.correction
            ]
        else:
            fields = [replace(_adjustable(field), required=False, asked=False) for field in self.fields]
            others = others and _adjustable(others)
        return replace(command, args=(*command.args, *fields), others=others)


def _adjustable(option: AnyOption) -> AnyOption:
    if isinstance(option.reads, Who):
        return option
    return replace(option, reads=Adjustable.around(option.reads, declared=isinstance(option, Field)))
