"""From the d100 to the last of a result's effects, one roll at a time."""

from fractions import Fraction

from aftermath.engine.conditions import tags
from aftermath.engine.declare.arguments import EACH, Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import Word
from aftermath.engine.harm import marks
from aftermath.engine.harm.damage import ASKED_CAUSE
from aftermath.engine.play import Play
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.rolls.owed import OwedChoice, OwedRoll, Question, Roll
from aftermath.engine.ruleset import Aptitude
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import chronicled
from aftermath.engine.state.marks import Mark
from aftermath.engine.state.model import Model
from aftermath.engine.text import listed, plural
from aftermath.engine.time import ages
from aftermath.engine.time.clock import DAY, HOUR
from aftermath.engine.time.durations import Length
from aftermath.rules.rapid_aging import witnesses
from aftermath.rules.rapid_aging.results import (
    BANDS,
    D10,
    D100,
    FATAL,
    LETTERS,
    RESULTS,
    WOUNDS_PER_FITNESS,
    Severity,
    Shock,
)

WITHERED = chronicled("aging-struck", "danger", public="{who} ages in an instant", recap="{who} aged in an instant")
WHITE_HAIR = chronicled(
    "aging-white-hair", "warn", public="{who}'s hair turns white", recap="{who}'s hair turned white"
)
EFFECT = chronicled("aging-effect", "warn")

_RESULT = Word(LETTERS | {"roll": "owe the d100"})


class Withering(Model):
    """One character's Rapid Aging, as far as it has been rolled."""

    cause: str = ""
    near: list[int] = []
    # 101 - d100.
    number: int | None = None
    letter: str = ""
    # Years that are known and not yet added. Only an old campaign has any, from when they were added last.
    years: int = 0
    entry: int = 0

    @property
    def severity(self) -> Severity:
        return RESULTS[self.letter]


class AgingRoll(OwedRoll):
    kind = "aging-roll"
    stakes = "It decides how hard the years strike."

    withering: Withering

    def roll(self, play: Play) -> Roll:
        bands = play.setting(BANDS)
        fatal = sum(letter == FATAL for letter in bands.values())
        whole = len(bands) == D100.sides
        note = "101 minus the roll gives the result of Rapid Aging"
        if whole:
            note += f": death on {fatal}%"
        elif fatal:
            # Any number that the bands leave out may be death too.
            note += f": death on at least {fatal}%"
        title = f"{self.roller(play).name} rolls on the Action Table"
        chance = Fraction(fatal if whole else 0, D100.sides)
        return Roll(title, D100, fatal > 0 or not whole, f"{note}.", public="Rapid Aging", chance_to_die=chance)

    def resolve(self, play: Play, natural: int) -> None:
        victim = self.roller(play)
        self.withering.number = 101 - natural
        play.say(f"{victim.name}, Rapid Aging: 101 - {natural} = {self.withering.number}", victim)
        play.owe(AgingResult(who=victim.id, withering=self.withering))


class AgingResult(OwedChoice):
    kind = "aging-result"

    withering: Withering

    def question(self, play: Play) -> Question:
        title = f"{self.roller(play).name}, Rapid Aging: which letter is {self.withering.number} on your Action Table?"
        return Question(title, deadly=True, choices=[*LETTERS.items()])

    def foregone(self, play: Play) -> str | None:
        return play.setting(BANDS).get(self.withering.number or 0)

    def resolve(self, play: Play, word: str) -> None:
        _strike(play, self.roller(play), self.withering, word)


class Years(OwedRoll):
    kind = "aging-years"
    shown_as = "years"
    stakes = "You grow older by that many years."

    withering: Withering

    def roll(self, play: Play) -> Roll:
        years = self.withering.severity.years
        assert isinstance(years, Dice)
        return Roll(f"{self.roller(play).name}, years aged", years, public="Years aged")

    def resolve(self, play: Play, natural: int) -> None:
        _age_and_shock(play, self.roller(play), self.withering, natural)


class ShockLasts(OwedRoll):
    kind = "aging-duration"
    shown_as = "duration"
    stakes = "It decides how long the shock lasts."

    withering: Withering

    @property
    def shock(self) -> Shock:
        assert self.withering.severity.shock
        return self.withering.severity.shock

    def roll(self, play: Play) -> Roll:
        length = f"{self.shock.unit}s {self.shock.words}"
        return Roll(f"{self.roller(play).name}, {length}", D10, public=length)

    def resolve(self, play: Play, natural: int) -> None:
        """A second shock of one kind adds to what is left of the first."""
        victim, withering, shock = self.roller(play), self.withering, self.shock
        length = Length(minutes=natural * shock.minutes) if shock.minutes else Length(rounds=natural)
        whole = tags.prolong(play, victim, shock.tag, length)
        text = f"{victim.name} is {shock.words} for {plural(natural, shock.unit)}"
        if whole.minutes:
            text += f", until {play.clock.when(play.clock.now + whole.minutes)}"
        elif whole.rounds > natural:
            text += f" more, {whole.rounds} in all"
        play.log(EFFECT, victim, text, entry=withering.entry)
        if withering.severity.stroke == "major":
            play.owe(Amnesia(who=victim.id, withering=withering))
            return
        if withering.severity.stroke == "minor":
            text = f"A minor stroke: {victim.name} forgets the last hour{_since(play, HOUR)}"
            play.log(EFFECT, victim, text, entry=withering.entry)
            _add_to_mark(victim, withering.entry, "a minor stroke")
        _add_years(play, victim, withering.years, withering.entry)


