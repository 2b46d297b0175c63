"""A fix from start to finish: how far it reaches, its replay, its one undo, and its report."""

from random import Random
from typing import NamedTuple

from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.dice import AMOUNT, FREE_ROLL
from aftermath.engine.story.history import steps_after
from aftermath.engine.text import listed, plural, shortened
from aftermath.language.parser import Call, parse
from aftermath.language.recorded import Line
from aftermath.mending import differences, reach
from aftermath.mending.old_steps import OldStep
from aftermath.mending.replay import Bookmark, Replay
from aftermath.stepper import Action, Progress, Stepper
from aftermath.store.campaign.header import Place
from aftermath.store.campaign.history import Fix

_MOST_REPORTED = 6


class Mended(NamedTuple):
    # The GM's own line, as it was played.
    play: Play
    # Who ends up different, then what was left out, dropped or newly needed.
    report: list[str]
    # Someone now dies, or may.
    grave: bool = False


def mend(stepper: Stepper, number: int, text: str | None, dice: Random, progress: Progress) -> Mended:
    """Put a line, or nothing, in place of a step. A negative `number` counts from the last."""
    start, history = stepper.place, stepper.history
    if count := steps_waiting(stepper):
        raise Refusal(
            f"The last fix still has {plural(count, 'step')} to play. Answer what is owed, or undo or stop it first."
        )
    last = history.number_of(start.head)
    back = steps_after(number, last)
    if not 0 <= back < last:
        there = f"They run from 1 to {last:,}: type steps to list them." if last else "No step has been taken."
        raise Refusal(f"There is no step {number}. {there}")
    target = OldStep(stepper, history.latest(1, back)[0].id)
    fork = target.step.parent
    traced = reach.require(stepper, history.between(fork, start.head), progress)
    campaign = stepper.records.campaign
    bookmark = Bookmark(
        fork=fork,
        done=fork,
        last=start.head,
        last_character=campaign.last_character,
        last_entry=campaign.last_entry,
        traced=traced,
    )
    replay = Replay(stepper, bookmark, dice)
    try:
        play = replay.replace_first(None if text is None else _read(stepper, target, text))
    except Refusal as refusal:
        raise Refusal(f"At step {target.step.number:,}: {refusal}") from None
    what = f"step {target.step.number:,}, which was {shortened(target.text, 80)}"
    summary = f"Left out {what}" if text is None else f"Fixed {what}"
    replay.go_on(progress)
    _make_one_undo(stepper, start, summary, replay.waiting())
    report, grave = _report(replay)
    return Mended(play, [report[0], f"{summary}.", *report[1:]], grave)


def go_on(
    stepper: Stepper, action: Action, line: Line, summary: str, author: str, dice: Random, progress: Progress
) -> Mended:
    """Take a step while a fix waits, and play on if that was what it waited for."""
    start, bookmark = stepper.place, _bookmark(stepper)
    assert bookmark
    replay = Replay(stepper, bookmark, dice)
    play = replay.interject(action, line, summary, author)
    if stepper.place == start:
        return Mended(play, [])
    done, summary = bookmark.done, stepper.history.step(stepper.place.head).summary
    replay.go_on(progress)
    _make_one_undo(stepper, start, summary, replay.waiting())
    if line.goes_on or bookmark.done != done:
        return Mended(play, *_report(replay))
    return Mended(play, _still_waiting(replay))


def stop(stepper: Stepper) -> str:
    """Drop the steps that wait. They stay on the branch that the fix left."""
    summary = f"Dropped the {plural(steps_waiting(stepper), 'step')} that the fix had still to play"
    _make_one_undo(stepper, stepper.place, summary, None)
    return f"{summary}."


def steps_waiting(stepper: Stepper) -> int:
    bookmark, history = _bookmark(stepper), stepper.history
    if bookmark is None:
        return 0
    return history.number_of(bookmark.last) - history.number_of(bookmark.done) - len(bookmark.answered_early)


def _bookmark(stepper: Stepper) -> Bookmark | None:
    saved = stepper.bookmark
    return Bookmark.model_validate_json(saved) if saved else None


def _read(stepper: Stepper, target: OldStep, text: str) -> Call:
    """A bare answer is for the roll that the old step answered."""
    view, old = stepper.play(), target.line
    call = parse(view, text, old.item(view.campaign.owed) if old else None)
    if call.command.run is None:
        raise Refusal(f"{call.command.name} is not a step of play, so it can't take a step's place.")
    return call


def _report(replay: Replay) -> tuple[list[str], bool]:
    stepper, newly_owed = replay.stepper, replay.newly_owed()
    different, grave = differences.tell(stepper, replay.bookmark, newly_owed)
    report = [f"So far: {different}." if replay.steps_waiting else f"{different}."]
    notes = [f"Left out step {old.step.number:,} ({shortened(old.text, 60)}): {why}." for old, why in replay.left_out]
    unneeded = "Not needed so far" if stepper.bookmark else "Dropped, as it is no longer needed"
    notes += [
        f"{unneeded}: the answer of step {old.step.number:,} ({shortened(old.text, 60)})."
        for old in replay.spare_answers
    ]
    report += notes[:_MOST_REPORTED]
    if len(notes) > _MOST_REPORTED:
        report.append(f"And {plural(len(notes) - _MOST_REPORTED, 'more step')}. Type steps to see what stands.")
    view = stepper.play()
    rolled = [f"{view[who].name}'s {kind}" for who, kind in replay.fresh if who and kind not in (AMOUNT, FREE_ROLL)]
    if rolled:
        report.append(f"Newly rolled: {listed(dict.fromkeys(rolled), most=3)}.")
    if newly_owed:
        titles = [item.question(view).title.rstrip("?") for item in newly_owed[:3]]
        more = f"; and {len(newly_owed) - len(titles)} more" if len(newly_owed) > len(titles) else ""
        report.append(f"Newly owed: {'; '.join(titles)}{more}.")
    return report + _still_waiting(replay), grave


def _still_waiting(replay: Replay) -> list[str]:
    count, owed = replay.steps_waiting, replay.stepper.records.campaign.owed
    until = "what is owed is answered" if owed else "the paused skip is resumed or stopped"
    return [f"{plural(count, 'later step')} will be played once {until}."] if count else []


def _make_one_undo(stepper: Stepper, start: Place, summary: str, waiting: Bookmark | None) -> None:
    head = stepper.place.head
    fix = Fix(head, start.head, start.fix, summary, waiting.model_dump_json() if waiting else "")
    stepper.go_to(Place(head, stepper.history.add_fix(fix)))
