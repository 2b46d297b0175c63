import pytest

from aftermath import rules
from tests.served import Served


@pytest.fixture
def serve():
    servers = []

    def serve(session, *options, port=0):
        servers.append(Served(session.path, *options, port=port))
        return servers[-1]

    yield serve
    for server in servers:
        server.stop()


@pytest.fixture(params=rules.SYSTEMS)
def demo(request, start):
    session = start(request.param)
    session.table.run(rules.demo(session.table.game)[1])
    return session


@pytest.fixture
def fallen(duo):
    """Oda owes a Trauma Check, which 7 or less passes."""
    duo.play("fight", "hit Oda 11")
    return duo
