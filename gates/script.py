"""Passes when a frozen command succeeds in the sandbox, in a fresh checkout."""

from concurrent.futures import ThreadPoolExecutor

from domain.base import headline
from domain.errors import Mistake
from domain.evidence import Verdict
from domain.findings import Finding
from domain.project import Part
from domain.template import Script
from gates import acceptance, decoy, mutation, regression, startup, suite
from gates.case import Case
from workspace.process import Outcome


def check(gate: Script, case: Case) -> Verdict:
    match gate.command:
        case "test":
            return _test(case)
        case "bite":
            return mutation.check(case)
        case "start":
            return startup.check(case)
        case "lint":
            return _lint(case)
        case name:
            command = case.project.commands[name]
            outcome = _run(case, case.product, command, None)
            findings = [] if outcome.ok else [suite.failure(f"`{command}` fails", outcome, case)]
            return Verdict(summary=f"`{command}`: {outcome.status}.", findings=findings)


def _test(case: Case) -> Verdict:
    with ThreadPoolExecutor(1) as pool:
        decoys = pool.submit(decoy.check, case)
        tests = suite.examine(case)
    whole, criteria = regression.check(case, tests), acceptance.check(case, tests)
    both = {"summary": f"{whole.summary} {criteria.summary}", "findings": [*whole.findings, *criteria.findings]}
    if not both["findings"] and (defeated := decoys.result()):
        both = {"summary": headline(defeated[0].problem), "findings": defeated}
    return criteria.model_copy(update=both)


def _lint(case: Case) -> Verdict:
    findings: list[Finding] = []
    said = []
    for part in (part for part in case.project.parts if part.lint):
        outcome = _run(case, case.product, part.lint, part)
        if outcome.ok:
            said.append(f"`{part.lint}` passes.")
        elif case.project.existing and not _run(case, case.terms.base, part.lint, part).ok:
            said.append(f"`{part.lint}` failed before this run too, so it is not held against it.")
        else:
            said.append(f"`{part.lint}` fails.")
            named = [path for path in case.changed if path in outcome.output]
            finding = suite.failure(f"`{part.lint}` fails", outcome, case)
            findings += [finding.model_copy(update={"path": path, "party": "owner"}) for path in named] or [finding]
    # A linter's demand is neutral, so the tester may mend a locked file for it.
    findings = [finding.model_copy(update={"amends": finding.path in case.acceptance}) for finding in findings]
    return Verdict(summary=" ".join(said) or "The project has no lint command.", findings=findings)


def _run(case: Case, commit: str, command: str, part: Part | None) -> Outcome:
    with case.shop.bench(commit) as bench:
        try:
            bench.provide()
        except Mistake as mistake:
            return Outcome(1, str(mistake))
        bench.build()
        return suite.required(command, bench.check(command, part))
