"""Who ends up different after a fix, with any change of fate first."""

from collections import Counter
from typing import Any

from aftermath.engine.camp import camps
from aftermath.engine.characters.sheets import typed_sheet
from aftermath.engine.conditions.tags import spell_tag
from aftermath.engine.play import Play
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.cast import Cast
from aftermath.engine.state.character import Character
from aftermath.engine.text import listed, shortened
from aftermath.mending.replay import Bookmark
from aftermath.stepper import Stepper
from aftermath.store.campaign.file import CAMPAIGN, GAME

_MOST_NAMED = 4
_LONGEST_DETAILS = 100
_FATES = {"active": "is now in play", "removed": "is now out of play", "retired": "has now retired"}


def tell(stepper: Stepper, bookmark: Bookmark, newly_owed: list[Owed]) -> tuple[str, bool]:
    """The present against the old line, as far as the replay has come; and whether someone now dies, or may."""
    play, (old, changed) = stepper.play(), _old_line(stepper, bookmark)
    ids = {id: id for id in changed if id <= bookmark.last_character} | bookmark.characters
    pairs = [(old[id], play[ids[id]]) for id in changed if id in ids]
    # One question may cover several NPCs, and be for nobody in particular.
    at_risk = [*dict.fromkeys(play[item.whom].name for item in newly_owed if item.whom and item.question(play).deadly)]
    dying = [after.name for before, after in pairs if after.death and not before.death]
    living = [after.name for before, after in pairs if before.death and not after.death and after.name not in at_risk]
    dies, may_die = _saying(dying, "now DIES", "now DIE"), _saying(at_risk, "may DIE", "may DIE")
    if newly_owed and play.campaign.skip and play.clock.now < old.clock.now:
        # The two lines stand at different times, so their sheets can't be compared.
        parts = [dies, may_die, f"time stops at {play.clock.when(play.clock.now)}"]
    else:
        newcomers = {*range(bookmark.last_character + 1, play.campaign.last_character + 1)} - {*ids.values()}
        others = [
            *(
                f"{after.name} {_FATES[after.status]}"
                for before, after in pairs
                if before.status != after.status and not (before.death or after.death)
            ),
            *(f"{old[id].name} never comes" for id in changed if id not in ids),
            *(f"{play[id].name} is new" for id in sorted(newcomers)),
        ]
        parts = [dies, _saying(living, "now LIVES", "now LIVE"), may_die, listed(others, most=_MOST_NAMED)]
        told = _changes(old, play, pairs)
        told += [f"{was} → {now}" for was, now in zip(_stage(old), _stage(play), strict=True) if was != now]
        no_fates = "nobody's fate changes" if told and not (any(parts) or newly_owed) else ""
        parts += [("; " if any("," in each for each in told) else ", ").join(told), no_fates]
    return "; ".join(filter(None, parts)) or "Nobody ends up different", bool(dying or at_risk)


def _old_line(stepper: Stepper, bookmark: Bookmark) -> tuple[Play, list[int]]:
    """The table as the old line had it, and the characters whom either line has changed since they parted."""
    history, records = stepper.history, stepper.records
    differing = history.differences(*history.parting(bookmark.done))
    then = {id: record for id, record in differing.items() if record and id != GAME}
    old: dict[int, Any] = {id: each for id, each in records.cast.loaded.items() if id <= bookmark.last_character}
    old |= {id: records.read(id, record) for id, record in then.items()}
    campaign = old.pop(CAMPAIGN, records.campaign)
    view = Play(stepper.game, campaign, Cast(records, old.values()), stepper.preparations, None)
    return view, sorted(then.keys() - {CAMPAIGN})


def _saying(names: list[str], of_one: str, of_several: str) -> str:
    return f"{listed(names, most=len(names))} {of_several if len(names) > 1 else of_one}" if names else ""


def _changes(old: Play, play: Play, pairs: list[tuple[Character, Character]]) -> list[str]:
    """Those who change alike are told together."""
    alike: dict[str, list[str]] = {}
    for before, after in pairs:
        if before != after and (change := _change(old, before, play, after)):
            alike.setdefault(change, []).append(after.name)
    told = []
    for change, names in alike.items():
        who = listed(names, most=3)
        # Raider 1: 5 → 0
        told.append(f"{who}: {change}" if any(map(str.isdecimal, who)) and change[0].isdecimal() else f"{who} {change}")
    more = sum(map(len, [*alike.values()][_MOST_NAMED:]))
    return [*told[:_MOST_NAMED], f"and {more} more"] if more else told


def _change(then: Play, before: Character, play: Play, after: Character) -> str:
    """Their main pool, as `4 → 10`, and then the rest in brackets."""
    pool = play.rules.pool
    was, now = pool.gauge(before), pool.gauge(after)
    headline = f"{was.value} → {now.value}" if was.maximum == now.maximum else f"{was.text} → {now.text}"
    headline = "" if was.text == now.text else headline
    if bool(before.death) != bool(after.death):
        return headline
    old, new, had, has = _fields(then, before), _fields(play, after), _borne(then, before), _borne(play, after)
    details = [*(f"now {each}" for each in has - had), *(f"no longer {each}" for each in had - has)]
    # A field that only corrects a state would say the same again.
    told = {pool.name, *(field.name for field in play.rules.fields if field.correction and details)}
    details += [
        f"{name} {old.get(name, 'not set')} → {new.get(name, 'not set')}"
        for name in new | old
        if old.get(name) != new.get(name) and name not in told
    ]
    if not (headline or details):
        card = play.rules.display.card
        lines = {(each.heading, *each.pieces) for each in card(then, before)}
        lines ^= {(each.heading, *each.pieces) for each in card(play, after)}
        details = sorted({f"a change under {heading}" for heading, *_ in lines})
    return f"{headline} ({shortened(', '.join(details), _LONGEST_DETAILS)})".lstrip() if details else headline


def _fields(play: Play, character: Character) -> dict[str, str]:
    return typed_sheet(play, character) | camps.typed(play, character) | {"place": character.place or "here"}


def _borne(play: Play, character: Character) -> Counter[str]:
    states = play.rules.display.public_states(play, character) if character.in_play else []
    borne = [span.text for span in states] + [spell_tag(play, character, tag) for tag in character.tags]
    borne += [mark.what for mark in character.scars]
    return Counter([*borne, f"dead of {character.death.cause}"] if character.death else borne)


def _stage(play: Play) -> list[str]:
    return [play.clock.when(play.clock.now), f"round {play.campaign.round}" if play.campaign.round else "no fight"]
