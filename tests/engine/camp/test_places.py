import pytest

from aftermath import rules
from aftermath.reports import players

SHEETS = {
    "steel-age": "health=10 toughness=8",
    "iron-and-myth": "str=d10 agi=d8 con=d10 lor=d8 pre=d12",
    "praxis": "health=10 fortitude=4",
    "srd-5": "health=10",
    "cairn": "health=10",
    "heroes-bane": "vigor=10 morale=10",
}


@pytest.fixture
def split(duo):
    duo.play("add Isa health=4/12 toughness=8 healing=3 kits=physician", "send Isa the old mill")
    return duo


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_a_place_works_as_a_who_and_groups_stay_here(start, system):
    session = start(system, *(f"add {name} {SHEETS[system]} age=30" for name in ("Ash", "Bea", "Cor")))
    session.play("send Bea,Cor Waystation", "tag party wet", "tag waystation dry", "wait 1y")
    assert [(c["place"], c["tags"], c["age"]) for c in session.status["characters"]] == [
        (None, ["wet"], 31),
        ("Waystation", ["dry"], 31),
        ("Waystation", ["dry"], 31),
    ]
    session.play("recall all")
    assert [c["place"] for c in session.status["characters"]] == [None] * 3


@pytest.mark.parametrize("typed", ["the old mill", '"The Old Mill"', "mill", "old"])
def test_a_place_is_named_as_loosely_as_a_character(split, typed):
    split.play(f"tag {typed} snug")
    assert split["Isa"]["tags"] == ["snug"]


def test_a_name_wins_over_the_start_of_a_place(split):
    split.play("send Tam Odal", "tag od wet")
    assert (split["Oda"]["tags"], split["Tam"]["tags"]) == (["wet"], [])


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("send Oda Tam", "is a character"),
        ("send Oda party", "names a group"),
        ("send Oda here", "already here"),
        ('send Oda "a, b"', "no comma"),
        ('add "The old mill" health=3 toughness=5', "name of a place"),
        ("recall Oda", "here already"),
        ("tag is* wet", "name their place: the old mill"),
    ],
)
def test_what_would_make_a_who_ambiguous_is_refused(split, line, why):
    assert why in split.refused(line)


def test_only_someone_in_the_same_place_can_tend(split):
    split.play("hit Oda 10", "2")
    assert "Isa is at the old mill while Oda is here" in split.refused("stabilize Oda by=Isa")
    assert "Tam" in split.play("stabilize Oda")
    assert "ends: Tam is at the inn while Oda is here" in split.play("send Tam the inn")
    assert "Nobody in the party" in split.refused("stabilize Oda")


def test_a_fight_tires_only_those_here_and_a_bleeder_only_their_own_place(split):
    split.play("set Oda health=3", "fight", "next", "end")
    assert (split["Oda"]["fatigue"], split["Isa"]["fatigue"]) == (1, 0)
    split.play("send Tam the old mill", "hit Tam 9", "2", "next")
    assert [split[name]["fatigue"] for name in ("Oda", "Tam", "Isa")] == [1, 1, 1]


def test_the_players_learn_neither_a_place_nor_who_waits_there(split):
    split.play("npc Lurker health=4 toughness=5", "send Lurker the old mill", "fight")
    seen = "\n".join(players.as_text(players.look(split.table)))
    assert ("mill" in seen, "Lurker" in seen, "elsewhere" in seen) == (False, False, True)


def test_a_fix_follows_a_place(split):
    split.play("send Tam mill2", "heal mill2 1", "hit mill2 2", "fix -3 send Oda mill2")
    assert (split["Oda"]["health"], split["Tam"]["health"]) == (8, 9)


@pytest.mark.parametrize("lines", [["wait 1d sleep=no"], ["alarm 18h", "wait 2d", "stop", "wait 6h"]])
def test_being_kept_up_here_costs_nobody_elsewhere_their_night(split, lines):
    split.play("set Oda health=3", *lines)
    assert (split["Oda"]["health"], split["Isa"]["health"]) == (3, 5)
