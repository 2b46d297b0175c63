"""Templates, encounters and poisons: the lines that use them, and the files that hold them."""

import re
import tomllib
from pathlib import Path
from random import Random

import pytest

from aftermath import rules
from aftermath.engine.characters.sheets import typed_sheet
from aftermath.engine.refusal import Refusal
from aftermath.language.guide import Guide
from aftermath.rosters.importing import import_roster
from aftermath.store import paths
from tests.sheets import typed_fields

RAIDER = "[Raider]\nhealth = 6\ntoughness = 7\n"


def save_templates(section, text, encoding="utf-8"):
    path = paths.prepared_folder("steel-age") / f"{section}.toml"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding=encoding)
    return path


def names(session):
    return [character["name"] for character in session.status["characters"]]


def sheet(session, name):
    return typed_sheet(session.table.view, session.character(name)) | {"name": ""}


def by_keys(session, name, answers, targets=()):
    view = session.table.view
    guide = Guide.start(view, view.game.commands[name], targets)
    for answer in answers:
        assert guide.ask
        guide = guide.answered(view, answer)
    assert guide.ask is None
    return session.play(guide.line)


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_a_template_is_the_unharmed_sheet_in_any_campaign(system, start):
    first = start(system, f"npc Raider x2 {typed_fields(system)} age=30 alias=Stranger")
    first.play("hit r1 2", "set r1 initiative=4", "template r1")
    second = start(system, "npc raider x4")
    assert names(second) == [f"Raider {number}" for number in range(1, 5)]
    assert sheet(second, "Raider 4") == sheet(first, "Raider 2") | {"alias": "Stranger 4"}


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_every_field_comes_through_an_encounter_as_typed(system, start):
    session = start(system)
    for field in session.table.game.fields:
        for text in ("2", "3/4", "yes", *(word for word, _ in field.reads.choices)):
            fields = f"{typed_fields(system)} {field.name}={text}"
            if session.attempt(f"npc Typed {fields}"):
                session.play(f"prepare Ford Kept {fields}", "encounter Ford")
                assert sheet(session, "Kept") == sheet(session, "Typed")
                session.play("undo 2", "forget Ford")


def test_a_template_of_the_dead_is_alive_and_rested(start):
    session = start("steel-age", "npc Ox health=6 toughness=7/9 kits=healer", "fatigue Ox +2", "hit Ox 5", "kill Ox")
    assert session.play("template Ox Guard") == "Template Guard is saved: health=6/6 toughness=7/9 kits=healer"


def test_skills_are_kept_and_overridden_one_by_one(start):
    session = start("heroes-bane", "npc Leech vigor=8 morale=8 surgery=3 herbalism=2", "template Leech")
    session.play("npc Leech surgery=5", "npc Typed vigor=8 morale=8 surgery=5 herbalism=2")
    assert sheet(session, "Leech 2") == sheet(session, "Typed")


def test_fields_on_the_line_override_the_template(start):
    save_templates("templates", RAIDER + 'Kits = ["healer", "surgeon"]\nhidden = true\n', "utf-16")
    session = start("steel-age", "npc Raider health=9", "npc Chief template=rai hidden=no")
    assert [(session[name]["health"], session[name]["hidden"]) for name in names(session)] == [(9, True), (6, False)]
    assert sheet(session, "Chief")["kits"] == "healer,surgeon"
    assert "Did you mean Raider?" in session.refused("npc Raidr x2")


@pytest.mark.parametrize("answers", [("1", "4"), ("raider", "4")])
def test_four_raiders_take_at_most_twelve_keys(answers, start):
    save_templates("templates", RAIDER)
    session = start()
    by_keys(session, "npc", answers)
    assert len(names(session)) == 4
    assert 1 + sum(len(answer) + 1 for answer in answers) <= 12


def test_preparing_by_keys(start):
    session = start("steel-age", "npc Raider x2 health=6 toughness=7")
    by_keys(session, "template", [""], [session.character("Raider 2")])
    by_keys(session, "prepare", ["The Ford", "1", "3"])
    by_keys(session, "prepare", ["1", "Wolf", "", "4", "5", "", "", ""])
    by_keys(session, "encounter", ["1"])
    assert names(session)[2:] == ["Raider 3", "Raider 4", "Raider 5", "Wolf"]
    assert "forgotten from the encounters" in by_keys(session, "forget", ["1"])


