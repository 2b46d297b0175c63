"""Subcommands about the files themselves: backups, restoring, and where everything lives."""

from datetime import datetime
from textwrap import shorten
from typing import Annotated

import typer

from aftermath import rules, signals
from aftermath.cli import saving
from aftermath.cli.options import CampaignName, show, try_out
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import masked, plural
from aftermath.reports import status
from aftermath.store import library, paths
from aftermath.store.backups import backups
from aftermath.store.userfiles import recaps

commands = typer.Typer()


@commands.command("backups")
def list_backups(campaign: CampaignName = None) -> None:
    """List the campaign's backups, newest first."""
    path = library.find(campaign, or_deleted=True)
    rows = [[str(number), _when(backup), _contents(backup)] for number, backup in enumerate(backups.of(path), 1)]
    ending = f"They are in {paths.backups_of(path)}. Bring one back with aftermath restore N."
    show([*status.aligned(rows), ending] if rows else ["There is no backup yet. The next step makes one."])


@commands.command()
def restore(
    number: Annotated[int | None, typer.Argument(metavar="[N]", help="Its number in aftermath backups.")] = None,
    campaign: CampaignName = None,
) -> None:
    """Bring back a backup; by default, the newest. What it replaces is kept."""
    from aftermath.store.backups import restoring

    path = library.find(campaign, or_deleted=True)
    with signals.held():
        restored = restoring.restore(path, number, try_out)
        saving.saved.set()
    if restored.passed_over:
        print(f"Passed over {plural(restored.passed_over, 'newer backup')} that can't be read.")
    if restored.salvaged == restored.backup:
        print("Added every later step that is still whole.")
    print(f"Restored {restored.name} as it was at {_when(restored.backup)}, {_step(*restored.last_step)}")
    numbers = {backup.path: number for number, backup in enumerate(backups.of(path), 1)}
    if restored.salvaged and restored.salvaged != restored.backup and restored.salvaged.path in numbers:
        print(f"What could be read of the file that it replaced is now backup {numbers[restored.salvaged.path]}.")
    if restored.kept in numbers:
        print(f"What it replaced is now backup {numbers[restored.kept]}.")
    elif restored.kept:
        print(f"The unreadable file that it replaced is kept as {restored.kept}")


@commands.command("paths")
def show_paths(campaign: CampaignName = None) -> None:
    """Print where the files live."""
    path = library.find(campaign, or_deleted=True) if campaign else library.last()
    places = [
        *([("Campaign", path), ("Its backups", paths.backups_of(path))] if path else []),
        ("All campaigns", paths.campaigns_folder()),
        ("All backups", paths.backups_folder()),
        ("Saved recaps", recaps.folder()),
        ("Settings, themes, keys", paths.config_folder()),
        *((f"Prepared for {title}", paths.prepared_folder(system)) for system, title in rules.SYSTEMS.items()),
        ("Bug reports", paths.fault_log()),
    ]
    show(status.aligned([[label, str(place)] for label, place in places]))


def _when(backup: backups.Backup) -> str:
    return f"{datetime.fromtimestamp(backup.saved):%Y-%m-%d %H:%M}"


def _contents(backup: backups.Backup) -> str:
    try:
        step = _step(*backups.last_step(backup))
    except Refusal:
        step = "(unreadable)"
    return f"{step} ({backup.occasion.replace('-', ' ')})" if backup.occasion else step


def _step(number: int, summary: str) -> str:
    return f"step {number:,}: {shorten(masked(summary), 70, placeholder='…')}" if number else "before the first step"
