"""The foot of every screen: the owed list, hints and messages, the preview, and the prompt line."""

from aftermath.engine.rolls.owed import Question
from aftermath.engine.time import pauses
from aftermath.tui.drawing import at_hand, bars
from aftermath.tui.drawing.area import Area
from aftermath.tui.drawing.styled import BLANK, Row, clipped, dim, fit, flow, numbered, padded, styled, wrap

_LEAST_ROWS = 2
# For this many steps, the prompt line leads a newcomer.
_FIRST_STEPS = 15
# A name in backticks is shown as its key.
_NOBODY_LEFT = "Nobody is in play. `add` adds a character, and `recall` brings one back."
_NOBODY_YET = (
    "Press `add` to add your first character, or `import` to import a roster. `open-encounters` prepares encounters."
)
_BEFORE_A_FIGHT = "`add` adds another character, `npc` adds NPCs, `fight` starts a fight."
_IN_A_FIGHT = "Select with `down` and `up`. `hit` deals damage, and `next` ends the round for everyone."


def draw(area: Area, most: int) -> list[Row]:
    """At most `most` rows, which end at the bottom of `area`."""
    ui = area.ui
    width, prompt = area.width - 2, ui.prompt
    told = styled(*ui.message) if ui.message else area.content.preview
    if ui.throwaway and not (told or prompt or ui.popup or ui.shown) and ui.screen == "table":
        told = dim("In this demo, try `turn`, `recap`, and `share` for phones.")
    told = ui.keymap.row(told)
    said = clipped(wrap(told, width, 2) if told else [], width, 5 if ui.message or area.height > 28 else 4)
    asked = []
    if prompt:
        label = prompt.label()
        line = prompt.row(label, width)
        asked = [*area.content.choices, *(() if line[: len(label)] == label else wrap(label, width)[:2])]
    else:
        line = (">", "key"), *bars.keys_of_the_moment(area.below(area.height - 1).split(2)[1])
    # The choices being asked about come before the tail of a preview.
    said = clipped(said, width, max(min(2, most - 1), most - 2 - len(asked)))
    asked = clipped(asked, width, most - 1 - len(said))
    owed = _owed(area, most - 1 - len(said) - len(asked))
    rows = [*(row for row, _ in owed), *asked, *said, line]
    if len(rows) == 1 and not prompt and (advice := _advice(area)):
        rows[:0] = wrap(advice, width)[: most - 1]
    if (room := min(area.height // 7, most - len(rows))) > 0:
        rows[:0] = at_hand.attacks(ui, width, room)
    area.below(area.height - len(rows)).top(len(owed)).spot("owed", [id for _, id in owed])
    rows[:0] = [BLANK] * (min(most, _LEAST_ROWS if area.height > 9 else 1) - len(rows))
    return [fit(row, area.width) for row in padded(rows)]


def _owed(area: Area, room: int) -> list[tuple[Row, int]]:
    """The item shown, in full, below a line for each of the next few."""
    ui, width = area.ui, area.width - 2
    shown, owed = ui.shown, ui.campaign.owed
    if shown is None or room <= 0:
        return []
    question = ui.question(shown)
    place = f"Owed {owed.index(shown) + 1}/{len(owed)}" if len(owed) > 1 else "Owed"
    if count := area.content.steps_waiting:
        place += f", {count:,} to replay"
    head = (f" {place} ", "tab"), (" ", "plain")
    if ui.prompt and not ui.prompt.answers:
        return [(head + dim(question.title), shown.id)]
    notes = (
        (question.odds, "heading"),
        ("IT CAN KILL." if question.deadly else "", "danger"),
        (ui.keymap.respelled(question.note), "dim"),
    )
    parts = [head + styled(question.heading), *(styled(text, style_name) for text, style_name in notes if text)]
    choices = numbered(question.choices, width)[: room - 1]
    rows = [*flow(parts, width, " ")[: room - len(choices)], *choices]
    rest = [item for item in owed if item is not shown][: min(area.height // 9, room - len(rows))]
    lines = [(_brief(ui.question(item)), item.id) for item in rest]
    return [*lines, *((row, shown.id) for row in rows)]


def _brief(question: Question) -> Row:
    row = dim(f" Also  {question.brief}")
    return row + styled(" It can kill.", "warn") if question.deadly else row


def _advice(area: Area) -> Row:
    """Leads a newcomer to their first round, and says how to go on from a pause."""
    ui, log = area.ui, area.content.log
    campaign = ui.campaign
    if campaign.skip and campaign.skip.paused and not campaign.round:
        return styled(ui.keymap.respelled(pauses.notice(ui.view, campaign.skip)), "accent")
    if not ui.on_table:
        advice = _NOBODY_LEFT if campaign.last_character else _NOBODY_YET
    elif ui.screen != "table" or log is None or log.steps >= _FIRST_STEPS:
        return BLANK
    elif campaign.round and not campaign.fight:
        character, hold = min(ui.view.holders(), key=lambda held: (held[0].npc, held[1].mode != "medical"))
        told = f"{character.name} {hold.reason}. {hold.remedy}: the keys below follow the selection."
        return styled(ui.keymap.respelled(told))
    else:
        advice = _IN_A_FIGHT if campaign.round else _BEFORE_A_FIGHT
    return tuple(
        (ui.keymap.key(word), "key") if at % 2 else (word, "plain") for at, word in enumerate(advice.split("`"))
    )
