"""From format 2 to format 3: what every game shares. The rest is in the `format_2.py` of each game and add-on."""

import json
import re

from aftermath import rules
from aftermath.engine.old_formats import Record, Then
from aftermath.engine.state.character import identity
from aftermath.engine.state.events import FIGHT_ENDED, Event, ids_in
from aftermath.engine.time.clock import day_of
from aftermath.store.campaign import schema
from aftermath.store.campaign.file import CampaignFile
from aftermath.store.campaign.rewriting import Rewriting

# A reason for a pause had only its words.
_KEYS = {"ran out of food": "food", "ran out of water": "water", "will have gangrene": "gangrene"}
# A table gave scars if its name said so.
_OF_SCARS = "(?i)scar(?!c|ab)|wound|injur|maim"


def upgrade(file: CampaignFile) -> None:
    parts = rules.modules_named("format_2", file.header.system)

    # The last chronicle entry when a skip that began in each minute was first saved.
    last_entries: dict[int, int] = {}

    def campaign(record: Record) -> None:
        for skip in Then(record, [], set()).skips:
            if skip.get("account"):
                skip["account"]["last_entry"] = last_entries.setdefault(skip["began"], record["last_entry"])
            for reason in skip.get("reasons", ()):
                reason["key"] = next((key for words, key in _KEYS.items() if words in reason["text"]), "")
        for part in parts:
            part.campaign(record)
        _flag_tables([*record["owed"], *record["shared"]])

    def character(record: Record, then: Then) -> None:
        record["identity"] = identity(record["id"], record["added_as"])
        record["side"] = "foe" if record.pop("npc") else "party"
        record["lasting_marks"] = []
        if record["status"] in ("dead", "retired"):
            ends = (event.minute for event in reversed(then.chronicle) if event.kind in ("died", "retired"))
            record["away_since"] = next(ends, 0) - then.campaign["clock"]["offset"]
        for part in parts:
            part.character(record, then)
        for tag in record["tags"]:
            tag["key"] = tag.get("key") or ""
        _flag_tables(record.get("parked", []))
        marks = record["lasting_marks"]
        for drawn in _drawn_scars(then):
            later = (at for at, mark in enumerate(marks) if (mark.get("entry") or 0) > drawn["entry"])
            marks.insert(next(later, len(marks)), drawn)

    Rewriting(file, campaign, character, _new_facts).run()
    for statement in schema.ADDED_IN_FORMAT_3:
        # An import has them already.
        file.db.run(statement.replace("INDEX", "INDEX IF NOT EXISTS"))
    _rewrite_waiting_fixes(file)


def _new_facts(event: Event, table: Rewriting) -> Record:
    happenings = table.game.happenings
    if event.kind == FIGHT_ENDED.kind:
        # Every NPC who was there is a foe, but for any who tended one of the party.
        present = ids_in(event, "present")
        npcs = [id for id in present if json.loads(table.old[id])["npc"]]
        during = (each for id in {*present} - {*npcs} for each in table.chronicles.get(id, ()))
        tending = (each for each in during if each.minute == event.minute and each.round)
        friends = {each.facts.get("by") for each in tending if happenings[each.kind].beat.endswith("rescue")}
        return {"foes": " ".join(str(id) for id in npcs if id not in friends)}
    return {"again": 1} if " 0 → 0" in event.text and happenings[event.kind].beat == "fall" else {}


def _flag_tables(holders: list[Record]) -> None:
    for holder in holders:
        if table := holder.get("table"):
            table["scar"] = holder["kind"] != "draw" or bool(re.search(_OF_SCARS, table["name"]))


def _drawn_scars(then: Then) -> list[Record]:
    struck, marks = {event.entry for event in then.chronicle if event.kind == "struck"}, []
    for event in then.chronicle:
        if event.kind in ("drew", "drew-openly") and re.search(_OF_SCARS, str(event.facts["table"])):
            what, words = event.facts["result"], "name" if event.kind == "drew" else "public"
            mark = {"kind": "drawn", "what": what, "public": "", words: what, "day": day_of(event.minute)}
            marks.append(mark | {"entry": event.entry, "seen": event.entry not in then.unseen})
    return [mark for mark in marks if mark["entry"] not in struck]


def _rewrite_waiting_fixes(file: CampaignFile) -> None:
    for id in range(1, file.history.fixes_made() + 1):
        fix = file.history.fix(id)
        if fix.waiting:
            # A replay now reads these two from the old steps.
            bookmark = {key: value for key, value in json.loads(fix.waiting).items() if key not in ("owed", "paused")}
            file.history.rewrite_fix(id, fix._replace(waiting=json.dumps(bookmark)))
