"""A file's answers to the engine."""

import re
from collections.abc import Iterable
from functools import partial
from types import ModuleType
from typing import TypeVar

from aftermath.engine import limits, triggers
from aftermath.engine.camp.options import FOOD, WATCH, supply
from aftermath.engine.characters.sheets import COMMON_FIELDS
from aftermath.engine.conditions.condition import Condition
from aftermath.engine.declare.arguments import Command, Given, Setting
from aftermath.engine.game import Game
from aftermath.engine.refusal import Refusal
from aftermath.engine.ruleset import Hold, RuleSet
from aftermath.engine.state.sleep import Sleep
from aftermath.rules.from_file import commands, fields, owed, playing, rests, timers
from aftermath.rules.from_file.display import FileDisplay
from aftermath.rules.from_file.format import Book, Effect
from aftermath.rules.from_file.parts import spelled
from aftermath.rules.from_file.reading import read
from aftermath.rules.from_file.sheet import FileCharacter, FilePlay, held_states, sheet_of
from aftermath.rules.from_file.typed import as_typed, constant, reader

T = TypeVar("T")

_WATER = supply("water", "Time stops when it runs out.")


class FileRules(RuleSet[FileCharacter]):
    character = FileCharacter
    topics = ("Fight",)

    def __init__(self, book: Book, text: str) -> None:
        self.book = book
        self.display, self.pool, self.fields = FileDisplay(book), commands.MainPool(book), fields.of(book)
        self.conditions = tuple(
            Condition(name=name, reminder=reminder, public=book.game.public_tags)
            for name, reminder in book.tags.items()
        )
        self.settings = tuple(
            Setting(spelled(name), reader(entry), constant(entry) or as_typed(entry.blank), entry.help or entry.title)
            for name, entry in book.settings.items()
        )
        self._supplies = re.findall(r"\bno_(food|water)\b", text)
        self.helper_names = set(re.findall(r"\bhelper_\w+", text))
        self.camp = (WATCH, FOOD, _WATER) if "water" in self._supplies else (WATCH, FOOD)
        self.triggers = (
            triggers.CHANGES.then(playing.follow, timers.drop_the_lapsed, rests.note_bedtime),
            triggers.TURN_STARTS.then(self._start_turn),
            triggers.ROUND_ENDS.then(partial(_play_for_all, book.on.round_end)),
            triggers.FIGHT_ENDS.then(partial(_play_for_all, book.on.fight_end)),
            triggers.SPARED.then(self._spare),
            *([triggers.WAKES.then(rests.wake)] if book.night else []),
        )

    def _start_turn(self, play: FilePlay, character: FileCharacter) -> None:
        campaign = play.campaign
        # Outside a fight, the first round is the one in which they fell.
        if campaign.fight or campaign.round > 1 or character.id in campaign.turn_starts:
            playing.play_effects(play, character, self.book.on.turn_start)

    def _spare(self, play: FilePlay, character: FileCharacter) -> None:
        playing.play_effects(play, character, self.book.on.spared)
        playing.follow(play, character)
        if character.death:
            why = f"{character.name} would die again at once ({character.death.cause})."
            raise Refusal(why, "Correct their sheet with `set` first.")

    def create(self, given: Given) -> FileCharacter:
        character = super().create(given)
        self._level(character, {})
        return character

    def correct(self, play: FilePlay, character: FileCharacter, given: Given) -> None:
        super().correct(play, character, given)
        self._level(character, play.campaign.settings)

    def _level(self, character: FileCharacter, settings: dict[str, str]) -> None:
        values = sheet_of(self.book, character, settings).levelled
        character.values, character.maxima = dict(values.stored), dict(values.maxima)

    def is_down(self, character: FileCharacter) -> bool:
        return not self.pool.has_rallied(character)

    def unable(self, character: FileCharacter) -> str | None:
        for state in held_states(self.book, character.held).values():
            if state.down or state.unable:
                return sheet_of(self.book, character).plight(state, "can't act")
        return None

    def takes_turns(self, character: FileCharacter) -> bool:
        """Whoever holds the table is up in their turn, since a roll may bring them round."""
        return not character.held or bool(self.holds(character)) or not self.unable(character)

    def holds(self, character: FileCharacter) -> Hold | None:
        for state in held_states(self.book, character.held).values():
            if state.holds:
                values = sheet_of(self.book, character)
                remedy = f"They need {values.worded(state.needs)}" if state.needs else "See to them"
                return Hold("medical", values.plight(state, "is in danger"), remedy)
        return None

    def busy(self, play: FilePlay, character: FileCharacter) -> str | None:
        patients = (item.about for item in play.owed(owed.Asked) if item.who == character.id and item.about)
        return next((f"is already tending {play[patient].name}" for patient in patients), None)

    def feels_the_night(self, character: FileCharacter) -> bool:
        is_hurt = any(character.values.get(name) != most for name, most in character.maxima.items())
        return bool(self.book.night and (not character.npc or character.held or is_hurt))

    def is_lost_to_watch(self, sleep: Sleep) -> bool:
        return bool(self.book.night and rests.is_too_short(sleep, self.book.night))

    def misses(self, character: FileCharacter, supply: str) -> bool:
        return supply in self._supplies


def _play_for_all(effects: list[Effect], play: FilePlay) -> None:
    for character in play.cast.in_play if effects else ():
        playing.play_effects(play, character, effects)


def game_of(text: str, system: str, common: list[ModuleType]) -> Game:
    """Where Aftermath has since come to use one of the file's names for a command, its own stands."""
    book = read(text, "The campaign's game")
    taken = _command_names(common)
    own = ModuleType("commands")
    declared = [*commands.of(book), *([rests.command(book)] if book.rests else [])]
    vars(own).update({each.name: each for each in declared if each.name not in taken})
    return Game(
        system,
        book.game.title[: limits.NAME_LENGTH],
        FileRules(book, text),
        COMMON_FIELDS,
        (own, owed, playing, rests, timers, *common),
    )


def vet(text: str, source: str, common: list[ModuleType], systems: Iterable[str]) -> Book:
    """For a file that is new to Aftermath."""
    from aftermath.rules.from_file.checker import mistakes

    taken = {
        "commands": {*_command_names(common), "hit", "damage", "attack", "heal", "rest", "help", "pass", "fail"},
        "settings": {each.name for each in _declared(common, Setting) if not each.optional},
        # The last are folders that stand beside those of each game's preparations.
        "systems": {*systems, "campaigns", "backups", "themes"},
    }
    return read(text, source, partial(mistakes, taken=taken))


def _declared(modules: Iterable[ModuleType], kind: type[T]) -> list[T]:
    return [each for module in modules for each in vars(module).values() if isinstance(each, kind)]


def _command_names(modules: Iterable[ModuleType]) -> set[str]:
    return {name for each in _declared(modules, Command) for name in (each.name, *each.aliases)}
