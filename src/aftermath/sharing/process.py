"""The app's server, in a process of its own, so that nothing from the network shares an interpreter with the keys.

It tells its status in lines of JSON, and ends when its standard input closes.
"""

import json
import subprocess
import sys
import threading
from pathlib import Path
from typing import NamedTuple

from aftermath.sharing.addresses import Address

_SECONDS_TO_END = 3


class Status(NamedTuple):
    # What every link begins with. Empty unless the server is listening.
    base: str = ""
    # The id of each character whose page is open, and None for the table's page.
    connected: tuple[int | None, ...] = ()
    trouble: str = ""
    port: int = 0


class ServerProcess:
    def __init__(self, campaign: Path, address: Address) -> None:
        self.status = Status()
        self.has_ended = False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "aftermath.sharing", campaign.absolute(), json.dumps(address)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines:
            for line in lines:
                base, connected, *rest = json.loads(line)
                self.status = Status(base, tuple(connected), *rest)
        self.status = Status(trouble=self.status.trouble or "The server has stopped.")
        self.has_ended = True

    def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        try:
            self._process.wait(_SECONDS_TO_END)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
