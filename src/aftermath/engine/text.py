"""Comparing what users type, and wording what they read."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

from aftermath.engine.refusal import Refusal

_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ð": "d", "đ": "d", "þ": "th", "ł": "l", "ı": "i", "’": "'"}
)
_ACCENTS_AND_SPACES = re.compile(r"[\u0300-\u036f\s]")
# Control characters, line breaks, text-direction overrides and undecodable bytes.
UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

NUMBER_WORDS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"),
    *("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty"),
)


@lru_cache(maxsize=16_384)
def fold(name: str) -> str:
    """A name as it is matched: without case, accents or spaces."""
    return _ACCENTS_AND_SPACES.sub("", unicodedata.normalize("NFKD", name).casefold()).translate(_PLAIN_LETTERS)


def slug(words: str) -> str:
    """A keyword as it is spelled in lines and JSON: lower case, with hyphens."""
    return re.sub(r"[\s_-]+", "-", re.sub("['’]", "", words.strip().casefold()))


def unnumbered(name: str) -> tuple[str, int | None]:
    """Bandit 3 is a Bandit, and the third."""
    stem, _, number = name.rpartition(" ")
    return (stem, int(number)) if stem and number.isdecimal() else (name, None)


def printable(text: str) -> str:
    """Refuse what a terminal would obey instead of showing."""
    if found := UNPRINTABLE.search(text):
        raise Refusal(f"The text holds a control character (U+{ord(found[0]):04X}).", "Type it without that.")
    return text


def masked(text: str) -> str:
    """For a message that quotes a file: what `printable` would refuse becomes a question mark."""
    return UNPRINTABLE.sub("?", text)


def excerpt(text: str) -> str:
    """Text from a file, fit to quote in a message."""
    return masked(" ".join(text.split())[:60])


def quote(text: str) -> str:
    """`text` as one word of a line."""
    return text if re.fullmatch(r'[^\s",=@“”]+', text) else '"' + text.replace('"', '""') + '"'


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def plural(count: int, noun: str, many: str = "") -> str:
    return f"{count:,} {noun if count == 1 else many or noun + 's'}"


def listed(words: Iterable[str], last: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short after `most`."""
    items = list(words)
    if len(items) > most:
        items[most - 1 :] = [f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def percent(chance: Fraction | int) -> str:
    """Only what is certain reads 0% or 100%."""
    if 0 < chance < Fraction(1, 200):
        return "<1%"
    if Fraction(199, 200) <= chance < 1:
        return ">99%"
    return f"{int(chance * 100 + Fraction(1, 2))}%"


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence, with a leading space, that suggests the nearest spelling; empty if none is near."""
    from difflib import get_close_matches

    spellings = {each.casefold(): each for each in known}
    near = get_close_matches(word.casefold(), spellings, n=1)
    return f" Did you mean {spellings[near[0]]}?" if near else ""
