"""Where files live. Nothing is created until something is written."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path("aftermath", appauthor=False)


def config_folder() -> Path:
    return _home() or platformdirs.user_config_path("aftermath", appauthor=False)


def campaigns_folder() -> Path:
    return data_folder() / "campaigns"


def fault_log() -> Path:
    return data_folder() / "faults.log"


def _home() -> Path | None:
    home = os.environ.get("AFTERMATH_HOME")
    return Path(home).expanduser().absolute() if home else None
