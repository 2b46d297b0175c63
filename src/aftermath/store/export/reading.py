"""Making a new campaign from an export, of any format up to the present one."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import IO, Any, NamedTuple

import ijson

from aftermath.engine.game import Game
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.events import Event
from aftermath.engine.text import masked
from aftermath.store import library
from aftermath.store.campaign import log, migrations, schema
from aftermath.store.campaign.file import CAMPAIGN, CampaignFile
from aftermath.store.campaign.header import Header, Place
from aftermath.store.campaign.history import GM, Fix, pack
from aftermath.store.export import patches, vetting
from aftermath.store.export.layout import MARK, Checksum, Record, compact, plain, whole_number

# The keys that the checksum covers, by format: those that hold one value, and the lists.
_VALUES: dict[int, tuple[str, ...]] = {1: ("type", "format", "system", "cursor", "campaign")}
_VALUES[2] = (*_VALUES[1], "place", "played", "last_owed")
_LISTS = {1: ("characters", "steps"), 2: ("characters", "steps", "other_steps", "fixes", "undos", "branches")}
_NESTING = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
_DEEPEST = 40


class Imported(NamedTuple):
    name: str
    path: Path
    # The name in the export, which another campaign may have had.
    exported_as: str


def _outline(file: IO[bytes]) -> Iterator[tuple[str, Any]]:
    """Each top-level key, with its value if that is a plain one. It refuses nesting that would exhaust memory."""
    file.seek(0)
    depth, key = 0, None
    for event, value in ijson.basic_parse(file, use_float=True):
        if depth == 1 and event == "map_key":
            key = value
            continue
        if key is not None:
            yield key, value
            key = None
        depth += _NESTING.get(event, 0)
        if depth > _DEEPEST:
            raise ValueError("it is nested too deeply")


class _Export:
    """A JSON file in UTF-8. Its keys may come in any order, so each is looked for from the top."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.outline = dict(_outline(file))

    def value(self, key: str) -> Any:
        value = self.outline.get(key)
        return next(self._found(key), None) if value is None and key in self.outline else _vetted(value)

    def items(self, key: str) -> Iterator[Any]:
        return self._found(f"{key}.item")

    def _found(self, path: str) -> Iterator[Any]:
        self.file.seek(0)
        return map(_vetted, ijson.items(self.file, path, use_float=True))


def _vetted(value: Any) -> Any:
    text = json.dumps(value, ensure_ascii=False)
    vetting.vet_text(text)
    return json.loads(text, parse_int=whole_number, parse_float=lambda digits: plain(float(digits)))


def is_export(file: IO[bytes]) -> bool:
    """One that is cut short before its mark counts, so that it is refused for what is wrong with it."""
    try:
        return ("type", MARK) in _outline(file)
    except (ijson.JSONError, ValueError):
        return True


def create(file: IO[bytes], source: str, load: Callable[[str, str], Game], try_out: Callable[[Path], None]) -> Imported:
    """Make a new campaign, as the last one. `try_out` opens it and shows it, before it is accepted."""

    def unsound(symptom: str) -> Refusal:
        symptom = masked(symptom)[:200]
        return Refusal(
            f"{source} is cut short or has been edited ({symptom}), so nothing was imported. Export it again."
        )

    with vetting.readable(unsound):
        export = _Export(file)
        if export.value("type") != MARK:
            raise Refusal(f"{source} is not a whole campaign. Make one with aftermath export, without --players.")
        format = export.value("format")
        if isinstance(format, int) and format > schema.FORMAT:
            raise Refusal(f"{source} is in format {format}, from a newer Aftermath. Upgrade to import it.")
        layout = min(format, max(_VALUES))
        heading = {key: export.value(key) for key in _VALUES[layout]}
        if export.outline.keys() != {"name", "checksum", *heading, *_LISTS[layout]}:
            raise ValueError("a key is missing or has been added")
        if export.value("checksum") != _checksum(export, heading, _LISTS[layout]):
            raise ValueError("its checksum does not match")
        vetting.Heading.model_validate(heading | {"name": export.value("name")})
    game = load(heading["system"], str(heading["campaign"].get("game", "")))
    exported_as = library.read_name(export.value("name"))
    name = library.free_name(exported_as)
    with library.creating(name) as draft, vetting.readable(unsound):
        with closing(CampaignFile.create(draft, name, game.system, compact(heading["campaign"]))) as made:
            # Nobody else has the draft open, so the transaction need not fit in memory.
            made.db.run("PRAGMA cache_spill = ON")
            with made.db.transaction():
                _fill(made, export, heading)
                migrations.upgrade(made)
            vetting.vet_file(made, game)
        try_out(draft)
    return Imported(name, library.path_for(name), exported_as)


def _checksum(export: _Export, heading: Record, lists: Iterable[str]) -> str:
    checksum = Checksum()
    for key in sorted([*heading, *lists]):
        if key in heading:
            checksum.add(key, heading[key])
        else:
            for _ in checksum.through(key, export.items(key)):
                pass
    return str(checksum)


def _fill(file: CampaignFile, export: _Export, heading: Record) -> None:
    """An export of format 1 has the same records as one of format 2, and goes straight into those tables."""
    db, history = file.db, file.history
    db.run(f"PRAGMA user_version = {max(2, heading['format']):d}")
    for character in export.items("characters"):
        vetting.require(character["id"] > CAMPAIGN, "a character is misnumbered")
        file.write({character["id"]: compact(character)})
    if heading["format"] == 1:
        _add_steps(file, _on_one_line(export.items("steps")))
        history.seal_all()
        vetting.require(heading["cursor"] <= history.newest()[0], "steps are missing")
        migrations.stand_on_one_line(file, heading["cursor"])
        return
    _add_steps(file, export.items("steps"))
    _add_steps(file, export.items("other_steps"))
    history.seal_all()
    for fix in vetting.shaped(Fix, export.items("fixes")):
        history.add_fix(fix)
    for undo in vetting.shaped(Place, export.items("undos")):
        history.remember(undo)
    for branch in vetting.shaped(tuple[int, int, float], export.items("branches")):
        db.run("INSERT INTO branches VALUES (?, ?, ?)", *branch)
    place, played = Place(**heading["place"]), heading["played"]
    db.put("present", [(id,) for id in history.between(0, place.head)])
    history.stand(Header(*file.header[:2], place, heading["last_owed"], played["evening"], played["at"]))


def _on_one_line(steps: Iterable[Record]) -> Iterator[Record]:
    for id, step in enumerate(steps, 1):
        yield step | {"id": id, "parent": id - 1, "number": id, "author": GM, "line": None, "dice": []}


def _add_steps(file: CampaignFile, steps: Iterable[Record]) -> None:
    known: dict[int, Record] = {}
    for step in steps:
        vetting.Step.model_validate(step)
        changes = {}
        for change in step["changes"]:
            before = change.get("before", known.get(change["id"], {}))
            if "back" in change:
                before = patches.applied(before, change["back"])
            after = known[change["id"]] = patches.applied(before, change)
            changes[change["id"]] = compact(before) if before else "", compact(after)
        row = [step[key] for key in ("id", "parent", "number", "at", "evening", "author", "summary")]
        row += [compact(step[key]) if step[key] else "" for key in ("line", "dice")]
        events = log.rows(step["id"], [Event(**event) for event in step["log"]])
        file.history.insert([*row, pack(changes)], events)
