"""Who took part in a fight, out of all who were at the table."""

from collections.abc import Callable, Collection
from functools import cached_property, lru_cache

from aftermath.engine.state.events import (
    DIED,
    FIGHT_BEGAN,
    FIGHT_ENDED,
    HURT,
    LEFT,
    UNMASKED,
    VIEW_CHANGED,
    Event,
    ids_in,
)
from aftermath.reports.knowledge import Knowledge
from aftermath.reports.passages import Passage, passages


class Fights(Knowledge):
    @cached_property
    def _during(self) -> Callable[[range], list[Event]]:
        """The events of a fight's steps. Several questions are asked of one fight before the next."""
        return lru_cache(maxsize=1)(self.table.past.within)

    @cached_property
    def fights(self) -> list[Passage]:
        """All of the campaign's, with only their falls and deaths."""
        falls = (kind for kind, each in self.happenings.items() if each.beat == "fall")
        dated = self.table.past.dated([FIGHT_BEGAN.kind, FIGHT_ENDED.kind, DIED.kind, *falls])
        return [each for each in passages([e for e in dated if self.knows(e.event)], self.view) if each.is_fight]

    def foes(self, fight: Passage, among: Collection[int] = ()) -> list[str]:
        """All of them, or only those `among` some. The GM also has any hidden foe who was hurt."""
        # An NPC is a foe unless told, so one whom the GM calls an ally only afterwards was one all along.
        undisguised = (id for id in fight.foes if self._guise(id, fight) == len(self.view[id].former_names))
        mistaken = {id for id in undisguised if self.view[id].side == "ally" and not self._fled(id, fight)}
        foes = self._taking_part(fight, fight.foes, mistaken)
        if fight.foes and not foes and any(map(self._is_a_harm_seen, self._during(fight.steps))):
            # Somebody did it, so it is a rematch, or else they made peace afterwards.
            foes = {id for id in fight.foes if self._is_left_over(id, fight)} - mistaken or mistaken
        foes = {id for id in foes if id in among or not among}
        unseen = {each.who or 0 for each in fight.events if each.kind == HURT.kind and each.secret}
        return self._names(foes | {id for id in unseen if self.view[id].side == "foe"}, fight)

    def _fled(self, id: int, fight: Passage) -> bool:
        return any((each.kind, each.who) == (LEFT.kind, id) for each in self._during(fight.steps))

    def _is_a_harm_seen(self, event: Event) -> bool:
        return not event.secret and (event.kind == HURT.kind or self.beat(event) == "fall")

    def allies(self, fight: Passage) -> list[str]:
        return self._names(self._taking_part(fight, fight.allies, set()), fight)

    def _names(self, ids: set[int], fight: Passage) -> list[str]:
        return [self.name(id, self._guise(id, fight)) for id in sorted(ids)]

    def _guise(self, id: int, fight: Passage) -> int:
        """That in which they ended it."""
        seen = (event for step, event in self._sightings.get(id, ()) if step < fight.steps.stop)
        return max((int(event.facts.get("guise", 0)) for event in seen), default=0)

    def _taking_part(self, fight: Passage, ids: list[int], mistaken: set[int]) -> set[int]:
        """Whoever was seen to be hurt or helped in it, and those of the rest who came for it."""
        befallen, bystanders, last_round = set(), set(mistaken), 0
        for event in self._during(fight.steps) if ids else ():
            if event.kind == VIEW_CHANGED.kind:
                bystanders.discard(event.who or 0)
                # One who is hidden again before anything has happened was shown by mistake.
                if event.secret and not event.facts["familiar"] and event.round != last_round:
                    bystanders.add(event.who or 0)
            elif event.who and not event.secret and self.happenings[event.kind].public and event.kind != LEFT.kind:
                befallen.add(event.who)
                last_round = event.round
        return {id for id in ids if id in befallen or not (id in bystanders or self._is_left_over(id, fight))}

    def _is_left_over(self, id: int, fight: Passage) -> bool:
        """They have stayed at the table since an earlier fight, as a prisoner does."""
        is_left_over = False
        for step, event in self._sightings.get(id, ()):
            if event.kind == FIGHT_ENDED.kind and step < fight.steps.start:
                is_left_over = True
            elif event.kind == VIEW_CHANGED.kind and step < fight.steps.stop and not event.secret:
                is_left_over = False
        return is_left_over

    @cached_property
    def _sightings(self) -> dict[int, list[tuple[int, Event]]]:
        """For each character, the steps at which they saw a fight out, or came, went or were unmasked."""
        found: dict[int, list[tuple[int, Event]]] = {}
        for *_, step, event in self.table.past.dated([FIGHT_ENDED.kind, VIEW_CHANGED.kind, UNMASKED.kind]):
            for id in [event.who] if event.who else ids_in(event, "present"):
                found.setdefault(id, []).append((step, event))
        return found
