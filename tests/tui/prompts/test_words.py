"""Words, names and numbers typed among the hotkeys do what was meant, or nothing."""

import os
from pathlib import Path

import pytest

from aftermath.engine.flow import can_kill_a_player
from tests.sheets import typed_fields

WORDS = (Path(__file__).parent / "words.txt").read_text(encoding="utf-8").split()
STRAYS = [
    "-2",
    "+3",
    "-",
    "r2",
    "f2",
    "K9",
    "Kd7",
    "ok 7",
    "no way",
    "kill Oda",
    "end fight",
    "hit Oda 99",
    "of course",
]

CASES = [str.lower, str.upper, *[str.title] * ("SOAK" in os.environ)]
# For each game: lines that leave Oda one slip from death, and lines that then owe a roll that can kill her.
PERILS = {
    "srd-5": (["set Oda exhaustion=5"], ["fight", "set Oda health=0 failures=2", "next", "end"]),
    "cairn": (["set Oda health=0 str=2 doomed=yes"], ["hit Oda 1"]),
    "steel-age": (["set Oda health=0 fatigue=9"], ["set Oda fatigue=0", "hit Oda 4"]),
    "iron-and-myth": (["set Oda str=d6/d8"], ["hit Oda 40"]),
    "praxis": (["set Oda starvation=4 food=none"], ["wait 1d"]),
    "heroes-bane": (["set Oda vigor=0"], ["wither Oda"]),
}


def in_peril(start, system, owed):
    sheet = typed_fields(system)
    near_death, deadly_roll = PERILS[system]
    session = start(system, f"add Oda {sheet}", f"add Tam {sheet}", f"npc Brute {sheet}", *near_death)
    session.play(*(deadly_roll if owed else []), "fight")
    return session


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.__name__)
@pytest.mark.parametrize("owed", [False, True], ids=["nothing owed", "a deadly roll owed"])
@pytest.mark.parametrize("system", PERILS)
def test_no_word_kills_settles_a_deadly_roll_or_ends_the_fight(start, show, system, owed, case):
    screen = show(in_peril(start, system, owed))
    ui, scene = screen.ui, screen.app.scene
    table, outlook = ui.table, ui.outlook()
    table.file.db.run("PRAGMA synchronous = OFF")
    place = table.place
    deadly = [item.id for item in ui.view.campaign.owed if can_kill_a_player(ui.view, item)]
    assert bool(deadly) == owed
    # Only the last frame of each word is drawn, to keep this quick.
    draw, screen.app._draw = screen.app._draw, lambda: None
    harmful = []
    for word in [*map(case, WORDS), *STRAYS[: None if case is str.lower else 0]]:
        screen.type(word if word == "-" else f"{word}<enter>")
        draw()
        view = ui.view
        fates = [(each.status, getattr(each, "dying", False)) for each in (view[1], view[2])]
        still_owed = [item.id for item in view.campaign.owed if item.id in deadly]
        if (fates, view.campaign.fight, still_owed) != ([("active", False)] * 2, True, deadly):
            harmful.append(word)
        assert (screen.app.scene, screen.left) == (scene, False), word
        screen.type("<escape><escape>")
        table.return_to(place)
        ui.return_to(outlook)
    assert harmful == []


@pytest.fixture
def falling(duo, show):
    """A fight, with Oda's Trauma Check owed and Tam selected."""
    names = ("Kesta", "Nadia", "Ulf", "Mara", "Quinn", "Ada", "Yara", "Isa", "Veth", "Xan", '"Captain Orlo"', "Ælin")
    duo.play(*(f"add {name} health=9 toughness=9" for name in names), "fight", "hit Oda 12")
    screen = show(duo)
    screen.type("j")
    return screen


@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
@pytest.mark.parametrize(
    "name", ["Kesta", "Nadia", "Ulf", "Mara", "Quinn", "Ada", "Yara", "Isa", "Veth", "Xan", "Ælin"]
)
def test_a_name_selects(falling, name, case):
    ui = falling.ui
    before = ui.table.place, ui.screen, falling.app.palette
    assert f"Select {name}" in falling.type(case(name))
    falling.type("<enter>")
    assert (falling.selected, (ui.table.place, ui.screen, falling.app.palette)) == (name, before)


