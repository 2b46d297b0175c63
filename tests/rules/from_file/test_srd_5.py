import json
import re
from fractions import Fraction

import icepool
import pytest

from aftermath.engine.refusal import Refusal
from aftermath.reports import player, players, recap
from aftermath.rosters.importing import import_roster
from aftermath.rules.from_file.display import death_chance


@pytest.fixture
def party(start):
    return start("srd-5", "add Ada health=20 con=14 hit-dice=5d8", "add Bo health=20 medicine=3")


def fates(die, successes=0, failures=0):
    def save(state, roll):
        if isinstance(state[0], str):
            return state
        passed, failed = state[0] + (roll >= 10), state[1] + (roll < 10) + (roll == 1)
        return (
            ("wakes", 0)
            if roll == 20
            else ("dies", 0)
            if failed > 2
            else ("stable", 0)
            if passed > 2
            else (passed, failed)
        )

    ends = {(successes, failures): Fraction(1)}
    for _ in range(5):
        before, ends = ends, {}
        for state, chance in before.items():
            for roll in die:
                ends[save(state, roll)] = ends.get(save(state, roll), 0) + chance * die.probability(roll)
    return {name: chance for (name, _), chance in ends.items()}


def chance(session):
    return death_chance(session.table.view, session.character("Ada"))


def test_the_chance_to_die_is_the_rulings_and_icepools(party):
    party.play("fight", "hit Ada 20")
    assert chance(party) == Fraction(3239, 8000)
    assert fates(icepool.d20) == {"dies": chance(party), "stable": Fraction(331, 800), "wakes": Fraction(1451, 8000)}
    party.play("exhaust Ada 3")
    assert round(party["Ada"]["death_chance"], 4) == 0.8493
    for exhaustion, die in ((0, icepool.d20), (3, icepool.d20.lowest(2))):
        for successes, failures in ((a, b) for a in range(3) for b in range(3)):
            party.play(f"set Ada exhaustion={exhaustion} successes={successes} failures={failures}")
            assert chance(party) == fates(die, successes, failures)["dies"]


def test_no_odds_are_shown_that_leave_out_a_condition(party):
    party.play("fight", "hit Ada 20", "condition burning damage=1", "tag Ada burning")
    assert party["Ada"]["death_chance"] is None
    party.play("next")
    assert party["Ada"]["failures"] == 1


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["hit Ada 39"], {"state": "dying"}),
        (["hit Ada 40"], {"status": "dead", "state": None}),
        (["hit Ada 90 knockout=yes"], {"state": "stable"}),
        (["hit Ada 20", "hit Ada 1 crit=yes"], {"failures": 2}),
        (["hit Ada 20", "hit Ada 0"], {"failures": 0}),
        (["hit Ada 20", "temp Ada 5", "hit Ada 2"], {"failures": 1, "temp": 3, "health": 0}),
        (["hit Ada 20", "temp Ada 5", "hit Ada 24"], {"failures": 1, "status": "active"}),
        (["hit Ada 20", "hit Ada 20"], {"status": "dead"}),
        (["hit Ada 20", "stabilize Ada kit=yes", "4", "hit Ada 1"], {"state": "dying", "failures": 1}),
        (["hit Ada 20", "next", "9", "heal Ada 2"], {"state": None, "failures": 0, "health": 2}),
        (["hit Ada 20", *["next", "10"] * 3], {"state": "stable", "successes": 0}),
        (["hit Ada 20", "next", "1", "next", "9"], {"status": "dead"}),
        (["hit Ada 20", "next", "1", "next", "9", "spare Ada"], {"state": "stable", "failures": 0}),
        (["concentrate Ada", "hit Ada 20"], {"concentrating": False}),
        (["concentrate Ada bless", "tag Ada stunned"], {"concentrating": False}),
        (["exhaust Ada 4", "exhaust Ada -1"], {"health": 10, "max_health": 20}),
    ],
)
def test_in_a_fight(party, lines, expected):
    party.play("fight", *lines)
    assert {key: party["Ada"][key] for key in expected} == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["wait 1d"], {"health": 20, "hit_dice": 2, "exhaustion": 0}),
        (["wait 1d sleep=no"], {"health": 3}),
        (["rest long", "hit Ada 4", "wait 20h"], {"health": 16}),
        (["camp party watch=yes", "rest long"], {"health": 3}),
        (["hit Ada 3 knockout=yes", "1", "rest long"], {"health": 1, "hit_dice": 0}),
        (["camp Ada food=none", "wait 5d"], {"exhaustion": 1, "health": 20}),
        (["camp Ada food=none", "wait 7d"], {"exhaustion": 3}),
        (["camp Ada water=none", "wait 1d"], {"exhaustion": 3}),
        (["set Ada exhaustion=0", "camp Ada water=none", "wait 2d"], {"exhaustion": 3}),
        (["set Ada con=3 hit-dice=1", "rest short", "yes", "1"], {"health": 3, "hit_dice": 0}),
        (["alarm 2h", "rest long", "fight", "hit Ada 3", "heal Ada 1", "end", "resume"], {"health": 20}),
    ],
)
def test_in_camp(party, lines, expected):
    party.play("set Ada health=3 hit-dice=0 exhaustion=1", *lines)
    assert {key: party["Ada"][key] for key in expected} == expected


