"""One line being applied: the state that rules read and change, and the log that they write."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from random import Random
from typing import Any, Generic

from typing_extensions import TypeVar

from aftermath.engine.declare.arguments import Setting
from aftermath.engine.game import Game
from aftermath.engine.prepared.entries import Preparations, Prepared
from aftermath.engine.prepared.used import UsedPreparations
from aftermath.engine.rolls.dice import Dice, Purpose, Throw, Thrown
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.ruleset import Hold, Mode, RuleSet
from aftermath.engine.state.campaign import Campaign, Shared
from aftermath.engine.state.cast import Cast
from aftermath.engine.state.character import Character, Death
from aftermath.engine.state.events import DETAIL, DIED, Event, Fact, Happening, Tone, spell_ids
from aftermath.engine.state.sleep import Nightfall
from aftermath.engine.time.clock import Clock
from aftermath.engine.time.skip import Reason
from aftermath.engine.time.timers import Timer
from aftermath.engine.triggers import DIES

# A plain `Play` is one of any game.
C = TypeVar("C", bound=Character, default=Any)
T = TypeVar("T")
S = TypeVar("S", bound=Shared)
Item = TypeVar("Item", bound=Owed)
_UNOWED = Purpose()


class Play(Generic[C]):
    """Rules change the state in place. Whoever made the `Play` saves the changes, or discards them on a refusal.

    With no `source` of dice it is a preview or a view: nothing is rolled and no time passes.
    """

    def __init__(
        self, game: Game, campaign: Campaign, cast: Cast[C], preparations: Preparations, source: Random | None
    ) -> None:
        self.game = game
        self.rules: RuleSet[C] = game.rules
        self.campaign = campaign
        self.cast = cast
        self.preparations = UsedPreparations(preparations)
        self.source = source
        self.events: list[Event] = []
        # Shown to the GM once, and not logged.
        self.replies: list[str] = []
        # Replies that the GM should have before Enter too, in the preview.
        self.cautions: list[str] = []
        # To be saved among the preparations, when the line is.
        self.to_prepare: list[tuple[str, Prepared]] = []
        self.deaths = 0
        self.thrown: list[Thrown] = []
        # While steps are played again: the faces that such a roll showed before, if it was made.
        self.old_dice: Callable[[int | None, str, str, Purpose], tuple[int, ...] | None] | None = None
        # Each subject of rolls that the line began, with its owner's id.
        self.begun: list[tuple[int, str]] = []
        # The item, owed before this line, whose settling led to what is being played; and that of each item raised.
        self.origin = 0
        self._origins: dict[int, int] = {}
        # The highest id that an owed item has had on any line of play.
        self.last_owed = 0
        # It has ended a fight, or killed a player character before any dice were thrown.
        self.grave = False
        # Someone's name, side or hiding has changed, so the players' names for NPCs are due to be given again.
        self.recast = False
        self.keep_rolling = False
        # While steps are played again: whether `keep-rolling` must leave this item, since a later step answers it.
        self.leaves_owed: Callable[[Owed], bool] | None = None
        # How many dice had been thrown when it did.
        self.halted_after: int | None = None
        # Where in the owed list the next item goes.
        self.owing_at = 0
        # Asked as a skip runs on. True pauses it there: the GM has pressed Esc, or did when this was first played.
        self.wants_pause: Callable[[Play[C]], bool] | None = None
        # The minute at which it said so.
        self.paused_at: int | None = None
        # It is a copy that a forecast plays on; and for any other, its forecasts by id, once they are asked for.
        self.is_forecast = False
        self.forecasts: dict[int, Any] | None = None
        self.nightfall: Nightfall | None = None
        # Told of each character's timer as it is about to fire.
        self.before_timer: Callable[[Timer, Character], None] | None = None

    @property
    def clock(self) -> Clock:
        return self.campaign.clock

    def __getitem__(self, id: int | None) -> C:
        """The character with this id."""
        if id is None:
            raise LookupError("the item is about nobody")
        return self.cast[id]

    def throw(self, dice: Dice, who: int | None, kind: str, purpose: Purpose = _UNOWED) -> Throw:
        """The tracker's own dice, for one kind of roll by one character."""
        if self.source is None:
            raise LookupError("a preview has no dice")
        kept = self.old_dice(who, kind, dice.label, purpose) if self.old_dice else None
        throw = Throw(sum(kept), kept) if kept else dice.throw(self.source)
        self.thrown.append(Thrown(who, kind, dice.label, throw.kept, purpose))
        return throw

    def throw_for(self, item: Owed, dice: Dice) -> Throw:
        purpose = Purpose(item.whom, item.subject, self.origin, self.clock.now)
        return self.throw(dice, item.who, item.likeness, purpose)

    def begin(self, owner: Character, subject: str) -> None:
        """They have a new thing that rolls will be about. A fix follows it from here, whatever it is then called."""
        self.begun.append((owner.id, subject))

    def hold_on(self, character: C, public: bool = False) -> Hold | None:
        """Why they keep the table in rounds: by the game's rules, or else by a condition that can still harm them.

        With `public`, only a condition that the players see counts.
        """
        if hold := self.rules.holds(character):
            return hold
        for tag in character.tags:
            condition = tag.condition
            if not (condition and condition.damage) or condition.every or (public and not condition.public):
                continue
            if self.rules.pool.peril(self, character, self.rules.pool.tick(character, condition)[1]) != "none":
                return Hold("hazard", f"has {tag.text} running", "End it with `untag`")
        return None

    def holders(self) -> list[tuple[C, Hold]]:
        """Those who keep the table in rounds, in table order."""
        return [(character, hold) for character in self.cast.in_play if (hold := self.hold_on(character))]

    @property
    def mode(self) -> Mode:
        if self.campaign.fight:
            return "combat"
        return self.mode_among(self.cast.loaded.values())

    def mode_at(self, place: str) -> Mode:
        """Rounds run everywhere, but a fight is only here, and a hazard only where its victim is."""
        if self.campaign.fight and not place:
            return "combat"
        return self.mode_among(each for each in self.cast.loaded.values() if each.place == place)

    def mode_among(self, characters: Iterable[C], public: bool = False) -> Mode:
        """The mode that these characters alone would keep the table in, outside a fight."""
        mode: Mode = "free"
        for character in characters:
            if character.status == "active" and (hold := self.hold_on(character, public)):
                mode = hold.mode
            if mode == "medical":
                break
        return mode

    def shared(self, kind: type[S]) -> S:
        for state in self.campaign.shared:
            if isinstance(state, kind):
                return state
        self.campaign.shared.append(state := kind())
        return state

    def peek(self, kind: type[S]) -> S:
        """As `shared`, for whatever only reads: it adds nothing to the campaign."""
        return next((state for state in self.campaign.shared if isinstance(state, kind)), None) or kind()

    def setting(self, setting: Setting[T]) -> T:
        """Its value. Ask `knows` first about one that has no default."""
        return setting.reads.read(self.campaign.settings.get(setting.name, setting.default or ""))

    def knows(self, setting: Setting[T]) -> bool:
        return setting.default is not None or setting.name in self.campaign.settings

    def change_setting(self, setting: Setting[T], text: str) -> None:
        value = setting.reads.read(text)
        if setting.chosen:
            setting.chosen(self, value)
        self.campaign.settings[setting.name] = text
        self.say(f"Rule {setting.name} is now {text}")

    def owe(self, item: Owed) -> None:
        """Items raised by a line go to the front, in the order raised."""
        self.campaign.last_owed = max(self.campaign.last_owed, self.last_owed) + 1
        item.id = self.campaign.last_owed
        self._origins[item.id] = self.origin
        self.campaign.owed.insert(self.owing_at, item)
        self.owing_at += 1

    def owe_after(self, item: Owed, kinds: tuple[type[Owed], ...]) -> None:
        """As `owe`, but behind every item of these kinds that is owed already."""
        front = self.owing_at
        behind = [index + 1 for index, other in enumerate(self.campaign.owed) if isinstance(other, kinds)]
        self.owing_at = place = max([front, *behind])
        self.owe(item)
        if place > front:
            self.owing_at = front

    def owed(self, kind: type[Item], whom: Character | None = None) -> list[Item]:
        """The owed items of one kind, or only those that are for one character."""
        return [
            item for item in self.campaign.owed if isinstance(item, kind) and (whom is None or item.whom == whom.id)
        ]

    def withdraw(self, item: Owed) -> None:
        index = next(index for index, other in enumerate(self.campaign.owed) if other is item)
        del self.campaign.owed[index]
        if index < self.owing_at:
            self.owing_at -= 1

    def take_up(self, item: Owed) -> None:
        """Withdraw an item in order to settle it."""
        self.withdraw(item)
        self.origin = self._origins.get(item.id, item.id)

    def drop(self, item: Owed, why: str) -> None:
        """Take off an item that no longer applies, and say so. `why` completes "No longer owed: "."""
        self.withdraw(item)
        self.say(f"No longer owed: {why}", tone="dim")
        item.dropped(self)

    def pause(self, why: str = "", who: Character | None = None, key: str = "") -> None:
        """Stop any skip where it is, until the GM resumes it. `why` and `key` are those of a `Reason`."""
        skip = self.campaign.skip
        if skip is None:
            return
        skip.paused = True
        if why and not self.campaign.round:
            skip.reasons.append(Reason(text=why, who=who.id if who else None, key=key))

    def say(self, text: str, who: Character | None = None, tone: Tone = "plain") -> None:
        """A line for the GM's log alone."""
        self.log(DETAIL, who, text, tone=tone)

    def put_summary_first(self, start: int) -> None:
        """The last line logged sums up those from that index on, so it reads first, and is what an undo names."""
        self.events.insert(start, self.events.pop())

    def add_to_line(self, index: int, words: str) -> None:
        """For the GM alone."""
        self.events[index] = self.events[index]._replace(text=f"{self.events[index].text} {words}")

    @contextmanager
    def one_of_a_run(self, run: str) -> Iterator[None]:
        """The first line logged within, if it is routine, stands for this step's earlier lines of the same `run`."""
        index = len(self.events)
        yield
        line = self.events[index]
        if line.entry is None:
            earlier = next((at for at in reversed(range(index)) if self.events[at].facts.get("run") == run), None)
            count = 1 if earlier is None else int(self.events[earlier].facts["count"]) + 1
            text = line.text if count == 1 else f"{line.text} ({count:,} in a row)"
            self.events[index] = line._replace(text=text, facts={"run": run, "count": count})
            if earlier is not None:
                del self.events[earlier]

    def new_entry(self) -> int:
        """A chronicle entry's number, for a story that later events will add to."""
        self.campaign.last_entry += 1
        return self.campaign.last_entry

    def log(
        self,
        happening: Happening,
        who: Character | None,
        text: str,
        *,
        entry: int | None = None,
        by: Character | None = None,
        tone: Tone | None = None,
        **facts: Fact,
    ) -> None:
        """Record an event. A chronicled one joins `entry`, or else is an entry by itself.

        A `cause` fact is shown at the head of its entry, and the GM can correct it: keep it out of `text`.
        """
        if happening.chronicle and who and entry is None:
            entry = self.new_entry()
        if happening.public and who and who.npc and not who.unseen:
            who.familiar = True
        if who and who.former_names:
            facts["guise"] = len(who.former_names)
        if happening.public and who and self._is_alone_elsewhere(who):
            facts["unwitnessed"] = 1
        if by:
            facts["by"] = by.id
            if by.former_names:
                facts["by_guise"] = len(by.former_names)
            if by.unseen:
                facts["by_hidden"] = 1
        self.events.append(
            Event(
                happening.kind,
                text,
                tone or happening.tone,
                who.id if who else None,
                self.clock.calendar,
                self.campaign.round,
                entry,
                bool(who and who.unseen),
                facts,
            )
        )

    def _is_alone_elsewhere(self, character: Character) -> bool:
        """An NPC at another place, with none of the party there to see them."""
        return character.npc and bool(character.place) and all(each.npc for each in self.cast.at(character.place))

    def stop_the_clock_of(self, character: Character) -> None:
        """They have died or retired."""
        character.away_since, character.sleep = self.clock.now, None
        character.timers = [timer for timer in character.timers if timer.is_inherited]

    def doom(self, victim: Character) -> None:
        """Their death is now certain. A key that did this by itself waits for Enter."""
        if not (victim.npc or self.thrown):
            self.grave = True

    def kill(self, victim: C, cause: str, entry: int | None = None, final: bool = False, by_fiat: bool = False) -> None:
        """Death, by any rule. `entry` is the story that it ends; `by_fiat` marks a cause in the GM's own words."""
        victim.age = victim.age_at(self.clock)
        victim.status = "dead"
        victim.death = Death(cause=cause, day=self.clock.day, final=final)
        self.stop_the_clock_of(victim)
        victim.tags = [
            tag for tag in victim.tags if not (tag.timed or tag.anchor or tag.condition) and tag.rounds is None
        ]
        victim.last_fall = entry or self.new_entry()
        self.deaths += 1
        self.doom(victim)
        self.pause("{who} died.", victim)
        facts: dict[str, Any] = {"cause": cause} if by_fiat else {}
        if self.campaign.fight and not victim.npc:
            facts["present"] = spell_ids(self.campaign.in_the_fight)
        text = f"{victim.name} DIES" if by_fiat else f"{victim.name} DIES: {cause}"
        self.log(DIED, victim, text, entry=victim.last_fall, **facts)
        DIES.comes(self, victim)
