"""What a line does: it takes a step, moves through the history, or lists it. And what it would do."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from aftermath import undo
from aftermath.engine.play import Play
from aftermath.engine.refusal import Grave, Refusal
from aftermath.engine.rolls.dice import Thrown
from aftermath.engine.state.events import Event
from aftermath.engine.story import history, publicity
from aftermath.engine.time.waiting import stop
from aftermath.language.parser import Call, is_blank, parse
from aftermath.language.recorded import Line, record
from aftermath.stepper import Action, Progress, Stepper, perform
from aftermath.store.backups.watching import STALE
from aftermath.store.campaign.history import GM


@dataclass(eq=False, repr=False)
class Receipt:
    """What a call did: the events that it logged, and its replies, which are shown once."""

    events: list[Event] = field(default_factory=list)
    replies: list[str] = field(default_factory=list)
    # Both, as text and in order.
    lines: list[str] = field(default_factory=list)
    # Of a preview: what the GM should know before Enter, and whether it ends a fight or kills a player character.
    # A fix is `grave` if someone now dies, or may.
    cautions: list[str] = field(default_factory=list)
    grave: bool = False
    # The tracker's own dice.
    thrown: list[Thrown] = field(default_factory=list)

    def add(self, events: list[Event], replies: list[str]) -> None:
        self.events += events
        self.replies += replies
        self.lines += [*(event.told for event in events), *replies]


class Applier:
    """For one transaction, which the caller holds."""

    def __init__(
        self,
        stepper: Stepper,
        stale: bool,
        dice: Random,
        progress: Progress,
        wants_pause: Callable[[Play], bool] | None,
    ) -> None:
        self.stepper, self.dice, self.progress, self.wants_pause = stepper, dice, progress, wants_pause
        # Another writer has moved on since the state was last read.
        self.stale = stale
        self.receipt = Receipt()

    def apply(self, text: str, on_screen: bool = False, wary: bool = False, author: str = GM) -> None:
        """See `Table.submit`."""
        if is_blank(text):
            return
        stepper, view = self.stepper, self.stepper.play()
        call = parse(view, text)

        def action(play: Play) -> None:
            perform(play, call)
            if wary and play.grave:
                raise Grave("That would end the fight, or kill a player character.")

        if call.command is stop and not view.campaign.skip and steps_waiting(stepper):
            from aftermath.mending import fixes

            self.receipt.add([], [fixes.stop(stepper)])
        elif call.command.run:
            self.take_step(action, record(view, call), author=author)
        elif call.command is history.STEPS:
            self.receipt.add([], undo.list_steps(stepper, call.arguments.get("steps", undo.STEPS_LISTED)))
        elif call.command is history.BRANCHES:
            self.receipt.add([], undo.list_branches(stepper))
        elif self.stale and on_screen:
            raise Refusal(STALE)
        else:
            self.receipt.add([], self._move(call))

    def take_step(self, action: Action, line: Line, summary: str = "", author: str = GM) -> None:
        stepper, receipt = self.stepper, self.receipt
        if stepper.bookmark:
            from aftermath.mending import fixes

            play, report, receipt.grave = fixes.go_on(stepper, action, line, summary, author, self.dice, self.progress)
        else:
            play, report = stepper.play(self.dice), []
            play.wants_pause = self.wants_pause
            action(play)
            stepper.save(play, line, summary, author=author)
        self._save_prepared(play)
        receipt.thrown += play.thrown
        receipt.add(play.events, [*play.cautions, *play.replies, *report])

    def _move(self, call: Call) -> list[str]:
        """Undo, redo, branch, fix or omit."""
        stepper, given = self.stepper, call.arguments
        if call.command is history.BRANCH:
            return [undo.go_to_branch(stepper, given["number"])]
        if call.command in (history.UNDO, history.REDO):
            return [undo.rewind(stepper, given.get("steps", 1), forward=call.command is history.REDO)]
        from aftermath.mending import fixes

        mended = fixes.mend(stepper, given["step"], given.get("line"), self.dice, self.progress)
        play, report, self.receipt.grave = mended
        self._save_prepared(play)
        return report

    def _save_prepared(self, play: Play) -> None:
        for section, entry in play.to_prepare:
            self.stepper.preparations.put_all(section, [entry])


def preview(stepper: Stepper, text: str) -> Receipt:
    """Up to its first roll or the first tick of the clock. Nothing is kept."""
    receipt = Receipt()
    try:
        call = parse(stepper.play(), text)
        if call.command.run:
            play = stepper.play()
            owed_before = play.campaign.last_owed
            perform(play, call)
            raised = [item.question(play) for item in play.campaign.owed[:1] if item.id > owed_before]
            receipt.add(play.events, [f"Then {each.brief}" for each in raised])
            receipt.add([], [f"{entry.name}: {entry.text or 'forgotten'}" for _, entry in play.to_prepare])
            receipt.add([], publicity.readers(play, call.command, call.arguments))
            # Undo does not reach what is prepared.
            receipt.cautions, receipt.grave = play.cautions, play.grave or bool(play.to_prepare)
    finally:
        stepper.records.discard()
    return receipt


def steps_waiting(stepper: Stepper) -> int:
    """`mending` is loaded only once a fix waits."""
    if not stepper.bookmark:
        return 0
    from aftermath.mending import fixes

    return fixes.steps_waiting(stepper)