def test_preparing_leaves_the_table_alone_and_an_encounter_leaves_the_fight_alone(start):
    save_templates("templates", RAIDER)
    session = start("steel-age", "add Oda health=10 toughness=8", "npc Raider", "fight", "next", "hit Oda 10")
    before, cursor, status = session.records, session.table.step, session.status
    session.play("prepare Ford Raider x5", "prepare ford Raider x2", "prepare Ford Chief template=Raider health=12")
    assert (session.records, session.table.step) == (before, cursor)
    session.play("encounter fo hidden=yes")
    assert names(session) == ["Oda", "Raider", "Raider 2", "Raider 3", "Chief"]
    assert (session["Chief"]["health"], session["Chief"]["hidden"]) == (12, True)
    assert [session.status[key] for key in ("mode", "round", "owed")] == [status[k] for k in ("mode", "round", "owed")]
    session.play("undo")
    assert session.records == before


def test_listing_and_forgetting(start):
    save_templates("templates", RAIDER + "[Wolf]\nhelth = 3\n")
    session = start("steel-age", "prepare Raider Raider x2", "poison Bane cm=9 onset=now tick=1h max=2 keep=yes")
    listing = session.play("prepared")
    for line in ("Raider: health=6 toughness=7", "Wolf: MISTAKE: There is no field helth", "bane: cm=9", "count=2"):
        assert line in listing
    assert "among=encounters or among=templates" in session.refused("forget Raider")
    assert "It was: health=6 toughness=7" in session.play("forget raider among=temp")
    session.play("prepare Raider Raider x0", "forget wolf", "forget Bane")
    assert session.play("prepared").startswith("Nothing is prepared")


def test_saving_and_forgetting_keep_comments(start):
    path = save_templates(
        "templates",
        "# River folk\n[Raider]\n# fresh\nhealth = 6  # thin\nToughness = 7\n\n# From the hills\n"
        "[Wolf]\nhp = 4 # cub\n",
    )
    session = start("steel-age", "npc Big health=9 toughness=7")
    assert "Before, it was: health=6" in session.play("template Big raider")
    session.play('template Big "Søren the Red"')
    assert path.read_text(encoding="utf-8").startswith(
        '# River folk\n[Raider]\n# fresh\nhealth = "9/9"  # thin\nToughness = 7\n\n# From the hills\n[Wolf]\n'
    )
    session.play("forget Raider")
    text = path.read_text(encoding="utf-8")
    assert text.startswith("# River folk\n# From the hills\n[Wolf]\nhp = 4 # cub\n")
    assert list(tomllib.loads(text)) == ["Wolf", "Søren the Red"]


@pytest.mark.parametrize(
    "text",
    [
        "Raider = { health = 6, toughness = 7 }\n[Wolf]\nhp = 4\n",
        "[Raider]\nhealth = 6\n[Wolf]\nhp = 4\n[Raider.more]\ntoughness = 7\n",
        '[Wolf]\nlore = """\n[Raider]\n"""\nlists = [\n["Raider"],\n]\n  [ "Raider" ] # mine\nhealth = 6',
    ],
)
def test_an_entry_is_changed_alone_however_the_file_is_laid_out(text, start):
    path = save_templates("templates", text)
    session = start("steel-age", "npc Big health=9 toughness=7", "template Big Raider")
    wolf = tomllib.loads(text)["Wolf"]
    assert tomllib.loads(path.read_text(encoding="utf-8")) == {
        "Raider": {"health": "9/9", "toughness": 7},
        "Wolf": wolf,
    }
    session.play("forget Raider")
    assert tomllib.loads(path.read_text(encoding="utf-8")) == {"Wolf": wolf}


