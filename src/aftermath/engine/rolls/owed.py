"""Owed items: a roll or decision that a rule is waiting for, kept as data.

An item stores who and what. The number needed and the odds are worked out from the current state whenever it is shown.
"""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, ClassVar, Literal

from aftermath.engine.declare.values import Choices, pick
from aftermath.engine.frozen import frozen
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Result
from aftermath.engine.rolls.dice import Dice, Throw
from aftermath.engine.rolls.typed import read_check, read_numbers
from aftermath.engine.state.model import Kinded
from aftermath.engine.text import listed, percent, slug

if TYPE_CHECKING:
    from aftermath.engine.play import Play
    from aftermath.engine.state.cast import C


@frozen
class Question:
    """An owed item as it is shown."""

    title: str
    takes: Literal["dice", "total", "choice", "value"] = "choice"
    working: str = ""
    dice: Dice | None = None
    need: int | None = None
    under: bool = False
    chance: Fraction | None = None
    deadly: bool = False
    choices: Choices = ()
    note: str = ""
    # What the players' view calls it; None keeps it off that view. Its player reads its choices too, and makes them.
    public: str | None = None
    # Their sum will not do.
    each_die: bool = False
    # 0 where it is not known, though it may be `deadly`.
    chance_to_die: Fraction = Fraction(0)
    # It is `public`, but its choices are the GM's to read and to make.
    is_ruling: bool = False
    # Each sum of the dice with the name of its result, where a pass or a failure does not say it all.
    results: tuple[tuple[int, str], ...] = ()

    @property
    def odds(self) -> str:
        if self.need is None:
            return ""
        if self.takes == "dice" and self.chance == 1:
            return "Any roll passes (100%)."
        if self.takes == "dice" and self.chance == 0:
            return f"No roll can pass: the dice would need {self.need} (0%)."
        needs = "Total needs" if self.takes == "total" else "Dice need"
        chance = "" if self.chance is None else f" ({percent(self.chance)})"
        return f"{needs} {self.need} or {'less' if self.under else 'more'}{chance}."

    @property
    def heading(self) -> str:
        heading = f"{self.title}: {self.working}" if self.working else self.title
        return heading if heading.endswith("?") else heading + "."

    @property
    def brief(self) -> str:
        return f"{self.title}{'' if self.title.endswith('?') else '.'} {self.odds}".strip()

    @property
    def text(self) -> str:
        choices = ", ".join(
            f"{number} {word}" + (f" ({meaning})" if meaning else "")
            for number, (word, meaning) in enumerate(self.choices, 1)
        )
        parts = (self.heading, self.odds, "It can kill." if self.deadly else "", self.note, choices)
        return " ".join(part for part in parts if part)


class Owed(Kinded):
    family = "owed"
    # Its kind in the JSON status, where several classes share one.
    shown_as: ClassVar[str] = ""
    # Whoever rolls is doing something, and not resisting, so it lapses if they become unable.
    is_action: ClassVar[bool] = False
    # What hangs on it, for the player who rolls. It is the same for every such item, so it holds no secret.
    stakes: ClassVar[str] = ""
    # Its player may be asked for it, but does not know what hangs on it, so their forecast leaves it out.
    is_secret: ClassVar[bool] = False

    id: int = 0
    # Whoever rolls or chooses.
    who: int | None = None
    # Whom it is for, if that is someone else: a healer's patient.
    about: int | None = None
    # The GM asked for it to be rolled, which waits until its dice are known.
    rolling: bool = False

    @property
    def concerns(self) -> set[int]:
        return {id for id in (self.who, self.about) if id is not None}

    @property
    def whom(self) -> int | None:
        """Whom it is for, who may be the roller."""
        return self.who if self.about is None else self.about

    @property
    def subject(self) -> str:
        """Which of their things it is about, if they can have several: this poison, this injury. See `Play.begin`."""
        return ""

    def called(self, play: Play) -> str:
        """A word or two for it, even once it has lapsed."""
        return self.kind.replace("-", " ")

    def purpose(self, play: Play) -> str:
        """That thing in a few words, for the page of whoever rolls."""
        return ""

    def roller(self, play: Play[C]) -> C:
        return play[self.who]

    def patient(self, play: Play[C]) -> C:
        return play[self.whom]

    @property
    def likeness(self) -> str:
        """Its kind of roll. When steps are played again, old dice and answers go by this, who and the subject."""
        return self.kind

    def lapsed(self, play: Play) -> str | None:
        """Why it no longer applies, if so. The engine already drops it when anyone it concerns leaves play."""
        return None

    def dropped(self, play: Play) -> None:
        """It has lapsed unanswered: give back whatever was set aside for it."""

    def question(self, play: Play) -> Question:
        raise NotImplementedError

    def for_the_dice(self, play: Play) -> Question:
        """The question for someone who gives only their dice."""
        return self.question(play)

    def answer(self, play: Play, text: str) -> None:
        """Settle it by what the GM typed. It has already left the list."""
        raise NotImplementedError

    def dice(self, play: Play) -> Dice | None:
        """What the tracker would throw for it; None if it can't."""
        return None

    def thrown(self, play: Play, throw: Throw) -> None:
        raise NotImplementedError

    def learn_dice(self, play: Play) -> None:
        """The GM said `roll`, and `dice` is None. A game whose dice are unknown owes the question here."""
        raise Refusal(f"{self.question(play).title.rstrip('?')} is not a roll.", "Type the answer.")

    def foregone(self, play: Play) -> str | None:
        """The answer, if the state now settles it without asking."""
        return None


