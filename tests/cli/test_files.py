import json
import shutil

import pytest

from aftermath.store import backups


@pytest.mark.parametrize("junk", [b"", b"junk" * 999])
@pytest.mark.parametrize("last", [("do", "hit Oda 1"), ("run", "-"), ("import", "party.csv")])
def test_after_junk_restore_brings_back_the_latest_state(junk, last, aftermath, ford, tmp_path):
    (tmp_path / "party.csv").write_text("name,hp,toughness\nTam,9,7")
    aftermath("do", "hit Oda 2")
    aftermath(*last, typed="hit Oda 1")
    before = aftermath("status").out
    ford.write_bytes(junk)
    for command in (["status"], ["do", "hit Oda 1"], ["export"]):
        assert "aftermath restore" in aftermath(*command, code=1).err
    assert ford.read_bytes() == junk
    assert "(unreadable)" in aftermath("list").out
    said = aftermath("restore").out
    assert said.startswith("Restored The Ford as it was at")
    assert "step 3" in said
    assert "is kept as" in said
    assert aftermath("status").out == before


def test_damage_to_another_campaign_names_it_for_restore(aftermath, ford):
    aftermath("new", "Hill")
    ford.write_bytes(b"junk")
    assert "aftermath restore -c the-ford " in aftermath("status", "-c", "The Ford", code=1).err
    aftermath("restore", "-c", "The Ford")
    assert "Oda" in aftermath("status", "-c", "The Ford").out


@pytest.mark.parametrize("option", [(), ("-c", "The Ford"), ("-c", "the f")])
def test_a_deleted_campaign_is_restored_and_no_other_is_played_in_its_place(option, aftermath, ford):
    shutil.copy(ford, ford.with_stem("other"))
    aftermath("rename", "Other", "-c", "other")
    ford.unlink()
    assert "aftermath restore -c the-ford" in aftermath("do", "hit Oda 1", *option, code=1).err
    assert "(deleted)" in aftermath("list").out
    assert "step 1" in aftermath("backups", *option).out
    aftermath("restore", *option)
    assert "The Ford" in aftermath("status").out


def test_restore_by_number_keeps_what_it_replaces(aftermath, ford):
    aftermath("do", "hit Oda 2")
    assert "What it replaced is now backup 2." in aftermath("restore", 2).out
    assert "10/10" in aftermath("status").out
    assert "(before restore)" in aftermath("backups").out.splitlines()[1]
    aftermath("restore", 2)
    assert "8/10" in aftermath("status").out


def test_a_backup_that_fails_is_only_a_warning(aftermath, ford, home):
    shutil.rmtree(home / "backups")
    (home / "backups").write_text("in the way")
    result = aftermath("do", "hit Oda 2", "--json")
    assert json.loads(result.out)["characters"][0]["health"] == 8
    assert result.err.startswith("Warning: No backup was made")


def test_rename(aftermath, ford):
    assert "The Ford is now High Water" in aftermath("rename", "High", "Water").out
    assert aftermath("status").out.startswith("High Water")
    assert "step 1" in aftermath("backups").out
    assert "high-water.aftermath" in aftermath("paths").out
    aftermath("status", "-c", "The Ford", code=1)


@pytest.mark.parametrize(("name", "encoding"), [("saved.json", "utf-8"), ("saved.txt", "utf-16")])
def test_an_export_is_imported_beside_the_original(name, encoding, aftermath, ford, tmp_path):
    aftermath("do", "note Zoë − 釜览")
    exported = aftermath("export").out
    (tmp_path / name).write_text(exported, encoding=encoding)
    said = aftermath("import", name).out
    assert "already a campaign named The Ford" in said
    assert "Imported The Ford 2" in said
    assert aftermath("export").out == exported.replace("The Ford", "The Ford 2")
    assert "step 2" in aftermath("backups").out


@pytest.mark.parametrize(
    ("options", "asked"),
    [
        ("--players", ("markdown", True, False)),
        ("--evening", ("markdown", False, True)),
        ("--players --format json", ("json", True, False)),
        ("--format HTML --evening", ("html", False, True)),
        ("-o out.HTML", ("html", False, False)),
        ("-o out.md --players", ("markdown", True, False)),
        ("-o out.md --format html", ("html", False, False)),
    ],
)
def test_the_options_choose_the_recap(options, asked, aftermath, ford, monkeypatch, tmp_path):
    monkeypatch.setattr("aftermath.reports.recap.export", lambda table, *asked: f"{asked!r}\n")
    out = aftermath("export", *options.split()).out
    assert (out or next(tmp_path.glob("out.*")).read_text()) == f"{asked}\n"


def test_a_recap_is_no_campaign_and_an_evening_is_no_export(aftermath, ford):
    aftermath("export", "--players", "-o", "players.json")
    assert "not a whole campaign" in aftermath("import", "players.json", code=1).err
    aftermath("export", "--evening", "--format", "json", code=2)


def test_export_never_overwrites_a_campaign_or_a_backup(aftermath, ford, tmp_path):
    copy = shutil.copy(ford, tmp_path / "copy.json")
    for target in (ford, backups.of(ford)[0].path, copy):
        before = target.read_bytes()
        assert "Export to another file" in aftermath("export", "-o", target, code=1).err
        assert target.read_bytes() == before
    for _ in range(2):
        aftermath("export", "-o", "out.json")
    assert json.loads((tmp_path / "out.json").read_text(encoding="utf-8"))["name"] == "The Ford"
