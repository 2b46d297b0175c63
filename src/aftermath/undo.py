"""Moving through the history without changing it: undo, redo and branches, and the lists of both."""

from datetime import datetime

from aftermath.engine.refusal import Refusal
from aftermath.engine.state.events import EVENING_ENDED
from aftermath.engine.text import plural, shortened
from aftermath.stepper import Stepper
from aftermath.store.campaign.header import Place
from aftermath.store.campaign.history import Step

STEPS_LISTED = 10


def rewind(stepper: Stepper, count: int, forward: bool) -> str:
    history, verb = stepper.history, "redo" if forward else "undo"
    place = later = stepper.place
    for done in range(count):
        following = history.after(place) if forward else history.before(place)
        if following is None:
            raise Refusal(f"Can {verb} only {plural(done, 'step')}." if done else f"There is nothing to {verb}.")
        later = following if forward else place
        place = following
    stepper.go_to(place)
    steps = f" {count} steps, {'up' if forward else 'back'} to" if count > 1 else ""
    if fix := history.fix_at(later):
        return f"{'Redid' if forward else 'Undid'}{steps}: {fix.summary}"
    step = history.step(later.head)
    undone = history.not_in_force(max((each.head for each in history.redone(place)), default=0))
    has_ended = stepper.file.log.is_in(EVENING_ENDED.kind, undone)
    earlier = " from an earlier evening" if has_ended or step.evening < stepper.evening else ""
    line = stepper.line_of(step)
    whom = line.ids.get("who", []) if line else []
    # The summary tells only of the first.
    whole = f" ({text_of(stepper, step)})" if len(whom) > 1 or str in map(type, whom) else ""
    return f"{'Redid' if forward else 'Undid'}{steps}{earlier}: {step.summary}{whole}"


def text_of(stepper: Stepper, step: Step) -> str:
    """Its line. A step from format 1 has only its summary."""
    line = stepper.line_of(step)
    return line.text(stepper.game) if line else f"({step.summary})"


def list_steps(stepper: Stepper, count: int) -> list[str]:
    steps = stepper.history.latest(count)
    if not steps:
        return ["No step has been taken."]
    width = len(str(steps[-1].number))
    return [f"{step.number:>{width}}  {text_of(stepper, step)}{step.credit}" for step in steps]


def describe_branches(stepper: Stepper, which: slice) -> dict[int, str]:
    """By number: when each was left, how many steps it has of its own, its first and its last."""
    described = {}
    for number, (last, left_at) in list(enumerate(stepper.history.branches(), 1))[which]:
        own = stepper.history.not_in_force(last.id)
        count = plural(len(own), "step")
        if len(own) > 1:
            first = stepper.history.step(own[0])
            count += f" from {first.number} ({shortened(text_of(stepper, first), 30)})"
        when = f"{datetime.fromtimestamp(left_at):%Y-%m-%d %H:%M}"
        described[number] = f"{when}  {count}, to step {last.number}: {last.summary}"
    return described


def list_branches(stepper: Stepper) -> list[str]:
    numbered = [f"{number}  {text}" for number, text in describe_branches(stepper, slice(None)).items()]
    return numbered or ["There is no branch: nothing has been left by undo or by a fix."]


def go_to_branch(stepper: Stepper, number: int) -> str:
    history, left = stepper.history, stepper.place.head
    branches = history.branches()
    if number > len(branches):
        there = plural(len(branches), "branch", "branches")
        raise Refusal(f"There is no branch {number}, only {there}. Type branches to list them.")
    last, _ = branches[number - 1]
    stepper.go_to(Place(last.id))
    way_back = " The line that you left is branch 1." if history.ends_a_branch(left) else ""
    return f"Now at step {last.number}: {last.summary}.{way_back}"
