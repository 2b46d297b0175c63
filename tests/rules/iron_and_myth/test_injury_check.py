from itertools import product

import pytest


def kinds(session):
    return [item["kind"] for item in session.owed]


@pytest.mark.parametrize(("overflow", "tn"), [(0, 10), (1, 14), (2, 14), (3, 14), (4, 16), (50, 16)])
def test_overflow_after_armor_sets_the_tn(wren, overflow, tn):
    session = wren(f"hit Wren {3 + 2 + overflow}", health=3, armor=2)
    assert (session["Wren"]["health"], session["Wren"]["exposed"]) == (0, True)
    assert (kinds(session), session.owed[0]["need"]) == (["injury-check"], tn)


def test_damage_that_leaves_hp_calls_for_no_check(wren):
    session = wren("hit Wren 21", armor=2)
    assert (session["Wren"]["health"], session["Wren"]["exposed"], session.owed) == (1, False, [])


def test_at_zero_all_damage_is_overflow_counted_hit_by_hit(wren):
    session = wren("hit Wren 4", "pass", "hit Wren 4", health=0, armor=1)
    assert session.owed[0]["need"] == 14


@pytest.mark.parametrize("damage", [0, 1, 2])
def test_no_damage_at_zero_is_no_check(wren, damage):
    assert wren(f"hit Wren {damage}", health=0, armor=2).owed == []


def test_armor_on_the_line_replaces_their_own_for_that_blow(wren):
    hero = wren("hit Wren 5 armor=0", "hit Wren 5 armor=4", armor=2)["Wren"]
    assert (hero["health"], hero["armor"]) == (14, 2)


@pytest.mark.parametrize(
    ("dice", "outcome", "health", "injuries"),
    [
        ("7 7", "Critical Success", 3, 0),
        ("5 9", "Success", 0, 0),
        ("=14", "Success", 0, 0),
        ("=20", "Critical Success", 3, 0),
        ("pass", "Success", 0, 0),
        ("4 9", "Failure", 0, 1),
        ("6 6", "Failure", 0, 1),
        ("fail", "Failure", 0, 1),
        ("1 1", "Fumble", 0, 2),
        ("=2", "Fumble", 0, 2),
    ],
)
def test_each_result_of_the_check(wren, dice, outcome, health, injuries):
    session = wren("hit Wren 6", con=10, str=12, health=3)
    assert f". {outcome}," in session.play(dice)
    session.play(*["str"] * injuries)
    assert (session["Wren"]["health"], session["Wren"]["str"], session.owed) == (health, 12 - 2 * injuries, [])


def test_a_critical_at_zero_stays_at_zero_and_stamina_stays_spent(wren):
    hero = wren("hit Wren 1", "yes", "2 8 8", health=0, stamina=2)["Wren"]
    assert (hero["health"], hero["stamina"]) == (0, 1)


@pytest.mark.parametrize("answer", ["12", "11 3", "3 4 5"])
def test_each_die_must_be_typed(wren, answer):
    assert "Type" in wren("hazard Wren").refused(answer)


def test_stamina_is_asked_first_and_buys_one_boon(wren):
    session = wren("hit Wren 22", stamina=3)
    assert kinds(session) == ["brace"]
    assert "28% to pass; with Stamina, 53% to pass" in session.log[-1]
    session.refused("5 9")
    assert "Stamina before the roll" in session.refused("roll")
    session.play("yes")
    assert (kinds(session), session.owed[0]["dice"], session["Wren"]["stamina"]) == (["injury-check"], "3d10", 2)


def test_declining_keeps_the_stamina(wren):
    session = wren("hazard Wren", "no", stamina=1)
    assert (session.owed[0]["dice"], session["Wren"]["stamina"]) == ("2d10", 1)


def test_the_last_stamina_is_not_offered_twice(wren):
    session = wren("hazard Wren", "hazard Wren", "yes", "pass", stamina=1)
    assert (kinds(session), session.owed[0]["dice"]) == (["injury-check"], "2d10")


@pytest.mark.parametrize(("con", "tn"), list(product((8, 10, 12), (10, 14, 16))))
@pytest.mark.parametrize(
    ("agi", "brace", "count", "kept"),
    [(10, "no", 2, slice(2)), (10, "yes", 3, slice(1, 3)), (6, "no", 3, slice(2)), (6, "yes", 2, slice(2))],
    ids=["plain", "boon", "wounded", "cancelled"],
)
def test_the_odds_are_those_of_counting_every_throw(wren, con, tn, agi, brace, count, kept):
    session = wren(f"hazard Wren tn={tn}", brace, con=con, agi=agi, stamina=1)
    passes = [sum(sorted(faces)[kept]) >= tn for faces in product(range(1, con + 1), repeat=count)]
    assert session.owed[0]["dice"] == f"{count}d{con}"
    assert session.owed[0]["chance"] == pytest.approx(sum(passes) / len(passes), abs=1e-4)


