"""Nothing kills or goes idle unannounced: time stops for a player character, and says why."""

from aftermath.engine.time import accounts
from aftermath.rules.heroes_bane.sheet import BanePlay, Hero


def pause(play: BanePlay, hero: Hero, why: str) -> None:
    """`why` follows their name, and names the command that is likely next."""
    if not hero.npc:
        play.pause(f"{{who}} {why}", hero)


def note(play: BanePlay, hero: Hero, what: str, about: str = "") -> None:
    """Something that happened today, for the account."""
    accounts.note(play, hero, f"{what} on {play.clock.date(play.clock.day)}", about)


def work_stops(play: BanePlay, hero: Hero, what: str, advice: str) -> None:
    hero.idle_since = play.clock.day
    note(play, hero, what)
    pause(play, hero, f"{what}: {advice}.")
