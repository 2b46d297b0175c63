"""The keys that do the most, each pressed for the first time in a run of the long campaign, and skips among crowds."""

import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from aftermath.creation import new_campaign
from aftermath.reports.lifeline import lifeline
from aftermath.table import Table
from benchmarks import probes
from benchmarks.figures import report

# In the order pressed: what is measured, the keys before it, and the key timed.
FIRST_TIMES = (
    ("A prompt's preview", "d", "7"),
    ("The first odds", "\x1b:expose Oda wound-rot onset=no", "w"),
    ("The first owed roll", "", "\r"),
    ("The first answer", "2", "\r"),
    ("The first Infirmary page", "", "\t"),
    ("The first chronicle, with its lifeline", "", "\t"),
    ("Another chronicle", "", "j"),
    ("The whole log", "", "V"),
    ("`<` in the whole log", "", "<"),
    ("A log search", "/no such words", "\r"),
    ("`<` in a log search", "", "<"),
    ("Help", "\x1b\t", "?"),
    ("The first `:`", "\x1b", ":"),
    ("The first menu", "\x1b", "f"),
    ("The first `c n`", "\x1bc", "n"),
    ("The list of steps", "\x1b", "!"),
)
BYSTANDERS = (5, 490)


def first_times(long: Path, runs: int, baseline: list[float]) -> None:
    times = defaultdict(list)
    with Table.open(long) as table:
        table.submit("rule party-dice=ask")
    for _ in range(runs):
        with probes.running("open", "long") as app:
            time.sleep(1)
            for name, before, timed in FIRST_TIMES:
                for key in before:
                    app.send(key)
                    probes.drain(app, 0.2 if key == "\x1b" else probes.QUIET)
                times[name].append(probes.key(app, timed))
        with Table.open(long) as table:
            table.submit("undo 2")
        with Table.open(long) as table:
            began = time.perf_counter()
            lifeline(table, table.view.cast.named("Oda"))
            times["The first lifeline"].append((time.perf_counter() - began) * 1000)
    for name, each in times.items():
        share = median(each) / median(baseline)
        report(f"{name}, long campaign", f"{median(each):.1f} ms: {share:.2f}x", "1x the baseline", share <= 1)


def skips_among_bystanders() -> None:
    """Five who are never cured roll every two hours for a year, while the rest stand by."""
    for line in ("wait 365d", "days 365"):
        few, many = (_skip(line, bystanders) for bystanders in BYSTANDERS)
        result = f"{many:.2f} s, against {few:.2f} s: {many / few:.2f}x"
        report(f"`{line}` among {BYSTANDERS[1]} bystanders", result, f"2x that among {BYSTANDERS[0]}", many <= 2 * few)


def _skip(line: str, bystanders: int) -> float:
    with Table.open(new_campaign(f"{line} {bystanders}", "steel-age")) as table:
        table.submit("rule rest-clears-fatigue=1 sleep-clears-fatigue=all sleep-clears-lingering=1")
        table.submit(f"npc Bystander x{bystanders} health=9 toughness=8")
        table.run(["npc Invalid x5 health=9 toughness=8", "expose invalid* tainted-water cm=30"])
        began = time.perf_counter()
        table.submit(line)
        return time.perf_counter() - began
