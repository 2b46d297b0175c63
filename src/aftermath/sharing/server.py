"""Running the server: one address, one thread, and a `Table` of its own."""

import asyncio
import errno
import logging
import socket
from collections.abc import Callable
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets

from aftermath.engine.refusal import Refusal
from aftermath.sharing import limits, links
from aftermath.sharing.addresses import Address
from aftermath.sharing.guards import CodeLock
from aftermath.sharing.handlers import Site, application
from aftermath.sharing.hub import Hub
from aftermath.sharing.links import LinkFile
from aftermath.sharing.process import Status
from aftermath.table import Table

# How often it looks for the GM's steps, while a page is open and while none is.
_WATCHED_SECONDS, _UNWATCHED_SECONDS = 0.03, 1.0
# More rolls than one player makes while it runs.
_TICKETS = 1_000_000


class _Listener(HTTPServer):
    def handle_stream(self, stream: IOStream, address: Any) -> None:
        if len(self._connections) >= limits.CONNECTIONS:
            stream.close()
        else:
            super().handle_stream(stream, address)


class Server:
    """Making one binds the address, and gives everyone seated a link."""

    def __init__(self, table: Table, address: Address) -> None:
        self.file = LinkFile(table.path)
        self.file.read()
        self._sockets = _bind(address)
        self.address = address._replace(port=self._sockets[0].getsockname()[1])
        self.hub = Hub(table, self.file)
        with self.file.changing() as kept:
            kept.base = self.address.base
            kept.first_ticket += _TICKETS
            for character in (None, *links.seated(table.view)):
                kept.of(character)
        self._wake = asyncio.Event()
        self._stopped = False

    def stop(self) -> None:
        """From its own event loop."""
        self._stopped = True
        self._wake.set()

    async def run(self, tell: Callable[[Status], None], on_step: Callable[[], None] = lambda: None) -> None:
        # Its warnings quote requests, and so links.
        logging.getLogger("tornado").setLevel(logging.CRITICAL + 1)
        site = Site(self.hub, self.address, CodeLock(self.file), self._wake.set, on_step)
        listener = _Listener(
            application(site),
            max_body_size=limits.BODY_BYTES,
            max_header_size=limits.HEADER_BYTES,
            idle_connection_timeout=limits.IDLE_SECONDS,
            body_timeout=limits.IDLE_SECONDS,
        )
        listener.add_sockets(self._sockets)
        told = None
        try:
            while not self._stopped:
                self.hub.follow()
                if (status := self._status()) != told:
                    tell(told := status)
                seconds = _WATCHED_SECONDS if self.hub.streams and not self.hub.trouble else _UNWATCHED_SECONDS
                timer = asyncio.get_running_loop().call_later(seconds, self._wake.set)
                await self._wake.wait()
                self._wake.clear()
                timer.cancel()
        finally:
            listener.stop()
            await listener.close_all_connections()

    def _status(self) -> Status:
        watching = {self.hub.who.get(stream.link.token) for stream in self.hub.streams}
        connected = sorted(watching, key=lambda who: (who is None, who))
        return Status(self.address.base, tuple(connected), self.hub.trouble, self.address.port)


def _bind(address: Address) -> list[socket.socket]:
    try:
        return bind_sockets(address.port, address.host)
    except OSError as error:
        reasons = {
            errno.EADDRINUSE: "another program has that port. Stop it, or choose another port",
            errno.EADDRNOTAVAIL: "that is not an address of this machine just now. Check the network, or give another",
            errno.EACCES: "this user may not use that port. Choose one from 1024 up",
        }
        reason = reasons.get(error.errno or 0, error.strerror)
        raise Refusal(f"Can't serve on {address.host}, port {address.port}: {reason}.") from None
