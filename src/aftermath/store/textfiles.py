"""Reading a text file that a user saved."""

import io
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
    # Left to choose from every encoding, the library misreads short Western names.
    text = from_bytes(data, cp_isolation=[encoding] if encoding else ["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None:
        raise Refusal(f"{name} is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. Save it as UTF-8.")
    return io.StringIO(str(text), newline=None).read()
