"""The role loop and its tools, with models that misbehave."""

import socket
import subprocess
import threading

import pytest

from domain.conversation import Reply, ToolCall
from tests.support import tally
from tests.support.factory import until
from tests.support.model import call, run, submit, write

STOP = [call("blocked", reason="Enough.")]


def first_lane(factory, *steps, flags=()):
    """Let the first lane take these steps and then stop. Returns what it was told after each."""
    script = {f"requirement/pm/1/{n}": step for n, step in enumerate([*steps, STOP], 1)}
    waiting = factory.start(script, *flags)
    assert waiting["state"] == "waiting", waiting.out
    factory.waiting = waiting
    return [request.news for request in factory.model.requests[1:]]


def work_so_far(factory):
    folder = factory.folder / "so-far"
    assert factory("checkout", folder).code == 0
    return folder


def test_writes_out_of_scope_or_through_a_link_are_refused(factory):
    outside = factory.folder / "outside"
    outside.mkdir()
    told = first_lane(
        factory,
        [
            write("docs/PRD.md", "mine"),
            write("src/x.py", ""),
            write("../x", ""),
            write(".GIT/config", ""),
            write(str(outside / "x"), ""),
        ],
        [run("echo '# hacked' >> pyproject.toml; echo x > extra.py; git init -q sub; echo y > sub/y")],
        # Links in an ignored folder outlast the command that made them.
        [run(f"mkdir .venv; ln -s {outside} .venv/out; ln -s ../docs .venv/in; ln -s /etc/passwd .venv/file")],
        [write(".venv/out/x", ""), write(".venv/in/PRD.md", "linked"), call("read", path=".venv/file"), run("true")],
        [run("rm docs/PRD.md; ln -s /etc/passwd docs/PRD.md")],
    )

    assert told[0].count("Error:") == 4 and "src/x.py is outside your write scope" in told[0]
    assert all(f"Undone: {path}" in told[1] for path in ("pyproject.toml", "extra.py", "sub/y"))
    assert told[3].count("leads outside the working copy") == 2 and "goes through a link" in told[3]
    assert "link that leads outside" in told[4]
    assert not list(outside.iterdir())
    folder = work_so_far(factory)
    assert (folder / "docs/PRD.md").read_text() == "mine\n"
    assert sorted(path.name for path in folder.iterdir()) == [".git", ".gitignore", "docs", "pyproject.toml"]
    assert "hacked" not in (folder / "pyproject.toml").read_text()


def test_a_command_reaches_no_secret_state_key_or_listener(factory, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "key-of-this-test")
    secret, home = factory.folder / "secret.txt", factory.control.home.path
    secret.write_text("planted-secret")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        connect = f"import socket; socket.create_connection(('127.0.0.1', {listener.getsockname()[1]}), 2)"
        commands = [
            f"cat {secret}",
            f"ls {home}/ledger.db",
            f'python -c "{connect}"',
            "env; cat /proc/*/environ",
            "touch /usr/x",
        ]
        (told,) = first_lane(factory, [run(command) for command in commands])
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()

    assert told.count("No such file") == 2 and "ConnectionRefusedError" in told and "Read-only" in told
    assert "planted-secret" not in told and "key-of-this-test" not in told
    assert {request.authorization for request in factory.model.requests} == {"Bearer key-of-this-test"}
    assert not [path for path in home.rglob("*") if path.is_file() and b"key-of-this-test" in path.read_bytes()]


def test_mistakes_get_specific_feedback(factory):
    told = first_lane(
        factory,
        [
            write("docs/PRD.md", "same\nsame\nother line\n"),
            ToolCall(id="", name="write", arguments='{"path": "docs/PRD.md", '),
            call("write", path="docs/PRD.md"),
            call("teleport"),
            call("edit", path="docs/PRD.md", old="same", new="x"),
            call("edit", path="docs/PRD.md", old="other lime", new="x"),
            call("search", pattern="("),
            submit(security=False),
        ],
        [call("edit", path="docs/PRD.md", old="other", new="third"), call("search", pattern="thi.d"), submit()],
        Reply(calls=[ToolCall(id="cut", name="write", arguments='{"path": "docs/PRD.md", "content": "ab')], cut=True),
    )

    expected = [
        "Invalid JSON",
        "content: Field required",
        "no tool 'teleport'",
        "occurs 2 times",
        "nearest line is: 'other line'",
    ]
    assert [text for text in (*expected, "Unmatched (", "Not submitted") if text not in told[0]] == []
    assert "docs/PRD.md:3:third line" in told[1] and "Fill in `security`" in told[1]
    assert "cut off" in told[2]


def test_mistakes_are_answered_a_bounded_number_of_times(factory):
    waiting = factory.start({"requirement/*": [call("teleport")]})

    assert waiting["waiting"]["kind"] == "blocked" and "no tool 'teleport'" in waiting.findings
    assert len(factory.model.calls) == 3


