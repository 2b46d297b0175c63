"""Who ends up different after a fix, with any change of fate first."""

from collections.abc import Iterator
from typing import Any

from aftermath.engine.characters.sheets import typed_sheet
from aftermath.engine.conditions.tags import spell_tag
from aftermath.engine.declare.pieces import Gauge, plain
from aftermath.engine.play import Play
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.campaign import Campaign
from aftermath.engine.state.cast import Cast
from aftermath.engine.state.character import Character
from aftermath.engine.state.marks import Mark
from aftermath.engine.text import listed, shortened, slug
from aftermath.mending.replay import Bookmark
from aftermath.stepper import Stepper
from aftermath.store.campaign.changes import CAMPAIGN

_MOST_NAMED = 4
_MOST_DETAILS = 3
_FATES = {"active": "is now in play", "removed": "is now out of play", "retired": "has now retired"}

# A character at the end of the old line, and now. Either may be None, for someone who is on only one line.
Pair = tuple[Character | None, Character | None]


def tell(stepper: Stepper, bookmark: Bookmark, newly_owed: list[Owed]) -> str:
    """The present against the old line, as far as the replay has come."""
    then = _records_then(stepper, bookmark)
    play, old = stepper.play(), _old_view(stepper, bookmark, then)
    pairs = list(_pairs(old, play, bookmark, sorted(then.keys() - {CAMPAIGN})))
    at_risk = list(dict.fromkeys(item.patient(play).name for item in newly_owed if item.question(play).deadly))
    dying = [after.name for before, after in pairs if after and _is_dead(after) and not _is_dead(before)]
    living = [after.name for before, after in pairs if after and _is_dead(before) and not _is_dead(after)]
    deaths = [_saying(dying, "now DIES", "now DIE"), _saying(at_risk, "may DIE", "may DIE")]
    if newly_owed and play.campaign.skip and play.clock.now < old.clock.now:
        # The two lines stand at different times, so their sheets can't be compared.
        return "; ".join(filter(None, [*deaths, f"time stops at {play.clock.when(play.clock.now)}"]))
    deaths.insert(1, _saying([name for name in living if name not in at_risk], "now LIVES", "now LIVE"))
    fates = list(filter(None, [*deaths, listed(filter(None, map(_fate, pairs)), most=_MOST_NAMED)]))
    told = [*_changes(old, play, pairs), *_table_changes(old.campaign, play.campaign)]
    changes = ("; " if any("," in each for each in told) else ", ").join(told)
    if not (fates or changes):
        return "Nobody ends up different"
    return "; ".join(filter(None, [*fates, changes] if fates or newly_owed else [changes, "nobody's fate changes"]))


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


def _old_view(stepper: Stepper, bookmark: Bookmark, then: dict[int, str]) -> Play[Any]:
    """The table as the old line had it."""
    records = stepper.records
    old: dict[int, Any] = {id: each for id, each in records.cast.loaded.items() if id <= bookmark.last_character}
    old.update((id, records.read(id, record)) for id, record in then.items())
    campaign = old.pop(CAMPAIGN, records.campaign)
    return Play(stepper.game, campaign, Cast(records, old.values()), stepper.preparations, None)


def _pairs(old: Play[Any], play: Play[Any], bookmark: Bookmark, changed: list[int]) -> Iterator[Pair]:
    known_as = {id: id for id in changed if id <= bookmark.last_character} | bookmark.characters
    for id in changed:
        yield old[id], play[known_as[id]] if id in known_as else None
    newcomers = set(range(bookmark.last_character + 1, play.campaign.last_character + 1)) - set(known_as.values())
    yield from ((None, play[id]) for id in sorted(newcomers))


def _is_dead(character: Character | None) -> bool:
    return character is not None and character.status == "dead"


def _saying(names: list[str], of_one: str, of_several: str) -> str:
    return f"{listed(names, most=len(names))} {of_several if len(names) > 1 else of_one}" if names else ""


def _fate(pair: Pair) -> str:
    """Other than life or death."""
    before, after = pair
    if before is None or after is None:
        return f"{before.name} never comes" if before else f"{after and after.name} is new"
    if before.status == after.status or _is_dead(before) or _is_dead(after):
        return ""
    return f"{after.name} {_FATES[after.status]}"


