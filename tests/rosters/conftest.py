import pytest

from aftermath.engine.refusal import Refusal
from aftermath.rosters.importing import import_roster
from aftermath.store.faults import Fault
from tests.cli.conftest import aftermath, ford  # noqa: F401
from tests.rosters.cast import sheets


@pytest.fixture
def load(start, tmp_path):
    """Imports text or bytes into a new campaign, and gives the session with what was said in its `log`."""

    def load(content, name="party.csv", system="steel-age", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        session = start(system)
        try:
            session.log = import_roster(session.table, path, **options).lines
        except Refusal as refusal:
            assert not isinstance(refusal, Fault)
            assert str(refusal).isprintable()
            assert (sheets(session), session.table.step) == ([], 0)
            raise
        return session

    return load
