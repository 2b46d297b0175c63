"""A few sentences for one of the party who has died or retired."""

from collections import Counter

from aftermath.engine.state.character import Character, Death
from aftermath.engine.state.events import DIED, JOINED, Event
from aftermath.engine.story.telling import death_by
from aftermath.engine.text import listed, sentence
from aftermath.engine.time.clock import day_of
from aftermath.reports import players
from aftermath.reports.narration import Narrator
from aftermath.reports.passages import Passage
from aftermath.reports.wording import counted, stopped, times


def tribute(narrator: Narrator, character: Character) -> str:
    """Who they were, how long they travelled, how it ended, who tried to save them, and who follows them."""
    name = narrator.name(character.id)
    events = _known(narrator, character.id)
    sentences = [_life(narrator, character, events)]
    last = character.last_fall if character.death else None
    falls = {each.entry: narrator.clause(each) for each in events if narrator.beat(each) == "fall"}
    if narrator.public:
        levels = narrator.table.past.levels
        falls = {entry: words for entry, words in falls.items() if not levels.out_of_view(character.id, entry)}
    earlier = Counter(words.removeprefix(f"{name} ") for entry, words in falls.items() if entry != last)
    deeds = [f"{words} {times(count)}" for words, count in earlier.items()]
    if saved := _saved_by(narrator, character):
        deeds.append(f"saved {listed(saved)}")
    if deeds:
        sentences.append(f"Along the way, {name} {listed(deeds)}")
    if character.death:
        cause = narrator.cause(character.id, last) or ("" if narrator.public else death_by(character, last))
        day = ""
        if death := _death(narrator, character):
            day = " that same day" if death.day == _first_day(events) else f" on {narrator.view.clock.date(death.day)}"
        sentences.append(f"Died{day}{_end(narrator, character, events, cause)}" + (f": {cause}" if cause else ""))
        tried = _would_be_saviours(narrator, character, events)
        if tried:
            words = f"{listed(tried)} tried to save {name}"
            sentences.append(sentence(words) if tried[0] == "someone" else words)
    else:
        sentences.append(next((narrator.clause(each) for each in events[::-1] if _retires(narrator, each)), "Retired"))
    sentences += [narrator.clause(each) for each in events if narrator.beat(each) == "succession"][-1:]
    return " ".join(map(stopped, filter(None, sentences)))


def footnote(narrator: Narrator, character: Character, told: str) -> str:
    """For the GM alone: whatever the game's own epitaph adds to what is `told`."""
    epitaph = "" if narrator.public else narrator.view.rules.display.epitaph(narrator.view, character)
    return sentence(", ".join(part for part in epitaph.split(", ") if part.casefold() not in told.casefold()))


def _known(narrator: Narrator, who: int) -> list[Event]:
    chronicle = narrator.table.past.chronicles.of(who)
    events = [each for each in chronicle.events if each.entry not in chronicle.struck]
    return [each for each in events if not narrator.public or players.tell(narrator.view, each)]


def _death(narrator: Narrator, character: Character) -> Death | None:
    return players.seen_death(narrator.table, character) if narrator.public else character.death


def _retires(narrator: Narrator, event: Event) -> bool:
    return narrator.beat(event) == "retirement"


def _life(narrator: Narrator, character: Character, events: list[Event]) -> str:
    clock, name = narrator.view.clock, narrator.name(character.id)
    age = character.age_at(clock)
    first = _first_day(events)
    retired = next((day_of(each.minute) for each in events[::-1] if _retires(narrator, each)), None)
    death = _death(narrator, character)
    last = death.day if death else retired
    if first is None or last is None or last < first:
        return "" if age is None else f"Aged {age}"
    who = name if age is None else f"{name}, aged {age},"
    fights = _fights_of(narrator, character, events)
    # Their only fight is told with their death, if it was in that.
    is_counted = fights and fights != [_fatal_fight(narrator, character)]
    fought = f" and was in {counted(len(fights), 'fight')}" if is_counted else ""
    if first == last:
        return f"{who} joined the company on {clock.date(first)}{fought}"
    return f"{who} travelled with the company for {counted(last - first + 1, 'day')}{fought}"


def _first_day(events: list[Event]) -> int | None:
    return next((day_of(each.minute) for each in events if each.kind == JOINED.kind), None)


def _fights_of(narrator: Narrator, character: Character, events: list[Event]) -> list[Passage]:
    """None are counted if they may have been in one from before a campaign recorded who was there."""
    if not events or any(not each.present and each.minute >= events[0].minute for each in narrator.fights):
        return []
    return [each for each in narrator.fights if character.id in each.present]


def _fatal_fight(narrator: Narrator, character: Character) -> Passage | None:
    """The one in which they died, or took the fall that they died of."""
    if not _death(narrator, character):
        return None
    return next((each for each in narrator.fights[::-1] if _is_in(narrator, character.last_fall, each)), None)


def _is_in(narrator: Narrator, entry: int | None, fight: Passage) -> bool:
    return any(
        each.entry == entry and (each.kind == DIED.kind or narrator.beat(each) == "fall") for each in fight.events
    )


def _end(narrator: Narrator, character: Character, events: list[Event], cause: str) -> str:
    fight = _fatal_fight(narrator, character)
    if fight is None:
        endings = [narrator.happenings[each.kind].ending for each in events if each.entry == character.last_fall]
        return "" if cause else next((f", {ending}" for ending in endings if ending), "")
    died_in_it = any(each.kind == DIED.kind and each.who == character.id for each in fight.events)
    foes = narrator.roll_call(narrator.foes(fight))
    if _fights_of(narrator, character, events) == [fight]:
        which = f"their only fight, with {foes}" if foes else "their only fight"
    else:
        which = f"a fight with {foes}" if foes else "a fight"
    return f", {'in' if died_in_it else 'after'} {which}"


def _would_be_saviours(narrator: Narrator, character: Character, events: list[Event]) -> list[str]:
    """Whoever tended the harm that killed them, or failed them at any time since it began."""
    began = next((at for at, each in enumerate(events) if each.entry == character.last_fall), len(events))
    tries = [each for each in events[began:] if narrator.beat(each) in ("rescue", "failed-rescue")]
    return [*dict.fromkeys(narrator.doer(each) for each in tries if each.facts.get("by") not in (None, character.id))]


def _saved_by(narrator: Narrator, character: Character) -> list[str]:
    """Those of the party whom they saved from a fall."""
    saved = []
    for member in narrator.table.past.members():
        if member.npc or member.id == character.id:
            continue
        chronicle = narrator.table.past.chronicles.of(member.id)
        for event in chronicle.events:
            if narrator.beat(event) != "rescue" or event.facts.get("by") != character.id:
                continue
            is_known = not narrator.public or (players.tell(narrator.view, event) and "by_hidden" not in event.facts)
            if is_known and any(narrator.beat(each) == "fall" for each in chronicle.entry(event.entry)):
                saved.append(narrator.name(member.id))
                break
    return saved
