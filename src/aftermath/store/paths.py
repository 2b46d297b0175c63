"""Where files live. Nothing is created until something is written."""

import os
import re
from pathlib import Path

import platformdirs

CAMPAIGN_SUFFIX = ".aftermath"
BACKUP_SUFFIX = ".backup"


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path("aftermath", appauthor=False)


def config_folder() -> Path:
    return _home() or platformdirs.user_config_path("aftermath", appauthor=False)


def campaigns_folder() -> Path:
    return data_folder() / "campaigns"


def backups_folder() -> Path:
    return data_folder() / "backups"


def backups_of(campaign: Path) -> Path:
    """A campaign from elsewhere, such as the demo, keeps its backups beside it."""
    ours = campaign.absolute().parent == campaigns_folder()
    return (backups_folder() if ours else campaign.parent / "backups") / campaign.stem


def option_for(campaign: Path) -> str:
    """How to name its file on a command line."""
    return f'-c "{campaign.stem}"' if re.search(r"[\s()'&;#]", campaign.stem) else f"-c {campaign.stem}"


def expanded(path: Path) -> Path:
    """PowerShell and cmd leave `~` to the program, and so does any shell within quotes."""
    return Path.home().joinpath(*path.parts[1:]) if path.parts[:1] == ("~",) else path


def prepared_folder(system: str) -> Path:
    return config_folder() / system


def fault_log() -> Path:
    return data_folder() / "faults.log"


def _home() -> Path | None:
    home = os.environ.get("AFTERMATH_HOME")
    return Path(home).expanduser().absolute() if home else None
