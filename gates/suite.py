"""Running a project's tests in a fresh checkout, and deciding whether the runner's report can be believed."""

import re
import secrets
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath

from domain.base import Frozen, digest, headline, shorten
from domain.errors import Fault, Mistake
from domain.findings import Finding
from domain.project import Part
from domain.scope import matches
from gates.case import Case
from workspace import reports
from workspace.bench import Bench
from workspace.process import Outcome
from workspace.reports import Result
from workspace.working_copy import read_file

_MAX_REPORT_BYTES = 200 * 2**20
_COMMAND_NOT_FOUND = 127
_BASE_RERUNS = 4


class Suite(Frozen):
    results: list[Result] = []
    build: Finding | None = None
    """Why the project does not build."""
    troubles: list[Finding] = []
    """Why the results are missing, or not to be believed."""
    canaries: list[str] = []
    """The parts in which the engine's failing test was reported as failed."""
    seconds: float = 0

    @property
    def failing(self) -> set[str]:
        return {result.id for result in self.results if result.outcome in ("failed", "broken")}


@dataclass(frozen=True)
class Examination:
    now: Suite
    before: Suite
    flaky: set[str]
    excused: set[str]
    """Tests that fail without the change too."""
    troubles: list[Finding]


def required(command: str, outcome: Outcome) -> Outcome:
    if outcome.code == _COMMAND_NOT_FOUND and "not found" in outcome.output:
        raise Fault(f"`{command}` needs a program that is missing here: {headline(outcome.output.strip()[-200:])}")
    return outcome


def failure(what: str, outcome: Outcome, case: Case) -> Finding:
    problem = f"{what} ({outcome.status}).\n{shorten(outcome.output.strip(), 4000)}"
    return Finding(problem=problem, path=blame(outcome.output, case), party="developers")


def blame(output: str, case: Case) -> str:
    """The changed source file that the output names last."""
    return max((path for path in case.changed_source if path in output), key=output.rfind, default="")


def baseline(case: Case) -> Suite:
    """The tests as they were before the run."""
    if not case.project.existing:
        return Suite()
    key = f"baseline/{digest(case.project.model_dump_json())}"
    if known := case.memory.recall(key, Suite):
        return known
    files = case.store.files(case.terms.base)
    tests = [path for path in files if matches(path, case.project.patterns("tests"))]
    sample = case.store.read_many(case.terms.base, sorted(tests, key=lambda path: path.count("/"))[:200])
    texts = {path: content.decode(errors="replace") for path, content in sample.items()}
    suite = run(case, case.terms.base, beside=texts)
    unloadable = [
        f"{r.id}: {r.detail}" for r in suite.results if r.outcome == "broken" and "No module named" in r.detail
    ]
    why = [trouble.problem for trouble in suite.troubles if tests or not suite.seconds]
    why += [] if any(result.outcome == "passed" for result in suite.results) else unloadable
    if why:
        raise Fault(
            "The project's tests cannot be run here, before any change. Mend the machine and resume, or commit what "
            f"is missing to the project and start a new run.\n{why[0]}"
        )
    case.memory.remember(key, suite)
    return suite


def run_ahead(case: Case) -> None:
    """A failure is kept too, or a flaky test would get a second chance to pass unseen."""
    key = f"suite/{case.content}"
    if not case.memory.recall(key, Suite) and not (now := run(case, case.product, beside=case.acceptance)).troubles:
        case.memory.remember(key, now)


def examine(case: Case) -> Examination:
    before = baseline(case)
    key = f"suite/{case.content}"
    now = case.memory.recall(key, Suite) or run(case, case.product, beside=case.acceptance)
    suspects, flaky = now.failing - before.failing, set[str]()
    inherited = {result.id for result in before.results}
    # The whole suite runs again, since a test that passes only when run alone is not flaky but spoilt by another.
    for _ in range(0 if now.troubles or now.build else 2 if suspects & inherited else 1):
        if suspects - flaky:
            again = run(case, case.product, beside=case.acceptance)
            flaky |= suspects & {result.id for result in again.results if result.outcome == "passed"}
    # An old test is excused only if it is seen to fail without the change too.
    excused = set(before.failing)
    for _ in range(_BASE_RERUNS):
        if (flaky & inherited) - excused:
            excused |= flaky & run(case, case.terms.base).failing
    troubles = [*([now.build] if now.build and not before.build else ()), *now.troubles]
    for part in case.project.parts:
        expected = part.folder + part.stack in before.canaries or not before.results
        silent = part.folder + part.stack not in now.canaries and _sibling(case, part, case.acceptance)
        if expected and silent and not troubles and not suspects:
            problem = (
                "A test that the engine put beside the acceptance tests is missing from the runner's report. Either "
                "the runner does not collect that folder, or something interferes with the report."
            )
            troubles += [Finding(problem=problem, party="tester"), Finding(problem=problem, party="developers")]
    if not suspects and not troubles:
        case.memory.remember(key, now)
    return Examination(now, before, flaky, excused, troubles)


