import pytest
from rich.cells import cell_len

from aftermath.tui.terminal.app import Aftermath


def test_a_first_run_leads_to_the_first_round(show):
    screen = show(Aftermath.choose_campaign)
    assert "A new campaign" in screen.text
    assert "Press c a to add your first character" in screen.type("<enter>Reed<enter><enter>")
    assert "f f starts a fight" in screen.type("caOda<enter>10<enter>8<enter><enter><enter><enter>")
    assert "n ends the round" in screen.type("ff<enter>")
    assert "Round 2" in screen.type("n")


def test_damage_is_three_keys_and_the_prompt_previews_it(duo, show):
    screen = show(duo)
    assert "Oda takes 7: Health 10 → 3" in screen.type("d7")
    assert screen["Oda"].health == 10
    screen.type("<enter>")
    assert screen["Oda"].health == 3


def test_the_preview_of_an_answer_warns_of_death(duo, show):
    screen = show(duo)
    assert "Dice need 6 or less (42%). IT CAN KILL." in screen.type("d12<enter>")
    assert "Oda DIES" in screen.type("11")
    assert "DIES" not in screen.type("<backspace> 1")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("dfive<enter>", "five won't do"),
        ("d10<enter>13<enter>", "can't show 13"),
        (":hit x 1<enter>", "Nobody is named x"),
        ("n", "fight (f f)"),
        ("D", "D does nothing here, but d is hit"),
    ],
)
def test_a_slip_gets_one_line(duo, show, keys, message):
    screen = show(duo)
    assert message in screen.type(keys)
    screen.type("<escape>j")
    assert screen.selected == "Tam"


def test_a_corrected_typo_goes_to_its_prompt_and_not_to_the_owed_roll(duo, show):
    duo.play("hit Tam 10")
    screen = show(duo)
    screen.type("d9o<enter>9<enter>")
    assert (screen["Oda"].health, screen.ui.shown.kind) == (1, "trauma")


def test_the_word_pass_rules_the_check_and_poisons_nobody(duo, show):
    duo.play("hit Oda 10")
    assert "ruling" in show(duo).type("pass<enter>")


def test_the_roll_being_answered_stays_on_show(duo, show):
    duo.play("hit Oda 10")
    screen = show(duo)
    screen.type("1")
    duo.play("hit Tam 10")
    screen.act(screen.app.scene.poll)
    assert "Owed 2/2  Oda" in screen.text


def test_a_choice_that_begins_like_quit_is_still_a_choice(start, show):
    lines = ("add W vigor=9 morale=9 smithing=6", "craft W Helm skill=smithing scale=major", "work W", "11")
    screen = show(start("heroes-bane", *lines))
    screen.type("quality<enter>")
    assert (screen.left, screen.ui.shown) == (False, None)


def test_a_slip_in_a_longer_prompt_keeps_the_earlier_answers(duo, show):
    screen = show(duo)
    screen.type("caWick<enter>9<enter>tough<enter>7<enter><enter><enter>1 3<enter>")
    assert (screen.selected, screen["Wick"].toughness, screen["Wick"].kits) == ("Wick", 7, ["healer", "surgeon"])


def test_marks_take_the_blow_and_then_clear(duo, show):
    screen = show(duo)
    assert "hit Oda and Tam" in screen.type(" j d")
    screen.type("2<enter>d1<enter>")
    assert (screen["Oda"].health, screen["Tam"].health) == (8, 6)


def test_owed_rolls_are_answered_in_any_order(duo, show):
    duo.play("add Isa health=9 toughness=9", "hit party 10")
    screen = show(duo)
    screen.type("oo12<enter>jf-<enter>f+<enter>")
    assert [screen[name].status for name in ("Oda", "Tam", "Isa")] == ["active", "dead", "dead"]


def test_the_selection_stays_on_the_dead_in_a_crowd(duo, show):
    duo.play("npc Raider x58 health=6 toughness=6", "fight")
    screen = show(duo)
    assert "▸ Raider 40" in screen.type("/r40<enter>d30<enter>")
    assert screen["Raider 40"].status == "dead"
    assert "▸ Raider 41" in screen.type("ff<enter>")
    assert "▸ Raider 58" in screen.type("<end>")


def test_names_show_as_typed_in_aligned_columns(start, show):
    names = ["[/]", "Bob [dead]", "Ælin", "D'Arcy", "李"]
    screen = show(start("steel-age", *(f'add "{name}" health=10 toughness=8' for name in names)))
    rows = screen.rows[3:8]
    assert [name in row for name, row in zip(names, rows, strict=True)] == [True] * 5
    assert len({cell_len(row[: row.index("10/10")]) for row in rows}) == 1


def test_s_stabilizes_with_the_best_healer_and_then_interrupts(duo, show):
    duo.play("set Oda health=0")
    screen = show(duo)
    assert "98% to save" in screen.text
    assert "8 clean" in screen.type("S<enter>")
    assert "stabilizing Oda" in screen.type("<enter>")
    assert "interrupted" in screen.type("S")


