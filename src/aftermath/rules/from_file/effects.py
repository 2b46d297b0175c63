"""Playing effects. A run depends only on a sheet and what it is given, so odds can be found by making every one."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from aftermath.engine.refusal import Refusal
from aftermath.rules.from_file.expressions import Text, Value, broken
from aftermath.rules.from_file.format import Effect, Hit, Row, Shift
from aftermath.rules.from_file.names import THROWN
from aftermath.rules.from_file.sheet import Sheet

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

    @property
    def reads_dice(self) -> bool:
        texts = (self.effect.say, self.effect.mark, self.effect.mend, self.effect.after)
        return any(each.names.intersection(THROWN) for text in texts if text for each in text.expressions)


class Run:
    def __init__(self, sheet: Sheet, given: Mapping[str, Value] | Given = frozenset(), rule: str = "") -> None:
        self.sheet, self.book = sheet, sheet.book
        self.given = dict(given)
        # The innermost, for a refusal to name.
        self.rule = rule
        # What to log, to mark and to start, in order.
        self.acts: list[Act | str] = []
        self.asks: list[Ask] = []
        self.death: str | None = None
        self.effects = 0
        # Whether anything has read what the dice showed.
        self.read_dice = False
        self._depth = 0

    def __call__(self, name: str) -> Value:
        self.read_dice = self.read_dice or name in THROWN
        return self.given[name] if name in self.given else self.sheet(name)

    def label(self, text: Text | None, name: str, public: bool = False) -> str:
        return text(self, self.book.secrets if public else ()) if text else name.replace("-", " ")

    def play(self, effects: Iterable[Effect], rule: str = "") -> bool:
        """False if they came to a `stop`, or a death."""
        outer, self.rule = self.rule, rule or self.rule
        self._depth += 1
        if self._depth > _DEPTH:
            raise broken(self.rule, f"rules call each other more than {_DEPTH} deep")
        goes_on = all(self.death is None and self._do(effect) for effect in effects)
        self._depth, self.rule = self._depth - 1, outer
        return goes_on and self.death is None

    def _count(self) -> None:
        self.effects += 1
        if self.effects > MOST_EFFECTS or len(self.asks) > _MOST_ASKED:
            raise broken(self.rule, f"it goes on past {MOST_EFFECTS} effects or {_MOST_ASKED} rolls")

    def _do(self, effect: Effect) -> bool:
        self._count()
        if effect.when and not effect.when(self):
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
            self.acts.append(act := Act(effect, Run(self.sheet, self.given, self.rule)))
            self.read_dice = self.read_dice or act.reads_dice
        for how_much, shift in ((effect.hit, self.hit), (effect.heal, self.heal)):
            if how_much:
                amount, outer = max(0, how_much.number(self)), self.given
                self.given = {}
                shift(amount)
                self.given = outer
        if effect.do and not self.play(effect.do):
            return False
        if effect.rule:
            self.play(self.book.rules[effect.rule], f"rules.{effect.rule}")
        if effect.table:
            self._look_up(effect.table)
        for name in filter(None, (effect.roll, effect.choose)):
            self.asks.append(Ask(name, frozenset(each for each in self.given.items() if each[0] not in THROWN)))
        if effect.kill and self.death is None:
            self.death = effect.kill(self)
        return not effect.stop

    def take_defaults(self, part: Shift) -> None:
        self.given = {name: self.sheet.default_of(entry) for name, entry in part.options.items()} | self.given

    def hit(self, amount: int, armor: int | None = None) -> int:
        """Gives how much of it their armor stopped: the game's own, unless the `armor` is given."""
        hit, main = self.book.hit or Hit.model_construct(), self.book.main
        self.take_defaults(hit)
        self.given["amount"] = amount
        stopped = min(amount, max(0, hit.armor.number(self) if armor is None and hit.armor else armor or 0))
        self.given["amount"] = amount - stopped
        if self.play(hit.before, "hit"):
            lost = min(self._amount, self.sheet.number(main))
            self.given |= {"lost": lost, "overflow": self._amount - lost}
            self._move(-lost)
            self.play(hit.do, "hit")
        return stopped

    def heal(self, amount: int) -> None:
        heal, main = self.book.heal or Shift.model_construct(), self.book.main
        self.take_defaults(heal)
        self.given["amount"] = amount
        if self.play(heal.before, "heal"):
            self.given["gained"] = gained = min(
                self._amount, self.sheet.number(f"max_{main}") - self.sheet.number(main)
            )
            self._move(gained)
            self.play(heal.do, "heal")

    @property
    def _amount(self) -> int:
        amount = self.given["amount"]
        return max(0, amount) if isinstance(amount, int) else 0

    def _move(self, change: int) -> None:
        if change:
            self.sheet = self.sheet.having({self.book.main: self.sheet.number(self.book.main) + change})

    def _look_up(self, name: str) -> None:
        table = self.book.tables[name]
        value = table.by.number(self)
        if row := self.row_for(table.rows, value):
            self.acts.append(f"{self.label(table.label, name)} {value}: {self.label(row.name, 'that row')}")
            self.play(row.do, f"tables.{name}")
        self.play(table.do, f"tables.{name}")

    def row_for(self, rows: Sequence[Row], total: int, has_ends: bool = True) -> Row | None:
        """The first that fits. Past either end of a table of ranges, the end row counts."""
        ranges = [row.on for row in rows if row.on and not row.when]
        if has_ends and rows and len(ranges) == len(rows):
            total = max(min(each.start for each in ranges), min(total, max(each.stop for each in ranges) - 1))
        return next((row for row in rows if (not row.on or total in row.on) and (not row.when or row.when(self))), None)

    def follow(self) -> "Run":
        """Play the `ends` and `begins` of each state that has changed, until none has."""
        while self.death is None and not self.sheet.is_settled:
            self._count()
            sheet = self.sheet.levelled
            ended = [name for name in sheet.held if name not in sheet.holds_now]
            begun = [name for name in sheet.holds_now if name not in sheet.held]
            changed = (ended + begun)[:1]
            held = tuple(name for name in self.book.states if (name in sheet.held) != (name in changed))
            self.sheet = sheet.holding(held)
            if state := self.book.states.get(changed[0]) if changed else None:
                self.rule = f"states.{changed[0]}"
                self.play(state.ends if ended else state.begins)
        return self
