"""What every view of the table shows: the round, each character's state, and what falls due."""

from typing import NamedTuple

from aftermath.engine.camp import camps, nights
from aftermath.engine.conditions import damage_to_come
from aftermath.engine.conditions.tags import ends_with_the_round, hurting_by_the_round, spell_tag
from aftermath.engine.conditions.ticking import ticking
from aftermath.engine.declare.pieces import DANGER, Span
from aftermath.engine.play import Play
from aftermath.engine.ruleset import Mode
from aftermath.engine.state.character import Character, Tag
from aftermath.engine.state.events import Tone
from aftermath.engine.text import listed
from aftermath.engine.time import skips
from aftermath.engine.turns import turn_order

_ROUND_NAMES = {"combat": "Round", "medical": "Medical Round", "hazard": "Hazard Round"}


class Due(NamedTuple):
    when: str
    what: str


def round_title(mode: Mode, round: int) -> str:
    return "No rounds" if mode == "free" else f"{_ROUND_NAMES[mode]} {round}"


def whose_turn(play: Play) -> str:
    """`Oda is up, Tam next`, or nothing if no turns are kept."""
    now, then = turn_order.up(play), turn_order.following(play)
    return turn_order.announcement([each.name for each in now], [each.name for each in then])


def states(play: Play, character: Character) -> list[Span]:
    """Everything for the State column, the most urgent first."""
    spans, asides = side(character) + ailments(play, character), []
    if character.in_play:
        spans += activity(play, character) + [Span(f"no {supply}", "warn") for supply in character.lacking]
        if not play.campaign.round:
            # While their night runs, the row says what they are doing, and not that they take a turn.
            asides += camps.words(play, character, but="watch" if character.sleep else "")
    if character.unseen:
        asides.append("hidden" if character.hidden else "not seen yet")
    if character.known_as != character.name:
        asides.append(f"seen as {character.known_as}")
    return spans + [Span(text, "dim") for text in asides]


def figures(play: Play, character: Character) -> list[Span]:
    """The game's columns, as in `Health 4/10`."""
    columns = zip(play.rules.display.columns, play.rules.display.cells(play, character), strict=True)
    return [Span(f"{title} {cell.text}", cell.tone) for title, cell in columns]


def side(character: Character) -> list[Span]:
    """The mark of an NPC who is no foe."""
    return [Span(character.side, "good")] if character.side in ("ally", "neutral") else []


def ailments(play: Play, character: Character) -> list[Span]:
    """The game's states and their tags, or why they are not in play."""
    if character.death:
        return [Span(f"DEAD: {character.death.cause}", "dim")]
    if not character.in_play:
        return [Span("retired" if character.status == "retired" else "out of play", "dim")]
    tags = [Span(spell_tag(play, character, tag), _tone(tag)) for tag in character.tags]
    return play.rules.display.states(play, character) + tags


def _tone(tag: Tag) -> Tone:
    if tag.disables:
        return "danger"
    return "warn" if tag.condition and tag.condition.damage else "accent"


def activity(play: Play, character: Character) -> list[Span]:
    """Nothing for someone who is simply awake."""
    doing = nights.activity(play, character)
    return [] if doing == "awake" else [Span(doing, "accent" if doing == "on watch" else "dim")]


def needs(play: Play, character: Character) -> Span | None:
    """What someone in play needs next. Whoever is out cold is not well, whatever the rule set finds."""
    out = next((Span(tag.text, "warn") for tag in character.tags if tag.disables), None)
    harm = next((Span(f"an end to {tag.text}", "warn") for tag, each in ticking(character) if each.damage), None)
    own = play.rules.display.needs(play, character)
    if (burning := hurting_by_the_round(character)) and not (own and own.urgency == DANGER):
        return Span(f"an end to {burning[0].text}", "warn")
    return own or harm or out


def upcoming(play: Play, character: Character) -> list[Span]:
    """What the end of this round will do to someone in play."""
    own = play.rules.display.upcoming(play, character)
    if not character.tags:
        return own
    ending = [Span(f"{tag.text} ends", "dim") for tag in character.tags if ends_with_the_round(play, tag)]
    return own + damage_to_come.upcoming(play, character) + ending


def due_later(play: Play, most: int) -> list[Due]:
    """The soonest timers. The same thing due for several is one line."""
    alike: dict[tuple[int, str], list[str]] = {}
    pending = ((timer.expected(play, owner), timer, owner) for timer, owner in skips.pending(play))
    for minute, timer, owner in sorted(pending, key=lambda each: (each[0], each[1].rank)):
        if len(alike) >= most and minute > max((due for due, _ in alike), default=-1):
            break
        if what := timer.describe(play, owner):
            alike.setdefault((minute, what), []).extend([owner.name] if owner else [])
    return [
        Due(play.clock.when(due), f"{listed(names, most=4)}, {what}" if names else what)
        for (due, what), names in list(alike.items())[:most]
    ]
