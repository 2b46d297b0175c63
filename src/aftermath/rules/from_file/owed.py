"""A file's rolls and choices, while they are owed."""

from contextlib import suppress
from fractions import Fraction
from itertools import groupby

from aftermath.engine.characters import aid
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.dice import Dice, Throw
from aftermath.engine.rolls.owed import Owed, OwedCheck, OwedChoice, OwedRoll, Question
from aftermath.engine.rolls.typed import read_numbers, read_total
from aftermath.engine.state.events import Tone
from aftermath.engine.text import percent, sentence, slug
from aftermath.rules.from_file import playing
from aftermath.rules.from_file.effects import Ask, Run
from aftermath.rules.from_file.expressions import Value
from aftermath.rules.from_file.format import Answer
from aftermath.rules.from_file.rolls import Attempt, Result, attempt
from aftermath.rules.from_file.sheet import FileCharacter, FilePlay, book_of, helped_by, sheet

_MOST_ROWS_TOLD = 8


def owe(play: FilePlay, character: FileCharacter, ask: Ask, cause: str, helper: FileCharacter | None) -> None:
    book = book_of(play)
    roll, asked = book.rolls.get(ask.name), book.asked[ask.name]
    kind = Chosen if roll is None else Checked if roll.is_check else Rolled
    item = kind(who=character.id, name=ask.name, shown=asked.kind, given=dict(sorted(ask.given)), cause=cause)
    item.help = asked.help
    if any(command.helper == ask.name for command in book.commands.values()):
        helper = aid.choose(play, helper, [], character)
        item.who, item.about = helper.id, character.id
    item.helper = helper.id if helper else None
    if not item.lapsed(play):
        play.owe(item)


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
        return Run(sheet(play, self.patient(play)), self.ask(play).given, f"choices.{self.name}")

    def _helper(self, play: FilePlay) -> FileCharacter | None:
        return play[self.helper] if self.helper else None

    def lapsed(self, play: FilePlay) -> str | None:
        """It refuses the line if the question can't be put."""
        run, asked = self.run(play), book_of(play).asked[self.name]
        if (asked.while_ and not asked.while_(run)) or not self.can_be_put(play):
            return f"{self.patient(play).name}'s {run.label(asked.label, self.name).rstrip('?')} no longer applies"
        self.title(play)
        self.public(play)
        return None

    def can_be_put(self, play: FilePlay) -> bool:
        raise NotImplementedError

    def title(self, play: FilePlay) -> str:
        label = self.run(play).label(book_of(play).asked[self.name].label, self.name)
        patient = f" for {self.patient(play).name}" if self.about not in (None, self.who) else ""
        return f"{self.roller(play).name}, {label}{patient}"

    def public(self, play: FilePlay) -> str | None:
        asked = book_of(play).asked[self.name]
        return self.run(play).label(asked.label, self.name, public=True) if asked.public else None

    def conclude(self, play: FilePlay, run: Run, heading: str, tone: Tone = "plain") -> None:
        playing.commit(play, self.patient(play), run, heading, self.cause, self._helper(play), tone=tone)


class Thrown(Asked):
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
            rolled.working,
            rolled.dice,
            rolled.need,
            roll.under,
            rolled.chance(lambda result: result.passes) if results and roll.is_check else None,
            deadly=bool(kills or not results),
            note=" ".join(filter(None, (roll.help, faces(rolled) if is_told else ""))),
            public=self.public(play),
            each_die=rolled.each_die,
            chance_to_die=kills,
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
        elif text.startswith("=") and len(counts) < 2 and (rolled.roll.is_check or rolled.bonus or rolled.each_die):
            self._settle(play, rolled.totalled(total := read_total(text[1:])), f"a total of {total}")
        else:
            numbers = read_numbers(text.removeprefix("="), dice)
            if rolled.is_d66 and len(numbers) == 1:
                numbers = list(divmod(numbers[0], 10))
            if rolled.each_die and len(numbers) != dice.count:
                raise Refusal(f"The roll is {dice.label}, and each face matters.", f"Type all {dice.count} dice.")
            self.thrown(play, dice.read(numbers))

    def thrown(self, play: FilePlay, throw: Throw) -> None:
        rolled = self.attempt(play)
        reading, bonus = rolled.reading(throw), rolled.bonus
        counted = ", ".join(f"{name} {count}" for name, count in zip(rolled.roll.counts, reading, strict=False))
        working = f"{' '.join(map(str, throw.kept))} ({counted})" if counted else str(reading[0])
        working += f" {'-' if bonus < 0 else '+'} {abs(bonus)} = {reading[0] + bonus}" if bonus else ""
        working += "" if rolled.target is None else f" against {rolled.target}"
        self._settle(play, rolled.result(reading), working)

    def _settle(self, play: FilePlay, result: Result, working: str) -> None:
        heading = f"{self.title(play)}: {working}" + (f". {sentence(result.name)}" if result.name else "")
        tone: Tone = "good" if result.passes else "warn" if isinstance(self, Checked) else "plain"
        self.conclude(play, result.run, heading, tone)


class Checked(Thrown, OwedCheck):
    kind = "check"


class Rolled(Thrown, OwedRoll):
    kind = "roll"


def faces(rolled: Attempt) -> str:
    """What each throw does: `1: two failures, 5%. 2-9: a failure, 40%.`"""
    told, every_way = [], sum(rolled.ways.values())
    names = {
        reading: result.name + ", DIES" * (result.run.death is not None) for reading, result in rolled.results.items()
    }
    readings = list(names)
    if rolled.roll.counts:
        order = list(dict.fromkeys(names.values()))
        readings.sort(key=lambda reading: order.index(names[reading]))
    for name, group in groupby(readings, names.get):
        alike = list(group)
        span = "" if rolled.roll.counts else "-".join(dict.fromkeys((str(alike[0][0]), str(alike[-1][0])))) + ": "
        chance = percent(Fraction(sum(rolled.ways[each] for each in alike), every_way))
        told += [sentence(f"{span}{name.removeprefix(', ')} ({chance}).")] if name else []
    return " ".join(told) if len(told) <= _MOST_ROWS_TOLD else ""


class Chosen(Asked, OwedChoice):
    kind = "choice"

    def _answers(self, play: FilePlay) -> list[tuple[Answer, str]]:
        run = self.run(play)
        choice = book_of(play).choices[self.name]
        return [(row, run.label(row.help, "", choice.public)) for row in choice.rows if not row.when or row.when(run)]

    def can_be_put(self, play: FilePlay) -> bool:
        return bool(self._answers(play))

    def _after(self, play: FilePlay, row: Answer) -> Run:
        run = self.run(play)
        run.play(row.do)
        run.play(book_of(play).choices[self.name].do)
        return run.follow()

    def question(self, play: FilePlay) -> Question:
        answers, deadly = self._answers(play), False
        with suppress(Refusal):
            deadly = any(self._after(play, row).death is not None for row, _ in answers)
        choices, note = [(row.name, help) for row, help in answers], book_of(play).choices[self.name].help
        return Question(self.title(play), deadly=deadly, choices=choices, note=note, public=self.public(play))

    def resolve(self, play: FilePlay, word: str) -> None:
        row = next(row for row, _ in self._answers(play) if row.name == word)
        self.conclude(play, self._after(play, row), f"{self.title(play).rstrip('?')}: {word}")