class OwedCheck(Owed):
    """Passed or failed: by dice, a total or a ruling."""

    def check(self, play: Play) -> Check:
        raise NotImplementedError

    def resolve(self, play: Play, result: Result) -> None:
        raise NotImplementedError

    def question(self, play: Play) -> Question:
        return self._asking(self.check(play))

    def for_the_dice(self, play: Play) -> Question:
        check = self.check(play)
        return self._asking(replace(check, by_total=False) if check.dice else check)

    def _asking(self, check: Check) -> Question:
        return Question(
            check.title,
            "total" if check.by_total else "dice",
            check.working,
            check.dice,
            check.need,
            check.under,
            check.chance if check.dice else None,
            check.can_kill,
            note=check.note,
            public=check.public,
            each_die=check.each_die,
            chance_to_die=check.chance_to_die,
        )

    def dice(self, play: Play) -> Dice | None:
        return self.check(play).dice

    def thrown(self, play: Play, throw: Throw) -> None:
        self.resolve(play, self.check(play).thrown(throw))

    def answer(self, play: Play, text: str) -> None:
        self.resolve(play, read_check(self.check(play), text))


class OwedRoll(Owed):
    """Dice for an amount or a table's row, with nothing to pass."""

    def roll(self, play: Play) -> Roll:
        raise NotImplementedError

    def resolve(self, play: Play, natural: int) -> None:
        raise NotImplementedError

    def question(self, play: Play) -> Question:
        roll = self.roll(play)
        return Question(
            roll.title,
            "dice",
            roll.dice.label,
            roll.dice,
            deadly=roll.deadly,
            note=roll.note,
            public=roll.public,
            chance_to_die=roll.chance_to_die,
        )

    def dice(self, play: Play) -> Dice:
        return self.roll(play).dice

    def thrown(self, play: Play, throw: Throw) -> None:
        self.resolve(play, throw.natural)

    def answer(self, play: Play, text: str) -> None:
        dice = self.dice(play)
        if slug(text) in ("pass", "fail"):
            raise Refusal("This roll has nothing to pass or fail.", f"Type what {dice} shows, or roll.")
        self.thrown(play, dice.read(read_numbers(text.removeprefix("="), dice)))


@frozen
class Roll:
    title: str
    dice: Dice
    deadly: bool = False
    note: str = ""
    public: str | None = None
    chance_to_die: Fraction = Fraction(0)


class OwedChoice(Owed):
    """One of the `choices` that `question` lists, by word or number."""

    def resolve(self, play: Play, word: str) -> None:
        raise NotImplementedError

    def answer(self, play: Play, text: str) -> None:
        words = [word for word, _ in self.question(play).choices]
        word = pick(text, words, numbered=True)
        if word is None:
            raise Refusal(f"{text} is not one of the choices.", f"Type {listed(words, 'or')}, or its number.")
        self.resolve(play, word)


class OwedSetting(Owed):
    """A number that the rulebook leaves out: asked once, and remembered as a `rule` setting."""

    kind = "setting"
    shown_as = "setting"

    setting: str

    @property
    def likeness(self) -> str:
        return self.setting

    def resolve(self, play: Play) -> None:
        """Carry out what was waiting for the setting."""

    def question(self, play: Play) -> Question:
        setting = play.game.settings[self.setting]
        note = f"Type {setting.reads.wanted}. It is kept as rule {setting.name}."
        return Question(setting.question or setting.help, "value", note=note)

    def foregone(self, play: Play) -> str | None:
        return play.campaign.settings.get(self.setting)

    def answer(self, play: Play, text: str) -> None:
        if self.foregone(play) is None:
            play.change_setting(play.game.settings[self.setting], text)
        self.resolve(play)