def test_ending_a_fight_offers_to_leave_bleeding_npcs(duo, show):
    duo.play("npc Rat health=0/4 toughness=9", "fight")
    screen = show(duo)
    assert "Medical Round 1" in screen.type("ff2<enter>")
    assert "No rounds" in screen.type("uff<enter>")


def test_editing_shows_the_sheet_and_takes_one_change_by_number_or_several_by_name(duo, show):
    screen = show(duo)
    assert "health (10/10)" in screen.type("ce")
    screen.type("1<enter>4<enter>ceage=30 fatigue=2<enter>")
    assert (screen["Oda"].health, screen["Oda"].age) == (4, 30)
    assert "Undid: Oda is corrected" in screen.type("u")


def test_a_plain_night_is_four_keys_and_its_conditions_a_few_more(duo, show):
    duo.play("set party health=3")
    screen = show(duo)
    assert "Day 2 06:00" in screen.type("td<enter><enter>")
    screen.type("td<enter>3<enter>2<enter><enter>")
    assert (screen["Oda"].health, screen["Tam"].health) == (5, 4)


def test_a_setting_takes_its_word_without_firing_hotkeys(duo, show):
    duo.play("fatigue Oda 3")
    screen = show(duo)
    screen.type("td<enter><enter>all<enter>")
    assert screen["Oda"].fatigue == 0


def test_the_line_has_completion_and_history_and_asks_for_what_is_missing(duo, show):
    screen = show(duo)
    screen.type(":fati<tab>t<tab>2<enter>:<up><enter>")
    assert screen["Tam"].fatigue == 4
    screen.type(":contact<enter>Wick<enter>1<enter>")
    assert screen["Oda"].contacts[0].standing == "trusted"


def test_a_paste_is_never_read_as_hotkeys(duo, show):
    screen = show(duo)
    screen.act(lambda: screen.app.scene.paste("hit Tam 2\n"))
    assert screen["Tam"].health == 9
    screen.type("<enter>")
    screen.act(lambda: screen.app.scene.paste("kill all\nend"))
    assert (screen["Tam"].health, "none was applied" in screen.text) == (7, True)


def test_another_writers_step_appears(duo, show):
    screen = show(duo)
    duo.play("hit Tam 4")
    screen.act(screen.app.scene.poll)
    assert "Tam takes 4" in screen.text


def test_a_cause_can_follow_the_damage_at_its_prompt(duo, show):
    screen = show(duo)
    assert "Health 10 → 7 (a rusty axe)" in screen.type("d3 a rusty axe<enter>")
    assert "won't do" in screen.type("d3 4<enter>")


def test_options_can_follow_an_answer(duo, show):
    assert "Dice need 10" in show(duo).type("mx2 cm=10 onset=now<enter>")


@pytest.mark.parametrize(
    "keys",
    ["<end>d8<enter>", "<end>fg-1<enter>", "td7<enter><enter>", "jmt<enter><enter>10<enter>", "<end>gBlessed-<enter>"],
)
def test_what_is_typed_for_a_refused_key_answers_nobodys_roll(duo, show, keys):
    duo.play("npc Wolf health=4 toughness=3", "fight", "kill Wolf", "hit Oda 12")
    screen = show(duo)
    screen.type(keys)
    assert any(refusal in screen.text for refusal in ("Wolf is dead", "Can't sleep", "no poison"))
    assert screen.ui.table.step == duo.table.step
    assert "Lives" in screen.type("<escape>5<enter>")


def test_a_refused_key_does_not_hold_up_the_selection(duo, show):
    screen = show(duo)
    screen.type("Sjd1<enter>")
    assert screen["Tam"].health == 8


def test_a_choice_can_be_typed_as_its_word(start, show):
    screen = show(start("iron-and-myth", "add Wren str=8 agi=8 con=8 lor=8 pre=8 stamina=1"))
    screen.type("d22 an axe<enter>yes<enter>")
    assert (screen["Wren"].stamina, screen.ui.shown.kind) == (0, "injury-check")


def test_the_last_rota_of_watches_is_offered_again(duo, show):
    duo.play("days 1 watch=Tam,Oda")
    screen = show(duo)
    assert "[Tam,Oda]" in screen.type("td<enter>1<enter>")
    assert "The watch leaves Tam and Oda" in screen.type("<enter>")


def test_the_log_is_dated_once_it_spans_days(duo, show):
    screen = show(duo)
    assert "D1" not in screen.text
    assert "D2  06:00" in screen.type("td<enter><enter>")


def test_a_newcomer_is_led_for_fifteen_steps_and_undone_ones_do_not_count(duo, show):
    duo.play(*["note a crow", "undo"] * 15)
    screen = show(duo)
    while screen.ui.table.step < 15:
        assert "starts a fight" in screen.type("<escape>")
        screen.type(":note rain<enter>")
    assert "starts a fight" not in screen.type("<escape>")
    assert "starts a fight" in screen.type("u<escape>")
