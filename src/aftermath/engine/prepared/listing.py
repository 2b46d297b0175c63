"""Listing all that is prepared, with any mistakes in it."""

from aftermath.engine.calendars import describing, written
from aftermath.engine.conditions import definitions
from aftermath.engine.declare.arguments import command
from aftermath.engine.own_tables import reading
from aftermath.engine.play import Play
from aftermath.engine.prepared import templates
from aftermath.engine.prepared.entries import Prepared
from aftermath.engine.refusal import Refusal
from aftermath.engine.text import excerpt, sentence


@command(
    "prepared",
    "List the templates, encounters and whatever else is prepared, with any mistakes in them",
    topic="Preparation",
    key="l l",
    aliases=("templates", "encounters"),
)
def prepared(play: Play) -> None:
    lines = []
    for section in play.preparations.sections():
        try:
            entries = list(play.preparations.entries(section).values())
        except Refusal as refusal:
            lines.append(str(refusal))
            continue
        lines += [f"{sentence(excerpt(section))}, in {entries[0].source}"] if entries else []
        lines += [f"  {entry.name}: {_summary(play, section, entry)}" for entry in entries]
    if own := play.peek(definitions.OwnConditions).defined.values():
        lines += ["Conditions, in this campaign", *(f"  {each.name}: {definitions.describe(each)}" for each in own)]
    play.replies[:] = lines or ["Nothing is prepared yet. Use template or prepare."]


def _summary(play: Play, section: str, entry: Prepared) -> str:
    try:
        if section == templates.TEMPLATES:
            templates.outfit(play, entry.name, entry.name, {})
        elif section == templates.ENCOUNTERS:
            templates.groups(play, entry)
        elif section == written.CALENDARS:
            return describing.summary(written.read(entry).calendar)
        elif section == definitions.CONDITIONS:
            return definitions.describe(definitions.read(play, entry))
        elif section == reading.TABLES:
            with entry.reading():
                return reading.describe(reading.read(play, entry))
    except Refusal as refusal:
        return f"MISTAKE: {refusal.__cause__ or refusal}"
    return entry.text
