"""Playing old steps again after a mended one, on their own dice and answers."""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

from aftermath.engine.commands.notes import strike
from aftermath.engine.commands.telling import cause
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.dice import Dice, Thrown
from aftermath.engine.state.model import Model
from aftermath.engine.state.owed import Owed
from aftermath.language.parser import Call
from aftermath.language.recorded import Line, Roll, record
from aftermath.mending.dice_pool import DicePool
from aftermath.mending.old_steps import Gone, OldStep, Progress, play_line, roll_now
from aftermath.stepper import Stepper, perform
from aftermath.store.campaign.database import Unplayable
from aftermath.store.campaign.history import GM, Step

_MOST_VERSIONS = 20


class Bookmark(Model):
    """How far a replay has got. It is saved while the replay waits for a new roll."""

    # Step ids: where the two lines part, the last old step dealt with, and the end of the old line.
    fork: int
    done: int
    last: int
    # Characters and chronicle entries up to these are on both lines. Later ones are mapped from old id to new.
    last_character: int
    last_entry: int
    characters: dict[int, int] = {}
    entries: dict[int, int] = {}
    # What the old line owed at this point, and whether its time was paused.
    owed: list[Roll] = []
    paused: bool = False
    # Not needed so far: the tracker's dice, and the steps that hold the GM's answers.
    dice: list[Thrown] = []
    answers: list[int] = []


