"""Undo and redo. They are declared with the rest, and carried out by the table, which holds the history."""

from aftermath.engine import limits
from aftermath.engine.declarations import Arg, Command
from aftermath.engine.values import Serial

_STEPS = Arg("steps", Serial(most=limits.NUMBER), "How many lines", required=False)

UNDO = Command("undo", "Take back the last line, or the last N", (_STEPS,), None, "Table", key="u", label="undo")
REDO = Command("redo", "Bring back what was undone, with the same dice", (_STEPS,), None, "Table", key="U")
