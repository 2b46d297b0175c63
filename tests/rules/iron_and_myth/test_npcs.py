"""NPCs with their own HP, and no dice."""

import pytest

from aftermath.engine.refusal import Refusal
from aftermath.rosters.importing import import_roster

DICE = "str=8 agi=8 con=8 lor=8 pre=8"


@pytest.mark.parametrize("health", [1, 6, 40])
def test_they_have_any_hp_and_die_at_zero_with_no_question(wren, health):
    session = wren(f"npc Foe health={health} armor=1", f"hit Foe {health}")
    foe = session["Foe"]
    assert (foe["health"], foe["max_health"], foe["con"], foe["wounded"]) == (1, health, None, False)
    session.reopen()
    session.play('hit Foe 2 "an axe"')
    assert (session["Foe"]["status"], session["Foe"]["cause"], session.owed) == ("dead", "an axe", [])


def test_they_heal_to_their_own_maximum(wren):
    assert wren("npc Ogre health=40", "hit Ogre 30", "heal Ogre 99")["Ogre"]["health"] == 40


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("add Ash health=6", "needs str="),
        ("npc Rat", "or give only health="),
        ("npc Rat health=6 str=8", "needs agi="),
        ("npc Rat health=0", "maximum of 1 or more"),
        ("set Ogre con=8", "all five Ability Dice or none"),
        ("set Ogre npc=yes health=41", "above the maximum of 40"),
        ("set Ogre npc=no", "needs the five Ability Dice"),
        ("injure Ogre str", "no Ability Dice"),
        ("mend Ogre str", "no Injury"),
    ],
)
def test_what_needs_dice_is_refused(wren, line, message):
    assert message in wren("npc Ogre health=40").refused(line)


def test_a_hazard_passes_them_over(wren):
    session = wren("npc Ogre health=40")
    assert "Ogre has no dice" in session.play("hazard all")
    assert [item["who"] for item in session.owed] == ["Wren"]


def test_given_dice_their_hp_follows_con(wren):
    ogre = wren("npc Ogre health=40", f"set Ogre {DICE} npc=no")["Ogre"]
    assert (ogre["health"], ogre["max_health"]) == (16, 16)


def test_the_key_asks_only_for_hp_once_the_first_die_is_passed_over(wren):
    session = wren()
    assert session.press("Wren", "npc", "Goblin", "2", "", "6") == "npc Goblin 2 health=6"
    for key, answers in [("npc", ["Rat", "", "", ""]), ("npc", ["Rat", "", "8", ""]), ("add", ["Ash", ""])]:
        with pytest.raises(Refusal, match="is needed"):
            session.press("Wren", key, *answers)


def test_a_template_and_an_encounter_keep_their_full_hp(wren):
    session = wren("npc Ogre health=40 armor=2", "hit Ogre 9", "template Ogre", "npc Ogre")
    assert (session["Ogre 2"]["health"], session["Ogre 2"]["armor"]) == (40, 2)
    assert "Rat x3" in session.play("prepare Cellar Rat x3 health=2d6")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.csv", "Name,HP\nGoblin,6\nOgre,40\n"),
        ("list.csv", "Name,STR,AGI,CON,LOR,PRE,HP\nGoblin,,,,,,6\nOgre,,,,,,12/40\nGhoul,8,8,8,8,8,\n"),
        ("list.toml", "[Goblin]\nhp = 6\n[Ogre]\nhp = 40\n"),
    ],
)
@pytest.mark.parametrize("side", [None, "npcs", "templates"])
def test_a_bestiary_needs_only_names_and_hp(wren, tmp_path, name, text, side):
    session = wren()
    (tmp_path / name).write_text(text)
    import_roster(session.table, tmp_path / name, side=side)
    if side == "templates":
        session.play("npc Goblin", "npc Ogre")
    assert [session[each]["max_health"] for each in ("Goblin", "Ogre")] == [6, 40]
    assert session.character("Ogre").npc


@pytest.mark.parametrize(
    ("text", "side", "message"),
    [("Name,HP\nAsh,6\n", "party", "needs str="), ("Name,HP\nGoblin,6\nOgre,\n", None, "Health is missing")],
)
def test_a_roster_with_too_little_is_refused(wren, tmp_path, text, side, message):
    (tmp_path / "list.csv").write_text(text)
    with pytest.raises(Refusal, match=message):
        import_roster(wren().table, tmp_path / "list.csv", side=side)


def test_every_screen_can_show_them(wren, show):
    screen = show(wren("npc Ogre health=40", "fight", "hit Ogre 40", "spare Ogre"))
    assert "1/40" in screen.type("j")
    assert "No Ability Dice" in screen.type("ff<enter><tab>j")
    assert "Ogre" in screen.type("<tab>")


def test_they_are_never_alive_at_zero(wren):
    session = wren("npc Foe health=6", "set Foe health=0")
    assert session["Foe"]["status"] == "dead"
    session.play("spare Foe")
    assert (session["Foe"]["status"], session["Foe"]["health"]) == ("active", 1)


def test_one_who_is_only_stunned_is_not_down(wren):
    assert wren("npc Foe health=40", "fight", "wither Foe L").refused("remove down")
