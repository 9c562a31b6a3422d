"""Passes when every child passes. Dearer children run only once the cheaper ones have passed."""

from collections.abc import Callable
from itertools import groupby

from domain.evidence import Verdict
from domain.template import Composite, Gate, Script, leaves
from gates.case import Case

_COST = {"checklist": 0, "keyword": 0, "script": 1, "dod": 3}


def _cost(gate: Gate) -> int:
    return _COST[gate.kind] + (isinstance(gate, Script) and gate.command == "bite")


def check(gate: Composite, case: Case, check_child: Callable[[Gate, Case], Verdict]) -> Verdict:
    verdicts: list[Verdict] = []
    for _, children in groupby(sorted(leaves(gate), key=_cost), _cost):
        verdicts += [check_child(child, case) for child in children]
        if not all(verdict.passed for verdict in verdicts):
            break
    failed = [verdict for verdict in verdicts if not verdict.passed]
    return Verdict(
        summary=" ".join(verdict.summary for verdict in verdicts),
        findings=[finding for verdict in failed for finding in verdict.findings],
        locks=[path for verdict in verdicts for path in verdict.locks],
        owed=next((verdict.owed for verdict in verdicts if verdict.owed is not None), None),
        free=bool(failed) and all(verdict.free for verdict in failed),
        items=[item for verdict in verdicts for item in verdict.items],
        proofs=[proof for verdict in verdicts for proof in verdict.proofs],
    )
