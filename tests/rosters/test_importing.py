import json
from random import Random

import pytest

from aftermath import rules
from aftermath.engine.refusal import Refusal
from aftermath.rosters.importing import import_roster
from aftermath.store.faults import Fault
from tests.rosters.cast import SAMPLES, healths, sheets
from tests.sheets import required_fields, typed_fields

CLEAN = (SAMPLES / "clean.csv").read_text(encoding="utf-8")
PARTY = (
    "add Caldrin health=10 toughness=8 toughness-mod=1",
    "add Veth health=9 toughness=7 healing=2 kits=surgeon,healer",
    'add "Freyja Halvardsdóttir" health=7/11 toughness=9 toughness-mod=2 healing=1 kits=herbalist',
    "add Kesta health=8 toughness=6 toughness-mod=-1",
)


@pytest.mark.parametrize(
    "name", ["clean.csv", "excel-semicolons.csv", "separate-maximum.tsv", "clean.xlsx", "clean.ods"]
)
def test_the_samples_give_the_typed_sheets_in_one_step(name, load, start):
    session = load((SAMPLES / name).read_bytes(), name)
    assert sheets(session) == sheets(start("steel-age", *PARTY))
    assert session.play("undo") == f"Undid: Imported 4 characters from {name}"
    assert sheets(session) == []


def test_an_unknown_column_is_reported_and_kept_as_a_field(load):
    session = load((SAMPLES / "excel-semicolons.csv").read_bytes())
    assert "Kept as fields of your own: Player." in session.log
    assert session["Veth"]["fields"] == {"player": "B"}


def test_a_misspelled_heading_suggests_the_field(load):
    assert "Did you mean healing?" in load("name,hp,toughness,Heeling\nOda,9,7,2").log[-1]


FORMS = {
    "crlf": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "windows": CLEAN.encode("cp1252"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "bom and sep": "\ufeffsep=,\n" + CLEAN,
    "a declared separator": "sep=:\n" + CLEAN.replace(",", ":").replace("surgeon:", "surgeon,"),
    "typographic minus": CLEAN.replace("-1", "−1"),
    "upper-case headings": CLEAN.replace(CLEAN.split("\n")[0], CLEAN.split("\n")[0].upper()),
    "stray spaces": CLEAN.replace(",", " , ").replace("\n", " \n"),
    "titles": '"The Reed" company\nName\n\n' + CLEAN,
    "a heading on two lines": CLEAN.replace("toughness-mod", '"Toughness\nMod"'),
    "headings repeated": CLEAN.replace("Kesta", CLEAN.split("\n")[0] + "\nKesta"),
    "copied from a chat": f"```csv\n{CLEAN}```\n",
    "totals": CLEAN + "Total,34,30,2,3,\n",
    "empty check boxes": CLEAN.replace("kits", "kits,npc") + ",,,,,,FALSE\n",
    "guarded from dates": CLEAN.replace("7/11", '"=""7/11"""'),
    "dashes for nothing": CLEAN.replace(",0,\n", ",–,-\n"),
    "headings with asides": CLEAN.replace("name,health", "Character Name,Health (current/max)"),
}


@pytest.mark.parametrize("form", FORMS)
def test_ordinary_forms_read_alike(form, load):
    assert sheets(load(FORMS[form])) == sheets(load(CLEAN))


@pytest.mark.parametrize(
    ("name", "encoding", "told"),
    [("Søren", "cp1252", None), ("釜览僚惫", "utf-8", None), ("Zoë", "utf-16", None), ("Přemysl", "cp1250", "cp1250")],
)
def test_names_keep_their_letters(name, encoding, told, load):
    assert load(f"name,health,toughness\n{name},9,7".encode(encoding), encoding=told)[name]["health"] == 9


@pytest.mark.parametrize("cell", ["11-Jul", "Jul-11", "11. Juli", "7/11/2025", "2025-07-11 00:00:00", "45849"])
def test_a_date_is_refused_with_its_cause(cell, load):
    text = (SAMPLES / "refused-date.csv").read_text(encoding="utf-8").replace("11-Jul", cell)
    with pytest.raises(Refusal, match=r"party.csv, row 3 \(Freyja\), column health: .* looks like a date"):
        load(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,hp,toughness\nOda,9,7\noda,9,7", r"row 3 \(oda\): There is already a Oda"),
        ("name,hp,toughness\nOda,9,", r"row 2 \(Oda\): Toughness is missing. Fill it in"),
        ("name,hp,tuffness\nOda,9,7", "Toughness is missing. Add a column"),
        ("name,hp,toughness\n,9,7", "row 2, column name: The name is missing"),
        ("name,hp,toughness,kits\nOda,9,7,healer,surgeon", "row 2: it has more cells"),
        ('name,hp,toughness,x\nOda,9,7,"open\nTam,9,7,b', "row 2: a double quote"),
        ("name,hp,health,toughness\nOda,9,8,7", "column health: hp says otherwise"),
        ("name,hp,max hp,toughness\nOda,9,8,7", "column max hp: 9 is above its maximum of 8"),
        ("name,hp,max hp,toughness\nOda,5/9,8,7", "8 is not the maximum in 5/9"),
        ("name,hp,toughness,npc\nOda,9,7,maybe", "column npc: maybe is no side"),
        ("name,hp,toughness,x\nOda\x1b[2J,9,7," + "a" * 200, "column name: The text holds a control character"),
        ("hp,toughness\n9,7", "has no Name column"),
        ("type,hp,toughness\nBeast,9,7\nUndead,9,7", "has no Name column"),
        ("name,hp,current hp,toughness\nOda,,7,7", "Health has a current value and no maximum"),
        ("name,hp,toughness\n", "holds no characters"),
        ("name,hp,toughness\n" + "".join(f"N{n},9,7\n" for n in range(501)), "limit of 500"),
    ],
    ids=range(16),
)
def test_a_mistake_names_its_place_and_adds_nobody(text, message, load):
    with pytest.raises(Refusal, match=message):
        load(text)


