"""fix and omit: what is played again, on which dice, and what is reported."""

import pytest

from aftermath.reports import players, recap
from aftermath.rosters.importing import import_roster


@pytest.fixture
def fight(duo):
    """Steps 1 to 3."""
    duo.play("fight")
    return duo


def test_a_fix_says_who_ends_up_different(fight):
    fight.play("hit Oda 4", "next", "note a crow")
    assert fight.play("fix 4 hit Tam 4").startswith("Oda 6 → 10, Tam 9 → 5; nobody's fate changes.")
    assert fight.play("steps 3").splitlines() == ["4  hit Tam 4", "5  next", "6  note a crow"]


def test_a_death_that_appears_or_disappears_is_said_first(fight):
    fight.play("hit Tam 1", "hit Oda 30")
    assert fight.play("fix -1 hit Tam 30").startswith("Tam now DIES; Oda now LIVES; ")


def test_the_npcs_keep_their_dice_whoever_now_rolls_before_them(fight):
    fight.play("npc Rat x12 health=1 toughness=7", "hit rat1 0", "hit rat2,rat3,rat4,rat5,rat6,rat7,rat8,rat9 1")
    fates = [fight[f"Rat {number}"]["status"] for number in range(2, 10)]
    assert len(set(fates)) == 2
    assert "Newly rolled: Rat 1's trauma and Rat 12's trauma" in fight.play("fix -2 hit rat1,rat12 1")
    fight.play("fix -1 hit rat9,rat8,rat7,rat6,rat5,rat4,rat3,rat2 1")
    assert [fight[f"Rat {number}"]["status"] for number in range(2, 10)] == fates


def test_a_rehearsal_shows_the_dice_that_the_fix_then_gets(fight):
    fight.play("npc Rat x12 health=1 toughness=7", "hit Oda 1")
    before = fight.records
    rehearsed = fight.table.rehearse("fix -1 hit npcs 1").lines
    assert (fight.records, fight.play("branches")[:18]) == (before, "There is no branch")
    assert fight.play("fix -1 hit npcs 1").splitlines() == rehearsed


def test_typed_dice_stay_with_their_line(fight):
    fight.play("hit Oda 1d4", "roll 10d100", "roll 10d100")
    taken, last = 10 - fight["Oda"]["health"], fight.log[-1]
    fight.play("fix 4 hit Tam 1d4", "omit 5")
    assert (fight["Tam"]["health"], fight.table.file.log.tail(1)[0].text) == (9 - taken, last)


def test_answers_go_by_character_and_not_by_order(fight):
    fight.play("hit Oda,Tam 11", "answer Tam 12", "2")
    fight.play("fix 4 hit Tam,Oda 11")
    assert (fight["Oda"]["status"], fight["Tam"]["status"], fight.owed) == ("active", "dead", [])


def test_an_answer_can_be_fixed_by_itself(fight):
    fight.play("hit Oda,Tam 11", "answer Tam 12", "2")
    assert fight.play("fix 5 3").startswith("Tam now LIVES")


def test_what_is_dropped_or_left_out_is_reported(fight):
    fight.play("hit Oda 11", "4", "stabilize Oda")
    told = fight.play("omit 4")
    assert "Left out step 6 (stabilize Oda): Oda is not bleeding out" in told
    assert "no longer needed: the answer of step 5 (answer Oda 4)" in told


def test_an_answer_that_comes_too_early_waits_for_its_roll(fight):
    fight.play("set Oda health=0", "stabilize Oda", "next", "12", "next")
    fight.play("omit 6")
    assert (fight["Oda"]["state"], fight.status["round"], fight.owed) == ("stabilized", 2, [])


@pytest.fixture
def waiting(fight):
    fight.play("hit Oda 1", "next", "hit Tam 2")
    fight.before = fight.records
    assert "Newly owed: Oda, Trauma Check.\n2 later steps" in fight.play("fix 4 hit Oda 11")
    fight.reopen()
    return fight


def test_the_later_steps_wait_for_a_new_roll_through_other_steps(waiting):
    waiting.play("note a crow")
    assert (waiting.status["steps_waiting"], waiting["Tam"]["health"]) == (2, 9)
    assert "still has 2 steps" in waiting.refused("omit 1")
    assert "Oda now DIES" in waiting.play("12")
    assert (waiting.status["steps_waiting"], waiting["Tam"]["health"]) == (0, 7)


