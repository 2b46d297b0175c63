"""The subcommand for the players' second screen."""

from typing import Annotated

import typer

from aftermath.cli.options import CampaignName, open_table, show

commands = typer.Typer()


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
