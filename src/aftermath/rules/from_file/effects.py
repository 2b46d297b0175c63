"""Playing effects. A run depends only on a sheet and what it is given, so odds can be found by making every one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from aftermath.engine.refusal import Refusal
from aftermath.rules.from_file.expressions import Text, Value, broken, holds
from aftermath.rules.from_file.format import THROWN, Answer, Choice, Effect, Row
from aftermath.rules.from_file.sheet import Sheet, held_states

Given = frozenset[tuple[str, Value]]

MOST_EFFECTS = 500
_DEPTH = 40
_MOST_ASKED = 20


class Ask(NamedTuple):
    """A roll or a choice that is to be owed."""

    name: str
    given: Given


class Act(NamedTuple):
    """An effect that reaches beyond the sheet, with the values as they were when it came."""

    effect: Effect
    run: "Run"


class Run:
    def __init__(self, sheet: Sheet, given: Mapping[str, Value] | Given = frozenset()) -> None:
        self.sheet, self.book = sheet, sheet.book
        self.given = dict(given)
        # The last one played, for a refusal to name.
        self.where = "states"
        # What to log, to mark and to start, in order.
        self.acts: list[Act | str] = []
        self.asks: list[Ask] = []
        self.death: str | None = None
        self.is_death_public = False
        self.effects = 0
        # Whether anything has read what the dice showed.
        self.read_dice = False
        self._depth = 0

    def __call__(self, name: str) -> Value:
        self.read_dice = self.read_dice or name in THROWN
        return self.given[name] if name in self.given else self.sheet(name)

    def label(self, text: Text | None, otherwise: str = "") -> str:
        return text(self) if text else otherwise

    def called(self, ask: Ask) -> str:
        asked = self.book.asked[ask.name]
        return Run(self.sheet, ask.given).label(asked.label, asked.words)

    def play(self, effects: Iterable[Effect]) -> bool:
        """False if they came to a `stop`, or a death."""
        self._depth += 1
        if self._depth > _DEPTH:
            raise broken(self.where, f"rules call each other more than {_DEPTH} deep")
        goes_on = all(self.death is None and self._do(effect) for effect in effects)
        self._depth -= 1
        return goes_on and self.death is None

    def through(self, *lists: list[Effect]) -> "Run":
        """Play each, and then the `ends` and `begins` of each state that has changed, until none has."""
        for effects in lists:
            self.play(effects)
        while self.death is None and not self.sheet.is_settled:
            self._count()
            sheet = self.sheet.levelled
            ended = [name for name in sheet.held if name not in sheet.holds_now]
            changed = [*ended, *(name for name in sheet.holds_now if name not in sheet.held)][:1]
            self.sheet = sheet.holding(
                tuple(name for name in self.book.states if (name in sheet.held) != (name in changed))
            )
            for state in held_states(self.book, changed).values():
                self.play(state.ends if ended else state.begins)
            if self.death is not None:
                # It comes again to someone who is spared, unless their sheet has changed.
                self.sheet = self.sheet.holding(sheet.held)
        return self

    def _count(self) -> None:
        self.effects += 1
        if self.effects > MOST_EFFECTS or len(self.asks) > _MOST_ASKED:
            raise broken(self.where, f"it goes on past {MOST_EFFECTS} effects or {_MOST_ASKED} rolls")

    def _do(self, effect: Effect) -> bool:
        self.where = effect.where
        self._count()
        if not holds(effect.when, self):
            return self.play(effect.else_)
        if effect.refuse:
            raise Refusal(f"{effect.refuse(self).rstrip('.')}.")
        for name, expression in effect.let.items():
            self.given[name] = expression(self)
        for name, expression in effect.set.items():
            self.sheet = self.sheet.with_value(name, expression(self), expression)
        for name, expression in effect.change.items():
            is_maximum = name.startswith("max_")
            before = self.sheet.base(name[4:]) if is_maximum else self.sheet.number(name)
            self.sheet = self.sheet.with_value(name, before + expression.number(self), expression)
        if effect.say or effect.tell or effect.mark or effect.mend or effect.start:
            self.acts.append(Act(effect, Run(self.sheet, self.given)))
            self.read_dice = True
        for how_much, part, shift in ((effect.hit, self.book.hit, self.hit), (effect.heal, self.book.heal, self.heal)):
            if how_much:
                amount, outer = max(0, how_much.number(self)), self.given
                self.given = {name: outer[name] for name in part.options if name in outer}
                shift(amount)
                self.given = outer
        if effect.do and not self.play(effect.do):
            return False
        if effect.rule:
            self.play(self.book.rules[effect.rule])
        if effect.table:
            self._look_up(effect.table)
        for name in filter(None, (effect.roll, effect.choose)):
            self.asks.append(Ask(name, frozenset(each for each in self.given.items() if each[0] not in THROWN)))
        if effect.kill and self.death is None:
            self.death, self.is_death_public = effect.kill(self), effect.public
        return not effect.stop

    def hit(self, amount: int, armor: int | None = None) -> int:
        """Gives how much of it their armor stopped: the game's own, unless the `armor` is given."""
        hit = self.book.hit
        self.given = self.sheet.defaults(hit.options) | self.given | {"amount": amount}
        stopped = min(amount, max(0, hit.armor.number(self) if armor is None and hit.armor else armor or 0))
        self.given["amount"] = amount - stopped
        if self.play(hit.before):
            amount, lost = self._move(-1)
            self.given |= {"lost": lost, "overflow": amount - lost}
            self.play(hit.do)
        return stopped

    def heal(self, amount: int) -> None:
        heal = self.book.heal
        self.given = self.sheet.defaults(heal.options) | self.given | {"amount": amount}
        if self.play(heal.before):
            _, self.given["gained"] = self._move(1)
            self.play(heal.do)

    def _move(self, sign: int) -> tuple[int, int]:
        """Gives the `amount`, and how far it moved the main pool."""
        amount, main = self.given["amount"], self.book.main
        amount, before = max(0, amount) if isinstance(amount, int) else 0, self.sheet.number(main)
        if main:
            self.sheet = self.sheet.having({main: before + sign * amount})
        return amount, abs(self.sheet.number(main) - before)

    def _look_up(self, name: str) -> None:
        table = self.book.tables[name]
        value = table.by.number(self)
        if row := self.row_for(table.rows, value):
            self.acts.append(f"{self.label(table.label, table.words)} {value}: {self.label(row.name, 'that row')}")
            self.play(row.do)
        self.play(table.do)

    def answers(self, choice: Choice) -> list[Answer]:
        return [row for row in choice.rows if holds(row.when, self)]

    def row_for(self, rows: Sequence[Row], total: int, has_ends: bool = True) -> Row | None:
        """The first that fits. Past either end of a table of ranges, the end row counts."""
        ranges = [row.on for row in rows if row.on and not row.when]
        if has_ends and rows and len(ranges) == len(rows):
            total = max(min(each.start for each in ranges), min(total, max(each.stop for each in ranges) - 1))
        return next((row for row in rows if (not row.on or total in row.on) and holds(row.when, self)), None)
