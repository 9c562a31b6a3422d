"""Many runs at once on one worker. Each fixes a bug in a small repository, and passes the Definition of Done."""

import json
import threading
import time
from contextlib import closing

from benchmarks.rig import call, repository, rig, serving, until
from benchmarks.speed.peers.job import MODEL
from benchmarks.speed.table import Line
from domain.conversation import Reply, Usage
from domain.plan import Request
from runtime import planning
from runtime.settings import Overrides

RUNS = 50
_MAX_MIB = 500
_FILES = {
    "tally.py": 'def count(text):\n    return len(text.split(" "))\n',
    "test_tally.py": 'from tally import count\n\n\ndef test_words():\n    assert count("a b") == 2\n',
}
_STAGES = [
    {
        "id": "requirement",
        "lanes": [{"role": "pm", "duty": "draft", "document": "PRD.md"}],
        "gate": {"kind": "checklist", "document": "PRD.md", "sections": ["acceptance criteria"], "criteria": True},
    },
    {
        "id": "implement",
        "needs": ["requirement"],
        "lanes": [{"role": "be_dev", "duty": "develop"}, {"role": "qa", "duty": "test"}],
        "gate": {"kind": "script", "command": "test"},
    },
    {
        "id": "review",
        "needs": ["implement"],
        "lanes": [{"role": "reviewer", "duty": "judge", "document": "REVIEW.md"}],
        "gate": {"kind": "keyword", "document": "REVIEW.md"},
    },
    {"id": "done", "needs": ["review"], "gate": {"kind": "dod"}},
]
_WRITES = {
    "pm": (".run-documents/PRD.md", '## Acceptance criteria\n- AC-1: `count("")` is 0.\n'),
    "be_dev": ("tally.py", "def count(text):\n    return len(text.split())\n"),
    "qa": ("test_empty.py", 'from tally import count\n\n\ndef test_ac1_empty():\n    assert count("") == 0\n'),
}


def crowd() -> list[Line]:
    everyone = threading.Barrier(RUNS, timeout=300)

    def look_up(name: str) -> Reply:
        role = name.split("/")[1]
        if name == "requirement/pm/pm/1/1":
            everyone.wait()  # No run gets its first reply until all are under way.
        writes = [call("write", path=_WRITES[role][0], content=_WRITES[role][1])] if role in _WRITES else []
        submit = call("submit", summary="Done.", security=False, verdict="approve")
        return Reply(calls=[*writes, submit], usage=Usage(input=4000, output=100))

    with rig() as made, serving(look_up) as url, closing(made.control) as control:
        template = {"roster": ["pm", "be_dev", "qa", "reviewer"], "stages": _STAGES}
        (control.home.path / "templates").mkdir(parents=True)
        (control.home.path / "templates" / "small.yaml").write_text(json.dumps(template))
        request = Request(brief="An empty text has no words", template="small")
        options, began = Overrides(model=MODEL, base_url=url).apply(control.settings), time.monotonic()
        workers = set()
        for number in range(RUNS):
            order = planning.Order(repository(made.folder / f"project{number}", _FILES.items()), options)
            control.start(planning.make_plan(control.home, request, order), "all")
            workers.add(control.embedded.process_id("worker"))
        until(lambda: not control.ledger.in_state(["running"]), 1200, pause=0.2)
        seconds, delivered = time.monotonic() - began, len(control.ledger.in_state(["delivered"]))
        if workers - {None} != {control.embedded.process_id("worker")}:
            raise RuntimeError("The worker was replaced, so its peak is not that of all the runs.")
        peak = made.worker_peak_mib()
    figure = f"{delivered} delivered in {seconds:.0f} s; worker peak {peak} MiB"
    target = f"all delivered, under {_MAX_MIB} MiB"
    return [Line(f"{RUNS} runs at once on one worker", figure, "", target, delivered == RUNS and peak < _MAX_MIB)]
