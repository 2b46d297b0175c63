"""The app's side of sharing: starting and stopping the server, and who is connected."""

from aftermath.sharing import addresses
from aftermath.sharing.links import LinkFile
from aftermath.sharing.process import ServerProcess, Status
from aftermath.table import Table


class Sharing:
    def __init__(self, table: Table, typed: str = "") -> None:
        """`typed` holds any of an address, a port and a tunnel's URL, or `auto`. What it chooses is remembered."""
        self.file = LinkFile(table.path)
        chosen = _read(typed) if typed else self.file.read().chosen
        address = addresses.choose(*chosen)
        with self.file.changing() as links:
            links.chosen = chosen
        self._process = ServerProcess(table.path, address)
        self.status = Status()

    @property
    def has_ended(self) -> bool:
        return self._process.has_ended

    def follow(self) -> bool:
        """True if its status has changed."""
        before, self.status = self.status, self._process.status
        return self.status != before

    def stop(self) -> None:
        self._process.stop()


def _read(typed: str) -> tuple[str, int | None, str]:
    host, port, url = "", None, ""
    for word in typed.split():
        address, colon, number = word.rpartition(":")
        if "://" in word:
            url = word
        elif word.isdecimal():
            port = int(word)
        elif colon and number.isdecimal() and ":" not in address:
            host, port = address, int(number)
        elif word.casefold() != "auto":
            host = word
    return host, port, url
