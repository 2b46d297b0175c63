"""The top of the help: what applies at this moment."""

from collections.abc import Iterable, Mapping

from aftermath.engine.declare.pieces import Line, Section, line
from aftermath.engine.time import pauses
from aftermath.engine.time.waiting import resume, stop
from aftermath.engine.turns import turn_order
from aftermath.reports import overview
from aftermath.tui import offers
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
    campaign, usable = view.campaign, offers.usable(ui)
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
        names = [each.name for each in usable if each.use in ("care", "combat") and (each.guard or each.when)]
        found.append(Section(f"Now selected: {selected.name}", [(need,), *keyed(names)]))
    if campaign.round and campaign.turns:
        up = turn_order.as_one([each.name for each in turn_order.up(view)])
        title = f"Now up: {up}" if up else "Turns"
        found.append(Section(title, keyed(each.name for each in usable if each.use in ("turn", "order", "onward"))))
    if campaign.skip and campaign.skip.paused and not campaign.round:
        found.append(
            Section("Now paused", [line(pauses.notice(view, campaign.skip)), *keyed([resume.name, stop.name])])
        )
    title = view.rules.display.downtime if ui.screen == "downtime" else ui.screen.title()
    actions = ["find", "log"] if ui.screen == "chronicle" else [] if ui.on_table else ["import", "open-encounters"]
    names = [*actions, *(each.name for each in usable)]
    return [*found, Section(f"On this screen: {title}", keyed(names) + keyed(["next-screen"]))]
