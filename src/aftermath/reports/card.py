"""A character's whole card: the lines that every game has, and the game's own."""

from collections.abc import Iterator

from aftermath.engine.camp import camps
from aftermath.engine.characters import aid
from aftermath.engine.conditions.definitions import effects
from aftermath.engine.conditions.tags import spell_tag
from aftermath.engine.declare.cards import CardLine, Reader, card_line
from aftermath.engine.declare.pieces import Span
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character
from aftermath.engine.text import sentence
from aftermath.engine.time.clock import spell_time
from aftermath.reports import overview, stat_block

# The headings of the engine's own lines, for a screen that has some of them elsewhere.
STATE, CAMP, MARKS, DUE = "State", "Camp", "Lasting harm", "Due"


def of(view: Play, character: Character) -> list[CardLine]:
    """The most urgent first. The states and marks are in the GM's words: a player has their row and their scars."""
    states = [
        piece
        for span in overview.side(character) + overview.ailments(view, character)
        for piece in (Span(", ", "dim"), span)
    ]
    card = [CardLine(STATE, states[1:])] if states else []
    card += [each for each in view.rules.display.card(view, character) if character.in_play or each.is_record]
    for condition in (tag.condition for tag in character.tags if tag.condition and tag.condition.reminder):
        reader: Reader = "owner" if condition.public else "gm"
        card.append(card_line(STATE, f"{condition.name}: {condition.reminder}", "plain", reader))
    card += stat_block.card_lines(view, character)
    card += [card_line(MARKS, mark.told_as(mark.what), "warn") for mark in character.scars]
    if character.in_play:
        card += _conditions(view, character)
        card += camp(view, character)
        card += due(view, character)
    for drawn in character.drawn:
        text = f"{sentence(view.clock.date(drawn.day))}, {drawn.table}: {drawn.text}"
        text += f"; {drawn.effect}" if drawn.effect else ""
        card.append(card_line("Drawn on your tables", text)._replace(is_record=True))
    return card


def _conditions(view: Play, character: Character) -> Iterator[CardLine]:
    """What each tag that the players see does, and how long it has to go."""
    for tag in character.tags:
        text, is_open = spell_tag(view, character, tag), tag.condition and tag.condition.public
        if tag.condition and is_open:
            text = ", ".join([text, *effects(tag.condition.model_copy(update={"lasts": "", "reminder": ""}))])
        if (is_open or tag.key or tag.disables) and text != tag.text:
            yield card_line("Conditions", text, "warn", "owner")


def due(view: Play, character: Character) -> list[CardLine]:
    timers = ((timer.expected(view, character), timer) for timer in character.timers)
    lines = (
        card_line(DUE, f"{view.clock.when(minute)}: {what}", reader="owner" if timer.is_public else "gm")
        for minute, timer in sorted(timers, key=lambda each: (each[0], each[1].rank))
        if (what := timer.describe(view, character))
    )
    return [*dict.fromkeys(lines)]


def camp(view: Play, character: Character) -> Iterator[CardLine]:
    clock = view.clock
    if character.place:
        yield card_line(CAMP, f"At {character.place}")
    yield from (card_line(CAMP, sentence(text), tone, "everyone") for text, tone in overview.activity(view, character))
    for start, end in character.sleep.watch if character.sleep else ():
        if end > clock.now:
            hours = (spell_time(clock.calendar + minute - clock.now) for minute in (start, end))
            yield card_line(CAMP, f"Keeps watch from {' to '.join(hours)}", reader="everyone")
    for supply in character.lacking:
        yield card_line(CAMP, f"No {supply}", "warn", "everyone")
    for words in camps.words(view, character, but="watch" if character.sleep or aid.unable(view, character) else ""):
        yield card_line(CAMP, sentence(words), reader="everyone")
