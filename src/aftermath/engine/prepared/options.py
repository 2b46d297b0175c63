"""Reading an entry whose keys are the options of the command that defines one: a poison, a condition."""

from collections.abc import Collection, Sequence
from typing import Any

from aftermath.engine import limits
from aftermath.engine.declare.arguments import Option
from aftermath.engine.prepared.entries import Prepared
from aftermath.engine.refusal import Refusal, noting
from aftermath.engine.text import did_you_mean, excerpt, listed, masked, slug

_MOST_MISTAKES = 20


def read(entry: Prepared, declared: Sequence[Option]) -> dict[str, Any]:
    """Its values by name. The refusal names every mistake."""
    values, mistakes = gather(entry, declared)
    refuse_any(mistakes)
    return values


def gather(entry: Prepared, declared: Sequence[Option]) -> tuple[dict[str, Any], list[str]]:
    """The values that can be read, and what is wrong with the rest."""
    options = {option.name: option for option in declared}
    values: dict[str, Any] = {}
    seen: set[str] = set()
    mistakes: list[str] = []
    for key, text in (dict.fromkeys((part.name for part in entry.parts), "") | dict(entry.values)).items():
        option = options.get(slug(key))
        if len(mistakes) > _MOST_MISTAKES:
            return values, mistakes
        if option is None:
            mistakes.append(unknown("key", key, options))
        elif option.name in seen:
            mistakes.append(f"{option.name} is given twice. Keep one.")
        else:
            seen.add(option.name)
            with noting(mistakes, option.name):
                values[option.name] = option.reads.read(masked(text[: limits.LINE_LENGTH]))
    missing = [name for name, option in options.items() if option.required and name not in seen]
    if missing and not mistakes:
        mistakes.append(f"It needs {listed(missing)}.")
    return values, mistakes


def unknown(what: str, name: str, names: Collection[str]) -> str:
    hint = did_you_mean(excerpt(name), names) or f" Use {listed(names, most=30)}."
    return f"There is no {what} {excerpt(name)}.{hint}"


def refuse_any(mistakes: Sequence[str]) -> None:
    if mistakes:
        more = ["There are more."] if len(mistakes) > _MOST_MISTAKES else []
        raise Refusal(" ".join([*mistakes[:_MOST_MISTAKES], *more]))
