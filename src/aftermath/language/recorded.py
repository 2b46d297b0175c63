"""A line as its step keeps it, so that it can be played again after names and numbers have changed."""

from collections.abc import Callable
from typing import Any, NamedTuple

from aftermath.engine.commands.answers import answer_for, owed_by, settle_item
from aftermath.engine.declare.who import Who
from aftermath.engine.game import Game
from aftermath.engine.play import Play
from aftermath.engine.procedures.enrolment import Listed
from aftermath.engine.state.model import Model
from aftermath.engine.state.owed import Owed
from aftermath.engine.text import quote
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
    # What an answer was for, and how many like it were owed ahead of it.
    roll: Roll | None = None
    behind: int = 0
    # Those whom an import brought in.
    roster: list[Listed] = []

    def text(self, game: Game, **changed: str) -> str:
        """As it would be typed, perhaps with other words for some arguments."""
        words = self.words | changed
        command = game.command(self.do)
        if command is None:
            return " ".join([self.do, *words.values()])
        return compose(command, {name: Token(raw) for name, raw in words.items()})

    def call(self, play: Play[Any], now_known_as: Callable[[int], int]) -> Call:
        """Read again, with the names that its characters now have."""
        words = dict(self.words)
        for name, ids in self.ids.items():
            words[name] = _names(play, [now_known_as(id) if isinstance(id, int) else id for id in ids])
        return read_call(play, play.game.commands[self.do], {name: Token(raw) for name, raw in words.items()})

    def item(self, play: Play[Any], roll: Roll) -> Owed | None:
        """What this answer would now be for."""
        alike = [item for item in play.campaign.owed if Roll.of(item) == roll]
        return alike[min(self.behind, len(alike) - 1)] if alike else None


def record(play: Play[Any], call: Call) -> Line:
    """Before the call is applied."""
    if item := _answered(play, call):
        return _answer(play, item, call.typed["answer"].raw)
    words = {name: token.raw for name, token in call.typed.items()}
    ids = {}
    for arg in call.command.args:
        if isinstance(arg.reads, Who) and arg.name in words:
            ids[arg.name] = arg.reads.resolved(play, call.typed[arg.name].parts)
            words[arg.name] = _names(play, ids[arg.name])
    return Line(do=call.command.name, words=words, ids=ids)


def _names(play: Play[Any], ids: list[int | str]) -> str:
    return ",".join(quote(play[id].name if isinstance(id, int) else id) for id in ids)


def _answered(play: Play[Any], call: Call) -> Owed | None:
    if call.command is answer_for:
        return owed_by(play, call.arguments["who"])
    if call.command is settle_item:
        return next((item for item in play.campaign.owed if item.id == call.arguments["id"]), None)
    return None


def _answer(play: Play[Any], item: Owed, answer: str) -> Line:
    roll = Roll.of(item)
    behind = [other.id for other in play.campaign.owed if Roll.of(other) == roll].index(item.id)
    if item.who is not None and owed_by(play, item.roller(play)) is item:
        words = {"who": quote(item.roller(play).name), "answer": answer}
        return Line(do=answer_for.name, words=words, roll=roll, behind=behind)
    return Line(do=settle_item.name, words={"id": str(item.id), "answer": answer}, roll=roll, behind=behind)
