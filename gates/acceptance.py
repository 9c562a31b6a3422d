"""Every criterion has a test by the tester that fails on the code as it was, and passes now."""

import re

from domain.base import digest
from domain.documents import criteria_named
from domain.evidence import Proof, Verdict
from domain.findings import Finding
from gates import suite, tampering
from gates.case import Case
from gates.suite import Examination, Suite
from workspace.reports import Result

_OWN_FAULT = re.compile(
    # Node calls a missing export a syntax error, but that is the product's lack.
    r"SyntaxError(?!: The requested module|: Named export)|IndentationError|NameError|ReferenceError"
    r"|fixture '\w+' not found|file mismatch"
    r"|\.go:\d+:\d+: (?:syntax error|expected |missing '|.*(?:and not used|redeclared in this block))"
    r"|error: (?:expected |\w+ closing delimiter|.*unclosed delimiter)|error\[E0(?:382|384|428|596)\]"
)
_SKIPS = re.compile(r"skip|xfail|todo|#\[ignore", re.I)


def bare_name(result: Result) -> str:
    """Without parameters or subtests."""
    return result.name if " " in result.name.partition("[")[0] else re.split(r"[\[/]", result.name)[0]


def file_of(case: Case, result: Result) -> str:
    """The tester's file that holds this test, if any does."""
    if result.file:
        return result.file if result.file in case.acceptance else ""
    name = bare_name(result)
    return next((path for path, text in case.acceptance.items() if name and name in (declared(case, path) or text)), "")


def is_own_fault(case: Case, result: Result) -> bool:
    """Whether the test is itself broken, as opposed to finding that the code is."""
    report = f"{result.message}\n{result.detail}"
    return (
        bool(_OWN_FAULT.search(report)) and not suite.blame(report, case) and file_of(case, result) not in case.locked
    )


def check(case: Case, tests: Examination) -> Verdict:
    if tests.troubles:
        return Verdict(summary="No criterion is proved.")
    inherited = {result.id for result in tests.before.results}
    amended = {amendment.path for amendment in case.terms.amendments}
    mine = [(result, path) for result in tests.now.results if (path := file_of(case, result))]
    mine = [(result, path) for result, path in mine if result.id not in inherited or path in amended]
    wanted = [criterion for criterion in case.terms.criteria if criterion.kind != "judged"]
    by_number = {c.number: [(r, path) for r, path in mine if c.number in criteria_named(r.name)] for c in wanted}
    findings = _not_run(case, mine)
    # Where a file could not be loaded, its tests are unknown, and that failure is reported already.
    loaded = not any(
        result.outcome == "broken" and result.id not in tests.before.failing for result in tests.now.results
    )
    if loaded:
        findings += _unlisted(case, mine)
        findings += [
            _about(n, "has no test that ran. Add one with the criterion in its name.")
            for n, found in by_number.items()
            if not found
        ]
    if not wanted and (case.changed_source or not case.terms.criteria):
        problem = "Source files changed, but no approved criterion can be tested. Leave the source as it was."
        findings.append(Finding(problem=problem, party="developers"))
    new = [criterion.number for criterion in wanted if criterion.kind == "new" and by_number[criterion.number]]
    passed_before = {result.id for result in on_old_code(case).results if result.outcome == "passed"} if new else set()
    findings += [
        _about(n, "has only tests that pass on the code as it was. Add one that fails there.")
        for n in new
        if all(result.id in passed_before for result, _ in by_number[n])
    ]
    seen = [n for n, found in by_number.items() if any(_shown_to_developer(case, result) for result, _ in found)]
    unpaid = [n for n in case.owed if n in by_number and all(path in case.locked for _, path in by_number[n])]
    if owed := sorted({*seen, *unpaid}):
        problem = (
            f"A developer is shown a failing test of {', '.join(f'AC-{n}' for n in owed)}. So that special-casing it "
            "does not pay, add fresh cases for each, with other inputs, in a new file."
        )
        findings.append(Finding(problem=problem, criteria=owed, party="tester", routine=True))
    unsound = {path for result, path in mine if is_own_fault(case, result)} | {finding.path for finding in findings}
    ran = {path for result, path in mine if result.outcome in ("passed", "failed")}
    helpers = set(case.acceptance) - {path for _, path in mine} if ran and loaded and not unsound - {""} else set()
    proofs = [
        Proof(criterion=n, tests=[r.id for r, _ in found if r.outcome == "passed"]) for n, found in by_number.items()
    ]
    proved = sum(bool(found) and all(r.outcome == "passed" for r, _ in found) for found in by_number.values())
    judged = len(case.terms.criteria) - len(wanted)
    return Verdict(
        summary=f"{proved} of {len(wanted)} criteria pass"
        + (f"; {judged} more judged, not proved." if judged else "."),
        findings=findings,
        locks=sorted((ran | helpers) - unsound - {finding.path for finding in tampering.idle_tests(case)}),
        owed=owed,
        proofs=proofs,
    )


def _about(criterion: int, problem: str) -> Finding:
    return Finding(problem=f"AC-{criterion} {problem}", criteria=[criterion], party="tester")


def on_old_code(case: Case) -> Suite:
    """The tester's tests against the code as it was."""
    files = case.store.files(case.product)
    tree = case.store.edit(case.terms.base, {path: files[path] for path in case.acceptance})
    key = f"red/{digest(tree, case.project.model_dump_json())}"
    if not (known := case.memory.recall(key, Suite)):
        known = suite.run(case, tree, only=test_files(case))
        case.memory.remember(key, known)
    return known


def test_files(case: Case) -> list[str]:
    return [path for path in case.acceptance if declared(case, path)]


def declared(case: Case, path: str) -> list[str]:
    part = case.project.part_of(path)
    return re.findall(part.declares, case.acceptance[path], re.M) if part and part.declares else []


def _shown_to_developer(case: Case, result: Result) -> bool:
    return result.outcome == "failed" and not is_own_fault(case, result)


def _not_run(case: Case, mine: list[tuple[Result, str]]) -> list[Finding]:
    findings = []
    for result, path in mine:
        if result.outcome == "skipped":
            marked = bool(_SKIPS.search(case.acceptance[path])) and path not in case.locked
            problem = f"{result.id} was skipped, and an acceptance test must run. {result.message}"
            findings.append(
                Finding(problem=problem, path=path if marked else "", party="tester" if marked else "developers")
            )
    return findings


def _unlisted(case: Case, mine: list[tuple[Result, str]]) -> list[Finding]:
    reported = "\n".join(result.id for result, _ in mine)
    return [
        Finding(
            problem=f"{name} is not in the runner's report.",
            path=path,
            party="developers" if path in case.locked else "tester",
        )
        for path in case.acceptance
        if path not in case.store.files(case.terms.base)
        for name in declared(case, path)
        if criteria_named(name) and name not in reported
    ]
