"""Subcommands that make, read and rename campaigns."""

import json
from typing import Annotated

import typer

from aftermath import rules, signals
from aftermath.cli import completion, saving
from aftermath.cli.options import AsJson, CampaignName, System, open_table, show
from aftermath.creation import game_named, new_campaign
from aftermath.engine.declare.who import ANYONE, Who
from aftermath.engine.text import printable
from aftermath.reports import chronicle, status
from aftermath.store import library, paths

commands = typer.Typer()


@commands.command()
def new(name: str, system: System = rules.DEFAULT_SYSTEM) -> None:
    """Create a campaign, and make it the last one."""
    with signals.held():
        path = new_campaign(name, system)
        saving.back_up(path)
    print(f"Created {name} ({game_named(system).title}) at {path}\nType aftermath to open it.")


@commands.command()
def rename(new_name: Annotated[list[str], typer.Argument(metavar="NEW")], campaign: CampaignName = None) -> None:
    """Rename a campaign. Its file and its backups follow."""
    with open_table(campaign) as table:
        name = library.read_name(" ".join(new_name))
        with signals.held():
            path = table.rename(name)
            saving.saved.set()
        print(f"{table.name} is now {name}, at {path}")


@commands.command("list")
def list_campaigns(campaign: CampaignName = None) -> None:
    """List the campaigns with their files. A star marks the last one."""
    last = library.find(campaign) if campaign else library.last()
    rows = [
        ["*" if each.path == last else " ", each.name, each.system or "(unreadable)", str(each.path)]
        for each in library.listings()
    ]
    rows += [
        [" ", each.name, "(deleted)", f"aftermath restore {paths.option_for(each.path)}"] for each in library.deleted()
    ]
    show(status.aligned(rows) or ["There is no campaign yet. Make one with aftermath new NAME."])


@commands.command("status")
def show_status(campaign: CampaignName = None, as_json: AsJson = False) -> None:
    """Print the table."""
    with open_table(campaign) as table:
        show([json.dumps(status.as_data(table))] if as_json else status.as_text(table))


@commands.command()
def history(
    who: Annotated[list[str], typer.Argument(metavar="WHO", autocompletion=completion.characters)],
    campaign: CampaignName = None,
) -> None:
    """Print a character's chronicle."""
    with open_table(campaign) as table:
        characters = Who(among=ANYONE).find(table.view, [printable(" ".join(who))])
        print("\n\n".join("\n".join(chronicle.history(table, character)) for character in characters))
