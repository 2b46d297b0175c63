"""Tags: any condition that the rules do not name, with or without an end."""

from math import inf

from aftermath.engine import limits
from aftermath.engine.conditions.condition import Condition
from aftermath.engine.play import Play
from aftermath.engine.state.cast import table_order
from aftermath.engine.state.character import Anchor, Character, Tag
from aftermath.engine.state.events import Happening, Tone
from aftermath.engine.text import fold, plural
from aftermath.engine.time import accounts
from aftermath.engine.time.clock import spell_length
from aftermath.engine.time.durations import Length
from aftermath.engine.time.timers import Timer
from aftermath.engine.turns.turn_order import has_gone_by

RELIEVED = Happening("relieved", public="{who}: {condition} ends")


class TagEnds(Timer):
    kind = "tag-ends"
    rank = 5

    text: str

    def fire(self, play: Play, owner: Character) -> None:
        run_out(play, owner, [tag for tag in owner.tags if tag.text == self.text])

    def describe(self, play: Play, owner: Character) -> str:
        return f"{self.text} ends"


def put_on(
    play: Play,
    bearer: Character,
    text: str,
    length: Length | None = None,
    disables: bool = False,
    key: str = "",
    anchor: Anchor | None = None,
) -> str:
    """Add a tag, which the caller logs. Put on again, it ends with whichever of the two ends later.

    If that is the old one, gives how long it lasts.
    """
    minutes, rounds = length or Length()
    turns = play.campaign.turns
    is_late = bool(rounds and turns and has_gone_by(turns, bearer))
    tag = Tag(text=text, key=key, rounds=rounds or None, is_late=is_late, anchor=anchor, disables=disables)
    kept = ""
    if old := find(bearer, text):
        left = minutes_left(play, bearer, old)
        take_off(bearer, text)
        if _end(play, bearer, old, left) > _end(play, bearer, tag, minutes):
            tag, minutes = old, left
            kept = lasting(play, Length(left, old.rounds or 0), old.anchor) or "with no end"
        tag.text, tag.key, tag.disables = text, key or old.key, disables or old.disables
        tag.outlasts_rounds, tag.condition = old.outlasts_rounds, old.condition
    bearer.require_room(bearer.tags, limits.TAGS, "tags", "Use untag first")
    tag.timed = minutes > 0
    bearer.tags.append(tag)
    if minutes:
        bearer.timers.append(TagEnds(due=play.clock.now + minutes, text=text))
    return kept


def _end(play: Play, bearer: Character, tag: Tag, minutes: int) -> tuple[object, ...]:
    """To compare: minutes, whole rounds, then the place in that round. Any minutes outlast any rounds."""
    if anchor := tag.anchor:
        return 0, not ends_with_the_round(play, tag), False, table_order(play[anchor.who]), anchor.at_end
    if tag.is_late:
        return 0, tag.rounds, False, table_order(bearer), True
    return (minutes, (tag.rounds or 0) - 1, True) if minutes or tag.rounds else (inf,)


def lasting(play: Play, length: Length | None, anchor: Anchor | None) -> str:
    """`for 3 rounds`, `until Oda's turn`; empty for no end."""
    minutes, rounds = length or Length()
    if anchor:
        return f"{'through' if anchor.at_end else 'until'} {play[anchor.who].name}'s turn"
    if rounds:
        return f"for {plural(rounds, 'round')}"
    return f"for {spell_length(minutes)}" if minutes else ""


def told(play: Play, bearer: Character, text: str, length: Length | None, anchor: Anchor | None, kept: str) -> str:
    """The log's line for a tag that was put on. `kept` is what `put_on` gave."""
    longer = f", and already had it {kept}" if kept else ""
    return f"{bearer.name}: {text} {lasting(play, length, anchor)}".strip() + longer


def prolong(play: Play, bearer: Character, text: str, length: Length) -> Length:
    """Add a tag that disables, for `length` on top of what is left of it. Gives the two together.

    A count of rounds is kept when the table leaves rounds, since no time has passed.
    """
    if old := find(bearer, text):
        minutes = minutes_left(play, bearer, old) + length.minutes if length.minutes else 0
        rounds = (old.rounds or bool(old.anchor)) + length.rounds if length.rounds else 0
        length = Length(minutes, rounds)
    put_on(play, bearer, text, length, disables=True)
    tag = bearer.tags[-1]
    tag.outlasts_rounds = length.rounds > 0
    if old:
        tag.is_late = old.is_late
    return length


