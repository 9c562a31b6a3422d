"""The way in: any gate, on any case."""

from domain.evidence import Verdict
from domain.findings import Finding
from domain.template import Checklist, Composite, DefinitionOfDone, Gate, Keyword, Script, leaves
from gates import checklist, composite, dod, keyword, mutation, script, suite
from gates.case import Case
from workspace.merge import conflicts


def judge(gate: Gate | None, case: Case) -> Verdict:
    if paths := conflicts(case.store, case.terms.base, case.commit):
        problem = (
            "Two lanes changed this file. Join both versions and take out the conflict markers. "
            "(A file that ends in .lane-conflict is the other version of its namesake: remove it when you are done.)"
        )
        findings = [Finding(problem=problem, path=path) for path in paths]
        return Verdict(summary=f"Lanes conflict in {', '.join(paths[:5])}.", findings=findings)
    return _check(gate, case) if gate else Verdict(summary="Its lanes have finished, with no conflict.")


def rehearse(gate: Gate | None, case: Case) -> None:
    """Gather a gate's slow evidence ahead of it. It is kept by content, where the gate finds it."""
    if DefinitionOfDone(kind="dod") in leaves(gate):
        suite.run_ahead(case)
    else:
        mutation.check(case)


def _check(gate: Gate, case: Case) -> Verdict:
    match gate:
        case Checklist():
            return checklist.check(gate, case)
        case Keyword():
            return keyword.check(gate, case)
        case Script():
            return script.check(gate, case)
        case Composite():
            return composite.check(gate, case, _check)
        case DefinitionOfDone():
            return dod.check(case)
