"""Playing old steps again after a mended one, on their own dice and answers."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, takewhile
from random import Random
from typing import Any

from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.dice import Purpose, Thrown
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.story.notes import strike
from aftermath.engine.story.telling import cause, tell_no_more_than
from aftermath.language.parser import Call
from aftermath.language.recorded import Line, record
from aftermath.mending.counterparts import Counterparts
from aftermath.mending.dice_pool import DicePool
from aftermath.mending.old_steps import OldStep, Traced, campaign_after, play_line
from aftermath.stepper import Action, Progress, Stepper, perform
from aftermath.store.campaign.database import Unplayable
from aftermath.store.campaign.history import GM, Step

_MOST_VERSIONS = 20


class Bookmark(Counterparts):
    """How far a replay has got. It is saved while the replay waits for a new roll."""

    # Step ids: where the two lines part, the last old step dealt with, and the end of the old line.
    fork: int
    done: int
    last: int
    # By id, for the old steps that are still to come.
    traced: dict[int, Traced] = {}
    # Not needed so far: the tracker's dice, and the steps that hold the GM's answers.
    dice: list[Thrown] = []
    answers: list[int] = []
    # The steps to come whose answers have been used already.
    answered_early: list[int] = []
    # The old line's items that no other roll may stand for.
    forgotten: list[int] = []


class Replay:
    def __init__(self, stepper: Stepper, bookmark: Bookmark, dice: Random) -> None:
        self.stepper, self.bookmark, self.source = stepper, bookmark, dice
        ids = stepper.history.between(bookmark.done, bookmark.last)
        # The old steps that are still to be dealt with. The first is the present one.
        self.ahead = deque(OldStep(stepper, id, bookmark.traced.get(id)) for id in ids)
        self._total = len(ids)
        self.pool = DicePool(bookmark.dice)
        self.spare_answers = [OldStep(stepper, id) for id in bookmark.answers]
        # For the report: each step that no longer applies and why, and the rolls that had no old dice.
        self.left_out: list[tuple[OldStep, str]] = []
        self.fresh: list[tuple[int | None, str]] = []
        # The campaign as the old line had it at this point.
        self._then = campaign_after(stepper, bookmark.done)
        # While the first step is replaced: the dice of its other versions, for the rolls that it had none for.
        self._other_versions = DicePool()

    def replace_first(self, call: Call | None) -> Play:
        """Play `call`, or nothing, in place of the first old step."""
        old = self.ahead[0]
        self._take_dice()
        for id in self.stepper.history.children(old.step.parent, _MOST_VERSIONS):
            self._other_versions.add_missing(OldStep(self.stepper, id).traced.dice, besides=self.pool.left)
        self._other_versions.drop_typed()
        play = self._play(old)
        if call:
            line = record(play, call)
            self._attempt(play, old, lambda: perform(play, call))
            if not self._save(play, line, old, like=old.step._replace(author=GM)):
                raise Refusal(f"{line.text(play.game)[:60]} changes nothing there. To leave the step out, use omit.")
        else:
            self.bookmark.pair_subjects(old.traced.begun, [])
        self._other_versions = DicePool()
        self._move_on()
        return play

    def interject(self, action: Action, line: Line, summary: str, author: str) -> Play:
        """A new step, while the replay waits. It belongs to the evening that is being mended."""
        play = self._play() if line.goes_on else self.stepper.play(self.source)
        action(play)
        if not line.goes_on:
            self._forget_rolls_of({item.whom for item in play.campaign.owed if item.id > play.last_owed})
        self.fresh.clear()
        self.stepper.save(play, line, summary, like=self._at_this_point(author))
        return play

    def go_on(self, progress: Progress) -> None:
        """To the end of the old line, or until something that it never asked must be answered."""
        while self.ahead:
            old = self.ahead[0]
            if not old.only_answers:
                if self._must_wait():
                    return
                if not old.goes_on:
                    self._take_dice()
            if old.step.id in self.bookmark.answered_early:
                self.bookmark.answered_early.remove(old.step.id)
            else:
                self._answer_what_came_late()
                self._again(old, old.answered and self._counterpart(old.answered))
            self._move_on()
            progress(2 * self._total - len(self.ahead), 2 * self._total)
        self._must_wait()

    @property
    def steps_waiting(self) -> int:
        return len(self.ahead) - len(self.bookmark.answered_early)

    def newly_owed(self) -> list[Owed]:
        """What is owed now, and was not on the old line."""
        owed_now = {item.id for item in self.stepper.records.campaign.owed}
        new = self._unclaimed()
        for old in self._then.owed:
            if self.bookmark.item_now(old.id) not in owed_now and (found := self._stand_in(old, new)):
                new.remove(found)
        return new

    def waiting(self) -> Bookmark | None:
        """What is to be kept for after the next answer, if anything."""
        spares = self.spare_answers or self.pool.left
        if not (self.steps_waiting or (spares and self.newly_owed())):
            return None
        answers = [old.step.id for old in self.spare_answers]
        traced = {id: each for id, each in self.bookmark.traced.items() if id > self.bookmark.done}
        return self.bookmark.model_copy(update={"dice": self.pool.left, "answers": answers, "traced": traced})

    def _counterpart(self, old: Owed) -> Owed | None:
        """The item that the same step raised, or else one like it that no other old item has a claim to."""
        id = self.bookmark.item_now(old.id)
        own = next((item for item in self.stepper.records.campaign.owed if item.id == id), None)
        return own or self._stand_in(old, self._unclaimed())

    def _stand_in(self, old: Owed, among: list[Owed]) -> Owed | None:
        if old.id in self.bookmark.forgotten:
            return None
        return next((item for item in among if self.bookmark.same_roll(old, item)), None)

    def _unclaimed(self) -> list[Owed]:
        claimed = {self.bookmark.item_now(old.id) for old in self._then.owed}
        return [item for item in self.stepper.records.campaign.owed if item.id not in claimed]

    def _forget_rolls_of(self, characters: set[int | None]) -> None:
        """A new blow asks for its own rolls, and takes none that the old line left over."""
        theirs = [was for id in characters if (was := self.bookmark.once_known_as(id))]
        self.spare_answers = [old for old in self.spare_answers if old.answered and old.answered.whom not in theirs]
        self.bookmark.forgotten += [old.id for old in self._then.owed if old.whom in theirs]
        self.pool.drop_of(theirs)

    def _take_dice(self) -> None:
        self.pool.drop_typed()
        self.pool.add([each for old in (self.ahead[0], *self._going_on()) for each in old.traced.dice])

    def _going_on(self) -> Iterator[OldStep]:
        """The steps straight after the present one that only carry it on."""
        return takewhile(lambda old: old.goes_on, islice(self.ahead, 1, None))

    def _is_answered_later(self, play: Play, old: OldStep, item: Owed) -> bool:
        """It is not one of the rolls that the old step made, and the old line has another answer for it."""
        bookmark, purpose = self.bookmark, Purpose(item.whom, item.subject)
        if any(bookmark.item_now(each.id) == item.id for each in (old.campaign or self._then).owed):
            return True
        then = [each.purpose for each in old.traced.dice if each.kind == item.likeness and each.purpose]
        now = [each.purpose for each in play.thrown if each.kind == item.likeness and each.purpose]
        if sum(bookmark.same_purpose(each, purpose) for each in then) > sum(each[:2] == purpose[:2] for each in now):
            return False
        return any(later.answered and bookmark.same_roll(later.answered, item) for later in self._going_on())

    def _must_wait(self) -> bool:
        """Answers that found nothing owed in their own place are tried first, and then later ones of this minute."""
        while new := self.newly_owed():
            for old in (*self.spare_answers, *self._later_at(self.stepper.records.campaign.clock.now)):
                if old.answered and (item := self._stand_in(old.answered, new)):
                    if old in self.spare_answers:
                        self.spare_answers.remove(old)
                    else:
                        self.bookmark.answered_early.append(old.step.id)
                        self.pool.add(old.traced.dice)
                        old.traced.dice.clear()
                    self._again(old, item, like=self._at_this_point(old.step.author))
                    break
            else:
                return True
        skip, then = self.stepper.records.campaign.skip, self._then.skip
        return skip is not None and skip.paused and not (then and then.paused)

    def _answer_what_came_late(self) -> None:
        """The mended line is behind the old one, so a roll takes the answer that was given at its own minute."""
        for old in list(self.spare_answers):
            campaign = self.stepper.records.campaign
            is_due = old.minute == campaign.clock.now < self._then.clock.now
            if is_due and old.answered and (item := self._stand_in(old.answered, campaign.owed)):
                self.spare_answers.remove(old)
                self._again(old, item, like=self._at_this_point(old.step.author))

    def _later_at(self, minute: int) -> Iterator[OldStep]:
        """The steps to come that were taken at a minute which the mended line has reached sooner."""
        later = self.ahead if self._then.clock.now < minute else ()
        for old in takewhile(lambda old: old.minute <= minute, later):
            if old.minute == minute and old.step.id not in self.bookmark.answered_early:
                yield old

    def _take_early(self, old: OldStep | None, wanted: Thrown) -> tuple[int, ...] | None:
        """The dice that a later step threw for this roll, at a minute which the mended line has reached sooner."""
        purpose = wanted.purpose
        if not purpose or purpose.minute <= ((old and old.campaign) or self._then).clock.now:
            return None
        for later in islice(self.ahead, 1, None):
            for each in later.traced.dice:
                if not each.purpose or each.purpose.minute < purpose.minute:
                    continue
                if each.purpose.minute > purpose.minute:
                    return None
                if each[:3] == wanted[:3] and self.bookmark.same_purpose(each.purpose, purpose):
                    later.traced.dice.remove(each)
                    return each.kept
        return None

    def _at_this_point(self, author: str) -> Step:
        return self.stepper.history.step(self.bookmark.done)._replace(author=author)

    def _again(self, old: OldStep, item: Owed | None, like: Step | None = None) -> None:
        """An answer is played for `item`, and is spare if there is none."""
        if old.answered and item is None:
            self.spare_answers.append(old)
            return
        play = self._play(old)
        play.leaves_owed = partial(self._is_answered_later, play, old)
        try:
            again = partial(play_line, play, self._renumbered(old), item, self.bookmark.now_known_as)
            line = self._attempt(play, old, again)
        except Unplayable:
            raise
        except Refusal as refusal:
            self.stepper.records.discard()
            self.bookmark.pair_subjects(old.traced.begun, [])
            self.left_out.append((old, refusal.why))
            return
        if line.do == cause.name:
            before = self.stepper.file.log.of_step(old.step.id)
            self.left_out += [(old, why) for why in tell_no_more_than(play, before, self.bookmark.characters)]
        self._save(play, line, old, like)

    def _renumbered(self, old: OldStep) -> Line:
        assert old.line
        line, entry_now = old.line, self.bookmark.entry_now
        changed: dict[str, Any] = {"entries": {name: [*map(entry_now, each)] for name, each in line.entries.items()}}
        if line.do in (strike.name, cause.name) and "entry" in line.words:
            if not (entry := entry_now(int(line.words["entry"]))):
                raise Refusal("that entry is no longer in the chronicle")
            changed["words"] = line.words | {"entry": str(entry)}
        return line.model_copy(update=changed)

    def _attempt(self, play: Play, old: OldStep, action: Callable[[], Any]) -> Any:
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
        as_many = len(come) == len(arrivals)
        if not as_many:
            mapped.update((id, come.pop(each.name)) for id, each in arrivals.items() if each.name in come)
        mapped.update(zip([id for id in arrivals if id not in mapped], come.values(), strict=False))
        for id in arrivals.keys() & mapped.keys():
            then, now = arrivals[id], play[mapped[id]]
            # Someone may take another's place in the later steps, and yet not be them.
            if now.name == then.name or (as_many and now.npc == then.npc):
                now.identity = then.identity
        return result

    def _save(self, play: Play, line: Line, old: OldStep, like: Step | None = None) -> bool:
        raised = [item for item in play.campaign.owed if item.id > play.last_owed]
        self.bookmark.pair_subjects(old.traced.begun, play.begun)
        old.keep_ids(play, self.bookmark.same_roll)
        self.bookmark.pair_items(old.raised, raised)
        if any(event.entry for event in play.events):
            self._map_entries(play, old)
        return self.stepper.save(play, line, old.step.summary if line.is_import else "", like or old.step)

    def _map_entries(self, play: Play, old: OldStep) -> None:
        """Those of one character and kind of event are paired in order."""
        now = list(dict.fromkeys((event.who, event.kind, event.entry) for event in play.events if event.entry))
        then = self.stepper.file.log.of_step(old.step.id)
        for who, kind, entry in dict.fromkeys((event.who, event.kind, event.entry) for event in then):
            alike = (who and self.bookmark.characters.get(who, who), kind)
            if entry and (found := next((each for each in now if each[:2] == alike), None)):
                now.remove(found)
                self.bookmark.entries.setdefault(entry, found[2])

    def _move_on(self) -> None:
        old = self.ahead.popleft()
        self.bookmark.done = old.step.id
        self._then = old.campaign or self._then
        old.forget()

    def _play(self, old: OldStep | None = None) -> Play:
        play, bookmark = self.stepper.play(self.source), self.bookmark
        began, then_began = play.clock.now, self._then.clock.now

        def old_dice(who: int | None, kind: str, label: str, purpose: Purpose) -> tuple[int, ...] | None:
            def fit(then: Purpose) -> int:
                if not bookmark.same_purpose(then, purpose):
                    return 0
                return 2 if bookmark.item_now(then.origin) == purpose.origin else 1

            def fit_late(then: Purpose) -> int:
                return 2 if then.minute == purpose.minute and fit(then) else 0

            if old:
                bookmark.pair_subjects(old.traced.begun, play.begun)
            was = bookmark.once_known_as(who)
            kept = self.pool.take(was, kind, label, fit_late) if began < purpose.minute <= then_began else None
            kept = kept or self.pool.take(was, kind, label, fit)
            kept = kept or self._take_early(old, Thrown(was, kind, label, (), purpose))
            kept = kept or self._other_versions.take(was, kind, label)
            if kept is None:
                self.fresh.append((who, kind))
            return kept

        play.old_dice = old_dice
        return play
