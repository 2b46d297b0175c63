"""What the shell offers on Tab, from the campaign itself."""

import re
from collections.abc import Iterable

import typer

from aftermath.cli.options import open_table
from aftermath.engine.refusal import Refusal
from aftermath.language.completion import complete


def next_word(context: typer.Context, incomplete: str) -> list[str]:
    """The next word of a line for `do`."""
    try:
        with open_table(context.params.get("campaign")) as table:
            line = " ".join([*(context.params.get("words") or ()), incomplete])
            return _as_typed(
                (each.line.split(" ", line.count(" "))[-1] for each in complete(table.view, line)), incomplete
            )
    except Refusal:
        return []


def characters(context: typer.Context, incomplete: str) -> list[str]:
    try:
        with open_table(context.params.get("campaign")) as table:
            return _as_typed((member.name for member in table.past.members()), incomplete)
    except Refusal:
        return []


def _as_typed(words: Iterable[str], incomplete: str) -> list[str]:
    """Names match without their spaces or case, so they need no quotes. Those that still would are not offered."""
    plain = (word for word in (re.sub(r'[\s"]', "", word) for word in words) if re.fullmatch(r"[\w,=@.-]+", word))
    return [incomplete + word[len(incomplete) :] for word in plain if word.lower().startswith(incomplete.lower())]
