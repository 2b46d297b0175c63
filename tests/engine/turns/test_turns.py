from collections import Counter
from random import Random

import pytest

from aftermath import rules
from aftermath.engine.triggers import TURN_STARTS
from aftermath.engine.turns import turn_order
from aftermath.reports import overview, players
from aftermath.rules.rapid_aging.witnesses import Fear
from tests.engine.camp.test_places import SHEETS
from tests.soak import some_seeds


@pytest.fixture
def melee(duo):
    """Tam, Oda, the Raiders and the Chief, in that order."""
    duo.play("npc Raider x2 health=6 toughness=6", "npc Chief health=9 toughness=8", "order 9 12 7 3")
    return duo


def up(session):
    return ",".join(session.status["turn"])


def passes(session, count):
    ups = []
    for _ in range(count):
        session.play("turn")
        ups.append(up(session))
    return ups


def test_one_row_of_numbers_starts_the_fight_in_order(melee):
    assert (melee.status["round"], overview.whose_turn(melee.table.view)) == (1, "Tam is up, Oda next")
    assert passes(melee, 4) == ["Oda", "Raider 1,Raider 2", "Chief", "Tam"]
    assert melee.status["round"] == 2


@pytest.mark.parametrize("row", ["9 12.5", "9, 12.5", "tam 12.5 oda 9", "Tam=12.5 5 + 4", "- 12.5 Oda 9"])
def test_the_row_is_read_as_a_gm_types_it(duo, row):
    duo.press("Oda", "order", row)
    assert (duo["Oda"]["initiative"], duo["Tam"]["initiative"]) == (9, 12.5)


@pytest.mark.parametrize(("row", "why"), [("1 2 3", "more numbers"), ("4 Tam", "no number"), ("Zed 4", "Nobody")])
def test_a_bad_row_is_refused(duo, row, why):
    assert why in duo.refused(f"order {row}")


def test_the_npcs_dice_are_asked_once_and_rolled_for_each_kind(duo):
    duo.play("npc Raider x3 health=6 toughness=6")
    duo.press("Oda", "order", "9 12", "1d6+20")
    assert up(duo) == "Raider 1,Raider 2,Raider 3"
    duo.play("end")
    assert [each["initiative"] for each in duo.status["characters"]] == [None] * 5
    duo.press("Oda", "order", "30 2")
    assert (up(duo), 21 <= duo["Raider 2"]["initiative"] <= 26) == ("Oda", True)
    duo.play("npc Hound health=3 toughness=5")
    duo.press("Oda", "order", "")
    assert (duo["Oda"]["initiative"], duo["Hound"]["initiative"] > 20) == (30, True)


def test_dice_given_to_several_are_rolled_for_each(duo):
    duo.play("npc Rat x8 health=2 toughness=4", "initiative rat* 1d100")
    assert len({each["initiative"] for each in duo.status["characters"] if each["npc"]}) > 4


def test_a_sheets_initiative_outlasts_the_fight_and_a_roll_does_not(duo):
    duo.play("set Oda initiative=4.5", "fight", "initiative Oda,Tam 9", "remove Tam", "end", "recall Tam", "fight")
    assert (duo["Oda"]["initiative"], duo["Tam"]["initiative"], up(duo)) == (4.5, None, "Oda")


def test_ties_go_to_the_party_and_those_without_go_last(duo):
    duo.play("npc Rat health=2 toughness=4", "add Isa health=5 toughness=5", "initiative Rat,Isa,Tam 5", "fight")
    assert [up(duo), *passes(duo, 3)] == ["Tam", "Isa", "Rat", "Oda"]


def test_one_who_is_called_sooner_passes_nobody_over(melee):
    melee.play("turn Chief")
    assert [up(melee), *passes(melee, 3)] == ["Chief", "Oda", "Raider 1,Raider 2", "Tam"]
    melee.play("turn")
    assert "had a turn" in melee.refused("turn Tam")


def test_one_who_delays_goes_last_or_when_called(melee):
    melee.play("delay", "delay")
    assert [up(melee), *passes(melee, 3)] == ["Raider 1,Raider 2", "Chief", "Tam", "Oda"]
    assert "nobody to wait for" in melee.refused("delay")
    melee.play("turn", "delay", "turn Tam")
    assert [up(melee), *passes(melee, 1)] == ["Tam", "Raider 1,Raider 2"]


def test_a_death_in_their_own_turn_passes_nobody_over(melee):
    melee.play("turn", "turn", "kill raider1")
    assert up(melee) == "Raider 2"
    melee.play("kill raider2")
    assert passes(melee, 1) == ["Chief"]


