"""Choosing what `cure` ends: the one named, or all of them."""

from collections.abc import Sequence
from typing import Any

from aftermath.engine.declare.arguments import Offer
from aftermath.engine.declare.holdings import Holdings
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.engine.text import listed


def offer(names: Sequence[str]) -> Offer | None:
    """With only one, there is nothing to ask."""
    return Offer(choices=[(name, "") for name in names], hint="Enter cures them all.") if len(names) > 1 else None


def choose(play: Play, text: str, names: Sequence[str], victims: Sequence[Character]) -> list[str]:
    if not names:
        raise Refusal(f"There is nothing to cure in {listed(victim.name for victim in victims)}.")
    if not text:
        return list(names)
    return [Holdings[Any, str]("sickness", lambda *_: names, str).pick(play, victims[0], text)]
