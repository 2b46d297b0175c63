"""Birthdays follow the clock, wherever the character is."""

import pytest

SHEET = "health=8 toughness=9"


def test_a_birthday_passed_while_removed_brings_its_milestone_on_recall(duo):
    duo.play("rule aging=yes", "set Oda age=59", "remove Oda", "days 400")
    assert duo.owed == []
    duo.play("recall Oda")
    assert [(item["kind"], item["who"]) for item in duo.owed] == [("milestone", "Oda")]


def test_time_away_does_not_put_off_the_next_birthday(duo):
    duo.play("rule aging=yes", "set Oda age=59", "remove Oda", "days 100", "recall Oda", "days 300")
    assert (duo.status["day"], [item["kind"] for item in duo.owed]) == (366, ["milestone"])


@pytest.mark.parametrize(("days_dead", "next_birthday"), [(100, 366), (400, 866)])
def test_the_spared_keep_their_birthday_unless_it_passed_while_they_were_dead(duo, days_dead, next_birthday):
    duo.play("rule aging=yes", f"npc Ila {SHEET} age=59", "days 100", "kill Ila", f"days {days_dead}", "spare Ila")
    assert (duo["Ila"]["age"], duo.owed) == (59, [])
    duo.play("days 400")
    assert (duo.status["day"], duo["Ila"]["age"]) == (next_birthday, 60)
