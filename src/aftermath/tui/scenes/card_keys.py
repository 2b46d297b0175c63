"""What a key does while a card lies over the screen."""

from collections.abc import Callable

from aftermath.tui.notices import Card
from aftermath.tui.prompts.words import Run
from aftermath.tui.scroll import FAR
from aftermath.tui.state import ScreenState


def card_takes(ui: ScreenState, card: Card, key: str, falter: Callable[[str, int], None]) -> bool:
    """False if the key is to go on and do its usual job. `falter` is told of one that may have been meant for more."""
    names = ui.keymap.names(key)
    if card.passing and {"page-down", "page-up"}.isdisjoint(names):
        ui.card = None
        return key in ("enter", "escape", "space")
    begins_a_word = len(key) == 1 and key.isalnum()
    if begins_a_word:
        # The rest of a word or a number must not be read as if it stood alone.
        ui.run = ui.run or Run(ui)
        ui.run.add(key)
    page = max(1, card.scroll.height - 1)
    moves = {"down": 1, "up": -1, "page-down": page, "page-up": -page, "mark": page, "first": -FAR, "last": FAR}
    if rows := next((moves[name] for name in names if name in moves), 0):
        card.scroll.by(rows)
        return True
    ui.card = None
    if begins_a_word and "quit" not in names:
        falter(f"{key} only closed the page.", 1)
    else:
        ui.run = None
    return True
