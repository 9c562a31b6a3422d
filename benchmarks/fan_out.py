"""Dynamic runs of 20 and 200 lanes against an endpoint that answers at once: time, worker memory and history size."""

import json
import subprocess
import time

from benchmarks.rig import call, repository, rig, serving
from domain.conversation import Reply, Usage
from workspace.programs import TEMPORAL, program

_JOBS = {
    "audit (half look, half verify)": ("analyst", "investigate", 2),
    "change (each writes a file)": ("be_dev", "develop", 1),
}


def _answer(name: str, role: str, duty: str, items: int) -> Reply:
    stage, _, lane, *_ = name.split("/")
    workflow = f"stages: [{{id: work, for_each: scope, at_most: {items}, lanes: [{{role: {role}, duty: {duty}}}]}}]"
    document = "## Goals\nAll.\n## Approach\nApart.\n## Acceptance criteria\n- AC-1: m0 is new.\n"
    document += f"## Workflow\n```yaml\n{workflow}\n```"
    tasks = [{"name": f"m{n}", "goal": "Do it.", "files": [f"m{n}.py"]} for n in range(items)]
    test = "import m0\ndef test_ac1_new():\n    assert m0.STYLE == 'new'\n"
    files = {"scope": (".run-documents/PRD.md", document), "implement": ("test_new.py", test)}
    files |= {"work": (f"{lane}.py", "STYLE = 'new'")} if duty == "develop" else {}
    fields = {"tasks": tasks} if stage == "scope" else {"claims": [{"claim": "It is old."}], "outcome": "confirmed"}
    writes = [call("write", path=files[stage][0], content=files[stage][1])] if stage in files else []
    submit = call("submit", summary="Done.", security=False, verdict="approve", **fields)
    return Reply(calls=[*writes, submit], usage=Usage(input=10_000, output=100))


def measure(role: str, duty: str, items: int) -> str:
    first: list[float] = []

    def look_up(name: str) -> Reply:
        first.append(time.monotonic())
        return _answer(name, role, duty, items)

    with rig() as made, serving(look_up) as url:
        repo = repository(made.folder / "repo", ((f"m{number}.py", "STYLE = 'old'\n") for number in range(200)))
        flags = ["--template", "dynamic", "--model", "m", "--base-url", url, "--yes"]
        with made.control.embedded.lease():
            run = json.loads(made.spawn("--brief", "All modules", "--repo", repo, *flags).communicate()[0])
            seconds = time.monotonic() - first[0]
            memory = made.worker_peak_mib()
            describe = ["workflow", "describe", "-w", run["run"], "--address", run["temporal"]["address"], "-o", "json"]
            history = json.loads(subprocess.check_output([program("temporal", TEMPORAL), *describe]))[
                "workflowExecutionInfo"
            ]
    size = f"{history['historyLength']} events, {int(history['historySizeBytes']) / 2**20:.2f} MiB of history"
    return f"{run['state']} in {seconds:.1f} s; worker peak {memory} MiB; {size}"


def main() -> None:
    for name, (role, duty, lanes_per_item) in _JOBS.items():
        for lanes in (20, 200):
            print(f"{name}, {lanes} lanes: {measure(role, duty, lanes // lanes_per_item)}", flush=True)


if __name__ == "__main__":
    main()
