"""Defining a condition of the GM's own, which `tag` then puts on."""

from typing import Any

from aftermath.engine.conditions import definitions
from aftermath.engine.declare.arguments import Arg, command
from aftermath.engine.declare.values import NAME
from aftermath.engine.play import Play


@command(
    "condition",
    "Define a condition of your own, with damage, healing, a length or a save. Then tag puts it on",
    Arg("name", NAME, "Condition's name"),
    *definitions.PARTS,
    definitions.KEEP,
    topic="Notes",
    key="l c",
)
def define(play: Play, name: str, **parts: Any) -> None:
    definitions.define(play, name, parts)
    play.replies.append("Put it on someone with `tag`.")
