"""The one thing that a player can write: the dice of a roll, or a choice, that is theirs."""

import re
import sys
from collections import defaultdict
from typing import NamedTuple

from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.dice import Dice, Throw
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.rolls.typed import AS_DICE
from aftermath.engine.state.character import Character
from aftermath.engine.text import listed, sentence
from aftermath.engine.time.clock import HOUR
from aftermath.reports import player
from aftermath.reports.knowledge import Knowledge
from aftermath.reports.player import OwnRoll
from aftermath.table import Receipt, Table

ROLL = "roll"
BUSY = "The table is busy, and nothing was entered. Try again in a moment."
_MOST_NEWS = 3
_TOO_LATE = "That roll has been settled or changed, so nothing was entered. What is owed now is shown here."


class Declined(Exception):
    """Its words are for the player. A `Refusal` may hold the GM's text, and never reaches them."""

    def __init__(self, words: str, status: int) -> None:
        super().__init__(words)
        self.status = status


class Offered(NamedTuple):
    # Counts only the rolls that this player has been shown. An item's id would count the hidden NPCs' too.
    ticket: int
    item: Owed
    roll: OwnRoll


class Result(NamedTuple):
    title: str
    text: str
    passed: bool | None
    # What came of it: their news, and what it changed for all to see.
    news: list[str]
    # Its step's id, the minute, and their last ticket, which may be for a roll that it led to.
    step: int
    minute: int
    ticket: int
    # The game's own name for the result, if it has one.
    name: str


class Answers:
    def __init__(self, table: Table, first_ticket: int) -> None:
        self.table = table
        self._offered: dict[int, Offered] = {}
        self._results: dict[int, Result] = {}
        self._tickets: dict[int, int] = defaultdict(lambda: first_ticket)

    def offer(self, character: Character) -> Offered | None:
        view = self.table.view
        found, before = player.first_roll(view, character), self._offered.pop(character.id, None)
        if found is None:
            return None
        item, roll = found
        if not before or (before.item.id, before.roll.dice, before.roll.choices) != (item.id, roll.dice, roll.choices):
            self._tickets[character.id] += 1
        offered = self._offered[character.id] = Offered(self._tickets[character.id], item.model_copy(deep=True), roll)
        return offered

    def last_result(self, character: Character) -> Result | None:
        """For an hour of play, unless its step is taken back, or they have a later roll or later news."""
        result, known = self._results.get(character.id), Knowledge(self.table)
        if not result or result.ticket != self._tickets[character.id]:
            return None
        past, is_fresh = self.table.past, abs(known.view.clock.now - result.minute) < HOUR
        if not (is_fresh and past.within(range(result.step, result.step + 1))):
            return None
        since = past.within(range(result.step + 1, sys.maxsize))
        return None if any(each.who == character.id and known.knows(each) for each in since) else result

    def answer(self, character: Character, ticket: int, typed: str) -> None:
        offered = self.offer(character)
        if offered is None or offered.ticket != ticket:
            raise Declined(_TOO_LATE, 409)
        roll = offered.roll
        if typed in dict(roll.choices):
            self._settle(character, offered, typed)
            return
        if roll.choices:
            raise Declined("Pick one of the choices.", 400)
        if roll.dice is None:
            raise Declined("Tell this one to the GM.", 403)
        numbers = [] if typed == ROLL else _read(typed, roll.dice, roll.each_die)
        before = player.standing(self.table.view, offered.item)
        outcome = self._settle(character, offered, AS_DICE + " ".join(map(str, numbers)) if numbers else ROLL)
        kept = outcome.thrown[0].kept if outcome.thrown else ()
        throw = roll.dice.read(numbers) if numbers else Throw(sum(kept), kept)
        known, view = Knowledge(self.table), self.table.view
        news = [known.news(each) for each in outcome.events if each.who in offered.item.concerns and known.knows(each)]
        changes = [each for each in player.standing(view, offered.item) if each not in before]
        now = [f"Now: {', '.join(changes)}"] if changes else []
        self.offer(view[character.id])
        stamp = self.table.place.head, view.clock.now, self._tickets[character.id]
        name = sentence(dict(roll.results).get(throw.natural, ""))
        self._results[character.id] = Result(roll.title, *_verdict(roll, throw), news[:_MOST_NEWS] + now, *stamp, name)

    def _settle(self, character: Character, offered: Offered, answer: str) -> Receipt:
        try:
            outcome = self.table.answer_for(character.name, offered.item, answer)
        except Refusal:
            # If the roll is still as it was, the file is what refused.
            is_owed = offered.item in self.table.view.campaign.owed
            raise (Declined(BUSY, 503) if is_owed else Declined(_TOO_LATE, 409)) from None
        del self._offered[character.id]
        return outcome


def _read(typed: str, dice: Dice, each_die: bool) -> list[int]:
    """Each die, or their sum. The highest face of a d10 or a d100 may be typed as it is printed: 0."""
    if not re.fullmatch(r"[0-9]{1,9}(?:[ ,.+]+[0-9]{1,3})*[ ,.]*", typed.strip()):
        raise Declined(f"Type only what your dice show, with no modifiers. The roll is {dice.label}.", 400)
    words = re.findall(r"\d+", typed)
    has_zero = dice.sides in (10, 100) and len(words) == dice.count
    numbers = [int(word) or (dice.sides if has_zero else 0) for word in words]
    if each_die and len(numbers) != dice.count:
        raise Declined(f"Each face matters. Type all {dice.count} dice.", 400)
    try:
        dice.read(numbers)
    except Refusal as refusal:
        # These name only the dice and what was typed.
        raise Declined(str(refusal), 400) from None
    return numbers


def _verdict(roll: OwnRoll, throw: Throw) -> tuple[str, bool | None]:
    """In words, and whether it passed."""
    shown = f"{' + '.join(map(str, throw.kept))} = {throw.natural}" if len(throw.kept) > 1 else str(throw.natural)
    if roll.need is None:
        return f"You rolled {listed(map(str, throw.kept)) if roll.each_die else shown}.", None
    passed = throw.natural <= roll.need if roll.under else throw.natural >= roll.need
    needed = f"{roll.need} or {'less' if roll.under else 'more'}"
    return f"You rolled {shown}, and needed {needed}.", passed
