"""A year on the road."""

import time
from statistics import median

from aftermath.creation import new_campaign
from aftermath.table import Table
from benchmarks.figures import report

_NAMES = ("Oda", "Tamsin", "Hrolf", "Isaude", "Wick", "Branna")


def year_on_the_road() -> None:
    """Nobody reaches full Health, and the sickness can't be shaken off, so every night has all its work to do."""
    with Table.open(new_campaign("road", "steel-age")) as table:
        table.run(
            [
                "rule party-dice=auto rest-clears-fatigue=1 sleep-clears-fatigue=all sleep-clears-lingering=1",
                *(f"add {name} health=1/900 toughness=8 age=30" for name in _NAMES),
                "camp party watch=yes food=400d",
                "expose Oda marsh-fever onset=now cm=30",
            ]
        )
        times = []
        for _ in range(5):
            began = time.perf_counter()
            table.submit("days 365")
            times.append(time.perf_counter() - began)
            assert table.view.clock.day == 366
            table.submit("undo")
    report("`days 365`, six with watches and a daily Tick", f"{median(times):.2f} s", "1 s", median(times) < 1)
