"""Subcommands that bring files in and write them out."""

import sys
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Annotated, Literal

import typer

from aftermath import rules, signals
from aftermath.cli import saving
from aftermath.cli.lines import report
from aftermath.cli.options import CampaignName, Encoding, open_table, try_out
from aftermath.engine.refusal import Refusal
from aftermath.rosters.rows import MOST_BYTES, Side
from aftermath.store import paths
from aftermath.store.userfiles import textfiles

commands = typer.Typer()


Format = Literal["json", "markdown", "html", "chat"]
_BY_SUFFIX: dict[str, Format] = {
    ".json": "json",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
}
_SQLITE_HEADER = b"SQLite format 3\0"


@commands.command("import")
def import_file(
    file: Annotated[
        Path,
        typer.Argument(
            help="A roster (CSV, TSV, .xlsx, .ods, Markdown, JSON, TOML), random tables, a game, a calendar from "
            "Fantasy-Calendar or Simple Calendar, or a JSON export.",
            readable=False,
        ),
    ],
    campaign: CampaignName = None,
    party: Annotated[bool, typer.Option("--party", help="Rows that do not say are player characters.")] = False,
    npcs: Annotated[bool, typer.Option("--npcs", help="Rows that do not say are NPCs.")] = False,
    templates: Annotated[
        bool, typer.Option("--templates", help="Save all but player characters as templates, off the table.")
    ] = False,
    tables: Annotated[bool, typer.Option("--tables", help="Save each random table in the file.")] = False,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace templates or tables of the same name, or the game.")
    ] = False,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="HEADING=FIELD", help="Say what a column is: a field, name, count, side, own or skip."),
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Add a roster, tables, a calendar or a game to the campaign, or make a new campaign from a JSON export."""
    from aftermath.rosters import formats, importing, kinds
    from aftermath.store.export import layout

    flags: dict[Side, bool] = {"party": party, "npcs": npcs, "templates": templates}
    sides = [side for side, given in flags.items() if given]
    if len(sides) > 1:
        raise typer.BadParameter("give only one of them.", param_hint="--party, --npcs and --templates")
    told = {heading: word for heading, _, word in (each.rpartition("=") for each in column or ())}
    if not all([*told, *told.values()]):
        raise typer.BadParameter('write it as "Tough Mod=toughness-mod".', param_hint="--column")
    file = paths.expanded(file)
    side = sides[0] if sides else None

    if formats.is_known(file):
        data = formats.content_of(file)
    else:
        # A campaign's export may be far larger than any other file, and needs no campaign to be open.
        with (
            textfiles.spooled(file, layout.MOST_BYTES) as copy,
            textfiles.json_object(copy, str(file), encoding) as json,
        ):
            if json and _is_campaign(json):
                _import_campaign(json, file, side)
                return
            copy.seek(0)
            data = copy.read(MOST_BYTES + 1)
    with open_table(campaign) as table:
        other = None if told else kinds.other_than_roster(table, file, data, encoding, tables, replace)
        if other and side:
            raise Refusal(f"{file} is {other.what}, not a roster. Import it without --{side}.")
        if replace and not (templates or other):
            raise typer.BadParameter("it goes with --templates or --tables.", param_hint="--replace")
        with saving.step(table.path):
            if other:
                outcome = other.bring_in()
            else:
                outcome = importing.import_roster(table, file, encoding, side, replace, data, told)
        report(table, outcome)


def _is_campaign(json: IO[bytes]) -> bool:
    from aftermath.store.export import reading

    opening = json.read(MOST_BYTES + 1)
    may_be = len(opening) > MOST_BYTES or textfiles.is_export(opening.decode(errors="replace"))
    return may_be and reading.is_export(json)


def _import_campaign(json: IO[bytes], file: Path, side: Side | None) -> None:
    from aftermath.store.export import reading

    if side:
        raise Refusal(f"{file} is a whole campaign, not a roster. Import it without --{side}.")

    def accept(draft: Path) -> None:
        try_out(draft)
        # From here the campaign takes its place, and a signal must not be reported as if it had not.
        last_moments.enter_context(signals.held())

    with ExitStack() as last_moments:
        made = reading.create(json, str(file), rules.load, accept)
        saving.back_up(made.path)
    if made.name != made.exported_as:
        print(f"There is already a campaign named {made.exported_as}, and it is untouched.")
    print(f"Imported {made.name} at {made.path}\nType aftermath to open it.")


@commands.command()
def export(
    campaign: CampaignName = None,
    format: Annotated[
        Format | None,
        typer.Option(
            "--format",
            "-f",
            case_sensitive=False,
            help="json is the whole campaign; the others are recaps. chat is always for the players.",
        ),
    ] = None,
    players: Annotated[bool, typer.Option("--players", help="Only what the players may know.")] = False,
    evening: Annotated[bool, typer.Option("--evening", help="Recap only the last evening of play.")] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="By default, standard output.", readable=False)
    ] = None,
) -> None:
    """Write the whole campaign as JSON, or a recap. With no --format, the ending of FILE decides."""
    output = None if output is None or output == Path("-") else paths.expanded(output)
    format = format or _BY_SUFFIX.get(output.suffix.casefold() if output else "")
    format = format or ("markdown" if players or evening else "json")
    players = players or format == "chat"
    whole = format == "json" and not players
    if whole and evening:
        raise typer.BadParameter(
            "a JSON export is the whole campaign. Use --format markdown or html.", param_hint="--evening"
        )
    if output:
        _require_expendable(output)
    with open_table(campaign) as table, ExitStack() as stack:
        if whole:
            pieces: Iterable[str] = stack.enter_context(table.exported())
        else:
            from aftermath.reports import recap

            pieces = [recap.export(table, format, players, evening)]
        if output is None:
            sys.stdout.writelines(pieces)
            return
        textfiles.write(output, pieces)
    what = "the whole campaign" if whole else "a recap"
    print(f"Wrote {output}: {what} as {format}{'' if players else ', with your secrets'}", file=sys.stderr)


def _require_expendable(output: Path) -> None:
    """Called while no campaign is open here, since it reads the file."""
    try:
        target = output.resolve()
        ours = any(
            target.is_relative_to(folder.resolve()) for folder in (paths.campaigns_folder(), paths.backups_folder())
        )
        if not ours and target.is_file():
            with target.open("rb") as file:
                ours = file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
    except (OSError, RuntimeError) as error:
        raise Refusal(f"Can't write {output}: {getattr(error, 'strerror', error)}. Choose another file.") from None
    if ours or target.suffix.casefold().removesuffix("-journal") in (paths.CAMPAIGN_SUFFIX, paths.BACKUP_SUFFIX):
        raise Refusal(f"{output} is, or lies among, campaign files and backups. Export to another file.")
