"""Subcommands that apply lines of the table language."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from aftermath.cli import completion
from aftermath.cli.options import AsJson, CampaignName, Encoding, back_up, open_table, show
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import quote
from aftermath.language.tokens import Token
from aftermath.reports import reference, status
from aftermath.store import textfiles
from aftermath.table import Outcome, Table

commands = typer.Typer()


@commands.command(context_settings={"ignore_unknown_options": True})
def do(
    words: Annotated[list[str], typer.Argument(metavar="LINE...", autocompletion=completion.next_word)],
    campaign: CampaignName = None,
    as_json: AsJson = False,
) -> None:
    """Apply one line, and print what happened. Try: aftermath do help"""
    line = words[0] if len(words) == 1 else " ".join(map(_requote, words))
    with open_table(campaign) as table:
        if helped := _help(table, line):
            show(helped)
            return
        try:
            outcome = table.submit(line)
        except Refusal as refusal:
            raise refusal.about(line) from None
        _report(table, outcome, as_json)
    back_up(table.file.path)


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
        _report(table, table.run(text.split("\n")), as_json)
    back_up(table.file.path)


@commands.command()
def shell(campaign: CampaignName = None) -> None:
    """A plain line-by-line prompt, for screen readers and bare terminals."""
    with open_table(campaign) as table:
        show([*status.as_text(table), "Type a line, or status, help or quit."])
        while (line := _ask()) is not None and line.casefold() not in ("quit", "exit", "q"):
            try:
                if line.casefold() == "status":
                    table.refresh()
                    show(status.as_text(table))
                elif helped := _help(table, line):
                    show(helped)
                else:
                    _report(table, table.submit(line, on_screen=True))
                    back_up(table.file.path)
            except Refusal as refusal:
                print(refusal)


def _ask() -> str | None:
    try:
        return input("> ").strip()
    except (EOFError, KeyboardInterrupt):
        print()
        return None


def _help(table: Table, line: str) -> list[str]:
    word, _, name = line.partition(" ")
    return reference.help_text(table.game, name) if word.casefold() in ("help", "?") else []


def _requote(word: str) -> str:
    """The shell has taken the quotes off. Put them back around whatever holds a space."""
    if " " not in word or '"' in word:
        return word
    option = Token(word).option
    return (
        f"{option[0]}={quote(option[1].raw)}" if option else "@" * word.startswith("@") + quote(word.removeprefix("@"))
    )


def _report(table: Table, outcome: Outcome, as_json: bool = False) -> None:
    if as_json:
        print(json.dumps(status.as_data(table, outcome.lines)))
    else:
        show(outcome.lines + status.owed_lines(table.view))
