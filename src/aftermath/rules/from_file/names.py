"""The names that a file declares, gathered first so that each use of one can be checked where it stands."""

import keyword
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any

from aftermath.engine.text import did_you_mean, excerpt
from aftermath.rules.from_file.expressions import Expression

# What the engine tells of any character.
FACTS = ("npc", "tags", "no_food", "no_water")
# What a roll gives, and a blow or a healing.
THROWN = ("roll", "total", "margin")
MOVED = ("amount", "lost", "overflow", "gained", "tick")
_MOST_SUGGESTIONS = 100
_RESERVED = {
    *(*FACTS, *THROWN, *MOVED, "face", "base", "true", "false", "min", "max", "abs", "others", "who", "by", "public"),
    *("name", "age", "initiative", "init", "hidden", "side", "alias", "status", "place", "camp", "cause", "fields"),
    *("state", "death_chance", "template", "encounter", "count", "play"),
}


def key(name: str) -> str:
    """As an expression and the JSON status spell it."""
    return name.replace("-", "_")


def tables_in(raw: object) -> dict[str, Any]:
    return raw if isinstance(raw, dict) else {}


def _tables(raw: object) -> Iterator[dict[str, Any]]:
    """Every table, at any depth."""
    if isinstance(raw, dict):
        yield raw
    for inner in raw.values() if isinstance(raw, dict) else raw if isinstance(raw, list) else ():
        yield from _tables(inner)


class Names:
    def __init__(self, raw: dict[str, Any]) -> None:
        def keys(*sections: str) -> dict[str, Any]:
            return {key(name): entry for each in sections for name, entry in tables_in(raw.get(each)).items()}

        def inner(*sections: str) -> dict[str, Any]:
            found = (tables_in(table.get(each)) for table in tables for each in sections)
            return {key(name): entry for table in found for name, entry in table.items()}

        self.raw, tables = raw, list(_tables(raw))
        switched = [name for name, state in keys("states").items() if "when" not in tables_in(state)]
        self.stored = {*keys("fields", "pools"), *switched, *(f"max_{name}" for name in keys("pools"))}
        self.of_sheet = {*self.stored, *keys("derived", "states", "settings"), *FACTS}
        self.of_rule = {*self.of_sheet, *inner("let", "args", "options", "counts"), *THROWN, *MOVED}
        self.of_rule |= {f"helper_{name}" for name in self.of_sheet}
        self._entries = keys("fields", "settings") | inner("args", "options")
        self._arguments = [table for each in tables for part in ("args", "options") if (table := each.get(part))]
        # For each key that its table does not take: the spelling that was likely meant.
        self.near: dict[str, str] = {}
        self._suggestions = iter(range(_MOST_SUGGESTIONS))

    def suggest(self, word: str, known: Iterable[str]) -> str:
        """Each takes a while, so only the first mistakes get one."""
        return "" if next(self._suggestions, None) is None else did_you_mean(word, known)

    def choices(self, name: str) -> list[str]:
        """Of every field, setting and argument of this name."""
        entries = [self._entries.get(name), *(tables_in(each).get(name.replace("_", "-")) for each in self._arguments)]
        found = (tables_in(entry).get("choices") for entry in entries)
        found = (
            tables_in(self._entries.get(key(each))).get("choices") if isinstance(each, str) else each for each in found
        )
        return [str(word) for each in found if isinstance(each, list) for word in each]

    def vet(self, expression: Expression, known: Collection[str]) -> None:
        mistakes = []
        for name in sorted(expression.names):
            if name not in known:
                mistakes.append(self._unknown(name, expression, known))
            elif choices := self.choices(name):
                wrong = [word for word in expression.words_compared_with(name) if word not in choices]
                mistakes += [f"{name} is never '{excerpt(word)}'.{self.suggest(word, choices)}" for word in wrong]
        if mistakes:
            raise ValueError(" ".join(dict.fromkeys(mistakes)))

    def _unknown(self, name: str, expression: Expression, known: Collection[str]) -> str:
        for spelled in re.findall(r"\w+(?:-\w+)+", expression.text):
            if key(spelled) in known and name in spelled.split("-"):
                return f"In an expression, write {key(spelled)} for {spelled}."
        if name in self.of_rule:
            return f"{name} is known only while a rule is played. Here, use what is on the sheet."
        return f"Nothing is called {name}.{self.suggest(name, known)}"

    def require(self, name: str, section: str) -> str:
        known = tables_in(self.raw.get(section))
        if name not in known:
            raise ValueError(f"There is no {excerpt(name)} under [{section}].{self.suggest(name, known)}")
        return name


def plain(name: str) -> str:
    if not re.fullmatch(r"[a-z][a-z0-9]*([-_][a-z0-9]+)*", name) or len(name) > 40:
        raise ValueError("A name has up to 40 small letters, digits and hyphens, and begins with a letter.")
    return name


def of_a_value(name: str) -> str:
    """Gives its `key`."""
    if key(plain(name)) in _RESERVED or keyword.iskeyword(name) or key(name).startswith(("max_", "helper_")):
        raise ValueError(f"The name {name} has a meaning already. Choose another.")
    return key(name)
