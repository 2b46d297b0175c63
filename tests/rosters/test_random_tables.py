import json

import pytest

from aftermath.engine.own_tables import reading, rolls
from aftermath.engine.refusal import Refusal
from aftermath.rosters import kinds
from aftermath.store import paths
from tests.rosters.workbook_files import xlsx, xlsx_rows

WEATHER = "1d6 | 1-3 Rain | 4-5 Fog, thick | 6 Sun"
PLAIN = "1d3 | 1 Rain | 2 2 wolves | 3 Fog, thick"


def bring(session, name, text, tables=True, replace=False):
    path = paths.config_folder() / name
    other = kinds.other_than_roster(session.table, path, text.encode(), None, tables, replace)
    return other and "\n".join(other.bring_in().lines)


def saved(session):
    view = session.table.view
    tables = [reading.read(view, entry) for entry in view.preparations.entries("tables").values()]
    return {
        table.name: " | ".join([table.dice, *(f"{rolls.spell(row.rolls)} {row.text}" for row in table.rows)])
        for table in tables
    }


def foundry(formula, *results):
    return json.dumps({"name": "Fen Skies", "formula": formula, "results": results}, indent=2)


@pytest.mark.parametrize(
    ("suffix", "text", "expected"),
    [
        ("csv", 'd6,Weather\n1-3,Rain\n4–5,"Fog, thick"\n6,Sun\n', WEATHER),
        ("csv", '```csv\nd6,Sky\n1-3,Rain\n# Rare\n4-5,"Fog, thick"\n6,Sun\n```\n', WEATHER),
        ("csv", "1-3,Rain\n4-5,Fog, thick\n6,Sun\n", WEATHER),
        ("csv", "sep=;\nFen weather;\n;\nW6;Wetter\n1 - 3;Rain\n4 - 5;Fog, thick\n6;Sun\n* in summer;\n", WEATHER),
        ("tsv", "\tRoll (1d6)\tResult\n\t≤3\tRain\n\t4, 5\tFog,\n\t\tthick\n\t6+\tSun\n", WEATHER),
        ("csv", 'Result,Roll\nRain,1-3\n"Fog, thick",4-5\nSun,6\n', WEATHER),
        ("csv", 'Min,Max,Result\n1,3,Rain\n4,5,"Fog, thick"\n6,,Sun\n', WEATHER),
        ("csv", 'Result,Weight\nRain,3\n"Fog, thick",2\nSnow,0\nSun,1\n', WEATHER),
        ("csv", "Chance,Result\n0.5,Rain\n0.25,Fog\n0.25,Sun\n", "1d4 | 1-2 Rain | 3 Fog | 4 Sun"),
        ("csv", "Chance,Result\n50%,Rain\n25 %,Fog\n25%,Sun\n", "1d100 | 1-50 Rain | 51-75 Fog | 76-100 Sun"),
        ("txt", "1-3\tRain\n4-5\tFog,\nthick\n6\tSun\n", WEATHER),
        ("tsv", "d6\tSky\n1-5\tFog\nall\nday\n6\tHail and\n2 bolts\n", "1d6 | 1-5 Fog all day | 6 Hail and 2 bolts"),
        ("txt", "1-5\tFog\nfor\nall, or\nmost\n6\tHail and\nmore", "1d6 | 1-5 Fog for all, or most | 6 Hail and more"),
        ("csv", "1-5,Fog\n6,Hail and\nthunder\n", "1d6 | 1-5 Fog | 6 Hail and thunder"),
        ("csv", "1d8 + 1d4,Foe\n2-6,Rats\n7-12,Ogre\n", "1d8+1d4 | 2-6 Rats | 7-12 Ogre"),
        ("csv", "d2,No.,Foe\n1,1-4,Rats\n2,2-8,Orcs\n", "1d2 | 1 No.: 1-4; Foe: Rats | 2 No.: 2-8; Foe: Orcs"),
        ("csv", 'd6,Sky,,d6,Sky\n1-3,Rain,,6,Sun\n4-5,"Fog, thick",,,\n', WEATHER),
        ("csv", "1,Rain,3,Hail\n2,Fog,4,Sun\n", "1d4 | 1 Rain | 2 Fog | 3 Hail | 4 Sun"),
        ("csv", "d2,Foe,No.,XP\n1,Rats,1d4,2\n2,Ogre,1,\n", "1d2 | 1 Foe: Rats; No.: 1d4; XP: 2 | 2 Foe: Ogre; No.: 1"),
        ("csv", "d%,Find\n01-05,Gold\n06-99,Mud\n00,A crown\n", "1d100 | 1-5 Gold | 6-99 Mud | 100 A crown"),
        ("csv", "d20 + level,Find\n≤1,Mud\n2–19,Tin\n20+,Gold\n", "1d20 | 1 Mud | 2-19 Tin | 20 Gold"),
        ("csv", "D66,Hurt\n11–16,Cut\n21–26,Burn\n31-66,Bruise\n", None),
        (
            "md",
            "# Fen\n\nRoll daily.\n\n| **d6** | Sky |\n|:-:|--|\n|1–3|*Rain*|\n|4–5|Fog, thick|\n|6|[Sun](x)|\n| | |",
            WEATHER,
        ),
        ("md", "| | |\n|--|--|\n|1-3|Rain|\n|4-5|Fog, thick|\n|6|Sun|\n", WEATHER),
        ("md", "Sky (for 1d4 days)\n\n|Roll|Is|\n|-|-|\n|1-3|Rain|\n|4-5|Fog, thick|\n|6|Sun|\n", WEATHER),
        ("csv", 'd6,Sky\n1--3,Rain\nd6,Sky\n4-5,"Fog, thick"\n6.0,Sun\n', WEATHER),
        ("csv", "No.,Foe,d2\n1d4,Rats,1\n1,Ogre,2\n", "1d2 | 1 No.: 1d4; Foe: Rats | 2 No.: 1; Foe: Ogre"),
        ("csv", "d2,Item,Range\n1,Bow,30\n2,Dart,1\n", "1d2 | 1 Bow; Range: 30 | 2 Dart; Range: 1"),
        ("md", "[[Home]]\n\n1-3. Rain\n4-5. Fog, thick\n6. Sun\n", WEATHER),
        ("md", "|1-3|Rain|\n|--|--|\n|4-5|Fog, thick|\n|6|Sun|\n", WEATHER),
        ("md", "---\ntags:\n- a\n- b\n---\n## Sky\n1. Rain\n2. 2 wolves\n\n3. Fog,\n   - thick\n", PLAIN),
        ("md", "Sky (d3)\n1. Rain\n1. 2 wolves\n1. **Fog**, thick\n", PLAIN),
        ("md", "## Sky\n- **1-3:** Rain\n- **4-5:** Fog, thick\n- **6:** Sun\n", WEATHER),
        ("txt", "Fen weather\nd6 Sky\n1–3 Rain\n4–5 Fog,\nthick\n6 Sun\n", WEATHER),
        ("txt", "Sky\n1-3\nRain\n4-5\nFog, thick\n6\nSun\n", WEATHER),
        ("txt", "d4\n1 Rain 3 Hail\n2 Fog 4 Sun\n", "1d4 | 1 Rain | 2 Fog | 3 Hail | 4 Sun"),
        ("txt", "1-3 Rain\n4 or 5 Fog, thick\n6 Sun\n", WEATHER),
        (
            "md",
            "Roll 1d4 + 1d6 nightly.\n\n|Roll|Is|\n|-|-|\n|2-6|Rats|\n|7-10|Ogre|",
            "1d4+1d6 | 2-6 Rats | 7-10 Ogre",
        ),
        (
            "md",
            "Roll 1d4 + level.\n\n|Roll|Is|\n|-|-|\n|1-3|Rats|\n|4-5|Ogre|\n|6|Imp|",
            "1d4 | 1-3 Rats | 4-5 Ogre | 6 Imp",
        ),
        ("csv", "d2,Result,Effect\n1,Stub,health=-2\n2,Ambush,pause=yes\n", "1d2 | 1 Stub | 2 Ambush"),
        ("txt", "1-3 Pit of\n10 feet\n4-5 Fog\n6 Sun\n", "1d6 | 1-3 Pit of 10 feet | 4-5 Fog | 6 Sun"),
        ("txt", "1) Rain\n2) 2 wolves\n3) Fog, thick\n", PLAIN),
        (
            "json",
            foundry(
                "1d6 + @luck",
                {"type": 0, "text": "<p>Rain</p>", "range": [1, 3]},
                {"type": 2, "text": "@UUID[Compendium.a.b]{Fog}, <b>thick</b>", "range": [4, 5]},
                {"type": "text", "name": "", "description": "<p>S&#117;n</p>", "range": [6, 6]},
            ),
            WEATHER,
        ),
        (
            "json",
            foundry(
                "",
                {
                    "name": "Hail",
                    "description": "<p>[[/r 1d4 + 1 # hail]] hours.</p><p>Hide.</p>",
                    "weight": 2,
                    "range": [1, 1],
                },
                {"text": "[[/gmr 2d6]]{2d6 geese}, [[1d4]]{Ducks}", "weight": 1, "range": [1, 1]},
            ),
            "1d3 | 1-2 Hail: 1d4 + 1 hours. Hide. | 3 2d6 geese, 1d4 Ducks",
        ),
        (
            "json",
            foundry("1d1", {"text": "Rope", "range": [1, 1]}, {"text": "Tar", "range": [1, 1]}),
            "1d1 | 1 Rope; Tar",
        ),
    ],
)
def test_a_table_alone_is_read_with_no_flag_and_takes_the_files_name(duo, suffix, text, expected):
    assert "Saved 1 table in " in bring(duo, f"weather.{suffix}", text, tables=False)
    [(name, table)] = saved(duo).items()
    assert name == "weather"
    assert table == expected or (expected is None and table.startswith("d66 | 11-16 Cut | 21-26 Burn"))