def _changes(old: Play[Any], play: Play[Any], pairs: list[Pair]) -> list[str]:
    """Those who change alike are told together."""
    names_by_change: dict[str, list[str]] = {}
    for before, after in pairs:
        if before and after and before != after and (change := _change(old, before, play, after)):
            names_by_change.setdefault(change, []).append(after.name)
    told = []
    for change, names in names_by_change.items():
        who = listed(names, most=3)
        # Raider 1: 5 → 0
        told.append(f"{who}: {change}" if any(map(str.isdecimal, who)) and change[0].isdecimal() else f"{who} {change}")
    more = sum(map(len, list(names_by_change.values())[_MOST_NAMED:]))
    return [*told[:_MOST_NAMED], f"and {more} more"] if more else told


def _change(then: Play[Any], before: Character, play: Play[Any], after: Character) -> str:
    """The first gauge of their row, as `4 → 10`, and then the rest in brackets."""
    old, new = typed_sheet(then, before), typed_sheet(play, after)
    fields = {name: (old.get(name, "none"), new.get(name, "none")) for name in new | old}
    fields = {name: pair for name, pair in fields.items() if pair[0] != pair[1]}
    headline = ""
    was, now = _first_gauge(then, before), _first_gauge(play, after)
    if was and now and was.text != now.text:
        headline = f"{was.value} → {now.value}" if was.maximum == now.maximum else f"{was.text} → {now.text}"
        fields = {name: pair for name, pair in fields.items() if pair != (was.text, now.text)}
    if _is_dead(before) != _is_dead(after):
        return headline
    details = _details(fields, _conditions(then, before), _conditions(play, after))
    if not (headline or details):
        had, has = _page(then, before), _page(play, after)
        # What a line of a page has become says enough without what it was.
        details = _gains_and_losses([each for each in had if each in has], has) or _gains_and_losses(had, has)
    cut = [*details[:_MOST_DETAILS], "…"] if len(details) > _MOST_DETAILS else details
    return f"{headline} ({', '.join(cut)})".lstrip() if details else headline


def _details(fields: dict[str, tuple[str, str]], had: list[str], has: list[str]) -> list[str]:
    """Nothing is said twice: a number as its field, and anything else as the condition that it is."""
    numbers = {name: pair for name, pair in fields.items() if all(any(map(str.isdecimal, each)) for each in pair)}

    def untold(conditions: list[str]) -> list[str]:
        return [each for each in conditions if slug(each.partition(" ")[0]) not in numbers]

    conditions = _gains_and_losses(untold(had), untold(has))
    told = numbers if conditions else fields
    return [*conditions, *(f"{name} {before} → {after}" for name, (before, after) in told.items())]


def _gains_and_losses(had: list[str], has: list[str]) -> list[str]:
    gains = [f"now {shortened(each, 60)}" for each in dict.fromkeys(has) if each not in had]
    return gains + [f"no longer {shortened(each, 60)}" for each in dict.fromkeys(had) if each not in has]


def _first_gauge(play: Play[Any], character: Character) -> Gauge | None:
    return next((cell for cell in play.rules.display.cells(play, character) if isinstance(cell, Gauge)), None)


def _conditions(play: Play[Any], character: Character) -> list[str]:
    display = play.rules.display
    states = display.public_states(play, character) if character.in_play else []
    tags = [spell_tag(play, character, tag) for tag in character.tags]
    return [
        *(span.text for span in states),
        *tags,
        *display.lasting_harm(character),
        *(mark.what for mark in character.marks_of(Mark)),
    ]


def _page(play: Play[Any], character: Character) -> list[str]:
    """All that the other screens say of them."""
    display = play.rules.display
    sections = [*display.record(play, character), *(display.details(play, character) if character.in_play else [])]
    cause = [f"dead of {character.death.cause}"] if character.death else []
    return [*(plain(line).strip() for section in sections for line in section.lines), *cause]


def _table_changes(before: Campaign, after: Campaign) -> list[str]:
    changes = []
    if before.clock.calendar != after.clock.calendar:
        changes.append(f"{before.clock.when(before.clock.now)} → {after.clock.when(after.clock.now)}")
    elif before.clock.dating != after.clock.dating:
        changes.append(f"{before.clock.in_full(before.clock.day)} → {after.clock.in_full(after.clock.day)}")
    if before.round != after.round:
        changes.append(f"{_stage(before)} → {_stage(after)}")
    return changes


def _stage(campaign: Campaign) -> str:
    return f"round {campaign.round}" if campaign.round else "no fight"
