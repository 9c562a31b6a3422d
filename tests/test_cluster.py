"""Several workers with homes of their own, a shared PostgreSQL ledger and a shared git remote."""

import os
import shutil
import socket
import subprocess
import sys

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from ledger.runs import Ledger
from ledger.schema import metadata
from runtime.embedded import Embedded
from tests.support import shop
from tests.support.factory import ROOT, Factory, cli, git, repository, until
from tests.support.model import submit
from workspace.home import Home
from workspace.programs import BUBBLEWRAP, program


@pytest.fixture
def postgres(tmp_path):
    tools = program("postgres", "postgresql").parent
    # PostgreSQL refuses to run as root, so root is shown to it as someone else.
    user = [
        program("bwrap", BUBBLEWRAP),
        "--dev-bind",
        "/",
        "/",
        "--unshare-user",
        "--uid",
        "65534",
        "--die-with-parent",
    ]
    user = user if os.geteuid() == 0 else []
    subprocess.run(
        [*user, tools / "initdb", "-D", "pg", "-U", "factory", "-E", "UTF8", "-A", "trust", "--no-sync"],
        check=True,
        capture_output=True,
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url = f"postgresql://factory@127.0.0.1:{port}/postgres"
    server = subprocess.Popen(
        [*user, tools / "postgres", "-D", "pg", "-p", str(port), "-h", "127.0.0.1", "-k", "", "-F"]
    )

    def accepts():
        try:
            return psycopg.connect(url).close() is None
        except psycopg.OperationalError:
            return False

    until(accepts)
    yield url
    subprocess.run([*user, tools / "pg_ctl", "-D", "pg", "stop", "-m", "immediate"], capture_output=True)
    server.wait()


def differences(url):
    with Ledger(url).database.engine.connect() as connection:
        return compare_metadata(MigrationContext.configure(connection), metadata)


def test_the_migrations_make_the_schema(tmp_path):
    assert differences(f"sqlite:///{tmp_path}/ledger.db") == []


@pytest.mark.timeout(480)
def test_three_workers_deliver_twenty_runs_while_one_is_killed_and_its_folder_deleted(tmp_path, postgres, monkeypatch):
    server, factory = Embedded(Home(tmp_path / "server")), Factory(tmp_path)
    git(tmp_path, "init", "-q", "--bare", "remote.git")
    repository(factory.repo, shop.FILES)
    shared = {
        "TEMPORAL_ADDRESS": server.address(),
        "CODE_FACTORY_LEDGER_URL": postgres,
        "CODE_FACTORY_GIT_REMOTE": str(tmp_path / "remote.git"),
    }
    for name, value in shared.items():
        monkeypatch.setenv(name, value)
    homes = [tmp_path / f"worker-{n}" for n in range(3)]
    workers = [
        subprocess.Popen(
            [sys.executable, ROOT / "worker.py"],
            env=os.environ | {"CODE_FACTORY_HOME": str(home)},
            stdout=subprocess.PIPE,
        )
        for home in homes
    ]
    try:
        assert all(b"Working on" in worker.stdout.readline() for worker in workers)
        # The fix and its hand-in are two replies, so that unfinished work has to move between workers.
        script = {"implement/be_dev/1/1": shop.FIX[:1], "implement/be_dev/1/2": [submit()]}
        runs = [factory.start(script, "--detach", base=shop.HONEST, brief=shop.BRIEF)["run"] for _ in range(20)]
        until(lambda: "implement/be_dev/1/1" in factory.model.calls and list(homes[0].glob("benches/*/work")), 200)
        workers[0].kill()
        workers[0].wait()
        shutil.rmtree(homes[0], ignore_errors=True)

        for factory.run in runs:
            factory.delivered(factory("watch"))
            assert factory.file("shop.py") == shop.FIXED.strip()
        assert cli("usage", "--json")["total"]["calls"] >= 100 and differences(postgres) == []
        assert all(list(home.glob("runs/*.git")) for home in homes[1:])
        assert factory("delete", "--destroy").code == 0 and factory.run not in git(
            tmp_path / "remote.git", "for-each-ref"
        )
    finally:
        for worker in workers:
            worker.kill()
            worker.communicate()
        server.stop("server")
        factory.model.close()
