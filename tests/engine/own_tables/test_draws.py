import json
import re

import pytest

from aftermath import rules
from aftermath.engine.time import forecasts
from aftermath.reports import overview, players, recap
from aftermath.store import paths
from tests.sheets import typed_fields

SCARS = """[grim]
dice = "1d6"
rows = [
  { roll = "1–3", text = "A limp", change = "prowess=-1 health=-1/-1" },
  { roll = "4+", text = "A lost eye" },
]
"""


def write(text, system="steel-age", encoding="utf-8"):
    paths.prepared_folder(system).mkdir(parents=True, exist_ok=True)
    (paths.prepared_folder(system) / "tables.toml").write_text(text, encoding=encoding)


def seen(session):
    return "\n".join(players.as_text(players.look(session.table)))


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_a_result_changes_the_sheet_and_lasts(start, system):
    write('[years]\ndice="d100"\nrows=[{roll="01-99", text="No"}, {roll="00", text="Grey", change="age=+5"}]', system)
    session = start(system, f"add Oda {typed_fields(system)} age=20", "draw YEARS Oda")
    write("", system)
    session.reopen()
    assert session.owed[0]["kind"] == "draw"
    session.play("00")
    assert session["Oda"]["age"] == 25
    assert session.history("Oda").count("years: Grey; age 20 → 25") == 2


def test_a_change_that_cannot_apply_is_told_and_blocks_nothing(duo):
    write(SCARS)
    duo.play("draw grim Oda", "2")
    assert (duo["Oda"]["max_health"], duo.owed) == (9, [])
    assert "NOT APPLIED: prowess=-1 (Oda's prowess is unknown" in duo.history("Oda")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_draw_for_nobody_from_a_file_as_windows_saves_it(duo, encoding):
    write(SCARS.replace("\n", "\r\n"), encoding=encoding)
    duo.play("draw grim")
    assert "6 on grim: A lost eye" in duo.play("6")


def test_each_gap_overlap_and_unknown_field_is_named(duo):
    rows = '{roll="2-5", text="a", change="prowes=-1"}, {roll=5, text="b", note="c"}, {roll="11+", text="d"}'
    write(f'[bad]\ndice = "2d6"\ncolour = 1\nrows = [{rows}, {{roll=13, text="e"}}]')
    for told in (duo.play("prepared"), duo.refused("draw bad")):
        for words in ("no row has 6-10", "one row has 5 and 13", "prowess?", "key note", "key colour"):
            assert words in told


@pytest.mark.parametrize("public", [False, True])
def test_the_players_read_only_a_public_table(duo, public):
    write(SCARS + f"public = {str(public).lower()}")
    duo.play("draw grim Oda")
    assert ("grim" in seen(duo)) == public
    duo.play("5", "rule scars-table=grim", "set Tam health=0", "heal Tam 1", "fail", "1")
    assert ("A lost eye" in seen(duo), "A limp" in seen(duo)) == (public, public)
    duo.play("unscar Tam 1")
    assert "A limp" not in seen(duo)


def test_a_failed_scars_test_rolls_on_the_gms_table_and_unscar_gives_it_back(duo):
    write(SCARS)
    duo.play("set Oda prowess=7/9", "rule scars-table=grim", "hit Oda 10 an axe", "pass", "heal Oda 5")
    write("[broken")
    assert "as it was last read" in duo.play("fail")
    duo.play("3")
    assert (duo["Oda"]["prowess"], duo["Oda"]["max_health"], duo["Oda"]["scars"]) == (6, 9, ["other"])
    assert "A limp; health 5/10 → 4/9, prowess 7/9 → 6/9 · Day 1 · an axe" in duo.history("Oda")
    duo.play("set Oda prowess=+2", "unscar Oda 1")
    assert (duo["Oda"]["prowess"], duo["Oda"]["health"], duo["Oda"]["max_health"]) == (9, 5, 10)


def test_a_scars_table_must_exist_and_another_scar_needs_words(duo):
    assert "tables.toml" in duo.refused("rule scars-table=grim")
    assert "Say what the scar is" in duo.refused("scar Oda other")


@pytest.mark.parametrize(("name", "flag"), [("scarlet-hoard", ""), ("luck", "scar = true")])
def test_a_result_is_a_mark_only_if_its_table_says_so_and_until_it_is_struck(duo, name, flag):
    write(SCARS.replace("grim", name) + flag)
    duo.play(f"draw {name} Oda", "5")
    marks = duo.character("Oda").lasting_marks
    assert [(mark.what, mark.public) for mark in marks] == [("A lost eye", "")] * bool(flag)
    duo.play(f"strike {duo.table.view.campaign.last_entry}")
    assert duo.character("Oda").lasting_marks == []


