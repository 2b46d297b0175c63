from random import Random
from string import Formatter

import pytest

from aftermath import rules
from aftermath.creation import demo_campaign
from aftermath.engine.characters.sheets import typed_sheet
from aftermath.engine.text import quote
from aftermath.reports import players, recap
from tests.lines import random_line
from tests.session import Session


def seen(session):
    """Every byte that the players can be given."""
    recaps = [
        recap.export(session.table, form, players=True, evening=evening)
        for form in ("markdown", "html", "json")
        for evening in (False, True)
    ]
    return "\n".join([*players.as_text(players.look(session.table)), *recaps])


@pytest.fixture(params=rules.SYSTEMS)
def demo(request, tmp_path):
    session = Session(demo_campaign(tmp_path, request.param))
    with session.table:
        yield session


def sheet_like(session):
    view = session.table.view
    sheet = typed_sheet(view, view.cast.in_play[0])
    return " ".join(f"{field.name}={quote(sheet[field.name])}" for field in view.game.fields if field.required)


def test_a_hidden_npc_and_the_gms_notes_change_no_byte(demo):
    before = seen(demo)
    later = demo.table.now() + 7 * 3600
    demo.table.now = lambda: later
    hero = quote(demo.table.view.cast.in_play[0].name)
    for line in (
        f"npc Lurker {sheet_like(demo)} hidden=yes initiative=99",
        "set Lurker name=Vex age=70",
        "note @Vex the true heir",
        f"note @{hero} is being followed",
        "note the bridge is rigged",
        "tag Vex Invisible 3r",
        "hit Vex 1",
        "kill Vex",
    ):
        demo.play(line)
        assert seen(demo) == before, line


def test_no_secret_shows_in_random_play(demo):
    demo.play(f"npc Zyxhidden {sheet_like(demo)} hidden=yes", f"add Zyxtrue {sheet_like(demo)} alias=Stranger")
    random = Random(5)
    for _ in range(300):
        line = random_line(demo.table.view, random).replace("a long story", "Zyxtext")
        names_someone = line.split()[0] in ("add", "npc", "set", "contact", "prepare", "template") and "Zyxtext" in line
        names_someone = names_someone or (line.split()[0] in ("npc", "prepare") and "Zyx" in line)
        is_told = line.split()[0] == "tell" or "public=y" in line or "causes=" in line
        if not (names_someone or is_told or "hidden=" in line or "alias=" in line):
            demo.attempt(line)
    assert "zyx" not in seen(demo).casefold()


def test_public_templates_never_name_the_gms_own_words():
    for system in rules.SYSTEMS:
        for happening in rules.load(system).happenings.values():
            assert "cause" not in [name for _, name, _, _ in Formatter().parse(happening.public or "")]


def test_a_hidden_npc_who_holds_the_table_in_rounds_does_not_show_it(duo):
    before = seen(duo)
    duo.play("npc Lurker health=0/5 toughness=9 hidden=yes", "next")
    assert seen(duo) == before


def test_a_poison_shows_only_by_its_symptoms(duo):
    before = seen(duo)
    duo.play("expose Oda wound-rot")
    assert seen(duo) == before
    duo.play("wait 1d")
    assert "Oda: Toughness check, 2d6. Dice need 12 or more (3%)" in seen(duo)
    duo.play("2")
    assert "Noxious" in seen(duo)
    assert "Rot" not in seen(duo)


def test_npc_health_is_a_word_and_npc_rolls_are_the_gms(duo):
    duo.play("rule npc-dice=ask", "npc Ogre x2 health=77 toughness=9 hidden=no", "hit ogre1 40", "hit ogre2 77")
    view = players.look(duo.table)
    assert (view.others, view.rolls) == ([("Ogre 1", "wounded"), ("Ogre 2", "down")], [])
    assert "77" not in "".join(players.as_text(view))


def test_a_hidden_healer_is_someone_even_once_revealed(duo):
    duo.play(
        "npc Angel health=5 toughness=5 healing=20 hidden=yes", "set Oda health=0", "stabilize Oda by=Angel", "next"
    )
    duo.play("set Angel hidden=no")
    assert "Oda is stabilized by someone" in seen(duo)


def test_a_groups_alias_is_numbered(duo):
    duo.play("npc Wolf x2 health=4 toughness=4 alias=Shape", "fight")
    assert players.look(duo.table).others == [("Shape 1", "unhurt"), ("Shape 2", "unhurt")]


def test_a_praxis_poison_that_does_no_damage_has_no_symptom(start):
    session = start("praxis", "add Ila health=20 fortitude=10")
    before = seen(session)
    for line in ("sicken Ila 4 every=1h", "cure Ila"):
        session.play(line)
        assert seen(session) == before


def test_the_players_see_who_is_asleep_and_who_is_on_watch(duo):
    duo.play("camp Oda,Tam watch=yes", "wait 15h")
    assert [[span.text for span in each.states] for each in players.look(duo.table).party] == [["on watch"], ["asleep"]]
