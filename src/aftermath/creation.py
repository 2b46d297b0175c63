"""Making campaigns: a new one in the user's folder, or a demo."""

from pathlib import Path
from random import Random

from aftermath import rules
from aftermath.engine.state.campaign import Campaign, Shared
from aftermath.store import library
from aftermath.store.campaign.file import CampaignFile
from aftermath.table import Table


def create_file(path: Path, name: str, system: str) -> None:
    game = rules.load(system)
    campaign = Campaign(shared=[kind() for kind in game.kinds.values() if issubclass(kind, Shared)])
    CampaignFile.create(path, name, game.system, campaign.model_dump_json()).close()


def new_campaign(name: str, system: str) -> Path:
    """Make a campaign in the user's folder, as the last one."""
    name = library.read_name(name)
    rules.load(system)
    with library.creating(name) as draft:
        create_file(draft, name, system)
    return library.path_for(name)


def demo_campaign(folder: Path, system: str) -> Path:
    """Play a rule set's demo script into a new file. Its dice are seeded, so the past is always the same."""
    path = folder / f"demo{library.SUFFIX}"
    title, script = rules.demo(system)
    create_file(path, title, system)
    with Table.open(path, Random(0)) as table:
        table.run(script)
    return path