def test_undo_takes_back_the_answer_and_then_the_fix(waiting):
    waiting.play("12", "undo", "4")
    assert (waiting["Oda"]["state"], waiting["Tam"]["health"]) == ("bleeding", 7)
    waiting.play("undo 2")
    assert waiting.records == waiting.before


def test_stop_drops_the_steps_that_wait(waiting):
    waiting.play("stop", "4")
    assert (waiting["Tam"]["health"], waiting.status["round"]) == (9, 1)


def test_later_lines_follow_a_character_whose_name_or_number_has_changed(duo):
    duo.play("npc Rat health=9 toughness=7", "npc Wolf health=9 toughness=7", "hit Wolf 2", "hit Tam 1", "hit rat* 1")
    duo.play("fix 3 npc Rat x3 health=9 toughness=7", "fix 2 add Tamsin health=9 toughness=7")
    assert [duo[name]["health"] for name in ("Wolf", "Tamsin", "Rat 3")] == [7, 8, 8]
    assert "Wolf never comes" in duo.play("omit 4")


def test_a_strike_follows_its_entry(duo):
    duo.play("note @Tam first", "note @Oda false", "note @Oda true", "strike 4", "omit 3")
    assert ("false" in duo.history("Oda"), "true" in duo.history("Oda")) == (False, True)


def test_an_import_is_played_again(duo, tmp_path):
    (tmp_path / "rats.csv").write_text("Monster,Count,HP,Toughness\nRat,2,2d6,5\n", encoding="utf-8")
    duo.play("hit Oda 1")
    import_roster(duo.table, tmp_path / "rats.csv")
    rats = [duo["Rat 1"], duo["Rat 2"]]
    duo.play("omit 3")
    assert [duo["Rat 1"], duo["Rat 2"]] == rats


def test_a_step_keeps_the_template_that_it_used(duo):
    duo.play("template Oda Thug", "hit Oda 1", "npc Thug", "hit Oda 2", "template Tam Thug", "omit 3")
    assert (duo["Oda"]["health"], duo["Thug"]["health"]) == (8, 10)
    duo.play("fix 3 npc Thug")
    assert duo["Thug"]["health"] == 9


@pytest.mark.parametrize(
    "line", ["fix 0 next", "fix 9 next", "omit -9", "fix 3 undo", "fix 3 rule", "fix 3", "fix 1 hit Oda 1"]
)
def test_a_fix_that_makes_no_sense_is_refused(fight, line):
    assert fight.refused(line)
    assert fight.play("branches").startswith("There is no branch")


def test_every_telling_has_only_the_mended_story(fight):
    fight.play("hit Oda 30 a falling star", "fix -1 hit Tam 1")
    tellings = [fight.history("Oda"), recap.export(fight.table, "markdown"), *players.look(fight.table).news]
    assert not [text for text in tellings if "star" in text or "dies" in text.casefold()]


def test_mended_steps_stay_in_their_evening(duo):
    duo.play("note last week", "hit Oda 1")
    now = duo.table.now()
    duo.table.now = lambda: now + 7 * 86400
    duo.play("note tonight", "fix 3 note long ago")
    evening = recap.export(duo.table, "markdown", evening=True)
    assert ("tonight" in evening, "long ago" in evening) == (True, False)


def test_an_owed_id_is_never_used_twice(duo):
    duo.play("hit Oda 12", "undo")
    duo.reopen()
    duo.play("hit Tam 10")
    assert "not owed" in duo.refused("settle 1 11")
    duo.play("fix -1 hit Oda 11")
    assert [item["id"] for item in duo.owed] == [3]


def test_a_new_blow_during_a_fix_asks_for_its_own_roll(duo):
    duo.play("hit Oda 12", "6 6", "fix 3 hit Tam 11", "hit Oda 11")
    assert (duo["Oda"]["status"], [item["who"] for item in duo.owed]) == ("active", ["Oda", "Tam"])
    duo.play("2", "2")
    assert (duo["Oda"]["state"], duo.owed) == ("bleeding", [])


def test_a_line_that_has_nothing_to_do_with_the_fix_gets_only_a_reminder(waiting):
    assert waiting.play("note a crow").splitlines()[1:] == [
        "2 later steps will be played once what is owed is answered."
    ]


def test_a_roll_that_can_kill_is_said_in_place_of_a_verdict(duo):
    duo.play("hit Oda 12", "6 6")
    assert duo.play("fix 3 hit Tam 11").startswith("Oda now LIVES; Tam may DIE; Oda 0 → 10; Tam 9 → 0")


