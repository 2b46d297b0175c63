"""Random tables at their limit: importing one, checking a thousand overlaps, and refusing one that is too long."""

import subprocess
import sys
import time
from pathlib import Path

from aftermath.creation import new_campaign
from aftermath.engine import limits
from aftermath.store import paths
from benchmarks.figures import report

_RESULT = "1d4 eel-catchers, who ask the way to the weir and do not believe the answer"


def at_the_limit(folder: Path) -> None:
    campaign = str(new_campaign("Tables", "praxis"))

    def timed(measure: str, most: int, expected: str, *arguments: str) -> None:
        began = time.perf_counter()
        command = [sys.executable, "-m", "aftermath", *arguments, "--campaign", campaign]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        seconds = time.perf_counter() - began
        report(measure, f"{seconds:.2f} s", f"{most} s", seconds <= most and expected in done.stdout + done.stderr)

    def page(rows: int) -> str:
        path = folder / f"fen-{rows}.md"
        path.write_text("| Roll | Result |\n|-|-|\n" + "".join(f"| {n} | *{_RESULT}* |\n" for n in range(1, rows + 1)))
        return str(path)

    most = limits.TABLE_ROWS
    timed("Importing a table of 1,000 rows", 5, "1,000 rows", "import", page(most))
    timed("Replacing it", 5, "1,000 rows", "import", page(most), "--replace")
    timed("Refusing one of 9,000 rows", 1, "past the limit", "import", page(9 * most))
    rows = f'{{ roll = "10-1000", text = "{_RESULT}" }},\n' * most
    (paths.prepared_folder("praxis") / "tables.toml").write_text(f'[heap]\ndice = "10d100"\nrows = [{rows}]')
    timed("Checking 1,000 overlapping rows on 10d100", 1, "An overlap", "do", "draw heap")
