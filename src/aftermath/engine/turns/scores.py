"""Initiative as it is typed: a number, with decimals to break ties, or dice."""

import re
from collections.abc import Callable

from aftermath.engine.declare.values import SIGNED, Value
from aftermath.engine.refusal import Misfit
from aftermath.engine.rolls import formulas
from aftermath.engine.rolls.formulas import Amount, Formula

_DECIMAL = re.compile(r"[-+]?\d{0,5}[.,]\d{1,3}")


class Initiative(Value[int | float]):
    wanted = "a number such as 12 or 12.5, or dice such as 1d20+2"

    def read(self, text: str) -> int | float:
        if not _DECIMAL.fullmatch(text.strip()):
            return self._whole(SIGNED.read, text)
        number = float(text.replace(",", "."))
        return int(number) if number.is_integer() else number

    def typed(self, text: str) -> int | float:
        return self.read(text) if _DECIMAL.fullmatch(text.strip()) else self._whole(SIGNED.typed, text)

    def reach(self, words: list[str]) -> int:
        return formulas.reach(words)

    def _whole(self, read: Callable[[str], int], text: str) -> int:
        try:
            return read(text)
        except Misfit:
            raise self.refuse(text) from None


INITIATIVE = Initiative()


class Unrolled(Value[int | float | Formula]):
    """An initiative whose dice are left for the command to roll, as it does for each character."""

    @property
    def wanted(self) -> str:
        return INITIATIVE.wanted

    def read(self, text: str) -> int | float | Formula:
        value = INITIATIVE.typed(text)
        if isinstance(value, Amount):
            return value.formula if value.formula.has_dice else int(value)
        return value

    def reach(self, words: list[str]) -> int:
        return formulas.reach(words)


UNROLLED = Unrolled()
