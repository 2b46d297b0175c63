"""Tags, notes and corrections to the chronicle."""

from dataclasses import replace
from typing import Any

from aftermath.engine.conditions import definitions as defined
from aftermath.engine.conditions import tags, ticking
from aftermath.engine.conditions.condition import Condition
from aftermath.engine.declare.arguments import WHO, Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import NAME, TEXT, Either, Serial, pick
from aftermath.engine.declare.who import ANYONE, Who
from aftermath.engine.harm import marks
from aftermath.engine.own_tables.table import DrawnMark
from aftermath.engine.play import Play
from aftermath.engine.prepared import options
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Anchor, Character
from aftermath.engine.state.events import NOTE, STRUCK
from aftermath.engine.text import did_you_mean, listed, quote
from aftermath.engine.time.clock import spell_length
from aftermath.engine.time.durations import Length
from aftermath.engine.turns import turn_order

_DEFINE = "define"


def _offer_length(play: Play, given: Given) -> Offer | None:
    if "until" in given or "through" in given:
        return None
    condition = defined.find(play, given["text"])
    choices = [] if condition else [(_DEFINE, "give it damage, healing or a save")]
    if condition and condition.lasts:
        return Offer(hint=f"It lasts for {condition.lasts}, unless you type another duration.")
    if up := turn_order.up(play):
        name = quote(up[0].name)
        hint = f"Type a duration such as 3r or 2h, or until={name} or through={name} for their next turn."
        return Offer(choices=choices, hint=hint)
    return Offer(choices=choices, hint="Type a duration such as 3r or 2h. With none, it lasts until `untag`.")


def _if_defining(part: Option) -> Option:
    """A part of a condition, which is asked for only after `define`."""
    return replace(
        part, offer=lambda play, given: part.offered(play, given) if given.get("duration") == _DEFINE else None
    )


def _offer_conditions(play: Play, given: Given) -> Offer:
    names = defined.names(play)
    return Offer(choices=[(name, "") for name in names], hint="One of these, or any words." if names else "")


def _anchor(duration: Length | None, until: Character | None, through: Character | None) -> Anchor | None:
    if sum(each is not None for each in (duration, until, through)) > 1:
        raise Refusal("A tag has one end: a duration, until= or through=.", "Keep one.")
    whose = until or through
    return Anchor(who=whose.id, at_end=whose is through) if whose else None


@command(
    "tag",
    "Put on a condition, or any label, for a while or until untagged. Given its parts, it defines it too",
    WHO,
    Arg("text", TEXT, "Condition", offer=_offer_conditions),
    Arg("duration", Either(defined.LENGTH, (_DEFINE,)), "How long", required=False, asked=True, offer=_offer_length),
    Option("until", Who(many=False), "It ends as this one's next turn begins"),
    Option("through", Who(many=False), "It ends as this one's next turn ends"),
    *map(_if_defining, (*defined.PARTS, defined.KEEP)),
    topic="Notes",
    key="g",
)
def tag(
    play: Play,
    who: list[Character],
    text: str,
    duration: Length | str | None = None,
    until: Character | None = None,
    through: Character | None = None,
    **parts: Any,
) -> None:
    duration = None if isinstance(duration, str) else duration
    if parts:
        known = defined.find(play, text) or Condition(name=NAME.read(text))
        defined.define(play, known.name, options.read(defined.as_entry(known), defined.PARTS) | parts)
    minutes = duration.minutes if duration else 0
    disables = text.casefold() == defined.UNCONSCIOUS
    condition = defined.find(play, text)
    for bearer in who:
        anchor = _anchor(duration, until, through)
        if condition:
            ticking.put_on(play, bearer, condition, duration, anchor, disables)
        else:
            kept = tags.put_on(play, bearer, text, duration, disables, anchor=anchor)
            play.say(tags.told(play, bearer, text, duration, anchor, kept), bearer)
    if condition is None:
        _warn_of_a_mere_label(play, text)
    elif condition.reminder or (condition.ticks and not parts):
        play.cautions.append(f"{condition.name}: {defined.describe(condition.model_copy(update={'lasts': ''}))}.")
    if disables:
        play.cautions.append("The unconscious can't act, or tend anyone, until the tag ends.")
    if minutes and (play.campaign.round or any(map(tags.hurting_by_the_round, who))):
        play.cautions.append(
            f"Rounds do not move the clock, so {spell_length(minutes)} outlasts them all. For rounds, type as in 10r."
        )


def _warn_of_a_mere_label(play: Play, text: str) -> None:
    if near := did_you_mean(text, defined.names(play)):
        play.cautions.append(f"{text} is only a label.{near}")
    try:
        play.preparations.entries(defined.CONDITIONS)
    except Refusal as refusal:
        play.cautions.append(f"{text} is only a label, as your conditions can't be read. {refusal}")


def _tags_of(who: list[Character]) -> list[str]:
    return list(dict.fromkeys(tag.text for bearer in who for tag in bearer.tags))


def _offer_tags(play: Play, given: Given) -> Offer:
    texts = _tags_of(given["who"])
    return Offer(texts[0] if len(texts) == 1 else "", [(text, "") for text in texts])


@command(
    "untag",
    "Take a tag off",
    Arg("who", Who(among=ANYONE), "Who"),
    Arg("text", TEXT, "Which", offer=_offer_tags),
    topic="Notes",
    key="c g",
)
def untag(play: Play, who: list[Character], text: str) -> None:
    texts = _tags_of(who)
    found = pick(text, texts)
    if found is None:
        has = f"There is {listed(texts)}" if texts else "There are none"
        raise Refusal(f"No tag on {listed(bearer.name for bearer in who)} reads {text}.", f"{has}.")
    for bearer in who:
        if tag := tags.find(bearer, found):
            tags.end(play, bearer, tag, f"{bearer.name}: {found} ends")


@command(
    "note",
    "A note in the log, and in that character's chronicle. The players never see it",
    Arg("who", Who(among=ANYONE), "Who", required=False, sigil="@"),
    Arg("text", TEXT, "Note", verbatim=True),
    topic="Notes",
    use="record",
    key="p n",
    label="note",
)
def note(play: Play, text: str, who: list[Character] | None = None) -> None:
    for character in who or ():
        play.log(NOTE, character, f"Note on {character.name}: {text}")
    if not who:
        play.log(NOTE, None, f"Note: {text}")


@command(
    "strike",
    "Strike a chronicle entry, as a mistake found too late to undo. The sheet does not change",
    Arg("entry", Serial(), "Entry number"),
    topic="Notes",
)
def strike(play: Play, entry: int) -> None:
    owner, struck = play.cast.archive.entry_owner(entry)
    if owner is None:
        raise Refusal(f"The chronicle has no entry {entry}.", "The Chronicle screen and history show the numbers.")
    if struck:
        raise Refusal(f"Entry {entry} is already struck.")
    character = play[owner]
    for mark in character.marks_of(DrawnMark):
        if mark.entry == entry:
            marks.erase(character, mark)
    play.log(STRUCK, character, f"Entry {entry} is struck from {character.name}'s chronicle", entry=entry)