def test_by_keys(duo):
    write(SCARS)
    assert duo.press("Oda", "draw", "1", "Tam") == "draw grim Tam"
    assert duo.press("Tam", "draw", "1", "") == "draw grim Tam"
    write('[weather]\ndice = "d2"\nrows = [{ roll = "1-2", text = "Rain" }, { roll = 3, text = "Hail" }]')
    assert duo.press("Tam", "draw", "1", "", "+2") == "draw weather plus=+2"


def table(dice, *rolls):
    rows = ", ".join(f'{{ roll = "{roll}", text = "<{roll}>" }}' for roll in rolls)
    write(f"[t]\nrows = [{rows}]\n" + (f'dice = "{dice}"' if dice else ""))


@pytest.mark.parametrize(
    ("dice", "rolls", "line", "answers"),
    [
        ("d66", ["11-16", "21–35", "36-66"], "", {"1 6": "11-16", "3 6": "36-66", "35": "21–35", "=19": "11-16"}),
        ("1d66", ["11-36", "41-66", "71+"], "plus=10", {"3 6": "41-66", "6 1": "71+"}),
        ("", ["11-36", "41-66"], "", {"4 1": "41-66"}),
        ("d6", ["≤0", "1-6", "7", "8+"], "plus=2", {"4": "1-6", "5": "7", "6": "8+", "=7": "7", "=-9": "≤0"}),
        ("2d6", ["2-6", "7-9", "10-12"], "plus=-3", {"1 1": "2-6", "6 6": "7-9", "=40": "10-12"}),
        ("2d6+1", ["6-", "7 to 9", "10 or more"], "", {"5": "6-", "6": "7 to 9"}),
        ("d10", ["-3--1", "0", "1-9", "10+"], "plus=-2", {"1": "-3--1", "2": "0", "10": "1-9"}),
        ("d10", ["1-8", "9-0"], "", {"10": "9-0", "0": "9-0"}),
        ("d10", ["0", "1-9"], "", {"0": "0", "1": "1-9"}),
        ("2d10", ["2-10", "11-20"], "", {"0 1": "11-20"}),
        ("d8+d12", ["2-10", "11-19", "20"], "", {"8 12": "20", "1 9": "2-10", "11": "11-19"}),
        ("1d8 + 1d4", ["2-6", "7-12"], "plus=1", {"2 4": "7-12", "5": "2-6"}),
        ("d%", ["00-09", "10-99"], "", {"00": "00-09", "9": "00-09", "99": "10-99"}),
        ("", ["01-05", "06-95", "96-00"], "", {"100": "96-00"}),
        ("", ["2, 12", "3-11"], "", {"6 6": "2, 12"}),
    ],
)
def test_rolls_are_read_as_books_print_them(duo, dice, rolls, line, answers):
    table(dice, *rolls)
    for answer, roll in answers.items():
        assert f"<{roll}>" in duo.play(f"draw t {line}", answer)


@pytest.mark.parametrize(
    ("dice", "rolls", "why"),
    [
        ("d66", ["11-16", "17", "21-66"], "Row 2: d66 can't show 17"),
        ("d6", ["1-6", "8"], "no row has 7"),
        ("d6", ["6-1"], "6-1 runs backwards"),
        ("d6", ["1-3", "4-Jun"], "Row 2: 4-jun is a date"),
        ("d4+d8+d12", ["3-24"], "one or two kinds"),
        ("", ["2-7", "8+"], "which dice"),
        ("10d100", ["10-1000"] * 1000, "more than one row has 10-1000"),
    ],
)
def test_what_could_be_misread_is_refused(duo, dice, rolls, why):
    table(dice, *rolls)
    assert why in duo.refused("draw t")


def test_the_trackers_d66_is_two_dice_in_order(duo):
    table("d66", "11-66")
    for _ in range(10):
        duo.play("draw t")
        receipt = duo.table.submit("roll")
        [(tens, ones)] = [thrown.kept for thrown in receipt.thrown]
        assert f"{tens}{ones} on t" in receipt.lines[0]
    duo.play("draw t")
    assert "the tens first" in duo.refused("7")
    assert "can't show 7" in duo.refused("17")


