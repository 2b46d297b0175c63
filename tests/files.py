"""Spoiling campaign files, and finding which steps are left in sound ones."""

import os
import shutil
import sqlite3
from contextlib import closing

from aftermath.store import paths
from aftermath.store.backups import backups, copies


def flip(path, at, bit):
    with path.open("rb+") as file:
        file.seek(at)
        byte = file.read(1)[0]
        file.seek(at)
        file.write(bytes([byte ^ 1 << bit]))


def flip_anywhere(path, random):
    """Most of a small file is empty space, and its first page matters most."""
    data = path.read_bytes()
    used = [at for at, byte in enumerate(data) if byte]
    at = random.randrange(120) if random.random() < 0.1 else random.choice(used)
    flip(path, at, random.randrange(8))
    return at


def flip_text(path, text):
    data = path.read_bytes()
    assert text.encode() in data
    path.write_bytes(data.replace(text.encode(), bytes([ord(text[0]) ^ 1]) + text[1:].encode()))


def by_rename(path, data):
    path.with_suffix(".part").write_bytes(data)
    path.with_suffix(".part").replace(path)


def in_place(path, data):
    path.write_bytes(data)


def unnoticeably(path, data):
    """In place, with the change counter and the time of the file that it replaces."""
    old, status = path.read_bytes(), path.stat()
    path.write_bytes(data[:24] + old[24:28] + data[28:92] + old[92:96] + data[96:])
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


SWAPS = [by_rename, in_place, unnoticeably]


def block_backups():
    """A file takes the place of the folder, so that not even root can write there."""
    shutil.rmtree(paths.backups_folder())
    paths.backups_folder().write_text("in the way")


def journal_of(campaign):
    return paths.backups_of(campaign) / ".journal"


def steps_in(path):
    if not (path.exists() and copies.is_sound(path)):
        return set()
    with closing(sqlite3.connect(path)) as connection:
        return set(connection.execute("SELECT id, at, summary FROM steps"))


def steps_kept(campaign):
    """In the campaign file or in any backup."""
    return steps_in(campaign).union(*(steps_in(backup.path) for backup in backups.of(campaign)))
