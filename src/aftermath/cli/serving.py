"""Subcommands for the players' pages."""

import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from aftermath import signals
from aftermath.cli import saving
from aftermath.cli.options import CampaignName, open_table, show
from aftermath.engine.declare.who import ANYONE, Who
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import fold, listed
from aftermath.table import Table

if TYPE_CHECKING:
    from aftermath.sharing.addresses import Address
    from aftermath.sharing.links import LinkFile
    from aftermath.sharing.process import Status

commands = typer.Typer()

Answering = Annotated[
    bool | None, typer.Option("--answers/--no-answers", help="Whether players may enter their own dice. It is kept.")
]


@commands.command()
def serve(
    campaign: CampaignName = None,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="By default, this machine's on the local network.")] = "",
    port: Annotated[int | None, typer.Option(metavar="N", help="By default, 8642. 0 picks a free one.")] = None,
    url: Annotated[str, typer.Option("--url", metavar="URL", help="What players type to come through a tunnel.")] = "",
    answering: Answering = None,
    as_json: Annotated[bool, typer.Option("--json", help="First print the links as one line of JSON.")] = False,
) -> None:
    """Serve the players' pages until stopped. They are unencrypted, and for a trusted network."""
    import asyncio

    from aftermath.sharing import addresses

    address = addresses.choose(host, port, url)
    with open_table(campaign) as table:
        asyncio.run(_serve(table, address, answering, as_json))


async def _serve(table: Table, address: "Address", answering: bool | None, as_json: bool) -> None:
    import asyncio

    from aftermath.sharing.server import Server

    server, loop = Server(table, address), asyncio.get_running_loop()
    with server.file.changing() as links:
        links.answering = links.answering if answering is None else answering
        links.renew_code()
    if as_json:
        table_link, players = _links(table, server.file)
        print(json.dumps({"table": table_link, "players": players, "code": server.file.read().code}))
    else:
        show([*_listing(table, server.file, codes=sys.stdout.isatty()), "Serving until Ctrl+C."])
    sys.stdout.flush()

    def tell(status: "Status") -> None:
        names = [server.hub.names[who] for who in status.connected]
        print(status.trouble or f"Connected: {listed(names) or 'nobody'}", file=sys.stderr, flush=True)

    with signals.answered_by(lambda: loop.call_soon_threadsafe(server.stop)):
        await server.run(tell, on_step=lambda: saving.back_up(table.path))


@commands.command()
def links(
    campaign: CampaignName = None,
    revoke: Annotated[
        str, typer.Option(metavar="WHO", help="Shut out a character's link, or tv, or all, and make a new one.")
    ] = "",
    code: Annotated[bool, typer.Option("--code", help="Make a new code for the TV.")] = False,
    answering: Answering = None,
) -> None:
    """List the players' links, or change them. A running server follows at once."""
    from aftermath.sharing.links import LinkFile

    with open_table(campaign) as table:
        file = LinkFile(table.path)
        if not file.read().base:
            raise Refusal(f"{table.name} has never been shared, so it has no links. Run aftermath serve.")
        with file.changing() as kept:
            if fold(revoke) == "all":
                kept.links, kept.code = [], ""
            elif fold(revoke) in ("tv", "table") and not table.view.cast.named(revoke):
                kept.revoke(None)
            elif revoke:
                for character in Who(among=ANYONE).find(table.view, [revoke]):
                    kept.revoke(character)
            kept.answering = kept.answering if answering is None else answering
            if code:
                kept.renew_code()
        show(_listing(table, file, codes=False))


def _links(table: Table, file: "LinkFile") -> tuple[str, dict[str, str]]:
    """The table's, and each player's by their character's name. Any that is missing is made."""
    from aftermath.sharing.links import seated

    with file.changing() as kept:
        players = {character.name: kept.base + kept.of(character).path for character in seated(table.view)}
        return kept.base + kept.of(None).path, players


def _listing(table: Table, file: "LinkFile", codes: bool) -> list[str]:
    from aftermath.sharing import limits, qr

    table_link, players = _links(table, file)
    lines = []
    for name, link in players.items():
        lines += qr.ansi_lines(link) if codes else []
        lines.append(f"{name}: {link}")
    lines.append(f"The table: {table_link}")
    kept = file.read()
    if kept.live_code:
        minutes = limits.CODE_SECONDS // 60
        lines.append(f"On a TV, open {kept.base} and type {kept.code}. It works once, within {minutes} minutes.")
    return lines if kept.answering else [*lines, "Players can't enter their own dice."]
