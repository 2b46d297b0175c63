"""Subcommands that apply lines of the table language."""

import io
import json
import signal
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from aftermath import signals
from aftermath.cli import completion, saving
from aftermath.cli.options import AsJson, CampaignName, Encoding, open_table, show
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import quote
from aftermath.language.tokens import Token
from aftermath.reports import reference, status
from aftermath.store.backups import background
from aftermath.store.userfiles import textfiles
from aftermath.table import Receipt, Table

commands = typer.Typer()
_LONG_FIX = 600


@commands.command(context_settings={"ignore_unknown_options": True})
def do(
    words: Annotated[list[str], typer.Argument(metavar="LINE...", autocompletion=completion.next_word)],
    campaign: CampaignName = None,
    as_json: AsJson = False,
) -> None:
    """Apply one line, and print what happened. Try: aftermath do help"""
    line = words[0] if len(words) == 1 else " ".join(map(_requote, words))
    with open_table(campaign) as table:
        if helped := _help_for(table, line):
            show(helped)
            return
        table.progress = _show_progress
        with saving.step(table.path):
            try:
                outcome = table.submit(line)
            except Refusal as refusal:
                raise refusal.about(line) from None
        report(table, outcome, as_json)


@commands.command()
def run(
    file: Annotated[
        Path, typer.Argument(help="A file of lines, or - for standard input.", allow_dash=True, readable=False)
    ],
    campaign: CampaignName = None,
    as_json: AsJson = False,
    encoding: Encoding = None,
) -> None:
    """Apply a file of lines, all or nothing. Each line is its own undo step."""
    piped = str(file) == "-"
    text = textfiles.decode(sys.stdin.buffer, "Standard input", encoding) if piped else textfiles.read(file, encoding)
    with open_table(campaign) as table:
        with saving.step(table.path):
            outcome = table.run(_until_interrupted(text.split("\n")))
        report(table, outcome, as_json)


@commands.command()
def shell(campaign: CampaignName = None) -> None:
    """A plain line-by-line prompt, for screen readers and bare terminals."""
    # Importing it gives input() editing and history. Windows has none, since its console does both.
    with suppress(ImportError):
        import_module("readline")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    with open_table(campaign) as table:
        show([*status.as_text(table), "Type a line, or status, help or quit."])
        try:
            while (line := _ask()) is not None and line.casefold() not in ("quit", "exit", "q"):
                try:
                    _answer(table, line)
                except Refusal as refusal:
                    print(refusal)
        finally:
            _leave(table)


def _leave(table: Table) -> None:
    if alarm := table.take_alarm(closing=True):
        print(alarm)
    # In a long campaign, not every line was backed up.
    if saving.saved.is_set() and not background.is_short(table.path):
        saving.back_up(table.path, last=True)


def _ask() -> str | None:
    try:
        return input("> ").strip()
    except (EOFError, KeyboardInterrupt):
        # Ctrl+C at the prompt is one of the ways to quit.
        if signals.received() not in (None, signal.SIGINT):
            raise KeyboardInterrupt from None
        print()
        return None


def _answer(table: Table, line: str) -> None:
    if "\ufffd" in line:
        raise Refusal("That line is not UTF-8. For a file in another encoding, use aftermath run FILE.")
    if line.casefold() == "status":
        table.refresh()
        show(status.as_text(table))
        if alarm := table.take_alarm():
            print(alarm)
    elif helped := _help_for(table, line):
        show(helped)
    else:
        with saving.step(table.path):
            outcome = table.submit(line, on_screen=True)
        report(table, outcome)


def _show_progress(done: int, total: int) -> None:
    """Of a long fix. It is a safe place to be interrupted, as nothing is saved yet."""
    signals.interrupt()
    if total > _LONG_FIX and (done % 100 == 0 or done == total) and sys.stderr.isatty():
        text = f"Playing the later steps again: {done / total:.0%}"
        print(" " * len(text) if done == total else text, end="\r", file=sys.stderr, flush=True)


def _until_interrupted(lines: list[str]) -> Iterator[str]:
    """Between two lines is the one place where a script is sure to be dropped whole."""
    for line in lines:
        signals.interrupt()
        yield line


def _help_for(table: Table, line: str) -> list[str]:
    word, _, name = line.partition(" ")
    return reference.help_text(table.game, name) if word.casefold() in ("help", "?") else []


def _requote(word: str) -> str:
    """The shell has taken the quotes off. Put them back around whatever holds a space."""
    if " " not in word or '"' in word:
        return word
    if option := Token(word).option:
        return f"{option[0]}={quote(option[1].raw)}"
    if word.startswith("@"):
        return "@" + quote(word.removeprefix("@"))
    return quote(word)


def report(table: Table, outcome: Receipt, as_json: bool = False) -> None:
    if as_json:
        print(json.dumps(status.as_data(table, outcome.lines)))
    else:
        show(outcome.lines + status.owed_lines(table.view))