@pytest.mark.parametrize(
    ("suffix", "text", "expected"),
    [
        ("csv", "Rain\n2 wolves\nFog, thick\n", PLAIN),
        ("csv", 'Weather\nRain\n2 wolves\n"Fog, thick"\n', PLAIN),
        ("csv", 'No.,Sky\n1,Rain\n2,2 wolves\n3,"Fog, thick"\n', PLAIN),
        ("md", "* Rain\n* 2\nwolves\n* Fog, thick\n", PLAIN),
        ("txt", "•\tRain\n•\t2 wolves\n•\tFog, thick\n", PLAIN),
        ("csv", "#,Foe,No.\n1,Rats,1-4\n2,Orcs,2-8\n", "1d2 | 1 Foe: Rats; No.: 1-4 | 2 Foe: Orcs; No.: 2-8"),
        ("txt", "1d4 rats\n2 wolves\nFog\n", "1d3 | 1 1d4 rats | 2 2 wolves | 3 Fog"),
        ("md", "| Sky |\n|--|\n| Rain |\n| 2 wolves |\n| Fog, thick |\n", PLAIN),
        ("md", "- 1 bear\n- 2 wolves\n", "1d2 | 1 1 bear | 2 2 wolves"),
        ("txt", "3 bears, angry\n2 wolves, thin\n", "1d2 | 1 3 bears, angry | 2 2 wolves, thin"),
        ("csv", "d6,Name,HP\n1-6,Ogre,9\n", "1d6 | 1-6 Ogre; HP: 9"),
    ],
)
def test_what_may_be_something_else_needs_the_flag(duo, suffix, text, expected):
    assert bring(duo, f"weather.{suffix}", text, tables=False) is None
    bring(duo, f"weather.{suffix}", text)
    assert saved(duo) == {"weather": expected}


