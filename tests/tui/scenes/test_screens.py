import time

import pytest

from aftermath import rules
from aftermath.store import library
from aftermath.store.backups import backups
from aftermath.table import Table
from aftermath.tui import backup_schedule
from aftermath.tui.config.keymap import ACTIONS


@pytest.fixture
def demo(show):
    return show(lambda app: app.play_demo("steel-age"), (120, 40))


def test_a_scar_history_is_two_keys_away(demo):
    page = demo.type("<tab><tab>")
    assert all(part in page for part in ("a boathook", "Surgeon's Kit", "Scars Test", "Prowess cap 9 → 8"))


def test_the_memorial_names_the_successor(demo):
    assert " ".join(demo.type("<tab><tab>k").replace("│", " ").split()).casefold().count("succeeded by") == 1


def test_the_infirmary_charts_recovery_once_rounds_are_over(duo, show):
    duo.play("hit Oda 4")
    assert "fit on day 3" in show(duo).type("<tab>")


def test_the_infirmary_charts_sickness(demo):
    assert "[Sickened]" in demo.type("<tab>/isaude<enter>")
    assert "% to die" in demo.text


def test_the_whole_log_scrolls_and_is_searched(demo):
    assert "Rule rest-clears-fatigue" in demo.type("V<home>")
    assert "Serpent Venom" in demo.type("<end>")
    assert "boathook" in demo.type("/BOAT<enter>")
    assert "Serpent Venom" not in demo.text


def test_the_mouse_selects_rows_switches_screens_and_scrolls(demo):
    demo.click("Wrecker 3")
    assert demo.selected == "Wrecker 3"
    demo.act(lambda: demo.app.scene.wheel(5, 30, down=False))
    assert "newer" in demo.text
    demo.click("Infirmary")
    assert "Needs next" in demo.text


def test_a_new_evening_opens_on_the_last_time_card_which_costs_no_key(duo, show, monkeypatch):
    duo.play("hit Oda 6", "expose Tam wound-rot")
    assert "Last time" not in show(duo).text
    later = time.time() + 7 * 3600
    monkeypatch.setattr(Table.open.__func__, "__defaults__", (None, lambda: later))
    screen = show(duo)
    assert all(part in screen.text for part in ("Last time", "Oda: Wounded", "Tam, Wound-Rot onset"))
    screen.type("d1<enter>")
    assert screen["Oda"].health == 3


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_every_key_does_one_thing_and_is_in_the_help(system, show):
    screen = show(lambda app: app.play_demo(system), (200, 200))
    keymap, commands = screen.ui.keymap, screen.ui.table.game.commands
    for key in {key for keys in keymap.keys.values() for key in keys}:
        names = keymap.names(key)
        assert len(names) == 1 or all(name not in ACTIONS and commands[name].when for name in names), key
    page = screen.type("?")
    assert [name for name, command in commands.items() if command.help[:40] not in page] == []


def test_campaigns_are_switched_and_renamed_inside_the_app(duo, start, show):
    start("praxis")
    screen = show(duo)
    assert "Oda" in screen.type("ls<enter><escape>")
    assert "Test 2 · Praxis" in screen.type("ls<enter>2<enter>")
    assert "Saltmarsh · Praxis" in screen.type(":rename Saltmarsh<enter>")
    assert library.last().stem == "saltmarsh"


def test_a_rename_that_is_refused_leaves_the_campaign_open(duo, start, show):
    start()
    screen = show(duo)
    assert "already" in screen.type(":rename Test 2<enter>")
    screen.type("d1<enter>")
    assert screen["Oda"].health == 9


def test_a_roster_is_imported_inside_the_app(duo, show, tmp_path):
    (tmp_path / "party.csv").write_text("name,health,toughness\nWick,9,7\n", encoding="utf-8")
    screen = show(duo)
    screen.type(f"ci{tmp_path / 'party.csv'}<enter>1<enter>")
    assert screen["Wick"].health == 9


def test_four_raiders_take_under_twelve_keys(duo, show):
    duo.play("npc Raider health=6 toughness=6", "template Raider")
    screen = show(duo)
    screen.type("cn1<enter>4<enter>")
    assert screen["Raider 5"].health == 6


def test_tab_completes_a_rosters_path_and_a_wrong_one_can_be_mended(duo, show, tmp_path):
    (tmp_path / "party.csv").write_text("name,health,toughness\nWick,9,7\n", encoding="utf-8")
    screen = show(duo)
    assert "Can't read" in screen.type(f"ci{tmp_path / 'pax'}<enter>")
    screen.type("<backspace><tab><enter>1<enter>")
    assert screen["Wick"].health == 9


def test_a_line_that_only_names_someone_opens_its_menu(duo, show):
    assert "health (9/9)" in show(duo).type(":set tam<enter>")


def test_the_app_backs_up_at_a_pause_in_play(duo, show, monkeypatch):
    monkeypatch.setattr(backup_schedule, "_BACKUP_SECONDS", 0)
    screen = show(duo)
    screen.type("d1<enter>")
    for backed_up in (0, 1):
        screen.app.scene.poll()
        screen.app.backup_schedule.finish()
        assert len(backups.of(duo.path)) == backed_up


def test_revise_opens_its_menu_too(start, show):
    screen = show(start("heroes-bane", "add W vigor=9 morale=9", "craft W Helm skill=smithing scale=major"))
    assert "revise W" in screen.type(":revise w<enter>")


def test_another_refusal_of_a_line_with_a_menu_is_shown(duo, show):
    screen = show(duo)
    screen.ui.table.file.db.run("PRAGMA query_only = ON")
    assert "Not saved" in screen.type(":days 3<enter>")


def test_the_account_of_a_long_skip_sets_off_a_whole_name_and_place(duo, show):
    duo.play("hit Oda 2", 'send Oda "Camp: north"')
    screen = show(duo)
    screen.type(":wait 3d<enter>")
    label, changes = screen.ui.popup.sections[0].lines[0]
    assert (label, changes.text.startswith("Health 8")) == (("Oda (at Camp: north): ", "accent"), True)
