from pathlib import Path

import pytest

BIG_FIGHT = Path(__file__).with_name("big_fight.txt").read_text(encoding="utf-8").splitlines()
HEROES = ("Oda", "Tamsin", "Hrolf", "Isaude", "Wick", "Branna")


@pytest.fixture
def fight(start):
    return start("steel-age", *BIG_FIGHT)


def rows_with(screen, text):
    return [row for row in screen.rows if text in row]


def test_all_fifteen_are_on_one_small_screen(fight, show):
    screen = show(fight)
    assert all(rows_with(screen, f"◆ {name}") for name in HEROES)
    for text in ("Tamsin is up, Hrolf next", "x4: 1 3 4 6", "Raider 5", "Hound 2", "Chief", "2 fallen: Hound 1"):
        assert text in screen.text


@pytest.mark.parametrize("size", [(80, 24), (100, 30), (120, 40), (60, 20)])
def test_what_threatens_the_party_stays_whole_wherever_the_selection_is(fight, show, size):
    fight.play("npc Bat x25 health=2d20 toughness=4 initiative=1d20", "fatigue Oda 8")
    screen = show(fight, size)
    for keys in ("<", "j" * 12, ">"):
        shown = " ".join(screen.type(keys).replace("│", " ").split())
        assert [text for text in ("BLEEDING 1 round", "0% to save", "80% to kill", "DIES") if text not in shown] == []
        assert rows_with(screen, "▸")


def test_a_harmless_tag_takes_no_line_from_a_hero_under_threat(fight, show):
    fight.play("condition burning damage=2", "tag party burning", 'tag party "Blessed by the river god of the ford" 9r')
    fight.play("hit raider1 1", "hit raider3 2", "turn", "turn")
    screen = show(fight)
    assert all(rows_with(screen, f"◆ {name}") for name in HEROES)
    assert (sum("burning" in row for row in rows_with(screen, "│")), "Chief" in rows_with(screen, "»")[0]) == (6, True)


def test_a_crowded_small_screen_has_the_whole_forecast_and_several_entries_of_the_log(fight, show):
    screen = show(fight)
    for text in ("Oda: Fatigue 1, Finish next round", "Isaude: venom Tick", "Raider 5: Fatigue 3", "1 down: no death"):
        assert text in screen.text
    assert len(rows_with(screen, " R3  ")) >= 3


def test_a_poison_that_can_kill_is_named_with_its_chance(fight, show):
    assert "Serpent Venom 80% to kill, Noxious" in show(fight).text


def test_one_of_the_fallen_has_a_row_while_selected(fight, show):
    screen = show(fight)
    screen.type("/hound1<enter>")
    assert "BLEEDING 3 rounds" in rows_with(screen, "▸")[0]
    assert "1 fallen: Raider 2 dead" in screen.text


def test_passing_the_turn_moves_the_marker_and_not_the_selection(fight, show):
    screen = show(fight)
    screen.type("/raider5<enter><pause>..")
    assert ("Chief" in rows_with(screen, "»")[0], screen.selected) == (True, "Raider 5")
    screen.type("/isa<enter><pause> .")
    assert "Isaude is up" in screen.text


def test_the_infirmary_lists_no_enemy_who_stands_and_offers_medicine(fight, show):
    screen = show(fight)
    screen.type("/chief<enter><tab>")
    assert [name for name in ("Chief", "Raider", "Hound 2") if rows_with(screen, f"│  {name}")] == []
    screen.type("<shift+tab>")
    assert screen.selected == "Chief"
    assert "S interrupt" in screen.type("<tab>/oda<enter>").splitlines()[-2]


def test_a_large_screen_has_the_selected_ones_card_once(fight, show):
    screen = show(fight, (160, 48))
    screen.type("/oda<enter>")
    assert all(text in screen.text for text in ("Toughness 9", "Lasting harm", "Day 2 08:00: Wound-Rot onset"))
    assert screen.text.count("╭ Oda ") == 1
    assert len(screen.rows) - screen.rows.index(rows_with(screen, "╭ Log")[0]) < 16
