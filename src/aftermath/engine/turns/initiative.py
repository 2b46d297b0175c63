"""Taking initiative for a fight."""

import re
from collections.abc import Iterable, Iterator, Sequence

from aftermath.engine.declare.arguments import WHO, Arg, Given, Offer, Option, Setting, command
from aftermath.engine.declare.values import TEXT, Either
from aftermath.engine.declare.who import Who
from aftermath.engine.play import Play
from aftermath.engine.refusal import NothingToChange, Refusal
from aftermath.engine.rolls.formulas import Formula
from aftermath.engine.state.character import Character
from aftermath.engine.text import fold, listed, plural
from aftermath.engine.turns import turn_order
from aftermath.engine.turns.rounds import begin_fight
from aftermath.engine.turns.scores import UNROLLED, Score
from aftermath.engine.turns.turn_order import Slot

_NONE = "none"
_SCORE_OR_NONE = Either(UNROLLED, (_NONE,))
NPC_INITIATIVE = Setting("npc-initiative", _SCORE_OR_NONE, None, "What the order command rolls for each kind of NPC")
_ROLL = "initiative"
_SKIPPED = "-"


def _give(play: Play, slot: Slot, score: Score | str) -> str:
    """One value, or one roll, for them all. Gives the words for it."""
    number: int | float | None = None
    told = _NONE
    if isinstance(score, Formula) and play.source is None:
        number, told = score.typical, score.text
    elif isinstance(score, Formula):
        number = score.work(lambda dice: play.throw(dice, slot[0].id, _ROLL).kept).result
        told = f"{number} ({score.text})"
    elif not isinstance(score, str):
        number, told = score, str(score)
    campaign = play.campaign
    for character in slot:
        character.rolled_initiative = number
        campaign.rolled_initiative = [id for id in campaign.rolled_initiative if id != character.id]
        if number is not None:
            campaign.rolled_initiative.append(character.id)
    campaign.plays_turns = True
    return f"{turn_order.as_one([each.name for each in slot])}: {told}"


@command(
    "initiative",
    "An initiative until the fight ends: a number, or dice rolled for each",
    WHO,
    Arg("value", _SCORE_OR_NONE, "Initiative"),
    topic="Fight",
    aliases=("init",),
)
def initiative(play: Play, who: list[Character], value: Score | str) -> None:
    slots = [[each] for each in who] if isinstance(value, Formula) else [who]
    play.say(f"Initiative for {'; '.join(_give(play, slot, value) for slot in slots)}")
    if isinstance(value, Formula) and all(each.npc for each in who) and not play.knows(NPC_INITIATIVE):
        play.campaign.settings[NPC_INITIATIVE.name] = value.text


def _row(play: Play, named: Sequence[Character]) -> tuple[list[Slot], list[Slot]]:
    """Whom a row of numbers is for: those named; or the party, or those of it still without, and each kind of NPC."""
    if named:
        return sorted(turn_order.slots(named), key=lambda slot: slot[0].id), []
    here = sorted(play.cast.here, key=lambda each: each.id)
    party = [each for each in here if not each.npc]
    without = [each for each in party if each.rolled_initiative is None]
    kinds = turn_order.slots(each for each in here if each.npc and each.present_initiative is None)
    return [[each] for each in without or ([] if kinds else party)], kinds


def _names(slots: list[Slot]) -> str:
    return " · ".join(turn_order.as_one([each.name for each in slot]) for slot in slots)


def _offer_row(play: Play, given: Given) -> Offer:
    party, kinds = _row(play, given.get("who", ()))
    dice = play.campaign.settings.get(NPC_INITIATIVE.name, _NONE)
    hints = [f"All on one line, in this order: {_names(party)}. A dash skips one."] if party else []
    if kinds and dice != _NONE:
        hints.append(f"Unless you go on with theirs, {dice} is rolled for {_names(kinds)}.")
    elif kinds:
        hints.append(f"You may go on with {_names(kinds)}.")
    return Offer(hint=" ".join(hints))


