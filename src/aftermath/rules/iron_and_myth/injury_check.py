"""The Injury Check, in the order that the rules require: the threat and its danger, then Stamina, then the dice."""

from dataclasses import replace

from aftermath.engine.flow import PARTY_DICE
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Result
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.rolls.owed import OwedCheck, OwedChoice, Question
from aftermath.engine.state.events import chronicled
from aftermath.engine.state.model import Model
from aftermath.engine.text import percent
from aftermath.rules.iron_and_myth import death, harm_table, odds
from aftermath.rules.iron_and_myth.injuries import InjuryChoice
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


class Threatened(death.UnlessDying):
    """Either step of an Injury Check: the choice of Stamina, or the dice."""

    threat: Threat


def owed_for_blows(play: IronPlay, hero: IronCharacter) -> list[Threatened]:
    """Their owed checks, but for those of hazards."""
    return [item for item in play.owed(Threatened, hero) if item.threat.lost is not None]


def count_since(play: IronPlay, hero: IronCharacter, amount: int, entry: int | None = None) -> None:
    """Their HP has changed, perhaps while checks are owed."""
    if amount:
        for item in owed_for_blows(play, hero):
            item.threat.since.append(Change(amount=amount, entry=entry))


def _take_back(play: IronPlay, hero: IronCharacter, threat: Threat) -> list[Threatened]:
    """Count their HP again without this blow. Gives the checks of later blows that no longer reach 0 HP."""
    others = {item.threat.entry: item for item in owed_for_blows(play, hero)}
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


BRACED = chronicled("braced", public="{who} braces", beat="detail")
CHECKED = chronicled("injury-check", public="{who}, Injury Check: {outcome}", beat="detail")


class Brace(Threatened, OwedChoice):
    kind = "brace"
    stakes = "You may spend 1 Stamina for a Boon on the check. Decide before you roll."

    def foregone(self, play: IronPlay) -> str | None:
        return None if self.roller(play).stamina else "no"

    def learn_dice(self, play: IronPlay) -> None:
        raise Refusal(f"{self.roller(play).name} decides on Stamina before the roll.", "Type yes or no.")

    def question(self, play: IronPlay) -> Question:
        hero = self.roller(play)
        bare, braced = (_check(play, hero, self.threat, spent) for spent in (False, True))
        gain = "cancels the Bane" if self.threat.boons - hero.wounded == -1 else "a Boon"
        return Question(
            f"{hero.name} faces an Injury Check, TN {self.threat.tn}. Spend 1 Stamina of {hero.stamina}?",
            need=bare.need,
            chance=bare.chance,
            deadly=bare.can_kill,
            choices=[("yes", f"{gain}: {odds.stakes(braced)}"), ("no", odds.stakes(bare))],
            note=_sentences(odds.danger(play, hero), odds.long_shot(hero, braced, with_stamina=True)),
            public="Stamina for the Injury Check",
        )

    def resolve(self, play: IronPlay, word: str) -> None:
        hero = self.roller(play)
        asked = hero.stamina > 0
        braced = asked and word == "yes"
        if braced:
            hero.stamina -= 1
            text = f"{hero.name} braces for a Boon: Stamina {hero.stamina + 1} → {hero.stamina}"
            play.log(BRACED, hero, text, entry=self.threat.entry)
        elif asked:
            play.say(f"{hero.name} keeps their Stamina", hero)
        warned = asked and bool(odds.killing_results(play, hero))
        play.owe(InjuryCheck(who=hero.id, threat=self.threat, braced=braced, warned=warned))


