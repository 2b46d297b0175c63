import re

import pytest

from aftermath import rules
from aftermath.engine.rolls.owed import OwedCheck, OwedRoll


def caught_up(session):
    session.table.refresh()
    return session


@pytest.mark.parametrize("dice", ["3 4", "3,4", "3.4", "7"])
def test_a_players_dice_are_one_ordinary_step_credited_to_them(fallen, serve, dice):
    server = serve(fallen)
    assert all(text in server.view("Oda") for text in ("Trauma Check: 2d6", "Fail, and you die", "7 or less (58%)"))
    assert server.answer("Oda", dice) == (200, "")
    assert "and needed 7 or less" in server.view("Oda")
    assert (caught_up(fallen)["Oda"]["state"], fallen.owed) == ("bleeding", [])
    assert fallen.play("steps 1").endswith("(by Oda's player)")
    fallen.play("fix -1 answer Oda 12")
    assert (fallen["Oda"]["status"], "You rolled" in server.view("Oda")) == ("dead", False)
    assert "player" not in fallen.play("steps 1")


def test_a_result_says_what_came_of_it(duo, serve):
    duo.play("set Oda health=0", "heal Oda 1", "fail")
    server = serve(duo)
    server.answer("Oda", "5")
    assert "maximum Health" in server.view("Oda").partition('id="result"')[2].partition("</section>")[0]


@pytest.mark.parametrize(
    ("lines", "stays"),
    [
        (["hit Oda 1", "3"], False),
        (["hit Oda 1", "pass"], False),
        (["hit Oda 1", "roll"], False),
        (["rule party-dice=auto", "set Oda toughness=12", "hit Oda 1"], False),
        (["kill Oda"], False),
        (["undo"], False),
        (["hit Oda 1"], False),
        (["next"], True),
        (["hit Tam 10", "3", "note @Oda Owes the ferryman."], True),
    ],
)
def test_a_result_stays_until_it_is_no_longer_their_last(fallen, serve, lines, stays):
    server = serve(fallen)
    server.answer("Oda", "3")
    fallen.table.run(lines)
    assert ("Your last roll" in server.view("Oda")) == stays


def test_a_result_says_what_changed_and_goes_within_the_hour(start, serve):
    session = start("srd-5", "add Ada health=17/24 hit-dice=3 hit-die=8", "rest short")
    server = serve(session)
    session.play("yes")
    server.answer("Ada", "2")
    assert "Now: HP 19/24" in server.view("Ada")
    session.table.run(["no", "wait 2h"])
    assert "Your last roll" not in server.view("Ada")


def test_a_result_goes_by_the_games_own_name(start, serve):
    server = serve(start("srd-5", "add Ada health=9", "fight", "hit Ada 9", "next"))
    server.answer("Ada", "1")
    assert "Two failures.</b>" in server.view("Ada")


WREN = "add Wren str=d10 agi=d8 con=d10 lor=d8 pre=d12 stamina=1"


def test_a_player_makes_their_own_choice_by_its_odds(start, serve):
    session = start("iron-and-myth", WREN, "hit Wren 20")
    server = serve(session)
    assert all(text in server.view("Wren") for text in ("a Boon: 85% to pass", "64% to pass", 'value="yes"'))
    ticket = server.ticket("Wren")
    assert [server.answer("Wren", typed)[0] for typed in ("roll", "1", "pass", "yes\nundo")] == [400] * 4
    assert [server.answer("Wren", "yes", ticket)[0] for _ in range(2)] == [200, 409]
    assert (caught_up(session)["Wren"]["stamina"], "Injury Check: 3d10" in server.view("Wren")) == (0, True)
    assert session.play("steps 1").endswith("(by Wren's player)")


def test_a_last_stand_is_the_players_and_its_end_is_the_gms(start, serve):
    session = start("iron-and-myth", WREN, "injure Wren agi", "injure Wren agi")
    server = serve(session)
    assert server.answer("Wren", "deed") == (200, "")
    assert ("Greater Deed" in server.view("Wren"), "<form" in server.view("Wren")) == (True, False)
    assert server.answer("Wren", "finished", 2)[0] == 403


def test_a_player_spends_their_own_hit_dice(start, serve):
    session = start("srd-5", "add Ada health=9/30 con=14 hit-dice=2d8", "rest short")
    server = serve(session)
    assert "regain 3 to 10 HP" in server.view("Ada")
    assert [server.answer("Ada", typed)[0] for typed in ("yes", "5", "no")] == [200] * 3
    assert (caught_up(session)["Ada"]["health"], session.owed) == (16, [])