def test_nobody_is_said_to_live_while_time_has_yet_to_reach_their_death(duo):
    duo.play("rule sleep-clears-lingering=0", "npc Mule health=1 toughness=2", "expose Mule wound-rot")
    duo.play("note x", "days 20")
    assert duo["Mule"]["status"] == "dead"
    told = duo.play("fix 6 expose Tam wound-rot")
    assert ("LIVES" in told, "ime stops at" in told) == (False, True)


def test_a_step_fixed_back_gets_its_old_dice(fight):
    fight.play("npc Rat x12 health=6 toughness=7", "hit npcs 7")
    fates = [each["status"] for each in fight.status["characters"]]
    fight.play("fix -1 hit npcs 1")
    assert "Newly rolled" not in fight.play("fix -1 hit npcs 7")
    assert [each["status"] for each in fight.status["characters"]] == fates


def test_those_who_change_alike_are_told_together(fight):
    fight.play("npc Rat x6 health=6 toughness=7", "hit npcs 1")
    assert fight.play("fix -1 hit npcs 2").startswith("Rat 1, Rat 2 and 4 more: 5 → 4; nobody's fate changes.")


@pytest.mark.parametrize(
    "old,new,told",
    [
        ("tag Tam cursed 3d", "tag Tam cursed 5d", "now cursed 5d"),
        ("burden Tam debt forty marks", "note nothing owed", "a change under Burdens"),
        ("kill Tam a fall", "kill Tam a wolf", "now dead of a wolf"),
    ],
)
def test_a_change_that_the_row_does_not_show_is_told(duo, old, new, told):
    duo.play(old)
    assert told in duo.play(f"fix -1 {new}").splitlines()[0]


def test_a_branch_is_listed_with_the_step_at_which_it_parts(fight):
    fight.play("hit Oda 1", "next", "fix 4 hit Tam 1", "fix 4 hit Tam 2")
    assert [text.split("  ")[1].split(", to")[0] for text in fight.table.branches(slice(None)).values()] == [
        "2 steps from 4 (hit Tam 1)",
        "2 steps from 4 (hit Oda 1)",
    ]


def test_an_answer_is_credited_to_whoever_gave_it_while_a_fix_waits(duo):
    def by_player(dice):
        duo.table.answer_for("Oda", duo.table.view.campaign.owed[0], dice)

    duo.play("hit Oda 1", "hit Tam 1", "note later", "fix 3 hit Oda 11")
    by_player("3")
    assert [step.author for step in duo.table.past.steps(4)] == ["gm", "Oda's player", "gm", "gm"]
    duo.play("fix 5 hit Tam 10")
    duo.play("3")
    assert [step.author for step in duo.table.past.steps(4)] == ["Oda's player", "gm", "gm", "gm"]


def test_a_rehearsal_says_by_a_flag_that_someone_dies_or_may(duo):
    duo.play("add DIE health=9 toughness=7", "hit Oda 1")
    graves = [duo.table.rehearse(f"fix -1 {line}").grave for line in ("hit DIE 1", "hit Oda 11", "kill Oda")]
    assert graves == [False, True, True]


@pytest.mark.parametrize(
    ("line", "mended", "told"),
    [
        ("fatigue Oda +1", "fatigue Oda +2", "Oda (fatigue 1 → 2)"),
        ("camp Oda food=2d", "camp Oda food=3d", "Oda (food 2d → 3d)"),
        ("kill Oda gout", "kill Oda mumps", "Oda (now dead of mumps, no longer dead of gout)"),
        ("tag Oda cursed", "tag Oda blessed", "Oda (now blessed, no longer cursed)"),
        ("contact Oda Wick trusted", "contact Oda Bram trusted", "Oda (a change under Contacts)"),
    ],
)
def test_a_difference_is_told_from_data_and_quotes_no_page(duo, line, mended, told):
    duo.play(line)
    assert duo.play(f"fix -1 {mended}").startswith(f"{told}; nobody's fate changes.")


def test_a_fix_can_stop_at_one_question_for_several_npcs(start):
    session = start("praxis", "npc Rat x2 health=3 fortitude=1", "bleed npcs", "hit npcs 9", "note Later")
    assert "Newly owed: Rat 1 and Rat 2 are down" in session.play("fix -1 wait 1h")
