"""Making a run real: the sheet, the log and the Chronicle; the rolls that it owes, and the timers that it starts."""

from collections import Counter
from collections.abc import Iterable
from typing import Any
from weakref import WeakKeyDictionary

from aftermath.engine.harm import marks
from aftermath.engine.state.events import DETAIL, HURT, Fact, Tone, chronicled
from aftermath.engine.state.marks import Mark
from aftermath.rules.from_file import owed, timers
from aftermath.rules.from_file.effects import Act, Run
from aftermath.rules.from_file.expressions import broken
from aftermath.rules.from_file.format import Effect
from aftermath.rules.from_file.sheet import FileCharacter, FilePlay, Sheet, sheet
from aftermath.rules.from_file.typed import as_typed

FELL = chronicled("fell", "danger", "{who} goes down", "{who} went down", beat="fall")
RALLIED = chronicled("rallied", "good", "{who} is up again", "{who} got back up")
REVIVED = RALLIED._replace(kind="revived", recap="{who} got back on their feet")
HIT_AGAIN = chronicled("hit-while-down", "warn", "{who} is hit while down", "{who} was hit while down")
ROLLED = chronicled("rolled", beat="detail")
MARKED = chronicled(
    "marked", "warn", "{who} is marked: {mark}", "{who} suffered lasting harm ({mark})", leaves=Mark.kind
)
MARKED_UNSEEN = chronicled("marked-unseen", "warn")
MENDED = chronicled("mended", "good", "{who} is rid of a mark: {mark}", "{who} recovered ({mark})", beat="mended")
MENDED_UNSEEN = chronicled("mended-unseen", "good")
# By an effect's `rescue`. The words are the file's, so they are saved with the event.
BEFELL = chronicled("befell", "accent", "{who} {happens}", "{who} {happened}", beat="upshot")
RESCUED = chronicled(
    "rescued", "good", "{who} {happens}, tended by {by}", "{who} {happened} with help from {by}", beat="rescue"
)
NOT_RESCUED = chronicled(
    "not-rescued", "warn", "{who} {happens}, tended by {by}", "{by} tended {who} in vain", beat="failed-rescue"
)

_MOST_MARKS = 100
# What one line may play: for one character at one moment, in all, and in a forecast, which runs between two keys.
_RUNS_AT_ONCE, _EFFECTS_IN_A_LINE, _EFFECTS_IN_A_FORECAST = 200, 2_000_000, 10_000
_spent: WeakKeyDictionary[FilePlay, Counter[object]] = WeakKeyDictionary()


def play_effects(play: FilePlay, character: FileCharacter, effects: list[Effect], heading: str = "") -> None:
    if effects and character.in_play:
        before = sheet(play, character)
        run = Run(before).through(effects)
        if run.sheet is before and not (run.acts or run.asks or run.death is not None):
            _require_an_end(play, character, run)
        else:
            commit(play, character, run, heading, is_routine=True)


def follow(play: FilePlay, character: FileCharacter) -> None:
    """Whatever has changed their sheet, their states follow it."""
    values = sheet(play, character)
    if not values.is_settled or character.maxima != values.maxima:
        commit(play, character, Run(values))


def commit(
    play: FilePlay,
    character: FileCharacter,
    run: Run,
    heading: str = "",
    cause: str = "",
    helper: FileCharacter | None = None,
    is_blow: bool = False,
    tone: Tone | None = None,
    is_routine: bool = False,
) -> None:
    """What `is_routine` is logged only if it changes something."""
    before, after = sheet(play, character), run.through().sheet
    _require_an_end(play, character, run)
    pool = play.rules.pool
    level = pool.level(character)
    character.values, character.held, character.maxima = dict(after.stored), after.held, dict(after.maxima)
    changes = ", ".join(_changes(before, after))
    text = f"{heading or character.name}: {changes}" if changes else "" if is_routine else heading
    facts: dict[str, Fact] = {"cause": cause} if is_blow else {}
    # A blow that only owes a roll may yet come to nothing, unless it finds them down.
    is_hurt = is_blow and (before != after or (before.is_down and bool(run.asks)) or run.death is not None)
    # One who is spared is still in the story of their fall.
    falls = after.is_down and not before.is_down and (is_blow or not character.collapse)
    if falls or (is_hurt and (before.is_down or run.death is not None)):
        fall, entry = HIT_AGAIN if before.is_down else FELL, pool.story(play, character)
        play.log(fall, character, text or f"{character.name} goes down", entry=entry, cause=cause)
    elif before.is_down and not after.is_down and run.death is None:
        rising = REVIVED if pool.level(character) > level else RALLIED
        play.log(rising, character, text or f"{character.name} is up again", entry=character.collapse)
    elif text and character.collapse and before.is_down and tone:
        play.log(ROLLED, character, text, entry=character.collapse, tone=tone)
    elif text:
        facts |= {"pool": pool.label, "lost": max(0, level - pool.level(character))} if is_hurt else {}
        play.log(HURT if is_hurt else DETAIL, character, text, entry=None, by=None, tone=tone, **facts)
    for act in run.acts:
        if isinstance(act, str):
            play.say(f"{character.name}, {act}", character, "warn")
        else:
            _act(play, character, act, cause, helper)
    if run.death is not None:
        logged = len(play.events)
        play.kill(character, run.death, character.collapse)
        facts = {"told": run.death} if run.is_death_public else {}
        play.events[logged] = play.events[logged]._replace(facts=facts | {"cause": "" if is_blow else cause})
        if cause and character.death:
            character.death.cause = cause
        return
    for ask in run.asks:
        owed.owe(play, character, ask, cause, helper)


