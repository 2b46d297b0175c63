import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aftermath.engine import limits
from aftermath.engine.text import quote
from aftermath.language.completion import complete
from aftermath.language.tokens import split


@pytest.fixture
def crowd(duo):
    duo.play("npc Bandit x12 health=6 toughness=6", 'add "Søren Ødegård" health=9 toughness=9')
    return duo


def hurt(session):
    return [each["name"] for each in session.status["characters"] if each["health"] < each["max_health"]]


@pytest.mark.parametrize(
    ("who", "names"),
    [
        ("ODA", ["Oda"]),
        ("b1", ["Bandit 1"]),
        ("bandit12", ["Bandit 12"]),
        ("Bandit 2", ["Bandit 2"]),
        ("soren", ["Søren Ødegård"]),
        ("oda, tam,oda", ["Oda", "Tam"]),
        ('"Bandit 3",tam', ["Tam", "Bandit 3"]),
        ("bandit1*", ["Bandit 1", "Bandit 10", "Bandit 11", "Bandit 12"]),
        ("party", ["Oda", "Tam", "Søren Ødegård"]),
    ],
)
def test_who(crowd, who, names):
    crowd.play(f"HIT {who} 1")
    assert hurt(crowd) == names


def test_those_in_play_come_first_and_groups_leave_out_the_rest(crowd):
    crowd.play("npc Tallow health=5 toughness=5", "kill Tallow", "set b2,b3 health=0", "remove down", "hit ta 1")
    assert [each["name"] for each in crowd.status["characters"] if each["status"] == "removed"] == [
        "Bandit 2",
        "Bandit 3",
    ]
    assert crowd["Tam"]["health"] == 8
    assert "Tallow is dead" in crowd.refused("hit tall 1")


def test_a_number_is_never_given_out_twice(crowd):
    crowd.play("set b12 name=Chief", "kill Chief", "npc bandit health=1 toughness=1", "npc Rat health=1 toughness=1")
    crowd.play("npc Rat x2 health=1 toughness=1")
    assert [each["name"] for each in crowd.status["characters"]][-4:] == ["bandit 13", "Rat", "Rat 2", "Rat 3"]


@pytest.mark.parametrize(
    "name", ["[/]", "Bob [dead]", "李", "D'Arcy", "Bob, the Bold", 'Jon "Red" Snow', "a=b", "a|b*", "#1", "7"]
)
def test_a_name_is_whatever_the_gm_types(duo, name):
    duo.play(f"add {quote(name)} health=9 toughness=9", f"hit {quote(name)} 2")
    assert duo[name]["health"] == 7


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hit Oda five", "five"),
        ("hit Oda", "AMOUNT"),
        ("hit Odo 1", "Did you mean Oda"),
        ("hit band 1", "Bandit 1, Bandit 2"),
        ("hitt Oda 1", "Did you mean hit"),
        ("set Oda helth=1", "Did you mean health"),
        ("set Oda health=1 health=2", "twice"),
        ('hit Oda 1 "an axe', "never closed"),
        ("heal Oda 1 2", "one word too many"),
        ("add all health=1 toughness=1", "group"),
        ("note red\x1b[31m", "control character"),
        ("7", "Nothing is owed"),
        ("rule dice=ask", "no rule dice"),
        ("hit Oda 100000", "limit"),
        ("hit Oda " + "9" * 1900, "limit"),
        ("note " + "x" * limits.LINE_LENGTH, "limit"),
        ("add " + "x" * 61 + " health=1 toughness=1", "limit"),
        ("npc Rat x490 health=1 toughness=1", "limit"),
    ],
    ids=lambda text: text[:30],
)
def test_a_refusal_names_its_cause(crowd, line, cause):
    assert cause in crowd.refused(line)


def test_a_note_is_taken_as_typed(duo):
    duo.play('note @oda says "ow, a=b')
    assert 'says "ow, a=b' in duo.history("Oda")


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("stab", "stabilize "),
        ("sbz", "stabilize "),
        ("hit oda,t", "hit oda,Tam "),
        ("hit sor", 'hit "Søren Ødegård" '),
        ("expose Oda wo", "expose Oda wound-rot "),
        ("stabilize Oda k", "stabilize Oda kit="),
        ("stabilize Oda kit=su", "stabilize Oda kit=surgeon "),
        ("rule npc-dice=as", "rule npc-dice=ask "),
        ("note @t", "note @Tam "),
    ],
)
def test_completion(crowd, typed, first):
    assert complete(crowd.table.view, typed)[0].line == first


def test_completion_of_an_option_whose_offer_needs_another(start):
    view = start("heroes-bane", "add Ada vigor=9 morale=9").table.view
    assert complete(view, "injure Ada 3 toxin=neuro") == complete(view, "injure Ada 3 toxin=neurot") != []


@settings(max_examples=200)
@given(st.text(st.characters(exclude_categories=["Cc", "Cs"]), min_size=1))
def test_any_text_survives_quoting(text):
    assert [token.text for token in split(f"{quote(text)} x")] == [text, "x"]


def test_a_lone_npc_counts_as_the_first(duo):
    duo.play("npc Rat health=5 toughness=5", "npc Rat x2 health=5 toughness=5", "hit r1 1")
    assert hurt(duo) == ["Rat"]
