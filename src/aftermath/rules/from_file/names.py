"""Checking each name where it is used: that it is declared, and that it has a value there."""

import keyword
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator

from aftermath.engine.text import did_you_mean, excerpt
from aftermath.rules.from_file.expressions import Expression, Text
from aftermath.rules.from_file.format import THROWN, Book, Command, Effect, Pool, Roll
from aftermath.rules.from_file.parts import MOST_SUGGESTIONS, Mistake, Part, Placed, key, spelled

# What the engine tells of any character.
FACTS = ("npc", "asleep", "tags", "no_food", "no_water")
_MOVED = {"hit": {"amount", "lost", "overflow", "tick"}, "heal": {"amount", "gained"}}
RESERVED = {
    *(*FACTS, *THROWN, *_MOVED["hit"], "gained", "face", "base", "true", "false", "min", "max", "abs", "others", "who"),
    *("by", "public", "name", "age", "initiative", "init", "hidden", "side", "alias", "status", "place", "camp"),
    *("cause", "fields", "state", "death_chance", "template", "encounter", "count", "play"),
}
# The keys that name a rule, and its section.
_CALLS = {
    "rule": "rules",
    "table": "tables",
    "roll": "rolls",
    "choose": "choices",
    "start": "timers",
    "helper": "rolls",
}
_QUOTES = " If it is a word, put it in single quotes too."
_LOCALS = ("let", "counts", "args", "options")


def is_reserved(name: str) -> bool:
    return name in RESERVED or keyword.iskeyword(name) or name.startswith(("max_", "helper_"))


class Names:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.stored = {*book.stored, *book.pools, *(f"max_{name}" for name in book.pools)}
        self.of_sheet = {*self.stored, *book.derived, *book.states, *book.settings, *FACTS}
        self._suggestions = iter(range(MOST_SUGGESTIONS))
        # By rule: the names that it gives a value, and the rules that pass theirs on to it.
        self._gives = defaultdict(set, {where: set(names) for where, names in _MOVED.items()})
        self._callers: dict[str, set[str]] = defaultdict(set)
        helper_names = {f"helper_{name}" for name in self.of_sheet}
        for part in book.contents:
            gives = self._gives[part.where]
            gives.update(*(vars(part).get(each, ()) for each in _LOCALS), THROWN * isinstance(part, Roll))
            if isinstance(part, Command) and part.helper:
                gives |= helper_names
            for each in ("rule", "table", "roll", "choose") if isinstance(part, Effect) else ():
                self._callers[f"{_CALLS[each]}.{getattr(part, each)}"].add(part.where)
        self._given_somewhere = helper_names.union(THROWN, *self._gives.values())
        self._given = {where: self._given_to(where) for where in list(self._gives)}

    def _given_to(self, where: str) -> set[str]:
        sources, found = [where], {where}
        for source in sources:
            sources += self._callers[source] - found
            found |= self._callers[source]
        given = set().union(*(self._gives[source] for source in sources))
        return given.difference(THROWN) if where.startswith("choices") else given

    def mistakes(self, part: Placed) -> Iterator[Mistake]:
        if isinstance(part, Expression | Text):
            expressions = part.expressions if isinstance(part, Text) else [part]
            if found := dict.fromkeys(each for expression in expressions for each in self._misread(expression, part)):
                yield part.path, " ".join(found)
        for attribute, value in vars(part).items() if isinstance(part, Part) else ():
            path = (*part.path, attribute)
            if attribute in _CALLS and isinstance(value, str):
                if value not in (known := getattr(self.book, _CALLS[attribute])):
                    yield path, f"There is no {excerpt(value)} under [{_CALLS[attribute]}].{self._near(value, known)}"
            elif attribute in ("set", "change", "die"):
                for name in {*([value] if isinstance(part, Pool) else value)} - self.stored:
                    why = f"{name} is no field, pool or state without a when, so it can't be changed."
                    yield (*path, spelled(name)), why + self._near(name, self.stored)
            elif attribute in _LOCALS:
                for name in value:
                    if name in self.of_sheet:
                        yield path, f"{name} is on the sheet already. Choose another name, or change it with set."
                    elif is_reserved(name) and name != "amount":
                        yield path, f"The name {name} has a meaning already. Choose another."

    def _known_at(self, place: Placed) -> Collection[str]:
        """An effect reads what its rule is given, and so does any key of a roll, a table or a choice."""
        path = place.path
        if path[0] in ("rolls", "tables", "choices", "hit") or int in map(type, path):
            return self.of_sheet.union(self._given[place.where], ["face"] * ("counts" in path))
        return self.of_sheet.union(["base"] * (path[-1] == "max"))

    def _misread(self, expression: Expression, place: Placed) -> Iterator[str]:
        try:
            names, known = sorted(expression.names), self._known_at(place)
        except ValueError as error:
            yield str(error)
            return
        for name in names:
            if name in known:
                yield from self._never(name, expression.words_compared_with(name))
            elif hyphenated := [
                each
                for each in re.findall(r"\w+(?:-\w+)+", expression.text)
                if key(each) in known and name in each.split("-")
            ]:
                yield f"In an expression, write {key(hyphenated[0])} for {hyphenated[0]}."
            elif name in self._given_somewhere:
                yield f"{name} is known only while a rule is played that is given it, and it has no value here."
            else:
                yield f"Nothing is called {name}.{self._near(name, known) or _QUOTES * (name == expression.text)}"

    def _never(self, name: str, words: list[str]) -> Iterator[str]:
        """A name that is not declared with its kind may be any word, but for a number in quotes."""
        entries = [entry for entry in self.book.entries if key(entry.name) == name] if words else []
        choices = [word for entry in entries for word in entry.choices]
        for word in () if any(entry.kind == "text" for entry in entries) else words:
            if word not in choices and (entries or word.isdigit()):
                advice = self._near(word, choices) if choices else " Write a number, true or false with no quotes."
                yield f"{name} is never '{excerpt(word)}'.{advice}"

    def _near(self, word: str, known: Iterable[str]) -> str:
        return "" if next(self._suggestions, None) is None else did_you_mean(word, known)