@pytest.mark.parametrize(
    ("name", "text", "names"),
    [
        ("a.csv", "Sky,\nd2,Is\n1,Rain\n2,Fog\n,\nRoad,\nd2,Is\n1,Mud\n2,Dust\n", ["Sky", "Road"]),
        ("a.csv", "Sky,,Road,\nd2,Is,d2,Is\n1,Rain,1,Mud\n2,Fog,2,Dust\n", ["Sky", "Road"]),
        ("a.md", "|d2|Sky|d2|Road|\n|-|-|-|-|\n|1|Rain|1|Mud|\n|2|Fog|2|Dust|", ["Sky", "Road"]),
        (
            "a.md",
            "**Table 1: Sky**\n\n|d2|Is|\n|-|-|\n|1|Rain|\n|2|Fog|\n\n# Costs\n|Level|Gold|\n|-|-|\n|1|5|\n|2|9|\n\n"
            "## Road (d2)\nRoll each day.\n- Mud\n- Dust",
            ["Sky", "Road"],
        ),
        ("a.md", "# Sky\n1. Rain\n2. Fog\n# Sky\n1. Mud\n2. Dust", ["Sky", "Sky 2"]),
    ],
)
def test_several_tables_are_named_from_above(duo, name, text, names):
    told = bring(duo, name, text)
    assert saved(duo) == dict(zip(names, ["1d2 | 1 Rain | 2 Fog", "1d2 | 1 Mud | 2 Dust"], strict=True))
    assert ("Passed over, with no column of dice: Costs" in told) == ("Costs" in text)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("fen.csv", "Foe,Day d4,Night d4\nRats,1-3,1\nOgre,4,—\nWight,—,2-4\n"),
        ("fen.csv", "Foe,Day,Night\nRats,1-3,1\nOgre,4,\nWight,,2-4\n"),
        ("fen.csv", "Day,Foe,Night\n1-3,Rats,1\n4,Ogre,-\n-,Wight,2-4\n"),
        ("fen.md", "| Day | Night | Encounter |\n|-|-|-|\n|1-3|1|Rats|\n|4|–|Ogre|\n|–|2-4|Wight|\n"),
    ],
)
def test_ranges_in_several_columns_are_a_table_each(duo, name, text):
    bring(duo, name, text, tables=False)
    tables = saved(duo)
    assert list(tables.values()) == ["1d4 | 1-3 Rats | 4 Ogre", "1d4 | 1 Rats | 2-4 Wight"]
    assert ["Day" in name for name in tables] == ["Night" not in name for name in tables] == [True, False]


