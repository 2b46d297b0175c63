"""A line as its step keeps it, so that it can be played again after names and numbers have changed."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from aftermath.engine.characters import own_fields
from aftermath.engine.characters.enrolment import Listed
from aftermath.engine.declare.arguments import Arg, Counted, named
from aftermath.engine.declare.who import Who
from aftermath.engine.game import Game
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.answers import answer_for, keep_rolling, owed_by, settle_item
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.model import Model
from aftermath.engine.text import quote, shortened
from aftermath.engine.time.waiting import resume
from aftermath.language.parser import Call, compose, read_call
from aftermath.language.tokens import Token


class Roll(NamedTuple):
    """An owed item, by what it is and not by its id."""

    likeness: str
    who: int | None
    about: int | None

    @classmethod
    def of(cls, item: Owed) -> "Roll":
        return cls(item.likeness, item.who, item.about)


class Line(Model):
    do: str
    # Each argument as it was typed, with names in full.
    words: dict[str, str] = {}
    # For each argument that names characters: their ids, and any groups or patterns.
    ids: dict[str, list[int | str]] = {}
    # For each argument that picks things by number: the labels of all that there were to pick from.
    among: dict[str, list[str]] = {}
    # And the chronicle entry of each, if they all have their own.
    entries: dict[str, list[int]] = {}
    # What an answer was for, and how many like it were owed ahead of it.
    roll: Roll | None = None
    behind: int = 0
    # Those whom an import brought in.
    roster: list[Listed] = []
    # The prepared entries that it used: see `UsedPreparations`.
    used: dict[str, str] = {}
    # The minute at which the GM paused the skip that it ran.
    paused_at: int | None = None
    # How many throws its `keep-rolling` made before a fix halted it.
    halted_after: int | None = None
    # The calendar that an import brought in, packed, and the ordinal of its present day.
    calendar: tuple[str, int] | None = None
    # The game that an import brought in, as a campaign keeps it.
    game: str = ""

    @property
    def is_import(self) -> bool:
        return bool(self.roster or self.calendar or self.game)

    @property
    def only_answers(self) -> bool:
        return self.roll is not None or self.do == keep_rolling.name

    @property
    def goes_on(self) -> bool:
        """It carries on what an earlier step began, so its dice may be wanted as soon as that step."""
        return self.only_answers or self.do == resume.name

    def text(self, game: Game, **changed: str) -> str:
        """As it would be typed, perhaps with other words for some arguments."""
        words = self.words | changed
        command = game.command(self.do)
        if command is None:
            return " ".join([self.do, *words.values()])
        return compose(command, {name: Token(raw) for name, raw in words.items()})

    def call(self, play: Play, now_known_as: Callable[[int], int]) -> Call:
        """Read again, with the names that its characters now have, and the numbers that their things now have."""
        if self.do not in play.game.commands:
            raise Refusal(f"The game has no command {self.do} there.")
        command = own_fields.extended(play, play.game.commands[self.do])
        typed = {name: Token(raw) for name, raw in self.words.items()}
        for name, ids in self.ids.items():
            typed[name] = Token(_names(play, [now_known_as(id) if isinstance(id, int) else id for id in ids]))
        call = read_call(play, command, typed)
        if not self.among:
            return call
        for arg in command.args:
            if arg.counts and arg.name in self.among:
                now, parts = arg.counts(play, call.arguments), typed[arg.name].parts
                typed[arg.name] = Token(",".join(self._renumbered(arg.name, part, now) for part in parts))
        return read_call(play, command, typed)

    def _renumbered(self, name: str, word: str, things: Sequence[Counted]) -> str:
        """A thing is known by its entry, or else its label, or else its place between the labels that are unchanged."""
        from difflib import SequenceMatcher

        then, now = self.among[name], [thing.label for thing in things]
        if not (word.isdecimal() and 1 <= int(word) <= len(then)):
            return quote(word)
        at = int(word) - 1
        entries = self.entries.get(name, [])
        runs = SequenceMatcher(None, then, now, autojunk=False).get_opcodes()
        alike = [new + at - old for _, old, end, new, stop in runs if old <= at < end and end - old == stop - new]
        alike += [place for place, label in enumerate(now) if label == then[at]]
        places = [place for place, thing in enumerate(things) if entries and thing.entry == entries[at]]
        places += [place for place in alike if things[place].entry not in entries]
        if not places:
            raise Refusal(f"{shortened(then[at], 40)} is no longer there.")
        return str(places[0] + 1)

    def item(self, owed: Sequence[Owed]) -> Owed | None:
        """What it answered, if it is an answer, among the items that were owed then."""
        alike = [item for item in owed if Roll.of(item) == self.roll]
        return alike[self.behind] if self.behind < len(alike) else None


def record(play: Play, call: Call) -> Line:
    """Before the call is applied."""
    if item := _answered(play, call):
        return _answer(play, item, call.typed["answer"].raw)
    words = {name: token.raw for name, token in call.typed.items()}
    line = Line(do=call.command.name, words=words)
    for arg in call.command.args:
        if arg.counts and arg.name not in words and (number := _picked_by_default(play, call, arg)):
            line.words[arg.name] = number
        if isinstance(arg.reads, Who) and arg.name in words:
            line.ids[arg.name] = arg.reads.resolved(play, call.typed[arg.name].parts)
            line.words[arg.name] = _names(play, line.ids[arg.name])
        elif arg.counts and any(part.isdecimal() for part in Token(line.words.get(arg.name, "")).parts):
            things = arg.counts(play, call.arguments)
            line.among[arg.name] = [thing.label for thing in things]
            entries = [thing.entry for thing in things if thing.entry]
            if len(set(entries)) == len(things):
                line.entries[arg.name] = entries
    return line


def _picked_by_default(play: Play, call: Call, arg: Arg) -> str:
    """Where a line leaves out which of several things it means, the number of the one that it gets."""
    offer = arg.offered(play, call.arguments) if len(named(call.arguments)) == 1 else None
    return offer.default if offer and offer.default.isdecimal() else ""


def _names(play: Play, ids: list[int | str]) -> str:
    return ",".join(quote(play[id].name if isinstance(id, int) else id) for id in ids)


def _answered(play: Play, call: Call) -> Owed | None:
    if call.command is answer_for:
        return owed_by(play, call.arguments["who"])
    if call.command is settle_item:
        return next((item for item in play.campaign.owed if item.id == call.arguments["id"]), None)
    return None


def _answer(play: Play, item: Owed, answer: str) -> Line:
    roll = Roll.of(item)
    behind = [other.id for other in play.campaign.owed if Roll.of(other) == roll].index(item.id)
    if item.who is not None and owed_by(play, item.roller(play)) is item:
        words = {"who": quote(item.roller(play).name), "answer": answer}
        return Line(do=answer_for.name, words=words, roll=roll, behind=behind)
    return Line(do=settle_item.name, words={"id": str(item.id), "answer": answer}, roll=roll, behind=behind)
