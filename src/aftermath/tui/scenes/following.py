"""Following what other windows, and the players' phones, have done."""

from aftermath.engine.refusal import Refusal
from aftermath.tui.scenes.scene import Host
from aftermath.tui.state import ScreenState

# For this long after the roll that was shown has gone, an answer is taken to be meant for it.
_REACTION_SECONDS = 2.0


def follow_campaign(host: Host, ui: ScreenState) -> bool:
    """True if it has changed. The roll that was shown stays so, and what is being typed goes to no other."""
    shown, place = ui.shown, ui.table.place
    if not ui.table.refresh(wait=False):
        return False
    ui.message = None
    step = next(iter(ui.table.past.steps(1)), None)
    by = step.author if step and step.credit and step.id > place.head else ""
    if step and by:
        ui.message = f"From {by}: {step.summary}", "accent"
        ui.players_step = by, host.now() + _REACTION_SECONDS
    if shown and any(item.id == shown.id for item in ui.campaign.owed):
        ui.shown_id = shown.id
    elif shown:
        _overtake(host, ui, f"{by} has just answered that roll." if by else "That roll was settled in another window.")
    return True


def _overtake(host: Host, ui: ScreenState, why: str) -> None:
    def forget() -> None:
        if ui.overtaken is why:
            ui.overtaken = ""

    ui.overtaken = why
    host.later(_REACTION_SECONDS, forget)
    if ui.prompt:
        ui.prompt.overtake(why)


def require_no_fresh_answer(host: Host, ui: ScreenState) -> None:
    """An undo pressed just as a player answers is meant for the GM's own last step."""
    (by, until), ui.players_step = ui.players_step, ("", 0.0)
    if host.now() < until:
        raise Refusal(f"{by} has just answered, and that is now the last step. Undo again to take it back.")


def follow_sharing(ui: ScreenState) -> bool:
    """True if who is connected has changed, or the server has stopped."""
    sharing = ui.sharing
    if sharing is None:
        return False
    has_ended, before = sharing.process.has_ended, sharing.status.trouble
    changed = sharing.follow()
    if has_ended:
        ui.stop_sharing()
        ui.prompt = None if ui.prompt and ui.prompt.covers else ui.prompt
        ui.message = f"{sharing.status.trouble} To choose an address or a port, type as in :share 8700.", "danger"
    elif sharing.status.trouble not in ("", before):
        ui.message = f"The players' pages are not following. {sharing.status.trouble}", "danger"
    return changed or has_ended
