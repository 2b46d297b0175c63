"""Small files that would take much memory to read are refused first."""

import subprocess
import sys

import pytest

from tests.rosters.workbook_files import ods, ods_cell, ods_row, xlsx, xlsx_rows

CAPPED = (
    "import resource; resource.setrlimit(resource.RLIMIT_AS, (500_000_000, 500_000_000)); "
    "import aftermath.__main__ as program; program.main()"
)
LIST = xlsx_rows("Name,HP,Toughness", "Ada,10,8")
ODS_LIST = ods_row(*map(ods_cell, ["Name", "HP", "Toughness"]))
LONG_KEY = "a." * 20_000 + "a = 1"
FILES = {
    "rows.csv": (lambda: "Name,HP,Toughness\n" + "Goblin 12345,10,8\n" * 275_000, "limit of 10,000 rows"),
    "blank.csv": (lambda: "Name,HP,Toughness" + "\n" * 5_000_000, "limit of 10,000 rows"),
    "wide.csv": (lambda: "Name,HP,Toughness\n" + "ab," * 1_600_000, "500 columns"),
    "rows.md": (lambda: "|Name|HP|\n|-|-|\n" + "|Goblin the long-winded|10|\n" * 170_000, "limit of 10,000 rows"),
    "rows.json": (lambda: "[" + '{"name":"Rat","hp":4},' * 200_000 + "{}]", "limit of 10,000 rows"),
    "empty.json": (lambda: "[" + "{}," * 6_000_000 + "{}]", "limit of 10,000 rows"),
    "key.toml": (lambda: LONG_KEY, "line 1 has a key of more than 16 parts"),
    "heading.toml": (lambda: "# mine\n[" + '"a" . ' * 8_000 + "a]", "line 2 has a key"),
    "inline.toml": (lambda: f"x = {{{LONG_KEY}}}", "line 1 has a key"),
    "tables.toml": (lambda: "".join(f"[t{n}.a.b.c.d.e.f]\n" for n in range(200_000)), "limit of 60,000 tables"),
    "far.xlsx": (lambda: xlsx({"A": LIST + '<row r="1048576"><c r="Z1048576"><v>1</v></c></row>'}), "cell Z1048576"),
    "right.xlsx": (lambda: xlsx({"A": LIST + '<row r="9000"><c r="XFD9000"><v>1</v></c></row>'}), "cell XFD9000"),
    "bomb.xlsx": (lambda: xlsx({"A": LIST + " " * 70_000_000}), "unpacks to more"),
    "shared.xlsx": (
        lambda: xlsx({"A": '<row><c t="s"><v>0</v></c></row>' * 5_000}, strings=f"<si><t>{'a' * 1_000_000}</t></si>"),
        "unpacks to more",
    ),
    "far.ods": (lambda: ods(ODS_LIST + ods_row(ods_cell(), repeats=999_998) + ods_row(ods_cell("x"))), "cell A1000000"),
    "repeats.ods": (lambda: ods(ODS_LIST + ods_row(ods_cell("x", 400), repeats=9_000)), "1,000,000 cells"),
    "prose.ods": (lambda: ods(ODS_LIST + ods_row(ods_cell("x" * 9_000, 100), repeats=9_000)), "unpacks to more"),
    "spaces.ods": (lambda: ods(ODS_LIST + ods_row(ods_cell('<text:s text:c="2000000000"/>'))), "unpacks to more"),
}
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")


def capped(*arguments):
    return subprocess.run([sys.executable, "-c", CAPPED, *map(str, arguments)], capture_output=True, text=True)


@pytest.mark.parametrize("name", FILES)
def test_it_is_refused_within_500_mb(name, duo, tmp_path):
    make, message = FILES[name]
    content = make()
    (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    result = capped("import", tmp_path / name)
    assert result.returncode == 1
    assert message in result.stderr


def test_a_long_key_on_the_shelf_is_refused_too(duo, home):
    (home / "steel-age").mkdir()
    (home / "steel-age" / "templates.toml").write_text(LONG_KEY)
    assert "nested too deeply" in capped("do", "npc Rat").stderr


def test_an_export_is_imported_within_500_mb(duo, tmp_path):
    capped("export", "-o", tmp_path / "saved.json")
    assert "Imported Test 1 2" in capped("import", tmp_path / "saved.json").stdout
