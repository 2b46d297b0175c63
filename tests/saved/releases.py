"""Random campaigns, played by the released versions themselves. Each is installed from the project's history.

`python -m tests.saved.releases` adds any that `tests/saved/` lacks.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from aftermath import rules

# By the format that each saves.
RELEASES = {1: "ecd9959", 2: "9bcdf38"}
ROOT = Path(__file__).parents[2]
# Run by the release, after its own `tests/lines.py`. It leaves the campaign and its status in the present folder.
PLAY = """
import json, pathlib, random, sys
from aftermath.creation import demo_campaign
from aftermath.reports import status
from aftermath.table import Table

system, seed, ending, lines = sys.argv[1], int(sys.argv[2]), sys.argv[3], int(sys.argv[4])
path = demo_campaign(pathlib.Path.cwd(), system)
table, dice = Table.open(path, random.Random(seed)), random.Random(seed + 1)

def attempt(*lines):
    try:
        table.run(lines)
    except Refusal:
        return False
    return True

def play(count):
    for _ in range(count):
        attempt(random_line(table.view, dice, never=("undo", "redo", "template", "prepare", "forget", "poison")))

def calm():
    while table.view.campaign.owed or table.view.campaign.round or table.view.campaign.skip:
        if table.view.campaign.owed:
            attempt(random_answer(table.view, dice))
        else:
            attempt("stop") or attempt("end") or attempt("next")
            for each, _ in table.view.holders():
                attempt("kill " + quote(each.name))

play(lines)
if ending != "redo":
    attempt("undo 2")
    play(20)
    calm()
    value = "=d10" if system == "iron-and-myth" else "=9"
    sheet = " ".join(field.name + value for field in table.game.fields if field.required)
    table.run(["add Wanderer " + sheet])
if ending == "journey":
    table.run(["alarm 30h", "rule party-dice=auto", "wait 5d"])
    while table.view.campaign.owed:
        attempt(random_answer(table.view, dice))
    assert table.view.campaign.skip.paused
if ending == "fix":
    table.run(["rule party-dice=ask", "note Soon", "note Later", "hit Wanderer 1", "fix -3 wither Wanderer"])
    assert table.steps_waiting
if ending == "redo":
    attempt("npc Straggler health=5 toughness=5") or attempt("npc Straggler health=5")
    table.run(["note A line that is undone", "undo 3"])
path.with_suffix(".json").write_text(json.dumps(status.as_data(table), separators=(",", ":")) + "\\n")
table.close()
"""
KEPT = [
    *((1, system, "redo") for system in ("steel-age", "heroes-bane")),
    *((2, system, "journey") for system in rules.SYSTEMS if system not in rules.FILES),
    *((2, system, "fix") for system in ("steel-age", "praxis")),
    (2, "iron-and-myth", "redo"),
]


def endings(format):
    return ("redo",) if format == 1 else ("redo", "journey", "fix")


def _git(*words):
    return subprocess.run(["git", *words], cwd=ROOT, capture_output=True, text=True, check=True).stdout


def install(format, folder):
    """Gives its Python."""
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    source = f"git+{ROOT.as_uri()}@{_git('rev-parse', RELEASES[format]).strip()}"
    subprocess.run([folder / "bin" / "pip", "install", "-q", source], capture_output=True, check=True)
    return folder / "bin" / "python"


def played(python, format, folder, system, seed, ending, lines=400):
    """The campaign's path. Its status is beside it."""
    code = _git("show", f"{RELEASES[format]}:tests/lines.py") + PLAY
    environment = {**os.environ, "AFTERMATH_HOME": str(folder / "home"), "PYTHONPATH": ""}
    subprocess.run([python, "-c", code, system, str(seed), ending, str(lines)], cwd=folder, env=environment, check=True)
    return folder / "demo.aftermath"


def keep():
    with tempfile.TemporaryDirectory() as scratch:
        pythons = {format: install(format, Path(scratch) / str(format)) for format in RELEASES}
        for seed, (format, system, ending) in enumerate(KEPT):
            kept = Path(__file__).parent / f"format-{format}" / "played" / f"{system}-{ending}.aftermath"
            if not kept.exists():
                path = played(pythons[format], format, Path(tempfile.mkdtemp(dir=scratch)), system, seed, ending, 120)
                kept.parent.mkdir(exist_ok=True)
                shutil.copy(path, kept)
                shutil.copy(path.with_suffix(".json"), kept.with_suffix(".json"))


if __name__ == "__main__":
    keep()
