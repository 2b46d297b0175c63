"""The user's campaigns: making, finding, listing and renaming them, and which was open last."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from aftermath.engine import limits
from aftermath.engine.declare.values import Name
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import fold, listed, masked, printable
from aftermath.store import filenames, paths
from aftermath.store.backups import background, series
from aftermath.store.campaign.file import CampaignFile

SUFFIX = paths.CAMPAIGN_SUFFIX


class Listing(NamedTuple):
    name: str
    path: Path
    # Empty if the file can't be read.
    system: str


def read_name(text: str) -> str:
    return Name(groups=()).read(printable(text))


def path_for(name: str) -> Path:
    """The file that a campaign of this name has or would be given: the first that is not another campaign's."""
    files = (paths.campaigns_folder() / (stem + SUFFIX) for stem in filenames.stems(name))
    return next(path for path in files if not path.exists() or _may_be_called(_listing(path), name))


def _may_be_called(listing: Listing, name: str) -> bool:
    """A file that was copied or renamed by hand answers to its own name too."""
    named_by_hand = not filenames.fits(listing.name, listing.path.stem)
    return not listing.system or named_by_hand or filenames.alike(listing.name, name)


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
    return [_listing(path) for path in _files()]


def _files() -> list[Path]:
    # On a disk that is not its own, macOS keeps a file's attributes in a twin whose name begins with `._`.
    every = paths.campaigns_folder().glob("*" + SUFFIX)
    return sorted(path for path in every if not path.name.startswith(".") and path.is_file())


def _listing(path: Path) -> Listing:
    try:
        with CampaignFile.reading(path) as file:
            header = file.header
            return Listing(masked(header.name), path, masked(header.system))
    except Refusal:
        return Listing(masked(path.stem), path, "")


def deleted() -> list[Listing]:
    """The campaigns of which only backups are left."""
    folders = sorted({backup.parent for backup in paths.backups_folder().glob("[!.]*/*" + paths.BACKUP_SUFFIX)})
    files = (paths.campaigns_folder() / (folder.name + SUFFIX) for folder in folders)
    return [Listing(path.stem, path, "") for path in files if not path.exists() and series.of(path)]


def find(name: str | None, or_deleted: bool = False) -> Path:
    """The campaign of this name, or the only one that it begins. None means the last one."""
    path = _named(name) if name is not None else _remembered() or last()
    if path is None:
        raise Refusal("There is no campaign yet. Make one with aftermath new NAME, or try aftermath demo.")
    if not or_deleted and not path.is_file():
        raise Refusal(
            f"The campaign file {path} is missing. Bring it back with aftermath restore {paths.option_for(path)}, "
            "or choose another with aftermath open NAME."
        )
    return path


def last() -> Path | None:
    """The campaign last made or opened; failing that, the one last written."""
    if (path := _remembered()) and path.is_file():
        return path
    return max(_files(), key=lambda path: path.stat().st_mtime, default=None)


def remember(path: Path) -> None:
    # A read-only folder must not stop a campaign from opening.
    with suppress(OSError):
        if _remembered() != path:
            _last_file().write_text(path.name, encoding="utf-8", errors="surrogateescape")


def rename(file: CampaignFile, new_name: str) -> Path:
    """Rename a campaign, its file and its backups, and give the path at which to open it again.

    A name that is refused leaves `file` open. Past that it is closed, since Windows moves no open file.
    """
    name, old = read_name(new_name), file.path
    ours = old.absolute().parent == paths.campaigns_folder()
    path = path_for(name) if ours else old
    if ours:
        _require_free(name, but=old)
    was_last, old_name = _remembered() == old, file.header.name
    # A backup that is under way would be left behind in the old folder.
    with suppress(OSError), series.turn(old):
        pass
    file.rename(name)
    file.close()
    if path != old:
        try:
            _move(old, path)
        except OSError as error:
            path = _after_a_failed_move(old, old_name, error)
    if was_last:
        remember(path)
    # The name is saved whatever happens here, and the next backup that fails will say why.
    with suppress(Exception):
        background.back_up(path, last=True)
    return path


