"""Who ends up different after a fix, with any change of fate first."""

from typing import Any

from aftermath.engine.declare.display import Gauge
from aftermath.engine.play import Play
from aftermath.engine.procedures.sheets import typed_sheet
from aftermath.engine.state.campaign import Campaign
from aftermath.engine.state.character import Character
from aftermath.engine.text import listed
from aftermath.mending.replay import Bookmark
from aftermath.stepper import Stepper
from aftermath.store.campaign.changes import CAMPAIGN

_MOST_NAMED = 8
_FATES = {"active": "is now in play", "removed": "is now out of play", "retired": "has now retired"}


def tell(stepper: Stepper, bookmark: Bookmark) -> str:
    """The present against the old line, as far as the replay has come."""
    then = _records_then(stepper, bookmark)
    play = stepper.play()
    deaths, fates, changes = [], [], []
    known_as = {id: id for id in then if 0 < id <= bookmark.last_character} | bookmark.characters
    for id in sorted(then.keys() - {CAMPAIGN}):
        before = stepper.records.read(id, then[id])
        assert isinstance(before, Character)
        if id not in known_as:
            fates.append(f"{before.name} never comes")
            continue
        after = play[known_as[id]]
        if (before.status == "dead") != (after.status == "dead"):
            deaths.append(f"{after.name} now {'DIES' if after.status == 'dead' else 'LIVES'}")
        elif before.status != after.status:
            fates.append(f"{after.name} {_FATES[after.status]}")
        if change := _change(play, before, after):
            changes.append(change)
    newcomers = range(bookmark.last_character + 1, play.campaign.last_character + 1)
    for character in (play[id] for id in newcomers if id not in known_as.values()):
        fates.append(f"{character.name} now comes{' and DIES' if character.status == 'dead' else ''}")
    if CAMPAIGN in then:
        campaign = stepper.records.read(CAMPAIGN, then[CAMPAIGN])
        assert isinstance(campaign, Campaign)
        changes += _table_changes(campaign, play.campaign)
    if not (deaths or fates or changes):
        return "Nobody ends up different"
    parts = [listed(deaths, most=len(deaths) + 1), listed(fates, most=_MOST_NAMED), _some(changes)]
    return "; ".join(filter(None, [*parts, "" if deaths or fates else "nobody's fate changes"]))


def _records_then(stepper: Stepper, bookmark: Bookmark) -> dict[int, str]:
    """Each record that either line has changed since they parted, as the old one had it."""
    history = stepper.history
    then: dict[int, str] = {}
    for id in history.between(bookmark.fork, stepper.place.head):
        for who, (before, _) in history.changes(id).items():
            if who <= bookmark.last_character:
                then.setdefault(who, before)
    for id in history.between(bookmark.fork, bookmark.done):
        then.update((who, after) for who, (_, after) in history.changes(id).items())
    return then


def _some(changes: list[str]) -> str:
    more = len(changes) - _MOST_NAMED
    return ", ".join(changes[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


def _change(play: Play[Any], before: Character, after: Character) -> str:
    """`Branna 4 → 10 (fatigue 2 → 0)`: the first gauge of their row, and then the rest."""
    old, new = typed_sheet(play, before), typed_sheet(play, after)
    differing = {name: (old.get(name, "none"), new.get(name, "none")) for name in new | old}
    differing = {name: pair for name, pair in differing.items() if pair[0] != pair[1]}
    headline = ""
    was, now = _first_gauge(play, before), _first_gauge(play, after)
    if was and now and was.text != now.text:
        headline = f" {was.value} → {now.value}" if was.maximum == now.maximum else f" {was.text} → {now.text}"
        differing = {name: pair for name, pair in differing.items() if pair != (was.text, now.text)}
    details = [f"{name} {pair[0]} → {pair[1]}" for name, pair in differing.items()]
    had, has = _conditions(play, before), _conditions(play, after)
    details += [f"now {each}" for each in has if each not in had]
    details += [f"not {each}" for each in had if each not in has]
    if not (headline or details):
        return ""
    return f"{after.name}{headline}" + (f" ({', '.join(details)})" if details else "")


def _first_gauge(play: Play[Any], character: Character) -> Gauge | None:
    return next((cell for cell in play.rules.display.cells(play, character) if isinstance(cell, Gauge)), None)


def _conditions(play: Play[Any], character: Character) -> list[str]:
    display = play.rules.display
    states = display.public_states(play, character) if character.in_play else []
    tags = [tag.text for tag in character.tags]
    return [*(span.text for span in states), *tags, *display.lasting_harm(character), *character.lasting_marks]


def _table_changes(before: Campaign, after: Campaign) -> list[str]:
    changes = []
    if before.clock.calendar != after.clock.calendar:
        changes.append(f"{before.clock.when(before.clock.now)} → {after.clock.when(after.clock.now)}")
    if before.round != after.round:
        changes.append(f"round {before.round or 'none'} → {after.round or 'none'}")
    return changes
