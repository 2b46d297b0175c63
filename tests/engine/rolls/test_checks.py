"""Totals, and the choice between two checks."""

import pytest

from aftermath.engine.characters import aid
from aftermath.engine.rolls.checks import FAIL, PASS, Check, Outcome, Term
from aftermath.engine.rolls.dice import Dice

FUMBLE = Outcome("fumble", False, natural=lambda throw: throw.natural == 1)


@pytest.mark.parametrize(("total", "passed"), [(11, False), (12, True)])
def test_a_total_that_only_a_fumble_explains_fails(total, passed):
    check = Check("Leap", Dice(1, 20), (Term("DC", 5),), (Term("Agility", 10),), outcomes=(FUMBLE, PASS, FAIL))
    assert check.totalled(total).passed is passed


def test_of_two_certain_checks_to_roll_under_the_one_with_more_room_is_better():
    def resist(burden):
        return Check("Resist", Dice(1, 6), (Term("Toughness", 12),), (Term("burden", burden),), under=True)

    assert resist(1).chance == resist(3).chance == 1
    assert aid.odds(resist(1)) > aid.odds(resist(3))


FUMBLE = Outcome("fumble", False, natural=lambda throw: throw.natural == 1)


@pytest.mark.parametrize(("modifier", "odds"), [(20, "Any roll passes (100%)."), (-20, "No roll can pass")])
def test_a_check_whose_outcome_is_certain_says_so(duo, modifier, odds):
    duo.play(f"set Oda toughness-mod={modifier}", "expose Oda serpent-venom")
    view = duo.table.view
    assert view.campaign.owed[0].question(view).odds.startswith(odds)
