"""Expressions, and text with expressions in braces. They can do whole-number arithmetic and compare, and no more."""

import ast
import operator
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from contextvars import ContextVar
from functools import cached_property
from typing import Any

from simpleeval import SimpleEval

from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt, listed
from aftermath.rules.from_file.parts import Placed

Value = bool | int | str | tuple[str, ...]
Lookup = Callable[[str], Value]

LENGTH = 400
LARGEST = 10**9
_CONSTANTS = {"true": True, "false": False}
_lookup: ContextVar[Lookup] = ContextVar("lookup")


def _on_numbers(work: Callable[..., int]) -> Callable[..., int]:
    def apply(*numbers: Value) -> int:
        if not all(isinstance(each, int) for each in numbers):
            raise TypeError
        if abs(result := work(*numbers)) > LARGEST:
            raise OverflowError
        return result

    return apply


def _is_among(word: Value, words: Value) -> bool:
    return word in words if isinstance(words, tuple) else word == words


_FUNCTIONS = {"min": _on_numbers(min), "max": _on_numbers(max), "abs": _on_numbers(abs)}
_OPERATORS: dict[type, Any] = {
    ast.Add: _on_numbers(operator.add),
    ast.Sub: _on_numbers(operator.sub),
    ast.Mult: _on_numbers(operator.mul),
    ast.FloorDiv: _on_numbers(operator.floordiv),
    ast.Mod: _on_numbers(operator.mod),
    ast.USub: _on_numbers(operator.neg),
    ast.UAdd: _on_numbers(operator.pos),
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: _is_among,
    ast.NotIn: lambda word, words: not _is_among(word, words),
}
_SYNTAX = (*_OPERATORS, ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.And, ast.Or, ast.Compare, ast.IfExp, ast.Name, ast.Load)
_FAILURES = {
    ZeroDivisionError: "divides by zero",
    OverflowError: f"goes past {LARGEST:,}",
    TypeError: "uses a word as a number",
    RecursionError: "is nested too deeply",
    ValueError: "is not an expression",
}

_evaluator = SimpleEval(operators=_OPERATORS, functions=_FUNCTIONS)
_evaluator.nodes[ast.Name] = lambda node: _CONSTANTS[node.id] if node.id in _CONSTANTS else _lookup.get()(node.id)
_evaluator.nodes[ast.Tuple] = lambda node: tuple(each.value for each in node.elts)


class Expression(Placed):
    """It is parsed when it is first used, which keeps start-up quick."""

    def __init__(self, text: str) -> None:
        self.text = " ".join(text.split())

    @cached_property
    def tree(self) -> ast.expr:
        if len(self.text) > LENGTH:
            raise ValueError(f"The expression is past the limit of {LENGTH} characters. Move part of it to [derived].")
        with suppress(SyntaxError, ValueError, MemoryError, RecursionError):
            tree = ast.parse(self.text, mode="eval").body
            if all(map(_is_allowed, ast.walk(tree))):
                return tree
        advice = next(advice for slip, advice in _SLIPS.items() if re.search(slip, self.text))
        raise ValueError(f'"{excerpt(self.text)}" is not an expression. {advice}')

    @cached_property
    def names(self) -> set[str]:
        nodes = list(ast.walk(self.tree))
        called = {node.func for node in nodes if isinstance(node, ast.Call)}
        return {node.id for node in nodes if isinstance(node, ast.Name) and node not in called} - {*_CONSTANTS}

    @property
    def copied(self) -> set[str]:
        """The names whose very value it may give. None, if it is no expression."""
        with suppress(ValueError):
            return _copied(self.tree)
        return set()

    def __call__(self, lookup: Lookup) -> Value:
        outer = _lookup.set(lookup)
        try:
            value: Value = _evaluator.eval(self.text, self.tree)
            return value
        except tuple(_FAILURES) as failure:
            raise self.refusal(_FAILURES[type(failure)]) from None
        finally:
            _lookup.reset(outer)

    def number(self, lookup: Lookup) -> int:
        value = self(lookup)
        if not isinstance(value, int):
            raise self.refusal("gives a word where a number is wanted")
        return int(value)

    def refusal(self, why: str) -> Refusal:
        return broken(self.where, f'"{excerpt(self.text)}" {why}')

    def words_compared_with(self, name: str) -> list[str]:
        """The `fire` of `type == 'fire'`, and of `'fire' in resist`."""
        comparisons = ([each.left, *each.comparators] for each in ast.walk(self.tree) if isinstance(each, ast.Compare))
        return [
            node.value
            for sides in comparisons
            if any(isinstance(side, ast.Name) and side.id == name for side in sides)
            for side in sides
            for node in (side.elts if isinstance(side, ast.Tuple) else [side])
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value
        ]


class Text(Placed):
    """`Dying {dying}`."""

    def __init__(self, text: str) -> None:
        self.text = text
        parts = re.split(r"\{([^{}]*)\}", text)
        if any("{" in part or "}" in part for part in parts[::2]):
            raise ValueError(f'"{excerpt(text)}" has a brace without its partner.')
        self.words, self._braced = parts[::2], parts[1::2]

    @cached_property
    def expressions(self) -> list[Expression]:
        expressions = [Expression(text) for text in self._braced]
        for expression in expressions:
            expression.path = self.path
        return expressions

    def __call__(self, lookup: Lookup) -> str:
        return self.filled([_spelled(each(lookup)) for each in self.expressions]).strip()

    def filled(self, values: Sequence[str]) -> str:
        return "{}".join(self.words).format(*values)


def holds(condition: Expression | None, lookup: Lookup) -> bool:
    return condition is None or bool(condition(lookup))


def broken(rule: str, why: object) -> Refusal:
    return Refusal(
        f"The game's rule {rule} can't be played: {str(why).rstrip('.')}.", "Mend the game's file, and import it."
    )


def _spelled(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return listed(value) if isinstance(value, tuple) else str(value)


def _copied(node: ast.expr) -> set[str]:
    match node:
        case ast.IfExp():
            return _copied(node.body) | _copied(node.orelse)
        case ast.BoolOp():
            return set().union(*map(_copied, node.values))
    return {node.id} if isinstance(node, ast.Name) else set()


def _is_allowed(node: Any) -> bool:
    match node:
        case ast.Constant(value=str(words)):
            return words.isprintable()
        case ast.Constant(value=value):
            return isinstance(value, int) and value <= LARGEST
        case ast.Tuple(elts=items):
            return all(isinstance(each, ast.Constant) for each in items)
        case ast.Call(func=ast.Name(id=name), args=args):
            return name in _FUNCTIONS and (len(args) == 1 if name == "abs" else len(args) > 1)
    return isinstance(node, _SYNTAX)


_SLIPS = {
    r"\b\d+d\d": "Dice go in a roll, under [rolls].",
    r"(?<!/)/(?!/)": "Divide with //, which rounds down.",
    r"(?<![=!<>])=(?!=)": "Compare with ==.",
    r"\[": "Put a list in round brackets.",
    r"{": "Braces belong in text. Here, write the name alone.",
    r"^$": "For no text, write \"''\".",
    "": "Use whole numbers, names, 'words', + - * // %, comparisons, in, and, or, not, if else, min, max and abs.",
}
