"""Time stops where there is something to decide, and says why."""

from aftermath.engine.camp import nights
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.text import listed, sentence
from aftermath.engine.time.skip import Skip

_MOST_TOLD = 3


def fallen(play: Play) -> list[Character]:
    return [each for each in play.cast.in_play if not each.npc and not play.rules.pool.level(each)]


def watch_for_a_fall(play: Play, skip: Skip, character: Character) -> None:
    at_zero = not character.npc and not play.rules.pool.level(character)
    if at_zero and character.id not in skip.fallen:
        skip.fallen.append(character.id)
        play.pause()
    elif not at_zero and character.id in skip.fallen:
        skip.fallen.remove(character.id)


def is_paused(play: Play) -> bool:
    skip = play.campaign.skip
    return skip is not None and (skip.paused or play.campaign.set_aside is not None)


def reasons(play: Play, skip: Skip) -> list[str]:
    """What there is to decide in its pause, as sentences."""
    alike: dict[str, list[str]] = {}
    for reason in skip.reasons:
        if reason.who and play[reason.who].status == "removed":
            continue
        names = alike.setdefault(reason.text, [])
        if reason.who and play[reason.who].name not in names:
            names.append(play[reason.who].name)
    told = [text.replace("{who}", listed(names, most=6), 1) for text, names in alike.items()]
    told += [f"{each.name} {play.rules.pool.plight}." for each in fallen(play)]
    if len(told) > _MOST_TOLD + 1:
        told[_MOST_TOLD:] = [f"The log has {len(told) - _MOST_TOLD} more."]
    return told


def concerned(play: Play, skip: Skip) -> list[int]:
    """Whom the GM will most likely see to first: all of whom the first reason is said."""
    reasons = [reason for reason in skip.reasons if reason.who and play[reason.who].in_play]
    alike = [reason.who for reason in reasons if reason.who and reason.text == reasons[0].text]
    return alike or [each.id for each in fallen(play)[:1]]


def decided(play: Play, character: Character, key: str) -> None:
    """Any reason for the pause that has this key no longer holds for them."""
    for skip in play.campaign.skips:
        skip.reasons = [each for each in skip.reasons if each.who != character.id or each.key != key]


def camp(play: Play) -> list[str]:
    """Who of the party here is on watch, awake and asleep, if anyone is asleep."""
    names: dict[str, list[str]] = {"on watch": [], "awake": [], "woken": [], "asleep": []}
    for each in play.cast.here:
        if not each.npc:
            names[nights.activity(play, each)].append(each.name)
    if not (names["asleep"] or names["on watch"]):
        return []
    return [f"{sentence(doing)}: {listed(who, most=6)}." for doing, who in names.items() if who]


def notice(play: Play, skip: Skip) -> str:
    way_on = f"`resume` goes on to {play.clock.when(skip.last_minute(play))}, and `stop` ends it."
    return " ".join(
        [f"Time is paused at {play.clock.when(play.clock.now)}.", *reasons(play, skip), *camp(play), way_on]
    )
