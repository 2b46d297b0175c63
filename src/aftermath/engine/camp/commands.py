"""Setting how people camp."""

from typing import Any

from aftermath.engine.camp import camps
from aftermath.engine.declare.arguments import WHO, Given, Option, command
from aftermath.engine.declare.values import YES_NO
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.engine.text import listed
from aftermath.engine.triggers import CAMPS


def _present(play: Play, given: Given) -> dict[str, str]:
    """What stands for all of them alike."""
    sheets = [camps.typed(play, character) for character in given["who"]]
    names = {name for sheet in sheets for name in sheet}
    return {name: sheets[0][name] if len({sheet.get(name) for sheet in sheets}) == 1 else "varies" for name in names}


def _require_no_clash(play: Play, given: Given) -> None:
    chosen = [option for option in play.rules.camp if given.get(option.keyword) is True]
    for option in chosen:
        for other in chosen:
            if other.name in option.displaces:
                raise Refusal(f"Nobody can have both {option.name} and {other.name}.", "Keep one.")


@command(
    "camp",
    "How they camp, every night until it is changed. With no option it lists that",
    WHO,
    Option("clear", YES_NO, "Drop them all"),
    topic="Time",
    key="t c",
    menu=True,
    takes_camp=True,
    present=_present,
    guard=_require_no_clash,
)
def camp(play: Play, who: list[Character], **given: Any) -> None:
    if given:
        for character in who:
            camps.change(play, character, given)
        CAMPS.comes(play, who, given)
    alike: dict[str, list[str]] = {}
    for character in who:
        alike.setdefault(camps.described(play, character), []).append(character.name)
    for standing, names in alike.items():
        text = f"In camp, {listed(names, most=8)}: {standing}"
        if given:
            play.say(text)
        else:
            play.replies.append(f"{text}.")
