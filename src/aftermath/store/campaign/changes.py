"""What one step did to the records, packed for the undo history."""

import zlib
from collections.abc import Mapping

# A record's id is its character's, or this for the campaign's own.
CAMPAIGN = 0
# Each changed record's JSON, before and after. A character who did not exist is the empty string.
Changes = Mapping[int, tuple[str, str]]


def pack(changes: Changes) -> bytes:
    # Compact JSON holds no line break, and a record beside its twin compresses to almost nothing.
    return zlib.compress("\n".join(f"{id}\n{before}\n{after}" for id, (before, after) in changes.items()).encode(), 3)


def unpack(packed: bytes) -> Changes:
    text = zlib.decompress(packed).decode()
    lines = text.split("\n") if text else []
    return {int(lines[at]): (lines[at + 1], lines[at + 2]) for at in range(0, len(lines), 3)}
