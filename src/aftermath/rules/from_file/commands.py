"""A file's commands, and `hit` and `heal`."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from string import ascii_letters
from typing import Any, TypeVar

from aftermath.engine.characters import aid
from aftermath.engine.conditions.condition import Condition
from aftermath.engine.declare import arguments
from aftermath.engine.declare.arguments import EACH, Arg, Command, Given, Offer, Option
from aftermath.engine.declare.who import Who
from aftermath.engine.harm.damage import CAUSE, attack_command, heal_command, hit_command
from aftermath.engine.harm.pools import Blow, Peril, Pool, Shift
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import listed, percent
from aftermath.rules.from_file import format
from aftermath.rules.from_file.effects import Run
from aftermath.rules.from_file.expressions import Value, holds
from aftermath.rules.from_file.format import Book, Entry
from aftermath.rules.from_file.parts import spelled
from aftermath.rules.from_file.playing import commit
from aftermath.rules.from_file.rolls import Attempt, attempt
from aftermath.rules.from_file.sheet import FileCharacter, FilePlay, book_of, held_states, helped_by, sheet, sheet_of
from aftermath.rules.from_file.typed import as_typed, as_value, constant, reader

A = TypeVar("A", bound=Arg)


class MainPool(Pool[FileCharacter]):
    """In a game with no hit points it is 1, or 0 for someone who is down."""

    def __init__(self, book: Book) -> None:
        main = book.main
        super().__init__(spelled(main) or "standing", book.pools[main].title if main else "Standing")
        self.book = book
        self.plight = f"is at 0 {self.label}" if main else "is down"
        self.when_full = self.when_full if main else "on their feet"
        self.armor = "armor" if book.hit.armor else ""

    def level(self, character: FileCharacter) -> int:
        if not self.book.main:
            return int(self.has_rallied(character))
        level, maximum = character.values.get(self.book.main), self.maximum(character)
        return max(0, min(level, maximum)) if isinstance(level, int) else maximum

    def has_rallied(self, character: FileCharacter) -> bool:
        return not any(state.down for state in held_states(self.book, character.held).values())

    def maximum(self, character: FileCharacter) -> int:
        return character.maxima.get(self.book.main, 1)

    def shift(self, character: FileCharacter, amount: int) -> Shift:
        before = self.level(character)
        if self.book.main:
            character.values[self.book.main] = max(0, min(self.maximum(character), before + amount))
        return Shift(self.label, before, self.level(character), amount)

    def lower_maximum(self, character: FileCharacter, loss: int) -> str:
        main = self.book.main
        if not (main and self.book.pools[main].is_typed):
            return f"no maximum {self.label} to lower"
        before = sheet_of(self.book, character).base(main)
        character.values[f"max_{main}"] = after = max(1, before - loss)
        return f"maximum {self.label} {before} → {after}"

    def armor_against(self, character: FileCharacter, condition: Condition) -> int:
        try:
            armor = self.book.hit.armor
            return max(0, armor.number(sheet_of(self.book, character))) if armor and condition.armor else 0
        except Refusal:
            return 0

    def strike(self, play: FilePlay, victim: FileCharacter, blow: Blow) -> None:
        _strike(play, victim, blow.amount, blow.cause, {"tick": blow.is_tick}, blow.armor)

    def peril(self, play: FilePlay, character: FileCharacter, damage: int) -> Peril:
        run = Run(before := sheet(play, character), {"tick": True})
        try:
            run.hit(damage, armor=0)
            run.through()
        except Refusal:
            return "none"
        if run.death is not None:
            return "kills"
        if run.sheet == before and not run.asks:
            return "none"
        return "risks" if before.is_down else "drops" if run.sheet.is_down else "hurts"


def _strike(
    play: FilePlay, victim: FileCharacter, amount: int, cause: str, given: Mapping[str, Value], armor: int | None
) -> None:
    run = Run(sheet(play, victim), given)
    stopped = run.hit(amount, armor)
    taken = f"{amount} - {stopped} Armor = {amount - stopped}" if stopped else str(amount)
    options = (
        spelled(name) if value is True else as_typed(value) for name, value in given.items() if value and name != "tick"
    )
    commit(play, victim, run, ", ".join((f"{victim.name} takes {taken}", *options)), cause, is_blow=True)


def _values(entries: Mapping[str, Entry], typed: Given) -> dict[str, Value]:
    return {name: as_value(entry, typed[name]) for name, entry in entries.items() if name in typed}


def _hit(play: FilePlay, victim: FileCharacter, /, amount: int, cause: str = "", **typed: Any) -> None:
    _strike(play, victim, amount, cause, _values(book_of(play).hit.options, typed), None)


def _heal(play: FilePlay, patient: FileCharacter, /, amount: int, **typed: Any) -> None:
    run = Run(sheet(play, patient), _values(book_of(play).heal.options, typed))
    run.heal(amount)
    commit(play, patient, run, f"{patient.name} heals {run('gained') if run.book.main else amount}", tone="good")


def _perform(command: format.Command, play: FilePlay, character: FileCharacter, /, **typed: Any) -> None:
    by = typed.get("by")
    helper = (
        aid.choose(play, by, [], character) if by else next(iter(_helpers(command, play, character, typed)), (None,))[0]
    )
    run = _run(command, play, character, typed, helper)
    heading = f"{character.name}, {command.label}" if command.label else character.name
    if not (command.label or run.acts or run.death) and run.sheet == sheet(play, character):
        asked = listed(run.called(ask) for ask in run.asks)
        heading += f": {asked.rstrip('?')} is called for" if asked else ": the sheet is unchanged"
    helper = helper if by or run.asks else None
    commit(play, character, run, heading, typed.get("cause", ""), helper, is_routine=heading == character.name)


def _run(
    command: format.Command, play: FilePlay, who: FileCharacter, typed: Given, helper: FileCharacter | None
) -> Run:
    values, entries = sheet(play, who), command.args | command.options
    return Run(values, values.defaults(entries) | _values(entries, typed) | helped_by(play, helper)).through(command.do)


def _helpers(
    command: format.Command, play: FilePlay, patient: FileCharacter, typed: Given
) -> list[tuple[FileCharacter, Attempt | None]]:
    """The able and free of the party who are with them, each with their roll: the best first, and the patient last."""
    found = []
    for helper in play.cast.at(patient.place) if isinstance(command.helper, str) else ():
        if not (helper.npc or aid.unavailable(play, helper)):
            rolled = None
            with suppress(Refusal):
                run = _run(command, play, patient, typed, helper)
                rolled = next((attempt(run.sheet, ask) for ask in run.asks if ask.name == command.helper), None)
            found.append((helper, rolled))
    return sorted(found, key=lambda each: (each[0] is not patient, each[1].merit if each[1] else ()), reverse=True)


def _offer_helpers(command: format.Command, play: FilePlay, given: Given) -> Offer:
    def told(rolled: Attempt) -> str:
        return percent(rolled.merit[0]) if rolled.roll.is_check else rolled.working()

    found = [
        (each.name, told(rolled) if rolled else "") for each, rolled in _helpers(command, play, given["who"][0], given)
    ]
    return Offer(found[0][0] if found else "", found)


def _require(command: format.Command, play: FilePlay, character: FileCharacter) -> None:
    if not holds(command.when, sheet(play, character)):
        raise Refusal(f"{character.name} {command.otherwise.rstrip('.')}.")


def _arguments(kind: type[A], entries: Mapping[str, Entry]) -> Iterator[A]:
    for name, entry in entries.items():
        required = kind is Arg and entry.default is None
        default, hint = (constant(entry), entry.help) if required or entry.ask else ("", "")
        title = f"{entry.title}, which the players read" if entry.public else entry.title
        arg = kind(spelled(name), reader(entry), title, required, entry.ask, default, hint)
        yield replace(arg, is_bare=True) if isinstance(arg, Option) else arg


def of(book: Book) -> Iterator[Command]:
    hit, heal, label = book.hit, book.heal, book.pools[book.main].title if book.main else "Amount"
    if book.main or hit.path:
        declared = hit_command(hit.help or "Damage", hit.label or "Damage", *_arguments(Option, hit.options))(_hit)
        yield declared
        if hit.options:
            yield attack_command(declared)
    if book.main or heal.path:
        options = _arguments(Option, heal.options)
        yield heal_command(heal.help or f"Give back {label}", heal.label or label, *options)(_heal)
    letters = {command.key for command in book.commands.values()}
    for name, command in book.commands.items():
        free = (each for each in name + ascii_letters if each.isalpha() and each not in letters)
        letter = command.key or ("" if name == "stabilize" else next(free, ""))
        letters.add(letter)
        args = (EACH, *_arguments(Arg, command.args), *[CAUSE] * command.cause, *_arguments(Option, command.options))
        if command.helper:
            is_rolled = isinstance(command.helper, str)
            offer = partial(_offer_helpers, command) if is_rolled else None
            args += (Option("by", Who(many=False), "By whom", asked=is_rolled, offer=offer),)
        declare = arguments.command(
            name,
            command.help or command.title,
            *args,
            topic="Fight",
            key="S, m s" if name == "stabilize" else letter and f"x {letter}",
            label=name if name == "stabilize" else "",
            requires=partial(_require, command),
            menu=any(not each.ask for each in command.options.values()),
        )
        yield declare(partial(_perform, command))
