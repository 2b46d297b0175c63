"""The user's campaigns: making, finding and listing them, and which was open last."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import fold, listed, printable
from aftermath.engine.values import Name
from aftermath.store import paths
from aftermath.store.file import CampaignFile

SUFFIX = ".aftermath"
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


class Listing(NamedTuple):
    name: str
    path: Path
    # Empty if the file can't be read.
    system: str


def read_name(text: str) -> str:
    return Name(groups=()).read(printable(text))


def path_for(name: str) -> Path:
    """A file name that is safe on every system, and can't leave the folder."""
    stem = "-".join(filter(None, (re.sub(r"\W", "", fold(word)) for word in re.split(r"[\s/\\-]+", name))))
    if not stem or _WINDOWS_DEVICES.fullmatch(stem):
        stem = f"campaign-{stem or name.encode().hex()[:40]}"
    return paths.campaigns_folder() / (stem[:60] + SUFFIX)


@contextmanager
def creating(name: str) -> Iterator[Path]:
    """Gives the path at which to build a new campaign. Once that is done it takes its place, as the last one."""
    path = path_for(name)
    if taken := next((each for each in listings() if each.path == path or fold(each.name) == fold(name)), None):
        raise Refusal(f"There is already a campaign named {taken.name}. Choose another name.")
    draft = path.with_suffix(".draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        yield draft
        draft.rename(path)
    except OSError as error:
        raise Refusal(f"Can't write to {path.parent}: {error.strerror}. Check the folder.") from None
    finally:
        with suppress(OSError):
            draft.unlink()
    remember(path)


def listings() -> list[Listing]:
    found = []
    for path in sorted(paths.campaigns_folder().glob("*" + SUFFIX)):
        try:
            with closing(CampaignFile.open(path)) as file:
                found.append(Listing(file.name, path, file.system))
        except Refusal:
            found.append(Listing(path.stem, path, ""))
    return found


def find(name: str | None) -> Path:
    """The campaign of this name, or the only one that it begins. None means the last one."""
    if name is None:
        if path := last():
            return path
        raise Refusal("There is no campaign yet. Make one with aftermath new NAME, or try aftermath demo.")
    if (path := path_for(read_name(name))).is_file():
        return path
    every = listings()
    found = [each for each in every if fold(name) in (fold(each.name), fold(each.path.stem))] or [
        each for each in every if fold(each.name).startswith(fold(name))
    ]
    if len(found) == 1:
        return found[0].path
    if found:
        raise Refusal(f"{name} could be {listed((each.name for each in found), 'or')}. Type more of the name.")
    known = f"There is {listed(each.name for each in every)}." if every else "Make it with aftermath new NAME."
    raise Refusal(f"There is no campaign named {name}. {known}")


def last() -> Path | None:
    """The campaign last made or opened; failing that, the one last written."""
    with suppress(OSError, ValueError):
        path = paths.campaigns_folder() / _last_file().read_text(encoding="utf-8").strip()
        if path.is_file():
            return path
    return max(paths.campaigns_folder().glob("*" + SUFFIX), key=lambda path: path.stat().st_mtime, default=None)


def remember(path: Path) -> None:
    # A read-only folder must not stop a campaign from opening.
    with suppress(OSError):
        _last_file().write_text(path.name, encoding="utf-8")


def _last_file() -> Path:
    return paths.data_folder() / "last-campaign.txt"
