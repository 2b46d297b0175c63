"""Tags: any condition that the rules do not name, with or without an end."""

from typing import Any

from aftermath.engine import limits
from aftermath.engine.declare.durations import Length
from aftermath.engine.play import Play
from aftermath.engine.state.character import Character, Tag
from aftermath.engine.state.clock import spell_length
from aftermath.engine.state.timers import Timer
from aftermath.engine.text import fold, plural


class TagEnds(Timer):
    kind = "tag-ends"
    rank = 5

    text: str

    def fire(self, play: Play[Any], owner: Character) -> None:
        _run_out(play, owner, [tag for tag in owner.tags if tag.text == self.text])

    def describe(self, play: Play[Any], owner: Character) -> str:
        return f"{self.text} ends"


def put_on(
    play: Play[Any], bearer: Character, text: str, length: Length | None = None, disables: bool = False, key: str = ""
) -> str:
    """Add a tag, which the caller logs. Put on again, it ends with whichever of the two ends later.

    If that is the old one, gives how long it lasts.
    """
    minutes, rounds = length or Length()
    old = _find(bearer, text)
    kept = ""
    if old:
        disables, key = disables or old.disables, key or old.key or ""
    if old and (minutes or rounds):
        left = minutes_left(play, bearer, old)
        if not (old.timed or old.rounds):
            minutes, rounds, kept = 0, 0, "with no end"
        elif left > minutes:
            # Rounds do not move the clock, so any minutes outlast any rounds.
            minutes, rounds, kept = left, 0, f"for {spell_length(left)}"
        elif not minutes and (old.rounds or 0) > rounds:
            rounds = old.rounds or 0
            kept = f"for {plural(rounds, 'round')}"
    take_off(bearer, text)
    bearer.require_room(bearer.tags, limits.TAGS, "tags", "Use untag first")
    tag = Tag(text=text, key=key, rounds=rounds or None, timed=minutes > 0, disables=disables)
    tag.outlasts_rounds = old is not None and old.outlasts_rounds
    bearer.tags.append(tag)
    if minutes:
        bearer.timers.append(TagEnds(due=play.clock.now + minutes, text=text))
    return kept


def prolong(play: Play[Any], bearer: Character, text: str, length: Length) -> Length:
    """Add a tag that disables, for `length` on top of what is left of it. Gives the two together.

    A count of rounds is kept when the table leaves rounds, since no time has passed.
    """
    if old := _find(bearer, text):
        minutes = minutes_left(play, bearer, old) + length.minutes if length.minutes else 0
        rounds = (old.rounds or 0) + length.rounds if length.rounds else 0
        length = Length(minutes, rounds)
    put_on(play, bearer, text, length, disables=True)
    bearer.tags[-1].outlasts_rounds = length.rounds > 0
    return length


def _find(bearer: Character, text: str) -> Tag | None:
    return next((tag for tag in bearer.tags if fold(tag.text) == fold(text)), None)


def minutes_left(play: Play[Any], bearer: Character, tag: Tag) -> int:
    """0 for a tag that does not end by the clock."""
    ends = [timer.due for timer in bearer.timers_of(TagEnds) if timer.text == tag.text]
    return max(ends, default=play.clock.now) - play.clock.now


def spell_tag(play: Play[Any], bearer: Character, tag: Tag) -> str:
    if tag.timed:
        return f"{tag.text} {spell_length(minutes_left(play, bearer, tag))}"
    return f"{tag.text} {tag.rounds}r" if tag.rounds else tag.text


def take_off(bearer: Character, text: str) -> None:
    for tag in [tag for tag in bearer.tags if fold(tag.text) == fold(text)]:
        bearer.tags.remove(tag)
        bearer.drop_timers(TagEnds, text=tag.text)


def count_round(play: Play[Any]) -> None:
    for bearer in play.cast.in_play:
        for tag in bearer.tags:
            if tag.rounds:
                tag.rounds -= 1
        _run_out(play, bearer, [tag for tag in bearer.tags if tag.rounds == 0])


def leave_rounds(play: Play[Any]) -> None:
    for bearer in play.cast.those(_counted_in_rounds):
        _run_out(play, bearer, [tag for tag in _counted_in_rounds(bearer) if not tag.outlasts_rounds])


def end_round_tags(play: Play[Any]) -> None:
    """The clock is about to move, which no count of rounds outlasts."""
    for bearer in play.cast.those(_counted_in_rounds):
        end_rounds_of(play, bearer)


def end_rounds_of(play: Play[Any], bearer: Character) -> None:
    _run_out(play, bearer, _counted_in_rounds(bearer))


def _counted_in_rounds(bearer: Character) -> list[Tag]:
    return [tag for tag in bearer.tags if tag.rounds is not None]


def _run_out(play: Play[Any], bearer: Character, tags: list[Tag]) -> None:
    for tag in tags:
        bearer.tags.remove(tag)
        play.say(f"{bearer.name}: {tag.text} ends", bearer, "dim")
