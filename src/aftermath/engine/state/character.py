"""What every game knows about a character. A rule set's sheet is a subclass."""

from collections.abc import Sized
from operator import not_
from typing import Annotated, Literal, TypeVar

from pydantic import Field

from aftermath.engine.conditions.condition import Condition
from aftermath.engine.own_tables.table import Drawn
from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.marks import Mark
from aftermath.engine.state.model import ByKind, Model
from aftermath.engine.state.sleep import Sleep
from aftermath.engine.time.clock import Clock
from aftermath.engine.time.timers import Timer

Status = Literal["active", "dead", "retired", "removed"]
Side = Literal["party", "foe", "ally", "neutral"]
M = TypeVar("M", bound=Mark)
T = TypeVar("T", bound=Timer)


class Anchor(Model):
    """The start or the end of someone's next turn. If they take none, it is the end of that round."""

    who: int
    at_end: bool = False
    # That turn has begun.
    reached: bool = False


class Tag(Model):
    """Any condition by name. It ends after `rounds`, at its `anchor`, by a timer if `timed`, or when taken off."""

    text: str
    # What a rule knows it by, whatever its wording. Empty on the GM's own.
    key: str = ""
    rounds: int | None = None
    # It was put on after the bearer's turn, so it lasts through their turn in the round after its last.
    is_late: bool = False
    anchor: Anchor | None = None
    timed: bool = False
    # Its rounds still count when the table leaves rounds. It ends when the clock moves.
    outlasts_rounds: bool = False
    # The bearer can't act: unconscious, say.
    disables: bool = False
    # The GM's definition, as it was when the tag was put on.
    condition: Condition | None = None


class Death(Model):
    cause: str
    day: int
    # Nothing but undo brings them back.
    final: bool = False


def identity(id: int, added_as: str, fixes_before: int = 0) -> str:
    return f"{fixes_before} {id} {added_as}"


class Character(Model):
    id: int = 0
    name: str = ""
    # Kept through renames, so that an NPC's number is never given out twice.
    added_as: str = ""
    # The same on every line of play that has them, whatever a fix does to their id or name. It is given when saved.
    identity: str = ""
    side: Side = "party"
    status: Status = "active"
    # Listed on screen, and so held in memory: everyone in play, and the newly dead.
    on_table: bool = True
    # Where they are, if not with the rest.
    place: str = ""
    # Their camp options, each as it is typed; and the supplies, such as food, that they have run out of.
    camp: dict[str, str] = {}
    lacking: list[str] = []
    # Their night, from when it begins until it is over, even if they are up.
    sleep: Sleep | None = None
    hidden: bool = False
    # False for an NPC who has yet to reach the players' view: by a fight, or by the GM's word.
    met: bool = True
    alias: str = ""
    # What the players call them, where their own name or alias would betray the hidden by its number.
    seen_as: str = ""
    # What the players last called them, if they have been renamed out of sight.
    remembered_as: str = Field(default="", exclude_if=not_)
    # Each such name, once they have come back under another. An event's `guise` counts those that lay behind them.
    former_names: list[str] = Field(default=[], exclude_if=not_)
    # They have been in view through a round's end or a public event, so their number no longer changes.
    familiar: bool = False
    # That on their sheet, and any for this fight alone.
    initiative: int | float | None = None
    rolled_initiative: int | float | None = None
    age: int | None = None
    # The clock's `now` when `age` was last set or reached.
    birthday: int = 0
    # When they last left play, or died.
    away_since: int = 0
    death: Death | None = None
    # The chronicle entry of their last collapse or death, which `cause` corrects.
    last_fall: int | None = None
    # That of a collapse that they have not come back from. A `kill` ends that story.
    collapse: int | None = None
    lasting_marks: list[Annotated[Mark, ByKind]] = []
    # Their results on the GM's own tables.
    drawn: list[Drawn] = []
    tags: list[Tag] = []
    # The text of each of the GM's own fields, by its name.
    own_fields: dict[str, str] = Field({}, exclude_if=not_)
    # What they owed when they were removed, to be owed again when they are recalled.
    parked: list[Annotated[Owed, ByKind]] = []
    timers: list[Annotated[Timer, ByKind]] = []

    @property
    def npc(self) -> bool:
        return self.side != "party"

    @property
    def in_play(self) -> bool:
        return self.status == "active"

    @property
    def present_initiative(self) -> int | float | None:
        return self.initiative if self.rolled_initiative is None else self.rolled_initiative

    @property
    def unseen(self) -> bool:
        return self.hidden or not self.met

    @property
    def out_of_sight(self) -> bool:
        """The players' view does not list them just now."""
        return self.unseen or (self.npc and (bool(self.place) or self.status == "removed"))

    @property
    def known_as(self) -> str:
        """What the players call them."""
        return self.remembered_as or self.seen_as or self.alias or self.name

    @property
    def disabled(self) -> bool:
        return any(tag.disables for tag in self.tags)

    def bears(self, key: str) -> bool:
        return any(tag.key == key for tag in self.tags)

    def age_at(self, clock: Clock) -> int | None:
        """Those away or retired keep no timers, but they grow older."""
        if self.age is None or self.status == "dead":
            return self.age
        return self.age + clock.years_since(self.birthday)

    def require_room(self, held: Sized, most: int, things: str, remedy: str) -> None:
        """A record is saved whole in every step that changes it, so no list on it may grow without end."""
        if len(held) >= most:
            raise Refusal(f"{self.name} is at the limit of {most} {things}.", f"{remedy}.")

    def marks_of(self, kind: type[M]) -> list[M]:
        """Those that have not mended."""
        return [mark for mark in self.lasting_marks if isinstance(mark, kind) and mark.mended is None]

    @property
    def scars(self) -> list[Mark]:
        return [mark for mark in self.marks_of(Mark) if mark.is_scar]

    def timers_of(self, kind: type[T]) -> list[T]:
        return [timer for timer in self.timers if isinstance(timer, kind)]

    def drop_timers(self, kind: type[Timer], **having: object) -> None:
        """Drop the timers of a kind, or only those with the given field values."""
        self.timers = [
            timer
            for timer in self.timers
            if not (isinstance(timer, kind) and all(getattr(timer, name) == value for name, value in having.items()))
        ]
