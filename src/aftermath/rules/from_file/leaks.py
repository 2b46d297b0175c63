"""Checking that the text which the players read names nothing that the file keeps from them."""

from collections.abc import Iterator

from aftermath.engine.text import listed
from aftermath.rules.from_file.expressions import Expression, Text
from aftermath.rules.from_file.format import Book, Choice, Effect, Entry, Roll, Shown, State, Timer
from aftermath.rules.from_file.parts import Mistake, Placed, key, spelled


def leaks(book: Book) -> Iterator[Mistake]:
    """A number that is worked out from a secret may be shown. Words stay secret wherever they are copied."""
    declared: list[tuple[str, Shown | State]] = [*book.pools.items(), *book.fields.items(), *book.states.items()]
    public = {book.main, *(name for name, part in declared if part.public)}
    words = {"tags", *(key(each.name) for each in book.entries if _holds_secret_words(each))}
    copies = [*_copies(book)]
    while more := {name for name, source in copies if _secrets(source.copied, words)} - words - public:
        words |= more
    for name, source in copies:
        if name in public and (shown := _secrets(source.copied, words)):
            yield source.path, f"The players read {spelled(name)}, so {_remedy(shown)}"
    secrets = words | ({name for name, _ in declared} - public)
    for text in (text for part in book.contents for text in _read_by_players(part) if text):
        if shown := _secrets({name for each in text.expressions for name in each.copied}, secrets):
            yield text.path, f"The players read this, so {_remedy(shown)}"


def _holds_secret_words(entry: Entry) -> bool:
    """A word that is picked for one line, or for the whole campaign, is the file's own."""
    is_on_a_sheet = entry.path[0] == "fields"
    return not entry.public and (entry.kind == "text" or (is_on_a_sheet and bool(entry.choices)))


def _secrets(names: set[str], secrets: set[str]) -> list[str]:
    return sorted(name for name in names if name.removeprefix("helper_").removeprefix("max_") in secrets)


def _remedy(secrets: list[str]) -> str:
    names = listed(map(spelled, secrets), "or")
    return f"it can't show {names}. Leave that out, or give public = true to where it comes from."


def _copies(book: Book) -> Iterator[tuple[str, Expression]]:
    """Each name, with each expression that gives it a value."""
    yield from book.derived.items()
    for part in book.contents:
        if isinstance(part, Effect):
            yield from (*part.let.items(), *part.set.items())
        elif isinstance(part, Roll):
            yield from part.let.items()


def _read_by_players(part: Placed) -> list[Text | None]:
    match part:
        case Effect():
            return [part.tell, part.recap, *([part.mark, part.cost, part.kill] if part.public else [])]
        case State(public=True):
            return [part.label, part.reminder, part.needs]
        case Timer(public=True):
            return [part.label]
        case Roll(public=True):
            return [part.label, part.help, *(row.name for row in part.rows)]
        case Choice(public=True):
            return [part.label, part.help, *(row.help for row in getattr(part, "rows", []))]
    return []