def _after_a_failed_move(old: Path, old_name: str, error: OSError) -> Path:
    """It is refused only if the old name can be put back. Otherwise it is renamed, in the file that it had."""
    try:
        with CampaignFile.reading(old) as unmoved:
            unmoved.rename(old_name)
    except Refusal:
        return old
    raise Refusal(f"Can't move {old}: {error.strerror}. Close it in other windows, and try again.") from None


def _move(old: Path, path: Path) -> None:
    _clear_the_way(path)
    old.rename(path)
    try:
        if paths.backups_of(old).exists():
            paths.backups_of(old).rename(paths.backups_of(path))
    except OSError:
        try:
            path.rename(old)
        except OSError:
            # It is renamed, then, and its backups are listed as a deleted campaign's.
            return
        raise


def _clear_the_way(path: Path) -> None:
    """A deleted campaign's backups must not be thinned out by its namesake's, nor its journal be played into it."""
    folder = paths.backups_of(path)
    if folder.exists() and not any(folder.glob("[!.]*")):
        shutil.rmtree(folder)
    elif folder.exists():
        others = (path.with_stem(f"{path.stem}-deleted-{number}") for number in count(1))
        folder.rename(next(paths.backups_of(o) for o in others if not o.exists() and not paths.backups_of(o).exists()))
    path.with_name(path.name + "-journal").unlink(missing_ok=True)


def _bearer(name: str, every: list[Listing]) -> Listing | None:
    path = path_for(name)
    return next((each for each in every if each.path == path or fold(each.name) == fold(name)), None)


def _require_free(name: str, but: Path | None = None) -> None:
    if taken := _bearer(name, [each for each in listings() if each.path != but]):
        raise Refusal(f"There is already a campaign named {taken.name}. Choose another name.")


def _named(name: str) -> Path:
    # A file's own name, as a sync program's conflicted copy has, may be longer than any campaign's.
    if path := next((path for path in _files() if name in (path.stem, path.name, str(path))), None):
        return path
    if not fold(printable(name)):
        read_name(name)
    if (path := path_for(name)).is_file():
        return path
    every, gone = listings(), deleted()
    unread = [each for each in every if not each.system] + gone
    for found in (
        [each for each in every if fold(name) == fold(each.name) and filenames.fits(name, each.path.stem)],
        [each for each in every if fold(name) in (fold(each.name), fold(each.path.stem))],
        [each for each in gone if each.path == path or fold(name) == fold(each.name)],
        [each for each in unread if each.path.stem == filenames.stem(name, marks=False)],
        [each for each in every if _begins(each, name, path.stem)],
        [each for each in gone if _begins(each, name, path.stem)],
    ):
        if len(found) == 1:
            return found[0].path
        if found:
            names = [each.name for each in found]
            choices = names if len(set(names)) == len(names) else [each.path.stem for each in found]
            raise Refusal(f"{name} could be {listed(choices, 'or')}. Type more of the name.")
    known = f"There is {listed(each.name for each in every)}." if every else "Make it with aftermath new NAME."
    raise Refusal(f"There is no campaign named {name}. {known}")


def _begins(listing: Listing, name: str, stem: str) -> bool:
    by_name = any(fold(each).startswith(fold(name)) for each in (listing.name, listing.path.stem))
    return by_name or listing.path.stem.startswith(stem)


def _remembered() -> Path | None:
    """The campaign last made or opened, if its file or its backups are still there."""
    with suppress(OSError, ValueError):
        path = paths.campaigns_folder() / _last_file().read_text("utf-8", "surrogateescape").rstrip()
        if path.name.startswith("."):
            return None
        if path.is_file() or any(each.path == path for each in deleted()):
            return path
    return None


def _last_file() -> Path:
    return paths.data_folder() / "last-campaign.txt"
