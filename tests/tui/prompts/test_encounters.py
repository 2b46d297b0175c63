"""Preparing encounters by keys."""

import pytest

from aftermath import rules
from aftermath.store import paths
from tests.sheets import typed_fields
from tests.tui.prompts.test_words import WORDS

FILE = """# Tuesday
[Ford]  # by the mill
Raider = 3  # archers
Wolf = { count = 2, health = 4, toughness = 5 }  # hungry

# The finale
[Keep.Ogre]
Health = 20  # tough
toughness = 9
"""


@pytest.fixture
def file(duo):
    duo.play("template Oda Raider")
    path = paths.prepared_folder("steel-age") / "encounters.toml"
    path.write_text(FILE)
    return path


@pytest.fixture
def screen(duo, show, file):
    screen = show(duo)
    screen.type("le<enter>")
    return screen


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_an_npc_of_one_encounter_is_offered_in_the_next_and_comes_to_the_table(start, show, system):
    screen = show(start(system, f"prepare Ford Wolf x2 {typed_fields(system)}"))
    assert "1 Wolf (Ford)" in screen.type("le<enter>nThe Den<enter>")
    assert "▸   Wolf x4" in screen.type("1<enter>4<enter>")
    assert "Wolf x3" in screen.type("c3<enter>")
    assert "alias=Shadow" in screen.type("ealias<enter>Shadow<enter>")
    screen.type("b<shift+tab><enter>")
    assert (screen["Wolf 3"].alias, screen["Wolf 3"].hidden, screen.ui.prompt) == ("Shadow 3", True, None)
    screen.type(":encounter Ford<enter>")
    assert screen["Wolf 5"].alias == ""


@pytest.mark.parametrize(
    ("keys", "old", "new"),
    [
        ("j5<enter>", "Raider = 3", "Raider = 5"),
        ("jjehealth<enter>7<enter>", "health = 4", "health = 7"),
        ("/ogre<enter>ehealth=30<enter>", "Health = 20", "Health = 30"),
        ("jehealth=3<enter>", "Raider = 3", "Raider = {count = 3, health = 3}"),
        ("jjaRaider<enter>3<enter>", "", ""),
        ("aOgre<enter><enter>", "# hungry", "# hungry\nOgre = {Health = 20, toughness = 9, count = 1}"),
        ("jjealias=Dog<enter>e-alias<enter>", "", ""),
    ],
)
def test_an_edit_changes_nothing_else_in_the_file(screen, file, keys, old, new):
    screen.type(keys)
    assert file.read_text().split() == FILE.replace(old, new).split()


def test_a_comment_stays_above_its_heading(duo, file):
    file.write_text(
        "[Ford.Wolf]\nhealth = 4\ntoughness = 5\n\n# boss\n[Ford.Raider]\ncount = 2\n\n# end\n[Keep]\nRaider = 1\n"
    )
    duo.play("prepare Ford Raider age=9")
    assert "count = 2\nage = 9\n\n# end\n[Keep]" in file.read_text()
    duo.play("prepare Ford Wolf x0")
    assert "# boss\n[Ford.Raider]" in file.read_text()


def test_what_destroys_waits_for_enter_and_says_what_it_was(screen, file):
    assert "Wolf x2 health=4 toughness=5" in screen.type("jjx")
    assert "Prepared encounters" in screen.type("<escape>")
    assert file.read_text() == FILE
    assert "Before, it had Wolf x2" in screen.type("x<enter>")
    assert "Ford is forgotten" in screen.type("<home>x<enter>")
    assert "Ford" not in file.read_text()


def test_mistakes_are_shown_and_mended_one_at_a_time(screen, file):
    file.write_text("[Ford]\nWolf = { helth = 4 }\n")
    assert "MISTAKE: There is no field helth" in screen.type("j<end>")
    assert "MISTAKE" in screen.type("e-helth<enter>")
    assert "MISTAKE" not in screen.type("ehealth=4 toughness=5<enter>")
    file.write_text("[Ford")
    assert "encounters.toml" in screen.type("j")


def test_no_stray_word_changes_anything(screen, file):
    place = screen.ui.table.place
    screen.app._draw = lambda: None
    for word in [*WORDS, "box", "axe", "exit", "x2"]:
        screen.type(f"<escape><escape>le<enter>jj{word}<enter>")
        assert (file.read_text(), screen.ui.table.place) == (FILE, place), word


def test_npc_takes_a_prepared_sheet_unless_a_template_or_the_line_gives_one(duo, file):
    duo.play("npc wolf health=3", "prepare Keep Wolf hidden=yes", "npc Wolf health=8 toughness=8")
    assert (duo["Wolf"]["health"], duo["Wolf"]["toughness"], duo["Wolf 2"]["hidden"]) == (3, 5, False)
    duo.play("template Tam Wolf", "npc Wolf")
    assert duo["Wolf 3"]["health"] == 9
