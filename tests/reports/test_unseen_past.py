"""The players learn nothing of the time when one of the party was hidden or an NPC, nor of a name behind an alias."""

import pytest

from aftermath.reports import player, players, recap
from aftermath.reports.lifeline import lifeline
from aftermath.reports.scars import scars_of
from tests.reports.test_story import SHEETS

# How Grell comes to be out of view, and how Grell comes back.
WAYS = {
    "hidden NPC": (["npc Grell {} hidden=yes"], "set Grell npc=no hidden=no"),
    "NPC not seen yet": (["npc Grell {}"], "set Grell npc=no"),
    "NPC in view": (["npc Grell {} hidden=no"], "set Grell npc=no"),
    "hidden for a while": (["add Grell {}", "set Grell hidden=yes"], "set Grell hidden=no"),
    "an NPC for a while": (["add Grell {}", "set Grell npc=yes"], "set Grell npc=no"),
}
HARMS = {
    "steel-age": ["scar Grell health"],
    "praxis": ["injure Grell limp"],
    "iron-and-myth": ["injure Grell str"],
    "heroes-bane": ["injure Grell 6 part=feet type=cold", "tend Grell", "1", "1", "amputate"],
}
each_way = pytest.mark.parametrize("way", WAYS)
each_game = pytest.mark.parametrize("system", SHEETS)


def leave(start, system, way):
    return start(system, f"add Oda {SHEETS[system]}", *(line.format(SHEETS[system]) for line in WAYS[way][0]))


def own(session):
    lifeline(session.table, session.character("Grell"))
    return player.look(session.table, session.character("Grell"), player.without_secrets(session.table.view))


def recaps(session):
    return [recap.export(session.table, form, True).replace(session.table.name, "") for form in ("html", "json")]


def scar(session, who="Grell"):
    session.play(f"hit {who} 11", "pass", f"stabilize {who} by=Oda", "next", "pass", f"heal {who} 2", "fail", "1")


@each_game
@each_way
def test_the_players_lifeline_is_the_same_whatever_happened_out_of_view(system, way, start):
    quiet, eventful = leave(start, system, way), leave(start, system, way)
    eventful.play("hit Grell 1", "hit Grell 1", "heal Grell 2")
    for session in quiet, eventful:
        session.play(WAYS[way][1], "hit Grell 1")
    assert own(eventful).lifeline == own(quiet).lifeline
    assert recaps(eventful) == recaps(quiet)
    full = own(quiet).lifeline.points[0].level
    levels = [point.level for point in lifeline(eventful.table, eventful.character("Grell")).points]
    assert [full - level for level in levels] == [0, 1, 2, 0, 1]


@each_game
@each_way
def test_lasting_harm_is_shown_only_if_it_was_taken_in_view(system, way, start):
    unseen, seen = leave(start, system, way), leave(start, system, way)
    unseen.play("rule npc-dice=ask", *HARMS[system], WAYS[way][1])
    seen.play(WAYS[way][1], *HARMS[system])
    assert (own(unseen).scars, len(own(seen).scars)) == ([], 1)
    # The players may compare a maximum that they saw before with the one that they see now.
    is_seen_twice = system == "steel-age" and way.endswith("for a while")
    assert own(unseen).lifeline.caps == (["Health cap 10 → 9"] if is_seen_twice else [])
    assert len(scars_of(unseen.table, unseen.character("Grell"), public=False)) == 1


@each_way
def test_a_scar_from_out_of_view_is_the_gms_alone(way, start):
    session = leave(start, "steel-age", way)
    session.play("rule npc-dice=ask")
    scar(session)
    session.play(WAYS[way][1])
    assert len(scars_of(session.table, session.character("Grell"), public=False)) == 1
    assert (own(session).scars, own(session).lifeline.caps) == ([], [])
    assert not any(point.collapsed for point in own(session).lifeline.points)
    session.play("kill Grell")
    assert "Along the way" not in recaps(session)[0]
    assert "Along the way" in recap.export(session.table, "html")


def test_a_scar_that_was_seen_stays_seen(start):
    session = start("steel-age", *(f"add {name} {SHEETS['steel-age']}" for name in ("Oda", "Grell")))
    scar(session)
    before = own(session).scars
    session.play("set Grell hidden=yes", "cause Grell a fall", "set Grell hidden=no")
    assert own(session).scars == before != []


def test_a_scar_counts_from_when_it_came_and_not_from_the_collapse(start):
    session = start("steel-age", *(f"add {name} {SHEETS['steel-age']}" for name in ("Oda", "Grell")))
    session.play("hit Grell 11", "pass", "stabilize Grell by=Oda", "next", "pass", "set Grell hidden=yes")
    session.play("heal Grell 2", "fail", "1", "set Grell hidden=no")
    assert own(session).scars == []


@each_game
def test_a_death_out_of_view_has_no_date(system, start):
    early, late = (leave(start, system, "hidden for a while") for _ in range(2))
    early.play("kill Grell", "wait 1d", "set Grell hidden=no")
    late.play("wait 1d", "kill Grell", "set Grell hidden=no")
    assert own(early).fate == own(late).fate == "Died"
    assert recaps(early) == recaps(late)


def turns_seen(session):
    seen = []
    for _ in range(4):
        seen.append(players.look(session.table).turn)
        session.play("turn")
    return seen


@each_game
@pytest.mark.parametrize("alias", ["Stranger", "Guard"])
@pytest.mark.parametrize("order", ["order 12 npcs=5", "order 12 npcs=1d20"])
def test_turns_go_by_the_alias_whatever_name_is_behind_it(system, alias, order, start):
    def seen(name):
        sheet = SHEETS[system]
        lines = (
            f"add Oda {sheet}",
            f"npc Raider x2 {sheet}",
            f"npc Guard x2 {sheet}",
            f"npc {name} {sheet} alias={alias}",
        )
        return turns_seen(start(system, *lines, order))

    assert seen("Raider") == seen("Duke") == seen("Guard")


def test_an_alias_taken_during_a_shared_turn_is_not_named_in_it(duo):
    duo.play("npc Raider x3 health=6 toughness=6", "order 2 1 9", "set raider3 alias=Stranger")
    assert players.look(duo.table).turn.startswith("Raider 1 and 2 are up")
    duo.play("set raider3 alias=none", "order 12 1", "turn", "set raider3 alias=Stranger")
    assert players.look(duo.table).turn == "Raider 1 and 2 are up, Tam next"


@pytest.mark.parametrize("name", ["cultist", "raider"])
def test_an_aliased_group_takes_initiative_by_either_name(name, duo):
    duo.play("npc Raider x2 health=6 toughness=6 alias=Cultist")
    assert "Raider 1 and 2: 7" in duo.play(f"order {name} 7")
