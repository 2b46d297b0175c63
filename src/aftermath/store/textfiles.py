"""Reading a text file that a user saved, and writing one for them."""

import io
import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from aftermath.engine import limits
from aftermath.engine.refusal import Refusal


def read(path: Path, encoding: str | None = None, limit: int = limits.FILE_BYTES) -> str:
    try:
        with path.open("rb") as file:
            return decode(file, str(path), encoding, limit)
    except OSError as error:
        raise Refusal(f"Can't read {path}: {error.strerror}.") from None


def decode(file: BinaryIO, name: str, encoding: str | None = None, limit: int = limits.FILE_BYTES) -> str:
    """The text, with every kind of line end as a line feed."""
    from charset_normalizer import from_bytes

    data = file.read(limit + 1)
    if len(data) > limit:
        raise Refusal(f"{name} is past the limit of {limit // 1_000_000:,} MB.")
    # Left to choose from every encoding, the library misreads short Western names. Left to rank these three, it
    # takes UTF-8 with a minus sign or a Chinese name for Windows-1252.
    readings = from_bytes(data, cp_isolation=[encoding] if encoding else ["utf_8", "utf_16", "cp1252"], threshold=99)
    text = min(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None)
    if text is None:
        raise Refusal(f"{name} is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. Save it as UTF-8.")
    return io.StringIO(str(text), newline=None).read()


def write(path: Path, text: str) -> None:
    """As UTF-8, whole or not at all: a full disk leaves the old file as it was."""
    try:
        if path.exists() and not path.is_file():
            path.write_text(text, encoding="utf-8")
            return
        target = path.resolve()
        draft = target.with_name(f".{os.getpid()}-aftermath.draft")
        try:
            with draft.open("w", encoding="utf-8") as file:
                if target.exists():
                    # Replacing a file asks only the folder's leave, so ask the file's too.
                    target.open("a").close()
                    draft.chmod(target.stat().st_mode)
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise Refusal(f"Can't write {path}: {error.strerror}. Check the file and its folder.") from None
