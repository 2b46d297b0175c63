"""The subcommands, gathered."""

import typer

from aftermath.cli import backups, campaigns, games, lines, powershell, screens, serving, transfers

program = typer.Typer(
    help="Track injury, death and downtime at the table. With no command, opens the last campaign.",
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
program.callback(invoke_without_command=True)(screens.default)
for module in (screens, campaigns, lines, serving, transfers, games, backups):
    program.add_typer(module.commands)
powershell.replace_installer()