class Replay:
    def __init__(self, stepper: Stepper, bookmark: Bookmark, dice: Random) -> None:
        self.stepper, self.bookmark, self.source = stepper, bookmark, dice
        self.ahead = [OldStep(stepper, id) for id in stepper.history.between(bookmark.done, bookmark.last)]
        self.pool = DicePool(bookmark.dice)
        self.spare_answers = [OldStep(stepper, id) for id in bookmark.answers]
        # For the report: each step that no longer applies and why, and the rolls that had no old dice.
        self.left_out: list[tuple[OldStep, str]] = []
        self.fresh: list[tuple[int | None, str]] = []
        self._at = 0
        # While the first step is replaced: the dice of its other versions, for the rolls that it had none for.
        self._other_versions = DicePool()

    def replace_first(self, call: Call | None) -> Play[Any]:
        """Play `call`, or nothing, in place of the first old step."""
        old = self.ahead[0]
        self._take_dice()
        for id in self.stepper.history.children(old.step.parent, _MOST_VERSIONS):
            self._other_versions.add_missing(OldStep(self.stepper, id).dice, besides=self.pool.left)
        self._other_versions.drop_typed()
        play = self._play()
        if call:
            line = record(play, call)
            self._attempt(play, old, lambda: perform(play, call))
            if not self._save(play, line, old, like=old.step._replace(author=GM)):
                raise Refusal(f"{line.text(play.game)[:60]} changes nothing there. To leave the step out, use omit.")
        self._other_versions = DicePool()
        self._passed(old)
        return play

    def interject(self, action: Callable[[Play[Any]], None], line: Line, summary: str) -> Play[Any]:
        """The GM's own step, while the replay waits. It belongs to the evening that is being mended."""
        play = self._play() if line.goes_on else self.stepper.play(self.source)
        action(play)
        if not line.goes_on:
            self._forget_rolls_of({item.subject for item in play.campaign.owed if item.id > play.last_owed})
        self.fresh.clear()
        self.stepper.save(play, line, summary, like=self.stepper.history.step(self.bookmark.done))
        return play

    def go_on(self, progress: Progress) -> None:
        """To the end of the old line, or until something that it never asked must be answered."""
        while self._at < len(self.ahead):
            old = self.ahead[self._at]
            if not old.only_answers:
                if self._must_wait():
                    return
                if not old.goes_on:
                    self._take_dice()
            self._again(old)
            self._passed(old)
            progress(len(self.ahead) + self._at, 2 * len(self.ahead))
        self._must_wait()

    @property
    def steps_waiting(self) -> int:
        return len(self.ahead) - self._at

    def newly_owed(self) -> list[Owed]:
        """What is owed now, and was not on the old line."""
        new = self._new_items()
        return [item for item in self.stepper.records.campaign.owed if Roll.of(item) in new]

    def waiting(self) -> Bookmark | None:
        """What is to be kept for after the next answer, if anything."""
        spares = self.spare_answers or self.pool.left
        if not (self.steps_waiting or (spares and self._new_items())):
            return None
        answers = [old.step.id for old in self.spare_answers]
        return self.bookmark.model_copy(update={"dice": self.pool.left, "answers": answers})

    def _forget_rolls_of(self, subjects: set[int | None]) -> None:
        """A new blow asks for its own rolls, and takes none that the old line left over."""

        def is_theirs(roll: Roll | None) -> bool:
            now = self._roll_now(roll)
            return now is not None and (now.about or now.who) in subjects

        self.spare_answers = [old for old in self.spare_answers if not is_theirs(old.roll)]
        self.bookmark.owed = [roll for roll in self.bookmark.owed if not is_theirs(roll)]
        self.pool.drop_of([self._once_known_as(id) for id in subjects if id])

    def _take_dice(self) -> None:
        dice = self.ahead[self._at].dice
        for at in range(self._at + 1, len(self.ahead)):
            if not self.ahead[at].goes_on:
                break
            dice += self.ahead[at].dice
        self.pool.drop_typed()
        self.pool.add(dice)

    def _must_wait(self) -> bool:
        """Answers that found nothing owed in their own place are tried first."""
        while new := self._new_items():
            old = next((old for old in self.spare_answers if self._roll_now(old.roll) in new), None)
            if old is None:
                return True
            self.spare_answers.remove(old)
            self._again(old, like=self.stepper.history.step(self.bookmark.done))
        skip = self.stepper.records.campaign.skip
        return skip is not None and skip.paused and not self.bookmark.paused

    def _new_items(self) -> Counter[Roll | None]:
        now: Counter[Roll | None] = Counter(Roll.of(item) for item in self.stepper.records.campaign.owed)
        return now - Counter(map(self._roll_now, self.bookmark.owed))

    def _roll_now(self, roll: Roll | None) -> Roll | None:
        try:
            return roll and roll_now(roll, self._now_known_as)
        except Gone:
            return None

    def _again(self, old: OldStep, like: Step | None = None) -> None:
        assert old.line
        play = self._play()
        if old.roll and all(self._roll_now(old.roll) != Roll.of(item) for item in play.campaign.owed):
            self.spare_answers.append(old)
            return
        try:
            line = self._attempt(play, old, lambda: play_line(play, self._renumbered(old), self._now_known_as))
        except Unplayable:
            raise
        except (Refusal, Gone) as why:
            self.stepper.records.discard()
            self.left_out.append((old, str(why).split(". ")[0].removesuffix(".")))
            return
        self._save(play, line, old, like)

    def _renumbered(self, old: OldStep) -> Line:
        assert old.line
        entry = int(old.line.words.get("entry", 0)) if old.line.do in (strike.name, cause.name) else 0
        if entry <= self.bookmark.last_entry:
            return old.line
        if entry not in self.bookmark.entries:
            raise Gone("that entry is no longer in the chronicle")
        return old.line.model_copy(update={"words": old.line.words | {"entry": str(self.bookmark.entries[entry])}})

    def _attempt(self, play: Play[Any], old: OldStep, action: Callable[[], Any]) -> Any:
        """Those whom it brings in take the places of the old step's: by name, and failing that in order."""
        arrivals, mapped = old.arrivals, self.bookmark.characters
        first = play.campaign.last_character + 1
        # Until they have names, so that a roll in this same step finds its dice.
        mapped.update((id, first + offset) for offset, id in enumerate(arrivals))
        try:
            result = action()
        finally:
            for id in arrivals:
                del mapped[id]
        come = {play[id].name: id for id in range(first, play.campaign.last_character + 1)}
        if len(come) != len(arrivals):
            mapped.update((id, come.pop(name)) for id, name in arrivals.items() if name in come)
        mapped.update(zip([id for id in arrivals if id not in mapped], come.values(), strict=False))
        return result

    def _save(self, play: Play[Any], line: Line, old: OldStep, like: Step | None = None) -> bool:
        old.keep_ids(play)
        if any(event.entry for event in play.events):
            self._map_entries(play, old)
        return self.stepper.save(play, line, old.step.summary if line.is_import else "", like or old.step)

    def _map_entries(self, play: Play[Any], old: OldStep) -> None:
        now = {(event.who, event.kind): event.entry for event in reversed(play.events) if event.entry}
        for event in self.stepper.file.log.of_step(old.step.id):
            who = event.who and self.bookmark.characters.get(event.who, event.who)
            if event.entry and (entry := now.get((who, event.kind))):
                self.bookmark.entries.setdefault(event.entry, entry)

    def _passed(self, old: OldStep) -> None:
        self._at += 1
        self.bookmark.done = old.step.id
        if campaign := old.campaign:
            self.bookmark.owed = [Roll.of(item) for item in campaign.owed]
            self.bookmark.paused = campaign.skip is not None and campaign.skip.paused
        old.forget()

    def _now_known_as(self, id: int) -> int:
        if id <= self.bookmark.last_character:
            return id
        if id not in self.bookmark.characters:
            raise Gone("someone whom it names is no longer there")
        return self.bookmark.characters[id]

    def _once_known_as(self, id: int) -> int:
        """0 for someone who was not on the old line."""
        if id <= self.bookmark.last_character:
            return id
        return next((old for old, new in self.bookmark.characters.items() if new == id), 0)

    def _play(self) -> Play[Any]:
        play = self.stepper.play(self.source)
        play.old_dice = self._old_dice
        return play

    def _old_dice(self, who: int | None, kind: str, dice: Dice) -> tuple[int, ...] | None:
        was = who and self._once_known_as(who)
        kept = self.pool.take(was, kind, dice) or self._other_versions.take(was, kind, dice)
        if kept is None:
            self.fresh.append((who, kind))
        return kept
