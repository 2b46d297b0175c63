"""The options that subcommands share, and the campaign that they name."""

import codecs
import sys
from pathlib import Path
from typing import Annotated

import typer

from aftermath import rules
from aftermath.reports import status
from aftermath.store import library, paths
from aftermath.table import Damaged, Table


def campaign_names(incomplete: str) -> list[str]:
    """For the shell to complete. A file's name stands in for one that the shell would need quoted."""
    names = (each.name if each.name.isalnum() else each.path.stem for each in library.listings())
    return [incomplete + name[len(incomplete) :] for name in names if name.lower().startswith(incomplete.lower())]


def _known_encoding(name: str | None) -> str | None:
    try:
        return name and codecs.lookup(name).name.replace("-", "_")
    except (LookupError, ValueError):
        raise typer.BadParameter("there is no such encoding. Try utf-8, cp1250 or mac-roman.") from None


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
    str,
    typer.Option(
        metavar="S",
        help=f"One of {', '.join(rules.SYSTEMS)}, or a game's .toml file.",
        autocompletion=lambda: [*rules.SYSTEMS],
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON status and nothing else.")]
Encoding = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="If the file is not UTF-8, UTF-16 or Windows-1252: cp1250, say.",
        callback=_known_encoding,
    ),
]


def open_table(name: str | None) -> Table:
    path = library.find(name)
    try:
        table = Table.open(path)
    except Damaged as damage:
        if path == library.last():
            raise
        raise Damaged(path, damage.symptom, f" {paths.option_for(path)}") from None
    if alarm := table.take_alarm():
        print(f"Warning: {alarm}", file=sys.stderr)
    return table


def try_out(path: Path) -> None:
    """Refuses a campaign from an export or a backup that its rules can't load."""
    with Table.open(path) as table:
        table.require_readable()
        status.as_data(table)
        status.as_text(table)


def show(lines: list[str]) -> None:
    if lines:
        print("\n".join(lines))
