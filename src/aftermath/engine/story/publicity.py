"""`public=yes`: a line's cause, or its name for a harm, that the players may read."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from aftermath.engine.declare.arguments import PUBLIC, Command, Given, Setting, named
from aftermath.engine.declare.values import Word
from aftermath.engine.play import Play

CAUSES = Setting(
    "causes",
    Word({"private": "only you", "public": "the players too"}),
    "private",
    "Who reads a cause, or your name for a harm, where the line has no public=",
)


def is_public(play: Play, public: bool | None) -> bool:
    return play.setting(CAUSES) == "public" if public is None else public


@contextmanager
def telling(play: Play, command: Command, given: dict[str, Any]) -> Iterator[None]:
    """Takes `public` from a line's arguments. If it is, what is logged within gets its words as the fact `told`."""
    campaign, name = play.campaign, ""
    if PUBLIC in command.args:
        words, public = given.get(command.harm, ""), is_public(play, given.pop(PUBLIC.name, None))
        campaign.public_causes = [each for each in campaign.public_causes if each != words]
        if words and public:
            campaign.public_causes.append(words)
            name = "" if command.harm == "cause" else words
    yield
    for at, event in enumerate(play.events if campaign.public_causes else ()):
        if event.facts.get("cause") in campaign.public_causes:
            play.events[at] = event._replace(facts={**event.facts, "told": event.facts["cause"]})
        elif name and event.entry:
            play.events[at] = event._replace(facts={**event.facts, "told": name, "is_name": 1})
    if not campaign.owed:
        campaign.public_causes = []


def readers(play: Play, command: Command, given: Given) -> list[str]:
    """For the preview of a line that has such words."""
    if not given.get(command.harm):
        return []
    if not is_public(play, given.get(PUBLIC.name)):
        return ["Only you read those words: public=yes tells the players."]
    if any(each.unseen for each in named(given)):
        return ["The players read those words only of someone whom they can see."]
    return ["The players read those words."]
