"""Those who see a death by Rapid Aging roll Spirit vs Fear, unless they are Hardened."""

import re
from typing import Any

from aftermath.engine.conditions import tags
from aftermath.engine.declare.arguments import Arg, command
from aftermath.engine.declare.who import Who
from aftermath.engine.play import Play
from aftermath.engine.rolls.owed import OwedChoice, Question
from aftermath.engine.state.campaign import Shared
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import Happening
from aftermath.engine.text import listed

WITNESSED = Happening(
    "aging-witnessed",
    "warn",
    chronicle=True,
    public="{who} witnesses a ghastly death",
    recap="{who} witnessed a death by Rapid Aging",
)

_ANSWERS = (("pass", ""), ("fail", ""), ("hardened", "vs Violence or Mystic Effects: no roll, now or later"))


class LastDeath(Shared):
    """The latest death by Rapid Aging, whose witnesses may be named afterward."""

    kind = "aging-death"

    victim: str = "someone"


def hardened(character: Character) -> bool:
    """By a tag that the GM has typed: `Hardened` alone, or against one of the two things that exempt."""
    return any(re.match(r"hardened($|.*(violence|mystic))", tag.text.casefold()) for tag in character.tags)


class Fear(OwedChoice):
    """The add-on has no dice for it, so the table rolls its own way and the result is recorded."""

    kind = "aging-fear"
    shown_as = "fear"

    victim: str

    def question(self, play: Play[Any]) -> Question:
        return Question(f"{self.roller(play).name}, Spirit vs Fear", choices=_ANSWERS, public="Spirit vs Fear")

    def resolve(self, play: Play[Any], word: str) -> None:
        onlooker = self.roller(play)
        if word == "hardened":
            tags.put_on(play, onlooker, "Hardened")
        outcome = {"pass": "passes", "fail": "FAILS", "hardened": "Hardened, so no roll"}[word]
        text = f"{onlooker.name} sees {self.victim} die of Rapid Aging. Spirit vs Fear: {outcome}"
        play.log(WITNESSED, onlooker, text)


def owe_fear(play: Play[Any], near: list[Character], victim: str) -> None:
    if exempt := [onlooker.name for onlooker in near if hardened(onlooker)]:
        play.say(f"Hardened, so no roll against fear: {listed(exempt)}")
    if shaken := [onlooker for onlooker in near if not hardened(onlooker)]:
        play.say(f"Must roll Spirit vs Fear: {listed(onlooker.name for onlooker in shaken)}", tone="warn")
    for onlooker in shaken:
        play.owe(Fear(who=onlooker.id, victim=victim))


def ask_who_was_near(play: Play[Any], victim: Character) -> None:
    if names := [other.name for other in play.cast.at(victim.place) if not hardened(other)]:
        play.say(f"If near, {listed(names, most=8)} must roll Spirit vs Fear. Name them with `witness`", tone="warn")


@command(
    "witness",
    "They were near a death by Rapid Aging: each who is not Hardened owes Spirit vs Fear",
    Arg("who", Who(), "Who was near"),
    topic="Rapid Aging",
    key="Q",
)
def witness(play: Play[Any], who: list[Character]) -> None:
    owe_fear(play, who, play.shared(LastDeath).victim)
