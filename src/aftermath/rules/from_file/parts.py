"""Typed parts from TOML's tables. A value that will not do is noted and left out, so the rest can be checked."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from aftermath.engine.text import did_you_mean, listed

Path = tuple[str | int, ...]
Mistake = tuple[Path, str]

# Each takes a while, so only the first mistakes get one.
MOST_SUGGESTIONS = 100
_WANTED = {
    list: "Give a list here, in square brackets.",
    dict: "Give a table here, as in { name = value }.",
    bool: "Give true or false, with no quotes.",
    str: "Put text in double quotes here.",
}


def key(name: str) -> str:
    """As an expression and the JSON status spell it."""
    return name.replace("-", "_")


def spelled(attribute: str) -> str:
    return attribute.rstrip("_").replace("_", "-")


class Placed:
    """Something that knows where it stands in the file."""

    path: Path = ()

    @property
    def where(self) -> str:
        """The rule that it belongs to: `rolls.death-save`, or `hit`."""
        return ".".join(map(str, self.path[: 1 if self.path[:1] in (("hit",), ("heal",)) else 2]))


class Part(Placed):
    """A table of the file. Its annotations are its keys, and one that has no default is needed."""

    def __init__(self, **values: Any) -> None:
        vars(self).update(values)

    @classmethod
    def completed(cls, raw: dict[str, Any], file: dict[str, Any]) -> dict[str, Any]:
        """With whatever the file leaves implied."""
        return raw


@cache
def keys_of(kind: type) -> dict[str, tuple[str, Any]]:
    """Each key's attribute and type."""
    hints = get_type_hints(kind, include_extras=True)
    return {spelled(name): (name, hint) for name, hint in hints.items() if name not in ("path", "contents")}


def table(raw: object) -> dict[str, Any]:
    return raw if isinstance(raw, dict) else {}


def paths(raw: object, path: Path = ()) -> Iterator[Path]:
    """Of every value, at any depth."""
    yield path
    for step, inner in enumerate(raw) if isinstance(raw, list) else table(raw).items():
        yield from paths(inner, (*path, step))


def require(raw: object, kind: type) -> Any:
    if not isinstance(raw, kind):
        raise ValueError(_WANTED[kind])
    return raw


class Builder:
    """An `Annotated` type is read by its function, which raises a `ValueError` that says what is wrong."""

    def __init__(self, file: dict[str, Any]) -> None:
        self.file = file
        self.mistakes: list[Mistake] = []
        self.built: list[Placed] = []

    def build(self, kind: Any, raw: object, path: Path) -> Any:
        """None if it will not do."""
        try:
            value = self._read(kind, raw, path)
        except ValueError as error:
            self.mistakes.append((path, str(error)))
            return None
        if isinstance(value, Placed):
            value.path = path
            self.built.append(value)
        return value

    def _read(self, kind: Any, raw: object, path: Path) -> Any:
        origin, args = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return args[1](raw)
        if origin is Literal:
            if raw not in args:
                raise ValueError(f"Give {listed(map(str, args), 'or')}.{did_you_mean(str(raw), map(str, args))}")
            return raw
        if origin is list:
            items = (self.build(args[0], each, (*path, at)) for at, each in enumerate(require(raw, list)))
            return [item for item in items if item is not None]
        if origin is dict:
            pairs = (
                (self.build(args[0], name, (*path, name)), self.build(args[1], each, (*path, name)))
                for name, each in require(raw, dict).items()
            )
            return dict(pair for pair in pairs if None not in pair)
        if origin:
            return self._read(args[0], raw, path)
        return self._part(kind, require(raw, dict), path) if issubclass(kind, Part) else require(raw, kind)

    def _part(self, kind: Any, raw: dict[str, Any], path: Path) -> Any:
        part, keys = kind(), keys_of(kind)
        for name, each in kind.completed(raw, self.file).items():
            if name not in keys:
                near = did_you_mean(name, keys) if len(self.mistakes) < MOST_SUGGESTIONS else ""
                self.mistakes.append(((*path, name), f"There is no such key here.{near or f' Use {listed(keys)}.'}"))
            elif (value := self.build(keys[name][1], each, (*path, name))) is not None:
                setattr(part, keys[name][0], value)
        for name, (attribute, _) in keys.items():
            if not (hasattr(kind, attribute) or raw.get(name) or raw.get(name) == 0):
                self.mistakes.append(((*path, name), "This is needed."))
        return part