def test_dice_of_two_kinds_are_both_thrown_and_each_is_checked(duo):
    table("d8+d12", "2-20")
    duo.play("draw t")
    assert "A d8 can't show 12" in duo.refused("12 8")
    assert all("or their sum" in duo.refused(answer) for answer in ("1", "21", "1 2 3"))
    receipt = duo.table.submit("roll")
    assert [thrown.dice for thrown in receipt.thrown] == ["1d8", "1d12"]
    assert f"{sum(thrown.kept[0] for thrown in receipt.thrown)} on t" in receipt.lines[0]


def test_a_plain_list_needs_no_dice_and_dice_in_a_result_are_thrown(duo):
    write('[t]\nrows = ["Rain", "2d4+1 wolves and 1d6 × 1,000 gp; roll a d20 in room D4"]\n[u]\ndice="d6"\nrows=["a"]')
    assert "1d2" in duo.play("prepared")
    told = duo.play("draw t Oda", "2")
    assert re.search(r": 2d4\+1 = [3-9] wolves and 1d6 × 1,000 = [1-6]000 gp; roll a d20 in room D4 \[2d4 \(", told)
    assert re.match(r"2d4\+1 = [3-9] wolves", duo.character("Oda").drawn[0].text)
    assert "6 results" in duo.refused("draw u")


@pytest.mark.parametrize("system", rules.SYSTEMS)
@pytest.mark.parametrize(("change", "line"), [("-1", "hit Oda 1"), ("-60", "hit Oda 60"), ("+9", "heal Oda 9")])
def test_a_change_to_the_main_pool_is_the_games_own_hit_or_heal(start, system, change, line):
    drawn, typed = (start(system, f"add Oda {typed_fields(system)}", "hit Oda 1") for _ in range(2))
    rules_played = drawn.table.view.rules
    write(f'[t]\nrows = [{{ text = "A pit", change = "{rules_played.pool.name}={change}" }}]', system)
    drawn.play("draw t Oda", "1")
    typed.play(line)
    assert rules_played.sheet(drawn.character("Oda")) == rules_played.sheet(typed.character("Oda"))
    assert [item["kind"] for item in drawn.owed] == [item["kind"] for item in typed.owed]


def test_a_row_can_change_a_field_of_the_gms_own(duo):
    write('[t]\nrows = [{ text = "A purse", change = "silver=+5" }]')
    duo.play("field arrows")
    assert re.search("no field silver.*`field`", duo.refused("draw t"))
    write('[t]\nrows = [{ text = "A hole", change = "xp=-1" }]')
    assert "arrows" in duo.refused("draw t")
    write('[t]\nrows = [{ text = "A purse", change = "silver=+5" }]')
    duo.play("field silver", "set Oda silver=2", "draw t Oda", "1")
    assert duo["Oda"]["fields"]["silver"] == 7


NIGHT = """[night]
rows = [{ roll = "1-5", text = "Quiet" }, { roll = 6, text = "1d4 wolves", pause = true }]
[rot]
rows = [{ text = "Rot", change = "health=-1" }]
[calm]
rows = ["Owls", "Frogs"]
"""


def test_a_nightly_draw_pauses_the_journey_with_its_text(duo):
    write(NIGHT)
    duo.play("draw night every=1d at=02:00")
    write("")
    duo.reopen()
    told = duo.play("wait 200d")
    assert re.search(r"Time is paused at Day \d+ 02:00\. night: 1d4 = [1-4] wolves\.", told)
    assert "wolves" not in seen(duo)
    assert "on night" not in duo.play("draw night every=no", "resume")
    assert duo.table.view.clock.day == 201


def test_the_same_hours_draw_the_same_however_they_are_cut(start):
    write(NIGHT)
    lines = "add Oda health=20 toughness=8", "draw rot Oda every=9h", "draw-every calm 1d at=02:00"
    whole, cut = start("steel-age", *lines), start("steel-age", *lines)
    told = whole.play("wait 72h"), cut.play("wait 18h", "wait 1m", "wait 2879m", "wait 6h")
    draws = [re.findall(r"\d on \w+: .*", each) for each in told]
    assert draws[0] == draws[1]
    assert len(draws[0]) == 8 + 3
    assert whole["Oda"]["health"] == cut["Oda"]["health"]


def test_neither_a_forecast_nor_the_players_see_a_secret_draw_coming(start):
    write(NIGHT)
    bare, secret = (start("steel-age", "add Oda health=20 toughness=8", "hit Oda 9") for _ in range(2))
    secret.play("draw calm every=4h", "draw night every=1d at=02:00", "draw rot Oda every=3d")
    assert len({repr(vars(forecasts.of(each.table.view, each.character("Oda")))) for each in (bare, secret)}) == 1
    for each in (bare, secret):
        each.play("wait 12h")
    assert seen(bare) == seen(secret).replace("Test 2", "Test 1")


