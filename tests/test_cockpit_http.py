"""The cockpit's API, and what it refuses."""

import json
import socket

import pytest

from benchmarks.stored import store_runs
from cli.cockpit import link_line
from cockpit import markdown
from runtime.archive import Archive
from tests.support.cockpit import Cockpit
from tests.support.factory import cli
from workspace.home import Home

RUN = "stored-0001"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    home = Home(tmp_path_factory.mktemp("home"))
    store_runs(Archive(home), 2)
    with Cockpit() as made:
        yield made.serve("--port", "0", CODE_FACTORY_HOME=str(home.path)), home


@pytest.fixture
def cockpit(served, monkeypatch):
    monkeypatch.setenv("CODE_FACTORY_HOME", str(served[1].path))
    return served[0]


def test_it_serves_the_json_of_the_cli(cockpit):
    assert cockpit.ask("/api/runs") == (200, json.loads(cli("list", "--json").out))
    assert cockpit.ask(f"/api/runs/{RUN}") == (200, json.loads(cli("status", RUN, "--json").out))
    assert cockpit.ask("/api/runs/none")[0] == 404


def test_every_request_needs_the_token(cockpit):
    paths = ["/", "/?token=wrong", "/static/wrong/js/main.js", "/api/runs", "/api/stream", "/nothing"]
    for path in (*paths, f"/api/runs?token={cockpit.token}"):
        assert [cockpit.ask(path, Authorization=given)[0] for given in ("", "Bearer ", "Bearer é")] == [401] * 3
    assert cockpit.ask(f"/api/runs/{RUN}/cancel", {}, Authorization="")[0] == 401

    assert cockpit.ask(f"/?token={cockpit.token}", Authorization="")[0] == 200
    assert "default-src 'none'" in cockpit.response.getheader("Content-Security-Policy")
    assert not cockpit.response.getheader("Set-Cookie")


def test_other_origins_and_host_names_are_refused_even_with_the_token(cockpit):
    for origin in ("http://other.test", "null", f"http://127.0.0.1:{cockpit.port + 1}"):
        assert cockpit.ask("/api/runs", Origin=origin)[0] == cockpit.ask("/api/plans", {}, Origin=origin)[0] == 403
    for host in (f"other.test:{cockpit.port}", f"localhost.other.test:{cockpit.port}", "127.0.0.1"):
        assert cockpit.ask("/api/runs", Host=host)[0] == 403
    own = f"localhost:{cockpit.port}"
    assert cockpit.ask("/api/runs", Host=own, Origin=f"http://{own}")[0] == 200


def test_no_file_is_served_but_the_pages_own(cockpit):
    files = f"/static/{cockpit.token}"
    assert cockpit.ask(f"{files}/js/main.js")[0] == 200
    assert [cockpit.ask(f"{files}/{path}")[0] for path in ("../app.py", "%2e%2e/app.py", "js")] == [404] * 3
    assert cockpit.ask(f"/api/runs/{RUN}/artifact?path=../../ledger.db")[0] == 400


@pytest.mark.parametrize(
    ("path", "body", "said"),
    [
        ("plans", {"brief": " "}, "The brief is empty"),
        ("plans", {"brief": "A tool", "base_url": "http://other.test"}, "base_url: unknown key"),
        ("plans", {"brief": "A tool", "budget": -1}, "out of range"),
        ("plans", [], "cannot be used"),
        ("runs", {"plan": "none"}, "plan again"),
        (f"runs/{RUN}/pause", {}, "has ended"),
        (f"runs/{RUN}/delete", {}, "no action 'delete'"),
        (f"runs/{RUN}/feed?before=x", None, "an event's id"),
    ],
)
def test_bad_input_gets_one_sentence(cockpit, path, body, said):
    status, answer = cockpit.ask(f"/api/{path}", body)
    assert status == 400 and said in answer["error"]


def test_a_run_and_a_second_cockpit_print_the_same_link(cockpit):
    home = Home.from_environment()
    assert link_line(home, RUN) == f"Cockpit: {cockpit.url}#{RUN}"
    assert cli("cockpit", "--json")["url"] == cockpit.url
    assert (home.path / "cockpit/address.json").stat().st_mode & 0o077 == 0


def test_a_port_that_is_taken_is_bad_input():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refused = cli("cockpit", "--port", taken.getsockname()[1])
    assert refused.code == 2 and "choose another" in refused.err


def test_markdown_hides_nothing_and_loads_nothing():
    for text in ("<!-- unseen -->", "[unseen]: https://other.test", "<iframe src=x>"):
        assert markdown.tree(text) == [{"tag": "p", "children": [text]}]
    assert "img" not in json.dumps(markdown.tree("![picture](https://other.test/a.png)"))
    assert markdown.tree("*" * 5000 + "deep" + "*" * 5000)
