"""From format 2 to format 3: what every game shares. The rest is in the `format_2.py` of each game and add-on."""

import json

from aftermath import rules
from aftermath.engine.old_formats import Record, Then
from aftermath.engine.state.character import identity
from aftermath.store.campaign.file import CampaignFile
from aftermath.store.campaign.rewriting import Rewriting

# A reason for a pause had only its words.
_KEYS = {"ran out of food": "food", "ran out of water": "water", "will have gangrene": "gangrene"}


def upgrade(file: CampaignFile) -> None:
    parts = rules.modules_named("format_2", file.header.system)

    def campaign(record: Record) -> None:
        for skip in Then(record, [], set()).skips:
            if skip.get("account"):
                skip["account"]["last_entry"] = record["last_entry"]
            for reason in skip.get("reasons", ()):
                reason["key"] = next((key for words, key in _KEYS.items() if words in reason["text"]), "")
        for part in parts:
            part.campaign(record)

    def character(record: Record, then: Then) -> None:
        record["identity"] = identity(record["id"], record["added_as"])
        record["side"] = "foe" if record.pop("npc") else "party"
        record["lasting_marks"] = []
        for part in parts:
            part.character(record, then)

    Rewriting(file, campaign, character).run()
    _rewrite_waiting_fixes(file)


def _rewrite_waiting_fixes(file: CampaignFile) -> None:
    for id in range(1, file.history.fixes_made() + 1):
        fix = file.history.fix(id)
        if fix.waiting:
            # A replay now reads these two from the old steps.
            bookmark = {key: value for key, value in json.loads(fix.waiting).items() if key not in ("owed", "paused")}
            file.history.rewrite_fix(id, fix._replace(waiting=json.dumps(bookmark)))
