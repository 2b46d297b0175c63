"""Importing a large bestiary, and refusing one past the limits. Each runs as the real program, under a memory cap."""

import json
import resource
import subprocess
import time
from pathlib import Path

from aftermath.creation import new_campaign
from benchmarks.figures import report
from tests.terminal import AFTERMATH

CAP = 500_000_000


def monster(number: int) -> dict[str, object]:
    """As large as one of a published bestiary: ninety keys, half of them empty, and 3 kB in all."""
    stats = {f"printed_statistic_{each}": each if each % 2 else None for each in range(85)}
    actions = [{"name": f"Attack {each}", "desc": "It bites, for 2d6 + 3 damage. " * 7} for each in range(4)]
    return {"name": f"Beast {number}b", "hit_points": 5 + number % 90, "toughness": 8, **stats, "actions": actions}


def timed_import(path: Path, monsters: list[dict[str, object]]) -> tuple[float, str]:
    """Seconds, and all that it printed."""
    path.write_text(json.dumps(monsters), encoding="utf-8")
    began = time.perf_counter()
    done = subprocess.run(
        [*AFTERMATH, "import", str(path), "--templates", "-c", "bestiary"],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
    )
    return time.perf_counter() - began, done.stdout + done.stderr


def imports(home: Path) -> None:
    new_campaign("bestiary", "steel-age")
    path = home / "bestiary.json"
    seconds, said = timed_import(path, [monster(number) for number in range(3_000)])
    result = f"{seconds:.1f} s for {path.stat().st_size / 1e6:.0f} MB of JSON"
    report("Importing a bestiary of 3,000", result, "5 s, in 500 MB", seconds < 5 and "Saved 3,000" in said)
    too_much = {
        "rows": [{"name": f"Rat {number}", "hit_points": 4, "toughness": 5} for number in range(200_000)],
        "bytes": [monster(number) for number in range(9_000)],
    }
    for what, monsters in too_much.items():
        seconds, said = timed_import(path, monsters)
        met = seconds < 1 and "past the limit" in said
        report(f"Refusing a bestiary of too many {what}", f"{seconds:.2f} s", "1 s, in 500 MB", met)
    # Later measures must not pay for reading it.
    (home / "steel-age" / "templates.toml").unlink()
