"""Measures each figure beside its baseline, taking turns, and prints a Markdown table. Linux only."""

import argparse
import compileall
import os
import platform
import shutil
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import aftermath
from aftermath.creation import new_campaign
from aftermath.table import Table
from benchmarks import bestiaries, campaigns, dates, history, journeys, probes, sharing, slow_keys, tables
from benchmarks.figures import ratio, report, spread

# The key timed, the keys before it, and a text that its frame must hold.
KEYS = {"Damage": ("\r", "d1", "takes 1"), "`n`": ("n", "", "Round"), "Undo": ("u", "", "Undid")}
MIXED_KEYS = "d1\rh1\rjnuk\t\t\t"


def commit_times(path: Path, samples: int) -> dict[str, float]:
    """The COMMIT statement alone, for the same three steps, timed in process."""
    times = defaultdict(list)
    with Table.open(path) as table:
        for _ in range(samples):
            for name, line in zip(KEYS, ("hit Oda 1", "next", "undo"), strict=True):
                with table.file.db.transaction():
                    table.submit(line)
                    began = time.perf_counter()
                times[name].append((time.perf_counter() - began) * 1000)
    return {name: median(each) for name, each in times.items()}


def keys(fresh: Path, samples: int) -> list[float]:
    """Gives the baseline's times."""
    times = defaultdict(list)
    with ExitStack() as stack:
        bare = stack.enter_context(probes.running(program=probes.script("bare_table.py")))
        names = ("fresh", "long", "crowd", "fields", "srd-5")
        apps = {name: stack.enter_context(probes.running("open", name)) for name in names}
        ordered = stack.enter_context(probes.running("open", "ordered"))
        for _ in range(samples):
            times["bare"].append(probes.key(bare, "x"))
            times["ordered", "`n`"].append(probes.key(ordered, "\r", "n", "Round"))
            times["turn"].append(probes.key(ordered, ".", "", " up"))
            for campaign, app in apps.items():
                for name, (timed, before, holding) in KEYS.items():
                    times[campaign, name].append(probes.key(app, timed, before, holding))
    commits = commit_times(fresh, samples)
    print(f"| Baseline: a bare `DataTable` changing one cell | {spread(times['bare'])} | | |")
    for name in KEYS:
        share = f", of which the commit {commits[name] / median(times['fresh', name]):.0%}"
        ratio(f"{name}, key to paint, 30 characters", times["fresh", name], times["bare"], 0.35, "the baseline", share)
    for name in KEYS:
        ratio(f"{name}, long campaign", times["long", name], times["fresh", name], 1.15, "a fresh one")
    for name in KEYS:
        ratio(f"{name}, with twenty own fields", times["fields", name], times["bare"], 0.35, "the baseline")
    for name in KEYS:
        ratio(f"{name}, in `srd-5`", times["srd-5", name], times["bare"], 0.35, "the baseline")
    ratio("Passing the turn, 30 characters", times["turn"], times["ordered", "`n`"], 1.0, "`n` in that fight")
    ratio("`n`, 300 characters", times["crowd", "`n`"], times["fresh", "`n`"], 10, "that of 30")
    return times["bare"]


def start_up(samples: int) -> None:
    times = defaultdict(list)
    for _ in range(samples):
        times["bare"].append(probes.start_up(program=probes.script("bare_app.py")))
        for name in ("fresh", "long", "srd-5"):
            times[name].append(probes.start_up("open", name))
    print(f"| Baseline: start-up of a bare app | {spread(times['bare'])} | | |")
    ratio("Start to first full frame", times["fresh"], times["bare"], 1.0, "the baseline")
    ratio("Start, in `srd-5`", times["srd-5"], times["bare"], 1.0, "the baseline")
    ratio("Start, long campaign", times["long"], times["fresh"], 1.15, "a fresh one")


def memory_and_idling(idle_seconds: int) -> None:
    with probes.running("open", "long") as app:
        sizes = []
        for _ in range(6):
            for _ in range(1000 // len(MIXED_KEYS) + 1):
                app.send(MIXED_KEYS)
                probes.drain(app, 0.03)
            probes.drain(app, 1)
            sizes.append(probes.megabytes(app))
        report("Memory, long campaign", f"{max(sizes):.0f} MB", "120 MB", max(sizes) < 120)
        growth = sizes[-1] - sizes[0]
        report("Growth over 5,000 keys, after 1,000 to warm up", f"{growth:+.1f} MB", "flat (2 MB)", growth < 2)
    with probes.running("open", "fresh") as app, probes.running(program=probes.script("bare_table.py")) as bare:
        # Past the first backup.
        time.sleep(25)
        before = [probes.cpu_seconds(each) for each in (app, bare)]
        time.sleep(idle_seconds)
        mine, theirs = (
            (probes.cpu_seconds(each) - was) / idle_seconds for each, was in zip((app, bare), before, strict=True)
        )
        report(
            "Idle",
            f"{mine:.3%} of a core (the bare `DataTable`: {theirs:.3%})",
            "1.5x the bare one",
            mine <= 1.5 * theirs,
        )


def long_skip() -> None:
    with Table.open(new_campaign("decade", "steel-age")) as table:
        table.submit("npc Sleeper x30 health=1/40 toughness=8 age=20")
        began = time.perf_counter()
        lines = len(table.submit("days 3650").lines)
        took = time.perf_counter() - began
    report("`days 3650`, 30 characters", f"{took:.1f} s, {lines} log lines", "a few seconds", took < 4)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=100_000, help="steps in the long campaign")
    parser.add_argument("--samples", type=int, default=60, help="presses of each key; a third as many starts")
    parser.add_argument("--idle", type=int, default=60, help="seconds of idling")
    options = parser.parse_args()
    # An installed copy has its bytecode, and so have the libraries under the baselines.
    compileall.compile_dir(Path(aftermath.__file__).parent, quiet=1)
    # Beside the checkout, since the temporary folder may be in memory, where a commit costs nothing.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent) as home:
        os.environ["AFTERMATH_HOME"] = home
        fresh = campaigns.battle("fresh", 30)
        campaigns.battle("crowd", 300)
        campaigns.battle_from_a_file("srd-5", 30)
        campaigns.add_own_fields(campaigns.battle("fields", 30))
        with Table.open(campaigns.battle("ordered", 30)) as table:
            table.submit("initiative all 1d20")
        long = campaigns.battle("long", 30, options.steps, branches=options.steps // 100)
        with Table.open(long) as table:
            steps, gone = table.step, sum(each.status != "active" for each in table.file.members())
            branches = table.count_branches()
        print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores.")
        print(f"The long campaign: {steps:,} steps, {branches:,} branches and {gone:,} dead NPCs.\n")
        print("| Measure | Result | Target | |\n|---|---|---|---|")
        size = long.stat().st_size / steps
        # The keys that are timed would fill its last steps with those of a crowded fight.
        pristine = Path(shutil.copy(long, Path(home, "pristine.aftermath")))
        baseline = keys(fresh, options.samples)
        slow_keys.first_times(long, 5, baseline)
        sharing.twelve_pages(options.samples)
        start_up(options.samples // 3)
        report("Campaign file", f"{size:,.0f} bytes a step", "1 KB", size <= 1000)
        memory_and_idling(options.idle)
        long_skip()
        journeys.year_on_the_road()
        slow_keys.skips_among_bystanders()
        dates.far_date()
        dates.keys_and_steps()
        tables.at_the_limit(Path(home))
        history.fix(pristine)
        history.one_line()
        bestiaries.imports(Path(home))
        history.transfer(Path(home))


if __name__ == "__main__":
    main()
