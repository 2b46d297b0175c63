"""Saving a recap from the app, never over another file."""

from datetime import date
from pathlib import Path

from aftermath.engine.refusal import Refusal
from aftermath.store import filenames, paths
from aftermath.store.userfiles import textfiles

_SUFFIXES = {"html": ".html", "markdown": ".md", "chat": ".txt"}


def folder() -> Path:
    return paths.data_folder() / "recaps"


def save(campaign: str, now: float, form: str, text: str) -> Path:
    stems = filenames.stems(f"{filenames.stem(campaign)[:45]} {date.fromtimestamp(now)}")
    try:
        folder().mkdir(parents=True, exist_ok=True)
        while (path := folder() / f"{next(stems)}{_SUFFIXES[form]}").exists():
            pass
        path.touch(exist_ok=False)
    except OSError as error:
        raise Refusal(f"Can't write in {folder()}: {error.strerror}. Use aftermath export instead.") from None
    try:
        textfiles.write(path, text)
    except Refusal:
        path.unlink(missing_ok=True)
        raise
    return path
