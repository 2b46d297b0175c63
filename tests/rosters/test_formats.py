"""Workbooks, pages of notes and TOML, and the formats that are not read."""

from random import Random

import pytest

from aftermath.engine.refusal import Refusal
from aftermath.rosters.importing import import_roster
from aftermath.store.faults import Fault
from tests.rosters.cast import SAMPLES, healths, sheets, sides
from tests.rosters.workbook_files import ods, ods_cell, ods_row, packed, xlsx, xlsx_rows

HEAD = "Name,HP,Toughness"
TABLE = (SAMPLES / "party.md").read_text(encoding="utf-8")
PARTY = {"Ada": "10/10", "Bo": "7/9"}


def test_each_sheet_of_a_workbook_is_read_for_what_it_is(load):
    book = xlsx(
        {
            "Loot": xlsx_rows("Name,Value", "Sword,10"),
            "Party": xlsx_rows(HEAD, "Ada,10,8"),
            "Monsters": xlsx_rows("Of the fen", HEAD, "Rat,4,5"),
            "Old": xlsx_rows(HEAD, "Ghost,1,1"),
        },
        hidden=["Old"],
    )
    session = load(book, "camp.xlsx")
    assert sides(session) == (["Ada"], ["Rat"])
    assert "sheet Loot" in session.log[-2]
    assert session.log[-1] == "Passed over, as hidden sheets: Old."


@pytest.mark.parametrize(
    ("cell", "message"),
    [('<c s="1"><v>45849</v></c>', "2025-07-11 looks like a date"), ('<c t="e"><v>#REF!</v></c>', "#REF! won't do")],
)
def test_a_workbooks_dates_and_errors_are_refused(cell, message, load):
    with pytest.raises(Refusal, match=rf"row 3 \(Bo\), column HP: {message}"):
        load(xlsx({"A": xlsx_rows(HEAD, "Ada,10,8", f"Bo,{cell},7")}), "party.xlsx")


def test_formatting_far_from_the_list_does_no_harm(load):
    rows = xlsx_rows(HEAD, "Ada,10,8") + '<row r="1048576"><c r="XFD1048576" s="1"/></row>'
    assert healths(load(xlsx({"A": rows}), "party.xlsx")) == {"Ada": "10/10"}


def test_repeats_in_an_ods_are_cells_and_rows(load):
    head = ods_row(*map(ods_cell, ["Monster", "HP", "Toughness"]))
    book = ods(head + ods_row(ods_cell("Rat"), ods_cell("5", repeats=2), repeats=2))
    assert healths(load(book, "rats.ods")) == {"Rat": "5/5", "Rat 2": "5/5"}


def test_a_workbook_is_known_under_another_ending(load):
    assert len(sheets(load((SAMPLES / "clean.xlsx").read_bytes(), "party.csv"))) == 4


@pytest.mark.parametrize("name", ["clean.xlsx", "clean.ods"])
def test_a_damaged_workbook_gives_characters_or_a_refusal(name, start, tmp_path):
    random, session, whole = Random(3), start(), (SAMPLES / name).read_bytes()
    refused = 0
    for _ in range(60):
        at = random.randrange(len(whole))
        (tmp_path / name).write_bytes(whole[:at] + random.randbytes(1) + whole[at + random.choice([1, 1, 9999]) :])
        try:
            import_roster(session.table, tmp_path / name)
            session.play("undo")
        except Refusal as refusal:
            assert not isinstance(refusal, Fault)
            refused += 1
    assert refused


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        f"---\ntags: camp\n---\n# Session 4\n\nThey met, | and talked.\n\n{TABLE}\nThen it rained.\n",
        "Name | Health | Toughness\n:--- | ---: | :-:\nAda | 10 | 8\nBo | 7/9 | 7",
        TABLE.replace("Ada", "**[[People/Ada\\|Ada]]**").replace("Bo", "[Bo](bo.md)").replace("7/9", "`7/9`"),
        TABLE.replace("Ada", "[[People/Ada|Ada]]").replace("Name", "__Name__"),
        "".join(f"> {line}\n" for line in TABLE.splitlines()),
        f"```\n{TABLE.replace('Ada', 'Cy')}```\n<!--\n{TABLE}-->\n{TABLE}",
        f"| Name | Value |\n|-|-|\n| Sword | 10 |\n\n{TABLE}\n| d6 | Weather |\n|-|-|\n| 1 | Rain |\n",
    ],
    ids=range(8),
)
@pytest.mark.parametrize("name", ["notes.md", "notes.txt"])
def test_a_markdown_table_is_found_in_its_page(text, name, load):
    session = load(text, name)
    assert (healths(session), sides(session)[1]) == (PARTY, [])


@pytest.mark.parametrize("title", ["## Monsters", "## Enemies\n### In the fen", "**NPCs:**", "Foes at the ford\n---"])
def test_a_pages_headings_tell_the_sides(title, load):
    page = f"## The party\n{TABLE}\n{title}\n\n| Toughness | Name | HP |\n|-|-|-|\n| 5 | Rat | 4 |\n"
    assert sides(load(page, "notes.md")) == (["Ada", "Bo"], ["Rat"])


