"""Correcting the clock."""

import re
from typing import Any

from aftermath.engine import limits
from aftermath.engine.declare.arguments import Arg, Option, command
from aftermath.engine.declare.values import Number, Value
from aftermath.engine.play import Play
from aftermath.engine.state.clock import DAY, HOUR


class TimeOfDay(Value[int]):
    @property
    def wanted(self) -> str:
        return "a time from 00:00 to 23:59"

    def read(self, text: str) -> int:
        found = re.fullmatch(r"([01]?\d|2[0-3])[:.]([0-5]\d)", text)
        if not found:
            raise self.refuse(text)
        return int(found[1]) * HOUR + int(found[2])


@command(
    "clock",
    "Correct the clock. Nothing ticks, and timers keep the time they had left",
    Arg("time", TimeOfDay(), "Time"),
    Option("day", Number(1, limits.LAST_DAY), "Day", asked=True),
    topic="Time",
)
def correct_clock(play: Play[Any], time: int, day: int | None = None) -> None:
    clock = play.clock
    before = clock.calendar
    clock.offset = ((day or clock.day) - 1) * DAY + time - clock.now
    play.say(f"Clock: {clock.moment(before)} → {clock.moment(clock.calendar)}")
