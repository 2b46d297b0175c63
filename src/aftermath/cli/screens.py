"""Subcommands that open the full-screen app."""

from typing import Annotated

import typer

from aftermath import rules
from aftermath.cli.options import CampaignName, System, campaign_names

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