@pytest.mark.parametrize(("heading", "no", "yes"), [("NPC", "", "x"), ("NPC?", "FALSE", "TRUE"), ("Type", "PC", "NPC")])
def test_an_npc_column_makes_numbered_npcs(heading, no, yes, load):
    session = load(f"Name,HP,Toughness,{heading}\nOda,9,7,{no}\nGuard,6,6,{yes}\nGuard,5,6,{yes}")
    assert [(npc, sheet["name"]) for npc, sheet in sheets(session)] == [
        (False, "Oda"),
        (True, "Guard"),
        (True, "Guard 2"),
    ]


def test_a_maximum_alone_is_full_and_a_cap_is_a_maximum(load):
    [(_, sheet)] = sheets(load("Name,Current HP,HP (max),Toughness,Toughness cap\nOda,,9,7,8"))
    assert (sheet["health"], sheet["toughness"]) == ("9/9", "7/8")


@pytest.mark.parametrize(
    "text",
    [
        '[[character]]\nname="Oda"\nhealth="7/9"\ntoughness=7\n[[npc]]\nname="Guard"\nhp=6\ntoughness=6',
        'name="The Ford"\n[party.Oda]\nhealth={current=7,max=9}\ntoughness=7\n[npcs.Guard]\nhp=6\ntoughness=6',
        "[Oda]\nhealth=7\nmax_health=9\ntoughness=7\n[Guard]\nhp=6\ntoughness=6\nnpc=true\nkits=[]",
    ],
)
def test_toml_in_its_usual_shapes(text, load, start):
    typed = start("steel-age", "add Oda health=7/9 toughness=7", "npc Guard health=6 toughness=6")
    assert sheets(load(text, "party.toml")) == sheets(typed)
    assert sheets(load(text.replace('name="The Ford"\n', ""), "party.txt")) == sheets(typed)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[Oda]\nhealth = 7/9", r"party.toml is not valid TOML.*line 2.*double quotes"),
        ("[Oda]\nhp=9\ntoughness=7\n[Tam]\n", r"entry 2 \(Tam\): Health is missing"),
        ("[Oda]\nhp=9\ntoughness=7\n[Tam]\nhelth=3\ntufness=3", r"entry 2 \(Tam\): Health is missing"),
        ('[Troll]\nsize="big"\n[Troll.attacks]\nclaw=3', r"entry 1 \(Troll\): Health is missing"),
        ('[Oda]\nhp="lots"\ntoughness=7', r"entry 1 \(Oda\), key hp: lots won't do"),
    ],
)
def test_a_mistake_in_toml_names_its_place(text, message, load):
    with pytest.raises(Refusal, match=message):
        load(text, "party.toml")


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_every_rule_set_reads_its_own_fields(system, load, start):
    fields = required_fields(system)
    text = f"Name;{';'.join(fields).title()};Age\nOda;{';'.join(fields.values())};30"
    assert sheets(load(text, system=system)) == sheets(start(system, f"add Oda {typed_fields(system)} age=30"))


