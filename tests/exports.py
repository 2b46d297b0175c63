"""A campaign's JSON export, out and in, as text."""

import io

from aftermath import rules
from aftermath.store.export import reading, writing
from aftermath.store.export.layout import Checksum


def export(file):
    with writing.exported(file) as pieces:
        return "".join(pieces)


def bring_in(text):
    file = io.BytesIO(text.encode(errors="surrogatepass"))
    return reading.create(file, "saved.json", rules.load, lambda path: None)


def checksum(whole):
    total = Checksum()
    for key in sorted(whole.keys() - {"name", "checksum"}):
        total.add(key, whole[key])
    return str(total)
