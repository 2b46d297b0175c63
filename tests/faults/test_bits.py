"""Flipped bits, restores in any order and swapped files. `make soak` tries many more."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from aftermath.cli.options import try_out
from aftermath.engine.refusal import Refusal
from aftermath.store import paths
from aftermath.store.backups import backups, copies
from aftermath.store.backups.restoring import restore
from tests.cli.conftest import aftermath as aftermath
from tests.files import SWAPS, flip_anywhere, journal_of, steps_in, steps_kept
from tests.session import Session

SEEDS, FLIPS, MOVES = (12, 50, 120) if "SOAK" in os.environ else (1, 15, 50)
SAVED = Path(__file__).parent.parent / "saved"
LINES = ["hit Oda 1", "heal Oda 2", "note @Oda Holds.", "hit Tam 1", "heal Tam 1", "undo", "undo 2", "redo", "omit -2"]
READERS = [["status"], ["list"], ["backups"], ["history", "Oda"], ["export", "--format", "markdown"], ["do", "steps"]]
WRITERS = [["do", "note later"], ["do", "undo 9"], ["do", "redo"], ["do", "omit -2"], ["do", "branch 1"]]


def attempt(aftermath, *arguments):
    """True if it succeeded. Otherwise it was refused with a message."""
    result = aftermath(*arguments, code=None)
    assert result.code in (0, 1), result
    assert result.code == 0 or result.err
    return result.code == 0


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("format", [1, 2])
def test_a_flipped_bit_is_refused_or_harmless_and_restore_mends_it(format, seed, duo, aftermath, home, tmp_path):
    duo.play(*LINES, "npc Rat health=1 toughness=1", "hit Rat 9", "undo", "note last")
    duo.table.close()
    if format == 1:
        shutil.copy(SAVED / "format-1" / "steel-age.aftermath", duo.path)
        journal_of(duo.path).unlink()
    backups.keep(duo.path)
    played, random = steps_in(duo.path), Random(seed)
    pristine = shutil.copytree(home, tmp_path / "pristine")
    for _ in range(FLIPS):
        shutil.rmtree(home)
        shutil.copytree(pristine, home)
        flip_anywhere(duo.path, random)
        for command in READERS:
            attempt(aftermath, *command)
        if attempt(aftermath, "export", "-o", "whole.json"):
            # Nothing can prove a flip in the log of format 1, so it is upgraded, and only an import may notice.
            assert attempt(aftermath, "import", "whole.json") or format == 1
        for command in WRITERS:
            attempt(aftermath, *command, "-c", duo.path.stem)
        assert played <= steps_kept(duo.path)
        if "move it away" in aftermath("status", "-c", duo.path.stem, code=None).err:
            duo.path.unlink()
        aftermath("restore", "-c", duo.path.stem)
        assert copies.is_sound(duo.path)
        assert len(steps_in(duo.path)) >= len(played)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_nothing_but_the_damage_itself_destroys_the_last_good_copy_of_a_step(seed, duo):
    random, path, session = Random(seed), duo.path, duo
    elsewhere, played, now = [path.read_bytes()], steps_in(path), 1.8e9
    for _ in range(MOVES):
        move = random.choice(["play"] * 5 + ["restore", "restore", "swap", "swap", "delete", "flip", "flip a backup"])
        every = backups.of(path)
        if move == "play":
            for line in random.choices(LINES, k=3):
                session.attempt(line)
                now += random.choice([1, 1, 1, 600, 90_000])
                if random.random() < 0.7:
                    backups.keep(path, now)
            elsewhere.append(path.read_bytes())
            played |= steps_in(path)
        elif move == "restore" and every:
            number = random.randint(1, len(every))
            try:
                restore(path, number, try_out)
            except Refusal:
                assert not copies.is_sound(every[number - 1].path)
        elif move == "swap":
            random.choice(SWAPS)(path, random.choice(elsewhere))
        elif move == "delete":
            path.unlink()
        elif move == "flip":
            flip_anywhere(path, random)
            played &= steps_kept(path)
        elif every:
            flip_anywhere(random.choice(every).path, random)
            played &= steps_kept(path)
        with suppress(Refusal):
            session.table.refresh()
        if not (path.exists() and copies.is_sound(path)):
            if not _restored(path):
                path.write_bytes(elsewhere[0])
            session.table.refresh()
        assert played <= steps_kept(path), move
        if random.random() < 0.1:
            session.table.close()
            session = Session(path)
    session.table.close()
    assert not paths.fault_log().exists()


def _restored(path):
    try:
        restore(path, try_out=try_out)
    except Refusal as refusal:
        assert "newer Aftermath" in str(refusal) or not backups.of(path)
        return False
    return True
