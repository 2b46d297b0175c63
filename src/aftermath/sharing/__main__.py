"""The other end of `process.py`."""

import asyncio
import json
import sys
import threading
from pathlib import Path

from aftermath.engine.refusal import Refusal
from aftermath.sharing.addresses import Address
from aftermath.sharing.process import Status
from aftermath.sharing.server import Server
from aftermath.store import faults
from aftermath.table import Table


def _tell(status: Status) -> None:
    print(json.dumps(status), flush=True)


async def _serve(table: Table, address: Address) -> None:
    server, loop = Server(table, address), asyncio.get_running_loop()

    def wait_for_the_app() -> None:
        sys.stdin.read()
        loop.call_soon_threadsafe(server.stop)

    threading.Thread(target=wait_for_the_app, daemon=True).start()
    await server.run(_tell)


def main(campaign: str, address: str) -> None:
    try:
        with Table.open(Path(campaign)) as table:
            asyncio.run(_serve(table, Address(*json.loads(address))))
    except Exception as error:
        _tell(Status(trouble=str(error if isinstance(error, Refusal) else faults.report(error, "sharing"))))


if __name__ == "__main__":
    main(*sys.argv[1:])
