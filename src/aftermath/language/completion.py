"""What could come next on a line that is being typed."""

from collections.abc import Iterable
from typing import NamedTuple

from aftermath.engine.characters import own_fields
from aftermath.engine.declare.arguments import Arg, Command
from aftermath.engine.declare.values import GROUPS
from aftermath.engine.declare.who import Who
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.settings import rule
from aftermath.engine.text import fold, printable, quote, slug
from aftermath.language.parser import read_so_far
from aftermath.language.tokens import Token, split


class Completion(NamedTuple):
    word: str
    # The whole line with this word completed.
    line: str


def command_of(play: Play, line: str) -> Command | None:
    words = line.split(maxsplit=1)
    return play.game.command(slug(words[0])) if words else None


def complete(play: Play, line: str) -> list[Completion]:
    """The best matches first: words that begin as typed, then those that hold its letters in order."""
    tokens = list(split(printable(line)))
    if not tokens or (line[-1].isspace() and tokens[-1].raw.count('"') % 2 == 0 and tokens[-1].raw[-1] != ","):
        tokens.append(Token("", len(line)))
    last = tokens[-1]
    if len(tokens) == 1:
        return _ranked(line, last, (f"{name} " for name in play.game.commands))
    command = command_of(play, line)
    if command is None:
        return []
    command = own_fields.extended(play, command)
    options, places = command.options, command.places
    words = [token for token in tokens[1:-1] if not token.option]
    if places and places[0].sigil and not tokens[1].raw.startswith(places[0].sigil):
        del places[0]
    named = dict(token.option for token in tokens[1:-1] if token.option)
    typed = {place.name: word for place, word in zip(places, words, strict=False)} | named
    if last.option:
        name, value = last.option
        if command is rule and name in play.game.settings:
            return _ranked(line, value, (f"{word} " for word, _ in play.game.settings[name].reads.choices))
        return _values(play, line, value, options[name], command, typed) if name in options else []
    if len(words) < len(places):
        arg = places[len(words)]
        found = _values(play, line, Token(last.raw[len(arg.sigil) :], last.start + len(arg.sigil)), arg, command, typed)
        if found or arg.required:
            return found
    names = play.game.settings if command is rule else options
    return _ranked(line, last, (f"{name}=" for name in names if name not in named))


def _values(
    play: Play, line: str, token: Token, arg: Arg, command: Command, typed: dict[str, Token]
) -> list[Completion]:
    cut = token.raw.rfind(",") + 1
    token = Token(token.raw[cut:], token.start + cut)
    if isinstance(arg.reads, Who):
        names = [character.name for character in play.cast.on_table if character.status in arg.reads.among]
        if arg.reads.among != ("active",) and token.raw:
            names += play.cast.names(fold(token.raw.strip('"'))).values()
        groups = (*GROUPS, *play.cast.places.values()) if arg.reads.many and "active" in arg.reads.among else ()
        return _ranked(line, token, (f"{quote(name)} " for name in dict.fromkeys([*names, *groups])))
    choices = arg.reads.choices
    earlier = command.args[: command.args.index(arg)]
    if arg.offer and all(each.name in typed for each in earlier if each.required):
        try:
            offer = arg.offer(play, read_so_far(play, earlier, typed))
        except Refusal:
            return []
        choices = (offer.choices if offer else ()) or choices
    return _ranked(line, token, (f"{quote(word)} " for word, _ in choices))


def _ranked(line: str, token: Token, words: Iterable[str]) -> list[Completion]:
    typed = fold(token.raw.replace('"', ""))
    begun, scattered = [], []
    for word in words:
        key = fold(word.replace('"', ""))
        letters = iter(key)
        if key.startswith(typed):
            begun.append(word)
        elif all(letter in letters for letter in typed):
            scattered.append(word)
    return [Completion(word.strip(), line[: token.start] + word) for word in begun + scattered]
