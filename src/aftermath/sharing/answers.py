"""The one thing that a player can write: the dice of a roll, or a choice, that is theirs."""

import json
import re
from contextlib import suppress
from typing import NamedTuple

from aftermath.engine.conditions.tags import RELIEVED
from aftermath.engine.conditions.ticking import UNRELIEVED
from aftermath.engine.own_tables.draws import DREW_OPENLY
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.dice import Dice, Throw
from aftermath.engine.rolls.owed import Owed, OwedCheck, OwedRoll
from aftermath.engine.rolls.typed import AS_DICE
from aftermath.engine.state.character import Character
from aftermath.engine.text import listed
from aftermath.past import Step
from aftermath.reports import player, players
from aftermath.reports.player import OwnRoll
from aftermath.sharing import links
from aftermath.store.userfiles import textfiles
from aftermath.table import Receipt, Table

ROLL = "roll"
BUSY = "The table is busy, and nothing was entered. Try again in a moment."
_MOST_NEWS = 2
_OPEN_ROLLS = (DREW_OPENLY.kind, RELIEVED.kind, UNRELIEVED.kind)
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
    # What came of it, in the words of their news.
    news: tuple[str, ...]


class Answers:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._offered: dict[int, Offered] = {}
        # Each player's last result, with the id and the number of its step, and the status that it left them in.
        self._results: dict[int, tuple[int, int, str, Result]] = {}
        # The counts outlast the server, so that a page left open since before it started can't answer a later roll.
        self._file = links.folder_of(table.path) / "tickets.json"
        self._counts: dict[str, int] = {}
        with suppress(OSError, ValueError, TypeError, AttributeError):
            self._counts = {who: int(count) for who, count in json.loads(self._file.read_bytes()).items()}

    def offer(self, character: Character) -> Offered | None:
        view = self.table.view
        found, before = player.first_roll(view, character), self._offered.pop(character.id, None)
        if before and before.roll.dice and all(item.id != before.item.id for item in view.campaign.owed):
            # Someone else has settled a later roll than their last.
            self._results.pop(character.id, None)
        if found is None:
            return None
        item, roll = found
        if before and (before.item.id, before.roll.dice, before.roll.choices) == (item.id, roll.dice, roll.choices):
            ticket = before.ticket
        else:
            key = str(character.id)
            ticket = self._counts[key] = self._counts.get(key, 0) + 1
            with suppress(Refusal):
                textfiles.write(self._file, json.dumps(self._counts))
        offered = self._offered[character.id] = Offered(ticket, item.model_copy(deep=True), roll)
        return offered

    def last_result(self, character: Character) -> Result | None:
        """Until its step is taken back, or a later roll or a change of status leaves it behind."""
        if character.id not in self._results:
            return None
        id, number, status, result = self._results[character.id]
        since = self.table.past.steps(max(0, self.table.step - number + 1))
        if not since or since[0].id != id or character.status != status:
            return None
        return None if any(self._rolled_in(step, character) for step in since[1:]) else result

    def _rolled_in(self, step: Step, character: Character) -> bool:
        """A house rule's roll counts only if it was news. The result would tell of a secret one by going."""
        events = self.table.past.within(range(step.id, step.id + 1))
        if any(event.kind in _OPEN_ROLLS and event.who == character.id for event in events):
            return True
        rolls = self.table.past.rolls_in(step)
        theirs = (self.table.game.kinds.get((Owed.family, kind), Owed) for kind, who in rolls if who == character.id)
        return any(issubclass(kind, OwedCheck | OwedRoll) for kind in theirs)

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
        outcome = self._settle(character, offered, AS_DICE + " ".join(map(str, numbers)) if numbers else ROLL)
        kept = outcome.thrown[0].kept if outcome.thrown else ()
        throw = roll.dice.read(numbers) if numbers else Throw(sum(kept), kept)
        theirs = (event for event in outcome.events if event.who in offered.item.concerns)
        news = tuple(filter(None, (players.tell(self.table.view, event) for event in theirs)))
        result = Result(roll.title, *_verdict(roll, throw), news[:_MOST_NEWS])
        self._results[character.id] = (
            self.table.place.head,
            self.table.step,
            self.table.view[character.id].status,
            result,
        )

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