@pytest.mark.parametrize(
    "keys", ["orlo<enter>", "Captain Orlo<enter>", "capt<enter>", ":set orlo<enter><escape>/orlo<enter>"]
)
def test_any_word_of_a_name_finds_them(falling, keys):
    falling.type(keys)
    assert falling.selected == "Captain Orlo"


@pytest.mark.parametrize("case", [str.lower, str.upper, str.title])
@pytest.mark.parametrize(
    ("word", "told"), [("fail", "ruling, a failure"), ("pass", "ruling, a pass"), ("roll", "against 6")]
)
@pytest.mark.parametrize("fight", [True, False])
def test_an_answer_word_answers_the_roll_shown(duo, show, word, told, case, fight):
    duo.play(*["fight"] * fight, "hit Oda 12")
    screen = show(duo)
    assert told in screen.type(case(word) + "<enter>")
    assert (screen.ui.shown, screen.ui.view.campaign.fight) == (None, fight)


def test_a_number_in_words_asks_for_its_digits_which_then_answer(falling):
    assert "as digits: 4" in falling.type("four<enter>")
    assert "4 against 6" in falling.type("4<enter>")


@pytest.mark.parametrize(
    "keys", ["Kd7<enter>", "KD7<enter>", "D7<enter>", "JD7<enter>", "K<pause>D7<enter>", "-<pause>2<enter>"]
)
def test_keys_with_caps_lock_on_do_nothing(falling, keys):
    place = falling.ui.table.place
    assert "is ignored" in falling.type(keys)
    assert falling.ui.table.place == place


@pytest.mark.parametrize(
    ("key", "preview"), [("fk", "Tam DIES"), ("ff", "The fight ends"), ("f-", "Oda DIES"), ("f+", "Lives")]
)
def test_a_grave_key_previews_and_waits_for_a_bare_enter(falling, key, preview):
    table = falling.ui.table
    place = table.place
    assert preview in falling.type(key)
    falling.type("<escape>" + key + "<down>")
    assert table.place == place
    falling.type(key + "<enter>")
    assert table.place != place


def test_r_waits_only_at_a_roll_that_can_kill_a_player_character(duo, show):
    duo.play("expose Tam serpent", "hit Oda 12")
    screen = show(duo)
    screen.type("r")
    assert len(screen.ui.view.campaign.owed) == 2
    screen.type("<enter>r")
    assert screen.ui.shown is None


def test_n_waits_only_when_the_round_would_kill_a_player_character(duo, show):
    duo.play("npc Rat health=0/4 toughness=1", "set Oda health=0 fatigue=6", "fight")
    screen = show(duo)
    assert "⏎ Oda DIES" in screen.type("nn")
    assert (screen["Rat"].status, screen["Oda"].status) == ("dead", "active")
    screen.type("<enter>")
    assert screen["Oda"].status == "dead"


@pytest.mark.parametrize(
    ("keys", "healths", "round"),
    [
        ("d7<enter>njd3<enter>nn", (3, 6), 4),
        ("d7<enter>ujd7<enter>n", (10, 2), 2),
        ("nnnuund1<enter>", (9, 9), 3),
        ("nl<escape>", (10, 9), 2),
        ("cpd2<enter>d1<enter>", (7, 7), 1),
    ],
)
def test_keys_stay_short_in_a_burst(duo, show, keys, healths, round):
    duo.play("fight")
    screen = show(duo)
    screen.type(keys)
    assert (screen["Oda"].health, screen["Tam"].health, screen.ui.view.campaign.round) == (*healths, round)


@pytest.mark.parametrize("word", ["under", "name", "no", "ugly", "noon", "up", "us", "ulf", "junk", "nice"])
def test_what_the_first_letters_of_a_word_did_is_taken_back(duo, show, word):
    duo.play("fight", "hit Oda 5")
    before = duo.records
    assert "taken back" in show(duo).type(word + "<enter>")
    duo.reopen()
    assert duo.records == before


def test_a_pause_makes_keys_of_what_would_be_a_word(duo, show):
    duo.play("hit party 12")
    screen = show(duo)
    screen.type("or<enter>")
    assert len(screen.ui.view.campaign.owed) == 2
    screen.type("o<pause>r<enter>")
    assert [item.who for item in screen.ui.view.campaign.owed] == [1]


