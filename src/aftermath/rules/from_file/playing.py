"""Making a run real: the sheet, the log and the Chronicle; the rolls that it owes, and the timers that it starts."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import groupby
from typing import TYPE_CHECKING, Self, cast
from weakref import WeakKeyDictionary

from aftermath.engine.characters import aid
from aftermath.engine.harm import marks
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.dice import Dice, Throw
from aftermath.engine.rolls.owed import Owed, OwedCheck, OwedChoice, OwedRoll, Question
from aftermath.engine.rolls.typed import read_numbers, read_total
from aftermath.engine.state.events import DETAIL, HURT, Fact, Tone, chronicled
from aftermath.engine.state.marks import Mark
from aftermath.engine.text import percent, sentence, slug
from aftermath.engine.time.timers import Recurring, Timer
from aftermath.rules.from_file.effects import Act, Ask, Run
from aftermath.rules.from_file.expressions import Value, broken
from aftermath.rules.from_file.format import Answer, Book, Effect, read_minutes
from aftermath.rules.from_file.rolls import Attempt, Result, attempt
from aftermath.rules.from_file.sheet import FileCharacter, FilePlay, Sheet, sheet_of
from aftermath.rules.from_file.typed import as_typed

if TYPE_CHECKING:
    from aftermath.rules.from_file.ruleset import FileRules

FELL = chronicled("fell", "danger", "{who} goes down", "{who} went down", beat="fall")
RALLIED = chronicled("rallied", "good", "{who} is up again", "{who} got back up")
ROLLED = chronicled("rolled", beat="detail")
MARKED = chronicled(
    "marked", "warn", "{who} is marked: {mark}", "{who} suffered lasting harm ({mark})", leaves=Mark.kind
)
MARKED_UNSEEN = chronicled("marked-unseen", "warn")
MENDED = chronicled("mended", "good", "{who} is rid of a mark: {mark}", "{who} recovered ({mark})", beat="mended")
MENDED_UNSEEN = chronicled("mended-unseen", "good")
# By an effect's `rescue`. The words are the file's, so they are saved with the event.
BEFELL = chronicled("befell", "accent", "{who} {happens}", "{who} {happened}")
RESCUED = chronicled("rescued", "good", "{who} {happens}", "{who} {happened} with help from {by}", beat="rescue")
NOT_RESCUED = chronicled("not-rescued", "warn", "{who} {happens}", "{by} tended {who} in vain", beat="failed-rescue")

_MOST_MARKS = 100
_MOST_ROWS_TOLD = 8
# What one line may play: for one character at one moment, in all, and in a forecast, which runs between two keys.
_RUNS_AT_ONCE, _EFFECTS_IN_A_LINE, _EFFECTS_IN_A_FORECAST = 200, 2_000_000, 10_000
_spent: WeakKeyDictionary[FilePlay, Counter[object]] = WeakKeyDictionary()


def book_of(play: FilePlay) -> Book:
    return cast("FileRules", play.rules).book


def sheet(play: FilePlay, character: FileCharacter) -> Sheet:
    return sheet_of(book_of(play), character, play.campaign.settings)


def helped_by(play: FilePlay, helper: FileCharacter | None) -> dict[str, Value]:
    """The helper's values that the file reads."""
    names = cast("FileRules", play.rules).helper_names
    return {name: sheet(play, helper)(name.removeprefix("helper_")) for name in names} if helper else {}


def play_effects(play: FilePlay, character: FileCharacter, effects: list[Effect], rule: str, heading: str = "") -> None:
    """With no `heading`, it logs only what changes."""
    if effects and character.in_play:
        run = Run(sheet(play, character), rule=rule)
        run.play(effects)
        commit(play, character, run, heading)


