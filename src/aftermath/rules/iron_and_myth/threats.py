"""The blow or hazard behind an Injury Check, and what happens to HP while that check is owed."""

from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.model import Model
from aftermath.rules.iron_and_myth import death, odds
from aftermath.rules.iron_and_myth.sheet import IronCharacter, IronPlay


class Change(Model):
    """Damage, below 0, or healing."""

    amount: int
    # The entry of a blow that called for a check of its own.
    entry: int | None = None


class Threat(Model):
    tn: int
    entry: int
    # The HP that the blow took, which a Critical Success gives back. None for a hazard.
    lost: int | None = None
    # What has happened to their HP since the blow, which a Critical Success leaves counted.
    since: list[Change] = []
    cause: str = ""
    harm: str = ""
    # The Referee's own Boons, less Banes.
    boons: int = 0


class Threatened(Owed):
    """Either step of an Injury Check: the choice of Stamina, or the dice."""

    threat: Threat

    def lapsed(self, play: IronPlay) -> str | None:
        return death.past_harm(self.roller(play))


def of_blows(play: IronPlay, hero: IronCharacter) -> list[Threatened]:
    """Their owed checks, but for those of hazards."""
    return [item for item in play.owed(Threatened, hero) if item.threat.lost is not None]


def count_since(play: IronPlay, hero: IronCharacter, amount: int, entry: int | None = None) -> None:
    """Their HP has changed, perhaps while checks are owed."""
    if amount:
        for item in of_blows(play, hero):
            item.threat.since.append(Change(amount=amount, entry=entry))


def take_back(play: IronPlay, hero: IronCharacter, threat: Threat) -> list[Threatened]:
    """Count their HP again without this blow. Gives the checks of later blows that no longer reach 0 HP."""
    others = {item.threat.entry: item for item in of_blows(play, hero)}
    for item in others.values():
        item.threat.since = [change for change in item.threat.since if change.entry != threat.entry]
    health, needless = threat.lost or 0, []
    for change in threat.since:
        if change.entry is not None and (later := others.get(change.entry)):
            overflow = -change.amount - health
            if overflow < 0:
                needless.append(later)
            else:
                later.threat.lost, later.threat.tn = health, odds.tn_for(overflow)
        health = max(0, min(health + change.amount, hero.max_health))
    hero.health = max(health, hero.health)
    return needless


def remind(play: IronPlay, hero: IronCharacter) -> None:
    """More harm has come before an earlier check was answered."""
    if count := len(play.owed(Threatened, hero)):
        checks = "an earlier Injury Check is" if count == 1 else f"{count} earlier Injury Checks are"
        play.say(f"{hero.name}: {checks} still owed", hero, "warn")
