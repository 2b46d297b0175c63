"""The GM's own fields, and sides."""

import pytest

from aftermath import rules
from aftermath.engine.declare.cards import sections
from aftermath.engine.declare.pieces import plain
from aftermath.language.completion import complete
from aftermath.language.guide import Guide
from aftermath.reports import card, status
from aftermath.store import paths
from tests.sheets import typed_fields

WOLF = "health=6 toughness=6"


@pytest.fixture
def oda(start):
    return start("steel-age", "field Silver", "field Attacks", "add Oda health=10 toughness=8 silver=30")


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_templates_and_encounters_take_fields_and_sides_to_another_campaign(system, start):
    own = f'{typed_fields(system)} xp=50 main-attack="Bite +2, 1d6" side=ally'
    first = start(system, "field XP", 'field "Main attack"', f"npc Hound {own}", "template Hound")
    first.play(f"prepare Ford Mule x2 {own}", "prepare Ford Mule xp=60", "prepare Ford Hound side=neutral")
    other = start(system, "npc Hound", "encounter Ford")
    assert other["Hound"]["fields"] == {"xp": 50, "main-attack": "Bite +2, 1d6"}
    assert other["Mule 2"]["fields"] == {"xp": 60, "main-attack": "Bite +2, 1d6"}
    assert [other[name]["side"] for name in ("Hound", "Mule 1", "Hound 2")] == ["ally", "ally", "neutral"]
    assert "Field XP" in other.play("field xp column=yes")


@pytest.mark.parametrize(
    ("before", "typed", "after"),
    [
        ("30", "-12", 18),
        ("30", "-32", -2),
        ("none", "+4", 4),
        ("30", "=-1", -1),
        ("30", '"2d6 teeth"', "2d6 teeth"),
        ("350", "+1,000", 1350),
        ("350", "+100silver", 450),
        ("30", "−0.5", 29.5),
        ("12.5", "+3", 15.5),
        ("12.5", "+87.5", 100),
        ('"20 sp"', '"-5 SP"', "15 sp"),
        ("25%", "+5%", "30%"),
        ("30", "+2 + 1", 33),
        ('"20 gp"', "+5", "25 gp"),
        ('"1 200"', "+5", 1205),
        ("1,200", "+5", 1205),
        ("12/20", "-1", "11/20"),
        ("none", '"+2 to hit"', "+2 to hit"),
        ("30", "none", None),
    ],
)
def test_a_sign_adjusts_a_number_and_anything_else_is_kept_as_typed(before, typed, after, oda):
    oda.play(f"set Oda silver={before}", f"set Oda silver={typed}")
    assert oda["Oda"]["fields"].get("silver") == after


@pytest.mark.parametrize("typed", ['"-5 sp"', "+1k", "-0,5", '"+2 to hit"', '"+2d6 gp"', "-"])
@pytest.mark.parametrize("before", ["30", '"30 gp"'])
def test_a_sign_never_replaces_a_number(before, typed, oda):
    oda.play(f"set Oda silver={before}")
    assert "begin with silver== to replace it" in oda.refused(f"set Oda silver={typed}")


def test_going_below_0_is_pointed_out(oda):
    assert "below 0" not in oda.play("set Oda silver=-30")
    assert "Oda's silver is now below 0" in oda.play("set Oda silver=-3")


def test_dice_are_rolled_for_wealth_and_kept_for_an_attack(oda):
    oda.play(f"prepare Ambush Raider x12 {WOLF} silver=2d6 attacks=1d6", "encounter Ambush", "set Oda silver=2d6")
    held = [oda[f"Raider {number}"]["fields"] for number in range(1, 13)]
    assert {each["attacks"] for each in held} == {"1d6"}
    assert {oda["Oda"]["fields"]["silver"]} < {oda["Oda"]["fields"]["silver"], *(each["silver"] for each in held)}
    assert all(2 <= each["silver"] <= 12 for each in [*held, oda["Oda"]["fields"]])
    assert "set one first, such as attacks=7" in oda.refused('set "Raider 1" attacks=-1')


