"""A merged cell counts for all that it covers, and what CSV leaves of one is never read in silence."""

import re

import pytest

from aftermath import rules
from aftermath.engine.refusal import Refusal
from tests.rosters.cast import SAMPLES, healths, sides
from tests.rosters.workbook_files import ods, ods_cell, ods_row, xlsx, xlsx_rows
from tests.sheets import required_fields

GROUPS = ("Side,Name,HP,Toughness", "Monsters,Rat,5,6", ",Wolf,8,7", "Party,Oda,11,9", ",Tam,9,7")


def as_ods(lines, merges):
    spans = {}
    for merge in merges:
        left, top, right, bottom = re.findall(r"[A-Z]|\d+", merge)
        spans[int(top), ord(left) - ord("A")] = int(bottom) - int(top) + 1, ord(right) - ord(left) + 1
    rows = (
        ods_row(*(ods_cell(text, spans=spans.get((row, column))) for column, text in enumerate(line.split(","))))
        for row, line in enumerate(lines, 1)
    )
    return ods("".join(rows))


@pytest.fixture(params=["xlsx", "ods"])
def merged(request, load):
    def merged(merges, *lines, **options):
        if request.param == "ods":
            return load(as_ods(lines, merges.split()), "list.ods", **options)
        return load(xlsx({"List": xlsx_rows(*lines)}, merges=merges.split()), "list.xlsx", **options)

    return merged


def hidden(session):
    return [each.name for each in session.table.view.cast.on_table if each.hidden]


def test_the_sample_has_three_monsters_and_a_party_of_two(load):
    session = load((SAMPLES / "merged-side.xlsx").read_bytes(), "list.xlsx")
    assert [*map(len, sides(session))] == [2, 3]
    assert session.log[-1].startswith("Imported 5 characters")


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_a_side_and_a_hiding_count_for_every_row_in_every_game(system, merged):
    fields = required_fields(system)
    rows = [f"{row},{','.join(fields.values())}" for row in ("Monsters,yes,Rat", ",,Wolf", "Party,,Oda", ",,Tam")]
    session = merged("A2:A3 B2:B3 A4:A5 B4:B5", f"Side,Hidden,Name,{','.join(fields)}", *rows, system=system)
    assert (sides(session), hidden(session)) == ((["Oda", "Tam"], ["Rat", "Wolf"]), ["Rat", "Wolf"])


def test_an_ods_with_covered_cells_and_a_margin_keeps_its_merges_in_place(load):
    margin, covered = ods_cell(repeats=2), "<table:covered-table-cell/>"
    rows = [
        ods_row(ods_cell(), repeats=3),
        ods_row(margin, *map(ods_cell, GROUPS[0].split(","))),
        ods_row(margin, ods_cell("Monsters", spans=(2, 1)), *map(ods_cell, ["Rat", "5", "6"])),
        ods_row(margin, covered, *map(ods_cell, ["Wolf", "8", "7"])),
    ]
    assert sides(load(ods("".join(rows), "Fen &amp; Ford"), "list.ods")) == ([], ["Rat", "Wolf"])


def test_a_health_and_a_count_do_too(merged):
    session = merged("B2:B3 D2:D3", "Name,HP,Toughness,Count", "Rat,5,6,2", "Bat,,7,")
    assert healths(session) == dict.fromkeys(["Rat 1", "Rat 2", "Bat 1", "Bat 2"], "5/5")


def test_a_cell_merged_both_ways_counts_in_each_column(merged):
    session = merged("D2:E3", "Name,HP,Toughness,NPC,Hidden", "Rat,5,6,yes,", "Bat,4,7,,")
    assert sides(session)[1] == hidden(session) == ["Rat", "Bat"]


def test_what_a_merged_cell_covers_is_not_read(merged):
    assert sides(merged("A2:A3", *GROUPS[:2], "Party,Wolf,8,7")) == ([], ["Rat", "Wolf"])


def test_a_title_merged_across_is_still_a_title(merged):
    session = merged("A1:C2 A5:C5", "Party,,", ",,", "Name,HP,Toughness", "Oda,9,7", "Monsters,,", "Rat,5,6")
    assert sides(session) == (["Oda"], ["Rat"])