def test_each_sheet_of_a_workbook_is_a_table(duo):
    sheets = {"Sky": xlsx_rows("d6,Is", "1-3,Rain", "4-6,Fog"), "Road": xlsx_rows("Roll,Is", "1,Mud", "2,Dust")}
    kinds.other_than_roster(duo.table, paths.config_folder() / "fen.xlsx", xlsx(sheets)).bring_in()
    assert saved(duo) == {"Sky": "1d6 | 1-3 Rain | 4-6 Fog", "Road": "1d2 | 1 Mud | 2 Dust"}


def test_a_table_is_found_by_its_own_title_too(duo):
    told = bring(duo, "export.json", foundry("1d2", {"text": "-2 Health", "range": [1, 2]}))
    assert "end a row as in health=-2" in told
    for name in ("export", '"Fen Skies"', "fen-skies", "fen"):
        assert "on export: -2 Health" in duo.play(f"draw {name}", "1")
    assert "no longer" in duo.play("draw fen every=1d", "draw fen every=no")


def test_a_row_can_end_in_a_change_and_a_pause(duo):
    bring(duo, "t.csv", "d3,Result,Change,Pause\n1,A pit,health=-1d4,yes\n2,A trap DC=12,,\n3,Years age=+1,,\n")
    rows = [(row.text, row.change, row.pause) for row in reading.find(duo.table.view, "t").rows]
    assert rows == [("A pit", {"health": "-1d4"}, True), ("A trap DC=12", {}, False), ("Years", {"age": "+1"}, False)]


