import pytest

from pisti_gateway import app
from tests.services.gateway.line.steps import Spy


@pytest.fixture(autouse=True)
def backends(monkeypatch):
    """Of each gateway that has started."""
    made, make = [], app._backend

    def remember(*arguments):
        made.append(make(*arguments))
        return made[-1]

    monkeypatch.setattr(app, "_backend", remember)
    return made


@pytest.fixture
def spy(backends):
    def on(interface, method):
        backend = backends[-1]
        named = {
            "AccountsService": backend.accounts,
            "MatchmakingService": backend.matchmaking,
            "Tables": backend.tables,
        }
        return Spy(named.get(interface.__name__) or backend.client(interface), method)

    return on
