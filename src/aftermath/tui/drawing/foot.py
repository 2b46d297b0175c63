"""The foot of every screen: the owed list, hints and messages, the preview, and the prompt line."""

from aftermath.engine.state.owed import Question
from aftermath.tui.drawing import styled
from aftermath.tui.drawing.area import Area
from aftermath.tui.drawing.styled import Row
from aftermath.tui.prompts.prompt import numbered
from aftermath.tui.state import Desk, Spot

_LEAST_ROWS = 3


def draw(desk: Desk, area: Area, most: int) -> list[Row]:
    """At most `most` rows, which end at the bottom of `area`."""
    width, entry = area.width - 2, desk.entry
    told = styled.row(*desk.message) if desk.message else _preview(desk)
    told = desk.keymap.row(told)
    said = (
        styled.clipped(styled.wrap(told, width, 2), width, 5 if desk.message or area.height > 28 else 4) if told else []
    )
    asked = []
    line = entry.editor.row(entry.label(), width) if entry else (("> ", "key"), (_placeholder(desk), "dim"))
    if entry:
        whole_label = line[: len(entry.label())] == entry.label()
        asked = [*entry.above(width), *([] if whole_label else styled.wrap(entry.label(), width)[:2])]
    # The choices being asked about come before the tail of a preview.
    said = styled.clipped(said, width, max(min(2, most - 1), most - 2 - len(asked)))
    asked = styled.clipped(asked, width, most - 1 - len(said))
    owed = _owed(desk, width, most - 1 - len(said) - len(asked), others=area.height // 9)
    rows = [*(row for row, _ in owed), *asked, *said, line]
    if len(rows) == 1 and not entry and (advice := _advice(desk)):
        rows[:0] = styled.wrap(advice, width)[: most - 1]
    top = area.y + area.height - len(rows)
    desk.spots += [Spot(area.columns, range(y, y + 1), "owed", id) for y, (_, id) in enumerate(owed, top)]
    rows[:0] = [styled.BLANK] * (min(most, _LEAST_ROWS if area.height > 9 else 1) - len(rows))
    return [styled.fit(row, area.width) for row in styled.padded(rows)]


def _preview(desk: Desk) -> Row:
    if desk.entry is None:
        return styled.BLANK
    if desk.run and (word := desk.run.word_at(desk.entry)):
        return desk.run.read(word).preview
    return desk.entry.preview()


def _owed(desk: Desk, width: int, room: int, others: int) -> list[tuple[Row, int]]:
    """The item shown, in full, below a line for each of the next few."""
    shown, owed = desk.shown, desk.view.campaign.owed
    if shown is None or room <= 0:
        return []
    question = desk.question(shown)
    place = f"Owed {owed.index(shown) + 1}/{len(owed)}" if len(owed) > 1 else "Owed"
    if count := desk.memo("waiting", lambda: desk.table.steps_waiting):
        place += f", {count:,} to replay"
    head = (f" {place} ", "tab"), (" ", "plain")
    if desk.entry and not desk.entry.answers:
        return [((*head, (question.title, "dim")), shown.id)]
    parts = [
        (*head, (question.heading, "plain")),
        *([styled.row(question.odds, "heading")] if question.odds else []),
        *([styled.row("IT CAN KILL.", "danger")] if question.deadly else []),
        *([styled.row(desk.keymap.respelled(question.note), "dim")] if question.note else []),
    ]
    choices = numbered(question.choices, width)[: max(0, room - 1)]
    rows = [*styled.flow(parts, width, " ")[: room - len(choices)], *choices]
    rest = [item for item in owed if item is not shown][: min(others, room - len(rows))]
    lines = [(_brief(desk.question(item)), item.id) for item in rest]
    return [*lines, *((row, shown.id) for row in rows)]


def _brief(question: Question) -> Row:
    return (f" Also  {question.brief}", "dim"), (" It can kill." * question.deadly, "warn")


def _placeholder(desk: Desk) -> str:
    shown, key = desk.shown, desk.keymap.key
    if shown is None:
        return ""
    question = desk.question(shown)
    more = f" · {key('next-owed')} next" if len(desk.view.campaign.owed) > 1 else ""
    if question.takes in ("choice", "value"):
        return ("Type its number" if question.choices else "Press Enter, and type the answer") + more
    ruling = f" · {key('rule-pass')} pass · {key('rule-fail')} fail" if question.need is not None else ""
    return f"Type the {question.takes} · {key('roll-shown')} roll · {key('keep-rolling')} keep rolling{ruling}{more}"


def _advice(desk: Desk) -> Row:
    """Leads a newcomer to their first round, and says how to go on from a pause."""
    campaign, key = desk.view.campaign, desk.keymap.key
    if campaign.skip and campaign.skip.paused:
        words = ["Time is paused. ", key("resume"), " goes on, and ", key("stop"), " drops the rest."]
    elif not desk.on_table and campaign.last_character:
        words = ["Nobody is in play. ", key("add"), " adds a character, and ", key("recall"), " brings one back."]
    elif not desk.on_table:
        words = ["Press ", key("add"), " to add your first character, or ", key("import"), " to import a roster."]
    elif desk.screen != "table" or not desk.memo("new", lambda: desk.table.step < 15):
        return styled.BLANK
    elif campaign.round and not campaign.fight:
        character, hold = desk.view.holders()[0]
        words = [f"{character.name} {hold.reason}. {hold.remedy}: the keys below follow whoever is selected."]
    elif campaign.round:
        words = [f"Select with {key('down')} and {key('up')}. ", key("hit"), " deals damage, and ", key("next")]
        words.append(" ends the round for everyone.")
    else:
        words = [
            "",
            key("add"),
            " adds another character, ",
            key("npc"),
            " adds NPCs, ",
            key("fight"),
            " starts a fight.",
        ]
    return tuple((word, "key" if index % 2 else "plain") for index, word in enumerate(words))
