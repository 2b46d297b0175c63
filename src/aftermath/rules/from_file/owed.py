"""A file's rolls and choices, while they are owed."""

from contextlib import suppress

from aftermath.engine.characters import aid
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.dice import Dice, Throw
from aftermath.engine.rolls.owed import Owed, OwedCheck, OwedChoice, Question
from aftermath.engine.rolls.typed import read_numbers, read_total
from aftermath.engine.state.events import Tone
from aftermath.engine.text import listed, sentence, slug
from aftermath.rules.from_file import playing
from aftermath.rules.from_file.effects import Ask, Run
from aftermath.rules.from_file.expressions import Value, holds
from aftermath.rules.from_file.format import Choice, Roll
from aftermath.rules.from_file.rolls import Attempt, Result, attempt
from aftermath.rules.from_file.sheet import FileCharacter, FilePlay, book_of, helped_by, sheet
from aftermath.rules.from_file.values import D66


def owe(play: FilePlay, character: FileCharacter, ask: Ask, cause: str, helper: FileCharacter | None) -> None:
    book = book_of(play)
    asked = book.asked[ask.name]
    item = kind_of(asked)(who=character.id, name=ask.name, shown=asked.kind, given=dict(sorted(ask.given)), cause=cause)
    if any(command.helper == ask.name for command in book.commands.values()):
        helper = aid.choose(play, helper, [], character)
        item.who, item.about = helper.id, character.id
    item.helper = helper.id if helper else None
    if not item.lapsed(play):
        item.help = item.run(play).label(asked.help)
        play.owe(item)


def kind_of(asked: Roll | Choice) -> type["Asked"]:
    return Chosen if isinstance(asked, Choice) else Checked if asked.is_check else Rolled


class Asked(Owed):
    """One of the file's rolls or choices."""

    name: str
    shown: str = ""
    help: str = ""
    given: dict[str, Value] = {}
    cause: str = ""
    helper: int | None = None

    @property
    def likeness(self) -> str:
        return self.name

    @property
    def shown_as(self) -> str:  # type: ignore[override]
        return self.shown or self.name

    @property
    def stakes(self) -> str:  # type: ignore[override]
        return self.help

    @property
    def is_action(self) -> bool:  # type: ignore[override]
        return self.about is not None

    def ask(self, play: FilePlay) -> Ask:
        return Ask(self.name, frozenset((self.given | helped_by(play, self._helper(play))).items()))

    def run(self, play: FilePlay) -> Run:
        return Run(sheet(play, self.patient(play)), self.ask(play).given)

    def _helper(self, play: FilePlay) -> FileCharacter | None:
        return play[self.helper] if self.helper else None

    def lapsed(self, play: FilePlay) -> str | None:
        """It refuses the line if the question can't be put."""
        if not (holds(book_of(play).asked[self.name].while_, self.run(play)) and self.can_be_put(play)):
            return f"it no longer applies to {self.patient(play).name}"
        self.title(play)
        return None

    def can_be_put(self, play: FilePlay) -> bool:
        raise NotImplementedError

    def called(self, play: FilePlay) -> str:
        return Run(sheet(play, self.patient(play))).called(self.ask(play))

    def title(self, play: FilePlay) -> str:
        patient = f" for {self.patient(play).name}" if self.about not in (None, self.who) else ""
        return f"{self.roller(play).name}, {self.called(play)}{patient}"

    def public(self, play: FilePlay) -> str | None:
        return self.called(play) if book_of(play).asked[self.name].public else None

    def conclude(self, play: FilePlay, run: Run, heading: str, tone: Tone = "plain") -> None:
        playing.commit(play, self.patient(play), run, heading, self.cause, self._helper(play), tone=tone)


