"""Fights and the round clock."""

from aftermath.engine import flow, limits
from aftermath.engine.camp.whereabouts import take_out_of_play
from aftermath.engine.characters import seen_by_players
from aftermath.engine.conditions import tags, ticking
from aftermath.engine.declare.arguments import Arg, Given, Offer, Option, command
from aftermath.engine.declare.values import Number, Word
from aftermath.engine.play import Play
from aftermath.engine.refusal import Refusal
from aftermath.engine.state.character import Character
from aftermath.engine.state.events import FIGHT_BEGAN, FIGHT_ENDED, spell_ids
from aftermath.engine.text import listed
from aftermath.engine.time import skips
from aftermath.engine.triggers import FIGHT_ENDS, ROUND_ENDS
from aftermath.engine.turns import passing, turn_order


@command(
    "next",
    "End the round, or up to N rounds, halting at a roll or a death",
    Arg("rounds", Number(1, limits.ROUNDS_AT_ONCE), "How many", required=False),
    topic="Fight",
    use="onward",
    key="n",
    label="next round",
    when=lambda play, _: play.campaign.round > 0 or play.campaign.skip is None,
    guard=lambda play, _: _require_rounds(play),
)
def next_round(play: Play, rounds: int = 1) -> None:
    turns = play.campaign.turns
    if turns and (waiting := turn_order.to_come(play, turns)):
        play.grave = True
        if play.source is None:
            names = (turn_order.as_one([each.name for each in slot]) for slot in waiting)
            play.cautions.append(f"Yet to act: {listed(names, most=4)}")
    play_rounds(play, rounds)


def play_rounds(play: Play, rounds: int = 1) -> None:
    campaign = play.campaign
    skips.require_nothing_owed(play, "end the round")
    last = campaign.round + rounds
    while 0 < campaign.round < last and not (campaign.owed or play.deaths):
        play.owing_at = 0
        if passing.play_out(play):
            _end_round(play)
            if campaign.round == last and not turn_order.is_called_for(play):
                # What follows every line will settle it.
                return
            flow.settle(play)
            passing.announce(play)
            continue
        passing.announce(play)
        flow.settle(play)
        if campaign.owed:
            play.replies.append("The round is not over yet: this turn has a roll to answer first.")


def _end_round(play: Play) -> None:
    campaign = play.campaign
    play.say(f"Round {campaign.round} ends", tone="dim")
    if seen_by_players.public_mode(play) == "free":
        campaign.unseen_rounds = campaign.round
    ROUND_ENDS.comes(play)
    ticking.end_round(play)
    tags.count_round(play)
    seen_by_players.see_out_the_round(play)
    passing.begin_round(play, campaign.round + 1)


def _require_rounds(play: Play) -> None:
    if not play.campaign.round:
        skips.require_nothing_owed(play, "end the round")
        raise Refusal("No round is being played.", "Start one first with `fight`.")


@command(
    "fight",
    "Start a fight at round 1",
    topic="Fight",
    use="onward",
    key="f f",
    label="fight",
    when=lambda play, _: not play.campaign.fight,
)
def fight(play: Play) -> None:
    if play.campaign.fight:
        raise Refusal("A fight is already on.", "End it first with `end`.")
    begin_fight(play)


def begin_fight(play: Play) -> None:
    skips.break_off(play)
    play.campaign.fight = True
    play.campaign.unseen_rounds = 0
    play.recast = True
    play.log(FIGHT_BEGAN, None, "The fight begins")
    passing.begin_round(play, 1)


def _stragglers(play: Play) -> list[Character]:
    return [character for character, _ in play.holders() if character.npc]


def _offer_to_leave(play: Play, given: Given) -> Offer | None:
    stragglers = _stragglers(play)
    if not stragglers or len(stragglers) < len(play.holders()):
        return None
    return Offer("leave", hint=f"Only {listed((c.name for c in stragglers), most=3)} would keep the table in rounds.")


@command(
    "end",
    "End the fight",
    Option(
        "npcs",
        Word({"leave": "take them out of play", "play": "play it out in rounds"}),
        "NPCs who still need rounds",
        asked=True,
        offer=_offer_to_leave,
    ),
    topic="Fight",
    use="onward",
    key="f f",
    label="end fight",
    when=lambda play, _: play.campaign.fight,
    grave=True,
)
def end(play: Play, npcs: str = "play") -> None:
    left = _stragglers(play) if npcs == "leave" else []
    campaign, turns = play.campaign, play.campaign.turns
    if campaign.fight:
        campaign.fight = False
        play.grave = True
        passing.forget_the_fight(play)
        present = spell_ids(campaign.in_the_fight)
        foes, allies = map(spell_ids, seen_by_players.foes_and_allies(play))
        play.log(FIGHT_ENDED, None, "The fight ends", present=present, foes=foes, allies=allies)
        campaign.in_the_fight, campaign.yielded = [], []
        FIGHT_ENDS.comes(play)
    elif not left:
        raise Refusal("No fight is on, so there is none to end.")
    for character in left:
        take_out_of_play(play, character)
    if holders := play.holders():
        play.say(f"Rounds go on: {listed((f'{c.name} {hold.reason}' for c, hold in holders), most=4)}", tone="warn")
        if turns and not campaign.turns:
            passing.start_the_rest(play)
