"""What a rule set supplies: its sheet, and its answers to the engine's questions."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple

from aftermath.engine.camp.options import FOOD, WATCH, CampOption
from aftermath.engine.conditions.condition import Condition
from aftermath.engine.declare.arguments import Field, Given, Option, Setting
from aftermath.engine.declare.display import Display
from aftermath.engine.harm.pools import Pool
from aftermath.engine.state.cast import C
from aftermath.engine.state.sleep import Sleep
from aftermath.engine.triggers import Trigger

if TYPE_CHECKING:
    from aftermath.engine.play import Play

Mode = Literal["free", "combat", "medical", "hazard"]
Aptitude = Literal["body", "agility"]


class Hold(NamedTuple):
    """Why someone keeps the table in rounds: `Hold("medical", "is bleeding out", "Stabilize them")`."""

    mode: Literal["medical", "hazard"]
    reason: str
    remedy: str


class RuleSet(Generic[C]):
    """A game's sheet, and its answers to the engine's questions."""

    character: type[C]
    display: Display[C]
    # The one that a blow comes off, and that the lifeline follows.
    pool: Pool[C]
    fields: tuple[Field, ...]
    # Those that `tag` offers in every campaign. The GM's own of the same name comes first.
    conditions: tuple[Condition, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    # Reads fields that `fields` does not list, such as any skill by name. They arrive under "others".
    other_fields: Option | None = None
    # The headings of its commands, in the order of the help.
    topics: tuple[str, ...]
    # Settings that the engine defines and this game uses.
    settings: tuple[Setting[Any], ...] = ()
    # The options that `camp` sets.
    camp: tuple[CampOption, ...] = (WATCH, FOOD)
    # The standing watchers take a night each, and not a turn of each night.
    watches_whole_nights = False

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
        return self.pool.level(character) == 0

    def is_doomed(self, character: C) -> bool:
        """They are still in play, but only `spare` can save them."""
        return False

    def unable(self, character: C) -> str | None:
        """Why this game's own rules stop them from acting, to follow their name: `is at 0 Health`."""
        return None

    def takes_turns(self, character: C) -> bool:
        """As far as this game's own rules go."""
        return not self.unable(character)

    def busy(self, play: Play[C], character: C) -> str | None:
        """What keeps them from tending anyone just now, to follow their name: `is already stabilizing Oda`."""
        return None

    def holds(self, character: C) -> Hold | None:
        """Why they keep the table in rounds, if they do."""
        return None

    def feels_the_night(self, character: C) -> bool:
        """Whether sleeping, or going without, could change anything for them. Only these are told that they wake."""
        return False

    def is_lost_to_watch(self, sleep: Sleep) -> bool:
        """Whether a night with these turns on watch heals nothing."""
        return sleep.is_lost_to_watch

    def misses(self, character: C, supply: str) -> bool:
        """Whether going without it does them any harm. If not, its running out pauses nothing."""
        return True

    def score(self, character: C, aptitude: Aptitude) -> int | None:
        """The score on their sheet that stands for it, for an add-on. None if the game has no such scores."""
        return None

    def lower(self, play: Play[C], character: C, aptitude: Aptitude, loss: int) -> str:
        """In a game that has a `score`: take so much off it for good, and word the change."""
        raise NotImplementedError
