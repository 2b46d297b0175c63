"""Who is a player character, who is an NPC, and how many there are."""

import json

import pytest

from aftermath import rules
from aftermath.engine.refusal import Refusal
from tests.rosters.cast import SAMPLES, healths, sides
from tests.rosters.workbook_files import xlsx, xlsx_rows
from tests.sheets import required_fields


def typed_as(heading, *cells):
    return f"Name,HP,Toughness,{heading}\n" + "".join(f"{'ABC'[n]},9,7,{cell}\n" for n, cell in enumerate(cells))


def plain(count):
    return "Name,HP,Toughness\n" + "".join(f"N{number},9,7\n" for number in range(count))


def test_the_sample_monsters_are_npcs(load):
    assert sides(load((SAMPLES / "monsters.csv").read_bytes())) == ([], ["Bog Rat", "Grave Wight"])


def test_the_sample_encounter_is_counted(load):
    session = load((SAMPLES / "encounter.csv").read_bytes())
    rats = {f"Bog Rat {number}": "7/7" for number in (1, 2, 3)}
    assert healths(session) == rats | {"Raider 1": "6/6", "Raider 2": "6/6"}
    assert sides(session)[0] == []


@pytest.mark.parametrize("system", rules.SYSTEMS)
@pytest.mark.parametrize("heading", ["Monster", "CREATURE", "Enemy name", "NPC", "Foes"])
def test_a_heading_for_monsters_means_npcs_in_every_game(heading, system, load):
    fields = required_fields(system)
    text = f"{heading},Qty,{','.join(fields)}\nRat,2,{','.join(fields.values())}\nOx,,{','.join(fields.values())}"
    assert sides(load(text, system=system)) == ([], ["Rat 1", "Rat 2", "Ox"])


@pytest.mark.parametrize(
    ("heading", "cells", "party"),
    [
        ("Type", ("PC", "Enemy", "NPC"), "A"),
        ("Type", ("PC", "Vermin", "Large undead (shapechanger)"), "A"),
        ("Type", ("Human", "Beast", ""), ""),
        ("Type", ("Humanoid", "Grue", "Humanoid"), ""),
        ("Type", ("Fighter", "Hexblade", "Beast master"), "ABC"),
        ("Creature Type", ("Dragon", "Ooze", "Fiend"), ""),
        ("Category", ("Undead", "Oddity", "Beasts"), ""),
        ("Role", ("Healer", "Scout", "Face"), "ABC"),
        ("Side", ("Party", "Hostile", "Ally"), "A"),
        ("CR", ("1/4", "3", "0"), ""),
        ("Creature", ("Goblin", "Wolf", "Ogre"), ""),
        ("Monster?", ("no", "✓", ""), "AC"),
        ("PC", ("yes", "", "no"), "A"),
    ],
)
def test_a_column_tells_the_sides(heading, cells, party, load):
    assert sides(load(typed_as(heading, *cells))) == (list(party), [name for name in "ABC" if name not in party])


def test_an_unfamiliar_side_is_refused_unless_the_gm_says(load):
    text = typed_as("Type", "PC", "Grue", "NPC")
    with pytest.raises(Refusal, match=r"row 3.*Type.*is no side"):
        load(text)
    assert sides(load(text, side="npcs")) == (["A"], ["B", "C"])


@pytest.mark.parametrize("columns", ["Type,NPC\nRat,4,5,Beast,FALSE", "CR,NPC\nRat,4,5,1,no", "Villain\nRat,4,5,no"])
def test_a_bestiarys_no_does_not_make_a_player_character(columns, load):
    assert sides(load(f"Name,HP,Toughness,{columns}", side="templates")) == ([], [])
    assert sides(load(f"Name,HP,Toughness,{columns}", side="npcs")) == ([], ["Rat"])


def test_up_to_twelve_rows_that_do_not_say_join_the_party_and_it_says_so(load):
    session = load(plain(12))
    assert len(sides(session)[0]) == 12
    assert session.log[-1].startswith("Joined the party")
    with pytest.raises(Refusal, match=r"13 rows that do not say.*--party, --npcs or --templates"):
        load(plain(13))


def test_the_gms_side_is_for_rows_that_do_not_say(load):
    assert [len(names) for names in sides(load(plain(13), side="party"))] == [13, 0]
    assert [len(names) for names in sides(load(plain(13), side="npcs"))] == [0, 13]
    mixed = typed_as("Type", "PC", "", "Beast")
    assert sides(load(mixed, side="party")) == (["A", "B"], ["C"])
    assert sides(load(mixed, side="npcs")) == (["A"], ["B", "C"])
    assert sides(load(mixed, side="templates")) == (["A"], [])
    assert sides(load(typed_as("CR", "1"), side="party")) == (["A"], [])


