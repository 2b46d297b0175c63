"""A file's fields and pools, as `add`, `set`, templates and rosters take them."""

from typing import Any

from aftermath.engine.declare.arguments import Field, PoolField
from aftermath.engine.declare.values import OutOf, filled
from aftermath.engine.frozen import frozen
from aftermath.rules.from_file.format import Book, Shown
from aftermath.rules.from_file.parts import spelled
from aftermath.rules.from_file.sheet import FileCharacter, sheet_of
from aftermath.rules.from_file.typed import DieSize, OutOfOrDice, SoManyDice, as_typed, as_value, constant, reader


@frozen
class FileField(Field):
    book: Book = Book()

    def put(self, character: FileCharacter, value: Any, new: bool) -> None:
        character.values[self.keyword] = as_value(self.book.stored[self.keyword], value)

    def typed(self, character: FileCharacter, unharmed: bool = False) -> str | None:
        if unharmed and (self.book.stored[self.keyword].temporary or self.keyword not in character.values):
            return None
        return as_typed(sheet_of(self.book, character).shown(self.keyword))


@frozen
class FilePool(PoolField):
    book: Book = Book()

    def put(self, character: FileCharacter, value: Any, new: bool) -> None:
        name, values = self.keyword, character.values
        pool = self.book.pools[name]
        if isinstance(value, SoManyDice):
            values[pool.die], value = value.sides, value.level
        base = None if new else sheet_of(self.book, character).base(name)
        if not pool.is_typed or (value == (0, None) and not base and name != self.book.main):
            values[name] = value.value
            values |= {f"max_{name}": 0} if pool.is_typed else {}
        else:
            values[name], values[f"max_{name}"] = filled(self.name.title(), value, base)

    def typed(self, character: FileCharacter, unharmed: bool = False) -> str | None:
        values, name = sheet_of(self.book, character), self.keyword
        if not self.book.pools[name].is_typed:
            return None if unharmed else str(values.shown(name))
        base = values.base(name)
        return f"{base if unharmed else values.shown(name)}/{base}" if base else "0"


def of(book: Book) -> tuple[Field, ...]:
    def declared(entry: Shown, default: str) -> dict[str, Any]:
        return {
            "help": ". ".join(filter(None, (entry.title, entry.help))),
            "aliases": tuple(map(spelled, entry.aliases)),
            "asked": entry.ask,
            "default": default,
            "is_secret": entry.column or not entry.public,
            "label": entry.title,
            "book": book,
        }

    pools = (
        FilePool(
            spelled(name),
            OutOfOrDice() if pool.die else OutOf(),
            required=pool.is_typed and pool.default is None,
            **declared(pool, str(pool.default or "")),
        )
        for name, pool in book.pools.items()
    )
    sizes = {pool.die for pool in book.pools.values()}
    fields = (
        FileField(
            spelled(name),
            DieSize(field.least, field.most) if name in sizes else reader(field),
            required=field.required,
            **declared(field, constant(field)),
        )
        for name, field in book.stored.items()
        if not field.internal
    )
    return (*pools, *fields)