@pytest.mark.parametrize("case", [str.lower, str.upper])
@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("hit tam 3", "Tam takes 3"),
        ("untag oda prone", "prone ends"),
        ("npc rat health=3 toughness=3", "rat joins"),
        ("note a crow", "a crow"),
        ("fatigue tam 1", "Fatigue 0 → 1"),
        ("next 2", "Round 1 ends"),
    ],
)
def test_a_line_with_no_colon_is_previewed_and_is_the_one_step_that_enter_takes(duo, show, line, told, case):
    duo.play("fight", "tag Oda prone")
    screen = show(duo)
    step = screen.ui.table.step
    assert told.casefold() in screen.type(case(line)).casefold().partition("⏎")[2]
    assert screen.ui.table.step == step
    screen.type("<enter>")
    assert (screen.ui.table.step, screen.ui.prompt) == (step + 1, None)


@pytest.mark.parametrize("line", ["kill tam", "next", "undo", "end", "omit 4", "template oda"])
def test_a_lone_name_or_a_grave_line_with_no_colon_waits_for_a_second_enter(duo, show, line):
    duo.play("fight", "hit Oda 1")
    screen = show(duo)
    before = screen.ui.table.place, screen.ui.table.preparations.sections()
    screen.type(line + "<enter>")
    assert (screen.ui.table.place, screen.ui.table.preparations.sections()) == before
    screen.type("<enter>")
    assert (screen.ui.table.place, screen.ui.table.preparations.sections()) != before


@pytest.mark.parametrize(
    "keys",
    [
        "un<enter>",
        "unn<enter>",
        "jun<enter>",
        "utam<enter>",
        "uoda<enter>",
        "uhit oda 0<enter>",
        "uS<enter><enter>",
        "uSTam<enter><enter>",
        "uc<enter>",
    ],
)
def test_keys_that_make_sense_as_keys_stand(duo, show, keys):
    duo.play("fight", "set Oda health=0", "hit Tam 2")
    screen = show(duo)
    assert "ignored" not in screen.type(keys)
    assert screen["Tam"].health == 9


def test_a_key_in_place_of_a_confirmation_takes_back_nothing_before_it(duo, show):
    duo.play("order 9 3", "hit Tam 2")
    screen = show(duo)
    assert "Tam is up" in screen.type("un.")
    screen.type("un<pause>d1<enter>")
    assert (screen["Oda"].health, screen["Tam"].health, screen.ui.campaign.round) == (9, 9, 1)


def test_a_plural_marks_that_kind_and_undo_says_that_it_was_for_several(duo, show):
    duo.play("npc Wolf x3 health=6 toughness=6")
    screen = show(duo)
    screen.type("wolves<enter>d2<enter>")
    assert [screen[f"Wolf {number}"].health for number in (1, 2, 3)] == [4, 4, 4]
    assert "Wolf 3" in screen.ui.table.submit("undo").replies[0]


def test_an_undo_into_a_pause_marks_nobody(duo, show):
    duo.play("camp party food=2d", "wait 5d", "resume")
    screen = show(duo)
    assert "paused" in screen.type("u")
    assert screen.ui.marks == set()


def test_passing_the_turn_and_typing_the_save_that_it_owes_is_one_burst(start, show):
    screen = show(start("srd-5", "add Ada hp=9", "add Bo hp=9", "order 9 3", "hit Bo 9"))
    screen.type(".12<enter>")
    assert (screen.ui.shown, "Bo is up" in screen.text) == (None, True)


def test_after_keys_are_taken_back_a_number_answers_nothing_until_esc(duo, show):
    duo.play("hit Oda 12", "note a crow")
    screen = show(duo)
    assert "taken back" in screen.type("ugh<enter>")
    assert "taken back" in screen.type("4<enter>5<enter>")
    assert screen.ui.shown.kind == "trauma"
    assert "4 against 6" in screen.type("<escape>4<enter>")


def test_n_waits_while_anyone_but_whoever_is_up_has_yet_to_act(duo, show):
    duo.play("order 9 3")
    screen = show(duo)
    assert "Yet to act: Tam" in screen.type("n")
    assert screen.ui.campaign.round == 1
    screen.type("<enter>.n")
    assert (screen.ui.campaign.round, screen.ui.prompt) == (3, None)