@pytest.mark.parametrize(
    ("name", "text", "why"),
    [
        ("t.csv", "d6,Sky\n03-Jan,Rain\n4,Fog\n5,Fog\n6,Sun\n", "Row 1: 03-jan is a date"),
        ("t.csv", "d6,Sky\n03-Jan,Rain\n06-Apr,Fog\n", "Row 2: 06-apr is a date"),
        ("t.csv", "d6,Sky\n1-3,Rain\n5-6,Fog\n", "no row has 4"),
        ("t.csv", "d6,Sky\n1-3,Rain\n4-6,\n", "Row 2: It needs text"),
        ("t.csv", "d12 + d8 + d4,Sky\n3-24,Rain\n", "one or two kinds"),
        ("t.csv", "d2,Sky\n1,Rain\n2,Hail helth=-2\n", "Row 2: There is no field helth. Did you mean health"),
        ("t.csv", "Roll,Sky\n" + "1,Rain\n" * 9000, "5,000 lines"),
        ("t.csv", "Sky,Weight\nRain,2\nFog,2\nSun,rare\n", "rare is no weight"),
        ("t.csv", "Roll,Sky\n" + "".join(f"{n},Rain\n" for n in range(1, 1002)), "limit of 1,000 rows"),
        ("t.csv", "Day,Night,Foe\n1-3,1-2,Rats\n4-6,06-Mar,Ogre\n", "t Night: Row 2: 06-mar is a date"),
        ("t.md", "Just words.", "holds no random table"),
        ("t.json", foundry("1d6", {"text": "Rain", "range": [1, 6]})[:-9], "cut short"),
        ("t.json", foundry("1d6", {"text": "Rain", "range": [1, 4]}, {"text": "Fog", "range": [4, 6]}), "An overlap"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_refused_with_its_cause(duo, name, text, why):
    with pytest.raises(Refusal, match=why):
        bring(duo, name, text)
    assert saved(duo) == {}


def test_a_table_is_replaced_only_if_asked_and_keeps_its_settings(duo):
    path = duo.table.preparations.path("tables")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text('# Mine\n[sky]\npublic = true\nrows = ["Sun"]\n\n# Too\n[road]\nrows = ["Mud"]\n')
    text = foundry("1d2", {"text": 'Rain "hard" \\', "range": [1, 2]})
    assert "Kept as you have them: sky" in bring(duo, "sky.json", text)
    bring(duo, "sky.json", text, replace=True)
    assert saved(duo) == {"sky": '1d2 | 1-2 Rain "hard" \\', "road": "1d1 | 1 Mud"}
    assert reading.find(duo.table.view, "Fen Skies").public
    assert "# Mine" in path.read_text()
    assert "# Too" in path.read_text()


def test_a_table_is_pasted_typed_and_changed_in_the_app(duo, show):
    screen = show(duo)
    screen.type(":table<enter>Sky<enter>")
    screen.act(lambda: screen.app.scene.paste('d6\tSky\r1–3\t"Rain," they say\r4\tFog\r'))
    assert "no row has 5-6" in screen.type("<enter>")
    assert "1d6, 3 rows" in screen.type("5-6 Hail pause=yes<enter>")
    assert "5-6  Hail" in screen.type("<enter>")
    screen.type("public<enter>")
    assert screen.ui.prompt is None
    screen.type("<escape>:table sky<enter><up><up><ctrl+w>Mist<enter><enter><enter><enter>")
    assert saved(duo) == {"Sky": '1d6 | 1-3 "Rain," they say | 4 Mist | 5-6 Hail'}
    table = reading.find(duo.table.view, "sky")
    assert (table.public, table.rows[2].pause) == (True, True)


def test_an_imported_row_is_given_a_change_in_the_app_and_esc_loses_nothing_unasked(duo, show):
    bring(duo, "export.json", foundry("1d2", {"text": "A pit, DC=12", "range": [1, 2]}))
    screen = show(duo)
    screen.type(":table export<enter><escape>")
    assert screen.ui.prompt is None
    assert "not saved" in screen.type(":table export<enter><up> health=-2 pause=yes<escape>")
    screen.type("<escape><escape><enter><enter><enter>")
    assert screen.ui.prompt is None
    screen.type("<escape>:table export<enter>3 Mud<enter><escape>discard<enter>")
    assert screen.ui.prompt is None
    [row] = reading.find(duo.table.view, "Fen Skies").rows
    assert (row.text, row.change, row.pause) == ("A pit, DC=12", {"health": "-2"}, True)


def test_a_column_of_results_keeps_its_counts(duo):
    bring(duo, "foes.csv", "Result\n1 wolf\n2 bandits\n3 goblins\n")
    assert saved(duo) == {"foes": "1d3 | 1 1 wolf | 2 2 bandits | 3 3 goblins"}


def test_a_change_is_not_lost_to_an_option_that_follows_it(duo):
    with pytest.raises(Refusal, match="type"):
        bring(duo, "traps.txt", "1 Fire trap health=-3d6 type=fire\n2 Nothing\n")