def test_a_menu_offers_a_files_fields_only_to_those_who_have_them(oda):
    path = paths.prepared_folder("steel-age") / "templates.toml"
    path.parent.mkdir(parents=True)
    path.write_text("[Eel]\nhp = 4\ntoughness = 5\nown-Swim = 40\nown-Lair = 1")
    oda.play("npc Eel", "field Lair")
    view = oda.table.view
    for name, offered in ("Oda", {"silver", "lair"}), ("Eel", {"silver", "lair", "swim"}):
        menu = Guide.start(view, view.game.commands["set"], [oda.character(name)]).ask.offer.choices
        assert dict(menu).keys() & {"silver", "lair", "swim"} == offered


def test_what_is_refused(oda):
    oda.play("set Oda attacks=1d6")
    assert "no number" in oda.refused("set Oda attacks=+1")
    assert "Did you mean silver? To make it a field of your own, type field sliver" in oda.refused("set Oda sliver=3")
    for name in ("health", "HP", "name", "side", "template", "2nd", "a=b", '"a.b"'):
        oda.refused(f"field {name}")


def test_in_heroes_bane_an_undefined_name_is_still_a_skill(start):
    session = start("heroes-bane", "field Silver", "add Oda vigor=9 morale=9 silver=3 riding=2")
    assert (session["Oda"]["fields"], session.character("Oda").skills) == ({"silver": 3}, {"riding": 2})
    assert "has riding already" in session.refused("field riding")


def test_undo_and_fix_carry_them(oda):
    oda.play("set Oda silver=-12", "set Oda silver=+1", "fix 4 set Oda silver=-2")
    assert oda["Oda"]["fields"] == {"silver": 29}
    oda.play("undo")
    assert oda["Oda"]["fields"] == {"silver": 19}


def test_a_dropped_field_keeps_its_values(oda):
    oda.play("field silver drop=yes")
    assert oda["Oda"]["fields"] == {}
    oda.play("field silver")
    assert oda["Oda"]["fields"] == {"silver": 30}


def test_only_a_public_field_is_for_its_owner_and_none_is_for_everyone(oda):
    oda.play("field Silver public=yes column=yes", "set Oda attacks=Axe")
    lines = card.of(oda.table.view, oda.character("Oda"))
    gm, owner, everyone = (
        " ".join(plain(line) for section in sections(lines, reader) for line in section.lines)
        for reader in ("gm", "owner", "everyone")
    )
    assert ["Silver 30" in text for text in (gm, owner, everyone)] == [True, True, False]
    assert ["Axe" in text for text in (gm, owner, everyone)] == [True, False, False]
    assert status.as_text(oda.table)[1].split()[-2:] == ["Silver", "State"]


def test_prompts_and_completion_offer_them(oda):
    view = oda.table.view
    guide = Guide.start(view, view.game.commands["set"], [oda.character("Oda")]).answered(view, "silver")
    assert guide.ask.label == "Silver (now 30)"
    assert guide.answered(view, "-3").line == "set Oda silver=-3"
    assert complete(view, "set Oda sil")[0].word == "silver="


def test_a_misspelling_in_a_template_is_no_field(oda):
    path = paths.prepared_folder("steel-age") / "templates.toml"
    path.parent.mkdir(parents=True)
    path.write_text("[Rat]\nhp = 4\ntoughness = 5\nsilver = 2\n[Eel]\nhp = 4\ntoughness = 5\nheeling = 2")
    oda.play("npc Rat")
    assert oda["Rat"]["fields"] == {"silver": 2}
    assert "Did you mean healing?" in oda.refused("npc Eel")


def test_each_side_is_a_who_and_only_foes_are_down(oda):
    oda.play(f"npc Wolf {WOLF}", f"npc Guide {WOLF} side=ally", f"add Monk {WOLF} side=neutral")
    oda.play("hit foes 1", "hit allies 2", "hit neutrals 3")
    assert [oda[name]["health"] for name in ("Oda", "Wolf", "Guide", "Monk")] == [10, 5, 4, 3]
    assert "ally" in next(row for row in status.as_text(oda.table) if row.startswith("Guide"))
    oda.play("tag npcs unconscious", "kill down")
    assert [oda[name]["status"] for name in ("Wolf", "Guide", "Monk")] == ["dead", "active", "active"]
