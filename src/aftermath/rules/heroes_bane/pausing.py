"""Time stops when something goes wrong for a player character, or their work ends, and says why."""

from aftermath.engine.time import accounts
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero


def pause(play: BanePlay, hero: Hero, key: str, why: str) -> None:
    """`why` follows their name, and names the command that is likely next. That command withdraws it by its `key`."""
    if not hero.npc:
        play.pause(f"{{who}} {why}", hero, key)


def note(play: BanePlay, hero: Hero, what: str, about: str = "") -> None:
    """Something that happened today, for the account."""
    accounts.note(play, hero, f"{what} on {play.clock.date(play.clock.day)}", about)


def work_stops(play: BanePlay, hero: Hero, key: str, what: str, advice: str) -> None:
    hero.idle_since = play.clock.day
    note(play, hero, what)
    pause(play, hero, key, f"{what}: {advice}.")