def test_one_who_was_passed_over_waits_for_the_next_round(melee):
    melee.play("tag Oda unconscious", "turn", "untag Oda unconscious")
    assert passes(melee, 3) == ["Chief", "Tam", "Oda"]


@pytest.mark.parametrize(("value", "then"), [(20, ["Raider 1,Raider 2", "Chief", "Hound"]), (8, ["Hound"])])
def test_a_newcomer_acts_this_round_only_if_their_place_is_ahead(melee, value, then):
    melee.play("turn", "npc Hound health=3 toughness=5", f"initiative Hound {value}")
    assert (passes(melee, len(then)), melee.status["round"]) == (then, 2 if value == 20 else 1)


@pytest.mark.parametrize(
    ("option", "turns"), [("until=Oda", 1), ("through=Oda", 2), ("until=Tam", 4), ("through=Tam", 5)]
)
def test_a_tag_ends_with_the_next_turn_that_it_names(melee, option, turns):
    melee.play(f"tag Chief Marked {option}")
    passes(melee, turns - 1)
    assert melee["Chief"]["tags"] == ["Marked"]
    passes(melee, 1)
    assert melee["Chief"]["tags"] == []


def test_a_tag_follows_a_turn_that_was_up_only_while_initiative_was_entered(duo):
    duo.play("fight", "initiative Oda 3", "initiative Tam 9", "tag Tam Ready until=Oda", "turn")
    assert duo["Tam"]["tags"] == []


def test_a_tag_whose_turn_never_comes_ends_with_the_round(melee):
    melee.play("tag Oda Pinned through=Chief", "kill Chief", "turn", "turn")
    assert melee["Oda"]["tags"] == ["Pinned"]
    melee.play("turn")
    assert melee["Oda"]["tags"] == []


def test_one_who_is_out_until_their_own_turn_takes_it(melee):
    melee.play("tag Oda unconscious until=Oda", "tag raider* unconscious through=Oda")
    assert passes(melee, 2) == ["Oda", "Raider 1,Raider 2"]


@pytest.mark.parametrize("option", ["until=Shade", "through=Tam"])
def test_a_public_condition_does_not_end_with_a_hidden_turn(melee, option):
    melee.play("npc Shade health=3 toughness=5 hidden=yes initiative=10", "condition dazed public=yes")
    melee.play("turn", "turn", "turn", "turn", f"tag Oda dazed {option}", "turn")
    before = seen(melee)
    assert (passes(melee, 1), seen(melee)) == (["Shade"], before)
    assert (passes(melee, 1), melee["Oda"]["tags"]) == (["Oda"], [])


def test_a_plain_number_for_the_npcs_is_not_remembered(duo):
    duo.play("npc Wolf health=5 toughness=5", "order 3 4 npcs=13", "end", "order 3 4")
    assert duo["Wolf"]["initiative"] is None


def test_next_lets_the_turns_that_are_left_go_by(melee):
    melee.play("turn", "tag Oda Low through=Chief", "tag Oda High through=Tam", "next")
    assert (melee["Oda"]["tags"], up(melee)) == (["High"], "Tam")


def test_a_tag_put_on_again_keeps_the_later_end(melee):
    assert "already had it until Tam's turn" in melee.play("tag Oda Low until=Tam", "tag Oda Low 1r")
    assert "already" not in melee.play("tag Oda Low 2r")
    assert "one end" in melee.refused("tag Oda Low 2r until=Tam")


@pytest.mark.parametrize("rounds", [1, 2, 3])
@pytest.mark.parametrize("gone_by", range(4))
def test_a_stun_costs_that_many_turns_whenever_it_is_dealt(melee, gone_by, rounds):
    passes(melee, gone_by)
    first_lost = 1 if gone_by < 2 else 2
    melee.play("wither Oda L", str(rounds), "turn")
    while up(melee) != "Oda":
        melee.play("turn")
    assert melee.status["round"] == first_lost + rounds


@pytest.mark.parametrize(("lines", "back"), [([], 4), (["next"], 4), (["next", "turn"], 4)])
def test_a_second_stun_adds_its_turns_to_the_first(melee, lines, back):
    melee.play("turn", "turn", "wither Oda L", "1", *lines, "wither Oda L", "1")
    while up(melee) != "Oda":
        melee.play("turn")
    assert melee.status["round"] == back


def test_a_tag_put_on_after_their_turn_lasts_through_the_next(melee):
    melee.play("turn", "tag Tam Shaken 1r", "next")
    assert (up(melee), melee["Tam"]["tags"]) == ("Tam", ["Shaken"])
    assert (passes(melee, 1), melee["Tam"]["tags"]) == (["Oda"], [])


