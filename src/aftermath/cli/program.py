"""The program: its subcommands gathered, and refusals turned into exit status 1."""

import io
import sys

import typer

from aftermath.cli import audience, campaigns, lines, safekeeping, screens, transfers
from aftermath.engine.refusal import Refusal
from aftermath.store import faults

program = typer.Typer(
    help="Track injury, death and downtime at the table. With no command, opens the last campaign.",
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
program.callback(invoke_without_command=True)(screens.default)
for module in (screens, campaigns, lines, audience, transfers, safekeeping):
    program.add_typer(module.commands)


def run(arguments: list[str]) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            program(arguments, prog_name="aftermath")
        finally:
            sys.stdout.flush()
    except Refusal as refusal:
        sys.exit(str(refusal))
    except OSError as error:
        # What is left in the buffer would fail again on the way out.
        sys.stdout = io.StringIO()
        sys.exit(f"Can't write {error.filename or 'the output'}: {error.strerror}.")
    except Exception as error:
        sys.exit(str(faults.report(error, " ".join(["aftermath", *arguments]))))