def test_in_heroes_bane_a_column_of_numbers_is_a_skill(load, start):
    text = "Name,Vigor,Max Vigor,Morale,Field Medicine,Player\nOda,8,12,9,3,Ann\nTam,9,9,9,,Bo\nUlf,9,9,9,2,Cy"
    session = load(text, system="heroes-bane")
    typed = start("heroes-bane", "add Oda vigor=8/12 morale=9 field-medicine=3", "add Tam vigor=9 morale=9")
    assert sheets(session)[:2] == sheets(typed)
    assert session["Oda"]["fields"] == {"player": "Ann"}
    with pytest.raises(Refusal, match=r"row 4 \(Ulf\), column Field Medicine"):
        load(text.replace("2,Cy", "two,Cy"), system="heroes-bane")


def test_in_heroes_bane_a_column_that_cannot_be_a_skill_is_a_field(load):
    session = load((SAMPLES / "heroes-bane-extra-column.csv").read_bytes(), system="heroes-bane")
    assert [session.character(name).skills for name in ("Ada", "Bo", "Cy")] == [{}, {}, {}]
    assert session["Bo"]["fields"] == {"speed-mod": -1}


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("HP", "9"), ("Sugery", "2"), ("Coins", "250"), ("Luck %", "5"), ("Reach", "1.5"), ("AC", "9")],
)
def test_in_heroes_bane_neither_the_heading_nor_the_cell_is_forced_into_a_skill(heading, cell, load):
    session = load(f"Name,Vigor,Morale,Lore,{heading}\nOda,9,9,2,{cell}", system="heroes-bane")
    assert session.character("Oda").skills == {"lore": 2}
    assert list(session.character("Oda").own_fields.values()) == [cell]


@pytest.mark.parametrize(
    ("headings", "cells", "health"),
    [
        ("HP,Current HP", "10,7", "7/10"),
        ("HP left,Hit Points", "7,10", "7/10"),
        ("HP,HP (current)", "10 (3d6),0", "0/10"),
        ("HP,Current HP", "10,", "10/10"),
        ("HP,Current HP", "7/10,7", "7/10"),
        ("HP,Current HP,Max HP", "10,7,10", "7/10"),
        ("HP,Total HP", "7,10", "7/10"),
        ("HP", "7 (2d6)", "7/7"),
        ("HP", "45 (6d10 + 12)", "45/45"),
        ("HP", "2d6 (7)", "7/7"),
        ("HP", "7 hp", "7/7"),
    ],
)
def test_health_as_stat_blocks_and_trackers_write_it(headings, cells, health, load):
    assert healths(load(f"Name,Toughness,{headings}\nAda,8,{cells}")) == {"Ada": health}


@pytest.mark.parametrize("cell", ["7 (10)", "7 (max 10)", "11-7", "7.5", "#REF!"])
def test_a_doubtful_number_is_refused(cell, load):
    with pytest.raises(Refusal, match=r"row 2 \(Ada\), column HP"):
        load(f"Name,HP,Toughness\nAda,{cell},8")


