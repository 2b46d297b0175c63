import pytest

from aftermath import rules
from aftermath.reports import players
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
        for words in ("no row has 6-10", "more than one row has 5", "prowess?", "key note", "key colour", "show 13"):
            assert words in told


@pytest.mark.parametrize("public", [False, True])
def test_the_players_read_only_a_public_table(duo, public):
    write(SCARS + f"public = {str(public).lower()}")
    duo.play("draw grim Oda")
    assert ("grim" in seen(duo)) == public
    duo.play("5", "rule scars-table=grim", "set Tam health=0", "heal Tam 1", "fail", "1", "unscar Tam 1")
    assert ("A lost eye" in seen(duo), "A limp" in seen(duo)) == (public, public)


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
    assert duo.press("Oda", "}", "1", "Tam") == "draw grim Tam"
