"""Those who see a death by Rapid Aging roll Spirit vs Fear, unless they are Hardened."""

import re
from collections.abc import Sequence

from aftermath.engine.camp import nights
from aftermath.engine.conditions import tags
from aftermath.engine.declare.arguments import Arg, command
from aftermath.engine.declare.who import Who
from aftermath.engine.play import Play
from aftermath.engine.rolls.owed import OwedChoice, Question
from aftermath.engine.state.campaign import Shared
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import chronicled
from aftermath.engine.text import listed

WITNESSED = chronicled(
    "aging-witnessed",
    "warn",
    public="{who} witnesses a ghastly death",
    recap="{who} witnessed a death by Rapid Aging",
)

_ANSWERS = (("pass", ""), ("fail", ""), ("hardened", "vs Violence or Mystic Effects: no roll, now or later"))


class LastDeath(Shared):
    """The latest death by Rapid Aging, whose witnesses may be named afterward."""

    kind = "aging-death"

    victim: str = "someone"
    place: str = ""


def _is_conscious(play: Play, character: Character) -> bool:
    # A stun is the only tag that outlasts rounds, and the stunned still see.
    is_out = any(tag.disables and not tag.outlasts_rounds for tag in character.tags)
    return not (is_out or play.rules.unable(character) or nights.activity(play, character) == "asleep")


def awake_at(play: Play, place: str) -> list[Character]:
    return [each for each in play.cast.at(place) if _is_conscious(play, each)]


class Onlookers(Who):
    """A group means those of it who are conscious, at any place: the death says which."""

    def reaches(self, character: Character) -> bool:
        return True

    def find(self, play: Play, parts: Sequence[str]) -> list[Character]:
        named = self.resolved(play, parts)
        return [each for each in super().find(play, parts) if each.id in named or _is_conscious(play, each)]


def hardened(character: Character) -> bool:
    """By a tag that the GM has typed: `Hardened` alone, or against one of the two things that exempt."""
    return any(re.match(r"hardened($|.*(violence|mystic))", tag.text.casefold()) for tag in character.tags)


class Fear(OwedChoice):
    """The add-on has no dice for it, so the table rolls its own way and the result is recorded."""

    kind = "aging-fear"
    shown_as = "fear"

    victim: str

    def question(self, play: Play) -> Question:
        return Question(
            f"{self.roller(play).name}, Spirit vs Fear", choices=_ANSWERS, public="Spirit vs Fear", is_ruling=True
        )

    def resolve(self, play: Play, word: str) -> None:
        onlooker = self.roller(play)
        if word == "hardened":
            tags.put_on(play, onlooker, "Hardened")
        outcome = {"pass": "passes", "fail": "FAILS", "hardened": "Hardened, so no roll"}[word]
        text = f"{onlooker.name} sees {self.victim} die of Rapid Aging. Spirit vs Fear: {outcome}"
        play.log(WITNESSED, onlooker, text)


def _owe_fear(play: Play, who: list[Character]) -> None:
    death = play.shared(LastDeath)
    near = [each for each in who if each.in_play and each.place == death.place]
    if not near:
        play.say(f"None of them saw {death.victim} die")
    if exempt := [onlooker.name for onlooker in near if hardened(onlooker)]:
        play.say(f"Hardened, so no roll against fear: {listed(exempt)}")
    if shaken := [onlooker for onlooker in near if not hardened(onlooker)]:
        play.say(f"Must roll Spirit vs Fear: {listed(onlooker.name for onlooker in shaken)}", tone="warn")
    for onlooker in shaken:
        play.owe(Fear(who=onlooker.id, victim=death.victim))


def see_death(play: Play, victim: Character, near: list[Character]) -> None:
    death = play.shared(LastDeath)
    death.victim, death.place = victim.name, victim.place
    if near:
        _owe_fear(play, near)
    elif names := [other.name for other in awake_at(play, victim.place) if not hardened(other)]:
        play.say(f"If near, {listed(names, most=8)} must roll Spirit vs Fear. Name them with `witness`", tone="warn")


@command(
    "witness",
    "They were near a death by Rapid Aging: each who is not Hardened owes Spirit vs Fear",
    Arg("who", Onlookers(), "Who was near"),
    topic="Rapid Aging",
    key="m h",
)
def witness(play: Play, who: list[Character]) -> None:
    _owe_fear(play, who)
