import json
from random import Random

import pytest

from aftermath import rules
from aftermath.creation import demo_campaign
from aftermath.engine.refusal import Refusal
from aftermath.reports import status
from aftermath.store import library, paths
from tests.exports import bring_in, checksum, export
from tests.lines import random_line
from tests.session import Session


@pytest.fixture
def exported(start):
    session = start("steel-age", "add Oda health=10 toughness=8", r"note @Oda C:\new <b>李", "hit Oda 10", "undo")
    return export(session.table.file)


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_export_import_and_export_loses_nothing_and_every_step_undoes_alike(system, tmp_path):
    first, random = Session(demo_campaign(tmp_path, system)), Random(2)
    for _ in range(120):
        first.attempt(random_line(first.table.view, random))
    first.attempt("omit -4")
    first.attempt("stop")
    first.play("undo 3")
    text = export(first.table.file)
    second = Session(bring_in(text).path)
    assert export(second.table.file) == text
    for table in ("steps", "events", "roll_call", "present", "fixes", "undos", "branches"):
        columns = "id, parent, number, at, evening, author, summary, line, dice" if table == "steps" else "*"
        sql = f"SELECT {columns} FROM {table}"
        assert second.table.file.db.run(sql) == first.table.file.db.run(sql)
    assert first.play("redo 3") == second.play("redo 3")
    while first.attempt("undo"):
        second.play("undo")
        assert (second.records, second.log) == (first.records, first.log)
    assert bring_in(export(first.table.file)).path.is_file()
    for session in (first, second):
        session.table.close()


def test_a_campaign_with_no_steps_goes_out_and_in(start):
    assert bring_in(export(start().table.file)).name == "Test 1 2"


def test_a_taken_name_gets_a_free_one(exported):
    original = library.find("Test 1").read_bytes()
    assert [bring_in(exported).name for _ in range(2)] == ["Test 1 2", "Test 1 3"]
    assert library.last() == library.find("Test 1 3")
    assert library.find("Test 1").read_bytes() == original


def test_the_layout_and_the_name_may_change(exported):
    whole = json.loads(exported) | {"name": "N" * 60}
    assert [len(bring_in(json.dumps(whole, indent=4, sort_keys=True)).name) for _ in range(2)] == [60, 54]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text.replace('"health": 10', '"health": 99'), "has been edited"),
        (lambda text: text.replace('"Test 1"', r'"\u001b[2J"'), "control character"),
        (lambda text: '{"party": []}', "not a whole campaign"),
        (lambda text: '{"type": ' + "[" * 100_000, "cut short"),
    ],
)
def test_a_spoiled_export_is_refused(spoil, message, exported):
    with pytest.raises(Refusal, match=message):
        bring_in(spoil(exported))
    assert len(list(paths.campaigns_folder().iterdir())) == 1


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


def test_with_a_fresh_checksum_any_change_is_refused_or_plays(exported):
    random, refused = Random(3), 0
    for _ in range(200):
        whole = json.loads(exported)
        holder, key = random.choice(list(places(whole)))
        holder[key] = random.choice(
            [None, -1, 0, 7, 10**30, 1.5, "", "x", "\x1b[2J", "\n", "\ud800", [], {}, [[]], True]
        )
        if random.random() < 0.2:
            del holder[key]
        try:
            session = Session(bring_in(json.dumps(whole | {"checksum": checksum(whole)})).path)
        except Refusal as refusal:
            assert str(refusal).isprintable()
            refused += 1
            continue
        for line in ("redo", "roll", "steps", "omit 2", "undo 2", "branches", "branch 1", "undo", "redo 2"):
            session.attempt(line)
            pages = [session.history(each.name) for each in status.everyone(session.table)]
            assert "".join([*status.as_text(session.table), *session.log, *pages]).replace("\n", "").isprintable()
        session.table.close()
        session.path.unlink()
    assert 100 < refused < 200


def test_the_first_steps_listed_are_in_force_and_the_rest_wait_for_redo(duo):
    duo.play("hit Oda 9", "undo", "hit Oda 1", "hit Oda 2", "undo")
    whole = json.loads(export(duo.table.file))
    assert [step["changes"][0]["set"]["health"] for step in whole["steps"][2:]] == [9, 7]
    assert (whole["cursor"], [step["line"]["words"]["amount"] for step in whole["other_steps"]]) == (3, ["9"])


def test_an_export_grows_in_line_with_the_scars(start):
    sizes = []
    for scars in (20, 200):
        session = start("steel-age", "add Oda health=10 toughness=8", *["scar Oda mind a long story"] * scars)
        sizes.append(len(text := export(session.table.file)))
        imported = Session(bring_in(text).path)
        with imported.table:
            assert imported.records == session.records
    assert sizes[1] < 11 * sizes[0]