def run(case: Case, commit: str, only: Collection[str] = (), beside: Mapping[str, str] = {}) -> Suite:
    """`only` narrows the run to some test files. The canary goes next to one of the test files in `beside`."""
    with case.shop.bench(commit) as bench:
        try:
            bench.provide()
        except Mistake as mistake:
            return Suite(troubles=[Finding(problem=str(mistake), party="developers")])
        canary = secrets.token_hex(5)
        planted = [part for part in case.project.parts if _plant(bench, part, canary, _sibling(case, part, beside))]
        broken = bench.build()
        build = failure("The build fails", required(broken[0].build, broken[1]), case) if broken else None
        started, results, troubles, canaries = time.monotonic(), [], [], []
        for part in case.project.parts:
            mine = [path for path in only if case.project.part_of(path) is part]
            if only and not mine:
                continue
            outcome, found = test(bench, part, mine)
            alarm = [result for result in found or () if canary in result.id + result.file]
            results += [result for result in found or () if result not in alarm]
            if any(result.outcome in ("failed", "broken") for result in alarm):
                canaries.append(part.folder + part.stack)
            if why := _disbelief(outcome, found, alarm if part in planted else []):
                troubles.append(failure(why, outcome, case))
    return Suite(results=results, build=build, troubles=troubles, canaries=canaries, seconds=time.monotonic() - started)


def test(
    bench: Bench, part: Part, files: list[str], seconds: float | None = None
) -> tuple[Outcome, list[Result] | None]:
    """With `seconds`, the run may stop at its first failure. The results are None where there is no report."""
    prefix = "" if part.folder == "." else f"{part.folder}/"
    some = bool(files and part.test_some) and not any(re.search(r"\s", path) for path in files)
    command = part.test_some if some else part.test
    # A name that nothing in the checkout can know, so that no report lies there beforehand.
    report = f"report-{secrets.token_hex(8)}"
    env = {"REPORT": str(bench.scratch / report), "FILES": " ".join(f"./{p.removeprefix(prefix)}" for p in files)}
    outcome = (
        bench.run(command, seconds, part, env | {"FAIL_FAST": "1"}) if seconds else bench.check(command, part, env)
    )
    required(command, outcome)
    content = b""
    try:
        results = reports.parse(part.report, content := read_file(bench.scratch, report, _MAX_REPORT_BYTES))
    except (Mistake, ValueError):
        # Where the report is the runner's output, it holds the cause.
        said = "" if part.report == "junit" else bench.plain(content[-3000:].decode(errors="replace"))
        return Outcome(outcome.code, outcome.output + said, outcome.ended), None
    root = f"{bench.root}/{prefix}"
    return outcome, [
        result.model_copy(
            update={
                "id": prefix + result.id.replace(root, ""),
                "file": result.file and prefix + result.file.removeprefix(root),
                "message": bench.plain(result.message),
                "detail": bench.plain(result.detail),
            }
        )
        for result in results
    ]


def _disbelief(outcome: Outcome, results: list[Result] | None, canary: list[Result]) -> str | None:
    if results is None or outcome.ended:
        return "The test run left no complete report"
    failing = any(result.outcome in ("failed", "broken") for result in results)
    if any(result.outcome in ("passed", "skipped") for result in canary):
        return "A test that must fail was not reported as failed, so something rewrites outcomes"
    if results and not failing and not outcome.ok:
        return "The test command fails, though its report shows no failure"
    return None


def _sibling(case: Case, part: Part, tests: Mapping[str, str]) -> tuple[str, str] | None:
    """A file with tests in it, and its text."""
    for path, text in tests.items():
        if part.canary and case.project.part_of(path) is part and re.search(part.declares, text, re.M):
            return path, text
    return None


def _plant(bench: Bench, part: Part, name: str, sibling: tuple[str, str] | None) -> bool:
    if not sibling:
        return False
    path = PurePosixPath(sibling[0])
    # Runners pick files by how their names start or end, so both stay as the sibling has them.
    file = path.with_name(re.sub(r"^(test[_-]?)?", rf"\g<0>c{name}_", path.name, count=1))
    header = (
        "".join(f"{row}\n" for row in re.findall(part.canary_header, sibling[1], re.M)) if part.canary_header else ""
    )
    (bench.root / file).write_text(header + part.canary.replace("NAME", f"ac1_{name}"), "utf-8")
    return True
