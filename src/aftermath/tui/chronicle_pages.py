"""What the open page of the Chronicle shows. It is read before anything is drawn."""

from typing import NamedTuple

from aftermath.engine.declare.pieces import Section, line
from aftermath.engine.state.character import Character
from aftermath.engine.text import sentence
from aftermath.reports import chronicle, lifeline
from aftermath.reports.lifeline import Lifeline
from aftermath.reports.scars import ScarLine, scars_of
from aftermath.tui.chronicle_list import ALL_SCARS, MEMORIAL, MINOR
from aftermath.tui.state import ScreenState


class Timeline(NamedTuple):
    standing: str
    scars: list[ScarLine]
    stories: list[chronicle.Story]
    record: list[Section]


class ChroniclePage(NamedTuple):
    timeline: Timeline | None = None
    life: Lifeline | None = None
    # Of a page that is not a character's.
    sections: list[Section] | None = None


def read(ui: ScreenState) -> ChroniclePage:
    if character := ui.selected:
        timeline = ui.memo(("timeline", character.id), lambda: _timeline(ui, character))
        return ChroniclePage(timeline, ui.memo(("life", character.id), lambda: lifeline.lifeline(ui.table, character)))
    pages = {MEMORIAL: _memorial, ALL_SCARS: _all_scars, MINOR: _minor}
    page = pages.get(ui.cursor or 0)
    return ChroniclePage(sections=ui.memo(("page", ui.cursor), lambda: page(ui)) if page else None)


def _timeline(ui: ScreenState, character: Character) -> Timeline:
    view = ui.view
    return Timeline(
        sentence(chronicle.standing(view, character)),
        scars_of(ui.table, character, public=False),
        chronicle.stories(ui.table, character),
        chronicle.record(view, character),
    )


def _memorial(ui: ScreenState) -> list[Section]:
    from aftermath.reports.memorial import footnote, tribute
    from aftermath.reports.narration import Narrator

    narrator = Narrator(ui.table, public=False, events=[])
    sections = []
    for each in chronicle.memorial(ui.table):
        told = tribute(narrator, each)
        more = footnote(narrator, each, told)
        lines = [line(told), *([line(more, "dim")] if more else [])]
        sections.append(Section(each.name, lines + chronicle.scar_lines(scars_of(ui.table, each, public=False))))
    return sections or [Section("", [line("Nobody in the party has died or retired.", "dim")])]


def _all_scars(ui: ScreenState) -> list[Section]:
    party = [ui.view[each.id] for each in ui.members.values() if not each.npc]
    scars = {each.name: scars_of(ui.table, each, public=False) for each in party}
    sections = [Section(name, chronicle.scar_lines(theirs)) for name, theirs in scars.items() if theirs]
    if unmarked := [name for name, theirs in scars.items() if not theirs]:
        sections.append(Section("No scars", [line(", ".join(unmarked), "dim")]))
    return sections or [Section("", [line("Nobody has joined the party yet.", "dim")])]


def _minor(ui: ScreenState) -> list[Section]:
    down, find = ui.keymap.key("down"), ui.keymap.key("find")
    rule = "An NPC is minor if their name has a number, or if they are dead with no alias, public cause or note."
    return [Section("", [line(rule), line(f"Press {down} to go through them, or {find} to jump to one.", "dim")])]
