"""The mistakes in a game that no one value shows. A campaign's own game was checked when it was kept."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from itertools import islice, pairwise, product

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import listed
from aftermath.rules.from_file.expressions import LARGEST, Expression, Text
from aftermath.rules.from_file.format import Book, Effect, Entry, Pool, Roll, Shown, Table
from aftermath.rules.from_file.leaks import leaks
from aftermath.rules.from_file.names import Names, is_reserved
from aftermath.rules.from_file.parts import Mistake, Placed, spelled
from aftermath.rules.from_file.values import D66, read_dice, read_minutes

# Each key of an effect or a roll that needs one of some others beside it.
_PARTNERS = {
    "start": ["after"],
    "after": ["start", "mark"],
    "cost": ["mark"],
    "recap": ["tell"],
    "rescue": ["tell"],
    "else_": ["when"],
    "pass_": ["need"],
    "fail": ["need"],
    "under": ["need"],
}
_READERS = {"dice": read_dice, "after": read_minutes}
# What an expression in such a text may stand for.
_SAMPLES = ("2", "", "d6", "2d6", "kh1", "h", "2h")
_MOST_SAMPLED = 400


def mistakes(book: Book, known: list[Mistake], taken: Mapping[str, Collection[str]]) -> Iterator[Mistake]:
    """`taken` has the names of the commands, settings and systems that the rest of Aftermath uses."""
    yield from _clashes(book, taken)
    yield from _circles(book)
    yield from leaks(book)
    # What follows from a value that was left out is no mistake of its own.
    names, flawed = Names(book), {path[:-1] for path, _ in known}
    for part in book.contents:
        yield from names.mistakes(part)
        yield from ((part.path, why) for why in _slips(book, part) if part.path not in flawed)
        if isinstance(part, Roll | Table):
            yield from _gaps(part)


def _slips(book: Book, part: Placed) -> Iterator[str]:
    if isinstance(part, Effect | Roll):
        for name in vars(part).keys() & _PARTNERS:
            if vars(part).keys().isdisjoint(_PARTNERS[name]):
                yield f"{spelled(name)} goes with {listed(_PARTNERS[name], 'or')}."
    if isinstance(part, Text) and (reader := _READERS.get(str(part.path[-1]))):
        yield from _never_read(part, reader)
    if isinstance(part, Effect) and part.after and re.fullmatch(r"\d+d\d+[hm]", part.after.text):
        yield f'"{part.after.text}" may be dice, or begin with days. Write it as "1d6 hours" is, or in one unit.'
    for name, expression in part.set.items() if isinstance(part, Effect) else ():
        if (field := book.fields.get(name)) and field.choices and not _fits(field, expression):
            yield f"{spelled(name)} is never {expression.text}. It is {listed(field.choices, 'or', most=8)}."
    if isinstance(part, Shown) and part.column and not part.public:
        yield "The players see the party's columns. Add public = true, or drop column."
    if isinstance(part, Pool) and (part.default or 0) < 0:
        yield "The default is below 0."
    if isinstance(part, Entry):
        if (part.kind in ("word", "words")) != bool(part.choices):
            yield "choices go with the kinds word and words, and those need them."
        elif part.least > part.most:
            yield "least is above most."
        elif part.default and not _fits(part, part.default):
            yield "The default is not a value that this can have."


def _never_read(text: Text, reader: Callable[[str], object]) -> Iterator[str]:
    """Why it is no dice, or no time, whatever its braces may give."""
    why = ""
    for samples in islice(product(_SAMPLES, repeat=len(text.expressions)), _MOST_SAMPLED):
        try:
            reader(text.filled(samples))
            return
        except ValueError as error:
            why = why or str(error)
    yield why


def _fits(entry: Entry, default: Expression) -> bool:
    """One that is no expression is another mistake."""
    try:
        return bool(default.names) or entry.fitted(value := default(str)) in (value, (value,))
    except (ValueError, Refusal) as error:
        return isinstance(error, ValueError)


def _clashes(book: Book, taken: Mapping[str, Collection[str]]) -> Iterator[Mistake]:
    """Names and keys that are used twice."""
    sections: list[Mapping[str, Placed]] = [book.pools, book.fields, book.derived, book.settings]
    values = [pair for section in sections for pair in section.items()]
    values += [(alias, part) for _, part in values if isinstance(part, Shown) for alias in part.aliases]
    keys = [(command.key, command) for command in book.commands.values() if command.key]
    nights = [("night", rest) for rest in book.rests.values() if rest.night]
    for uses in (values, [*book.rolls.items(), *book.choices.items()], keys, nights):
        first: dict[str, Placed] = {}
        for word, part in uses:
            if first.setdefault(word, part) is not part:
                yield (
                    (*part.path, *["key"] * (uses is keys)),
                    f"{word} is taken by {first[word].where}. Choose another.",
                )
    clashing = [part for name, part in (*values, *book.states.items()) if is_reserved(name)]
    clashing += [part for name, part in book.commands.items() if spelled(name) in taken["commands"]]
    clashing += [part for name, part in book.settings.items() if spelled(name) in taken["settings"]]
    for part in clashing:
        remedy = f"Write it as [{part.path[-1]}]" if part.path[-1] in ("hit", "heal") else "Choose another"
        yield part.path, f"Aftermath has that name already. {remedy}."
    if book.game.system in taken["systems"]:
        yield ("game", "name" if book.game.name else "title"), "Aftermath has that name already. Choose another."


def _circles(book: Book) -> Iterator[Mistake]:
    """Values that are worked out from each other."""
    sources = {name: state.when for name, state in book.states.items()} | book.derived
    sources |= {name: entry.default for name, entry in (book.fields | book.settings).items()}
    sources |= {f"max_{name}": pool.max for name, pool in book.pools.items()}
    reads = {name: {f"max_{name}"} for name in book.pools}
    for name, source in sources.items():
        with suppress(ValueError):
            reads |= {name: source.names} if source else {}
    while True:
        try:
            TopologicalSorter(reads).prepare()
            return
        except CycleError as error:
            circle = error.args[1][::-1]
            name, source = next((name, source) for name in circle if (source := sources.get(name)))
            yield source.path, f"These are worked out from each other, in a circle: {' → '.join(circle)}."
            del reads[name]


def _gaps(table: Roll | Table) -> Iterator[Mistake]:
    """Some row holds each total, unless a `need` tells what else happens. Where all have a range, only one does."""
    rows, has_need = getattr(table, "rows", []), "need" in vars(table)
    if rows and all(row.when for row in rows) and not (has_need and all(row.passes is None for row in rows)):
        yield rows[-1].path, "Every row has a when, so it may be that none fits. End with a row that has none."
    spans = sorted(((row.on, row.path) for row in rows if row.on and not row.when), key=lambda span: span[0].start)
    if has_need or not rows or len(spans) < len(rows):
        return
    dice = None
    with suppress(ValueError):
        dice = read_dice(vars(table)["dice"].text) if "dice" in vars(table) else None
    if dice and vars(table).keys().isdisjoint(("bonus", "counts")):
        lowest, highest = (11, 66) if dice is D66 else (dice.lowest, dice.highest)
        below = range(-LARGEST, min(lowest, spans[0][0].start))
        above = range(max(highest + 1, spans[-1][0].stop), LARGEST)
        spans = [(below, table.path), *spans, (above, spans[-1][1])]
    for (before, _), (after, path) in pairwise(spans):
        gap: Sequence[int] = range(before.stop, after.start)
        if gap := [each for each in gap[:100] if 1 <= each % 10 <= 6] if dice is D66 else gap:
            yield path, f"No row holds {gap[0]}{f' to {gap[-1]}' if gap[1:] else ''}."
        elif before.stop > after.start:
            yield path, f"Two rows hold {max(after.start, before.start)}."
