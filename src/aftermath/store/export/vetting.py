"""Checking a campaign that comes from outside, so that nothing in it can fail later at the table."""

import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal, TypeVar

import ijson
from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from aftermath import rules
from aftermath.engine.game import Game
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.owed import OwedCheck
from aftermath.engine.state.campaign import Campaign
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import CAUSE, LEVELS, Event, Tone, ids_in
from aftermath.engine.state.model import Model
from aftermath.engine.text import UNPRINTABLE, fold
from aftermath.store.campaign import checking
from aftermath.store.campaign.database import Damaged
from aftermath.store.campaign.file import CAMPAIGN, GAME, CampaignFile, game_in
from aftermath.store.campaign.rewriting import walk

T = TypeVar("T")
Count = Annotated[int, Field(ge=0, lt=2**62)]
Moment = Annotated[float, Field(ge=0, le=32_000_000_000)]
# JSON spells the commonest control characters with a backslash.
_ESCAPED_CONTROL = re.compile(r"\\[bfnrtu]")


class _Strict(Model):
    model_config = ConfigDict(strict=True)


class _Event(_Strict):
    kind: str
    text: str
    tone: Tone
    who: Count | None
    minute: Count
    round: Count
    entry: Count | None
    secret: bool
    facts: dict[str, bool | int | str]


class _Patch(_Strict):
    set: dict[str, Any]
    edit: list[dict[str, Any]] = []


class _Change(_Patch):
    id: Count | Literal[-1]
    before: dict[str, Any] = {}
    back: _Patch | None = None


class Step(_Strict):
    """Its shape. Its records wait until they are in the present format."""

    id: Count
    parent: Count
    number: Count
    at: Moment
    evening: Count
    author: str
    summary: str
    line: dict[str, Any] | None
    dice: list[Annotated[tuple[Count | None, str, str, list[Count]], Field(strict=False)]]
    changes: list[_Change]
    log: list[_Event]


class _Played(_Strict):
    evening: Count
    at: Moment


class Heading(_Strict):
    type: str
    format: Annotated[int, Field(ge=1)]
    name: str
    system: str
    cursor: Count
    campaign: dict[str, Any]
    place: dict[str, Count] = {}
    played: _Played | None = None
    last_owed: Count = 0


@contextmanager
def readable(refusal: Callable[[str], Refusal]) -> Iterator[None]:
    """Turn whatever malformed data raises into a refusal that gives the symptom."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        raise refusal(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    except ijson.JSONError as error:
        raise refusal(str(error).partition("\n")[0]) from None
    except Damaged as damage:
        raise refusal(damage.symptom) from None
    except LookupError as error:
        raise refusal(f"{error} is missing") from None
    except (ValueError, TypeError, AttributeError, ArithmeticError, RecursionError, zlib.error) as error:
        raise refusal(str(error)) from None


def require(holds: bool, symptom: str) -> None:
    if not holds:
        raise ValueError(symptom)


def vet_text(json_text: str) -> None:
    text = json_text.replace("\\\\", "")
    require(not UNPRINTABLE.search(text) and not _ESCAPED_CONTROL.search(text), "it holds a control character")


def shaped(shape: type[T], values: Iterable[object]) -> Iterator[T]:
    return map(TypeAdapter(shape).validate_python, values)


def vet_file(file: CampaignFile, game: Game) -> None:
    """Every state that undo, redo or a branch can reach, and that the history leads to the present one."""
    checking.check(file)
    live, head = file.records(), file.header.place.head
    count = sum(id > CAMPAIGN for id in live)
    present = {id: _vetted(game, id, record, count) for id, record in live.items()}
    names = {fold(each.name) for each in present.values() if isinstance(each, Character)}
    require(len(names) == count, "two characters share a name")
    records: dict[int, str] = {}
    # As the steps in force leave them.
    reached = {id: record for id, record in live.items() if id <= CAMPAIGN}
    for step, forward in walk(file):
        if forward:
            _vet_step(file, game, step, records)
            if step == head:
                reached |= records
        else:
            for id, (before, _) in file.history.changes(step).items():
                records[id] = before
                if not before:
                    del records[id]
    led_to = {id: _vetted(game, id, record, count) for id, record in reached.items()}
    require(led_to == present, "its history does not add up")


def _vet_step(file: CampaignFile, game: Game, step: int, records: dict[int, str]) -> None:
    count = len(records) - (CAMPAIGN in records) - (GAME in records)
    changes = file.history.changes(step)
    arrivals = sorted(id for id in changes if id > CAMPAIGN and id not in records)
    require(arrivals == list(range(count + 1, count + 1 + len(arrivals))), f"step {step} skips a character")
    for id, (before, after) in changes.items():
        require(bool(before) != (id in arrivals), f"step {step} does not follow from those before it")
        if before and before != records.get(id):
            _vetted(game, id, before, count)
        _vetted(game, id, after, count + len(arrivals))
        records[id] = after
    for event in file.log.of_step(step):
        _vet_event(game, event, count + len(arrivals))


def _vetted(game: Game, id: int, record: str, characters: int) -> Campaign | Character | str:
    if id == GAME:
        edition = rules.load(game.system, game_in(record))
        rules.vetted(edition.text, "Its game", is_new=False)
        return edition.kept
    if id != CAMPAIGN:
        character: Character = game.rules.character.model_validate_json(record, context=game.kinds)
        require(character.id == id and bool(fold(character.name)), f"character {id} is misnamed")
        return character
    campaign = Campaign.model_validate_json(record, context=game.kinds)
    require(campaign.last_character == characters, "characters are missing")
    require(all(0 < id <= characters for item in campaign.owed for id in item.concerns), "a roll is owed by nobody")
    require(all(item.who for item in campaign.owed if isinstance(item, OwedCheck)), "a check is owed by nobody")
    # A file's settings come and go with its editions.
    for name, text in () if game.kept else campaign.settings.items():
        try:
            game.settings[name].reads.read(text)
        except Refusal:
            raise ValueError(f"rule {name} can't be {text}") from None
    return campaign


def _vet_event(game: Game, event: Event, characters: int) -> None:
    require(event.kind in game.happenings, f"the log holds an unknown kind of event, {event.kind}")
    require(event.kind != CAUSE.kind or "cause" in event.facts, "a cause is missing from the log")
    if game.happenings[event.kind] in LEVELS:
        require(0 <= int(event.text) <= int(event.facts["maximum"]) < 2**27, "a lifeline is out of bounds")
    for id in (event.who, event.facts.get("by"), *ids_in(event, "present"), *ids_in(event, "foes")):
        require(id is None or 0 < int(id) <= characters, "the log names a character who is missing")
