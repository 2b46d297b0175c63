"""Who and what on the mended line of play stands for whom and what on the old one."""

from collections.abc import Sequence

from aftermath.engine.refusal import Refusal
from aftermath.engine.rolls.dice import Purpose
from aftermath.engine.rolls.owed import Owed
from aftermath.engine.state.model import Model


class Counterparts(Model):
    """Each dictionary leads from the old line to the new. What was there before the two parted is the same on both."""

    last_character: int
    last_entry: int
    characters: dict[int, int] = {}
    entries: dict[int, int] = {}
    subjects: dict[str, str] = {}
    items: dict[int, int] = {}

    def now_known_as(self, id: int) -> int:
        if id <= self.last_character:
            return id
        if id not in self.characters:
            raise Refusal("someone whom it names is no longer there")
        return self.characters[id]

    def once_known_as(self, id: int | None) -> int | None:
        """0 for someone who was not on the old line."""
        if id is None or id <= self.last_character:
            return id
        return next((old for old, new in self.characters.items() if new == id), 0)

    def entry_now(self, entry: int) -> int:
        """0 for one that is no longer in the chronicle."""
        return entry if entry <= self.last_entry else self.entries.get(entry, 0)

    def item_now(self, id: int) -> int:
        return self.items.get(id, id)

    def same_purpose(self, old: Purpose, new: Purpose) -> bool:
        """For the same character, and about the same thing."""
        if old.whom != self.once_known_as(new.whom):
            return False
        if old.subject in self.subjects:
            return self.subjects[old.subject] == new.subject
        return old.subject == new.subject and new.subject not in self.subjects.values()

    def same_roll(self, old: Owed, new: Owed) -> bool:
        return (
            old.likeness == new.likeness
            and old.who == self.once_known_as(new.who)
            and self.same_purpose(Purpose(old.whom, old.subject), Purpose(new.whom, new.subject))
        )

    def pair_subjects(self, old: Sequence[tuple[int, str]], new: Sequence[tuple[int, str]]) -> None:
        """Those that one step began on each line, each with its owner. A character's are paired in order."""
        unpaired = list(old)
        for _, subject in old:
            self.subjects.pop(subject, None)
        for owner, subject in new:
            if found := next((each for each in unpaired if each[0] == self.once_known_as(owner)), None):
                unpaired.remove(found)
                self.subjects[found[1]] = subject

    def pair_items(self, old: Sequence[Owed], new: Sequence[Owed]) -> None:
        """Those that one step raised on each line."""
        unpaired = list(old)
        for item in new:
            if found := next((each for each in unpaired if self.same_roll(each, item)), None):
                unpaired.remove(found)
                self.items[found.id] = item.id
