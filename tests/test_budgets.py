"""Caps, usage and notifications."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer

from domain.conversation import Reply, Usage
from tests.support.designed import document, team
from tests.support.factory import cli, until
from tests.support.model import call, run

STOP = [call("blocked", reason="Enough.")]


def test_eight_lanes_never_pass_the_cap_and_the_user_can_raise_it(factory):
    cap, billed, together = 400_000, [], threading.Barrier(8, timeout=60)

    def dearest(request):
        """Bills the longest reply that the request allows."""
        if request.call.endswith("/1/1"):
            together.wait()
        time.sleep(0.05)
        usage = Usage(input=len(json.dumps(request.body)) // 4, output=request.body["max_tokens"])
        billed.append(usage.input + usage.output)
        return Reply(calls=[call("read", path=".gitignore")], usage=usage)

    tasks = [{"name": f"t{n}", "role": "be_dev", "goal": "Part.", "files": [f"src/t{n}/"]} for n in range(6)]
    script = {"design/*": document("ARCHITECTURE.md", ["Overview", "Components", "Tasks"], tasks=tasks)}
    base = {"requirement/*": team("ml")["requirement/pm/1/1"], "implement/*": dearest, "deliver/*": dearest}

    waiting = factory.start(script, "--template", "ml", "--budget-tokens", cap, base=base)

    assert (waiting.code, waiting["waiting"]["kind"]) == (3, "budget") and "--budget-tokens" in waiting["waiting"][
        "reason"
    ]
    assert 0.85 * cap < sum(billed) < waiting["spend"]["tokens"] <= cap
    assert min(request.body["max_tokens"] for request in factory.model.requests) < 32_000, "a last call was shortened"
    factory.model.script = {"*": STOP}
    assert factory("resume", "--budget-tokens", 2 * cap)["waiting"]["kind"] == "blocked"
    assert len(factory.model.calls) == len(set(factory.model.calls))


def test_a_dollar_cap_holds_and_someone_is_told(own_factory):
    posted, told = [], own_factory.folder / "told"

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            posted.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(204)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Hook) as hook:
        threading.Thread(target=hook.serve_forever, daemon=True).start()
        (own_factory.control.home.path / "settings.toml").write_text(
            "[endpoint.prices]\nscripted = {input = 10, output = 100}\n"
            f'[notify]\nwebhook = "http://127.0.0.1:{hook.server_port}"\ncommand = ["tee", "-a", "{told}"]\n'
        )
        spender = lambda r: Reply(calls=[run("true")], usage=Usage(input=2000, output=r.body["max_tokens"]))  # noqa: E731
        waiting = own_factory.start({"requirement/*": spender}, "--budget", "5")
        until(lambda: posted)
        own_factory("stop")
        until(lambda: len(posted) == 2 and '"failed"' in told.read_text())
        hook.shutdown()

    assert waiting["waiting"]["kind"] == "budget" and 4.5 < waiting["spend"]["cost"] <= 5
    assert [(each["run"], each["state"]) for each in posted] == [(waiting["run"], s) for s in ("waiting", "failed")]
    assert own_factory("usage")["by_role"][0]["cost"] == waiting["spend"]["cost"]


def test_usage_that_was_not_reported_is_unknown_and_charged_at_its_worst(factory):
    waiting = factory.start({"requirement/*": Reply(calls=STOP)})

    (row,) = factory("usage")["by_stage"]
    assert (row["stage"], row["calls"], row["unreported"]) == ("requirement", 1, 1)
    assert (row["input"], row["cached"], row["output"], row["cost"]) == (None, None, None, None)
    assert "unknown" in cli("usage", factory.run).out
    assert waiting["spend"]["tokens"] > 32_000
