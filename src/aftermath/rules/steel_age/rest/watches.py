"""Watches: who keeps which, and the sleep that is left to them."""

from collections.abc import Iterable, Sequence

from aftermath.engine.camp.nights import FULL_SLEEP, NIGHT
from aftermath.engine.state.campaign import Shared
from aftermath.rules.steel_age.sheet import Fighter, SteelPlay

# Minutes into a night: from, and to.
Stretch = tuple[int, int]


class Rota(Shared):
    kind = "rota"

    # The last watches that were set for one command, to offer again.
    watch: list[int] = []
    # Those who keep a standing watch, in the order of the coming night.
    standing: list[int] = []


def follow_camp(play: SteelPlay, watcher: Fighter) -> None:
    """A newcomer to the standing watch takes the last turn."""
    if ("watch" in watcher.camp) != (watcher.id in play.peek(Rota).standing):
        standing = play.shared(Rota).standing
        if watcher.id in standing:
            standing.remove(watcher.id)
        else:
            standing.append(watcher.id)


def by_place(watchers: Iterable[Fighter]) -> dict[str, list[int]]:
    watches: dict[str, list[int]] = {}
    for watcher in watchers:
        watches.setdefault(watcher.place, []).append(watcher.id)
    return watches


def standing(play: SteelPlay) -> dict[str, list[int]]:
    """Each place's standing watch for the coming night. The others share the turn of anyone who is Helpless."""
    watchers = (play[id] for id in play.peek(Rota).standing)
    return by_place(each for each in watchers if each.in_play and not each.helpless)


def move_on(play: SteelPlay, watch: Sequence[int]) -> None:
    """Whoever had the first turn of this standing watch has the last one next."""
    rota = play.shared(Rota).standing
    if watch[0] in rota:
        rota.remove(watch[0])
        rota.append(watch[0])


def turns(watch: Sequence[int], watcher: int, night: int) -> list[Stretch]:
    """Theirs, in a night of so many minutes."""
    count = len(watch)
    return [(night * turn // count, night * (turn + 1) // count) for turn, id in enumerate(watch) if id == watcher]


def costs_the_night(watch: Sequence[int], watcher: int) -> bool:
    return longest_sleep((0, NIGHT), turns(watch, watcher, NIGHT)) < FULL_SLEEP


def longest_sleep(asleep: Stretch, up: Iterable[Stretch]) -> int:
    lay_down, woke = asleep
    longest = 0
    for got_up, back in sorted(up):
        if got_up < back:
            longest = max(longest, min(got_up, woke) - lay_down)
            lay_down = max(lay_down, back)
    return max(longest, woke - lay_down)
