"""Save a game's demo in the present format, for `test_saved.py`: `python -m tests.saved.keep SYSTEM`."""

import json
import shutil
import sys
import tempfile
from pathlib import Path
from random import Random

from aftermath.creation import demo_campaign
from aftermath.reports import status
from aftermath.store.campaign.schema import FORMAT
from aftermath.table import Table

MENDING = ["note A line that is mended", "note A line after it", "fix -2 note The mended line", "undo", "branch 1"]


def keep(system):
    kept = Path(__file__).parent / f"format-{FORMAT}" / f"{system}.aftermath"
    if kept.exists():
        sys.exit(f"{kept} is already there, and a saved campaign is never made again.")
    kept.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        path = demo_campaign(Path(folder), system)
        with Table.open(path, Random(0)) as table:
            name = table.view.cast.in_play[0].name
            table.run([f'tag "{name}" Footsore 2h', *MENDING, "note A line that is undone", "undo"])
            kept.with_suffix(".json").write_text(json.dumps(status.as_data(table), indent=1) + "\n", encoding="utf-8")
        shutil.copy(path, kept)


if __name__ == "__main__":
    keep(sys.argv[1])
