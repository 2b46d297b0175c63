"""One prompt for every way to pass time."""

import pytest

from aftermath import rules
from aftermath.engine.time.clock import DAY, HOUR
from tests.sheets import typed_fields

RATES = "rule rest-clears-fatigue=1 sleep-clears-fatigue=all sleep-clears-lingering=1"


@pytest.fixture
def camp(start):
    return start("steel-age", RATES, "add Ash health=4/30 toughness=8", "add Bea health=30 toughness=8")


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        ("2h", "wait 2h"),
        ("3 months<enter>", 'wait "3 months"'),
        ("until 06:00<enter>", "until 06:00"),
        ("18:30", "until 18:30"),
        ("3 June<enter>", 'until "3 June"'),
        ("days 7", "days 7"),
        ("days<enter>7<enter>", "days 7"),
        ("sleep", "sleep"),
    ],
)
def test_it_composes_the_ordinary_line(camp, show, keys, line):
    camp.play('calendar gregorian today="1 May 1900"')
    screen = show(camp)
    screen.type(f"tw{keys}<enter>")
    assert (screen.ui.table.past.steps(1)[0].number, screen.ui.prompt) == (5, None)
    passed = screen.ui.view.clock.now
    screen.ui.table.run(["undo", line])
    assert screen.ui.view.clock.now == passed > 0


def test_it_foresees_what_then_happens(camp, show):
    camp.play("camp Bea food=2d")
    screen = show(camp)
    place = screen.ui.table.place
    assert "Bea: food runs out on day 3" in screen.type("twdays 5")
    assert screen.ui.table.place == place
    assert "Ash: Health 4/30 → 5/30" in screen.type("<backspace>1")
    screen.type("<enter>")
    assert screen["Ash"].health == 5


def test_it_names_a_threat_that_passed_checks_would_hide(camp, show):
    camp.play("expose Bea wound-rot onset=2d")
    assert "Bea: Wound-Rot onset on day 3" in show(camp).type("tw1w")


def test_in_a_pause_it_foresees_only_its_own_line(camp, show):
    camp.play("camp Bea food=1d", "days 20")
    screen = show(camp)
    clock = screen.ui.view.clock
    assert f"By {clock.when(clock.now + HOUR)}" in screen.type("tw1h")


@pytest.mark.parametrize("system", rules.SYSTEMS)
def test_it_looks_only_so_far_ahead(start, show, system):
    screen = show(start(system, f"add Oda {typed_fields(system)}"))
    assert "t time" in screen.text
    assert "no further is foreseen" in screen.type("tw10 years")
    assert "no further" not in screen.type("<ctrl+u>10 days")
    screen.type("<enter><enter>")
    assert screen.ui.view.clock.now == 10 * DAY


def test_an_ambush_shows_who_was_on_watch_and_who_asleep(camp, show):
    camp.play("camp party watch=yes", "alarm 01:00", "wait 2d")
    screen = show(camp)
    assert "On watch: Ash. Asleep: Bea." in " ".join(screen.text.split())
    screen.type(":npc Wolf x3 health=5 toughness=5<enter>ff<enter>")
    rows = [next(row for row in screen.rows if name in row) for name in ("Ash", "Bea")]
    assert "on watch" in rows[0] and "woken" in rows[1]
