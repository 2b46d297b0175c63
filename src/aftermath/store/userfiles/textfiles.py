"""Reading a text file that a user saved, and writing one for them."""

import codecs
import json
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, BinaryIO

from aftermath.engine import limits
from aftermath.engine.refusal import Refusal

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_PIECE_BYTES = 1_000_000
_OPENING_BYTES = 1_000


def read(path: Path, encoding: str | None = None, limit: int = limits.FILE_BYTES) -> str:
    return text_of(read_bytes(path, limit), str(path), encoding)


def decode(file: BinaryIO, name: str, encoding: str | None) -> str:
    return text_of(b"".join(_pieces(file, limits.FILE_BYTES, name)), name, encoding)


def read_bytes(path: Path, limit: int) -> bytes:
    with _opened(path) as file:
        return b"".join(_pieces(file, limit, str(path)))


def encoding_of(data: bytes) -> str | None:
    import chardet

    return chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)["encoding"]


def text_of(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text, with no byte-order mark, and with every kind of line end as a line feed."""
    chosen = encoding or encoding_of(data)
    if chosen is None:
        raise Refusal(
            f"{name} holds control characters, or is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        )
    try:
        text = data.decode(chosen)
    except (UnicodeError, LookupError):
        raise Refusal(f"{name} is not text in {chosen}. Save it as UTF-8.") from None
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def is_export(text: str) -> bool:
    """Whether it is a campaign's, even one that was cut short, or laid out anew."""
    return '"aftermath-campaign"' in text or ('"checksum"' in text and '"characters"' in text)


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO]:
    try:
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise Refusal(f"Can't read {path}: {error.strerror}.") from None


def _pieces(file: BinaryIO, limit: int, name: str) -> Iterator[bytes]:
    """One read would set aside memory for the whole limit."""
    size = 0
    while piece := file.read(_PIECE_BYTES):
        size += len(piece)
        if size > limit:
            raise Refusal(f"{name} is past the limit of {limit // 1_000_000:,} MB.")
        yield piece


@contextmanager
def spooled(path: Path, limit: int) -> Iterator[IO[bytes]]:
    """A copy on disk, which can be read more than once even if the file is a pipe."""
    with tempfile.TemporaryFile() as copy:
        with _opened(path) as file:
            copy.writelines(_pieces(file, limit, str(path)))
        copy.seek(0)
        yield copy


@contextmanager
def json_object(file: IO[bytes], name: str, encoding: str | None = None) -> Iterator[IO[bytes] | None]:
    """A copy in UTF-8, if the file begins as a JSON object does."""
    opening = file.read(_OPENING_BYTES)
    file.seek(0)
    encoding = encoding or json.detect_encoding(opening)
    if not opening.decode(encoding, errors="replace").lstrip("\ufeff \t\r\n").startswith("{"):
        yield None
        return
    with tempfile.TemporaryFile() as copy:
        try:
            for text in codecs.iterdecode(iter(lambda: file.read(_PIECE_BYTES), b""), encoding):
                copy.write(text.encode() if copy.tell() else text.removeprefix("\ufeff").encode())
        except UnicodeError:
            raise Refusal(f"{name} is not text in {encoding}. Save it as UTF-8, or name its --encoding.") from None
        copy.seek(0)
        yield copy


def write(path: Path, text: str | Iterable[str]) -> None:
    """As UTF-8, whole or not at all: a full disk leaves the old file as it was."""
    pieces = [text] if isinstance(text, str) else text
    try:
        if path.exists() and not path.is_file():
            with path.open("w", encoding="utf-8") as file:
                file.writelines(pieces)
            return
        target = path.resolve()
        draft = target.with_name(f".{os.getpid()}-aftermath.draft")
        try:
            with draft.open("w", encoding="utf-8") as file:
                if target.exists():
                    # Replacing a file asks only the folder's leave, so ask the file's too.
                    target.open("a").close()
                    draft.chmod(target.stat().st_mode)
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise Refusal(f"Can't write {path}: {error.strerror}. Check the file and its folder.") from None
