"""The whole suite passes, and no test that passed before is failing, skipped or gone."""

from collections import Counter

from domain.base import headline
from domain.documents import criteria_named
from domain.evidence import Verdict
from domain.findings import Finding
from gates import acceptance, tampering
from gates.case import Case
from gates.suite import Examination, blame
from workspace.reports import Result


def check(case: Case, tests: Examination) -> Verdict:
    if tests.troubles:
        return Verdict(summary=headline(tests.troubles[0].problem), findings=tests.troubles)
    now, before = tests.now, tests.before
    failed = [result for result in now.results if result.id in now.failing - tests.excused]
    findings = [_failed(case, result, result.id in tests.flaky) for result in failed]
    if not any(result.outcome == "broken" for result in failed):
        findings += _lost(case, tests)
    findings += tampering.check(case, before.results)
    if not now.results and (case.changed_source or not case.project.existing):
        findings.append(Finding(problem="No test was collected, so nothing is checked.", party="tester"))
    counts = Counter(result.outcome for result in now.results)
    remarks = [", ".join(f"{count} {outcome}" for outcome, count in sorted(counts.items())) or "No tests"]
    if known := sorted(now.failing & before.failing):
        remarks.append(f"{len(known)} failed before this run too ({', '.join(known[:5])})")
    if tests.flaky:
        remarks.append(f"flaky: {', '.join(sorted(tests.flaky)[:5])}")
    return Verdict(summary="; ".join(remarks) + ".", findings=findings)


def _failed(case: Case, result: Result, flaky: bool) -> Finding:
    testers = acceptance.file_of(case, result)
    how = "is flaky: it failed, then passed on the same code" if flaky else f"fails: {headline(result.message)}"
    problem = f"{result.id} {how}\n{result.detail}"
    if testers and acceptance.is_own_fault(case, result):
        return Finding(problem=problem, path=testers, party="tester")
    return Finding(
        problem=problem,
        path=blame(result.detail, case) or ("" if testers else result.file),
        criteria=criteria_named(result.name) if testers else [],
        party="developers",
    )


def _lost(case: Case, tests: Examination) -> list[Finding]:
    # Counted by test and not by parameter, since parameters' ids can hold a time or an address.
    ran = Counter(result.id.partition("[")[0] for result in tests.now.results if result.outcome != "skipped")
    passed = [result for result in tests.before.results if result.outcome == "passed"]
    lost = Counter(result.id.partition("[")[0] for result in passed) - ran
    names = {result.id.partition("[")[0]: acceptance.bare_name(result) for result in passed}
    return [
        Finding(problem=f"{test} passed before, and is now skipped or gone.", party="developers")
        for test in lost
        if not tampering.is_amended(case, names[test])
    ][:25]
