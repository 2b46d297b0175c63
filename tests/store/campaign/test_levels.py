"""Each step saves the main pools that it moved."""

import shutil
from pathlib import Path

import pytest

from aftermath.engine.state.events import FIGHT_ENDED, LEVELS
from aftermath.table import Table
from tests.reports.test_story import SHEETS


def saved(session):
    table = session.table
    events = table.file.log.of_step(table.place.head)
    return [
        (e.who, e.facts["before"], int(e.text), e.secret) for e in events if table.game.happenings[e.kind] in LEVELS
    ]


@pytest.mark.parametrize("system", SHEETS)
def test_a_step_saves_a_level_only_for_a_pool_that_it_moved(start, system):
    session = start(system, f"add Oda {SHEETS[system]}", f"add Tam {SHEETS[system]}", "hit Oda 3")
    full = session.table.game.rules.pool.maximum(session.character("Oda"))
    assert saved(session) == [(1, full, full - 3, False)]
    session.play("tag Oda cursed")
    assert saved(session) == []
    session.play("undo 2", "set Oda hidden=yes", "hit Oda 1")
    assert saved(session) == [(1, full, full - 1, True)]


def test_levels_stay_out_of_the_log(duo):
    duo.play("hit Oda 3")
    past, kinds = duo.table.past, {each.kind for each in LEVELS}
    shown = past.latest(99)
    assert shown == past.within(range(99))
    assert len(shown) == len(duo.table.past.within(range(10**9)))
    assert not kinds & {each.kind for each in shown}


def test_a_refused_line_leaves_the_saved_level_as_it_was(duo):
    duo.table.preview("hit Oda 5")
    duo.table.rehearse("hit Oda 4")
    duo.play("hit Oda 1")
    assert saved(duo) == [(1, 10, 9, False)]


@pytest.mark.parametrize("system", SHEETS)
@pytest.mark.parametrize("format", ["format-1", "format-2"])
def test_an_old_campaign_is_given_its_lifelines(tmp_path, format, system):
    saved = Path(__file__).parents[2] / "saved" / format / f"{system}.aftermath"
    with Table.open(Path(shutil.copy(saved, tmp_path))) as table:
        view, pool = table.view, table.game.rules.pool
        lives = {each.id: table.past.levels(each.id, public=False) for each in table.past.members()}
        assert all(life[-1][:2] == (pool.level(view[id]), pool.maximum(view[id])) for id, life in lives.items())
        assert any(len(life) > 1 for life in lives.values())
        assert all("foes" in each.event.facts for each in table.past.dated([FIGHT_ENDED.kind]))
