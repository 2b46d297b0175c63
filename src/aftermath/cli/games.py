"""The subcommand that prints a game's file, or checks one."""

import re
import tempfile
from pathlib import Path
from random import Random
from typing import Annotated, Any

import typer

from aftermath import rules
from aftermath.cli.options import CampaignName, open_table
from aftermath.creation import create_file, game_named
from aftermath.engine.refusal import BadFile, Refusal
from aftermath.engine.text import did_you_mean, excerpt, masked, plural
from aftermath.language.parser import is_blank
from aftermath.language.tokens import split
from aftermath.reports import status
from aftermath.table import Table

commands = typer.Typer()


@commands.command()
def game(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="NAME",
            help=f"{', '.join(rules.FILES)}, or a .toml file. By default, the campaign's own.",
            autocompletion=lambda: [*rules.FILES],
        ),
    ] = None,
    check: Annotated[bool, typer.Option("--check", help="Name each mistake, and play the examples.")] = False,
    campaign: CampaignName = None,
) -> None:
    """Print a game's file, to copy and change, or check one."""
    from aftermath.rules.from_file.lines import Lines

    if name:
        played = game_named(name)
    else:
        with open_table(campaign) as table:
            played = table.game
    text, source = played.text or rules.shipped(played.system), masked(name or played.system)
    if not check:
        print(text, end="")
        return
    book, lines = rules.vetted(text, source), Lines(text)
    scripts: dict[tuple[str | int, ...], str] = {("game", "demo"): book.game.demo}
    scripts |= {("examples", at, "play"): example.play for at, example in enumerate(book.examples)}
    mistakes = []
    for place, script in scripts.items():
        with tempfile.TemporaryDirectory() as folder:
            create_file(path := Path(folder) / "example", "Example", played)
            with Table.open(path, Random(0)) as table:
                # TOML drops a line break that follows the opening quotes.
                first = lines.of(place) + bool(re.search(r"(\"{3}|'{3})$", text.split("\n")[lines.of(place) - 1]))
                mistakes += _play(table, script, first)
    if mistakes:
        raise BadFile(source, mistakes)
    print(f"{source} has no mistakes. {plural(len(book.examples), 'example')} played as written.")


def _play(table: Table, script: str, first: int) -> list[str]:
    """Its wrong expectations, up to any line that is refused."""
    mistakes: list[str] = []
    log: list[str] = []
    is_checked = False
    for number, line in enumerate(map(str.strip, script.split("\n")), first):
        try:
            if line.startswith("= "):
                is_checked = True
                wrong = _unmet(status.as_data(table, log), [token.text for token in split(line[2:])])
                mistakes += [f"line {number}: {masked(why)}" for why in wrong]
            elif line.startswith("! "):
                mistakes += [] if _is_refused(table, line[2:]) else [f"line {number}: {excerpt(line)}: Not refused."]
            elif not is_blank(line):
                log, is_checked = ([] if is_checked else log) + table.submit(line).lines, False
        except Refusal as refusal:
            return [*mistakes, f"line {number}: {excerpt(line)}: {refusal}"]
    return mistakes


def _is_refused(table: Table, line: str) -> bool:
    try:
        table.rehearse(line)
    except Refusal:
        return True
    return False


def _unmet(state: dict[str, Any], words: list[str]) -> list[str]:
    subject, *terms = words
    if subject == "log":
        log = " / ".join(state["log"])
        return [] if " ".join(terms).casefold() in log.casefold() else [f"The log does not say that. It says: {log}"]
    subjects = {each["name"]: each for each in state["characters"]} | {"table": state | {"owed": len(state["owed"])}}
    found = next(iter(state["owed"]), None) if subject == "owed" else subjects.get(subject)
    if found is None:
        return ["Nothing is owed." if subject == "owed" else f"Nobody is named {subject}."]
    wrong = []
    for key, _, wanted in (term.partition("=") for term in terms):
        if (name := key.replace("-", "_")) not in found:
            wrong.append(f"{subject} has no {key}.{did_you_mean(name, found)}")
        elif (value := _spelled(found[name])) != wanted:
            wrong.append(f"{subject} has {key}={value}, and not {wanted}.")
    return wrong


def _spelled(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ",".join(map(_spelled, value)) or "none"
    return f"{round(value, 2):g}" if isinstance(value, float) else "none" if value in (None, "") else str(value)
