"""What one reader knows of the past. The news, recaps, scars and memorials all take their facts from here."""

from collections.abc import Iterable
from functools import cache
from itertools import takewhile
from string import Formatter

from aftermath.engine.state.character import Character, Death
from aftermath.engine.state.events import (
    CAUSE_TOLD,
    CAUSE_WITHHELD,
    DIED,
    HURT,
    Beat,
    Event,
    Fact,
    Happening,
    cause_of,
    kills,
    told_of,
)
from aftermath.table import Table

# A blow to one who is at 0 already is no new fall.
_HIT_AGAIN = Happening("hit-again", public="{who} is hit again", recap="{who} was hit again")
_LOSES = HURT._replace(public="{who} loses some {pool}", recap="{who} lost some {pool}")
# For an event that is too old to have these facts.
_UNNAMED: dict[str, Fact] = {"harm": "an injury", "wound": "injury", "skill": "a skill", "ailment": "an ailment"}


class Knowledge:
    """As of one step. The players' is `public`: it has their names for everyone, and none of the GM's secrets."""

    def __init__(self, table: Table, public: bool = True) -> None:
        self.table, self.view, self.public = table, table.view, public
        self.happenings = self.view.game.happenings
        self._struck, self._chronicle = table.past.struck(), cache(table.past.chronicles.of)

    def happening(self, event: Event) -> Happening:
        happening, main = self.happenings[event.kind], self.view.rules.pool.label
        if happening is HURT and event.facts.get("pool", main) != main:
            return _LOSES
        return _HIT_AGAIN if happening.beat == "fall" and "again" in event.facts else happening

    def beat(self, event: Event) -> Beat:
        return self.happening(event).beat

    def name(self, who: int | None, guise: Fact = -1) -> str:
        """For the players, by default, that of their present guise."""
        if who is None:
            return ""
        character: Character = self.view[who]
        return [*character.former_names, character.known_as][int(guise)] if self.public else character.name

    def subject(self, event: Event) -> str:
        """By the name that they went by at the time."""
        return self.name(event.who, event.facts.get("guise", 0))

    @property
    def party(self) -> list[Character]:
        """The living and the gone, in order of arrival."""
        heroes = (self.view[each.id] for each in self.table.past.members() if not each.npc)
        return [each for each in heroes if not (self.public and each.unseen)]

    def doer(self, event: Event) -> str:
        is_hidden = self.public and event.facts.get("by_hidden")
        if is_hidden or "by" not in event.facts:
            return "someone"
        return self.name(int(event.facts["by"]), event.facts.get("by_guise", 0))

    def helpers(self, tries: Iterable[Event]) -> list[str]:
        """Whom these were `by`, once each, but for anyone who tended themselves."""
        return [*dict.fromkeys(self.doer(each) for each in tries if each.facts.get("by", each.who) != each.who)]

    def story(self, who: int | None, entry: int | None) -> list[Event]:
        events = self._chronicle(who).entry(entry) if who and entry else []
        return [each for each in events if not (self.public and each.secret)]

    def life(self, who: int) -> list[Event]:
        return [*filter(self.knows, self._chronicle(who).events)]

    def cause(self, story: list[Event]) -> tuple[str, bool]:
        """And whether it is only the name of the mark that it left."""
        return told_of(story) if self.public else (cause_of(story), False)

    def cause_for(self, event: Event) -> tuple[str, bool]:
        """That of its story. A death may have another, which it shares only with the blow that deals it."""
        story = self.story(event.who, event.entry)
        alive, whole = [*takewhile(lambda each: each.kind != DIED.kind, story)], self.cause(story)
        death, since = story[len(alive) :][:1], story[len(alive) + 1 :]
        before = self.cause([*alive, *(each for each in since if each.kind == CAUSE_WITHHELD.kind)])
        if event.kind == DIED.kind:
            return ("", False) if whole == before else whole
        blows = [each for each in alive if "cause" in each.facts or self.beat(each) == "fall"]
        if event in blows[-1:] and kills(event, story) and not {"cause", "told"} & death[0].facts.keys():
            return whole if whole == self.cause([event]) else ("", False)
        return before if death and event in alive else whole

    def told(self, event: Event) -> str:
        """Its own public cause, unless that has been corrected or taken back. A mere hurt goes by what it led to."""
        words = str(event.facts.get("told", ""))
        life = self._chronicle(event.who).events if words and event.who and not event.entry else [event]
        for each in (each for each in life if (each.minute, each.facts.get("told")) == (event.minute, words)):
            story = self.story(each.who, each.entry)
            since = story[story.index(each) :] if each in story else []
            is_amended = any(later.kind in (CAUSE_TOLD.kind, CAUSE_WITHHELD.kind) for later in since)
            if is_amended and words not in (self.cause_for(each)[0], told_of(story)[0]):
                return ""
        return words

    def death(self, character: Character) -> Death | None:
        """Of one who died unseen, the players learn only that they are dead."""
        deaths = [each for each in self._chronicle(character.id).events if each.kind == DIED.kind]
        return None if self.public and deaths and deaths[-1].secret else character.death

    def ending(self, character: Character) -> tuple[str, int | None]:
        """`after going without water`, and its entry: the last such plight that they had not come through.

        One from another story than their death's counts only if they were worn down, and did not fall to a blow.
        """
        plights = {}
        for event in self.life(character.id):
            if ending := self.happening(event).ending:
                plights[event.entry] = ending, event.entry
            elif self.happening(event).tone == "good" and self.beat(event) != "rescue":
                plights.pop(event.entry, None)
        was_struck = any("lost" in each.facts for each in self.story(character.id, character.last_fall)[:1])
        others = [] if was_struck or self.view.rules.pool.is_full(character) else [*plights.values()]
        return plights.get(character.last_fall) or next(reversed(others), ("", None))

    def knows(self, event: Event) -> bool:
        """Nobody is told of what has been struck, or erased as a mistake."""
        happening = self.happening(event)
        # The GM's own words reach them from anywhere.
        is_unseen = event.secret or ("unwitnessed" in event.facts and "words" not in event.facts)
        if (is_unseen or not happening.public) if self.public else not (happening.chronicle or happening.public):
            return False
        story = self.story(event.who, event.entry)
        if self.public and self._would_unmask(event, story):
            return False
        is_taken_back = self.public and happening is CAUSE_TOLD and event.facts["words"] != told_of(story)[0]
        return not (is_taken_back or event.entry in self._struck or self._is_erased(event, story))

    def _would_unmask(self, event: Event, story: list[Event]) -> bool:
        """It goes on with a story that an NPC began under another name, as the healing of an old wound does."""
        is_renamed = bool(story) and event.facts.get("guise") != story[0].facts.get("guise")
        return is_renamed and event.kind != DIED.kind and self.view[event.who].npc

    def _is_erased(self, event: Event, story: list[Event]) -> bool:
        """It gave a mark that has been taken back, or it followed from one."""
        harms = [kind for each in story if (kind := self.happenings[each.kind].leaves)]
        if not harms or event.kind == DIED.kind or event in takewhile(lambda e: not self.happening(e).leaves, story):
            return False
        borne = sum(mark.kind == harms[0] and mark.entry == event.entry for mark in self.view[event.who].lasting_marks)
        # The oldest of the mended leave the sheet.
        return max(borne, sum(self.beat(each) == "mended" for each in story)) < len(harms)

    def facts(self, event: Event, template: str) -> dict[str, Fact]:
        """Those that its words name, as corrected, and no others."""
        story, name = self.story(event.who, event.entry), self.subject(event)
        known = _UNNAMED | dict(story[0].facts if story else {}) | dict(event.facts)
        for each in story:
            if self.beat(each) == "correction":
                known |= each.facts
        facts = {key: known.get(key, "") for _, key, _, _ in Formatter().parse(template) if key}
        facts |= {"who": name, "it": f"{name}'s {known['wound']}", "by": self.doer(event)}
        if event.who and event.facts.get("by") == event.who:
            facts |= {"who" if template.startswith("{by}") else "by": name if "{it}" in template else "themselves"}
        return facts

    def news(self, event: Event) -> str:
        """An event that the players know, in the present tense."""
        template = self.happening(event).public or ""
        words = template.format_map(self.facts(event, template))
        name, is_name = self.cause_for(event) if self.beat(event) == "mended" else ("", False)
        told = name if is_name else self.told(event)
        if not told:
            return words
        return f"{words} ({told})" if ":" in template else f"{words}: {told}"
