"""Tags: any condition that the rules do not name, with or without an end."""

from typing import Any

from aftermath.engine import limits
from aftermath.engine.character import Character, Tag
from aftermath.engine.play import Play
from aftermath.engine.text import fold
from aftermath.engine.timers import Timer
from aftermath.engine.values import Length


class TagEnds(Timer):
    kind = "tag-ends"
    rank = 5

    text: str

    def fire(self, play: Play[Any], owner: Character) -> None:
        _run_out(play, owner, [tag for tag in owner.tags if tag.text == self.text])

    def describe(self, play: Play[Any], owner: Character) -> str:
        return f"{self.text} ends"


def put_on(play: Play[Any], bearer: Character, text: str, length: Length | None = None, disables: bool = False) -> None:
    """Add a tag, replacing any of the same text. The caller logs it."""
    # Giving a coma another length does not wake anyone.
    disables = disables or any(tag.disables for tag in bearer.tags if fold(tag.text) == fold(text))
    take_off(bearer, text)
    bearer.require_room(bearer.tags, limits.TAGS, "tags", "Use untag first")
    minutes, rounds = length or Length()
    bearer.tags.append(Tag(text=text, rounds=rounds or None, timed=minutes > 0, disables=disables))
    if minutes:
        bearer.timers.append(TagEnds(due=play.clock.now + minutes, text=text))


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


def end_round_tags(play: Play[Any]) -> None:
    for bearer in play.cast.in_play:
        _run_out(play, bearer, [tag for tag in bearer.tags if tag.rounds is not None])


def _run_out(play: Play[Any], bearer: Character, tags: list[Tag]) -> None:
    for tag in tags:
        bearer.tags.remove(tag)
        play.say(f"{bearer.name}: {tag.text} ends", bearer, "dim")