def find(bearer: Character, text: str) -> Tag | None:
    return next((tag for tag in bearer.tags if fold(tag.text) == fold(text)), None)


def minutes_left(play: Play, bearer: Character, tag: Tag) -> int:
    """0 for a tag that does not end by the clock."""
    ends = [timer.due for timer in bearer.timers_of(TagEnds) if timer.text == tag.text]
    return max(ends, default=play.clock.now) - play.clock.now


def spell_tag(play: Play, bearer: Character, tag: Tag) -> str:
    if tag.anchor:
        return f"{tag.text} {'through' if tag.anchor.at_end else 'until'} {play[tag.anchor.who].name}"
    if tag.timed:
        return f"{tag.text} {spell_length(minutes_left(play, bearer, tag))}"
    return f"{tag.text} {tag.rounds}r" if tag.rounds else tag.text


def take_off(bearer: Character, text: str) -> None:
    if tag := find(bearer, text):
        bearer.tags.remove(tag)
        bearer.drop_timers(TagEnds, text=tag.text)


def end(play: Play, bearer: Character, tag: Tag, text: str, tone: Tone = "plain") -> None:
    """Take it off, with this line for the log. The players learn of it if they could see it."""
    take_off(bearer, tag.text)
    if tag.condition:
        accounts.note(play, bearer, f"{tag.text} is over")
    if tag.condition and tag.condition.public:
        play.log(RELIEVED, bearer, text, tone=tone, condition=tag.condition.name)
    else:
        play.say(text, bearer, tone)


def _anchored(bearer: Character) -> list[tuple[Tag, Anchor]]:
    return [(tag, tag.anchor) for tag in bearer.tags if tag.anchor]


def begin_turn(play: Play, ids: list[int], in_view: bool) -> None:
    """A public condition that is due to end waits for a turn that is `in_view`, or it would betray a hidden one."""
    for bearer in play.cast.those(_anchored):
        for _, anchor in _anchored(bearer):
            anchor.reached = anchor.reached or anchor.who in ids
        over = [tag for tag, anchor in _anchored(bearer) if anchor.reached and not anchor.at_end]
        run_out(play, bearer, [tag for tag in over if in_view or not _is_public(tag)])


def end_turn(play: Play, ids: list[int]) -> None:
    for bearer in play.cast.those(_anchored):
        over = [(tag, anchor) for tag, anchor in _anchored(bearer) if anchor.reached and anchor.who in ids]
        run_out(play, bearer, [tag for tag, _ in over if not _is_public(tag)])
        for _, anchor in over:
            anchor.at_end = False


def _is_public(tag: Tag) -> bool:
    return tag.condition is not None and tag.condition.public and not tag.disables


def ends_with_the_round(play: Play, tag: Tag) -> bool:
    """Or sooner. One that waits for a turn does, unless that turn is in the next round."""
    if tag.anchor is None:
        return tag.rounds == 1 and not tag.is_late
    turns = play.campaign.turns
    return tag.anchor.reached or turns is None or tag.anchor.who not in turns.started


def count_round(play: Play) -> None:
    for bearer in play.cast.in_play:
        run_out(play, bearer, [tag for tag in bearer.tags if ends_with_the_round(play, tag)])
        for tag in bearer.tags:
            if tag.rounds == 1:
                _keep_through_their_turn(bearer, tag)
            elif tag.rounds:
                tag.rounds -= 1


def _keep_through_their_turn(bearer: Character, tag: Tag) -> None:
    """A late tag's rounds are up, and it has had all its ticks."""
    tag.rounds, tag.is_late, tag.anchor = None, False, Anchor(who=bearer.id, at_end=True)
    if tag.condition:
        tag.condition = Condition(name=tag.condition.name, public=tag.condition.public)


def leave_rounds(play: Play) -> None:
    for bearer in play.cast.those(counted_in_rounds):
        run_out(play, bearer, [tag for tag in counted_in_rounds(bearer) if not tag.outlasts_rounds])
        for tag in bearer.tags:
            tag.is_late = False


def hurting_by_the_round(bearer: Character) -> list[Tag]:
    return [tag for tag in bearer.tags if tag.condition and tag.condition.damage and not tag.condition.every]


def counted_in_rounds(bearer: Character) -> list[Tag]:
    return [tag for tag in bearer.tags if tag.rounds is not None or tag.anchor]


def run_out(play: Play, bearer: Character, tags: list[Tag]) -> None:
    for tag in tags:
        end(play, bearer, tag, f"{bearer.name}: {tag.text} ends", "dim")