@pytest.mark.parametrize("between", ["They fought these.", "## At the ford"])
def test_a_heading_claims_only_its_own_table_for_the_party(between, load):
    page = f"# Party\n{TABLE}\n{between}\n\n| Name | HP | Toughness |\n|-|-|-|\n| Rat | 4 | 5 |\n"
    assert sides(load(page, "notes.md", side="npcs")) == (["Ada", "Bo"], ["Rat"])


def test_a_mistake_in_a_page_names_its_line(load):
    with pytest.raises(Refusal, match=r"line 6 \(Bo\), column Health"):
        load("# Notes\n\n" + TABLE.replace("7/9", "hurt"), "notes.md")
    with pytest.raises(Refusal, match="holds no table"):
        load("# Notes\n\nAda has 10 health.", "notes.md")


@pytest.mark.parametrize(
    "text",
    [
        '[Troll]\ntype="Giant"\n[Troll.stats]\nhp=30\ntoughness=9\n[Troll.attacks.claw]\nname="Claw"\ndamage=4',
        '[monsters.Troll.stats]\nhp=30\ntoughness=9\n[[monsters.Troll.attacks]]\nname="Claw"\ndamage=4',
        '[[monster]]\nname="Troll"\n[monster.stats]\nhp=30\ntoughness=9\n[[monster.attacks]]\nname="Claw"',
        'name="Troll"\ntype="Giant"\n[stats]\nhp="30 (4d10+8)"\ntoughness=9\n[attack]\nname="Claw"',
        '[monster]\nname="Troll"\ntoughness=9\nhp={average=30, dice="4d10+8"}\nattack={name="Claw"}',
        '[npcs.Troll]\nhp=30\ntoughness=9\n[npcs.Troll.pet]\nname="Claw"\nhp=2\ntoughness=1',
        '[npcs.Troll.body]\nhp=30\n[npcs.Troll.hide]\ntoughness=9\nbane="Claw"',
        '[[encounter]]\nname="Bridge"\n[[encounter.monsters]]\nname="Troll"\nhp=30\ntoughness=9\nattack="Claw"',
    ],
    ids=range(8),
)
def test_a_toml_monster_with_tables_within_is_one_monster(text, load):
    session = load(text, "troll.toml")
    assert (healths(session), sides(session)) == ({"Troll": "30/30"}, ([], ["Troll"]))
    assert "Claw" in str(session["Troll"]["fields"])


def test_only_a_table_of_skills_holds_skills(load):
    text = "[Smith]\nvigor=9\nmorale=9\n[Smith.skills]\nlore=3\n[Smith.attacks]\nhammer=4"
    assert load(text, "smith.toml", "heroes-bane").character("Smith").skills == {"lore": 3}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("party.json", '[{"name": "Ada", "hp": 9},]', "is not valid JSON, at line 1"),
        ("party.json", '{"name": "Ada", "hp": 9, "hp": 7}', "has the key hp twice"),
        ("party.json", '{"name": "Crag", "static": {"firstWeekDay": 0}}', "is a Calendarium calendar"),
        ("party.json", '{"theme": {"dark": true}}', "not a whole campaign, a calendar or a list of characters"),
        ("party.json", "[1, 2]", "a list of characters"),
        ("party.json", "[" * 5_000, "nested too deeply"),
        ("party.json", '{"name":"Ada","hp":9,"a":' + '[{"a":' * 400 + "1" + "}]" * 400 + "}", "nested too deeply"),
        ("party.json", " ", "is empty"),
        ("party.yaml", "- name: Ada\n  hp: 9\n", "a roster in YAML is not read"),
        ("party.txt", "party:\n  - name: Ada\n    hp: 9\n", "a roster in YAML is not read"),
        ("party.xls", b"", "old Excel format is not read"),
        ("party.xlsx", b"\xd0\xcf\x11\xe0", "has a password"),
        ("party.xlsx", b"PK\3\4", "is damaged"),
        ("party.ods", packed({"notes.txt": "Ada"}), "not an .xlsx or .ods workbook"),
    ],
    ids=range(14),
)
def test_a_format_that_is_not_read_is_named(name, content, message, load, aftermath, ford):
    with pytest.raises(Refusal, match=message):
        load(content, name)
    assert message in aftermath("import", name, code=1).err


def test_what_is_struck_out_is_not_read(load):
    session = load(TABLE.replace("7/9", "~~9/9~~ 7/9") + "| ~~Dead Tom~~ | 5 | 5 |\n", "notes.md")
    assert healths(session) == PARTY
    assert "Dead Tom" in session.log[-1]


def test_a_percentage_is_read_as_it_is_shown(load):
    cells = '<c s="2"><v>0.25</v></c>,<c s="3" t="n"><f>1/8</f><v>0.125</v></c>,<c s="0"><v>0.5</v></c>'
    book = xlsx({"A": xlsx_rows(f"{HEAD},Share,Luck,Load", f"Ada,10,8,{cells}")})
    assert load(book, "party.xlsx")["Ada"]["fields"] == {"share": "25%", "luck": "12.5%", "load": 0.5}
    share = (
        '<table:table-cell office:value-type="percentage" office:value="0.25"><text:p>25%</text:p></table:table-cell>'
    )
    head = ods_row(*map(ods_cell, [*HEAD.split(","), "Share"]))
    book = ods(head + ods_row(*map(ods_cell, ["Ada", "10", "8"]), share))
    assert load(book, "party.ods")["Ada"]["fields"] == {"share": "25%"}
