"""The Injury Check, in the order that the rules require: the danger, then Stamina, then the dice."""

from dataclasses import replace

from aftermath.engine.flow import PARTY_DICE
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Result
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.state.events import Happening, Tone
from aftermath.engine.state.model import Model
from aftermath.engine.state.owed import OwedCheck, OwedChoice, Question
from aftermath.engine.text import percent
from aftermath.rules.iron_and_myth import death, odds
from aftermath.rules.iron_and_myth.injuries import InjuryChoice
from aftermath.rules.iron_and_myth.sheet import IronCharacter, IronPlay

BRACED = Happening("braced", chronicle=True, public="{who} braces")
CHECKED = Happening("injury-check", chronicle=True, public="{who}, Injury Check: {outcome}")

INJURIES = {"Critical Success": 0, "Success": 0, "Failure": 1, "Fumble": 2}


class Change(Model):
    """Damage, below 0, or healing."""

    amount: int
    # The entry of a blow that called for a check of its own.
    entry: int | None = None


class Threat(Model):
    """What calls for the check."""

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

    def check(self, play: IronPlay, hero: IronCharacter, braced: bool) -> Check:
        return odds.injury_check(play, hero, self.tn, self.boons + braced)


class Brace(OwedChoice):
    kind = "brace"

    threat: Threat

    def lapsed(self, play: IronPlay) -> str | None:
        return death.past_harm(self.roller(play))

    def foregone(self, play: IronPlay) -> str | None:
        return None if self.roller(play).stamina else "no"

    def learn_dice(self, play: IronPlay) -> None:
        raise Refusal(f"{self.roller(play).name} decides on Stamina before the roll. Type yes or no.")

    def question(self, play: IronPlay) -> Question:
        hero = self.roller(play)
        bare, braced = (self.threat.check(play, hero, spent) for spent in (False, True))
        gain = "cancels the Bane" if self.threat.boons - hero.wounded == -1 else "a Boon"
        return Question(
            f"{hero.name} faces an Injury Check, TN {self.threat.tn}. Spend 1 Stamina of {hero.stamina}?",
            need=bare.need,
            chance=bare.chance,
            deadly=bare.deadly,
            choices=[("yes", f"{gain}: {odds.stakes(play, hero, braced)}"), ("no", odds.stakes(play, hero, bare))],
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
        warned = asked and bool(odds.killing_result(play, hero))
        play.owe(InjuryCheck(who=hero.id, threat=self.threat, braced=braced, warned=warned))


class InjuryCheck(OwedCheck):
    kind = "injury-check"

    threat: Threat
    braced: bool = False
    # The table has had to stop and see that it can kill.
    warned: bool = False

    def lapsed(self, play: IronPlay) -> str | None:
        return death.past_harm(self.roller(play))

    def check(self, play: IronPlay) -> Check:
        hero = self.roller(play)
        check = self.threat.check(play, hero, self.braced)
        risk = f"{percent(odds.to_die(play, hero, check))} to die." if check.deadly else ""
        shot = odds.long_shot(hero, check, with_stamina=False)
        return replace(check, note=_sentences(odds.danger(play, hero), risk, shot, "Type each die."))

    def dice(self, play: IronPlay) -> Dice | None:
        """No secret death rolls: even with automatic dice, a player's waits until the Referee says `roll`."""
        hero = self.roller(play)
        unseen = not (hero.npc or self.warned or self.rolling) and play.setting(PARTY_DICE) == "auto"
        return None if unseen and odds.killing_result(play, hero) else super().dice(play)

    def learn_dice(self, play: IronPlay) -> None:
        """They are known, and were only held back."""

    def resolve(self, play: IronPlay, result: Result) -> None:
        hero, threat = self.roller(play), self.threat
        outcome = _grade(result, hero.con)
        count = INJURIES[outcome]
        consequence = ("no Injury", "1 Injury", "2 Injuries")[count]
        needless: list[Brace | InjuryCheck] = []
        if outcome == "Critical Success" and threat.lost is not None:
            before = hero.health
            needless = _take_back(play, hero, threat)
            if threat.lost:
                consequence += f" and no HP lost: HP {before} → {hero.health}"
                if later := -sum(change.amount for change in threat.since if change.amount < 0):
                    consequence += f", counting {later} damage taken since"
        kept = result.throw.kept if result.throw else ()
        faces = f"{kept[0]} and {kept[1]}, " if kept else ""
        text = f"{hero.name}, Injury Check: {faces}{result.working}. {outcome}, {consequence}"
        tone: Tone = "danger" if count else "good"
        play.log(CHECKED, hero, text, entry=threat.entry, tone=tone, outcome=outcome)
        for item in needless:
            play.drop(item, f"{hero.name}'s Injury Check for a later blow, which now leaves HP")
        if count:
            play.owe(InjuryChoice(who=hero.id, entry=threat.entry, harm=threat.harm, cause=threat.cause, left=count))


def _take_back(play: IronPlay, hero: IronCharacter, threat: Threat) -> list[Brace | InjuryCheck]:
    """Count their HP again without this blow. Gives the checks of later blows that no longer reach 0 HP."""
    others = {item.threat.entry: item for item in waiting(play, hero)}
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
    hero.set_health(max(health, hero.health))
    return needless


def _grade(result: Result, sides: int) -> str:
    throw = result.throw
    if throw and throw.natural == odds.DOUBLE_ONES:
        return "Fumble"
    if not result.passed:
        return "Failure"
    # A bare total shows that the dice match only when it is their highest.
    matched = throw and (len(set(throw.kept)) == 1 or throw.natural == 2 * sides)
    return "Critical Success" if matched else "Success"


def _sentences(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def call_for(play: IronPlay, hero: IronCharacter, threat: Threat) -> None:
    """Announce the TN, the odds and any risk of death, and owe what comes first."""
    hero.last_fall = threat.entry
    best = threat.check(play, hero, braced=False)
    text = f"Injury Check, TN {threat.tn}: {odds.stakes(play, hero, best)}"
    if hero.stamina:
        best = threat.check(play, hero, braced=True)
        text += f"; with Stamina, {odds.stakes(play, hero, best)}"
    danger = odds.danger(play, hero)
    text = _sentences(f"{text}.", danger, odds.long_shot(hero, best, with_stamina=hero.stamina > 0))
    play.say(text.removesuffix("."), hero, "danger" if danger else "warn")
    play.owe(Brace(who=hero.id, threat=threat) if hero.stamina else InjuryCheck(who=hero.id, threat=threat))


def count_since(play: IronPlay, hero: IronCharacter, amount: int, entry: int | None = None) -> None:
    """Their HP has changed, perhaps while checks are owed."""
    for item in waiting(play, hero):
        if amount and item.threat.lost is not None:
            item.threat.since.append(Change(amount=amount, entry=entry))


def remind(play: IronPlay, hero: IronCharacter) -> None:
    """More harm has come before an earlier check was answered."""
    if count := len(waiting(play, hero)):
        checks = "an earlier Injury Check is" if count == 1 else f"{count} earlier Injury Checks are"
        play.say(f"{hero.name}: {checks} still owed", hero, "warn")


def waiting(play: IronPlay, hero: IronCharacter) -> list[Brace | InjuryCheck]:
    return [*play.owed(Brace, hero), *play.owed(InjuryCheck, hero)]