def test_a_nightly_draw_keeps_its_hour_after_the_clock_is_corrected(duo):
    write(NIGHT)
    duo.play("draw calm at=02:00", "clock 11:00", "wait 2d")
    assert [due.when for due in overview.due_later(duo.table.view, 1)] == ["Day 4 02:00"]


def test_a_long_journey_logs_every_draw_and_a_secret_one_crowds_out_no_other(start):
    write(NIGHT + '[sky]\npublic = true\nrows = ["Rain"]')
    bare, secret = (start("steel-age", "add Oda health=20 toughness=8", "draw sky every=1d") for _ in range(2))
    secret.play("draw calm every=4h")
    told = [each.play("wait 100d") for each in (bare, secret)]
    assert [(each.count("on sky"), each.count("on calm")) for each in told] == [(100, 0), (100, 600)]
    for read in (seen, lambda each: recap.export(each.table, "markdown", True, False)):
        assert read(bare) == read(secret).replace("Test 2", "Test 1")


def test_a_fix_keeps_what_was_drawn_on_the_way(duo):
    write(NIGHT)
    duo.play("hit Oda 1", "draw calm every=1d")
    drawn = re.findall(r"\d on calm: \w+", duo.play("wait 12d"))
    duo.play(f"fix {duo.table.step - 2} hit Oda 2")
    assert len(drawn) == 12
    assert [thrown[3] for thrown in json.loads(duo.table.file.history.step(duo.table.place.head).dice)] == [
        [int(each[0])] for each in drawn
    ]


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("1d4–1 rations", r"1d4–1 = [0-3] rations"),
        ("1d6/2 days", r"1d6/2 = [0-3] days"),
        ("(1d4+1)×10 gp", r"\(1d4\+1\)×10 = [2-5]0 gp"),
        ("wolves (1d4)", r"wolves \(1d4 = [1-4]\)"),
        ("d% of it", r"d% = \d+ of it"),
        ("lose 1d2/1d4", r"lose 1d2 = [12]/1d4 = [1-4]"),
        ("see d66, or 4d6kh3", "see d66, or 4d6kh3"),
    ],
)
def test_dice_in_a_result_are_worked_out_whole_or_left_as_words(duo, text, drawn):
    write(f'[t]\nrows = ["{text}"]')
    duo.play("draw t Oda", "1")
    assert re.fullmatch(drawn, duo.character("Oda").drawn[0].text)


@pytest.mark.parametrize(
    ("dice", "loss"),
    [
        ("9d100", "-9d100"),
        ("9d100+1", "-9d100+1"),
        ("9d100+1", "-(9d100+1)"),
        ("9d100+1", "-9d100-1"),
        ("9d%", "-9d100"),
        ("4d100 × 2", "-2*4d100"),
    ],
)
def test_dice_in_both_the_text_and_the_change_are_thrown_once(duo, dice, loss):
    write(f'[t]\nrows = [{{ text = "Lose {dice} silver", change = "silver={loss}" }}]')
    duo.play("field Silver", "set Oda silver=1000", "draw t Oda", "1")
    lost = 1000 - int(duo["Oda"]["fields"]["silver"])
    assert duo.character("Oda").drawn[0].text == f"Lose {dice} = {lost} silver"


def test_other_dice_with_the_same_range_are_thrown_apart(duo):
    write('[t]\nrows = [{ text = "3d4 witches", change = "age=1d10+2" }]')
    assert "1d10 (" in duo.play("draw t Oda", "1")


def test_a_second_schedule_says_that_it_replaces_the_first(duo):
    write('[t]\nrows = ["Rain"]')
    assert "takes the place" not in duo.play("draw t party every=1d")
    assert "takes the place" in duo.play("draw t Oda every=1d")


def test_a_change_takes_the_last_of_its_dice_however_they_are_written(duo):
    write('[t]\nrows = [{ text = "9d100 × 10 rats guard 9d100 × 10 gp", change = "silver=+9d100x10" }]')
    duo.play("field Silver", "draw t Oda", "1")
    assert duo.character("Oda").drawn[0].text.endswith(f"= {duo['Oda']['fields']['silver']} gp")


@pytest.mark.parametrize(("dice", "age"), [("3d2", range(3, 7)), ("1d2", range(1, 3))])
def test_a_change_with_no_sign_keeps_its_count_of_dice(duo, dice, age):
    write(f'[t]\nrows = [{{ text = "1d2 witches", change = "age={dice}" }}]')
    duo.play("draw t Oda", "1")
    assert duo["Oda"]["age"] in age
