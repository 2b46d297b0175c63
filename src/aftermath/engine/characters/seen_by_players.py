"""What the players have seen of the NPCs: when each reaches their view, and under what name.

The players' numbers count only those whom they have seen, so that Guard 3 does not tell them of two more.
"""

from collections.abc import Iterable, Sequence
from itertools import count
from math import inf

from aftermath.engine.declare.arguments import Given
from aftermath.engine.play import Play
from aftermath.engine.ruleset import Mode
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import DETAIL, LEFT, UNMASKED, VIEW_CHANGED
from aftermath.engine.text import fold, listed, unnumbered


def follow(play: Play) -> None:
    """Bring the players' side up to date with the table."""
    campaign = play.campaign
    if campaign.fight:
        for character in play.cast.loaded.values():
            if not (character.met or character.hidden or character.place) and character.in_play:
                character.met = play.recast = True
        _note_who_fights(play)
    if play.recast:
        play.recast = False
        _give_names(play)
    if not campaign.round:
        campaign.unseen_rounds = 0
    elif public_mode(play) == "free":
        campaign.unseen_rounds = campaign.round - 1


def _note_who_fights(play: Play) -> None:
    noted = set(play.campaign.in_the_fight)
    here = {each.id for each in play.cast.loaded.values() if each.in_play and not (each.unseen or each.place)}
    if here - noted:
        play.campaign.in_the_fight = sorted(noted | here)


def foes_and_allies(play: Play) -> tuple[list[int], list[int]]:
    """Of the fight that is on."""
    present, yielded = play.campaign.in_the_fight, play.campaign.yielded
    foes = [id for id in present if play[id].side == "foe" or id in yielded]
    return foes, [id for id in present if play[id].side == "ally" and id not in yielded]


def before_renaming(play: Play, character: Character, fields: Given) -> None:
    """Out of the players' sight, a new name may be a disguise. In it, it unmasks them, or else corrects the story."""
    was = character.known_as
    if character.out_of_sight or fields.get("hidden"):
        character.remembered_as = was
    elif character.alias and fields.get("alias") == "none":
        character.former_names.append(was)
        play.log(UNMASKED, character, f"The players learn that {was} is {character.name}", was=was)
    elif character.familiar and "alias" in fields:
        play.cautions.append("The story so far takes the new name too. For a disguise, add it while they are hidden.")


def log_leaving(play: Play, character: Character, text: str) -> None:
    """The players are told of one who walks away during a fight. An NPC whom they hardly saw was there by mistake."""
    was_fighting = character.id in play.campaign.in_the_fight and not (character.place or play.rules.is_down(character))
    is_known = character.familiar or not character.npc
    play.log(LEFT if was_fighting and is_known else DETAIL, character, text)


def log_change(play: Play, character: Character, text: str) -> None:
    """They have come into the players' view, or left it. A foe who comes back is no leftover of an earlier fight."""
    if character.remembered_as and not character.out_of_sight:
        character.former_names.append(character.remembered_as)
        character.remembered_as = ""
    play.log(VIEW_CHANGED, character, text, familiar=int(character.familiar))


def see_out_the_round(play: Play) -> None:
    for character in play.cast.loaded.values():
        if character.npc and character.on_table and not (character.familiar or character.unseen):
            character.familiar = True


def public_mode(play: Play) -> Mode:
    """Someone hidden, or a secret condition, can hold the table in rounds. The round counter would give that away."""
    if play.campaign.fight:
        return "combat"
    return play.mode_among((each for each in play.cast.loaded.values() if not each.unseen), public=True)


def announce(play: Play, newcomers: Sequence[Character]) -> None:
    """Tell the GM what the players will see of NPCs who have just come."""
    follow(play)
    said = []
    if seen := [each.known_as for each in newcomers if not each.unseen]:
        said.append(f"The players see {listed(seen, most=4)}.")
    waiting = [each for each in newcomers if not (each.met or each.hidden)]
    hidden = [each for each in newcomers if each.hidden]
    if waiting:
        said.append(f"The players will see {_whom(waiting, newcomers)} once a fight is on.")
    if hidden:
        said.append(f"The players will not see {_whom(hidden, newcomers)}.")
    play.cautions.append(" ".join(said))


def _whom(some: Sequence[Character], newcomers: Sequence[Character]) -> str:
    return "them" if len(some) == len(newcomers) else listed((each.name for each in some), most=3)


def _give_names(play: Play) -> None:
    groups: dict[str, list[tuple[str, Character]]] = {}
    for character in play.cast.on_table:
        if character.npc and character.familiar and character.seen_as:
            continue
        if character.npc and not character.unseen:
            stem = _stem(play, character)
            groups.setdefault(fold(stem), []).append((stem, character))
        else:
            character.seen_as = ""
    if not groups:
        return
    taken: dict[str, set[int]] = {key: set() for key in groups}
    for name in _settled_names(play):
        stem, number = unnumbered(name)
        if fold(stem) in taken:
            taken[fold(stem)].add(number or 1)
    for key, members in groups.items():
        # Those whom the players already know keep their order, and with it their numbers.
        members.sort(key=lambda member: (_place(member[1]), member[1].id))
        free = (number for number in count(1) if number not in taken[key])
        for (stem, character), number in zip(members, free, strict=False):
            first_of_its_name = fold(character.name) == key
            bare = number == 1 and (first_of_its_name or (len(members) == 1 and not taken[key]))
            character.seen_as = stem if bare else f"{stem} {number}"


def _place(character: Character) -> float:
    return (unnumbered(character.seen_as)[1] or 1) if character.seen_as else inf


def _stem(play: Play, character: Character) -> str:
    """Their name or alias without the number that it has as one of a group. Legion 9 is one of no group."""
    stem, number = unnumbered(character.name)
    if character.alias:
        alias, alias_number = unnumbered(character.alias)
        return alias if alias_number == number else character.alias
    if number in (None, 1) or play.cast.named(f"{stem} {(number or 0) - 1}") or play.cast.named(stem):
        return stem
    return character.name


def _settled_names(play: Play) -> Iterable[str]:
    loaded = play.cast.loaded
    yield from (name for id, name in play.cast.archive.known_as() if id not in loaded)
    for each in loaded.values():
        # Those off the table count just as the archive counts them, so it does not matter who is loaded.
        is_settled = each.familiar and each.seen_as if each.on_table else not each.unseen
        if each.npc and is_settled:
            yield each.known_as
