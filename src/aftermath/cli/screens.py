"""Subcommands that open a full screen: the GM's, or the players'."""

from typing import Annotated

import typer

from aftermath import rules
from aftermath.cli.options import CampaignName, System, campaign_names, open_table, show

commands = typer.Typer()


def default(
    context: typer.Context,
    campaign: CampaignName = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version and exit.")] = False,
) -> None:
    if version:
        from importlib.metadata import version as installed

        print(f"aftermath {installed('aftermath-tracker')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        open_campaign(campaign)
    elif campaign:
        raise typer.BadParameter(f"put it after the command: aftermath {context.invoked_subcommand} -c NAME")


@commands.command("open")
def open_campaign(
    name: Annotated[str | None, typer.Argument(autocompletion=campaign_names)] = None, campaign: CampaignName = None
) -> None:
    """Open a campaign; by default, the last one."""
    from aftermath.tui.terminal import launch

    launch.campaign(name or campaign)


@commands.command()
def demo(system: System = rules.DEFAULT_SYSTEM) -> None:
    """Open a throwaway campaign with a past, in the middle of a fight."""
    from aftermath.tui.terminal import launch

    launch.demo(system)


@commands.command()
def players(
    campaign: CampaignName = None, once: Annotated[bool, typer.Option("--once", help="Print it and exit.")] = False
) -> None:
    """The players' live view: read-only, and with none of the GM's secrets."""
    if once:
        from aftermath.reports.players import as_text, look

        with open_table(campaign) as table:
            show(as_text(look(table)))
    else:
        from aftermath.tui.terminal import launch

        launch.players(campaign)