@pytest.mark.parametrize(
    ("option", "dice", "outcome"),
    [
        ("boons=1", "1 1 9", "Success"),
        ("boons=1", "6 9 6", "Success"),
        ("boons=1", "1 1 1", "Fumble"),
        ("banes=1", "1 1 9", "Fumble"),
        ("banes=1", "6 9 6", "Critical Success"),
        ("boons=2 banes=2", "4 6", "Success"),
        ("boons=2", "1 2 5 5", "Critical Success"),
    ],
)
def test_only_the_kept_dice_count(wren, option, dice, outcome):
    assert f". {outcome}," in wren(f"hazard Wren {option}").play(dice)


def test_a_boon_can_be_a_number_instead(wren):
    session = wren("rule boon=2", "hit Wren 21", "yes", stamina=1)
    assert (session.owed[0]["dice"], session.owed[0]["need"]) == ("2d10", 12)
    assert "Critical Success" in session.play("6 6")


def test_a_hazard_is_tn_10_and_leaves_hp_alone(wren):
    session = wren("hazard Wren", health=9)
    assert session.owed[0]["need"] == 10
    session.play("6 6", "hazard Wren", "4 6", "hazard Wren", "2 3", "str")
    assert (session["Wren"]["health"], session["Wren"]["str"]) == (9, 8)


def test_a_bare_number_is_not_taken_for_a_hazards_cause(wren):
    assert "tn=14" in wren().refused("hazard Wren 14")


@pytest.mark.parametrize(
    ("con", "tn", "warning"),
    [(6, 14, "can't make TN 14, even with Stamina"), (6, 16, "can't make TN 16"), (8, 16, "Only 8 and 8")],
)
def test_a_hopeless_check_is_called_so_before_stamina_is_spent(wren, con, tn, warning):
    brace = wren(f"hazard Wren tn={tn}", con=con, stamina=1).owed[0]
    assert brace["kind"] == "brace"
    assert warning in brace["text"]


@pytest.mark.parametrize(
    ("lor", "deadly", "told"),
    [
        (10, False, "2 no (64% to pass)"),
        (8, True, "A Fumble kills if its first Injury takes LOR to d6. 1 yes (a Boon: 85% to pass, <1% to die)"),
        (6, True, "(cancels the Bane: 64% to pass, 36% to die), 2 no (38% to pass, 62% to die)"),
    ],
)
def test_any_risk_of_death_is_told_before_stamina_and_before_the_dice(wren, lor, deadly, told):
    session = wren("hazard Wren", lor=lor, stamina=1)
    assert told in session.owed[0]["text"]
    assert session.owed[0]["deadly"] is deadly
    session.play("yes")
    assert session.owed[0]["deadly"] is deadly


def test_an_injury_still_to_be_chosen_counts_toward_the_risk(wren):
    session = wren("hazard Wren", "fail", "hazard Wren")
    assert kinds(session) == ["injury", "injury-check"]
    assert session.owed[1]["deadly"]


def test_automatic_dice_never_make_a_players_death_roll_unseen(wren):
    session = wren("rule party-dice=auto", "hazard Wren", lor=6)
    assert kinds(session) == ["injury-check"]
    assert "Wren, Injury Check:" in session.play("roll")


@pytest.mark.parametrize(("fields", "lines"), [({}, []), ({"lor": 6, "stamina": 1}, ["no"])])
def test_automatic_dice_roll_what_is_safe_or_has_been_seen(wren, fields, lines):
    assert "Wren, Injury Check:" in wren("rule party-dice=auto", **fields).play("hazard Wren", *lines)


def test_an_npcs_check_is_rolled_at_once_or_skipped_by_the_setting(wren):
    session = wren("npc Ghoul x2 str=8 agi=8 con=8 lor=8 pre=8")
    assert "Ghoul 1, Injury Check:" in session.play("hit ghoul1 16")
    session.play("rule npc-at-zero=dead", "hit ghoul2,Wren 20")
    assert (session["Ghoul 2"]["status"], session["Wren"]["status"]) == ("dead", "active")
