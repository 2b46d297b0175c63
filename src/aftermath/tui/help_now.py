"""The top of the help: what applies at this moment."""

from collections.abc import Iterable, Mapping

from aftermath.engine.declare.arguments import CHRONICLE
from aftermath.engine.declare.pieces import Line, Section, line
from aftermath.engine.time import pauses
from aftermath.engine.turns import turn_order
from aftermath.reports import overview
from aftermath.tui import content
from aftermath.tui.help_entries import FACES, TOTAL, Entry
from aftermath.tui.state import ScreenState

_MOST_KEYS = 5


def sections(ui: ScreenState, entries: Mapping[str, Entry]) -> list[Section]:
    """Most pressing first. Each key is listed once."""
    unlisted = dict(entries)

    def keyed(names: Iterable[str]) -> list[Line]:
        wanted = [name for name in dict.fromkeys(names) if name in unlisted][:_MOST_KEYS]
        return [unlisted.pop(name)._replace(usage="").line for name in wanted]

    view, selected, found = ui.view, ui.selected, []
    campaign, usable = view.campaign, content.usable(ui)
    if ui.shown:
        question = ui.question(ui.shown)
        if question.takes in ("choice", "value"):
            answers = [line(f"{number} {word}  {why}") for number, (word, why) in enumerate(question.choices, 1)]
            lines, names = [line("Type the answer, and press Enter."), *answers], []
        else:
            lines, names = [FACES.line, TOTAL.line], ["roll-shown", "keep-rolling"]
            names += ["rule-pass", "rule-fail"] if question.need is not None else []
        names += ["next-owed"] if len(campaign.owed) > 1 else []
        found.append(Section(f"Now owed: {question.title} (Esc, then answer)", lines + keyed(names)))
    if selected and selected.in_play and (need := overview.needs(view, selected)):
        names = [each.name for each in usable if each.needs_who and not each.takes_camp and (each.guard or each.when)]
        found.append(Section(f"Now selected: {selected.name}", [(need,), *keyed(names)]))
    if campaign.round and campaign.turns:
        up = turn_order.as_one([each.name for each in turn_order.up(view)])
        title = f"Now up: {up}" if up else "Turns"
        found.append(Section(title, keyed(["turn", "delay", "next"])))
    if campaign.skip and campaign.skip.paused and not campaign.round:
        found.append(Section("Now paused", [line(pauses.notice(view, campaign.skip)), *keyed(["resume", "stop"])]))
    if ui.screen == "chronicle":
        title, names = "Chronicle", ["find", "log", *(each.name for each in usable if each.topic == CHRONICLE)]
    elif ui.screen == "downtime":
        elsewhere = ("Fight", "Characters", "Notes", CHRONICLE)
        title, names = view.rules.display.downtime, [each.name for each in usable if each.topic not in elsewhere]
    elif not ui.on_table:
        title, names = "Table", ["add", "npc", "import", "open-encounters"]
    elif campaign.round:
        title, names = "Table", ["hit", "next", "order", "mark", "end" if campaign.fight else "fight"]
    else:
        title, names = "Table", ["fight", "hit", "npc", "set", "open-encounters"]
    return [*found, Section(f"On this screen: {title}", keyed([*names, "next-screen"]))]