def test_a_roll_gives_its_chance_to_kill(fallen, serve):
    server = serve(fallen)
    assert all("It can kill: 42% to die." in page for page in (server.view("Oda"), server.fetch(server.table)[2]))


def test_each_roll_of_rapid_aging_is_theirs_and_a_d10_can_show_0(duo, serve):
    duo.play("wither Oda c")
    server, titles = serve(duo), []
    while "<form" in (view := server.view("Oda")):
        titles.append(re.search("<h2>(.*?):", view)[1])
        assert server.answer("Oda", " ".join("0" * view.count('data-sides="10"')))[0] == 200
    assert (titles[-1], caught_up(duo).owed) == ("Days of amnesia", [])
    assert "amnesia of the last 10 days" in duo.history("Oda")


@pytest.mark.parametrize(("public", "stays"), [("yes", False), ("no", True)])
def test_a_house_rules_roll_is_their_last_unless_it_is_a_secret(fallen, serve, public, stays):
    server = serve(fallen)
    server.answer("Oda", "3")
    fallen.table.run([f"condition dazed save=1d20 need=20 public={public}", "tag Oda dazed", "next", "1"])
    assert ("Your last roll" in server.view("Oda")) == stays


def test_a_tap_rolls_and_shows_the_dice(fallen, serve):
    server = serve(fallen)
    assert server.answer("Oda", "roll")[0] == 200
    assert ("A pass." in server.view("Oda")) == (caught_up(fallen)["Oda"]["status"] == "active")


def test_a_player_cannot_rule_give_a_total_or_type_a_line(fallen, serve):
    server = serve(fallen)
    ticket = server.ticket("Oda")
    for typed in ("pass", "fail", "=2", "-3", "+3", "1", "13", "7 1", "1 1 1", "3\nundo", "undo", "", "dice 3", "٣"):
        assert server.answer("Oda", typed, ticket)[0] == 400
    assert server.answer("Tam", "3", ticket)[0] == 409
    assert len(caught_up(fallen).owed) == 1


def test_a_late_or_double_answer_settles_no_other_roll(duo, serve):
    duo.play("hit Oda 11", "hit Oda 1")
    server = serve(duo)
    ticket = server.ticket("Oda")
    assert server.answer("Oda", "3", ticket)[0] == 200
    status, said = server.answer("Oda", "3", ticket)
    assert (status, "nothing was entered" in said, len(caught_up(duo).owed)) == (409, True, 1)
    ticket = server.ticket("Oda")
    duo.play("3", "hit Oda 1")
    assert server.answer("Oda", "12", ticket)[0] == 409
    ticket = server.ticket("Oda")
    server.stop()
    duo.play("3", "hit Oda 1")
    assert serve(duo).answer("Oda", "12", ticket)[0] == 409


def test_the_gm_can_switch_answering_off(fallen, serve):
    server = serve(fallen, "--no-answers")
    assert ("<form" in server.view("Oda"), server.answer("Oda", "3", 1)[0]) == (False, 403)


@pytest.mark.parametrize(("die", "failed"), [("11", False), ("10", True)])
def test_where_the_gm_types_totals_a_player_still_types_dice(start, serve, die, failed):
    session = start("praxis", "add Ila health=20 fortitude=4", "rations Ila water=no", "wait 2d")
    server = serve(session)
    assert server.answer("Ila", die, 1) == (403, "Tell this one to the GM.")
    session.play("rule check-dice=1d20")
    assert "Dice need 11 or more" in server.view("Ila")
    server.answer("Ila", die)
    assert (caught_up(session)["Ila"]["health"], "A failure." in server.view("Ila")) == (17 if failed else 19, failed)


def test_the_gm_too_can_give_a_lone_die_where_totals_are_typed(start):
    lines = "add Ila health=20 fortitude=4", "rule check-dice=1d20", "rations Ila water=no", "wait 2d"
    assert [start("praxis", *lines, answer)["Ila"]["health"] for answer in ("11", "dice 11")] == [17, 19]


def test_where_each_face_matters_a_sum_is_refused(start, serve):
    session = start("iron-and-myth", "add Wren str=d10 agi=d8 con=d10 lor=d8 pre=d12 stamina=0", "hit Wren 20")
    server = serve(session)
    assert server.answer("Wren", "9") == (400, "Each face matters. Type all 2 dice.")
    assert server.answer("Wren", "9 3")[0] == 200


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_every_roll_says_what_is_at_stake(system):
    kinds = rules.load(system).kinds.values()
    assert [kind for kind in kinds if issubclass(kind, OwedCheck | OwedRoll) and not kind.stakes] == []
