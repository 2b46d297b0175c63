"""`aftermath import`, and `import` in the app."""

import json
import os
import shlex

import pytest

from tests.calendars import fantasy_calendar
from tests.rosters.cast import SAMPLES

RATS = "Name,HP,Toughness\nRat,4,5\n"
posix = pytest.mark.skipif(os.sep != "/", reason="a backslash is a separator")


@pytest.fixture
def rats(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    path = tmp_path / "Ann's rats (old) & new.csv"
    path.write_text(RATS, encoding="utf-8")
    return path


def test_the_flags_choose_one_side(aftermath, ford, rats):
    aftermath("import", rats, "--party", "--npcs", code=2)
    aftermath("import", rats, "--replace", code=2)
    assert "Saved 1 template" in aftermath("import", rats, "--templates").out
    aftermath("import", rats, "--npcs")
    assert "Rat" in aftermath("do", "hit npcs 1").out


def test_each_mistake_has_a_line(aftermath, ford):
    *mistakes, summary = aftermath("import", SAMPLES / "refused-three-gaps.csv", code=1).err.splitlines()
    assert [mistake.split(", ")[1][:10] for mistake in mistakes] == ["row 3 (Bo)", "row 4 (Cy)", "row 5 (Di)"]
    assert "3 mistakes" in summary


def test_a_tilde_is_the_home_folder(aftermath, ford, rats, tmp_path):
    assert "Imported 1 character" in aftermath("import", f"~/{rats.name}").out
    aftermath("export", "-o", "~/saved.json")
    assert "not a roster" in aftermath("import", tmp_path / "saved.json", "--npcs", code=1).err
    assert "Imported The Ford 2" in aftermath("import", "~/saved.json").out


@pytest.mark.parametrize(("answer", "npc"), [("1", False), ("Party", False), ("2", True), ("n", True)])
def test_the_app_asks_which_side(answer, npc, duo, show, rats):
    screen = show(duo)
    assert "1 party  2 NPCs  3 templates" in screen.type(f":import {rats}<enter>")
    screen.type("<enter>x<enter>")
    assert screen["Rat"] is None
    screen.type(f"{answer}<enter>")
    assert (screen["Rat"].npc, screen.ui.prompt) == (npc, None)


def test_the_app_saves_templates(duo, show, rats):
    screen = show(duo)
    assert "Saved 1 template" in screen.type(f":import {rats}<enter>t<enter>")
    assert screen["Rat"] is None


def test_a_short_list_of_monsters_needs_only_enter_and_a_long_one_may_be_a_bestiary(duo, show, rats):
    screen = show(duo)
    assert "→ a field of your own" in screen.type(f":import {SAMPLES / 'monsters.csv'}<enter>")
    assert screen["Bog Rat"] is None
    screen.type("<enter>")
    assert screen["Bog Rat"].npc
    rats.write_text("Monster,HP,Toughness\n" + "".join(f"Rat {n},4,5\n" for n in range(13)))
    assert "1 as listed  2 templates" in screen.type(f":import {rats}<enter>")
    screen.type("<enter>")
    assert screen["Rat 1"] is None


def test_the_app_lists_every_mistake_and_reads_the_mended_file(duo, show, rats):
    screen = show(duo)
    rats.write_bytes((SAMPLES / "refused-three-gaps.csv").read_bytes())
    shown = screen.type(f":import {rats}<enter>")
    assert all(place in shown for place in ("row 3 (Bo)", "row 4 (Cy)", "row 5 (Di)"))
    rats.write_text(RATS)
    screen.type("<enter>2<enter>")
    assert screen["Rat"].npc


def test_the_app_lets_the_gm_say_what_each_column_is(duo, show, rats):
    screen = show(duo)
    rats.write_text("Critter,HP,Toughness,Tough Mod,Page\nRat,4,5,2,17\n")
    assert "no Name column" in screen.type(f":import {rats}<enter>")
    assert "a field of your own, or toughness-mod?" in screen.type("<down><enter>name<enter>")
    screen.type("<down>" * 4 + "<enter><enter>" + "<down>" * 5 + "<enter>skip<enter>2<enter>")
    assert (screen["Rat"].toughness_mod, screen["Rat"].own_fields, screen.ui.prompt) == (2, {}, None)


def test_the_command_line_does_too(aftermath, ford, rats):
    rats.write_text("Critter,HP,Toughness,Tough Mod,Def\nRat,4,5,2,17\n")
    assert (
        "has no column Critters. Did you mean Critter?"
        in aftermath("import", rats, "--column", "Critters=name", code=1).err
    )
    aftermath("import", rats, "--column", "Critter", code=2)
    aftermath(
        "import", rats, *("--column=" + each for each in ("critter=name", "Tough Mod=toughness-mod", "Def=Defense"))
    )
    rat = json.loads(aftermath("status", "--json").out)["characters"][-1]
    assert (rat["name"], rat["toughness_mod"], rat["fields"]) == ("Rat", 2, {"defense": 17})


DRAGGED = [
    pytest.param(lambda path: "".join(f"\\{c}" if c in " '()&" else c for c in str(path)) + " ", marks=posix),
    pytest.param(lambda path: shlex.quote(str(path)) + " ", marks=posix),
    lambda path: f'"{path}"',
    lambda path: f"{path} ",
    lambda path: path.as_uri(),
    lambda path: f'"~/{path.name}"',
]


@pytest.mark.parametrize("spelled", DRAGGED)
@pytest.mark.parametrize("keys", [":import<enter>{}<enter>", ":import<enter>{}<tab><enter>", ":import {}<enter>"])
def test_a_dragged_path_is_found(spelled, keys, duo, show, rats):
    screen = show(duo)
    screen.type(keys.format(spelled(rats)) + "2<enter>")
    assert screen["Rat"].npc


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_calendar_is_imported_and_goes_with_the_campaigns_export(aftermath, ford, tmp_path, encoding):
    path = tmp_path / "crag.json"
    path.write_text(json.dumps(fantasy_calendar()), encoding=encoding)
    assert "is a calendar, not a roster" in aftermath("import", path, "--npcs", code=1).err
    assert "Today is Cart, 5 Flint 3" in aftermath("import", path).out
    aftermath("export", "-o", "saved.json")
    assert "Imported The Ford 2" in aftermath("import", "saved.json").out
    assert "Today is Cart, 5 Flint 3" in aftermath("do", "-c", "The Ford 2", "calendar").out
    path.write_text(json.dumps(fantasy_calendar())[:200], encoding=encoding)
    assert "crag.json is cut short" in aftermath("import", path, code=1).err


def test_the_app_imports_a_calendar_and_its_header_says_more_with_more_room(duo, show, tmp_path):
    path = tmp_path / "crag.json"
    path.write_text(json.dumps(fantasy_calendar()), encoding="utf-8")
    screen = show(duo)
    screen.type(f":import {path}<enter>")
    assert "Chronicle" in screen.rows[0]
    assert "Car 5 Flint 3 08:00" in screen.rows[0]
    assert "Lamp new  Cart, 5 Flint 3 Delving 08:00" in show(duo, (120, 40)).rows[0]