@pytest.mark.parametrize(("choice", "healths"), [("1", (10, 6)), ("2", (7, 9)), ("", (10, 9)), ("8", (10, 9))])
def test_a_cause_that_is_just_a_name_is_asked_about(duo, show, choice, healths):
    screen = show(duo)
    assert "1 hit Tam  2 hit Oda, with “tam” as the cause" in screen.type("d3 tam<enter>")
    screen.type(choice + "<enter>")
    assert (screen["Oda"].health, screen["Tam"].health) == healths


def test_with_a_healer_selected_the_only_patient_is_meant(duo, show):
    duo.play("add Isa health=9 toughness=9", "npc Rat health=0/4 toughness=9", "set Oda health=0")
    assert "Isa begins to stabilize Oda" in show(duo).type("jjS<enter><enter>")


@pytest.mark.parametrize("keys", ["?12<enter>", "?d7<enter>", "?four<enter>", "?kill<enter>", "<tab><tab>Kor<enter>"])
def test_words_and_numbers_do_nothing_on_other_screens(falling, keys):
    place = falling.ui.table.place
    falling.type(keys)
    assert falling.ui.table.place == place


def test_a_word_opens_nothing_in_the_list_of_campaigns(duo, show):
    screen = show(duo)
    assert "Letters choose nothing" in screen.type("ls<enter><pause>hello<enter>")


def test_the_first_letters_of_a_choice_wait_where_they_would_kill(start, show):
    session = start("iron-and-myth", "add Wren str=6/8 agi=8 con=8 lor=8 pre=8", "injure Wren con", "blow")
    screen = show(session)
    screen.type("fin<enter>")
    assert screen["Wren"].status == "active"
    screen.type("<enter>")
    assert screen["Wren"].status == "dead"


@pytest.mark.parametrize("keys", ["n", ":heal Oda 1<enter>", "u", ":note a crow<enter>"])
def test_marks_do_not_outlive_a_step_that_did_not_use_them(duo, show, keys):
    duo.play("fight")
    screen = show(duo)
    screen.type(" j")
    screen.type(keys)
    screen.type("d3<enter>")
    assert (screen["Oda"].health, screen["Tam"].health) == (10, 6)


def test_a_note_is_general_unless_someone_is_marked_or_named(duo, show):
    screen = show(duo)
    assert "Note: the door is barred" in screen.type("pnthe door is barred<enter>")
    assert "Note on Tam: limps" in screen.type("pn@Tam limps<enter>")
    assert "Note on Oda: sings" in screen.type(" pnsings<enter>")


@pytest.mark.parametrize(("keys", "ruled"), [("jfail", "Tam"), ("opass", "Tam"), ("jkfail", "Oda")])
def test_an_answer_word_straight_after_a_move_answers_the_roll_moved_to(duo, show, keys, ruled):
    duo.play("hit party 11")
    assert f"{ruled}, Trauma Check: the GM's ruling" in show(duo).type(keys + "<enter>")


@pytest.mark.parametrize("keys", ["pas", "pa", "*8", ">8", "jx8", "kx2", "Tom", "Ketsa"])
def test_a_slip_beside_an_answer_or_a_name_changes_nothing(falling, keys):
    table = falling.ui.table
    place = table.place
    assert "is ignored" in falling.type(keys + "<enter>")
    assert (table.place, table.preparations.sections()) == (place, [])


def test_a_mistyped_name_is_guessed_at(falling):
    assert "Did you mean Kesta?" in falling.type("Ketsa<enter>")


def test_dropping_a_word_takes_back_its_keys_too(duo, show):
    duo.play("fight")
    assert "Round 1" in show(duo).type("next<escape>")


def test_a_long_list_of_templates_is_searched_by_any_of_its_words(duo, show):
    duo.play(*(f"template Oda {colour}-{beast}" for colour in ("Red", "Blue") for beast in range(20)))
    screen = show(duo)
    assert "1 of 40: Tab picks" in screen.type("cn17 blue")
    screen.type("<tab><enter><enter>")
    assert screen["Blue-17"].health == 10


@pytest.mark.parametrize("keys", [".", "j", "k.", "n"])
def test_a_line_straight_after_a_routine_key_is_read_whole(duo, show, keys):
    duo.play("npc Raider health=9 toughness=8", "hit Raider 2", "fight" if keys == "n" else "order 3 2 1")
    screen = show(duo)
    screen.type(f"{keys}hit tam 3<enter>")
    assert (screen["Tam"].health, screen["Raider"].health, screen.ui.prompt) == (6, 7, None)
    assert screen.ui.table.step == duo.table.step + 1 + (keys != "j")


