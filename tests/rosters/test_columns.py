"""Every column is kept, and JSON is read as CSV is."""

import json

import pytest

from aftermath.rosters.cells import split_provisos
from tests.rosters.cast import healths, sides

WOLF = {"name": "Wolf", "type": "beast", "hit_points": 11, "toughness": 6.0, "fly": None, "senses": []}


@pytest.mark.parametrize(
    "document",
    [
        [WOLF],
        WOLF,
        {"count": 1, "next": None, "results": [WOLF]},
        {"Wolf": {key: value for key, value in WOLF.items() if key != "name"}},
        [{"fields": WOLF}],
        [
            {
                "Name": "Wolf",
                "Type": "beast",
                "system": {"attributes": {"hp": {"value": 11, "max": 11}, "toughness": "6"}},
            }
        ],
    ],
    ids=range(6),
)
@pytest.mark.parametrize(("name", "encoding"), [("fen.json", "utf-8-sig"), ("fen.txt", "utf-16")])
def test_json_in_its_usual_shapes(document, name, encoding, load):
    session = load(json.dumps(document, indent=2).encode(encoding), name)
    assert (healths(session), sides(session)[0], session["Wolf"]["fields"]) == (
        {"Wolf": "11/11"},
        [],
        {"type": "beast"},
    )


def test_lists_and_objects_become_text_that_can_be_read_at_the_table(load):
    wolf = WOLF | {
        "hide": [{"type": "natural", "value": 13}, {"type": "spell", "value": 15}],
        "kits": ["healer", "surgeon"],
        "haunts": ["fen", "moor"],
        "speed": {"walk": "40 ft."},
        "actions": [{"name": "Bite", "desc": "2d4.\nIt trips.", "url": "/x"}, {"name": "Howl", "desc": "Fear."}],
    }
    session = load(json.dumps([wolf]), "fen.json", side="templates", told={"hide": "healing"})
    session.play("npc Wolf")
    assert (session["Wolf"]["healing"], session["Wolf"]["kits"]) == (13, ["healer", "surgeon"])
    assert session["Wolf"]["fields"] == {
        "type": "beast",
        "haunts": "fen, moor",
        "speed-walk": "40 ft.",
        "actions": "Bite: 2d4. It trips. | Howl: Fear.",
    }


@pytest.mark.parametrize(
    ("cell", "plain", "provisos"),
    [
        ("acid, fire and cold", "acid, fire and cold", ""),
        ("acid; piercing, and slashing from arrows", "acid", "piercing, and slashing from arrows"),
        ("nonmagical slashing; cold; fire (in sunlight)", "cold", "nonmagical slashing; fire (in sunlight)"),
    ],
)
def test_a_clause_with_a_proviso_is_set_apart(cell, plain, provisos):
    assert split_provisos(cell) == (plain, provisos)


@pytest.mark.parametrize(
    "kits",
    [
        {"kits": ["healer", "surgeon"], "kits_display": "healer; surgeon when at home"},
        {"kits": ["healer", "surgeon when at home"]},
    ],
)
def test_a_proviso_is_shown_and_never_applied(kits, load):
    wolf = load(json.dumps([WOLF | kits]), "fen.json")["Wolf"]
    assert (wolf["kits"], wolf["fields"]["kits-proviso"]) == (["healer"], "surgeon when at home")


def test_any_heading_makes_a_field(load):
    session = load("Name,HP,Toughness,Luck %,2nd weapon,,Template,Loot,Loot\nOda,9,7,5,Axe,red,big,a ring,a map")
    assert session["Oda"]["fields"] == {
        "luck": 5,
        "column-2nd-weapon": "Axe",
        "column": "red",
        "template-note": "big",
        "loot": "a ring; a map",
    }


@pytest.mark.parametrize("headings", ["Player,Home", "Party Member Name,Player", "Hero,Player", "Character,Player"])
def test_headings_for_names(headings, load):
    first, second = headings.split(",")
    session = load(f"{second},HP,Toughness,{first}\nAnn,9,7,Oda")
    assert (sides(session), session["Oda"]["fields"]) == ((["Oda"], []), {second.lower(): "Ann"})


def test_a_side_comes_from_a_cell_or_a_title(load):
    session = load("Name,HP,Toughness,Side\nA,9,7,PC\nB,9,7,Ally\nC,9,7,neutral\nD,9,7,foe\nAllies\nE,9,7,\nF,9,7,foe")
    assert [session[name]["side"] for name in "ABCDEF"] == ["party", "ally", "neutral", "foe", "ally", "foe"]


@pytest.mark.parametrize(("name", "encoding", "said"), [("Zoë", "cp1252", 1), ("Zoë", "utf-8", 0), ("Zo", "cp1252", 0)])
def test_it_says_when_it_took_the_text_for_windows_1252(name, encoding, said, load):
    assert "".join(load(f"Name,HP,Toughness\n{name},9,7".encode(encoding)).log).count("Windows-1252") == said


def test_a_fix_plays_an_import_again_with_its_fields(load):
    session = load("Name,HP,Toughness,Silver\nOda,9,7,30")
    session.play("hit Oda 1", "set Oda silver=-5", "fix 2 hit Oda 2")
    assert (session["Oda"]["health"], session["Oda"]["fields"]) == (7, {"silver": 25})


def test_what_dice_mean_goes_by_the_kind_of_field_and_not_by_its_name(load, tmp_path):
    (game := tmp_path / "lantern.toml").write_text(
        '[game]\nformat = 1\ntitle = "Lantern"\n[pools.health]\n[pools.reserve]\ndie = "size"\n'
        '[fields]\nsize = { default = 6 }\ncowardice = { default = 0 }\ndamage-dice = { kind = "text" }\n'
    )
    rat = load("Monster,Health,Reserve,Cowardice,Damage Dice\nRat,4,4d8 + 4,2d6 + 20,2d6", system=str(game))["Rat"]
    assert (rat["max_reserve"], rat["size"], rat["damage_dice"]) == (4, 8, "2d6")
    assert 22 <= rat["cowardice"] <= 32