class Amnesia(OwedRoll):
    kind = "aging-amnesia"
    shown_as = "amnesia"
    stakes = "It decides how much you forget."

    withering: Withering

    def roll(self, play: Play) -> Roll:
        return Roll(f"{self.roller(play).name}, days of partial amnesia", D10, public="Days of amnesia")

    def resolve(self, play: Play, natural: int) -> None:
        victim, entry = self.roller(play), self.withering.entry
        days = f"{plural(natural, 'day')}{_since(play, natural * DAY)}"
        play.log(EFFECT, victim, f"A major stroke: {victim.name} has partial amnesia of the last {days}", entry=entry)
        play.log(EFFECT, victim, f"{victim.name} may have trouble with speech and muscle control", entry=entry)
        _add_to_mark(victim, entry, "a major stroke")
        play.say("Whether they do is the GM's call: keep it with `tag` or `note`", victim, "dim")
        _add_years(play, victim, self.withering.years, entry)


def _offer_witnesses(play: Play, given: Given) -> Offer | None:
    others = [
        (other.name, "") for other in witnesses.awake_at(play, given["who"][0].place) if other not in given["who"]
    ]
    if given.get("result") != FATAL or not others:
        return None
    return Offer(choices=others, hint="They roll Spirit vs Fear, unless Hardened.")


@command(
    "wither",
    "Rapid Aging: roll for its result, or give the letter",
    EACH,
    Arg("result", _RESULT, "Result", required=False, asked=True, default="roll"),
    ASKED_CAUSE,
    Option(
        "near",
        witnesses.Onlookers(),
        "Who is near, to witness a death",
        asked=True,
        offer=_offer_witnesses,
        aliases=("witnesses",),
    ),
    topic="Rapid Aging",
    key="m g",
)
def wither(
    play: Play, victim: Character, result: str = "roll", cause: str = "", near: list[Character] | None = None
) -> None:
    withering = Withering(cause=cause, near=[onlooker.id for onlooker in near or ()])
    if result == "roll":
        play.say(f"{victim.name} faces Rapid Aging", victim, "warn")
        play.owe(AgingRoll(who=victim.id, withering=withering))
    else:
        _strike(play, victim, withering, result)


def _strike(play: Play, victim: Character, withering: Withering, letter: str) -> None:
    withering.letter = letter
    severity = withering.severity
    entry = withering.entry = play.new_entry()
    if victim.collapse is None:
        victim.last_fall = entry
    number = "" if withering.number is None else f" on {withering.number}"
    # Years that are still to be rolled are told when they are known.
    headline = severity.effects if isinstance(severity.years, Dice) else severity.summary
    text = f"{victim.name} suffers Rapid Aging, result {letter.upper()}{number}: {headline}"
    play.log(WITHERED, victim, text, entry=entry, cause=withering.cause)
    left = ["white hair"] if severity.white_hair else []
    if severity.fitness:
        losses = _weaken(play, victim, severity)
        for_whom = ", for the GM to apply" if play.rules.score(victim, "body") is None else ""
        left.append(losses)
        play.log(EFFECT, victim, f"{victim.name}, for good: {losses}{for_whom}", entry=entry)
    if severity.white_hair:
        play.log(WHITE_HAIR, victim, f"{victim.name}'s hair turns white", entry=entry)
    what = f"Rapid Aging: {', '.join(left)}"
    marks.give(play, victim, Mark(what=what, public=what, entry=entry))
    if isinstance(severity.years, Dice):
        play.owe(Years(who=victim.id, withering=withering))
    elif severity.shock:
        _age_and_shock(play, victim, withering, severity.years)
    else:
        _add_years(play, victim, severity.years, entry, dies=True)
        witnesses.see_death(play, victim, [play[id] for id in withering.near])


def _weaken(play: Play, victim: Character, severity: Severity) -> str:
    """The Wound maximum falls only for as much Fitness as there is to lose."""
    wounds_each = play.setting(WOUNDS_PER_FITNESS) if severity.lowers_wounds else 0
    fitness = play.rules.score(victim, "body")
    if fitness is None:
        named = {
            "Fitness": severity.fitness,
            "Dexterity": severity.dexterity,
            "Wound maximum": severity.fitness * wounds_each,
        }
        return listed(f"-{loss} {name}" for name, loss in named.items() if loss)
    wounds = min(fitness, severity.fitness) * wounds_each
    losses: dict[Aptitude, int] = {"body": severity.fitness, "agility": severity.dexterity}
    changes = [play.rules.lower(play, victim, aptitude, loss) for aptitude, loss in losses.items() if loss]
    return ", ".join([*changes, play.rules.pool.lower_maximum(victim, wounds)] if wounds else changes)


def _add_to_mark(victim: Character, entry: int, words: str) -> None:
    """Each time that it strikes leaves one mark, which grows as its dice are rolled."""
    for mark in victim.lasting_marks:
        if mark.entry == entry:
            mark.what = mark.public = f"{mark.what}, {words}"


def _since(play: Play, minutes: int) -> str:
    start = play.clock.calendar - minutes
    return f", back to {play.clock.moment(start)}" if start >= 0 else ""


def _age_and_shock(play: Play, victim: Character, withering: Withering, years: int) -> None:
    """The shock is owed first, so that whatever the years bring is asked after the result's own rolls."""
    play.owe(ShockLasts(who=victim.id, withering=withering))
    _add_years(play, victim, years, withering.entry)


def _add_years(play: Play, victim: Character, years: int, entry: int, dies: bool = False) -> None:
    if not years:
        return
    change = "" if victim.age is None else f": {victim.age} → {victim.age + years}"
    play.log(EFFECT, victim, f"{victim.name} ages {plural(years, 'year')}{change}", entry=entry)
    _add_to_mark(victim, entry, f"{plural(years, 'year')} older")
    if dies:
        # First, since the dead pass their milestones unasked.
        play.kill(victim, "withered beyond any revival", entry, final=True)
    ages.grow_older(play, victim, years)