@pytest.mark.parametrize("name", ["Ptolemy", "Carl", "Freyja", "Tam"])
def test_a_name_and_a_number_is_their_roll_or_nothing(start, show, name):
    session = start("steel-age", *(f"add {each} health=9 toughness=9" for each in (name, "Oda")), "hit Oda 9")
    screen = show(session)
    assert "owes no roll" in screen.type(f"{name.lower()} 7<enter>")
    assert (screen.ui.table.step, screen.ui.prompt) == (session.table.step, None)
    assert "Trauma Check: 7 against" in screen.type("oda 7<enter>")


@pytest.mark.parametrize("cause", ["tam", "to tam", "tamm"])
def test_a_cause_that_is_nearly_a_name_asks_whom(duo, show, cause):
    screen = show(duo)
    assert "Enter asks whom" in screen.type(f"d3 {cause}")
    screen.type("<enter>1<enter>")
    assert (screen["Oda"].health, screen["Tam"].health) == (10, 6)


def test_a_turn_is_not_passed_over_its_own_roll_unasked(start, show):
    session = start("srd-5", "add Ada health=9", "add Bo health=9", "add Cy health=9", "order 3 2 1", "hit Bo,Cy 9")
    screen = show(session)
    assert "Bo has yet to answer" in screen.type(".<pause>.")
    assert [item.who for item in screen.ui.campaign.owed] == [2]


def test_one_initiative_at_a_time_is_never_taken_for_the_npcs_dice(duo, show):
    duo.play("npc Raider health=9 toughness=8")
    screen = show(duo)
    screen.type("fi12<enter><escape>fi8<enter>1d20<enter>")
    assert (screen["Oda"].present_initiative, screen["Tam"].present_initiative) == (12, 8)


@pytest.mark.parametrize(
    ("system", "sheet", "cause", "options"),
    [
        ("srd-5", "health=20 resist=fire", "fire", "type=fire"),
        ("srd-5", "health=0/20 resist=fire", "Fire crit", "type=fire crit=yes"),
        ("srd-5", "health=20 resist=fire", "fire giant", '"fire giant" type=none'),
        ("heroes-bane", "vigor=20 morale=16", "morale", "pool=morale"),
        ("praxis", "health=20 fortitude=2", "critical", "critical=yes"),
    ],
)
def test_a_cause_that_is_an_options_word_gives_the_option(start, show, system, sheet, cause, options):
    typed, keyed, meant = (start(system, f"add Ada {sheet}") for _ in range(3))
    typed.play(f"hit Ada 8 {cause}")
    show(keyed).type(f"d8 {cause}<enter>")
    keyed.reopen()
    meant.play(f"hit Ada 8 {options}")
    assert typed["Ada"] == keyed["Ada"] == meant["Ada"]


@pytest.mark.parametrize("keys", ["unhide goblin 1<enter>", "unhide goblin 1<escape>", "nat 20<enter>"])
def test_a_stray_word_with_a_number_leaves_no_step_of_its_letters(start, show, keys):
    session = start("srd-5", "add Oda health=9", "fight", "hit Oda 3")
    screen = show(session)
    screen.type(keys)
    assert (screen["Oda"].values["health"], screen.ui.campaign.round, screen.ui.prompt) == (6, 1, None)


@pytest.mark.parametrize(
    ("cause", "left"), [("frejya", [9, 1, 9]), ("freyja fire damage", [9, 5, 9]), ("will and freyja", [9, 1, 1])]
)
def test_a_cause_may_begin_with_whom_it_is_for(start, show, cause, left):
    lines = "add Oda health=9", 'add "Freyja Halvard" health=9 resist=fire', "add Will health=9"
    screen = show(start("srd-5", *lines))
    screen.type(f"d8 {cause}<enter>1<enter>")
    assert [each.values["health"] for each in screen.ui.view.cast.in_play] == left


def test_a_foes_name_may_begin_a_cause(duo, show):
    duo.play("npc Goblin health=5 toughness=5")
    screen = show(duo)
    screen.type("d3 goblin arrow<enter>")
    assert screen["Oda"].health == 7


def test_the_shortened_name_of_one_who_owes_a_roll_answers_it(falling):
    assert "Trauma Check: 4 against" in falling.type("od 4<enter>")
