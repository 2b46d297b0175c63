"""Mending the past by keys."""

import pytest


@pytest.fixture
def screen(duo, show):
    """Oda took a blow five steps ago that was meant for Tam."""
    duo.play("fight", "hit Oda 4 an axe", "next", "note one", "next", "note two", "next")
    return show(duo)


def test_a_wrong_blow_five_steps_ago_is_mended_in_nine_keys_with_the_outcome_shown_first(screen):
    assert "▸ 4 hit Oda 4 an axe" in screen.type("!kkkkk")
    assert "t target  a amount" in screen.text
    assert "⏎ Oda 6 → 10, Tam 9 → 5; nobody's fate changes." in screen.type("tt")
    assert screen["Oda"].health == 6
    assert "Tam takes 4: Health 9 → 5 (an axe)" in screen.type("<enter>")
    screen.type("u")
    assert (screen["Oda"].health, screen["Tam"].health) == (6, 9)


@pytest.mark.parametrize(
    ("keys", "healths"),
    [
        ("a1 + 1<enter>", (8, 9)),
        ("t2<enter>", (10, 5)),
        ("x<enter>", (10, 9)),
        ("<enter><ctrl+u>hit all 1<enter>", (9, 8)),
    ],
)
def test_its_amount_its_target_or_its_line_is_changed_or_it_is_omitted(screen, keys, healths):
    screen.type("!kkkkk" + keys)
    assert (screen["Oda"].health, screen["Tam"].health, screen.ui.prompt) == (*healths, None)


def test_a_death_is_the_first_thing_previewed(screen):
    assert "⏎ Oda now DIES" in screen.type("!kkkkka40")


def test_a_new_roll_is_answered_at_once_and_the_rest_is_played(screen):
    assert "5 to replay" in screen.type("!kkkkka11<enter>")
    assert "Round 4" in screen.type("4<enter>")


def test_a_bad_value_is_asked_for_again(screen):
    assert "Nobody is named zed" in screen.type("!kkkkktzed<enter>")
    screen.type("<ctrl+u>tam<enter>")
    assert screen["Tam"].health == 5


def test_a_long_fix_shows_its_outcome_on_the_first_enter_and_is_made_on_the_second(duo, show):
    duo.play("hit Oda 1", *["note a crow"] * 50)
    screen = show(duo)
    assert "Oda 9 → 10" in screen.type("!<home>jjx<enter>")
    assert screen["Oda"].health == 9
    screen.type("<enter>")
    assert screen["Oda"].health == 10


def test_a_branch_is_in_the_same_list_and_a_routine_undo_does_not_speak_of_it(screen):
    screen.type("uuuuuuh1<enter>")
    assert "branch" not in screen.text
    assert "▸ Branch 1" in screen.type("!j")
    screen.type("<enter>")
    assert screen["Oda"].health == 6


def test_the_list_strikes_the_entry_of_a_step(duo, show):
    duo.play("note @Oda a limp", "hit Tam 1")
    assert "struck from Oda's chronicle" in show(duo).type("!ks<enter>")


@pytest.mark.parametrize("keys", ["!box<enter>", "!oops<enter>", "!xenon<enter>"])
def test_a_word_typed_at_the_list_mends_nothing(screen, keys):
    screen.type("uh1<enter>")
    place = screen.ui.table.place
    screen.type(keys)
    assert screen.ui.table.place == place


def test_a_fix_is_refused_if_another_window_has_moved_on(screen, duo):
    screen.type("!x")
    duo.play("note three")
    assert "Another window" in screen.type("<enter>")


def test_a_typed_fix_is_previewed_too(screen):
    assert "⏎ Oda 6 → 10, Tam 9 → 5" in screen.type(":fix 4 hit Tam 4")


def test_a_long_typed_fix_waits_for_a_second_enter(duo, show):
    duo.play("hit Oda 1", *["note a crow"] * 50)
    screen = show(duo)
    assert "Oda 9 → 10" in screen.type(":omit 3<enter>")
    assert screen["Oda"].health == 9
    screen.type("<enter>")
    assert screen["Oda"].health == 10


def test_digits_go_to_the_step_of_that_number(duo, show):
    duo.play(*["note a crow"] * 50)
    screen = show(duo)
    assert "Mend step 12 " in screen.type("!12")
    assert "Mend step 7 " in screen.type("7")
