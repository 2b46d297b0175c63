"""Pages laid over the screen: the help, and the card that opens a new evening."""

from datetime import datetime

from aftermath.engine.declare.display import Line, Section, Span, line
from aftermath.engine.text import slug
from aftermath.reports import overview, reference
from aftermath.tui.config.keymap import ACTIONS
from aftermath.tui.state import Card, ScreenState

_KEY_COLUMN = 14


def help_card(ui: ScreenState, name: str = "") -> Card:
    game, keymap = ui.table.game, ui.keymap
    if game.command(slug(name)):
        usage, *rest = reference.help_text(game, name)
        return Card("Help", [Section(usage, [line(text.strip()) for text in rest])])

    def keyed(keys: str, *words: Span) -> Line:
        return Span(f"{keys} ".ljust(_KEY_COLUMN), "accent"), *words

    def action(name: str) -> Line:
        return keyed(" ".join(keymap.keys[name]) or f":{name}", Span(ACTIONS[name].help))

    answering = ("roll-shown", "rule-pass", "rule-fail", "next-owed")
    sections = [
        Section(
            "How it works",
            [
                line("A key acts on whoever is selected, and the prompt asks for the rest."),
                line("Enter accepts the [default], Esc drops the prompt, and u undoes anything."),
            ],
        ),
        Section(
            "Owed rolls",
            [
                keyed("7, or 3 4", Span("What the dice show, or a choice's number. Then Enter")),
                keyed("=12", Span("A total, modifiers included")),
                *map(action, answering),
            ],
        ),
    ]
    for topic, commands in reference.by_topic(game).items():
        lines = [
            keyed(" ".join(keymap.keys[each.name]) or f":{each.name}", Span(each.help), Span(f"  {each.usage}", "dim"))
            for each in commands
        ]
        sections.append(Section(topic, lines))
    sections.append(Section("Getting about", [action(name) for name in ACTIONS if name not in answering]))
    return Card(f"Help: {game.title}", sections, hang=_KEY_COLUMN + 1)


def last_time(ui: ScreenState) -> Card | None:
    """Where things stand, if the last step belongs to an earlier evening."""
    table, view = ui.table, ui.view
    step = next(iter(table.past.steps(1)), None)
    if step is None or not table.evening_is_over():
        return None
    rounds = f", {overview.round_title(view.mode, view.campaign.round)}" if view.campaign.round else ""
    hurt = [
        (
            Span(f"{character.name}: "),
            Span("".join(f"{s.text}, " for s in overview.states(view, character)), "warn"),
            need,
        )
        for character in view.cast.in_play
        if not character.npc and (need := overview.needs(view, character))
    ]
    due = [line(f"Owed: {item.question(view).title}", "warn") for item in view.campaign.owed[:3]]
    due += [line(f"{each.when}: {each.what}") for each in overview.due_later(view, most=4)]
    sections = [
        Section(view.clock.when(view.clock.now) + rounds, [line(f"The last step: {step.summary}", "dim")]),
        Section("Who is hurt", hurt or [line("Nobody.", "good")]),
        Section("What falls due", due or [line("Nothing.", "dim")]),
    ]
    return Card(f"Last time, {datetime.fromtimestamp(step.at):%A %d %B}", sections, passing=True)