def _require_an_end(play: FilePlay, character: FileCharacter, run: Run) -> None:
    spent, moment = (
        _spent.get(play) or _spent.setdefault(play, Counter()),
        (character.id, play.clock.now, play.campaign.round),
    )
    spent[moment] += 1
    spent["effects"] += 1 + run.effects
    most = _EFFECTS_IN_A_FORECAST if play.is_forecast else _EFFECTS_IN_A_LINE
    if spent[moment] > _RUNS_AT_ONCE or spent["effects"] > most:
        raise broken(run.where, "it goes on without end")


def _changes(before: Sheet, after: Sheet) -> Iterable[str]:
    book = after.book
    if before == after:
        return
    for name, pool in book.pools.items():
        for label, key in ((f"maximum {pool.title}", f"max_{name}"), (pool.title, name)):
            if before(key) != after(key):
                yield f"{label} {before(key)} → {after(key)}"
    for name, field in book.fields.items():
        if before(name) != after(name) and not (field.internal or name in book.told_states):
            yield f"{field.title} {as_typed(before(name))} → {as_typed(after(name))}"
    for name, state in book.told_states.items():
        if name in after.held and (name not in before.held or before(name) != after(name)):
            yield f"now {after.called(state)}"
        elif name in before.held and name not in after.held:
            yield f"no longer {before.called(state)}"


def _act(play: FilePlay, character: FileCharacter, act: Act, cause: str, helper: FileCharacter | None) -> None:
    effect, run = act
    if effect.say:
        play.say(f"{character.name}: {effect.say(run)}", character, "dim")
    if effect.tell:
        happening = BEFELL if effect.rescue is None or helper is None else RESCUED if effect.rescue else NOT_RESCUED
        by = helper if effect.rescue is not None else None
        happens, happened = effect.tell(run), (effect.recap or effect.tell)(run)
        text = f"{character.name} {happens}" + (f", tended by {by.name}" if by else "")
        facts: dict[str, Any] = {"happens": happens, "happened": happened, "cause": "" if character.collapse else cause}
        play.log(happening, character, text, entry=character.collapse, by=by, **facts)
    entry = None
    if effect.mark:
        character.require_room(character.marks_of(Mark), _MOST_MARKS, "lasting marks", "Mend some first")
        public, entry = effect.mark(run) if effect.public else "", play.new_entry()
        cost = run.label(effect.cost)
        character.last_fall = character.collapse or entry
        mark = marks.give(play, character, Mark(what=effect.mark(run), public=public, cost=cost, entry=entry))
        text = f"{character.name} is marked: {mark.what}"
        play.log(MARKED if public else MARKED_UNSEEN, character, text, entry=entry, mark=public, cause=cause)
    if effect.mend:
        name = effect.mend(run).casefold()
        mend(play, character, [each for each in character.marks_of(Mark) if each.what.casefold().startswith(name)][:1])
    if effect.after:
        timers.start(play, character, effect, effect.after(run), entry)


def mend(play: FilePlay, character: FileCharacter, mended: list[Mark]) -> None:
    for mark in mended:
        marks.mend(play, mark)
        text, seen = f"{character.name} mends: {mark.what}", mark.public if mark.seen else ""
        play.log(MENDED if seen else MENDED_UNSEEN, character, text, entry=mark.entry, mark=seen)
