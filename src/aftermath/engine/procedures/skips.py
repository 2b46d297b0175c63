"""Moving the clock: starting a skip, running it timer by timer, and closing it."""

from typing import Any

from aftermath.engine.play import Play
from aftermath.engine.procedures import tags
from aftermath.engine.procedures.agenda import Agenda
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.engine.state.clock import spell_length
from aftermath.engine.state.timers import Skip, Timer
from aftermath.engine.text import listed


def require_nothing_owed(play: Play[Any], action: str) -> None:
    if play.campaign.owed:
        title = play.campaign.owed[0].question(play).title.rstrip("?")
        raise Refusal(f"Can't {action}: an answer is owed ({title}). Answer it first.")


def require_no_rounds(play: Play[Any], action: str) -> None:
    if play.campaign.fight:
        raise Refusal(f"Can't {action}: a fight is on. End it first with `end`.")
    if holders := play.holders():
        character, hold = holders[0]
        raise Refusal(f"Can't {action}: {character.name} {hold.reason}. {hold.remedy}, or play on with `next`.")


def require_free_time(play: Play[Any], action: str) -> None:
    """Refuse unless the clock may move. `action` completes "Can't …"."""
    require_nothing_owed(play, action)
    require_no_rounds(play, action)


def start(play: Play[Any], skip: Skip, action: str) -> None:
    """Begin a skip, in place of any paused one. It runs once the line has been applied."""
    require_free_time(play, action)
    close(play)
    tags.end_round_tags(play)
    skip.began = play.clock.now
    play.campaign.skip = skip


def close(play: Play[Any]) -> None:
    skip = play.campaign.skip
    if skip is None:
        return
    play.campaign.skip = None
    clock = play.clock
    ending = "" if skip.due is None else ", and the rest is dropped"
    play.say(f"{spell_length(clock.now - skip.began)} passed{ending}. It is {clock.when(clock.now)}", tone="accent")
    skip.close(play)
    if older := [c for c in play.cast.in_play if c.age is not None and skip.began < c.birthday]:
        play.say(f"Older now: {listed((f'{c.name} {c.age}' for c in older), most=60)}", tone="dim")


def advance(play: Play[Any], agenda: Agenda) -> int:
    """Go to the next thing due, fire it and all that tie with it, and count them. 0 means that time stands still."""
    campaign, clock = play.campaign, play.clock
    skip = campaign.skip
    first = agenda.first()
    if skip and skip.due is not None and (first is None or (skip.due, skip.rank) < first):
        first = skip.due, skip.rank
    # Even a paused or finished skip includes whatever falls due in the minute that it has reached.
    running = skip is not None and skip.due is not None and not skip.paused
    if first is None or (first[0] > clock.now and not running):
        return 0
    clock.now = max(clock.now, first[0])
    if skip and (skip.due, skip.rank) == first:
        skip.due = None
        skip.fire(play)
        return 1
    due = agenda.take(first)
    for timer, owner in due:
        # An earlier timer may have killed its owner, or called it off.
        keeper = owner or campaign
        if any(kept is timer for kept in keeper.timers):
            keeper.timers = [kept for kept in keeper.timers if kept is not timer]
            timer.fire(play, owner)
    return len(due)


def pending(play: Play[Any]) -> list[tuple[Timer, Character | None]]:
    """Every running timer with its owner: the campaign's, then in table order."""
    timers: list[tuple[Timer, Character | None]] = [(timer, None) for timer in play.campaign.timers]
    return timers + [(timer, character) for character in play.cast.in_play for timer in character.timers]
