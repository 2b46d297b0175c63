"""A link follows its character, and never comes to show another."""

import json
import shutil
from pathlib import Path

import pytest

from aftermath.sharing.links import LinkFile
from tests.session import Session

S = "health=10 toughness=8"


def link_of(session, name):
    with LinkFile(session.path).changing() as links:
        return links.of(session.character(name))


def shown(session, link):
    session.reopen()
    character = link.character(session.table.view)
    return character and character.name


@pytest.mark.parametrize(
    "mend,name",
    [
        (f"fix 1 npc Rat x3 {S}", "Oda"),
        (f"fix 1 add Isa {S}", "Oda"),
        ("omit 1", "Oda"),
        (f"fix 2 add Ode {S}", "Ode"),
        (f"fix 2 npc Oda {S}", None),
        ("omit 2", None),
    ],
)
def test_a_link_follows_its_character_through_a_fix_and_back(start, mend, name):
    session = start("steel-age", f"npc Rat x2 {S}", f"add Oda {S}", f"add Tam {S}")
    oda, tam = link_of(session, "Oda"), link_of(session, "Tam")
    session.play(mend)
    assert (shown(session, oda), shown(session, tam)) == (name, "Tam")
    assert link_of(session, "Tam") == tam
    session.play("undo")
    assert (shown(session, oda), shown(session, tam)) == ("Oda", "Tam")


def test_a_link_does_not_pass_to_a_namesake_who_takes_the_same_id(start):
    session = start("steel-age", f"add Oda {S}")
    first = link_of(session, "Oda")
    session.play("set Oda name=Elder", f"add Oda {S}")
    second = link_of(session, "Oda")
    session.play("omit 1")
    assert (shown(session, first), shown(session, second)) == (None, "Oda")
    session.play("set Oda name=Younger", f"add Oda {S}")
    assert (shown(session, second), link_of(session, "Oda") in (first, second)) == ("Younger", False)


def test_a_link_follows_someone_who_has_left_the_table(start):
    session = start("steel-age", f"npc Rat {S}", f"add Oda {S}")
    oda = link_of(session, "Oda")
    session.play("remove Oda", "omit 1")
    assert shown(session, oda) == "Oda"


def test_the_links_of_version_2_go_on_working(tmp_path):
    saved = Path(__file__).parents[1] / "saved" / "format-2" / "steel-age.aftermath"
    session = Session(Path(shutil.copy(saved, tmp_path)))
    with session.table:
        hero, file = session.table.view[2], LinkFile(session.path)
        links = [{"token": "tv", "who": None, "added_as": ""}, {"token": "own", "who": 2, "added_as": hero.added_as}]
        file.path.write_text(json.dumps({"links": links}), encoding="utf-8")
        assert (file.read().of(None).token, file.read().of(hero).token) == ("tv", "own")
