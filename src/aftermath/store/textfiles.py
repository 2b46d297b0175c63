"""Reading a text file that a user saved, and writing one for them."""

import io
import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from aftermath.engine import limits
from aftermath.engine.refusal import Refusal

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_PIECE_BYTES = 1_000_000


def read(path: Path, encoding: str | None = None, limit: int = limits.FILE_BYTES) -> str:
    return text_of(read_bytes(path, limit), str(path), encoding)


def decode(file: BinaryIO, name: str, encoding: str | None = None, limit: int = limits.FILE_BYTES) -> str:
    return text_of(_up_to(limit, file, name), name, encoding)


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            return _up_to(limit, file, str(path))
    except OSError as error:
        raise Refusal(f"Can't read {path}: {error.strerror}.") from None


def text_of(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text, with no byte-order mark, and with every kind of line end as a line feed."""
    chosen = encoding or _detected(data, name)
    try:
        text = data.decode(chosen)
    except (UnicodeError, LookupError):
        raise Refusal(f"{name} is not text in {chosen}. Save it as UTF-8.") from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _detected(data: bytes, name: str) -> str:
    import chardet

    encoding = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]
    if encoding is None:
        raise Refusal(
            f"{name} holds control characters, or is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        )
    return encoding


def _up_to(limit: int, file: BinaryIO, name: str) -> bytes:
    """In pieces, since one read sets aside memory for the whole limit."""
    data = io.BytesIO()
    while piece := file.read(_PIECE_BYTES):
        data.write(piece)
        if data.tell() > limit:
            raise Refusal(f"{name} is past the limit of {limit // 1_000_000:,} MB.")
    return data.getvalue()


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
