"""Moving the clock: starting a skip, running it timer by timer, breaking it off, and closing it."""

from aftermath.engine.camp import nights
from aftermath.engine.conditions import ticking
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import TIME_PASSED
from aftermath.engine.state.sleep import BEDTIME
from aftermath.engine.text import listed
from aftermath.engine.time import accounts, pauses
from aftermath.engine.time.agenda import Agenda
from aftermath.engine.time.clock import spell_length
from aftermath.engine.time.skip import Account, Skip
from aftermath.engine.time.timers import Timer


def require_nothing_owed(play: Play, action: str) -> None:
    if play.campaign.owed:
        title = play.campaign.owed[0].question(play).title.rstrip("?")
        raise Refusal(f"Can't {action}: an answer is owed ({title}).", "Answer it first.")


def require_no_rounds(play: Play, action: str) -> None:
    if play.campaign.fight:
        raise Refusal(f"Can't {action}: a fight is on.", "End it first with `end`.")
    if holders := play.holders():
        character, hold = holders[0]
        raise Refusal(f"Can't {action}: {character.name} {hold.reason}.", f"{hold.remedy}, or play on with `next`.")


def require_free_time(play: Play, action: str) -> None:
    """Refuse unless the clock may move. `action` completes "Can't …"."""
    require_nothing_owed(play, action)
    require_no_rounds(play, action)


def start(play: Play, skip: Skip, action: str, inside: bool = False, account: Account | None = None) -> None:
    """Begin a skip, in place of any paused one, or else `inside` the pause of a journey. It runs after the line."""
    require_free_time(play, action)
    campaign = play.campaign
    journey, campaign.set_aside = campaign.set_aside, None
    if inside and journey is None and campaign.skip and campaign.skip.is_journey(play):
        break_off(play)
        journey, campaign.skip = campaign.skip, None
    _replace(play)
    if inside:
        campaign.set_aside = journey
    else:
        campaign.skip = journey
        _replace(play)
    ticking.end_round_tags(play)
    skip.began = play.clock.now
    skip.fallen = [each.id for each in pauses.fallen(play)]
    skip.account = account or (accounts.begin(play) if skip.is_long(play) else None)
    campaign.skip = skip
    nights.settle_for(play, skip)


def _replace(play: Play) -> None:
    if skip := play.campaign.skip:
        until = play.clock.when(skip.last_minute(play))
        play.cautions.append(f"This replaces what was paused, which would have run until {until}.")
        close(play)


def break_off(play: Play) -> None:
    """Rounds or another skip begin. What is left of this one waits for `resume`."""
    skip = play.campaign.skip
    if skip and skip.due is None:
        close(play)
    elif skip and skip.broken_at is None:
        skip.paused, skip.broken_at = True, play.clock.now
        skip.break_off(play)


def go_on(play: Play, skip: Skip) -> None:
    broken_at = skip.broken_at
    skip.paused, skip.broken_at, skip.reasons = False, None, []
    skip.fallen = [each.id for each in pauses.fallen(play)]
    nights.settle_for(play, skip, broken_at)
    if broken_at is not None:
        skip.go_on(play, play.clock.now - broken_at)


def is_overtaken(play: Play, skip: Skip) -> bool:
    """It was broken off, and none of its time is left, so there is nothing to wait for."""
    return skip.broken_at is not None and not play.campaign.round and skip.last_minute(play) <= play.clock.now


def close(play: Play) -> None:
    """End the skip. A journey that it ran inside is then the paused one again."""
    campaign, clock = play.campaign, play.clock
    skip = campaign.skip
    if skip is None:
        return
    ending = "" if skip.due is None else ", and the rest is dropped"
    text = f"{spell_length(clock.now - skip.began)} passed{ending}. It is {clock.when(clock.now)}"
    play.log(TIME_PASSED, None, text, minutes=clock.now - skip.began)
    skip.close(play)
    campaign.skip, campaign.set_aside = campaign.set_aside, None
    if campaign.skip:
        # A reason that is about nobody is about a moment, which has passed.
        campaign.skip.reasons = [reason for reason in campaign.skip.reasons if reason.who] + skip.reasons
    if skip.account and clock.now > skip.began and not play.is_forecast:
        accounts.tell(play, skip.account)
    if older := [c for c in play.cast.in_play if c.age is not None and skip.began < c.birthday]:
        play.say(f"Older now: {listed((f'{c.name} {c.age}' for c in older), most=60)}", tone="dim")


def advance(play: Play, agenda: Agenda) -> int:
    """Go to the next thing due, fire it and all that tie with it, and count them. 0 means that time stands still."""
    campaign, clock = play.campaign, play.clock
    skip = campaign.skip if campaign.skip and campaign.skip.broken_at is None else None
    first = agenda.first()
    if skip and skip.due is not None and (first is None or (skip.due, skip.rank) < first):
        first = skip.due, skip.rank
    # Even a paused or finished skip includes whatever falls due in the minute that it has reached.
    running = skip is not None and skip.running
    if first is None or (first[0] > clock.now and not running):
        return 0
    if skip and first[0] > clock.now:
        if clock.time_of_day == BEDTIME and nights.fall(play, skip):
            return 1
        if (bedtime := nights.next_bedtime(play)) < first[0]:
            clock.now = bedtime
            return 1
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
            if owner and play.before_timer:
                play.before_timer(timer, owner)
            keeper.timers = [kept for kept in keeper.timers if kept is not timer]
            timer.fire(play, owner)
    return len(due)


def pending(play: Play) -> list[tuple[Timer, Character | None]]:
    """Every running timer with its owner: the campaign's, then in table order."""
    timers: list[tuple[Timer, Character | None]] = [(timer, None) for timer in play.campaign.timers]
    return timers + [(timer, character) for character in play.cast.in_play for timer in character.timers]
