import json
import shutil

import pytest

from aftermath.store.backups import backups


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


def test_a_game_whose_file_name_begins_with_a_tilde_is_looked_for_under_that_name(aftermath):
    assert "Can't read ~nobodys-game.toml" in aftermath("new", "Hill", "--system", "~nobodys-game.toml", code=1).err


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


@pytest.mark.parametrize(
    "stem", ["the-ford (Somebody's conflicted copy 2026-03-14)", "the-ford " + "conflict " * 20 + "2"]
)
def test_a_conflicted_copy_is_opened_and_restored_by_its_file_name(stem, aftermath, ford):
    copy = ford.with_stem(stem)
    shutil.copy(ford, copy)
    aftermath("do", "hit Oda 3", "-c", stem)
    assert "10/10" in aftermath("status", "-c", "The Ford").out
    assert stem[:20] in aftermath("status", "-c", "The F", code=1).err
    copy.unlink()
    assert f'-c "{stem}"' in aftermath("list").out
    aftermath("restore", "-c", stem)
    assert "7/10" in aftermath("status", "-c", copy.name).out
    aftermath("export", "-c", stem[:25], "-o", "copy.json")
    aftermath("import", "copy.json")


def test_a_file_name_with_no_room_for_a_journal_is_explained(aftermath, ford):
    copy = shutil.copy(ford, ford.with_stem("x" * 243))
    assert "name is too long" in aftermath("do", "hit Oda 3", "-c", copy.stem, code=1).err


def test_hidden_files_and_folders_are_no_campaigns(aftermath, ford, home):
    ford.with_name("._" + ford.name).write_bytes(b"attributes")
    ford.with_stem("folder").mkdir()
    (home / "backups" / "gone").mkdir()
    (home / "backups" / "gone" / "._0001-20260314T224100Z.backup").write_bytes(b"attributes")
    (home / "last-campaign.txt").unlink()
    assert len(aftermath("list").out.splitlines()) == 1
    assert "Oda" in aftermath("status").out


@pytest.mark.parametrize(
    "names",
    [("दिन", "दान"), ("かき", "がき"), ("ดี", "ดู"), ("Dragon 🐉", "Dragon 🔥"), ("C++", "C"), ("한" * 31, "한" * 32)],
)
def test_names_that_differ_get_files_of_their_own(names, aftermath):
    for name in names:
        aftermath("new", name)
    for name in names:
        assert json.loads(aftermath("export", "-c", name).out)["name"] == name
        assert "already a campaign" in aftermath("new", name, code=1).err


def test_a_file_named_without_its_vowels_is_still_found(aftermath, home):
    aftermath("new", "दिन")
    old = (home / "campaigns" / "दिन.aftermath").rename(home / "campaigns" / "दन.aftermath")
    (home / "backups" / "दिन").rename(home / "backups" / "दन")
    assert aftermath("status", "-c", "दिन").out.startswith("दिन")
    aftermath("status", "-c", "दान", code=1)
    aftermath("new", "दिन", code=1)
    aftermath("new", "दान")
    for spoil in (old.unlink, lambda: old.write_bytes(b"junk")):
        spoil()
        assert "Restored दिन" in aftermath("restore", "-c", "दिन").out


def test_a_swap_made_while_nothing_was_open_is_told_until_the_next_step(aftermath, ford):
    older = ford.read_bytes()
    aftermath("do", "hit Oda 12")
    ford.write_bytes(older)
    assert "lacks 1 step that" in aftermath("status").err
    assert "lacks 1 step that" in aftermath("do", "hit Oda 12").err
    after = aftermath("status", "--json")
    assert (after.err, json.loads(after.out)["owed"][0]["id"]) == ("", 2)
    assert "(before replacement)" in aftermath("backups").out.splitlines()[1]


@pytest.mark.parametrize("following", ["hit Oda 1", "status", "quit"])
def test_the_shell_tells_of_a_swap(following, aftermath, ford, monkeypatch):
    older = ford.read_bytes()

    def typed():
        yield "hit Oda 2"
        ford.write_bytes(older)
        yield from (following, "quit")

    lines = typed()
    monkeypatch.setattr("builtins.input", lambda prompt: next(lines))
    assert "lacks 1 step played here" in aftermath("shell").out
    assert "10/10" in aftermath("status").out
