import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.session import Session

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=25, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The tests themselves are never garbage, and are too many to look through again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Shuts out the developer's own campaigns and settings."""
    folder = tmp_path / "home"
    monkeypatch.setenv("AFTERMATH_HOME", str(folder))
    monkeypatch.delenv("NO_COLOR", raising=False)
    return folder


@pytest.fixture
def start():
    """`start("praxis", "add …", …)` gives a new campaign, with those lines played."""
    sessions = []

    def start(system="steel-age", *lines, seed=0):
        sessions.append(Session.new(f"Test {len(sessions) + 1}", system, seed))
        sessions[-1].play(*lines)
        return sessions[-1]

    yield start
    for session in sessions:
        session.table.close()


@pytest.fixture
def duo(start):
    """Two Steel Age characters, for tests of what every game shares."""
    return start("steel-age", "add Oda health=10 toughness=8", "add Tam health=9 toughness=7 healing=2 kits=physician")


@pytest.fixture
def show():
    """`show(session)` opens its campaign in the app, without a terminal. A function starts the app another way."""
    from tests.screen import Screen

    screens = []

    def show(what, size=(80, 24)):
        screens.append(Screen(what if callable(what) else lambda app: app.play(what.path), size))
        return screens[-1]

    yield show
    for screen in screens:
        screen.app.put_away()
