"""The user's campaigns: making, finding, listing and renaming them, and which was open last."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from aftermath.engine import limits
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import fold, listed, printable
from aftermath.engine.values import Name
from aftermath.store import backups, paths
from aftermath.store.file import CampaignFile

SUFFIX = paths.CAMPAIGN_SUFFIX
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
    # File systems limit a name's bytes, not its letters.
    return paths.campaigns_folder() / (stem[:60].encode()[:200].decode(errors="ignore") + SUFFIX)


def free_name(name: str) -> str:
    """This name, or if a campaign has it, the same with the first free number."""
    every = listings()
    numbered = (f"{name[: limits.NAME_LENGTH - 8].rstrip()} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if not _bearer(each, every))


@contextmanager
def creating(name: str) -> Iterator[Path]:
    """Gives the path at which to build a new campaign. Once that is done it takes its place, as the last one."""
    path = path_for(name)
    _require_free(name)
    draft = path.with_suffix(f".{os.getpid()}.draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.unlink(missing_ok=True)
        yield draft
        _require_free(name)
        _clear_the_way(path)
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
            with CampaignFile.reading(path) as file:
                found.append(Listing(file.name, path, file.system))
        except Refusal:
            found.append(Listing(path.stem, path, ""))
    return found


def deleted() -> list[Listing]:
    """The campaigns of which only backups are left."""
    folders = sorted({backup.parent for backup in paths.backups_folder().glob("*/*" + paths.BACKUP_SUFFIX)})
    files = (paths.campaigns_folder() / (folder.name + SUFFIX) for folder in folders)
    return [Listing(path.stem, path, "") for path in files if not path.exists()]


def find(name: str | None, or_deleted: bool = False) -> Path:
    """The campaign of this name, or the only one that it begins. None means the last one."""
    path = _named(name) if name is not None else _remembered() or last()
    if path is None:
        raise Refusal("There is no campaign yet. Make one with aftermath new NAME, or try aftermath demo.")
    if not or_deleted and not path.is_file():
        raise Refusal(
            f"The campaign file {path} is missing. Bring it back with aftermath restore -c {path.stem}, "
            "or choose another with aftermath open NAME."
        )
    return path


def last() -> Path | None:
    """The campaign last made or opened; failing that, the one last written."""
    if (path := _remembered()) and path.is_file():
        return path
    files = filter(Path.is_file, paths.campaigns_folder().glob("*" + SUFFIX))
    return max(files, key=lambda path: path.stat().st_mtime, default=None)


def remember(path: Path) -> None:
    # A read-only folder must not stop a campaign from opening.
    with suppress(OSError):
        _last_file().write_text(path.name, encoding="utf-8")


def rename(file: CampaignFile, new_name: str) -> Path:
    """Rename a campaign, its file and its backups, and give the path at which to open it again.

    A name that is refused leaves `file` open. Past that it is closed, since Windows moves no open file.
    """
    name, old = read_name(new_name), file.path
    ours = old.absolute().parent == paths.campaigns_folder()
    path = path_for(name) if ours else old
    if ours:
        _require_free(name, but=old)
    was_last, old_name = _remembered() == old, file.name
    file.rename(name)
    file.close()
    if path != old:
        try:
            _move(old, path)
        except OSError as error:
            with CampaignFile.reading(old) as unmoved:
                unmoved.rename(old_name)
            raise Refusal(f"Can't move {old}: {error.strerror}. Close it in other windows, and try again.") from None
    if was_last:
        remember(path)
    # The name is saved either way, and the next backup that fails will say why.
    with suppress(Refusal):
        backups.keep(path)
    return path


def _move(old: Path, path: Path) -> None:
    _clear_the_way(path)
    old.rename(path)
    try:
        if paths.backups_of(old).exists():
            paths.backups_of(old).rename(paths.backups_of(path))
    except OSError:
        path.rename(old)
        raise


def _clear_the_way(path: Path) -> None:
    """A deleted campaign's backups must not be thinned out by its namesake's, nor its journal be played into it."""
    folder = paths.backups_of(path)
    if folder.exists():
        others = (path.with_stem(f"{path.stem}-deleted-{number}") for number in count(1))
        folder.rename(next(paths.backups_of(o) for o in others if not o.exists() and not paths.backups_of(o).exists()))
    path.with_name(path.name + "-journal").unlink(missing_ok=True)


def _bearer(name: str, every: list[Listing]) -> Listing | None:
    return next((each for each in every if each.path == path_for(name) or fold(each.name) == fold(name)), None)


def _require_free(name: str, but: Path | None = None) -> None:
    if taken := _bearer(name, [each for each in listings() if each.path != but]):
        raise Refusal(f"There is already a campaign named {taken.name}. Choose another name.")


def _named(name: str) -> Path:
    if (path := path_for(read_name(name))).is_file():
        return path
    every, gone = listings(), deleted()
    for found in (
        [each for each in every if fold(name) in (fold(each.name), fold(each.path.stem))],
        [each for each in gone if each.path == path],
        [each for each in every if fold(each.name).startswith(fold(name)) or each.path.stem.startswith(path.stem)],
        [each for each in gone if each.path.stem.startswith(path.stem)],
    ):
        if len(found) == 1:
            return found[0].path
        if found:
            raise Refusal(f"{name} could be {listed((each.name for each in found), 'or')}. Type more of the name.")
    known = f"There is {listed(each.name for each in every)}." if every else "Make it with aftermath new NAME."
    raise Refusal(f"There is no campaign named {name}. {known}")


def _remembered() -> Path | None:
    """The campaign last made or opened, if its file or its backups are still there."""
    with suppress(OSError, ValueError):
        path = paths.campaigns_folder() / _last_file().read_text(encoding="utf-8").strip()
        if path.is_file() or any(each.path == path for each in deleted()):
            return path
    return None


def _last_file() -> Path:
    return paths.data_folder() / "last-campaign.txt"
