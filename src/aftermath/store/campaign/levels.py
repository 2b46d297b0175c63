"""How each character's main pool has risen and fallen, read from the steps in force and then kept up with them."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from aftermath.engine.declare.pieces import Gauge
from aftermath.engine.game import Game
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.store.campaign.changes import CAMPAIGN, Changes
from aftermath.store.campaign.file import CampaignFile

_NOW = re.compile(r'"now":\d+')
_BATCH = 200


class Reading(NamedTuple):
    step: int
    minute: int
    level: int
    maximum: int
    # It came about as time passed: 1 for a rise, and -1 for a decline.
    drift: int = 0
    # The chronicle entry of the collapse that it is.
    fall: int | None = None
    # The earlier part of the same drift, which an undo brings back.
    replaces: "Reading | None" = None


class Course:
    """One character's readings. A drift is one reading, however often the skip was paused."""

    def __init__(self) -> None:
        self.readings: list[Reading] = []
        # Their levels alone, which are quick to search; and the places of the collapses and the changes of maximum.
        self.levels: list[int] = []
        self.turns: list[int] = []

    def add(self, reading: Reading) -> None:
        last = self.readings[-1] if self.readings else None
        if last and reading.drift and (last.drift, last.maximum) == (reading.drift, reading.maximum):
            reading = reading._replace(replaces=self._pop())
        self._push(reading)

    def go_back_to(self, step: int) -> None:
        while self.readings and self.readings[-1].step > step:
            if earlier := self._pop().replaces:
                self._push(earlier)

    def _push(self, reading: Reading) -> None:
        if reading.fall or (self.readings and self.readings[-1].maximum != reading.maximum):
            self.turns.append(len(self.readings))
        self.readings.append(reading)
        self.levels.append(reading.level)

    def _pop(self) -> Reading:
        self.levels.pop()
        if self.turns and self.turns[-1] == len(self.levels):
            self.turns.pop()
        return self.readings.pop()


class Levels:
    def __init__(self, file: Callable[[], CampaignFile], game: Game) -> None:
        self._file = file
        self._game = game
        # By character, and by whether it is the course that the players may see.
        self._courses: dict[tuple[int, bool], Course] = {}
        self._step = self._seal = 0
        # Loading every record would take several times as long as looking for the few fields that matter.
        self._fields = re.compile(f'"(?:{"|".join(game.rules.display.pool_fields)})":[^,}}]+')
        self._gauges: dict[tuple[str, ...], tuple[int, int]] = {}

    def of(self, view: Play[Any], who: int, public: bool) -> Course:
        while not self.read_on(view):
            pass
        return self._courses.get((who, public)) or Course()

    def out_of_view(self, who: int, entry: int | None, begun: Callable[[Character], bool] = lambda _: True) -> bool:
        """Whether they were hidden or an NPC at the first step of a chronicle entry after which `begun` held."""
        file = self._file()
        sql = "SELECT DISTINCT step FROM events INDEXED BY entries WHERE entry = ? AND +step IN present ORDER BY step"
        changes = (file.history.changes(step) for (step,) in file.db.run(sql, entry))
        records = [each[who][1] for each in changes if who in each]
        if all(map(_is_in_view, records)):
            return False
        return not _is_in_view(next((each for each in records if begun(self._character(each))), records[0]))

    @property
    def is_near(self) -> bool:
        """One more `read_on` is likely to catch up."""
        return self._file().history.few_follow(self._step, _BATCH)

    def read_on(self, view: Play[Any], most: int = _BATCH) -> bool:
        """Read a few more steps. True once it has caught up."""
        file = self._file()
        self._go_back(file)
        steps = file.history.following(self._step, most)
        for step, minute, changes in steps:
            for who, (_, record) in changes.items():
                if who != CAMPAIGN and record:
                    gauge = self._gauge(view, record)
                    for public in (False, True) if _is_in_view(record) else (False,):
                        self._read(gauge, step, minute, who, changes, public)
        if steps:
            self._step = steps[-1][0]
            self._seal = file.history.seal_of(self._step)
        return len(steps) < most

    def _go_back(self, file: CampaignFile) -> None:
        """To the last step that was read and is still in force."""
        history = file.history
        if history.seal_of(self._step) != self._seal:
            self._courses, self._step, self._seal = {}, 0, 0
        elif left := history.not_in_force(self._step):
            self._step = history.step(left[0]).parent
            self._seal = history.seal_of(self._step)
            for course in self._courses.values():
                course.go_back_to(self._step)

    def _read(
        self, gauge: tuple[int, int], step: int, minute: int | None, who: int, changes: Changes, public: bool
    ) -> None:
        level, maximum = gauge
        course = self._courses.get((who, public))
        if course is None or not course.readings:
            self._courses[who, public] = course = Course()
            course.add(Reading(step, minute or 0, level, maximum))
            return
        last = course.readings[-1]
        if (level, maximum) == (last.level, last.maximum):
            return
        fall = self._fall_in(step, who) if last.level and not level else None
        drift = 0
        if not fall and maximum == last.maximum and _time_passed(changes):
            drift = 1 if level > last.level else -1
        course.add(Reading(step, last.minute if minute is None else minute, level, maximum, drift, fall))

    def _gauge(self, view: Play[Any], record: str) -> tuple[int, int]:
        fields = tuple(self._fields.findall(record))
        if fields not in self._gauges:
            gauge = self._game.rules.display.cells(view, self._character(record))[0]
            self._gauges[fields] = (gauge.value, gauge.maximum) if isinstance(gauge, Gauge) else (0, 0)
        return self._gauges[fields]

    def _character(self, record: str) -> Character:
        character: Character = self._game.rules.character.model_validate_json(record, context=self._game.kinds)
        return character

    def _fall_in(self, step: int, who: int) -> int | None:
        for event in self._file().log.of_step(step):
            if event.who == who and self._game.happenings[event.kind].beat == "fall":
                return event.entry
        return None


def _is_in_view(record: str) -> bool:
    """The players see the numbers only of one of the party who is not hidden."""
    return '"side":"party"' in record and '"hidden":true' not in record


def _time_passed(changes: Changes) -> bool:
    before, after = changes.get(CAMPAIGN, ("", ""))
    return _NOW.findall(before) != _NOW.findall(after)
