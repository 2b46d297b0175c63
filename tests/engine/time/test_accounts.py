"""The account of a long skip tells the worst first."""

import pytest

from aftermath import rules
from aftermath.engine.state.events import ACCOUNTED
from tests.sheets import typed_fields


def account(session):
    return [(event.text, event.tone) for event in session.table.past.latest(20, kinds=[ACCOUNTED.kind])]


def test_a_collapse_on_the_way_leads_the_account_though_they_end_well(duo):
    duo.play("rule rest-clears-fatigue=all sleep-clears-fatigue=all", "hit Oda 2", "alarm 2d", "days 20")
    duo.play("hit Tam 9", "2", "heal Tam 1", "pass", "resume")
    (first, tone), (second, _) = account(duo)
    assert (first.startswith("Tam: fell to 0 Health on day 3"), tone) == (True, "warn")
    assert second.startswith("Oda: Health 8/10 → 10/10")


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_a_death_comes_before_everyone_else(start, system):
    session = start(system, *(f"add {name} {typed_fields(system)}" for name in ("Ash", "Birch")), "hit Ash 1")
    session.play("alarm 1d", "wait 2d", "kill Birch a fall", "resume")
    assert account(session)[0] == ("Birch: DIED on day 2 (a fall)", "danger")
