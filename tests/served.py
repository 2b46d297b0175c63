"""`aftermath serve` on loopback, and a plain client for it."""

import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit


@contextmanager
def locked(path, how="EXCLUSIVE"):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(f"BEGIN {how}")
        yield


@contextmanager
def rewritten(path, part):
    """A sync program has written that part of the file, or with None has taken it away."""
    whole = path.read_bytes()
    if part is None:
        path.unlink()
    else:
        path.write_bytes(whole[: int(len(whole) * part)])
    yield
    path.write_bytes(whole)


class Served:
    def __init__(self, campaign, *options, port=0, program=(sys.executable, "-m", "aftermath")):
        command = ["serve", "-c", campaign.stem, "--host", "127.0.0.1", "--port", str(port), "--json", *options]
        self.process = subprocess.Popen([*program, *command], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        first = self.process.stdout.readline()
        assert first, self.process.stderr.read()
        links = json.loads(first)
        self.table, self.players, self.code = links["table"], links["players"], links["code"]
        self.port = urlsplit(self.table).port or port
        self.streams = []
        self.printed = ""

    def stop(self):
        for stream in self.streams:
            stream.close()
        if self.process.returncode is None:
            self.process.terminate()
            self.printed = "".join(self.process.communicate(timeout=20))

    def begin(self, link, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=20)
        path = urlsplit(link)._replace(scheme="", netloc="").geturl()
        connection.request("GET" if body is None else "POST", path or "/", body, headers)
        return connection

    def send(self, link, body=None, **headers):
        connection = self.begin(link, body, **headers)
        return connection, connection.getresponse()

    def fetch(self, link, body=None, **headers):
        """The status, the headers and the text."""
        connection, response = self.send(link, body, **headers)
        text = response.read().decode()
        connection.close()
        return response.status, response.getheaders(), text

    def view(self, name):
        return self.fetch(self.players[name])[2].partition("<main>")[2].partition("</main>")[0]

    def ticket(self, name):
        return int(re.search(r'data-ticket="(\d+)"', self.view(name))[1])

    def answer(self, name, dice, ticket=None):
        body = json.dumps({"ticket": ticket or self.ticket(name), "dice": dice})
        status, _, text = self.fetch(f"{self.players[name]}/answer", body)
        return status, json.loads(text)["said"]

    def listen(self, link):
        self.streams.append(Stream(*self.send(f"{link}/events")))
        return self.streams[-1]


class Stream:
    def __init__(self, connection, response):
        self.connection, self.response, self.status = connection, response, response.status

    def next(self):
        """The next event's name and HTML."""
        name, data, _ = (self.response.readline().decode() for _ in range(3))
        return name.removeprefix("event: ").strip(), json.loads(data.removeprefix("data: "))

    def close(self):
        self.response.close()
        self.connection.close()