def test_an_npc_dies_at_zero_unless_the_table_rules_otherwise(party):
    party.play(
        "npc Orc x3 health=5", "fight", "hit orc1 5", "hit orc2 5 knockout=yes", "rule npc-at-zero=rules", "hit orc3 5"
    )
    assert [(party[f"Orc {n}"]["status"], party[f"Orc {n}"]["state"]) for n in (1, 2, 3)] == [
        ("dead", None),
        ("active", "stable"),
        ("active", "dying"),
    ]


def test_the_dying_are_up_in_their_turn(party):
    party.play("fight", "initiative Bo 15", "initiative Ada 5", "hit Ada 20", "turn")
    assert (party.status["turn"], party.owed[0]["kind"]) == (["Ada"], "death-save")
    party.play("20")
    assert (party.status["turn"], party["Ada"]["health"]) == (["Ada"], 1)


def test_an_exhausted_healer_has_disadvantage_and_the_best_is_chosen(party):
    party.play("add Cy health=9 medicine=2", "hit Ada 20", "exhaust Bo 1", "stabilize Ada")
    assert party.owed[0]["who"] == "Cy"
    party.play("fail", "stabilize Ada by=Bo")
    assert (party.owed[0]["dice"], party.owed[0]["chance"]) == ("2d20", 0.49)
    party.play("18 7")
    assert "was stabilized with help from Bo" in recap.export(party.table, "markdown", True, False)


def test_concentration_is_against_half_of_what_temporary_hp_took_too(party):
    party.play("temp Ada 30", "concentrate Ada Zyx", "hit Ada 25")
    assert (party.owed[0]["need"], party["Ada"]["health"]) == (10, 20)
    party.play("pass", "npc Mage health=9", "fight", "concentrate Mage Qux")
    seen = "\n".join(players.as_text(players.look(party.table)))
    assert ("concentrating on Zyx" in seen, "Qux" in seen) == (True, False)


def own_card(session, name):
    return str(player.look(session.table, session.character(name), player.without_secrets(session.table.view)).card)


def test_concentration_ends_in_sleep(party):
    party.play("concentrate Ada bless", "wait 2h")
    assert party["Ada"]["concentrating"]
    party.play("wait 1d")
    assert not party["Ada"]["concentrating"]


def test_a_watch_is_judged_by_this_games_night(party):
    party.play("hit Ada 3", "camp party watch=yes")
    assert "too long on watch" in own_card(party, "Ada")
    party.play("camp party watch=no", "add Cy health=9", "add Di health=9")
    assert "each still sleeps long enough" in party.play("camp party watch=yes")


def test_a_condition_is_known_to_its_bearer(party):
    party.play("tag Ada prone")
    assert "Crawls" in own_card(party, "Ada")


def test_an_npc_is_not_asked_about_hit_dice(party):
    party.play("npc Lich health=5/9 hit-dice=3 hidden=yes", "rest short")
    assert party.owed == []


def test_time_stops_before_thirst_kills_and_the_story_says_why(party):
    assert "death comes to Ada" in party.play("exhaust Ada 3", "camp Ada water=none", "wait 2d")
    assert party["Ada"]["status"] == "active"
    party.play("resume")
    assert re.search("exhausted by thirst.*died.*thirst", recap.export(party.table, "markdown", True, False), re.S)


def test_a_blow_to_one_who_is_down_is_no_new_fall(party):
    party.play("fight", "hit Ada 20", "temp Ada 5", "hit Ada 2")
    seen = "\n".join(players.as_text(players.look(party.table)))
    assert (seen.count("goes down"), seen.count("is hit while down")) == (1, 1)