def commit(
    play: FilePlay,
    character: FileCharacter,
    run: Run,
    heading: str = "",
    cause: str = "",
    helper: FileCharacter | None = None,
    is_blow: bool = False,
    tone: Tone | None = None,
) -> None:
    before, after = sheet(play, character), run.follow().sheet
    _require_an_end(play, character, run)
    pool = play.rules.pool
    level = pool.level(character)
    character.values, character.held, character.maxima = dict(after.stored), after.held, dict(after.maxima)
    changes = ", ".join(_changes(before, after))
    text = f"{heading or character.name}: {changes}" if changes else heading
    facts: dict[str, Fact] = {"cause": cause} if is_blow else {}
    is_hurt = is_blow and (before != after or bool(run.asks))
    if (after.is_down and not before.is_down) or (is_hurt and (before.is_down or run.death is not None)):
        facts = {"cause": cause, **({"again": 1} if before.is_down else {})}
        entry = pool.story(play, character)
        play.log(FELL, character, text or f"{character.name} goes down", entry=entry, by=None, tone=None, **facts)
    elif before.is_down and not after.is_down and run.death is None:
        play.log(RALLIED, character, text or f"{character.name} is up again", entry=character.collapse)
    elif text and character.collapse and before.is_down and tone:
        play.log(ROLLED, character, text, entry=character.collapse, tone=tone)
    elif text:
        facts |= {"pool": pool.label, "lost": max(0, level - pool.level(character))} if is_hurt else {}
        play.log(HURT if is_hurt else DETAIL, character, text, entry=None, by=None, tone=tone, **facts)
    for act in run.acts:
        if isinstance(act, str):
            play.say(f"{character.name}, {act}", character, "warn")
        else:
            _act(play, character, act, cause, helper)
    if run.death is not None:
        play.kill(character, run.death, character.collapse)
        if cause and character.death:
            character.death.cause = cause
        return
    for ask in run.asks:
        _owe(play, character, ask, cause, helper)


def _require_an_end(play: FilePlay, character: FileCharacter, run: Run) -> None:
    spent, moment = _spent.setdefault(play, Counter()), (character.id, play.clock.now, play.campaign.round)
    spent.update({moment: 1, "effects": 1 + run.effects})
    most = _EFFECTS_IN_A_FORECAST if play.is_forecast else _EFFECTS_IN_A_LINE
    if spent[moment] > _RUNS_AT_ONCE or spent["effects"] > most:
        raise broken(run.rule, "it goes on without end")


def _changes(before: Sheet, after: Sheet) -> Iterable[str]:
    book = after.book
    if before == after:
        return
    for name, pool in book.pools.items():
        for label, key in ((f"maximum {pool.title(name)}", f"max_{name}"), (pool.title(name), name)):
            if before(key) != after(key):
                yield f"{label} {before(key)} → {after(key)}"
    for name, field in book.fields.items():
        is_a_state = field.kind == "flag" and name in book.states
        if before(name) != after(name) and not (field.internal or is_a_state):
            yield f"{field.title(name)} {as_typed(before(name))} → {as_typed(after(name))}"
    for name, state in book.states.items():
        is_told = not (state.label and not state.label.text) and (
            name not in book.fields or before(name) in (True, False)
        )
        if (name in before.held) != (name in after.held) and is_told:
            yield f"{'now' if name in after.held else 'no longer'} {name.replace('_', ' ')}"


def _act(play: FilePlay, character: FileCharacter, act: Act, cause: str, helper: FileCharacter | None) -> None:
    effect, run = act
    if effect.say:
        play.say(f"{character.name}: {effect.say(run)}", character, "dim")
    if effect.tell:
        happening = BEFELL if effect.rescue is None or helper is None else RESCUED if effect.rescue else NOT_RESCUED
        by = helper if effect.rescue is not None else None
        text = f"{character.name} {effect.tell}" + (f", tended by {by.name}" if by else "")
        words = {"happens": effect.tell, "happened": effect.recap or effect.tell}
        play.log(happening, character, text, entry=character.collapse, by=by, tone=None, **words)
    if effect.mark:
        character.require_room(character.marks_of(Mark), _MOST_MARKS, "lasting marks", "Mend some first")
        public = run.label(effect.mark, "", public=True) if effect.public else ""
        mark = marks.give(play, character, Mark(what=effect.mark(run), public=public, entry=play.new_entry()))
        text = f"{character.name} is marked: {mark.what}"
        play.log(MARKED if public else MARKED_UNSEEN, character, text, entry=mark.entry, mark=public, cause=cause)
    if effect.mend:
        name = effect.mend(run).casefold()
        for mended in [each for each in character.marks_of(Mark) if each.what.casefold().startswith(name)][:1]:
            marks.mend(play, mended)
            text, seen = f"{character.name} mends: {mended.what}", mended.public if mended.seen else ""
            play.log(MENDED if seen else MENDED_UNSEEN, character, text, entry=mended.entry, mark=seen)
    if effect.after:
        try:
            minutes = read_minutes(effect.after(run))
        except ValueError as error:
            raise broken(run.rule, str(error).rstrip(".")) from None
        character.drop_timers(Started, name=effect.start)
        public_timer = run.book.timers[effect.start].public
        character.timers.append(Started(due=play.clock.now + minutes, name=effect.start, public=public_timer))


