"""Mending, exporting and importing the long campaign. Each runs as the real program, in a process of its own."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from aftermath.creation import new_campaign
from aftermath.table import Table
from benchmarks.figures import report
from tests.terminal import AFTERMATH

STEPS_BACK = 200


# A child's peak counts its parent's, so the parent must be small.
_PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], capture_output=True, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def run(*arguments: str) -> tuple[float, float]:
    """Seconds, and peak megabytes."""
    began = time.perf_counter()
    kilobytes = subprocess.check_output([sys.executable, "-S", "-c", _PEAK, *AFTERMATH, *arguments])
    return time.perf_counter() - began, int(kilobytes) / 1024


def fix(long: Path) -> None:
    times = []
    with Table.open(long) as table:
        blows = (step for step in reversed(table.past.steps(50, STEPS_BACK)) if '"do":"hit"' in step.line)
        number = next(blows).number
        for _ in range(5):
            began = time.perf_counter()
            table.submit(f"fix {number} hit Oda 2")
            times.append(time.perf_counter() - began)
            table.submit("undo")
        back = table.step - number
    report(f"A fix {back} steps back, long campaign", f"{median(times):.2f} s", "0.5 s", median(times) < 0.5)


def one_line() -> None:
    fresh, long = (median(run("do", "-c", name, "note x")[0] for _ in range(9)) for name in ("fresh", "long"))
    report("`do`, long campaign", f"{long:.2f} s: {long / fresh:.2f}x", "1.5x a fresh one", long < 1.5 * fresh)


def transfer(home: Path) -> None:
    path = home / "long.json"
    for measure, arguments in (("Export", ["export", "-c", "long", "-o", path]), ("Import", ["import", path])):
        seconds, megabytes = run(*map(str, arguments))
        result = f"{megabytes:.0f} MB, in {seconds:.0f} s for {path.stat().st_size / 1e6:.0f} MB of JSON"
        report(f"{measure}, long campaign", result, "150 MB", megabytes < 150)
    sizes = []
    for scars in (100, 1000):
        with Table.open(new_campaign(f"scars {scars}", "steel-age")) as table:
            table.run(["add Oda health=10 toughness=8", *["scar Oda mind a long story"] * scars])
        run("export", "-o", str(path))
        sizes.append(path.stat().st_size)
    growth = sizes[1] / sizes[0]
    report("An export with ten times the scars", f"{growth:.1f}x the size", "about 10x", growth < 11)
