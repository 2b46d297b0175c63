"""Moving through the history, and mending it. These are declared with the rest, and carried out by the table."""

from aftermath.engine import limits
from aftermath.engine.declare.arguments import Arg, Command
from aftermath.engine.declare.values import TEXT, Serial

HISTORY = "History"
_COUNT = Arg("steps", Serial(most=limits.NUMBER), "How many steps", required=False)
_STEP = Arg("step", Serial(least=None), "The step's number, or -1 for the last")

UNDO = Command(
    "undo",
    "Take back the last step, or the last N",
    (_COUNT,),
    None,
    HISTORY,
    key="u, ctrl+z",
)
REDO = Command("redo", "Bring back what was undone, with the same dice", (_COUNT,), None, HISTORY, key="U, ctrl+y")
STEPS = Command("steps", "List the last steps, with their numbers and lines", (_COUNT,), None, HISTORY)
FIX = Command(
    "fix",
    "Replace a step, and play the later ones again on the same dice. One undo takes it back",
    (_STEP, Arg("line", TEXT, "What it should have been", verbatim=True)),
    None,
    HISTORY,
)
OMIT = Command("omit", "Leave a step out, and play the later ones again on the same dice", (_STEP,), None, HISTORY)
BRANCHES = Command("branches", "List the lines of play that were left by undo, fix or branch", (), None, HISTORY)
BRANCH = Command(
    "branch", "Go to the end of one of those lines", (Arg("number", Serial(), "Its number in branches"),), None, HISTORY
)


def steps_after(number: int, last: int) -> int:
    """How many follow the step that `fix` or `omit` names. A negative number counts from the last."""
    return -number - 1 if number < 0 else last - number
