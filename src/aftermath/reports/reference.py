"""The command reference, read off the declarations."""

from aftermath.engine.declare.arguments import Command
from aftermath.engine.game import Game
from aftermath.engine.text import slug

ANSWERS = (
    ("7, or 3 4", "What the dice show, before modifiers: their sum, or each die"),
    ("=12", "The total, modifiers included"),
    ("roll", "Roll it for me"),
    ("dice 7", "What the dice show, even where a lone number would be a total"),
    ("pass, fail", "The GM rules the check, with no dice"),
    ("a word or its number", "For a choice"),
)


def by_topic(game: Game) -> dict[str, list[Command]]:
    topics: dict[str, list[Command]] = {}
    for command in game.commands.values():
        topics.setdefault(command.topic, []).append(command)
    return topics


def help_text(game: Game, name: str = "") -> list[str]:
    """Every command in brief, or the named one with its arguments."""
    if command := game.command(slug(name)):
        arguments = [f"  {arg.usage}  {arg.help}: {arg.reads.wanted}" for arg in command.args]
        return [command.usage, f"{command.help}.", *arguments]
    lines = []
    for topic, commands in by_topic(game).items():
        lines += [topic, *(f"  {command.usage}: {command.help}" for command in commands)]
    return [*lines, "Answers", *(f"  {answer}: {meaning}" for answer, meaning in ANSWERS)]