@pytest.mark.parametrize("more", [[], ["tag Tam unconscious"], ["send Tam Mill"]])
def test_a_condition_put_on_after_their_turn_still_ticks_that_many_times(melee, more):
    melee.play("condition acid damage=1 for=2r", "turn", "tag Tam acid", *more, "next", "next")
    assert (melee["Tam"]["health"], "acid" in melee["Tam"]["tags"]) == (7, True)
    melee.play("next")
    assert (melee["Tam"]["health"], "acid" in melee["Tam"]["tags"]) == (7, False)


def test_dice_for_the_npcs_in_a_later_round_roll_again(melee):
    melee.play("next", "order 9 12 npcs=1d4+20")
    assert (melee["Chief"]["initiative"] > 20, melee["Raider 1"]["initiative"] > 20) == (True, True)
    melee.play("order Chief 2 npcs=5")
    assert (melee["Chief"]["initiative"], melee["Raider 2"]["initiative"]) == (2, 5)
    assert "who had no initiative" in melee.play("npc Hound health=3 toughness=5", "order npcs=8")
    assert (melee["Hound"]["initiative"], melee["Raider 2"]["initiative"]) == (8, 5)


@pytest.fixture
def starts(monkeypatch):
    """The round and name of each turn start in Steel Age."""
    starts = []

    def note(play, character):
        starts.append((play.campaign.round, character.name))
        play.say("A turn starts", character)

    monkeypatch.setitem(rules.load("steel-age").answers, TURN_STARTS, [note])
    return starts


@pytest.mark.parametrize("lines", [["fight"], ["hit Oda 10", "2"]])
def test_with_no_turns_kept_everyones_starts_as_the_round_begins(duo, starts, lines):
    duo.play("send Tam Mill", *lines, "next")
    assert starts == [(1, "Oda"), (1, "Tam"), (2, "Oda"), (2, "Tam")]


def test_the_turn_of_one_who_is_passed_over_starts_in_its_place(duo, starts):
    duo.play("npc Rat health=2 toughness=4", "add Isa health=5 toughness=5", "tag Oda,Rat unconscious", "order 9 7 5 3")
    assert [name for _, name in starts] == ["Oda", "Tam"]
    duo.play("turn", "turn")
    assert [name for _, name in starts] == ["Oda", "Tam", "Isa", "Rat", "Oda", "Tam"]


@pytest.mark.parametrize("line", ["turn", "next"])
def test_the_round_waits_for_a_roll_of_the_last_who_is_passed_over(duo, monkeypatch, line):
    def owe(play, character):
        if character.disabled:
            play.owe(Fear(who=character.id, victim="someone"))

    monkeypatch.setitem(rules.load("steel-age").answers, TURN_STARTS, [owe])
    # Before there were turns, her start did nothing.
    duo.play("fight", "order 3 9", "tag Oda unconscious", line)
    assert (duo.status["round"], len(duo.owed)) == (1, 1)
    duo.play("pass", line)
    assert (duo.status["round"], duo.owed) == (2, [])


@pytest.mark.parametrize("seed", some_seeds(2, 12))
def test_everyones_turn_starts_once_a_round_able_or_not(start, starts, seed):
    random, names = Random(seed), ["Ash", "Bea", "Cor", "Dun"]
    session = start("steel-age", *(f"add {name} health=900 toughness=90" for name in names), "condition acid damage=1")
    session.play("fight", "tag Ash acid")
    for _ in range(70):
        who, value = random.choice(names), random.choice([1, 2, 3, 4, "none"])
        lines = [f"turn {who}", f"initiative {who} {value}", f"tag {who} unconscious 1r", f"send {who} town"]
        session.attempt(random.choice([*["turn"] * 5, *lines, *lines[:2], "delay", "next", "recall town"]))
    session.play("end", "next")
    assert sorted(starts) == [(round, name) for round in range(1, session.status["round"] + 1) for name in names]


@pytest.fixture
def rescue(melee):
    melee.play("initiative Chief 20", "turn", "hit Oda 10", "2", "stabilize Oda")
    return melee


def test_the_finish_is_owed_on_the_healers_next_turn(rescue):
    assert (passes(rescue, 2), rescue.owed) == (["Raider 1,Raider 2", "Chief"], [])
    rescue.play("turn")
    assert [(item["kind"], item["who"]) for item in rescue.owed] == [("stabilize", "Tam")]


@pytest.mark.parametrize("line", ["next", "end"])
def test_the_finish_comes_before_the_aftermath_however_the_turns_go_by(rescue, line):
    rescue.play("next", line)
    assert (rescue.owed[0]["kind"], rescue["Oda"]["fatigue"], rescue.status["round"]) == ("stabilize", 1, 2)


