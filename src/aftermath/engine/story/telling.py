"""The GM's own words in the story: a line for the players, and a cause, which may be made public."""

from collections.abc import Mapping

from aftermath.engine.declare.arguments import Arg, Option, command
from aftermath.engine.declare.values import TEXT, YES_NO, Serial
from aftermath.engine.declare.who import ANYONE, Who
from aftermath.engine.own_tables.draws import DREW
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import (
    CAUSE,
    CAUSE_TOLD,
    CAUSE_WITHHELD,
    EVENING_ENDED,
    POSTSCRIPT,
    TOLD,
    TOLD_OF,
    Event,
    cause_of,
    public_cause_of,
)
from aftermath.engine.story import publicity
from aftermath.engine.time.clock import DAY
from aftermath.engine.triggers import CAUSE_NAMED


@command(
    "tell",
    "A line that the players see, in their news and their recap",
    Arg("who", Who(among=ANYONE), "Who", required=False, sigil="@"),
    Arg("text", TEXT, "Tell the players", verbatim=True),
    topic="Notes",
    key="p t",
)
def tell(play: Play, text: str, who: list[Character] | None = None) -> None:
    for character in who or ():
        if character.unseen:
            play.cautions.append(f"The players have not seen {character.name}, so this does not reach them.")
        play.log(TOLD_OF, character, f"Told of {character.name}: {text}", words=text)
    if not who:
        play.log(TOLD, None, f"Told: {text}", words=text)


@command(
    "postscript",
    "A line for the players, added to the last evening even if it has ended",
    Arg("text", TEXT, "Tell the players", verbatim=True),
    topic="Notes",
)
def postscript(play: Play, text: str) -> None:
    play.log(POSTSCRIPT, None, f"Told: {text}", words=text)


@command("evening", "End the evening now. The next step begins another", topic="Notes", key="p v")
def evening(play: Play) -> None:
    play.log(EVENING_ENDED, None, "The evening ends")
    play.replies.append("Read it with `recap` before you play on.")


@command(
    "cause",
    "Name the cause of their last collapse or death, or let the players know it",
    Arg("who", Who(among=ANYONE), "Who"),
    Arg("text", TEXT, "Cause", required=False, asked=True, names_harm=True),
    Option("public", YES_NO, "The players see it"),
    Option("entry", Serial(), "An older entry of their chronicle, by its number"),
    topic="Notes",
    use="record",
    key="p c",
    label="cause",
)
def cause(
    play: Play, who: list[Character], text: str = "", public: bool | None = None, entry: int | None = None
) -> None:
    if not text and public is None:
        raise Refusal("Say what the cause was, or add public=yes to tell the players the one on record.")
    # Only the GM's own word takes a cause back.
    public = publicity.is_public(play, public) or public
    for character in who:
        number = _entry_of(play, character, entry)
        events = play.cast.archive.entry_events(number)
        told = public_cause_of(events)
        if entry is None and events and events[-1].minute < play.clock.calendar - DAY:
            play.cautions.append(f"That is of {play.clock.moment(events[0].minute)}: {events[0].told}")
        name = _name_of_harm(character, events) if public else ""
        words = text or cause_of(events) or death_by(character, number)
        is_name = bool(name) and (words.casefold() == name.casefold() or (not words and entry is not None))
        if text and not is_name:
            _record(play, character, number, text)
        if public:
            _publish(play, character, number, words or (name if is_name else ""), is_name)
        elif public is None and told not in ("", text):
            play.cautions.append(f"The players still read: {told}. Add public=yes to tell them this one.")
        elif public is False and told:
            play.log(CAUSE_WITHHELD, character, f"{character.name}: the cause is private again", entry=number)
        elif not text:
            play.replies.append(f"{character.name}'s cause is private already.")


def tell_no_more_than(play: Play, before: list[Event], now_known_as: Mapping[int, int]) -> list[str]:
    """For a step that a fix plays again: a cause is told only in the words that the step told `before`.

    Gives the reason for each that is no longer told.
    """
    told = {
        now_known_as.get(each.who, each.who): each.facts["words"]
        for each in before
        if each.who and each.kind == CAUSE_TOLD.kind
    }
    reasons = []
    for event in [each for each in play.events if each.kind == CAUSE_TOLD.kind]:
        words = told.get(event.who or 0)
        if event.facts["words"] != words:
            play.events.remove(event)
            if words:
                reasons.append(f'{play[event.who].name}\'s cause has changed, so the players no longer read "{words}"')
    return reasons


def death_by(character: Character, entry: int | None) -> str:
    """What they died of, if that entry is their death."""
    return character.death.cause if character.death and entry == character.last_fall else ""


def _name_of_harm(character: Character, entry: list[Event]) -> str:
    """What the players have yet to learn of the lasting harm that this entry left."""
    names = [mark.untold for mark in character.lasting_marks if mark.entry == entry[0].entry] if entry else []
    names += [str(event.facts["result"]) for event in entry if event.kind == DREW.kind]
    return next(filter(None, names), "")


def _entry_of(play: Play, character: Character, entry: int | None) -> int:
    if entry is None:
        if character.last_fall is None:
            raise Refusal(f"{character.name} has no collapse or death to explain.", "Use `note`, or `fix` the blow.")
        return character.last_fall
    owner, struck = play.cast.archive.entry_owner(entry)
    if owner != character.id or struck:
        raise Refusal(f"{character.name}'s chronicle has no entry {entry}.", "The Chronicle screen shows the numbers.")
    return entry


def _record(play: Play, character: Character, entry: int, text: str) -> None:
    if entry == character.last_fall and character.death:
        character.death.cause = text
    elif entry == character.last_fall:
        CAUSE_NAMED.comes(play, character, text)
    play.log(CAUSE, character, f"{character.name}: the cause is recorded", entry=entry, cause=text)


def _publish(play: Play, character: Character, entry: int, text: str, is_name: bool) -> None:
    if not text:
        raise Refusal(f"No cause is on record for {character.name}.", "Type it before public=yes.")
    if character.unseen:
        play.cautions.append(f"The players have not seen {character.name}, so this does not reach them.")
    told = f"{character.name}: the players are told {'its name' if is_name else 'the cause'}: {text}"
    play.log(CAUSE_TOLD, character, told, entry=entry, words=text, is_name=int(is_name))