class Rolled(Asked):
    kind = "roll"

    def attempt(self, play: FilePlay) -> Attempt:
        return attempt(sheet(play, self.patient(play)), self.ask(play))

    def can_be_put(self, play: FilePlay) -> bool:
        return bool(self.attempt(play))

    def dice(self, play: FilePlay) -> Dice:
        return self.attempt(play).dice

    def question(self, play: FilePlay) -> Question:
        rolled = self.attempt(play)
        roll, results = rolled.roll, rolled.results
        kills = rolled.chance(lambda result: result.run.death is not None)
        is_told = roll.rows or (roll.is_check and rolled.need is None)
        return Question(
            self.title(play),
            "dice",
            rolled.working(),
            rolled.dice,
            rolled.need,
            roll.under,
            rolled.chance(lambda result: result.passes) if results and roll.is_check else None,
            deadly=bool(kills or not results),
            note=" ".join(filter(None, (self.help, rolled.faces if is_told else ""))),
            public=self.public(play),
            each_die=rolled.each_die,
            chance_to_die=kills,
            results=() if rolled.each_die else tuple((reading[0], each.name) for reading, each in results.items()),
        )

    def for_the_dice(self, play: FilePlay) -> Question:
        return self.question(play)

    def answer(self, play: FilePlay, text: str) -> None:
        rolled = self.attempt(play)
        dice, counts = rolled.dice, rolled.roll.counts
        if slug(text) in ("pass", "fail"):
            if not rolled.roll.is_check:
                raise Refusal("This roll has nothing to pass or fail.", f"Type what {dice} shows, or roll.")
            self._settle(play, rolled.ruled(slug(text) == "pass"), "the GM's ruling")
        elif text.startswith("=") and rolled.is_counted:
            self._settle(play, rolled.counted(read_numbers(text[1:], None)), f"a count of {text[1:]}")
        elif text.startswith("=") and not counts and (rolled.roll.is_check or rolled.bonus or rolled.each_die):
            self._settle(play, rolled.totalled(total := read_total(text[1:])), f"a total of {total}")
        else:
            numbers = read_numbers(text.removeprefix("="), dice)
            if rolled.written is D66 and len(numbers) == 1:
                numbers = list(divmod(numbers[0], 10))
            if rolled.each_die and len(numbers) != dice.count:
                instead = f", or = and how many {listed(counts)}" if rolled.is_counted else ""
                raise Refusal(f"The roll is {dice}, and each face matters.", f"Type all {dice.count} dice{instead}.")
            self.thrown(play, dice.read(numbers))

    def thrown(self, play: FilePlay, throw: Throw) -> None:
        rolled = self.attempt(play)
        self._settle(play, rolled.result(rolled.reading(throw)), rolled.working(throw))

    def _settle(self, play: FilePlay, result: Result, working: str) -> None:
        heading = f"{self.title(play)}: {working}" + (f". {sentence(result.name)}" if result.name else "")
        tone: Tone = "good" if result.passes else "warn" if isinstance(self, Checked) else "plain"
        self.conclude(play, result.run, heading, tone)


class Checked(Rolled, OwedCheck):
    kind = "check"


class Chosen(Asked, OwedChoice):
    kind = "choice"

    def can_be_put(self, play: FilePlay) -> bool:
        return bool(self._listed(play))

    def _listed(self, play: FilePlay) -> list[tuple[str, str]]:
        run, choice = self.run(play), book_of(play).choices[self.name]
        return [(row.name, run.label(row.help)) for row in run.answers(choice)]

    def _after(self, play: FilePlay, word: str) -> Run:
        run, choice = self.run(play), book_of(play).choices[self.name]
        return run.through(next(row.do for row in run.answers(choice) if row.name == word), choice.do)

    def question(self, play: FilePlay) -> Question:
        choices, deadly = self._listed(play), False
        with suppress(Refusal):
            deadly = any(self._after(play, word).death is not None for word, _ in choices)
        return Question(self.title(play), deadly=deadly, choices=choices, note=self.help, public=self.public(play))

    def resolve(self, play: FilePlay, word: str) -> None:
        self.conclude(play, self._after(play, word), f"{self.title(play).rstrip('?')}: {word}")
