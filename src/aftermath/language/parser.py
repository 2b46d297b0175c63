"""From a line to a command and its arguments."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import takewhile
from typing import Any

from aftermath.engine import limits
from aftermath.engine.characters import own_fields
from aftermath.engine.declare.adjustments import measure_of
from aftermath.engine.declare.arguments import Arg, Command, Option
from aftermath.engine.declare.values import SIGNS, YES_NO, Duration, Name, Text
from aftermath.engine.declare.who import Who
from aftermath.engine.frozen import frozen
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls import formulas
from aftermath.engine.rolls.answers import settle_item
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.rolls.typed import AS_DICE
from aftermath.engine.text import did_you_mean, fold, listed, printable, quote, slug
from aftermath.language.tokens import Token, split

# The most words that are tried as one name, and as one amount or duration.
_NAME_WORDS = 5
_MEASURE_WORDS = 8


@frozen
class Call:
    command: Command
    arguments: dict[str, Any]
    typed: dict[str, Token]


class Incomplete(Refusal):
    """A required argument is missing. A guided prompt can go on from what was `typed`."""

    def __init__(self, command: Command, missing: Arg, typed: dict[str, Token]) -> None:
        super().__init__(f"{command.name} needs {missing.usage} ({missing.help.lower()}). Type {command.usage}")
        self.command = command
        self.typed = typed


def is_blank(line: str) -> bool:
    return line.strip()[:1] in ("", "#")


def parse(play: Play, line: str, shown: Owed | None = None) -> Call:
    """A bare answer is for the item `shown`, or else for the first."""
    if len(line) > limits.LINE_LENGTH:
        raise Refusal(f"The line is past the limit of {limits.LINE_LENGTH:,} characters.", "Shorten it.")
    line = printable(line.replace("\t", " ").strip())
    if '"' not in line and not line.casefold().startswith("note"):
        # Word processors curl the quotes of a prepared script.
        line = re.sub("[“”]", '"', line)
    first, *tokens = split(line) if line else [Token("")]
    command = play.game.command(slug(first.raw))
    if is_answer(play, line, shown):
        if not play.campaign.owed:
            raise Refusal(f"Nothing is owed, so {line[:40]} answers nothing.")
        return answering(play, shown or play.campaign.owed[0], line)
    if command is None:
        if slug(first.raw) in ("days", "sleep"):
            raise Refusal(f"{play.game.title} has no command {slug(first.raw)}.", "Use wait, as in wait 7d.")
        hint = did_you_mean(first.raw, play.game.commands) or " Type help to list the commands."
        raise Refusal(f"There is no command {first.raw[:40]}.{hint}")
    command = own_fields.extended(play, command)
    if joined := _join_name(play, command, tokens):
        try:
            return read_call(play, command, assign(command, joined, line))
        except Incomplete:
            if play.cast.named(tokens[0].text) is None:
                raise
        except Refusal:
            pass
    return read_call(play, command, assign(command, tokens, line))


def answering(play: Play, item: Owed, answer: str) -> Call:
    return read_call(play, settle_item, {"id": Token(str(item.id)), "answer": Token(answer)})


def compose(command: Command, typed: Mapping[str, Token]) -> str:
    """The line that gives a command these words."""
    declared = {arg.name for arg in command.args}
    words = [command.name]
    for arg in command.args:
        if arg.name in typed:
            words.append((arg.usage if isinstance(arg, Option) else arg.sigil) + typed[arg.name].raw)
    return " ".join(words + [f"{name}={token.raw}" for name, token in typed.items() if name not in declared])


def is_answer(play: Play, line: str, shown: Owed | None = None) -> bool:
    """Whether it is a bare answer, with no command."""
    word, command = slug(line), play.game.command(slug(line.partition(" ")[0]))
    if word in ("roll", "pass", "fail") or re.match(rf"[=+−-]|(?:{AS_DICE})?\d", line):
        return True
    if not play.campaign.owed or (" " in line and command):
        return False
    question = (shown or play.campaign.owed[0]).question(play)
    if command:
        return any(slug(choice) == word for choice, _ in question.choices)
    return question.takes in ("choice", "value") and (" " not in line or word in dict(question.choices))


def _join_name(play: Play, command: Command, tokens: list[Token]) -> list[Token] | None:
    """`hit Bandit 2 5` means Bandit 2, and must never hit someone else for 2."""
    if not command.args or not isinstance(command.args[0].reads, Who) or command.args[0].sigil:
        return None
    if command.args[-1].verbatim and tokens and play.cast.named(tokens[0].raw):
        return None
    words = _bare_words(tokens[:_NAME_WORDS])
    for count in range(len(words), 1, -1):
        name = " ".join(words[:count])
        if play.cast.named(name) or fold(name) in play.cast.places:
            return [Token(f'"{name}"', tokens[0].start), *tokens[count:]]
    return None


def _bare_words(tokens: list[Token]) -> list[str]:
    """The leading words that are neither quoted nor options. A value can run on through them."""
    return [token.raw for token in takewhile(lambda token: '"' not in token.raw and not token.option, tokens)]


def assign(command: Command, tokens: list[Token], line: str) -> dict[str, Token]:
    """Which word is which argument, by name."""
    places = command.places
    typed: dict[str, Token] = {}
    last: Arg | None = None
    while tokens:
        token, taken = tokens[0], 1
        while places and places[0].sigil and not token.raw.startswith(places[0].sigil):
            del places[0]
        if places and places[0].verbatim:
            typed[places[0].name] = Token(line[token.start :], token.start)
            break
        if option := token.option:
            name, value = _option_name(command, option[0]), option[1]
            if name in typed:
                raise Refusal(f"{name}= is given twice.", "Keep one.")
            arg = command.options.get(name, command.others)
            if arg and not any(place.required for place in places):
                taken = _reach(arg, [], [value, *tokens[1:]])
            typed[name], last = _joined([value, *tokens[1:taken]]), None
        elif places:
            before, last = last, places.pop(0)
            if before and measure_of(before.reads) and last.name == "cause":
                _require_plain_cause(typed[before.name], tokens)
            taken = _reach(last, places, tokens)
            typed[last.name] = _joined([Token(token.raw.removeprefix(last.sigil), token.start), *tokens[1:taken]])
        elif last and isinstance(last.reads, Text | Name | Duration):
            typed[last.name] = Token(f"{typed[last.name].raw} {token.raw}")
        elif command.others and not typed:
            raise Refusal(f"{command.name} takes name=value, with no space.", f"Type {token.raw[:40]}= and the value.")
        else:
            raise Refusal(
                f"{token.raw[:40]} is one word too many; put words with spaces in double quotes.",
                f"Type {command.usage}",
            )
        tokens = tokens[taken:]
    return typed


def _require_plain_cause(number: Token, cause: list[Token]) -> None:
    """Part of a sum must not pass for a cause, as in `7 2` or `7 fire + 4 cold`."""
    words = " ".join(_bare_words(cause))
    if re.search(r"\d", number.raw) and (looks_numeric(cause[0].raw) or re.search(r" (\+|plus) \d", words)):
        raise Refusal(
            f"{words[:40]} won't do after {number.text[:20]}. Put the whole sum first, as in 7 + 4 fire and cold, "
            "or put the cause in double quotes."
        )


def looks_numeric(word: str) -> bool:
    """Text that follows an amount needs quotes if it begins like this, or it could be part of the amount."""
    return word[:1].isdecimal() or word.startswith(SIGNS) or formulas.carries_on(word)


def _joined(tokens: list[Token]) -> Token:
    return tokens[0] if len(tokens) == 1 else Token(quote(" ".join(token.raw for token in tokens)), tokens[0].start)


def _reach(arg: Arg, later: list[Arg], tokens: list[Token]) -> int:
    """How many words an argument takes: `7 + 4`, `2 hours`, or the `on fire` of `on fire 3r`."""
    words = _bare_words(tokens)
    if len(words) < 2:
        return 1
    if not (isinstance(arg.reads, Text | Name) and later and measure_of(later[0].reads)):
        return arg.reads.reach(words)
    # A digit where no measure can be read is a slip, and is left for that argument to refuse.
    slips = [at for at, word in enumerate(words) if at and re.match(r"[x×]?\d", word, re.IGNORECASE)]
    return min([measure_begins(later[0], words) or len(words), *slips])


def measure_begins(arg: Arg, words: list[str]) -> int | None:
    """Where the last of some words, but not the first, can be read as this argument."""
    for at in range(max(1, len(words) - _MEASURE_WORDS), len(words)):
        with suppress(Refusal):
            arg.reads.typed(" ".join(words[at:]))
            return at
    return None


def _option_name(command: Command, name: str) -> str:
    names = command.options
    for option in names.values():
        if name == option.name or name in option.aliases:
            return option.name
    if command.others and all(arg.name != name for arg in command.args):
        return name
    hint = did_you_mean(name, names) or (f" It takes {listed(names, most=20)}." if names else f" Type {command.usage}")
    own = f" To make it a field of your own, type field {name[:40]}." if command.sheet else ""
    raise Refusal(f"{command.name} has no option {name[:40]}.{hint}{own}")


def _with_bare_options(command: Command, typed: dict[str, Token]) -> dict[str, Token]:
    """A cause that is nothing but the words of options gives those options."""
    words = [word for word in slug(typed["cause"].text).split("-") if word not in ("damage", "dmg", "loss", "hit")]
    meanings = {}
    for name, option in command.options.items():
        if not option.is_bare or name in typed:
            continue
        if option.reads is YES_NO:
            meanings[name] = name, Token("yes")
        else:
            meanings |= {word: (name, Token(word)) for word, _ in option.reads.choices}
    given = dict(meanings[word] for word in words if word in meanings)
    if not words or len(given) < len(words):
        return typed
    return {name: token for name, token in typed.items() if name != "cause"} | given


def read_call(play: Play, command: Command, typed: dict[str, Token]) -> Call:
    if "cause" in typed:
        typed = _with_bare_options(command, typed)
    arguments: dict[str, Any] = {}
    declared = {arg.name: arg for arg in command.args}
    for name, token in typed.items():
        if name in declared:
            arguments[declared[name].keyword] = read_argument(play, declared[name], token)
        elif command.others:
            arguments.setdefault("others", {})[name] = read_argument(play, command.others, token, name)
    for arg in command.args:
        if arg.required and arg.name not in typed:
            raise Incomplete(command, arg, typed)
    return Call(command, arguments, typed)


def read_so_far(play: Play, args: tuple[Arg, ...], typed: Mapping[str, Token]) -> dict[str, Any]:
    """Those of the arguments that have been typed, by keyword."""
    return {arg.keyword: read_argument(play, arg, typed[arg.name]) for arg in args if arg.name in typed}


def read_argument(play: Play, arg: Arg, token: Token, name: str = "") -> Any:
    if isinstance(arg.reads, Who):
        return arg.reads.find(play, token.parts)
    quoted = re.fullmatch(r'"(?:[^"]|"")*"', token.raw)
    try:
        return arg.reads.typed(token.raw if arg.verbatim and not quoted else token.text)
    except Refusal as refusal:
        label = name or (arg.name if isinstance(arg, Option) else arg.help)
        raise Refusal(f"{label}: {refusal}") from None
