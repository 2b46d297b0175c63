"""Rosters saved as templates."""

import tomllib

import pytest

from aftermath import rules
from aftermath.engine.refusal import Refusal
from aftermath.store import paths
from tests.rosters.cast import SAMPLES, healths, sheets
from tests.sheets import required_fields, typed_fields

MINE = "# My own\n[Raider]\nhp = 6  # thin\ntoughness = 7\n\n# From the hills\n[Wolf]\nhp = 4\ntoughness = 5\n"


@pytest.fixture
def mine():
    path = paths.prepared_folder("steel-age") / "templates.toml"
    path.parent.mkdir(parents=True)
    path.write_text(MINE, encoding="utf-8")
    return path


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_a_whole_bestiary_becomes_templates_and_nobody_joins(system, load, start):
    fields = required_fields(system)
    lines = [f'Beast {n}b,Undead,1/4,1d4,{",".join(fields.values())},"{"Lore, " * 400}"' for n in range(300)]
    text = "\n".join([f"Name,Type,CR,No. Appearing,{','.join(fields)},Description", *lines])
    session = load(text, system=system, side="templates")
    assert session.log[0].startswith("Saved 300 templates")
    assert (sheets(session), session.table.step) == ([], 0)
    session.play('npc "Beast 299b"')
    assert session["Beast 299b"]["fields"]["description"].count("Lore") == 400
    assert sheets(session) == sheets(start(system, f'npc "Beast 299b" {typed_fields(system)}'))


def test_counts_and_wounds_are_no_part_of_a_template(load):
    load((SAMPLES / "encounter.csv").read_bytes(), side="templates")
    session = load((SAMPLES / "current-hp.csv").read_bytes(), side="templates")
    session.play('npc "Bog Rat"', "npc Raider", "npc Ada")
    assert healths(session) == {"Bog Rat": "7/7", "Raider": "6/6", "Ada": "10/10"}


@pytest.mark.parametrize(
    ("system", "columns", "cells", "pool"),
    [
        ("steel-age", "HP,Toughness", "7", "health"),
        ("praxis", "HP,Fortitude", "3", "health"),
        ("heroes-bane", "Vigor,Morale,Lore", "9,2", "vigor"),
        ("iron-and-myth", "HP,STR,AGI,CON,LOR,PRE", "d8,d8,d10,d8,d8", "health"),
    ],
)
@pytest.mark.parametrize("side", ["npcs", "templates"])
def test_dice_are_rolled_for_each_npc(side, system, columns, cells, pool, load):
    session = load(f"Name,{columns}\nRat x20,2d6 + 3,{cells}", system=system, side=side)
    if side == "templates":
        session.play("npc Rat x20")
    rolled = {int(sheet[pool].split("/")[0]) for _, sheet in sheets(session)}
    assert len(rolled) > 1
    assert rolled <= set(range(5, 16))


def test_rows_of_one_name_are_merged_if_alike_and_else_numbered(load):
    text = "Name,HP,Toughness\nWolf,4,5\nwolf,4,5\nWolf,9,5\nWolf (2),1,1\nWolf,9,5"
    session = load(text, side="templates")
    saved = session.table.preparations.entries("templates").values()
    assert {entry.name: entry.values["health"] for entry in saved} == {"Wolf": "4", "Wolf (3)": "9", "Wolf (2)": "1"}
    assert load(text, side="templates").log[0].startswith("Saved 0 templates")


def test_the_gms_own_templates_are_kept_unless_told_to_replace(load, mine):
    text = 'Name,HP,Toughness\nraider,9,7\nWolf,4,5\n"Søren ""Red"" \\ [1].x",3,3'
    said = "\n".join(load(text, side="templates").log)
    assert "they were kept: raider" in said
    assert "unchanged: Wolf" in said
    assert mine.read_text(encoding="utf-8").startswith(MINE)
    load(text, side="templates", replace=True)
    after = mine.read_text(encoding="utf-8")
    assert [line for line in after.splitlines() if line.startswith("#")] == ["# My own", "# From the hills"]
    assert tomllib.loads(after) == {
        "Raider": {"health": 9, "toughness": 7},
        "Wolf": {"hp": 4, "toughness": 5},
        'Søren "Red" \\ [1].x': {"health": 3, "toughness": 3},
    }


def test_one_bad_row_saves_nothing(load, mine):
    with pytest.raises(Refusal, match=r"row 3 \(Eel\): Health needs a maximum"):
        load("Name,HP,Toughness\nOx,9,7\nEel,0,5", side="templates")
    assert mine.read_text(encoding="utf-8") == MINE
