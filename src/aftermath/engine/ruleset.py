"""What a rule set supplies: its sheet, and its answers to the engine's questions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple

from aftermath.engine.camp.options import FOOD, CampOption
from aftermath.engine.declare.arguments import Field, Given, Option, Setting
from aftermath.engine.declare.display import Display
from aftermath.engine.state.cast import C

if TYPE_CHECKING:
    from aftermath.engine.play import Play
    from aftermath.engine.time.skip import Skip

Mode = Literal["free", "combat", "medical", "hazard"]
# The worst that a blow can do: nothing, a loss, a fall to 0, a roll that can kill, or certain death.
Peril = Literal["none", "hurts", "drops", "risks", "kills"]


class Hold(NamedTuple):
    """Why someone keeps the table in rounds: `Hold("medical", "is bleeding out", "Stabilize them")`."""

    mode: Literal["medical", "hazard"]
    reason: str
    remedy: str


class RuleSet(Generic[C]):
    """A game's sheet, and its answers to the engine's questions. Every hook that is not abstract does nothing."""

    character: type[C]
    display: Display[C]
    fields: tuple[Field, ...]
    # Reads fields that `fields` does not list, such as any skill by name. They arrive under "others".
    other_fields: Option | None = None
    # The headings of its commands, in the order of the help.
    topics: tuple[str, ...]
    # Settings that the engine defines and this game uses.
    settings: tuple[Setting[Any], ...] = ()
    # The standing conditions that `camp` sets.
    camp: tuple[CampOption, ...] = (FOOD,)

    def create(self, given: Given) -> C:
        """A new sheet. Every required field is there, and the engine fills in the name and the common fields."""
        blank = self.character.model_construct()
        self.fill(blank, given, new=True)
        return self.character.model_validate(dict(blank))

    def correct(self, play: Play[C], character: C, given: Given) -> None:
        """Apply `set`: absolute values, and no roll follows. Extend it with whatever follows from a correction."""
        self.fill(character, given, new=False)

    def fill(self, character: C, given: Given, new: bool) -> None:
        """Put each field given on the sheet. Extend it to check one field against another, or to take "others"."""
        for field in self.fields:
            if field.keyword in given:
                field.put(character, given[field.keyword], new)

    def sheet(self, character: C) -> dict[str, str]:
        """Their fields as they would be typed, by name. Edits show it."""
        return {field.name: text for field in self.fields if (text := field.typed(character)) is not None}

    def unharmed(self, character: C) -> dict[str, str]:
        """Their fields as they were before play wore them down. A template is saved with these."""
        return {field.name: text for field in self.fields if (text := field.typed(character, True)) is not None}

    def status(self, character: C) -> dict[str, object]:
        """Their fields in the JSON status."""
        return {key: value for field in self.fields for key, value in field.status(character).items()}

    def is_down(self, character: C) -> bool:
        """They can no longer fight."""
        raise NotImplementedError

    def at_zero(self, character: C) -> str | None:
        """To follow their name, if their Health or its like is spent: "is at 0 Health, and needs `care`".

        Time pauses when a player character comes to that.
        """
        raise NotImplementedError

    def peril(self, play: Play[C], character: C, damage: int) -> Peril:
        """What a `hit` for this much would do as the round ends. The GM's own conditions go by it."""
        return "hurts" if damage > 0 and not self.is_down(character) else "none"

    def is_doomed(self, character: C) -> bool:
        """They are still in play, but only `spare` can save them."""
        return False

    def unable(self, character: C) -> str | None:
        """Why this game's own rules stop them from acting, to follow their name: `is at 0 Health`."""
        return None

    def busy(self, play: Play[C], character: C) -> str | None:
        """What keeps them from tending anyone just now, to follow their name: `is already stabilizing Oda`."""
        return None

    def open_story(self, character: C) -> int | None:
        """The chronicle entry of a collapse that they have not come back from. A `kill` ends that story."""
        return None

    def joined(self, play: Play[C], character: C) -> None:
        """They have just been added."""

    def holds(self, character: C) -> Hold | None:
        """Why they keep the table in rounds, if they do."""
        return None

    def end_round(self, play: Play[C]) -> None:
        """Before round tags run out and the round number goes up."""

    def begin_round(self, play: Play[C]) -> None:
        """After the round number has gone up."""

    def begin_turn(self, play: Play[C], character: C) -> None:
        """Once a round, if turns are kept and they are able."""

    def sleeping_wait(self, play: Play[C], minutes: int) -> Skip | None:
        """The skip for a `wait` with its nights slept. None if sleep does nothing. It only reads."""
        return None

    def camped(self, play: Play[C], campers: list[C], given: Given) -> None:
        """`camp` has set these standing conditions, or with `clear` among them, dropped all that they had before."""

    def supplied(self, play: Play[C], character: C, supply: str) -> None:
        """They have run out of it, if it is in their `lacking`, or else have been given some."""

    def misses(self, character: C, supply: str) -> bool:
        """Whether going without it does them any harm. If not, its running out pauses nothing."""
        return True

    def tidy(self, play: Play[C]) -> None:
        """Called after every line, roll and timer: call off whatever the state no longer allows. Keep it quick."""

    def follow(self, play: Play[C], character: C) -> None:
        """Called then too, for each character in play who may have changed: set what follows from their state."""

    def died(self, play: Play[C], character: C) -> None:
        """They are dead, and their timers are gone."""

    def spared(self, play: Play[C], character: C) -> None:
        """They are alive again, with no timers, or are to be doomed no longer."""

    def cause_named(self, play: Play[C], character: C, cause: str) -> None:
        """The GM has given the cause of their `last_fall`, which may yet kill them."""

    def leaving(self, play: Play[C], character: C) -> None:
        """They are about to go to another place: settle what is due for the one that they are in."""

    def arrived(self, play: Play[C], character: C) -> None:
        """They have come to another place, which may be here."""

    def regrouped(self, play: Play[C], movers: list[C]) -> None:
        """One line has sent or recalled these: tell the GM what that does to those whom they leave and join."""

    def was_away(self, play: Play[C], character: C, minutes: int) -> None:
        """They are being recalled, and the clock has moved: settle whatever could not have waited that long.

        It comes before `recalled`, and what it owes comes before what they owed when they left.
        """

    def recalled(self, play: Play[C], character: C) -> None:
        """They are back in play, and their timers run again."""

    def aged(self, play: Play[C], character: C, before: int) -> None:
        """Their age has gone up from `before`."""

    def fitness(self, character: C) -> int | None:
        """The score that an add-on's losses of Fitness come off. None if the game has no such scores."""
        return None

    def weaken(self, play: Play[C], character: C, fitness: int, dexterity: int, wounds: int) -> list[str]:
        """In a game that has `fitness`: take an add-on's permanent losses off the sheet, and word each change."""
        raise NotImplementedError