class InjuryCheck(Threatened, OwedCheck):
    kind = "injury-check"
    stakes = "A pass avoids an Injury. A failure is one, and a Fumble is two."

    braced: bool = False
    # The table has had to stop and see that it can kill.
    warned: bool = False

    def check(self, play: IronPlay) -> Check:
        hero = self.roller(play)
        check = _check(play, hero, self.threat, self.braced)
        risk = f"{percent(check.chance_to_die)} to die." if check.can_kill else ""
        shot = odds.long_shot(hero, check, with_stamina=False)
        return replace(check, note=_sentences(odds.danger(play, hero), risk, shot, "Type each die."))

    def dice(self, play: IronPlay) -> Dice | None:
        """No secret death rolls: even with automatic dice, a player's waits until the Referee says `roll`."""
        hero = self.roller(play)
        unseen = not (hero.npc or self.warned or self.rolling) and play.setting(PARTY_DICE) == "auto"
        return None if unseen and odds.killing_results(play, hero) else super().dice(play)

    def learn_dice(self, play: IronPlay) -> None:
        """They are known, and were only held back."""

    def resolve(self, play: IronPlay, result: Result) -> None:
        hero, threat = self.roller(play), self.threat
        outcome = result.outcome.name
        count = odds.INJURIES[outcome]
        consequence = ("no Injury", "1 Injury", "2 Injuries")[count]
        needless = []
        if outcome == odds.CRITICAL and threat.lost is not None:
            before = hero.health
            needless = _take_back(play, hero, threat)
            if threat.lost:
                consequence += f" and no HP lost: HP {before} → {hero.health}"
                if later := -sum(change.amount for change in threat.since if change.amount < 0):
                    consequence += f", counting {later} damage taken since"
        kept = result.throw.kept if result.throw else ()
        faces = f"{kept[0]} and {kept[1]}, " if kept else ""
        text = f"{hero.name}, Injury Check: {faces}{result.working}. {outcome}, {consequence}"
        play.log(CHECKED, hero, text, entry=threat.entry, tone="danger" if count else "good", outcome=outcome)
        for item in needless:
            play.drop(item, f"{hero.name}'s Injury Check for a later blow, which now leaves HP")
        if count:
            play.owe(InjuryChoice(who=hero.id, entry=threat.entry, harm=threat.harm, cause=threat.cause, left=count))


def _check(play: IronPlay, hero: IronCharacter, threat: Threat, braced: bool) -> Check:
    return odds.injury_check(play, hero, threat.tn, threat.boons + braced)


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def call_for(
    play: IronPlay,
    hero: IronCharacter,
    tn: int,
    entry: int,
    cause: str,
    lost: int | None = None,
    harm: str = "",
    boons: int = 0,
    banes: int = 0,
) -> None:
    """Announce the TN, the odds and any risk of death, and owe what comes first."""
    threat = Threat(
        tn=tn, entry=entry, lost=lost, cause=cause, harm=harm or harm_table.named_in(cause), boons=boons - banes
    )
    best = _check(play, hero, threat, braced=False)
    text = f"Injury Check, TN {tn}: {odds.stakes(best)}"
    if hero.stamina:
        best = _check(play, hero, threat, braced=True)
        text += f"; with Stamina, {odds.stakes(best)}"
    danger = odds.danger(play, hero)
    text = _sentences(f"{text}.", danger, odds.long_shot(hero, best, with_stamina=hero.stamina > 0))
    play.say(text.removesuffix("."), hero, "danger" if danger else "warn")
    first = Brace if hero.stamina else InjuryCheck
    # Blows are checked in the order dealt, each with its Injuries.
    play.owe_after(first(who=hero.id, threat=threat), (Threatened, InjuryChoice))


def name_cause(play: IronPlay, hero: IronCharacter, cause: str) -> None:
    """It goes to whichever step their last blow has reached, and so on to the memorial."""
    if hero.dying:
        hero.doom_cause = cause
    steps: list[Threat | InjuryChoice] = [item.threat for item in play.owed(Threatened, hero)]
    steps += play.owed(InjuryChoice, hero)
    for step in steps:
        if step.entry == hero.last_fall:
            step.cause, step.harm = cause, step.harm or harm_table.named_in(cause)