def _owe(play: FilePlay, character: FileCharacter, ask: Ask, cause: str, helper: FileCharacter | None) -> None:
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
        self.title(play), self.public(play)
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
        commit(play, self.patient(play), run, heading, self.cause, self._helper(play), tone=tone)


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
            each_die=bool(roll.counts),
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
        elif text.startswith("=") and len(counts) < 2 and (rolled.roll.is_check or rolled.bonus or counts):
            self._settle(play, rolled.totalled(total := read_total(text[1:])), f"a total of {total}")
        else:
            numbers = read_numbers(text.removeprefix("="), dice)
            if counts and len(numbers) != dice.count:
                raise Refusal(f"The roll is {dice.label}, and each face matters.", f"Type all {dice.count} dice.")
            self.thrown(play, dice.read(numbers))

    def thrown(self, play: FilePlay, throw: Throw) -> None:
        rolled = self.attempt(play)
        reading, bonus = rolled.reading(throw), rolled.bonus
        counted = ", ".join(f"{name} {count}" for name, count in zip(rolled.roll.counts, reading, strict=False))
        working = f"{' '.join(map(str, throw.kept))} ({counted})" if counted else str(throw.natural)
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


class Named(Timer):
    """One of the file's timers."""

    # Before a rest that ends in the same minute.
    rank = 8
    name: str
    public: bool = False

    @property
    def is_secret(self) -> bool:  # type: ignore[override]
        return not self.public

    @property
    def is_public(self) -> bool:  # type: ignore[override]
        return self.public

    def fire(self, play: FilePlay, owner: FileCharacter) -> None:
        timer, was = book_of(play).timers[self.name], owner.held
        play_effects(play, owner, timer.do, f"timers.{self.name}")
        if (
            owner.in_play
            and not owner.npc
            and any(sheet(play, owner).states[name].unable for name in owner.held if name not in was)
        ):
            play.pause("{who} can no longer act.", owner)

    def describe(self, play: FilePlay, owner: FileCharacter) -> str | None:
        timer = book_of(play).timers.get(self.name)
        return sheet(play, owner).worded(timer.label, self.public) if timer and timer.label else None


class Started(Named):
    kind = "started"


class Repeating(Named, Recurring):
    kind = "repeating"

    @classmethod
    def wanted(cls, play: FilePlay, owner: FileCharacter) -> Iterable[Self]:
        values = sheet(play, owner)
        timers = ((name, timer) for name, timer in values.book.timers.items() if timer.every)
        running = ((name, timer) for name, timer in timers if not timer.while_ or timer.while_(values))
        return [cls.after(play, timer.every, name=name, public=timer.public) for name, timer in running]

    @property
    def effect(self) -> str:
        return self.name


def follow(play: FilePlay, character: FileCharacter) -> None:
    """Whatever has changed their sheet, their states and timers follow it."""
    values = sheet(play, character)
    if not values.is_settled or character.maxima != values.maxima:
        commit(play, character, Run(values, rule="states"))
    for started in character.timers_of(Started) if character.timers else ():
        timer = values.book.timers.get(started.name)
        if timer is None or (timer.while_ and not timer.while_(sheet(play, character))):
            character.drop_timers(Started, name=started.name)
