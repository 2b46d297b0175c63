"""The order of the table."""


def order(session):
    return [character["name"] for character in session.status["characters"]]


def test_the_highest_initiative_is_first_and_those_with_none_are_last(duo):
    duo.play("npc Rat x3 health=4 toughness=4", "set Tam init=-2", "set rat1 init=0", "set rat3 init=12")
    assert order(duo) == ["Rat 3", "Rat 1", "Tam", "Oda", "Rat 2"]


def test_a_tie_goes_to_the_party_and_then_to_whoever_came_first(duo):
    duo.play("npc Rat health=4 toughness=4", "add Ila health=8 toughness=8", "set all init=7")
    assert order(duo) == ["Oda", "Tam", "Ila", "Rat"]


def test_rolls_at_the_end_of_a_round_are_owed_in_initiative_order(duo):
    duo.play("set Oda init=3", "set Tam init=15", "fight", "expose Oda,Tam serpent-venom", "fail", "fail", "next")
    assert [item["who"] for item in duo.owed] == ["Tam", "Oda"]
