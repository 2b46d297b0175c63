"""The subcommand that reads one line after another."""

import io
import signal
import sys
from contextlib import suppress
from importlib import import_module

import typer

from aftermath import signals
from aftermath.cli import saving
from aftermath.cli.lines import help_for, report
from aftermath.cli.options import CampaignName, open_table, show
from aftermath.engine.refusal import Refusal
from aftermath.reports import status
from aftermath.store.backups import background
from aftermath.table import Table

commands = typer.Typer()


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
    if saving.is_saved() and not background.is_short(table.path):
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
    elif helped := help_for(table, line):
        show(helped)
    else:
        with signals.held():
            outcome = table.submit(line, on_screen=True)
            saving.back_up(table.path)
        report(table, outcome)