@pytest.mark.parametrize(
    ("system", "text", "field", "typed"),
    [
        ("praxis", "Name,Hit Points,Current HP,Fortitude\nAda,10,7,3", "health", "7/10"),
        ("praxis", "Name,HP,Fortitude,Armor\nAda,10,3,2 (hide)", "armor", "2"),
        ("heroes-bane", "Name,Vigor,Current Vigor,Morale\nAda,10 (3d6),7,3", "vigor", "7/10"),
        ("iron-and-myth", "Name,STR,Current STR,AGI,CON,LOR,PRE\nAda,d10,d8,d8,d8,d8,d8", "str", "d8/d10"),
        ("iron-and-myth", "Name,STR,AGI,CON,LOR,PRE,HP,Current HP\nAda,d8,d8,d10,d8,d8,20,7", "health", "7/20"),
    ],
)
def test_the_other_games_read_the_same_forms(system, text, field, typed, load):
    [(_, sheet)] = sheets(load(text, system=system))
    assert sheet[field] == typed


def test_every_mistake_is_named_at_once(load):
    with pytest.raises(Refusal) as refused:
        load((SAMPLES / "refused-three-gaps.csv").read_text(encoding="utf-8") + "ada,9,9\nEd,lots,11-Jul\nFay,1,2,3\n")
    assert sorted(mistake.split(": ")[0].removeprefix("party.csv, ") for mistake in refused.value.mistakes) == [
        "row 3 (Bo)",
        "row 4 (Cy)",
        "row 5 (Di)",
        "row 6 (ada)",
        "row 7 (Ed), column HP",
        "row 7 (Ed), column Toughness",
        "row 8",
    ]


def test_a_missing_column_is_one_mistake(load):
    with pytest.raises(Refusal) as refused:
        load("Name,HP\nAda,9\nBo,9\nCy,9")
    assert len(refused.value.mistakes) == 1


def test_a_row_that_holds_the_words_of_headings_is_still_a_row(load):
    session = load("Name,Type,HP,Toughness,Drains\nLeech,Beast,7 (2d6),5/5,Health\nRat,Beast,4,5,")
    assert healths(session) == {"Leech": "7/7", "Rat": "4/4"}


def test_long_prose_is_cut_and_reported(load):
    session = load("Monster,HP,Toughness,Lore\nRat,4,5," + "gnaws " * 2_000)
    assert "Cut to 10,000 characters: Lore." in session.log
    assert session["Rat"]["fields"]["lore"].startswith("gnaws gnaws")


PIECES = [
    *',;\t"\n\r=[]{}.#/-\0\x1b\'', "name", "Max HP", "npc",
    "9" * 5000, "²", "٣", "[[a]]", "sep=", "\ufeff", "李", "0", "party",
]  # fmt: skip


@pytest.mark.parametrize("system", rules.SYSTEMS)
@pytest.mark.parametrize("suffix", [".csv", ".toml", ".json"])
def test_any_file_gives_characters_or_a_refusal(system, suffix, start, tmp_path):
    random, session, fields = Random(6), start(system), required_fields(system)
    good = {
        ".csv": f"name,{','.join(fields)},lore\n" + "".join(f"{n},{','.join(fields.values())},2\n" for n in "AB"),
        ".toml": "".join(f"[{n}]\n" + "".join(f'{k} = "{v}"\n' for k, v in fields.items()) for n in "AB"),
        ".json": json.dumps([{"name": n, **fields, "deeds": [{"name": "a", "desc": "b"}]} for n in "AB"], indent=0),
    }[suffix]
    path, imported = tmp_path / f"party{suffix}", 0
    for _ in range(150):
        text = good
        for _ in range(random.choice([1, 1, 1, 3])):
            at = random.choice([random.randrange(len(text)), text.find("\n", random.randrange(len(text)))])
            text = text[:at] + random.choice(PIECES) + text[at + random.choice([0, 0, 2]) :]
        path.write_bytes(random.randbytes(60) if random.random() < 0.05 else text.encode())
        try:
            said = import_roster(session.table, path).lines
        except Refusal as refusal:
            assert not isinstance(refusal, Fault), text
            said = [str(refusal)]
        else:
            imported += 1
            session.play("undo")
        assert not set("".join(said)) & set("\n\r\0\x1b")
        assert sheets(session) == []
    assert imported
