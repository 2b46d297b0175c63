"""The app's side of sharing: starting and stopping the server, and who is connected."""

from aftermath.sharing import addresses
from aftermath.sharing.addresses import Address
from aftermath.sharing.links import LinkFile
from aftermath.sharing.process import ServerProcess, Status
from aftermath.table import Table


def choose_address(table: Table, typed: str) -> Address:
    """`typed` holds any of an address, a port and a tunnel's URL, or `auto`. What it chooses is remembered."""
    with LinkFile(table.path).changing() as links:
        links.chosen = _read(typed) if typed else links.chosen
        return addresses.choose(*links.chosen)


class Sharing:
    def __init__(self, table: Table, address: Address) -> None:
        self.file = LinkFile(table.path)
        self.address = address
        self.process = ServerProcess(table.path, address)
        self.status = Status()
        self._code = ""

    def again(self, table: Table) -> "Sharing":
        """At the same address, once its campaign has been renamed."""
        return Sharing(table, self.address._replace(port=self.status.port or self.address.port))

    def follow(self) -> bool:
        """True if its status has changed, or the TV's code has been spent."""
        before = self.status, self._code
        self.status, self._code = self.process.status, self.file.read().live_code
        return (self.status, self._code) != before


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
