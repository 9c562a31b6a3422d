import os
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from crew.wire import client, transport
from runtime.control import Control
from tests.support.factory import Factory
from tests.support.provider import Provider
from workspace.home import Home

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def no_real_services(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.startswith(("OPENAI_", "TEMPORAL_", "CODE_FACTORY_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("CODE_FACTORY_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def shared_control(tmp_path_factory):
    """One embedded server and worker per test process, since starting them takes seconds."""
    with closing(Control(Home(tmp_path_factory.mktemp("home")))) as control:
        yield control
        control.embedded.stop("worker")
        control.embedded.stop("server")


@pytest.fixture
def factory(shared_control, no_real_services, monkeypatch, tmp_path):
    monkeypatch.setenv("CODE_FACTORY_HOME", str(shared_control.home.path))
    shared_control.keep_up()
    factory = Factory(tmp_path)
    factory.control, factory.saves_histories = shared_control, bool(os.environ.get("SAVE_HISTORIES"))
    yield factory
    if factory.run:
        factory("cancel")
    factory.model.close()


@pytest.fixture
def own_factory(tmp_path):
    """A factory with a home of its own, for tests that end its processes or change its settings."""
    factory = Factory(tmp_path)
    factory.control = Control(Home(tmp_path / "home"))
    factory.control.home.create()
    yield factory
    factory.control.embedded.stop("worker")
    factory.control.embedded.stop("server")
    factory.model.close()


@pytest.fixture
def provider(monkeypatch):
    monkeypatch.setattr(client, "_learned", {})  # Ports are reused.
    transport._client.cache_clear()
    with closing(Provider()) as provider:
        yield provider