@pytest.mark.parametrize(
    ("merges", "upper", "lower"),
    [
        ("A1:A2 B1:C1 D1:D2", "Name,HP,,Toughness", ",Current,Max,"),
        ("A1:A2 B1:D1", "Name,Stats,,", ",HP,Max HP,Toughness"),
        ("A1:A2 B1:B2 C1:C2 D1:D2", "Name,HP,Max HP,Toughness", ",,,"),
        ("A1:A2 B1:C1", "Name,HP,,Toughness", ",Current,Max,"),
    ],
)
def test_a_header_may_take_two_rows(merges, upper, lower, merged):
    assert healths(merged(merges, upper, lower, "Oda,7,10,8")) == {"Oda": "7/10"}


def test_two_values_under_one_merged_heading_are_refused(merged):
    with pytest.raises(Refusal, match="HP says otherwise"):
        merged("B1:C1", "Name,HP,,Toughness", "Oda,7,10,8")


def test_a_character_may_be_two_rows_high(merged):
    assert healths(merged("A2:A3 B2:B3 C2:C3", "Name,HP,Toughness", "Oda,9,7", ",,", "Tam,8,7")) == {
        "Oda": "9/9",
        "Tam": "8/8",
    }


def test_a_name_over_two_filled_rows_is_refused(merged):
    with pytest.raises(Refusal, match="row 3: its name is merged with the row above"):
        merged("A2:A3 B2:B3 C2:C3", "Monster,HP,Toughness,Attack", "Rat,5,6,bite", ",,,claw")


def test_a_merge_to_the_end_of_the_sheet_adds_no_rows(merged):
    assert sides(merged("A2:A1048576 E1:Z1048576 A9000:B9001", *GROUPS[:3])) == ([], ["Rat", "Wolf"])


@pytest.mark.parametrize("merges", [["A3:A2"], ["B2:A2"], ["A0:A2"], ["A2:"], ["A2:A99999999999"]])
def test_a_merge_that_makes_no_sense_is_no_crash(merges, load):
    try:
        load(xlsx({"List": xlsx_rows(*GROUPS[:2])}, merges=merges), "list.xlsx")
    except Refusal as refusal:
        assert "is damaged" in str(refusal)


@pytest.mark.parametrize(
    ("text", "merges"), [("a" * 30_000, ["A2:A1000"]), ("a", ["A2:D1000"] * 5_000)], ids=["long", "many"]
)
def test_merged_cells_count_towards_the_limits(text, merges, load):
    rows = xlsx_rows(GROUPS[0], f"{text},Rat,5,6", *[",Rat,5,6"] * 998)
    with pytest.raises(Refusal, match="past the limit once its merged cells are filled in"):
        load(xlsx({"List": rows}, merges=merges), "list.xlsx")


@pytest.mark.parametrize("title", ["", "Party\n"])
def test_an_empty_side_below_an_npcs_is_refused(title, load):
    with pytest.raises(Refusal, match=r"\(Wolf\), column Side: It is empty below Monsters"):
        load(title + "\n".join(GROUPS))


@pytest.mark.parametrize(
    ("text", "side"), [("\n".join(GROUPS), "party"), ("NPC,Name,HP,Toughness\n,Oda,9,7\nyes,Rat,5,6\n,Wolf,8,7", None)]
)
def test_whoever_joins_the_party_from_below_an_npc_is_named(text, side, load):
    assert "In the party, with an empty cell below an NPC's: Wolf. If" in "\n".join(load(text, side=side).log)


def test_whoever_is_not_hidden_below_a_hidden_one_is_named(load):
    session = load("Monster,HP,Toughness,Hidden\nOx,9,9,\nRat,5,6,yes\nWolf,8,7,\nBat,3,3,no\nCat,3,3,")
    assert "Not hidden, with an empty cell below a hidden one's: Wolf. If" in "\n".join(session.log)


@pytest.mark.parametrize("heading", ["", "Group"])
def test_a_column_of_sides_counts_whatever_its_heading(merged, heading):
    rows = ["Party,Oda,9,8", ",Tam,9,8", "Enemies,Duke,9,8", ",Spy,9,8"]
    session = merged("A2:A3 A4:A5", f"{heading},Name,HP,Toughness", *rows)
    assert sides(session) == (["Oda", "Tam"], ["Duke", "Spy"])
