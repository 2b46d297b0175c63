"""The account of a long skip: the worst first, what has changed for each character, and what they need now."""

from aftermath.engine.declare.display import Measure
from aftermath.engine.play import Play
from aftermath.engine.state.cast import table_order
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import ACCOUNTED, Tone
from aftermath.engine.text import listed, plural
from aftermath.engine.time.skip import Account

# A skip is saved whole in each step that it halts, so its notes are bounded.
_MOST_NOTES = 12
# More runs of days than this are counted, and not listed.
_LISTED_RUNS = 3
_GRAVITY: tuple[Tone, ...] = ("danger", "warn", "plain", "good")


def begin(play: Play) -> Account:
    account = Account(last_entry=play.campaign.last_entry)
    for character in play.cast.in_play:
        measures = play.rules.display.measures(character)
        if not play.rules.pool.level(character):
            account.fell[character.id] = None
        if not (character.npc and all(measure.well for measure in measures)):
            account.before[character.id] = {measure.label: measure.value for measure in measures}
    return account


def _open(play: Play) -> list[Account]:
    """Those of the long skips that are under way."""
    return [skip.account for skip in play.campaign.skips if skip.account]


def watch_for_a_fall(play: Play, character: Character) -> None:
    for account in () if play.rules.pool.level(character) else _open(play):
        account.fell.setdefault(character.id, play.clock.day)


def note(play: Play, character: Character, text: str, about: str = "") -> None:
    """A few words for their line, if a long skip is under way: what they made, learned or lost. Repeats are counted.

    It takes the place of whatever would be told of the end of the measure that it is `about`.
    """
    for account in _open(play):
        account.before.get(character.id, {}).pop(about, None)
        notes = account.notes.setdefault(character.id, {})
        if text in notes or len(notes) < _MOST_NOTES:
            notes[text] = notes.get(text, 0) + 1


def charge(play: Play, character: Character, amount: int, cause: str) -> None:
    """Add to what that cause has cost them, if a long skip is under way: `lost 7 to thirst and 2 to the cold`."""
    for account in _open(play) if amount else ():
        losses = account.losses.setdefault(character.id, {})
        losses[cause] = losses.get(cause, 0) + amount


def miss(play: Play, character: Character, reason: str) -> None:
    """The night that ends today did not heal them, if a long skip is under way."""
    day = play.clock.day
    for account in _open(play):
        runs = account.missed.setdefault(character.id, {}).setdefault(reason, [])
        first = runs.pop()[0] if runs and runs[-1][1] >= day - 1 else day
        runs.append((first, day))


def _missed(play: Play, reasons: dict[str, list[tuple[int, int]]]) -> list[str]:
    missed = []
    dated = sum(map(len, reasons.values())) <= _LISTED_RUNS
    for reason, runs in reasons.items():
        nights = sum(last - first + 1 for first, last in runs)
        missed.append(f"{play.clock.dates(runs) if dated else plural(nights, 'night')} ({reason})")
    return [f"no healing on {', '.join(missed)}"] if missed else []


def tell(play: Play, account: Account) -> None:
    play.forecasts = None
    ids = {*account.before, *account.notes, *(each.id for each in play.cast.in_play)}
    unchanged, lines = [], []
    for character in sorted((play[id] for id in ids), key=table_order):
        worst = _worst(play, account, character)
        if parts := [*worst, *_parts(play, account, character)]:
            lines.append((character, parts, _tone(play, character, bool(worst))))
        elif character.in_play and not character.npc:
            unchanged.append(character.name)
    lines.sort(key=lambda line: (line[0].npc, not line[0].death, _GRAVITY.index(line[2])))
    for character, parts, tone in lines:
        place = f" (at {character.place})" if character.place else ""
        play.log(ACCOUNTED, character, f"{character.name}{place}: {'; '.join(parts)}", tone=tone)
    if unchanged:
        play.log(ACCOUNTED, None, f"No change for {listed(unchanged, most=8)}", tone="dim")


def _worst(play: Play, account: Account, character: Character) -> list[str]:
    """A death, a fall to 0, and each lasting mark that came on the way."""
    if character.death:
        return [f"DIED on {play.clock.date(character.death.day)} ({character.death.cause})"]
    day = account.fell.get(character.id)
    fall = [f"fell to 0 {play.rules.pool.label} on {play.clock.date(day)}"] if day else []
    marks = [mark.what for mark in character.scars if mark.day and (mark.entry or 0) > account.last_entry]
    return [*fall, f"now bears {listed(marks, most=3)}"] if marks else fall


def _parts(play: Play, account: Account, character: Character) -> list[str]:
    counted = account.notes.get(character.id, {})
    notes = [text if count == 1 else f"{text} ({count:,} times)" for text, count in counted.items()]
    if losses := account.losses.get(character.id):
        worst_first = sorted(losses, key=lambda cause: -losses[cause])
        notes.insert(0, f"lost {listed((f'{losses[cause]:,} to {cause}' for cause in worst_first), most=4)}")
    if not character.in_play:
        return notes
    display = play.rules.display
    parts = changes_in(account.before.get(character.id), display.measures(character))
    parts += [*notes, *_missed(play, account.missed.get(character.id, {}))]
    return parts + display.prospects(play, character) if parts or not character.npc else parts


def changes_in(before: dict[str, str] | None, now: list[Measure]) -> list[str]:
    """With no `before` they were well, or came later."""
    changes = []
    for label, value, well in now:
        was = (before or {}).get(label)
        if was is None and not well:
            changes.append(f"{label} now {value}".rstrip())
        elif was == value and not well:
            changes.append(f"{label} still {value}".rstrip())
        elif was not in (None, value):
            changes.append(f"{label} {was} → {value}")
    labels = {measure.label for measure in now}
    return changes + [f"{label} is over" for label in before or () if label not in labels]


def _tone(play: Play, character: Character, came_to_harm: bool) -> Tone:
    if character.death or not play.rules.pool.level(character):
        return "danger"
    if came_to_harm:
        return "warn"
    display = play.rules.display
    is_well = all(measure.well for measure in display.measures(character))
    return "good" if is_well and not (character.lacking or display.prospects(play, character)) else "plain"
