"""Defining a condition of the GM's own, which `tag` then puts on."""

from typing import Any

from aftermath.engine.conditions import definitions
from aftermath.engine.declare.arguments import Arg, Option, command, offering
from aftermath.engine.declare.values import NAME, YES_NO
from aftermath.engine.play import Play
from aftermath.engine.prepared.entries import key_of


@command(
    "condition",
    "Define a condition of your own, with damage, healing, a length or a save. Then tag puts it on",
    Arg("name", NAME, "Condition's name"),
    *definitions.PARTS,
    Option("keep", YES_NO, "Keep it for every campaign", asked=True, offer=offering("no")),
    topic="Notes",
    key="{",
)
def define(play: Play, name: str, keep: bool = False, **parts: Any) -> None:
    condition = definitions.build(name, parts)
    play.shared(definitions.OwnConditions).defined[key_of(name)] = condition
    play.say(f"{name} is defined: {definitions.describe(condition)}")
    play.replies.append("Put it on someone with `tag`.")
    if keep:
        play.to_prepare.append((definitions.CONDITIONS, definitions.as_entry(condition)))
