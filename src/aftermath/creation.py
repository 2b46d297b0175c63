"""Making campaigns: a new one in the user's folder, or a demo."""

from pathlib import Path
from random import Random

from pydantic_core import to_json

from aftermath import rules
from aftermath.engine.game import Game
from aftermath.engine.state.campaign import Campaign, Shared
from aftermath.engine.text import masked
from aftermath.store import library, paths
from aftermath.store.campaign.file import CampaignFile
from aftermath.store.userfiles import textfiles
from aftermath.table import Table


def game_named(system: str) -> Game:
    """One that ships, or the path of a game's file."""
    if not system.casefold().endswith(".toml") and not Path(system).parent.parts:
        return rules.load(system)
    text = textfiles.read(paths.expanded(Path(system)))
    return rules.from_text(rules.vetted(text, masked(system)).game.system, text)


def create_file(path: Path, name: str, game: Game) -> None:
    campaign = Campaign(shared=[kind() for kind in game.kinds.values() if issubclass(kind, Shared)])
    record = to_json(campaign.model_dump(mode="json") | ({"game": game.kept} if game.kept else {}))
    CampaignFile.create(path, name, game.system, record.decode()).close()


def new_campaign(name: str, system: str) -> Path:
    """Make a campaign in the user's folder, as the last one."""
    name = library.read_name(name)
    game = game_named(system)
    with library.creating(name) as draft:
        create_file(draft, name, game)
    return library.path_for(name)


def demo_campaign(folder: Path, system: str) -> Path:
    """Play a rule set's demo script into a new file. Its dice are seeded, so the past is always the same."""
    path = folder / f"demo{library.SUFFIX}"
    game = game_named(system)
    title, script = rules.demo(game)
    create_file(path, title, game)
    with Table.open(path, Random(0)) as table:
        table.run(script)
    return path
