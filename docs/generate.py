"""Writes the screenshots and the reference pages. Run with `make docs`."""

import asyncio
import os
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from aftermath import rules
from aftermath.creation import demo_campaign
from aftermath.engine.declare.arguments import Arg, Command
from aftermath.engine.declare.values import SIGNED, Name, Number, Text
from aftermath.engine.declare.who import Who
from aftermath.engine.game import Game
from aftermath.reports import reference
from aftermath.tui.config.keymap import ACTIONS, Keymap
from aftermath.tui.terminal.app import Aftermath
from tests import browser
from tests.served import Served

DOCS = Path(__file__).parent
NOTICE = "Generated from the declarations by `make docs`."
SCREENSHOTS = {"table": [], "infirmary": ["tab", "j", "j", "j"], "chronicle": ["tab", "tab"]}


def table(heads: list[str], rows: list[list[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *([cell.replace("|", "\\|") for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def code(words: tuple[str, ...] | list[str]) -> str:
    return " ".join(f"`{word}`" for word in words)


def arguments(args: list[Arg] | tuple[Arg, ...]) -> list[list[str]]:
    return [[code([arg.usage]), arg.help + " (required)" * arg.required, arg.reads.wanted] for arg in args]


def commands(game: Game, wanted: list[Command]) -> list[str]:
    keymap = Keymap(game)
    fields = {field.name for field in game.fields}
    parts = []
    for topic, theirs in reference.by_topic(game).items():
        rows = []
        for command in (each for each in theirs if each in wanted):
            own = [arg for arg in command.args if not (command.sheet and arg.name in fields)]
            values = [f"{code([arg.usage])} ({arg.help}): {arg.reads.wanted}." for arg in own if _worth_listing(arg)]
            rows.append(
                [code(keymap.ways(command.name)), code([command.usage]), " ".join([f"{command.help}.", *values])]
            )
        parts += [f"### {topic}", table(["Key", "Line", "Does"], rows)] if rows else []
    return parts


def _worth_listing(arg: Arg) -> bool:
    """Names, plain numbers and free text need no explaining."""
    return not isinstance(arg.reads, Who | Text | Name) and arg.reads not in (Number(), Number(1), SIGNED)


def settings(game: Game, names: list[str]) -> str:
    chosen = (game.settings[name] for name in names)
    rows = [[code([s.name]), code([s.default]) if s.default else "asked for", s.help, s.reads.wanted] for s in chosen]
    return table(["`rule`", "Default", "Sets", "Takes"], rows)


def pages() -> dict[str, str]:
    games = [rules.load(system) for system in rules.SYSTEMS]
    common = {name for name, first in games[0].commands.items() if all(_same(game, first) for game in games)}
    shared = [name for name, first in games[0].settings.items() if all(g.settings.get(name) is first for g in games)]
    own_pages = ", ".join(f"[{game.title}](reference-{game.system}.md)" for game in games)
    written = {
        "reference.md": [
            "# Keys and commands",
            f"{NOTICE} These work in every game. Each game adds its own: {own_pages}.",
            "Two keys, such as `t w`, are a menu and its item.",
            "## The screen's keys",
            table(
                ["Key", "Name", "Does"],
                [[code(a.key.split(", ")), code([name]), a.help] for name, a in ACTIONS.items()],
            ),
            "## Answers",
            table(["Answer", "Means"], [list(row) for row in reference.ANSWERS]),
            "## Commands",
            *commands(games[0], [games[0].commands[name] for name in common]),
            "## Settings",
            settings(games[0], shared),
        ]
    }
    for game in games:
        written[f"reference-{game.system}.md"] = [
            f"# {game.title}: keys and commands",
            f"{NOTICE} See also [those of every game](reference.md) and [how to play]({game.system}.md).",
            "## Fields",
            table(["Field", "Is", "Takes"], arguments(game.fields)),
            "## Commands",
            *commands(game, [command for name, command in game.commands.items() if name not in common]),
            "## Settings",
            settings(game, [name for name in game.settings if name not in shared]),
        ]
    return {name: "\n\n".join(parts) + "\n" for name, parts in written.items()}


def _same(game: Game, command: Command) -> bool:
    if command.takes_camp:
        return False
    return command.name in game.commands and game.commands[command.name].run is command.run


async def screenshot(keys: list[str]) -> str:
    app = Aftermath()
    app.play_demo(rules.DEFAULT_SYSTEM)
    try:
        async with app.run_test(size=(110, 28)) as pilot:
            await pilot.press(*keys)
            await pilot.pause()
            return app.export_screenshot(simplify=True)
    finally:
        app.put_away()


def phone(home: Path) -> None:
    """Tamsin's page, at the moment that the demo opens."""
    (home / "campaigns").mkdir(exist_ok=True)
    path = demo_campaign(home / "campaigns", rules.DEFAULT_SYSTEM)
    server = Served(path)
    try:
        with sync_playwright() as playwright:
            size = {"width": 360, "height": 640}
            page = browser.launch(playwright).new_page(viewport=size, color_scheme="dark", device_scale_factor=1.5)
            page.goto(server.players["Tamsin"])
            page.screenshot(path=DOCS / "images" / "phone.png")
    finally:
        server.stop()


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["AFTERMATH_HOME"] = home
        os.environ.pop("NO_COLOR", None)
        for name, text in pages().items():
            (DOCS / name).write_text(text, encoding="utf-8")
        (DOCS / "images").mkdir(exist_ok=True)
        for name, keys in SCREENSHOTS.items():
            (DOCS / "images" / f"{name}.svg").write_text(asyncio.run(screenshot(keys)), encoding="utf-8")
        phone(Path(home))


if __name__ == "__main__":
    main()
