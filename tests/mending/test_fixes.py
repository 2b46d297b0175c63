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
    assert fight.play("fix -1 hit Tam 30").startswith("Oda now LIVES and Tam now DIES; ")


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


def test_a_changed_template_limits_how_far_a_fix_reaches(duo):
    duo.play("template Oda Thug", "hit Oda 1", "npc Thug", "hit Oda 2", "template Tam Thug")
    assert "reach back to step 5" in duo.refused("omit 3")
    duo.play("omit 5")
    assert duo["Oda"]["health"] == 9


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