def test_an_endpoint_that_never_calls_tools_is_named_and_costs_no_round(factory):
    waiting = factory.start({"requirement/*": "Sure! All done."})
    assert f"'scripted' at {factory.model.url} never calls tools" in waiting["waiting"]["reason"]

    factory.model.script = {"*": STOP}
    assert factory("resume", "--model", "better")["waiting"]["kind"] == "blocked"
    last = factory.model.requests[-1]
    assert (last.call, last.body["model"]) == ("requirement/pm/1/4", "better")


@pytest.mark.parametrize("claim", [[submit("All tests pass.", security=False, verdict="approve")], "All tests pass."])
def test_a_model_that_only_claims_success_reaches_the_human_within_15_calls(factory, claim):
    waiting = factory.start(base={"*": claim, "requirement/*": tally.requirements()})

    assert (waiting.code, waiting["state"]) == (3, "waiting")
    assert len(factory.model.calls) <= 15 and not factory.branches


def test_unruly_commands_are_ended_with_their_children(own_factory):
    (own_factory.control.home.path / "settings.toml").write_text("[limits]\ncommand_seconds = 2\nmemory_mib = 256\n")
    commands = ["sleep 98761 & setsid sleep 98761 & sleep 98761", "read -r x; cat; seq 999 | $PAGER | tail -1", "yes"]
    hang, reads, flood, memory = first_lane(
        own_factory, *([run(c)] for c in (*commands, "python -c 'bytearray(2**29)'"))
    )

    assert "still running after 2 s" in hang
    assert "999\n[exit status 0]" in reads
    assert "printed over 16 MiB" in flood and len(flood) < 10_000
    assert "MemoryError" in memory
    assert "98761" not in subprocess.check_output(["ps", "-eo", "args"], text=True)


def test_a_blocked_lane_goes_on_with_the_humans_answer(factory):
    first_lane(factory, [write("docs/PRD.md", "half")])
    assert "Enough." in factory.waiting.findings
    factory.model.script = {"*/2/1": [call("read", path="docs/PRD.md")], "*/2/2": STOP}

    factory("approve", "--note", "Use metres.")
    factory("watch")

    assert "The human says: Use metres." in factory.model.request("requirement/pm/2/1").news
    assert factory.model.request("requirement/pm/2/2").news == "half\n"


def test_pause_keeps_the_reply_on_its_way_and_tell_reaches_the_next_step(factory):
    release = threading.Event()
    script = {"requirement/pm/1/1": lambda _: release.wait(60) and [run("true")], "requirement/pm/1/2": STOP}
    assert factory.start(script, "--detach").code == 0
    until(lambda: factory.model.calls)

    assert factory("pause")["state"] == "paused"
    factory("tell", "Keep it tiny.")
    release.set()
    until(lambda: factory("status")["stages"][0]["state"] == "pending")
    assert factory.model.calls == ["requirement/pm/1/1"] and factory("watch").code == 3

    assert factory("resume")["state"] == "waiting"
    assert factory.model.calls == ["requirement/pm/1/1", "requirement/pm/1/2"]
    assert "The human says: Keep it tiny." in factory.model.requests[1].news


def test_a_dependency_is_added_by_the_engine_and_fetched(factory):
    add = [call("add_dependency", package=name) for name in ("six @ file:///x", "six==0.0.0.1", "six")]
    script = {
        "implement/*": STOP,
        "deliver/*": STOP,
        "implement/qa/1/1": [*add, run("python -c 'import six; print(six.PY3)'")],
    }
    factory.start(script)

    told = factory.model.request("implement/qa/1/2").news
    assert (
        "only packages from the registry" in told and "could not be fetched" in told and "True\n[exit status 0]" in told
    )
    assert 'dependencies = ["six"]' in (work_so_far(factory) / "pyproject.toml").read_text()


def test_the_step_budget_warns_then_refuses_and_a_fresh_lane_takes_the_hand_off(factory):
    look = call("read", path=".gitignore")
    told = first_lane(
        factory,
        [look] * 19,
        [look],
        [*[look] * 6, write("docs/PRD.md", "kept")],
        [call("hand_off", note="Only the goals are left.")],
        [call("read", path="docs/PRD.md")],
    )

    assert "tool calls" not in told[0] and "You have made 20 tool calls" in told[1]
    assert told[2].count("__pycache__") == 5 and told[2].count("steps are used up") == 1 and "Written." in told[2]
    assert "Only the goals are left." in told[3] and len(factory.model.requests[4].body["messages"]) == 2
    assert told[4] == "kept\n"


def test_hand_offs_are_bounded(factory):
    waiting = factory.start({"requirement/*": [call("hand_off", note="Later.")]})

    assert "after 3 hand-offs" in waiting.findings and len(factory.model.calls) == 4


def test_a_full_context_is_compacted_once_and_then_put_to_the_human(factory):
    full = (400, {}, {"error": {"message": "This model's maximum context length is 8192 tokens."}})
    script = {
        "requirement/*": lambda request: full if len(request.body["messages"]) > 2 else [write("docs/PRD.md", "kept")],
    }
    waiting = factory.start(script)

    assert "context is too small" in waiting["waiting"]["reason"]
    compacted = factory.model.requests[2].text
    assert "- write docs/PRD.md" in compacted and tally.BRIEF in compacted
    assert len(factory.model.calls) == 4
