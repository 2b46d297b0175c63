from aftermath.reports import chronicle


def test_a_struck_entry_leaves_the_chronicle_and_undo_brings_it_back(duo):
    duo.play("note @Oda a mistake")
    number = [*chronicle.stories(duo.table, duo.character("Oda"))][-1].number
    duo.play(f"strike {number}")
    assert "a mistake" not in duo.history("Oda")
    assert "already struck" in duo.refused(f"strike {number}")
    assert "no entry 99" in duo.refused("strike 99")
    duo.play("undo")
    assert "a mistake" in duo.history("Oda")


def test_a_cause_can_be_given_after_a_death(duo):
    assert "no collapse" in duo.refused("cause Oda gout")
    duo.play("hit Oda 30", "days 3", 'cause Oda "a millstone"')
    assert duo.history("Oda").count("a millstone") == 2


def test_the_memorial_holds_the_dead_and_retired_of_the_party(duo):
    duo.play("npc Rat health=1 toughness=1", "kill Rat,Oda", "retire Tam legacy=haven")
    assert [each.name for each in chronicle.memorial(duo.table)] == ["Oda", "Tam"]


def test_the_log_is_searched_in_any_letter_case(duo):
    duo.play("note ÆLIN owes 5%", 'hit Oda 1 "a Rake"')
    found = {text: [event.told for event in duo.table.past.within(range(9), text)] for text in ("ælin", "rake", "_")}
    assert found == {"ælin": ["Note: ÆLIN owes 5%"], "rake": ["Oda takes 1: Health 10 → 9 (a Rake)"], "_": []}
