"""The order of play: its slots, who is up, and who comes next. It only reads."""

from collections.abc import Iterable

from aftermath.engine.characters import aid
from aftermath.engine.play import Play
from aftermath.engine.state.cast import table_order
from aftermath.engine.state.character import Character
from aftermath.engine.text import fold, listed, unnumbered
from aftermath.engine.turns.state import Order, Turns

Slot = list[Character]
_NAMED_IN_A_SLOT = 3


def is_called_for(play: Play) -> bool:
    """Initiative that was rolled orders any rounds. That on a sheet orders only a fight."""
    campaign = play.campaign
    if campaign.round and campaign.rolled_initiative:
        return True
    if not campaign.fight:
        return False
    return any(each.initiative is not None and each.on_table for each in play.cast.loaded.values())


def slots(characters: Iterable[Character]) -> list[Slot]:
    """In the order of play. NPCs of one initiative, whom the players know by one name, share a slot."""
    alike: dict[object, Slot] = {}
    for character in sorted(characters, key=table_order):
        alike.setdefault(kind_of(character), []).append(character)
    return sorted(alike.values(), key=place_of)


def kind_of(character: Character) -> object:
    return (group_name(character), character.present_initiative) if character.npc else character.id


def group_name(character: Character) -> str:
    """Never the name behind an alias, which a shared turn or a shared roll would betray."""
    return fold(unnumbered(character.alias or character.name)[0])


def place_of(slot: Slot) -> Order:
    """One who is hidden does not move the rest, which would show in the players' order."""
    return table_order(next((each for each in slot if not each.unseen), slot[0]))


def able(play: Play) -> list[Character]:
    return [each for each in play.cast.in_play if takes_turns(play, each)]


def takes_turns(play: Play, character: Character) -> bool:
    """They are here and can act, or will come to as their own turn begins."""
    if character.place or not play.rules.takes_turns(character):
        return False
    ends = [tag.anchor for tag in character.tags if tag.disables]
    return all(end and end.who == character.id and not end.at_end for end in ends)


def has_gone_by(turns: Turns, character: Character) -> bool:
    """Their turn in this round is over, or was passed over."""
    if turns.reached is None or character.id in turns.up + turns.delayed:
        return False
    return character.id in turns.acted or (
        character.id not in turns.waiting and table_order(character) <= turns.reached
    )


def to_come(play: Play, turns: Turns) -> list[Slot]:
    """The slots that have yet to act in this round, after whoever is up."""
    present = able(play)
    ahead = [each for each in present if each.id not in turns.up + turns.delayed and not has_gone_by(turns, each)]
    delayed = slots(each for each in present if each.id in turns.delayed)
    return slots(ahead) + sorted(delayed, key=lambda slot: turns.delayed.index(slot[0].id))


def up(play: Play) -> Slot:
    return _those_left(play, [play[id] for id in play.campaign.turns.up]) if play.campaign.turns else []


def _those_left(play: Play, slot: Slot) -> Slot:
    """If none is, it is still their turn, so that passing it skips nobody."""
    return [each for each in slot if not each.place and not aid.unable(play, each)] or slot


def following(play: Play) -> Slot:
    """Who is next, in this round or else at the top of the next."""
    turns = play.campaign.turns
    return next(iter(to_come(play, turns) or slots(able(play))), []) if turns else []


def as_seen(play: Play) -> tuple[Slot, Slot]:
    """Who is up and who is next, as the players would have it if there were nobody hidden."""
    turns = play.campaign.turns
    if turns is None or all(each.unseen or each.present_initiative is None for each in play.cast.on_table):
        return [], []
    later = _visible(to_come(play, turns))
    lately = _visible([[play[id] for id in ids] for ids in (turns.up, turns.seen_up)])
    seen = _those_left(play, lately[0]) if lately else next(iter(later), [])
    # One who has taken an alias since the turn began is not named with the rest.
    seen = [each for each in seen if group_name(each) == group_name(seen[0])]
    others = [slot for slot in later if all(slot[0] is not each for each in seen)]
    return seen, next(iter(others or _visible(slots(able(play)))), [])


def _visible(order: list[Slot]) -> list[Slot]:
    return [seen for slot in order if (seen := [each for each in slot if not each.unseen])]


def announcement(now: list[str], then: list[str]) -> str:
    """`Oda is up, Raider 1 and 2 next`, from their names."""
    if not now:
        return ""
    text = f"{as_one(now)} {'is' if len(now) == 1 else 'are'} up"
    return f"{text}, {as_one(then)} next" if then and then != now else text


def as_one(names: list[str]) -> str:
    stems = {unnumbered(name)[0] for name in names}
    if len(names) > _NAMED_IN_A_SLOT and len(stems) == 1:
        return f"{stems.pop()} x{len(names)}"
    if len(stems) == 1 and all(unnumbered(name)[1] for name in names):
        return listed([names[0], *(str(unnumbered(name)[1]) for name in names[1:])])
    return listed(names, most=_NAMED_IN_A_SLOT)
