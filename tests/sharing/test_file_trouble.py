import json
import time
from contextlib import ExitStack
from functools import partial
from urllib.request import urlopen

import pytest

from aftermath.sharing.addresses import Address
from aftermath.sharing.links import LinkFile
from aftermath.sharing.process import ServerProcess
from tests.served import locked, rewritten

TROUBLES = {
    "emptied": partial(rewritten, part=0),
    "half-written": partial(rewritten, part=0.5),
    "missing": partial(rewritten, part=None),
    "locked": locked,
    "held for writing": partial(locked, how="IMMEDIATE"),
}


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("trouble", TROUBLES)
def test_pages_keep_their_view_and_an_answer_waits_for_the_file(fallen, serve, trouble):
    server = serve(fallen)
    link, ticket = server.players["Oda"], server.ticket("Oda")
    with TROUBLES[trouble](fallen.path):
        connection = server.begin(f"{link}/answer", json.dumps({"ticket": ticket, "dice": "3"}))
        assert "<h1>Tam</h1>" in server.view("Tam")
        stream = server.listen(link)
        assert "Trauma Check" in stream.next()[1]
    assert connection.getresponse().status == 200
    connection.close()
    assert "A pass." in stream.next()[1]
    fallen.play("hit Tam 2")
    assert "7/9" in stream.next()[1]
    server.stop()
    assert "restore" not in server.printed


def test_a_link_made_during_a_lock_is_not_called_dead(duo, serve):
    server = serve(duo)
    server.view("Oda")
    with locked(duo.path):
        with LinkFile(duo.path).changing() as links:
            links.revoke(None)
            new = links.of(None).path
        assert [server.fetch(link)[0] for link in (server.table, new)] == [404, 503]
    assert server.fetch(new)[0] == 200


def test_the_apps_server_tells_of_lasting_trouble_and_outlives_it(duo):
    process = ServerProcess(duo.path, Address("127.0.0.1", 0, ""))
    with ExitStack() as stack:
        stack.callback(process.stop)
        until(lambda: process.status.base)
        link = process.status.base + LinkFile(duo.path).read().of(None).path
        with rewritten(duo.path, 0.5):
            until(lambda: "damaged" in process.status.trouble)
        until(lambda: not process.status.trouble)
        duo.play("hit Oda 3")
        assert b"7/10" in stack.enter_context(urlopen(link)).read()