@pytest.mark.parametrize(
    "text",
    [
        "Name,HP,Toughness\nAda,9,7\nMonsters,,\nRat,4,5",
        "Party\nName,HP,Toughness\nAda,9,7\n\nThe enemies\nName,HP,Toughness\nRat,4,5",
        "Name,HP,Toughness\nAda,9,7\n\nToughness,Monster,HP\n5,Rat,4",
    ],
)
def test_one_sheet_may_hold_both_sides(text, load):
    session = load(text)
    assert sides(session) == (["Ada"], ["Rat"])
    assert healths(session) == {"Ada": "9/9", "Rat": "4/4"}


@pytest.mark.parametrize("name", ["Rat x2", "Rat ×2", "Rat (x2)", "2x Rat", "2 × Rat", "Rat X 2"])
def test_a_count_in_the_name_makes_npcs(name, load):
    assert sides(load(f"Name,HP,Toughness\n{name},4,5")) == ([], ["Rat 1", "Rat 2"])


@pytest.mark.parametrize("name", ["Max 2", "Malcolm X", "Lynx2", "Guard (2)"])
def test_other_names_stay_whole(name, load):
    assert sides(load(f"Name,HP,Toughness\n{name},4,5")) == ([name], [])


@pytest.mark.parametrize(
    ("text", "npcs"),
    [
        ("#,Monster,HP,Toughness\n1,Rat,4,5\n2,Ox,4,5", ["Rat", "Ox"]),
        ("Monster,No.,HP,Toughness\nRat,1,4,5\nOx,2,4,5\nEel,3,4,5", ["Rat", "Ox", "Eel"]),
        ("Monster,#,HP,Toughness\nRat,2,4,5\nOx,1,4,5", ["Rat 1", "Rat 2", "Ox"]),
        ("Count,Monster,HP,Toughness\nx2,Rat,4,5\n0,Ox,4,5", ["Rat 1", "Rat 2"]),
    ],
)
def test_a_count_is_told_from_a_row_number(text, npcs, load):
    assert sides(load(text)) == ([], npcs)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Rat,some,", "column Count: some won't do"),
        ("Rat x2,3,", "two counts"),
        ("Ada,2,PC", "A player character can't have a count"),
        ("Rat,501,", "limit of 500"),
    ],
)
def test_a_bad_count_is_refused(row, message, load):
    with pytest.raises(Refusal, match=message):
        load(f"Name,Count,Type,HP,Toughness\n{row},4,5")


@pytest.mark.parametrize("side", [None, "party"])
def test_beside_the_partys_table_no_other_joins_the_party(side, load):
    head = "Name,HP,Toughness"
    names = {"Party": "Oda", "Hirelings": "Tam", "Captives": "Mira", "Cultists": "Priest"}
    book = xlsx({sheet: xlsx_rows("After the ford", head, f"{name},9,7") for sheet, name in names.items()})
    session = load(book, "camp.xlsx", side=side)
    assert [session[name]["side"] for name in names.values()] == ["party", "ally", "neutral", "foe"]
    page = "".join(f"# {title}\n|Name|HP|Toughness|\n|-|-|-|\n|{title[0]}|9|7|\n" for title in ("Party", "Goblin Cave"))
    for text in page, page.replace("# Party", "# Party roster"), page.replace("# Party", "# Party\n## Members"):
        assert sides(load(text, "notes.md", side=side)) == (["P"], ["G"])


@pytest.mark.parametrize(
    ("word", "side"), [("captive", "neutral"), ("Prisoner", "neutral"), ("Hirelings", "ally"), ("PC", "party")]
)
def test_a_line_and_a_roster_take_the_same_words_for_sides(word, side, load):
    session = load(typed_as("Role", word, "enemy"))
    session.play(f"set B side={word}")
    assert session["A"]["side"] == session["B"]["side"] == side


@pytest.mark.parametrize("name", ["Wolves (2)", "2 Wolves"])
def test_a_number_counts_a_plural(name, load):
    assert sides(load(f"Name,HP,Toughness\n{name},4,5")) == ([], ["Wolves 1", "Wolves 2"])


@pytest.mark.parametrize(("kind", "side"), [("character", "party"), ("npc", "foe")])
def test_a_foundry_actors_type_is_its_side(kind, side, load):
    actor = {"name": "Oda", "type": kind, "system": {"attributes": {"hp": {"value": 7, "max": 9}, "toughness": 6}}}
    assert load(json.dumps(actor), "fvtt-Actor-oda.json")["Oda"]["side"] == side


@pytest.mark.parametrize(("title", "side"), [("Friendly NPCs", "ally"), ("Neutral NPCs", "neutral"), ("NPCs", "foe")])
def test_a_heading_may_say_what_kind_of_npcs(load, title, side):
    session = load(f"## {title}\n\n|Name|HP|Toughness|\n|-|-|-|\n|Mayor|3|7|\n", "town.md")
    assert session["Mayor"]["side"] == side


@pytest.mark.parametrize("headings", ["PC,NPC", "NPC,PC"])
def test_two_boxes_that_disagree_make_an_npc_whatever_their_order(headings, load):
    assert sides(load(typed_as(headings, "FALSE,FALSE", "TRUE,TRUE"), side="party")) == ([], ["A", "B"])
