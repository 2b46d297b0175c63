"""What a rule set gives the screens and reports to draw. Plain data: the front ends choose colours and widths."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Generic, NamedTuple

from aftermath.engine.declare.cards import CardLine
from aftermath.engine.declare.pieces import Line, Piece, Span
from aftermath.engine.state.cast import C
from aftermath.engine.state.events import Tone
from aftermath.engine.time.signs import FIT, Sign

if TYPE_CHECKING:
    from aftermath.engine.play import Play


class Measure(NamedTuple):
    """Something that the account of a long skip compares with how it began: a pool, a sickness, an injury."""

    label: str
    value: str
    # It is as it should be, and so is told only if it has changed.
    well: bool = False


class Road(NamedTuple):
    """One character's coming days, each by its number. Their timers are marked too."""

    # What their main pool is expected to be that morning, for as long as it changes.
    levels: Mapping[int, Span] = {}
    marks: Sequence[tuple[int, Sign]] = ()


def those(tone: Tone, states: Mapping[str, object]) -> list[Span]:
    """The words of each state that holds."""
    return [Span(words, tone) for words, holds in states.items() if holds]


class Display(Generic[C]):
    """Read-only views of the characters. `cells`, `states` and `upcoming` run on every key: keep them quick."""

    # The party pane's columns between Name and State.
    columns: tuple[str, ...]
    # The heading over `upcoming`, and what the game calls its second screen.
    upcoming_title = "When the round ends"
    downtime = "Infirmary"
    # The fields that a player reads on their card, which their page need not list again.
    fields_on_card: tuple[str, ...] = ()

    def cells(self, play: Play[C], character: C) -> Sequence[Piece]:
        """One piece for each column. The players see these for the party."""
        raise NotImplementedError

    def states(self, play: Play[C], character: C) -> list[Span]:
        """A word or two for each state of someone in play, the most urgent first. Tags are added after them."""
        raise NotImplementedError

    def upcoming(self, play: Play[C], character: C) -> list[Span]:
        """What the end of this round will do to them."""
        return []

    def needs(self, play: Play[C], character: C) -> Span | None:
        """What they need next, in a few words; None if they are well."""
        raise NotImplementedError

    def card(self, play: Play[C], character: C) -> Iterable[CardLine]:
        """The game's own lines of their card, the most urgent first."""
        raise NotImplementedError

    def measures(self, character: C) -> list[Measure]:
        """Their pools, and each thing that ails them. One that is no longer listed is told as over."""
        raise NotImplementedError

    def prospects(self, play: Play[C], character: C) -> list[str]:
        """How their line of a long skip's account ends: what they still need, or that they are idle."""
        need = self.needs(play, character)
        return [f"needs {need.text}"] if need else []

    def road(self, play: Play[C], character: C, days: int) -> Road:
        """What is expected on this many coming days. A mark may lie beyond them."""
        from aftermath.engine.time import forecasts

        ahead, pool = forecasts.of(play, character), play.rules.pool
        maximum = pool.maximum(character)
        levels = {
            day: Span(str(level), "dim" if day in ahead.missed else "warn" if 2 * level <= maximum else "plain")
            for day, level in ahead.levels.items()
            if ahead.first <= day <= (ahead.full or day)
            and (level != pool.level(character) or ahead.full or ahead.missed)
        }
        return Road(levels, [(ahead.full, FIT)] if levels and ahead.full and not ahead.at_risk else [])

    def surroundings(self, play: Play[C]) -> Span | None:
        """A few characters for the header of every screen: the temperature, say. The players see them."""
        return None

    def banner(self, play: Play[C]) -> list[Line]:
        """What concerns everyone on the downtime screen: the weather, say."""
        return []

    def epitaph(self, play: Play[C], character: C) -> str:
        """More words for the memorial of someone dead or retired."""
        return ""

    def succession(self, play: Play[C], character: C) -> list[str]:
        """What they left, and who follows them. A memorial has these from the chronicle, and a heading from here."""
        return []

    def status(self, play: Play[C], character: C) -> dict[str, object]:
        """The rule set's own keys in the JSON status."""
        raise NotImplementedError

    def looks(self, character: C) -> str:
        """One word for how hurt they look. It is all that the players learn of an NPC."""
        raise NotImplementedError

    def public_states(self, play: Play[C], character: C) -> list[Span]:
        """A party member's `states` as the players may see them: naming nobody else, and nothing not yet felt."""
        raise NotImplementedError

    def caps(self, character: C) -> dict[str, tuple[int, int]]:
        """Each cap that their marks have lowered, by its label: what it was, and is. The players see these."""
        return {}