def _offer_dice(play: Play, given: Given) -> Offer | None:
    """Asked once, and only if some NPC is left to roll for. Nor if heroes are left, whose numbers may follow."""
    party, kinds = _row(play, given.get("who", ()))
    numbers = given.get("numbers", "")
    typed = [*_read_row(play, numbers, party + kinds)]
    is_short = bool(typed and _untyped(party, typed)) and _SKIPPED not in numbers.split()
    if play.knows(NPC_INITIATIVE) or is_short or not _untyped(kinds, typed):
        return None
    return Offer(hint="Dice such as 1d20+2, which are remembered. With just Enter they go last.")


def _untyped(slots: list[Slot], typed: Iterable[tuple[Slot, object]]) -> list[Slot]:
    ids = {each.id for slot, _ in typed for each in slot}
    return [slot for slot in slots if slot[0].id not in ids]


def _read_row(play: Play, text: str, row: list[Slot]) -> Iterator[tuple[Slot, Score | str]]:
    """A name before a number gives it to them, out of order."""
    left, name = list(row), ""
    for word in re.sub(r"\s*([+*/])\s*", r"\1", re.sub(r"[,;:=]", " ", text)).split():
        if word != _SKIPPED and not (re.match(r"[-+−.]?\d", word) or Formula(word).has_dice):
            name = f"{name} {word}".strip()
            continue
        if name:
            named = _kind_named(row, name) or Who().find(play, [name])
            left = [slot for slot in left if not any(slot[0] is each for each in named)]
        elif left:
            named = left.pop(0)
        else:
            raise Refusal(f"That is more numbers than the {plural(len(row), 'place')} in the row: {_names(row)}.")
        name = ""
        if word != _SKIPPED:
            yield named, UNROLLED.read(word)
    if name:
        raise Refusal(f"{name[:40]} has no number after it.", "Type numbers in a row, or each after its name.")


def _kind_named(row: list[Slot], name: str) -> Slot:
    """`raider` is every Raider who shares a slot, by the name that the players know or else by their own."""
    key, groups = fold(name), [slot for slot in row if len(slot) > 1]
    found = [slot for slot in groups if turn_order.group_name(slot[0]).startswith(key)]
    found = found or [slot for slot in groups if all(fold(each.name).startswith(key) for each in slot)]
    return found[0] if len(found) == 1 and not name[-1].isdecimal() else []


@command(
    "order",
    "Take initiative, for the party or the marked, roll for each kind of NPC, and start the fight if need be",
    Arg("who", Who(), "Whose", required=False, sigil="@"),
    Arg("numbers", TEXT, "Initiative", required=False, asked=True, offer=_offer_row),
    Option("npcs", _SCORE_OR_NONE, "Dice for the NPCs", asked=True, offer=_offer_dice),
    topic="Fight",
    use="onward",
    key="f i",
    label="initiative",
    when=lambda play, _: any(each.present_initiative is None for each in play.cast.here),
)
def order(play: Play, who: Sequence[Character] = (), numbers: str = "", npcs: Score | str | None = None) -> None:
    party, kinds = _row(play, who)
    typed = list(_read_row(play, numbers, party + kinds))
    if npcs is not None:
        rolled = [each for each in play.cast.here if each.npc and each.rolled_initiative is not None]
        if kinds and rolled:
            play.cautions.append("That is for the NPCs who had no initiative. Give npcs= again to roll for them all.")
        kinds = kinds or turn_order.slots(rolled)
    told = [_give(play, slot, score) for slot, score in typed]
    if isinstance(npcs, Formula | str):
        # A plain number is this fight's alone.
        play.campaign.settings[NPC_INITIATIVE.name] = npcs.text if isinstance(npcs, Formula) else npcs
    remembered = play.setting(NPC_INITIATIVE) if play.knows(NPC_INITIATIVE) else _NONE
    dice = remembered if npcs is None else npcs
    if dice != _NONE:
        told += [_give(play, slot, dice) for slot in _untyped(kinds, typed)]
    if not told:
        raise NothingToChange("Nobody was given an initiative.", "Type their numbers in a row, as in 12 9 15.")
    play.say(f"Initiative for {'; '.join(told)}")
    if not play.campaign.round:
        begin_fight(play)
    if without := [each.name for each in play.cast.here if each.present_initiative is None]:
        play.cautions.append(f"With no initiative, and so last: {listed(without, most=4)}. `order` takes theirs.")