def test_initiative_that_only_sorts_the_sheets_leaves_the_finish_where_it_was(duo):
    duo.play("add Isa health=5 toughness=5 initiative=9", "fight", "hit Oda 10", "2", "stabilize Oda by=Tam", "next")
    assert duo.owed[0]["kind"] == "stabilize"


@pytest.mark.parametrize("line", ["turn", "delay"])
def test_without_initiative_there_is_no_turn_to_pass(duo, line):
    assert "`order`" in duo.refused(line)
    duo.play("fight")
    assert "no turns are kept" in duo.refused(line)


def seen(session):
    return players.look(session.table)._replace(campaign="")


@pytest.mark.parametrize("seed", range(15))
def test_a_hidden_npcs_turn_changes_no_byte_of_the_players_view(start, seed):
    random = Random(seed)
    lines = [f"add {name} health=4/9 toughness=30" for name in ("Ash", "Bea")] + ["npc Rat x2 health=2 toughness=4"]
    plain, secret = (start("steel-age", *lines) for _ in range(2))
    secret.play("npc Lurker x2 health=4 toughness=5 hidden=yes", "npc Rat health=2 toughness=4 hidden=yes")
    for who in ("Ash", "Bea", "rat*"):
        value = random.randint(1, 4)
        for session in (plain, secret):
            session.play(f"initiative {who} {value}")
    secret.play(f"initiative lurker1 {random.randint(0, 5)}", f"initiative lurker2 {random.randint(0, 5)}")
    for session in (plain, secret):
        session.play("fight")
    for _ in range(12):
        while up(secret).startswith("Lurker"):
            assert seen(secret) == seen(plain)
            secret.play("turn")
        assert seen(secret) == seen(plain)
        secret.play("turn")
        while secret.status["round"] == plain.status["round"] and up(secret).startswith("Lurker"):
            assert seen(secret) == seen(plain)
            secret.play("turn")
        plain.play("turn")


@pytest.mark.parametrize("system", rules.SYSTEMS)
@pytest.mark.parametrize("seed", some_seeds(2, 12))
def test_everyone_able_acts_once_a_round_whatever_happens(start, system, seed):
    random, sheet = Random(seed), SHEETS[system]
    session = start(system, *(f"add {name} {sheet}" for name in ("Ash", "Bea", "Cor")), f"npc Rat x3 {sheet}")
    session.play("order 9 5 5 5", "add Clock " + sheet, "tag Clock unconscious", "tag Clock counting 999r")
    acted, round = Counter(), 1
    throughout = {each.name for each in turn_order.able(session.table.view)}
    for _ in range(120):
        view = session.table.view
        names = [each.name for each in view.cast.in_play if each.name != "Clock"]
        who, was_up = f'"{random.choice(names)}"' if names else "Clock", session.status["turn"]
        line = random.choice(
            [
                *["turn"] * 8,
                *[f"turn {who}", "delay", "delay", "next", f"initiative {who} {random.randint(1, 9)}"],
                *[f"npc {random.choice(['Rat', 'Wolf'])} {sheet} initiative={random.randint(1, 9)}"] * 2,
                *[
                    f"kill {who}" if "Rat" in who or "Wolf" in who else "turn",
                    f"send {who} town",
                    "recall town",
                    f"remove {who}",
                ],
                f"tag {who} unconscious 1r",
            ]
        )
        if not session.attempt(line):
            continue
        acted.update(was_up if line.startswith(("turn", "next")) else ())
        able = {each.name for each in turn_order.able(session.table.view)}
        if session.status["round"] > round:
            assert max(acted.values(), default=1) == 1
            assert line == "next" or throughout <= set(acted)
            acted, round, throughout = Counter(), round + 1, able
            assert session.character("Clock").tags[-1].rounds == 1000 - round
        throughout &= able
    assert round > 3


@pytest.mark.parametrize("line", ["kill Tam", "tag Tam unconscious", "remove Tam"])
def test_the_gm_is_told_when_a_fall_moves_the_rounds_first_turn_on(melee, line):
    assert "The round's first turn moves on: Oda is up." in melee.play(line)
    assert up(melee) == "Oda"


def test_a_fall_of_the_first_in_view_looks_the_same_behind_a_hidden_npc(start):
    views = []
    for secrets in ([], ["npc Lurker health=5 toughness=6 hidden=yes initiative=30"]):
        session = start("steel-age", "add Oda health=9 toughness=8", "add Tam health=9 toughness=8", *secrets)
        session.play("order 12 9", "tag Oda unconscious")
        views.append([[each.name for each in slot] for slot in turn_order.as_seen(session.table.view)])
    assert views == [[["Tam"], ["Tam"]]] * 2