def test_the_dying_can_be_called(party):
    party.play("add Cy health=9", "fight", "initiative Ada 15", "initiative Bo 9", "initiative Cy 5", "hit Cy 9")
    party.play("turn Cy")
    assert (party.status["turn"], party.owed[0]["kind"]) == (["Cy"], "death-save")
    assert "No longer owed: death save" in party.play("heal Cy 1")


def test_the_first_turn_moves_on_once(party):
    party.play("fight", "initiative Ada 15", "initiative Bo 9", "hit Ada 20")
    assert party.play("stabilize Ada kit=yes").count("first turn moves on") == 1


def test_a_bestiary_with_defences_as_phrases(party, tmp_path):
    shade = {
        "name": "Shade",
        "hit_points": 45,
        "hit_dice": "10d8",
        "armor_class": [{"type": "dex", "value": 11}],
        "constitution": 14,
        "damage_resistances": ["acid", "fire", "bludgeoning, piercing, and slashing from nonmagical weapons"],
        "damage_immunities": ["cold"],
        "damage_vulnerabilities": [],
        "actions": [{"name": "Chill", "desc": "+5 to hit, 2d6 cold."}],
    }
    (path := tmp_path / "monsters.json").write_text(json.dumps([shade]))
    import_roster(party.table, path, None, "templates", False, path.read_bytes(), {})
    party.play("npc Shade", "hit Shade 10 type=fire", "hit Shade 10 type=slashing", "hit Shade 10 type=cold")
    sheet = party["Shade"]
    assert [sheet[key] for key in ("health", "ac", "con_save", "max_hit_dice")] == [30, 11, 2, 10]
    assert "nonmagical weapons" in str(sheet["fields"])
    assert "2d6 cold" in sheet["fields"]["actions"]


def imported(session, tmp_path, name, text):
    (path := tmp_path / name).write_text(text, encoding="utf-8")
    import_roster(session.table, path, None, "npcs", False, path.read_bytes(), {})
    return session["Shade"]


@pytest.mark.parametrize(
    ("heads", "cells", "expected"),
    [
        ("Hit Dice", "3d12", {"hit_dice": 3, "hit_die": 12}),
        ("Hit Dice", "2/3 d6", {"hit_dice": 2, "max_hit_dice": 3, "hit_die": 6}),
        ("Hit Die,Hit Dice", "d12,3", {"hit_dice": 3, "hit_die": 12}),
        ("Con,AC", "14 (+2),18 (20 w/ shield)", {"con": 14, "ac": 18}),
        ("Con", "8 CON", {"con": 8}),
    ],
)
def test_a_sheets_cells_as_players_write_them(party, tmp_path, heads, cells, expected):
    sheet = imported(party, tmp_path, "party.csv", f"Name,HP,{heads}\nShade,9,{cells}\n")
    assert {key: sheet[key] for key in expected} == expected


def test_a_modifier_is_not_taken_for_the_score(party, tmp_path):
    with pytest.raises(Refusal, match="has a sign"):
        imported(party, tmp_path, "party.csv", "Name,HP,Con\nShade,9,+2\n")


@pytest.mark.parametrize(
    "more",
    [
        {"constitution_save": 6, "damage_immunities": "poison"},
        {
            "proficiencies": [{"value": 6, "proficiency": {"index": "x", "name": "Saving Throw: CON"}}],
            "damage_immunities": ["poison"],
        },
        {
            "type": {"name": "Undead", "key": "undead"},
            "saving_throws": {"constitution": 6},
            "resistances_and_immunities": {"damage_immunities": [{"name": "Poison", "key": "poison"}]},
        },
    ],
)
def test_saves_and_defences_in_other_layouts(party, tmp_path, more):
    sheet = imported(party, tmp_path, "monsters.json", json.dumps([{"name": "Shade", "hit_points": 9} | more]))
    assert (sheet["con_save"], sheet["immune"]) == (6, ["poison"])


def test_a_poisoned_healer_has_disadvantage(start):
    session = start("srd-5", "add Ada health=12", "add Bo health=20 medicine=3", "tag Bo poisoned", "hit Ada 12")
    session.play("stabilize Ada by=Bo")
    assert (session.status["owed"][0]["dice"], session.status["owed"][0]["chance"]) == ("2d20", 0.49)


def test_an_armor_class_that_was_never_given_is_not_shown_as_0(start):
    view = start("srd-5", "add Ada health=12").table.view
    assert [cell.text for cell in view.rules.display.cells(view, view[1])] == ["12/12", "-", "-"]
