"""Settling owed items, and rolling freely."""

import re

from aftermath.engine import flow
from aftermath.engine.declare.arguments import ONE, Arg, command
from aftermath.engine.declare.values import SIGNED, TEXT, Serial, Value
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.dice import FREE_ROLL, Dice
from aftermath.engine.rolls.formulas import Amount, Formula
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.character import Character

_ANSWER = Arg("answer", TEXT, "The dice, =total, roll, pass, fail or a choice", verbatim=True)


@command("answer", "Settle the first item that WHO rolls, else the first rolled for them", ONE, _ANSWER, topic="Dice")
def answer_for(play: Play, who: Character, answer: str) -> None:
    item = owed_by(play, who)
    if item is None:
        raise Refusal(f"Nothing is owed by {who.name}, or for them.")
    _settle(play, item, answer)


@command(
    "settle",
    "Settle the owed item with this id, which the JSON status gives",
    Arg("id", Serial(), "The item's id"),
    _ANSWER,
    topic="Dice",
)
def settle_item(play: Play, id: int, answer: str) -> None:
    item = next((item for item in play.campaign.owed if item.id == id), None)
    if item is None:
        raise Refusal(f"Item {id} is not owed.")
    _settle(play, item, answer)


@command(
    "keep-rolling",
    "Roll whatever is owed, on through a skip, until a choice or a roll that can kill a player character",
    topic="Dice",
    key="R",
)
def keep_rolling(play: Play) -> None:
    if not play.campaign.owed:
        play.replies.append("Nothing is owed, so there is nothing to roll.")
        return
    first = play.campaign.owed[0]
    if first.question(play).takes != "choice" and flow.can_kill_a_player(play, first):
        raise Refusal(f"This roll can kill {first.patient(play).name}.", "Type the dice, or `roll` it alone.")
    if first.dice(play) is None:
        _settle(play, first, "roll")
    play.keep_rolling = True


class FreeDice(Value[Formula]):
    wanted = "dice such as 3d10+2"

    def read(self, text: str) -> Formula:
        amount = SIGNED.typed(text) if Formula(text).has_dice else None
        if not isinstance(amount, Amount):
            raise self.refuse(text)
        return amount.formula


@command("roll", "A free roll, logged", Arg("dice", FreeDice(), "Dice", verbatim=True), topic="Dice", key="f r")
def free_roll(play: Play, dice: Formula) -> None:
    spelled = re.sub(r"(?<![\da-z])d(?=\d)", "1d", re.sub(r" *([-+*/]) *", r"\1", dice.text.casefold()))
    if play.source is None:
        play.say(f"Roll {spelled}")
        return
    faces: list[int] = []

    def throw(each: Dice) -> tuple[int, ...]:
        faces.extend(kept := play.throw(each, None, FREE_ROLL).kept)
        return kept

    total = dice.work(throw).result
    play.say(f"Roll {spelled}: {total} (dice {' '.join(map(str, faces))})")


def owed_by(play: Play, character: Character) -> Owed | None:
    owed = play.campaign.owed
    theirs = [item for item in owed if item.who == character.id] or [i for i in owed if i.about == character.id]
    return theirs[0] if theirs else None


def _settle(play: Play, item: Owed, answer: str) -> None:
    if answer.casefold() != "roll":
        play.take_up(item)
        item.answer(play, answer)
    elif (dice := item.dice(play)) is None:
        item.learn_dice(play)
        item.rolling = True
    elif play.source:
        play.take_up(item)
        item.thrown(play, play.throw_for(item, dice))
