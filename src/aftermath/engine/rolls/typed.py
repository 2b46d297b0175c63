"""An answer as it is typed: dice, a total or a ruling."""

import re

from aftermath.engine.declare.values import SIGNED
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.checks import Check, Result
from aftermath.engine.rolls.dice import Dice
from aftermath.engine.rolls.formulas import Formula
from aftermath.engine.text import slug

# Before an answer, it says that even a lone number is what the dice show, and no total.
AS_DICE = "dice "


def read_check(check: Check, text: str) -> Result:
    if slug(text) in ("pass", "fail"):
        return check.ruled(slug(text) == "pass")
    if text.startswith("="):
        return check.totalled(read_total(text[1:]))
    numbers = read_numbers(text, check.dice)
    if len(numbers) == 1 and check.by_total and not text.startswith(AS_DICE):
        return check.totalled(numbers[0])
    if check.dice is None:
        raise Refusal("A total is one number.", "Type it with the modifiers included, or pass or fail.")
    if check.each_die and len(numbers) != check.dice.count:
        raise Refusal(f"The roll is {check.dice.label}, and each face matters.", f"Type all {check.dice.count} dice.")
    return check.thrown(check.dice.read(numbers))


def read_total(text: str) -> int:
    if Formula(text).has_dice or re.search(r"\d[ ,]+\d", text):
        raise Refusal("A total is one number, or a sum.", "Type it with the modifiers included, or pass or fail.")
    return int(SIGNED.typed(text))


def read_numbers(text: str, dice: Dice | None) -> list[int]:
    words = text.removeprefix(AS_DICE).replace(",", " ").replace("+", " ").split()
    if not words:
        raise Refusal("The answer has no number.", "Type what the dice show, or roll.")
    percentile = dice is not None and dice.sides == 100
    return [100 if percentile and word == "00" else SIGNED.read(word) for word in words]
