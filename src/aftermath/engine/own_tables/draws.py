"""Drawing on one of the GM's own tables."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from pydantic import Field

from aftermath.engine import limits
from aftermath.engine.declare.values import SIGNS, Number
from aftermath.engine.harm import marks
from aftermath.engine.own_tables import changes
from aftermath.engine.own_tables.rolls import DiceOfATable, TableDice
from aftermath.engine.own_tables.table import Drawn, DrawnMark, OwnTable, Row
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls import amounts, typed
from aftermath.engine.rolls.dice import Dice, Throw
from aftermath.engine.rolls.formulas import Formula
from aftermath.engine.rolls.owed import OwedRoll, Question, Roll
from aftermath.engine.state.events import Tone, chronicled

DREW = chronicled("drew", "accent")
DREW_OPENLY = chronicled(
    "drew-openly",
    "accent",
    public="{who} draws on {table}: {result}",
    recap="{who} drew on {table}: {result}",
)
DRAWN_OPENLY = chronicled("drawn-openly", "accent", public="{table}: {result}")
# `a d20` is a die that is spoken of, and `D4` is a room.
_DICE = r"\b(?!d66\b)(?:\d+[dD]|d)(?:\d+|%)"
_TERMS = r"(?: ?(?:[-+−–×x*] ?\d+(?:,\d{3})*(?:d\d+)?|/ ?\d+\b))*+"
_DICE_IN_TEXT = re.compile(
    rf"(?<!\b[Aa] )(?<!\b[Tt]he )((?:\({_DICE}{_TERMS}\)(?= ?[×x*/] ?\d)|{_DICE}){_TERMS})(?!k[hl]?\d|[\d!])"
)


def _formula(text: str) -> str:
    """From the way that a book prints it: `d% x 1,000`."""
    return text.replace(",", "").replace("%", "100")


def _makeup(text: str) -> tuple[list[Dice], list[int]] | None:
    """What a throw is, however it is written: its dice, and the least and the most that it gives."""
    formula = Formula(_formula(text))
    with suppress(Refusal):
        return formula.dice, formula.extremes
    return None


def _sharing(change: dict[str, str], dice: str, amount: int) -> dict[str, str]:
    """The first field that has these dice, with their `amount`. A loss of 1d4+1 may be `-1d4+1` or `-1d4-1`."""
    for name, text in change.items():
        sign = text[0] if text.startswith(SIGNS) else ""
        if _makeup(dice) in (_makeup(text.removeprefix(sign)), _makeup(f"{sign}({text})")):
            return {name: f"{sign}{amount}"}
    return {}


class TableRoll(OwedRoll):
    """The dice for a row. It is resolved with their total, the modifier included."""

    table: OwnTable
    plus: int = Field(default=0, exclude_if=lambda plus: not plus)

    @property
    def table_dice(self) -> TableDice:
        dice = DiceOfATable().read(self.table.dice)
        return dice._replace(plus=dice.plus + self.plus)

    def question(self, play: Play) -> Question:
        question, dice = super().question(play), self.table_dice
        note = "The first die is the tens." if dice.as_digits else question.note
        shown = None if dice.second else dice.dice
        return replace(question, working=str(dice), dice=shown, note=note, each_die=dice.as_digits)

    def thrown(self, play: Play, throw: Throw) -> None:
        dice = self.table_dice
        added = play.throw_for(self, dice.second).natural if dice.second else 0
        self.resolve(play, dice.total(throw.kept or [throw.natural]) + added)

    def answer(self, play: Play, text: str) -> None:
        dice = self.table_dice
        if text.startswith("="):
            self.resolve(play, typed.read_total(text[1:]))
        elif dice.as_digits and not text.isalpha():
            faces = [int(digit) for digit in re.findall(r"\d", text)]
            if len(faces) != dice.dice.count or not re.fullmatch(r"[\d ,]+", text.removeprefix(typed.AS_DICE)):
                raise Refusal(f"The roll is {dice}.", f"Type each of its {dice.dice.count} dice, the tens first.")
            self.thrown(play, dice.dice.read(faces))
        elif dice.second and not text.isalpha():
            faces, count = typed.read_numbers(text, None), dice.dice.count
            if len(faces) == count + dice.second.count:
                faces = [dice.dice.read(faces[:count]).natural + dice.second.read(faces[count:]).natural]
            if len(faces) > 1 or dice.total(faces) not in dice.totals:
                raise Refusal(f"The roll is {dice}.", "Type each die in that order, or their sum.")
            self.resolve(play, dice.total(faces))
        else:
            super().answer(play, text)

    @contextmanager
    def result(self, play: Play, total: int) -> Iterator[Row]:
        """The row, with the dice in its text thrown: `1d4 = 3 wolves`. The last line logged within sums it up."""
        row, logged = self.table.row(total), len(play.events)
        pieces, dice = _DICE_IN_TEXT.split(row.text), {}
        for place in range(1, len(pieces), 2):
            with suppress(Refusal):
                dice[str(place)] = Number(0, limits.ID).typed(_formula(pieces[place]))
        with amounts.worked_out(play, dice, play[self.who] if self.who else None, f"in {self.likeness}") as rolled:
            change = dict(row.change)
            for at, amount in reversed(rolled.items()):
                # Dice that its text names, and its change too, are one throw: the last, if it names them twice.
                change |= _sharing(change, pieces[int(at)], amount)
                pieces[int(at)] += f" = {amount}"
            text = "".join(pieces)
            if row.pause:
                play.pause(f"{self.table.name}: {text.removesuffix('.')}.")
            yield row.model_copy(update={"text": text, "change": change})
            play.put_summary_first(logged)


class Draw(TableRoll):
    kind = "draw"
    stakes = "It picks a row of that table."

    @property
    def likeness(self) -> str:
        return f"draw {self.table.name}"

    def roll(self, play: Play) -> Roll:
        name = self.table.name
        title = f"Draw on {name}" if self.who is None else f"{self.roller(play).name}, draw on {name}"
        return Roll(title, self.table_dice.dice, public=f"draw on {name}" if self.table.public else None)

    def resolve(self, play: Play, natural: int) -> None:
        with self.result(play, natural) as row:
            text = f"{natural} on {self.table.name}: {row.text}"
            if self.who:
                self._befall(play, row, text)
                return
            if row.change:
                text += f" ({changes.spell(row.change)}, applied to nobody)"
            play.log(DRAWN_OPENLY if self.table.public else DREW, None, text, table=self.table.name, result=row.text)

    def _befall(self, play: Play, row: Row, text: str) -> None:
        table, drawer = self.table, self.roller(play)
        applied = changes.apply(play, drawer, row.change, row.text)
        drawer.drawn.append(Drawn(table=table.name, text=row.text, day=play.clock.day, effect=applied.effect))
        del drawer.drawn[: -limits.DRAWN]
        entry, seen = play.new_entry(), row.text if table.public else ""
        if table.scar:
            marks.give(play, drawer, DrawnMark(what=row.text, public=seen, name="" if seen else row.text, entry=entry))
        text = applied.after(f"{drawer.name} draws {text}")
        tone: Tone | None = None if applied.whole else "warn"
        play.log(DREW_OPENLY if seen else DREW, drawer, text, entry=entry, tone=tone, table=table.name, result=row.text)
