"""What falls due next, found without looking at those who have nothing due."""

import heapq

from aftermath.engine.play import Play
from aftermath.engine.state.cast import CastWatch, table_order
from aftermath.engine.state.character import Character
from aftermath.engine.time.timers import Timer

# The minute, and the rank within it.
Stop = tuple[int, int]
Due = tuple[Timer, Character | None]


class Agenda:
    def __init__(self, play: Play) -> None:
        self._play = play
        self._watch = CastWatch(play.cast)
        # Each character's next stop. The heap may hold stale ones too, which are passed over.
        self._next: dict[int, Stop] = {}
        self._heap: list[tuple[Stop, int]] = []

    def first(self) -> Stop | None:
        for character in self._watch.changed():
            self._note(character)
        heap = self._heap
        while heap and self._next.get(heap[0][1]) != heap[0][0]:
            heapq.heappop(heap)
        stops = [(timer.due, timer.rank) for timer in self._play.campaign.timers]
        return min([*stops, heap[0][0]] if heap else stops, default=None)

    def take(self, stop: Stop) -> list[Due]:
        """Every timer of the first stop with its owner: the campaign's, then in table order."""
        ids = set()
        while self._heap and self._heap[0][0] <= stop:
            _, id = heapq.heappop(self._heap)
            if self._next.get(id) == stop:
                ids.add(id)
                del self._next[id]
        due: list[Due] = [(timer, None) for timer in self._play.campaign.timers]
        for owner in sorted((self._play[id] for id in ids), key=table_order):
            due += [(timer, owner) for timer in owner.timers]
        return [(timer, owner) for timer, owner in due if (timer.due, timer.rank) == stop]

    def _note(self, character: Character) -> None:
        if not (character.timers and character.in_play):
            self._next.pop(character.id, None)
            return
        stop = min((timer.due, timer.rank) for timer in character.timers)
        if self._next.get(character.id) != stop:
            self._next[character.id] = stop
            heapq.heappush(self._heap, (stop, character.id))
