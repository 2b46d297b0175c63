"""The options that subcommands share."""

from typing import Annotated

import typer

from aftermath import rules
from aftermath.store import library
from aftermath.table import Table


def campaign_names() -> list[str]:
    return [each.name for each in library.listings()]


CampaignName = Annotated[
    str | None,
    typer.Option(
        "--campaign",
        "-c",
        metavar="NAME",
        help="The campaign; by default, the last one.",
        autocompletion=campaign_names,
    ),
]
System = Annotated[
    str, typer.Option(metavar="S", help=f"One of {', '.join(rules.SYSTEMS)}.", autocompletion=lambda: [*rules.SYSTEMS])
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON status and nothing else.")]


def open_table(name: str | None) -> Table:
    return Table.open(library.find(name))


def show(lines: list[str]) -> None:
    if lines:
        print("\n".join(lines))