@pytest.mark.parametrize(
    ("section", "text", "line", "message"),
    [
        (
            "templates",
            RAIDER + "heeling = 1",
            "npc Raider",
            "[Raider]: There is no field heeling. Did you mean healing?",
        ),
        ("templates", RAIDER + "hp = 3", "npc Raider", "[Raider]: hp is given twice"),
        ("templates", "[Raider]\nhealth = 6", "npc Raider", "[Raider]: It needs toughness"),
        ("templates", RAIDER.replace("6", '"many"'), "npc Raider", "[Raider]: health: many won't do"),
        ("templates", RAIDER + RAIDER.lower(), "npc Raider", "has the same name"),
        ("templates", "[[Raider]]\nhealth = 6", "npc Raider", "single brackets"),
        ("encounters", "[Ford]\nRaider = 2", "encounter Ford", "[Ford]: Raider: Raider needs health="),
        ("encounters", "[Ford.Wolf]\ncuont = 2", "encounter Ford", "There is no field cuont. Did you mean count?"),
        ("poisons", "[bane]\ncm = 9\nonsett = 1", "expose Oda bane", "no key onsett. Did you mean onset?"),
        ("poisons", "[bane", "expose Oda bane", "is not valid TOML"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(section, text, line, message, start):
    path = save_templates(section, text)
    refusal = start("steel-age", "add Oda health=10 toughness=8").refused(line)
    assert str(path) in refusal
    assert message in refusal


def test_a_broken_file_is_never_written_and_stops_only_the_lines_that_need_it(start):
    files = [save_templates(section, "# mine\n[Raider\n") for section in ("templates", "encounters", "poisons")]
    session = start("steel-age", "add Oda health=10 toughness=8")
    assert "No template was used" in session.play("npc Raider health=6 toughness=7")
    by_keys(session, "npc", ["Wolf", "", "4", "5", "", "", ""])
    session.play("expose Oda tainted")
    for line in ("template Oda", "prepare A B health=1 toughness=1", "poison X cm=1 onset=now tick=1h max=1 keep=yes"):
        assert "line 2" in session.refused(line)
    assert {path.read_text(encoding="utf-8") for path in files} == {"# mine\n[Raider\n"}


def test_a_kept_poison_serves_other_campaigns_and_may_replace_the_books(start):
    start("steel-age", "poison serpent-venom cm=16 onset=now tick=round max=3 keep=yes")
    assert start("steel-age", "add Oda health=10 toughness=8", "expose Oda serp").owed[0]["need"] == 16


def test_a_write_that_fails_is_a_refusal(start, home):
    session = start("steel-age", "add Oda health=10 toughness=8")
    (home / "steel-age").write_text("in the way")
    assert "Can't write" in session.refused("poison Bane cm=9 onset=now tick=1h max=2 keep=yes")


def test_a_refused_script_leaves_the_shelf_as_it_was(start):
    path, table = save_templates("templates", RAIDER), start().table
    with pytest.raises(Refusal):
        table.run(["npc Raider", "template Raider Wolf", "prepare Ford Wolf", "encounter Ford", "nonsense"])
    assert (path.read_text(encoding="utf-8"), table.preparations.sections()) == (RAIDER, ["templates"])


FILES = {
    "templates": RAIDER + 'kits = ["healer"] # kept\n\n[Wolf]\nhp = "3/4"\ntoughness = 5\n',
    "encounters": '[Ford]\nRaider = 2\nChief = { template = "Wolf", health = 9 }\n[Ford.Wolf]\ncount = 2\n[Hill]\n',
    "poisons": '[bane]\ncm = 9\nonset = "1h"\ntick = "2h"\nmax = 2\n',
}
PIECES = [
    *'[]{}".=#\n ,-',
    "[[Raider]]\n",
    "a.b.c = 1\n",
    "Ford.x",
    "9" * 4400,
    '"\\u001b"',
    "1979-05-27",
    "nan",
    "²",
    "true",
]
LINES = ["npc Raider", "encounter Ford", "expose Oda bane", "prepared", "template Oda Raider", "prepare Ford Wolf x3"]


def test_any_shelf_gives_a_result_or_a_refusal(start):
    random, session = Random(4), start("steel-age", "add Oda health=10 toughness=8")
    played = 0
    for _ in range(120):
        for section, text in FILES.items():
            at = random.choice([random.randrange(len(text)), text.find("\n", random.randrange(len(text))) + 1])
            save_templates(section, text[:at] + random.choice(PIECES) + text[at + random.randint(0, 1) :])
        for line in (*LINES, "forget Ford", "forget Wolf"):
            played += session.attempt(line)
            assert "\x1b" not in "".join(session.log)
        while session.table.step > 1:
            session.play("undo")
    assert played > 200


def test_the_manuals_files_are_read(start, tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "preparation.md").read_text(encoding="utf-8")
    csv, *files = re.findall(r"```(?:csv|toml)\n(.*?)```", page, re.DOTALL)
    for section, text in zip(("templates", "encounters", "poisons"), files, strict=True):
        save_templates(section, text)
    session = start()
    (tmp_path / "party.csv").write_text(csv, encoding="utf-8")
    import_roster(session.table, tmp_path / "party.csv")
    session.play("encounter the-ford", "expose Oda night-bloom")
    assert (len(names(session)), session["Oda"]["max_health"], session["Ferryman"]["npc"]) == (8, 10, True)


@pytest.mark.parametrize(
    ("system", "sheet", "harm", "whole"),
    [
        ("steel-age", "health=6 toughness=6", "lingering=2 starving=yes", {"lingering": 0, "starving": False}),
        ("praxis", "health=6 fortitude=3", "critical=2 stress=4", {"critical": 0, "stress": 0}),
        ("iron-and-myth", "str=8 agi=8 con=10 lor=8 pre=8", "con=d6/d10", {"con": 10, "health": 20}),
    ],
)
def test_a_template_keeps_no_harm_that_would_mend(start, system, sheet, harm, whole):
    session = start(system, f"npc Rat {sheet}", f"set Rat {harm}", "template Rat", "npc Rat")
    assert session["Rat 2"] | whole == session["Rat 2"]
