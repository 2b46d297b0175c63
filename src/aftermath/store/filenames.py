"""From a campaign's name to its file's: safe on every system, and unable to leave the folder."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count

from aftermath.engine.text import fold

_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def stem(name: str, marks: bool = True) -> str:
    """In many scripts the vowels are `marks`. Files were once named without them, and keep those names."""
    words = (
        "".join(letter for letter in fold(word) if letter.isalnum() or letter == "_" or (marks and _is_mark(letter)))
        for word in re.split(r"[\s/\\-]+", name)
    )
    joined = "-".join(filter(None, words))
    if not joined or _WINDOWS_DEVICES.fullmatch(joined):
        joined = f"campaign-{joined or name.encode(errors='replace').hex()[:40]}"
    # File systems limit a name's bytes, not its letters.
    return joined[:60].encode()[:200].decode(errors="ignore")


def stems(name: str) -> Iterator[str]:
    """In order of preference, since two names can come to the same stem."""
    yield stem(name)
    yield from (f"{stem(name)}-{number}" for number in count(2))


def fits(name: str, found: str) -> bool:
    """Whether a campaign of this name could have been given that stem."""
    found = unicodedata.normalize("NFKD", found)
    return found == stem(name, marks=False) or bool(re.fullmatch(re.escape(stem(name)) + r"(-\d+)?", found))


def alike(name: str, other: str) -> bool:
    """Whether two names differ only in case, accents, spaces and punctuation."""
    return _bare(name) == _bare(other)


def _bare(name: str) -> str:
    return "".join(letter for letter in fold(name) if not unicodedata.category(letter).startswith("P")) or fold(name)


def _is_mark(letter: str) -> bool:
    return unicodedata.category(letter) in ("Mn", "Mc") and "VARIATION" not in unicodedata.name(letter, "")
