"""The players' pages: how soon a step reaches twelve of them, and what they and a flood cost the GM's keys."""

import subprocess
import sys
import time
from contextlib import ExitStack
from http.client import HTTPConnection
from statistics import median
from urllib.parse import urlsplit

from aftermath.sharing.links import LinkFile
from aftermath.table import Table
from benchmarks import campaigns, probes
from benchmarks.figures import ratio, report, spread
from tests.served import Stream

PAGES = 12
_FLOOD = """
import http.client, sys
connection = http.client.HTTPConnection("127.0.0.1", int(sys.argv[1]))
while True:
    connection.request("GET", "/p/wrong")
    connection.getresponse().read()
"""


def twelve_pages(samples: int) -> None:
    path = campaigns.battle("shared", 30)
    campaigns.battle("unshared", 30)
    with ExitStack() as stack:
        shared, alone = (stack.enter_context(probes.running("open", name)) for name in ("shared", "unshared"))
        probes.key(shared, "\r", ":share 127.0.0.1 0", "not connected")
        shared.send("\x1b")
        with Table.open(path) as table, LinkFile(path).changing() as links:
            pages = [links.of(each).path for each in (None, *table.view.cast.in_play[: len(campaigns.PARTY)])]
        port = urlsplit(links.base).port
        streams = [_listen(port, pages[at % len(pages)]) for at in range(PAGES)]
        for stream in streams:
            stack.callback(stream.close)
        probes.drain(shared, 1)
        reached, with_pages, without = [], [], []
        for _ in range(samples):
            began = time.perf_counter()
            shared.send("n")
            with_pages.append(probes.until_frame(shared, began, b"Round"))
            for stream in streams:
                while stream.next()[0] != "view":
                    pass
            reached.append((time.perf_counter() - began) * 1000)
            probes.drain(shared)
            without.append(probes.key(alone, "n", "", "Round"))
        result = f"{spread(reached)}, at worst {max(reached):.0f} ms"
        report(f"Key to the last of {PAGES} pages", result, "100 ms", max(reached) <= 100)
        ratio(f"`n`, key to paint, {PAGES} pages open", with_pages, without, 1.2, "that of an app alone")
        flood = subprocess.Popen([sys.executable, "-c", _FLOOD, str(port)])
        stack.callback(flood.wait)
        stack.callback(flood.kill)
        flooded = [probes.key(shared, "n", "", "Round") for _ in range(samples)]
        share = median(flooded) / median(without)
        report("`n`, while this machine floods the server", f"{spread(flooded)}: {share:.2f}x", "2x alone", share <= 2)


def _listen(port: int, path: str) -> Stream:
    connection = HTTPConnection("127.0.0.1", port, timeout=30)
    connection.request("GET", f"{path}/events")
    stream = Stream(connection, connection.getresponse())
    stream.next()
    return stream
