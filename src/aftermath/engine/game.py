"""The game that a campaign plays: its rule set, the common commands and the add-ons, with all that they declare."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from types import ModuleType
from typing import Any

from aftermath.engine.declare.adjustments import Adjustable
from aftermath.engine.declare.arguments import PUBLIC, Command, Field, Setting
from aftermath.engine.ruleset import RuleSet
from aftermath.engine.state.events import Happening
from aftermath.engine.state.model import Kinded, Kinds
from aftermath.engine.time.timers import Recurring
from aftermath.engine.triggers import Moment

# The order of the help, after a game's own topics.
_COMMON_TOPICS = ("Fight", "Time", "Characters", "Notes", "Preparation", "Dice", "History", "Table")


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
        # The whole file, of a game that is read from one; and that as a campaign keeps it.
        self.text = self.kept = ""
        self.fields = (*rules.fields, *common_fields)
        self.commands: dict[str, Command] = {}
        self.settings: dict[str, Setting[Any]] = {setting.name: setting for setting in rules.settings}
        self.happenings: dict[str, Happening] = {}
        self.kinds: Kinds = {}
        self.answers: dict[Moment[...], list[Callable[..., object]]] = {}
        for trigger in rules.triggers:
            self.answers.setdefault(trigger.moment, []).extend(trigger.answers)
        # Most are imported into many modules.
        for declared in {id(each): each for module in modules for each in vars(module).values()}.values():
            self._register(declared)
        topics = [*rules.topics, *_COMMON_TOPICS]
        topics += [command.topic for command in self.commands.values()]
        self.commands = dict(
            sorted(self.commands.items(), key=lambda each: (topics.index(each[1].topic), _rank(each[1])))
        )
        self.recurring = [kind for kind in self.kinds.values() if issubclass(kind, Recurring)]
        self.aliases = {alias: command for command in self.commands.values() for alias in command.aliases}

    def command(self, word: str) -> Command | None:
        return self.commands.get(word) or self.aliases.get(word)

    def _register(self, declared: object) -> None:
        if isinstance(declared, Command):
            if declared.name in self.commands and self.commands[declared.name].run is not declared.run:
                raise TypeError(f"two commands share the name {declared.name}")
            self.commands[declared.name] = self._for_this_game(declared)
        elif isinstance(declared, Setting) and not declared.optional:
            self.settings[declared.name] = declared
        elif isinstance(declared, Happening):
            if self.happenings.setdefault(declared.kind, declared) != declared:
                raise TypeError(f"two happenings share the kind {declared.kind}")
        elif isinstance(declared, type) and issubclass(declared, Kinded) and "kind" in vars(declared):
            first = self.kinds.setdefault((declared.family, declared.kind), declared)
            if first is not declared:
                raise TypeError(f"two classes share the {declared.family} kind {declared.kind}")

    def _for_this_game(self, command: Command) -> Command:
        if command.harm and all(arg.name != PUBLIC.name for arg in command.args):
            command = replace(command, args=(*command.args, PUBLIC))
        if command.takes_camp:
            who, *own = command.args
            return replace(command, args=(who, *self.rules.camp, *own))
        return self._with_sheet(command) if command.sheet else command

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
            fields = [
                replace(field, reads=Adjustable.around(field.reads), required=False, asked=False)
                for field in self.fields
            ]
            others = others and replace(others, reads=Adjustable.around(others.reads))
        return replace(command, args=(*command.args, *fields), others=others)


def _rank(command: Command) -> tuple[bool, bool, bool]:
    """Within a topic: damage, then what the footer offers, then the rest of what has a key."""
    return command.name != "hit", not command.label, not command.key
