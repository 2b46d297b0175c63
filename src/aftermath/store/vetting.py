"""Checking a campaign that comes from outside, so that nothing in it can fail later at the table."""

import json
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import ConfigDict, Field, ValidationError

from aftermath.engine.campaign import Campaign
from aftermath.engine.character import Character
from aftermath.engine.events import CAUSE, Tone
from aftermath.engine.model import Model
from aftermath.engine.refusal import Refusal
from aftermath.engine.ruleset import Game
from aftermath.engine.text import UNPRINTABLE, fold
from aftermath.store.changes import CAMPAIGN, unpack
from aftermath.store.file import CampaignFile

Count = Annotated[int, Field(ge=0, lt=2**62)]
# JSON spells the commonest control characters with a backslash.
_ESCAPED_CONTROL = re.compile(r"\\[bfnrtu]")
_LAST_SECOND = 32_000_000_000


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


class _Change(_Strict):
    id: Count
    before: dict[str, Any] = {}
    set: dict[str, Any]


class _Step(_Strict):
    at: Annotated[float, Field(ge=0, le=_LAST_SECOND)]
    evening: Count
    summary: str
    changes: list[_Change]
    log: list[_Event]


class _Export(_Strict):
    type: str
    format: Annotated[int, Field(ge=1)]
    name: str
    system: str
    cursor: Count
    campaign: dict[str, Any]
    characters: list[dict[str, Any]]
    steps: list[Any]
    checksum: str


@contextmanager
def readable(refusal: Callable[[str], Refusal]) -> Iterator[None]:
    """Turn whatever malformed data raises into a refusal that gives the symptom."""
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        raise refusal(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    except json.JSONDecodeError as error:
        raise refusal(f"line {error.lineno}: {error.msg}") from None
    except LookupError as error:
        raise refusal(f"{error} is missing") from None
    except (ValueError, TypeError, AttributeError, ArithmeticError, RecursionError, zlib.error) as error:
        raise refusal(str(error)) from None


def vet_export(whole: dict[str, Any]) -> None:
    """Its shape and its text. The records wait until they are in the present format."""
    _Export.model_validate(whole)
    for step in whole["steps"]:
        _Step.model_validate(step)
    text = json.dumps(whole, ensure_ascii=False).replace("\\\\", "")
    _require(not UNPRINTABLE.search(text) and not _ESCAPED_CONTROL.search(text), "it holds a control character")
    _require(whole["cursor"] <= len(whole["steps"]), "steps are missing")
    ids = [character["id"] for character in whole["characters"]]
    _require(sorted(ids) == list(range(1, len(ids) + 1)), "characters are missing")


def vet_file(file: CampaignFile, game: Game) -> None:
    """Every state that undo or redo can reach, and that the history leads to the present one."""
    live = {CAMPAIGN: file.record(CAMPAIGN), **dict(file.db.run("SELECT id, record FROM characters"))}
    present = {id: _load(game, id, record) for id, record in live.items()}
    names = [fold(each.name) for each in present.values() if isinstance(each, Character)]
    _require(len(set(names)) == len(names), "two characters share a name")
    _vet_campaign(game, present[CAMPAIGN], len(names))
    cursor = file.cursor
    records: dict[int, str] = {}
    reached: dict[int, str] = {}
    for step, packed in file.db.run("SELECT id, changes FROM steps ORDER BY id"):
        count = len(records) - (CAMPAIGN in records)
        changes = unpack(packed)
        arrivals = sorted(id for id in changes if id != CAMPAIGN and id not in records)
        _require(arrivals == list(range(count + 1, count + 1 + len(arrivals))), f"step {step} skips a character")
        for id, (before, after) in changes.items():
            _require(bool(before) != (id in arrivals), f"step {step} does not follow from those before it")
            if before and before != records.get(id):
                _vet_campaign(game, _load(game, id, before), count)
            _vet_campaign(game, _load(game, id, after), count + len(arrivals))
            records[id] = after
        if step == cursor:
            reached = dict(records)
        sql = "SELECT kind, who, facts FROM events WHERE step = ?"
        for kind, who, facts in file.db.run(sql, step):
            _vet_event(game, kind, who, json.loads(facts or "{}"), count + len(arrivals))
    reached.setdefault(CAMPAIGN, live[CAMPAIGN])
    _require(
        {id: _load(game, id, record).model_dump() for id, record in reached.items()}
        == {id: record.model_dump() for id, record in present.items()},
        "its history does not add up",
    )


def _load(game: Game, id: int, record: str) -> Campaign | Character:
    if id == CAMPAIGN:
        return Campaign.model_validate_json(record, context=game.kinds)
    character: Character = game.rules.character.model_validate_json(record, context=game.kinds)
    _require(character.id == id and bool(fold(character.name)), f"character {id} is misnamed")
    return character


def _vet_campaign(game: Game, campaign: Campaign | Character, characters: int) -> None:
    if not isinstance(campaign, Campaign):
        return
    _require(campaign.last_character == characters, "characters are missing")
    _require(all(0 < id <= characters for item in campaign.owed for id in item.concerns), "a roll is owed by nobody")
    for name, text in campaign.settings.items():
        try:
            game.settings[name].reads.read(text)
        except Refusal:
            raise ValueError(f"rule {name} can't be {text}") from None


def _vet_event(game: Game, kind: str, who: int | None, facts: dict[str, Any], characters: int) -> None:
    _require(kind in game.happenings, f"the log holds an unknown kind of event, {kind}")
    _require(kind != CAUSE.kind or "cause" in facts, "a cause is missing from the log")
    for id in (who, facts.get("by")):
        _require(id is None or 0 < id <= characters, "the log names a character who is missing")


def _require(holds: bool, symptom: str) -> None:
    if not holds:
        raise ValueError(symptom)
