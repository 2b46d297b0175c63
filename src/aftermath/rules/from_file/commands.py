"""A file's commands, and `hit` and `heal`."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from string import ascii_letters
from typing import Any, TypeVar

from aftermath.engine.characters import aid
from aftermath.engine.conditions.condition import Condition
from aftermath.engine.declare.arguments import WHO, Arg, Command, Given, Offer, Option, offering
from aftermath.engine.declare.who import Who
from aftermath.engine.harm.damage import CAUSE, heal_command, hit_command
from aftermath.engine.harm.pools import Blow, Peril, Pool, Shift
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import percent
from aftermath.rules.from_file import format
from aftermath.rules.from_file.effects import Ask, Run
from aftermath.rules.from_file.expressions import Value
from aftermath.rules.from_file.format import Argument, Book, spelled
from aftermath.rules.from_file.playing import commit
from aftermath.rules.from_file.rolls import attempt
from aftermath.rules.from_file.sheet import FileCharacter, FilePlay, book_of, held_states, helped_by, sheet, sheet_of
from aftermath.rules.from_file.typed import as_typed, as_value, constant, reader

A = TypeVar("A", bound=Arg)


class MainPool(Pool[FileCharacter]):
    """In a game with no hit points it is 1, or 0 for someone who is down."""

    def __init__(self, book: Book) -> None:
        main = book.main
        super().__init__(spelled(main) or "standing", book.pools[main].title(main) if main else "Standing")
        self.book = book
        self.plight = f"is at 0 {self.label}" if main else "is down"
        self.armor = "armor" if book.hit and book.hit.armor else ""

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
            armor = self.book.hit.armor if self.book.hit and condition.armor else None
            return max(0, armor.number(sheet_of(self.book, character))) if armor else 0
        except Refusal:
            return 0

    def strike(self, play: FilePlay, victim: FileCharacter, blow: Blow) -> None:
        _strike(play, victim, blow.amount, blow.cause, {"tick": blow.is_tick}, blow.armor)

    def peril(self, play: FilePlay, character: FileCharacter, damage: int) -> Peril:
        run = Run(before := sheet(play, character), {"tick": True})
        try:
            run.hit(damage, armor=0)
            run.follow()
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
    run = Run(sheet(play, victim), given, "hit")
    stopped = run.hit(amount, armor)
    taken = f"{amount} - {stopped} Armor = {amount - stopped}" if stopped else str(amount)
    options = _told({name: value for name, value in given.items() if name != "tick"})
    commit(play, victim, run, f"{victim.name} takes {taken}{options}", cause, is_blow=True)


def _told(given: Mapping[str, Value]) -> str:
    words = (spelled(name) if value is True else as_typed(value) for name, value in given.items() if value is not False)
    return "".join(f", {word}" for word in words)


def _values(entries: Mapping[str, Argument], typed: Mapping[str, Any]) -> dict[str, Value]:
    return {name: as_value(entry, typed[name]) for name, entry in entries.items() if name in typed}


def _hit(play: FilePlay, /, who: list[FileCharacter], amount: int, cause: str = "", **typed: Any) -> None:
    hit = book_of(play).hit
    for victim in who:
        _strike(play, victim, amount, cause, _values(hit.options if hit else {}, typed), None)


def _heal(play: FilePlay, /, who: list[FileCharacter], amount: int, **typed: Any) -> None:
    heal = book_of(play).heal
    for patient in who:
        run = Run(sheet(play, patient), _values(heal.options if heal else {}, typed), "heal")
        run.heal(amount)
        gained = run("gained") if book_of(play).main else amount
        commit(play, patient, run, f"{patient.name} heals {gained}", tone="good")


def _perform(
    name: str,
    play: FilePlay,
    /,
    who: list[FileCharacter],
    by: FileCharacter | None = None,
    cause: str = "",
    **typed: Any,
) -> None:
    command = book_of(play).commands[name]
    entries = command.args | command.options
    for character in who:
        before, given = sheet(play, character), _values(entries, typed)
        helper = by and aid.choose(play, by, [], character)
        if not helper and command.helper in before.book.rolls:
            helper = next(iter(_helpers(play, character, command.helper)), (None,))[0]
        defaults = {each: before.default_of(entry) for each, entry in entries.items()}
        run = Run(before, defaults | given | helped_by(play, helper), f"commands.{name}")
        run.play(command.do)
        heading = f"{character.name}, {command.label or name.replace('-', ' ')}{_told(given)}"
        commit(play, character, run, heading, cause, helper if by or run.asks else None)


def _helpers(play: FilePlay, patient: FileCharacter, roll: str) -> list[tuple[FileCharacter, Fraction]]:
    """The able and free of the party who are with them, with the best odds first, and the patient last."""
    found = []
    for helper in play.cast.at(patient.place):
        if not (helper.npc or aid.unavailable(play, helper)):
            try:
                rolled = attempt(sheet(play, patient), Ask(roll, frozenset(helped_by(play, helper).items())))
                found.append((helper, rolled.chance(lambda result: result.passes)))
            except Refusal:
                found.append((helper, Fraction(0)))
    return sorted(found, key=lambda each: (each[0] is patient, -each[1]))


def _offer_helpers(roll: str, play: FilePlay, given: Given) -> Offer:
    found = _helpers(play, given["who"][0], roll)
    return Offer(found[0][0].name if found else "", [(each.name, percent(chance)) for each, chance in found])


def _require(command: format.Command, play: FilePlay, given: Given) -> None:
    for character in given["who"]:
        if command.when and not command.when(sheet(play, character)):
            raise Refusal(f"{character.name} {command.otherwise.rstrip('.')}.")


def _arguments(kind: type[A], entries: Mapping[str, Argument]) -> Iterator[A]:
    for name, entry in entries.items():
        required = kind is Arg and entry.default is None
        offer = offering(constant(entry), entry.help) if required or entry.ask else None
        yield kind(spelled(name), reader(entry), entry.title(name), required, entry.ask, offer)


def of(book: Book) -> Iterator[Command]:
    label = book.pools[book.main].title(book.main) if book.main else "Amount"
    if book.main or book.hit:
        hit = book.hit or format.Hit.model_construct()
        options = _arguments(Option, hit.options)
        declared = hit_command(hit.help or "Damage", hit.label or "Damage", *options)(_hit)
        yield declared
        if hit.options:
            args = tuple(replace(arg, asked=True) if arg is CAUSE else arg for arg in declared.args)
            help = "The same as hit, with a prompt that asks for the cause and offers the options"
            yield replace(declared, name="attack", help=help, args=args, key="a", label="attack", menu=True, aliases=())
    if book.main or book.heal:
        heal = book.heal or format.Shift.model_construct()
        yield heal_command(heal.help or f"Give back {label}", heal.label or label, *_arguments(Option, heal.options))(
            _heal
        )
    letters = {command.key for command in book.commands.values()}
    for name, command in book.commands.items():
        free = (each for each in name + ascii_letters if each.isalpha() and each not in letters)
        letter = command.key or ("" if name == "stabilize" else next(free, ""))
        letters.add(letter)
        args = (WHO, *_arguments(Arg, command.args), *[CAUSE] * command.cause, *_arguments(Option, command.options))
        if command.helper:
            is_rolled = command.helper in book.rolls
            offer = partial(_offer_helpers, command.helper) if is_rolled else None
            args += (Option("by", Who(many=False), "By whom", asked=is_rolled, offer=offer),)
        yield Command(
            name,
            command.help or command.title(name),
            args,
            partial(_perform, name),
            "Fight",
            key="S, m s" if name == "stabilize" else letter and f"x {letter}",
            label=name if name == "stabilize" else "",
            guard=partial(_require, command),
            menu=any(not each.ask for each in command.options.values()),
        )
