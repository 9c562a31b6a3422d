"""Passes when the document's last verdict line is the pass word."""

from domain.documents import last_verdict
from domain.evidence import Verdict
from domain.findings import Finding
from domain.template import Keyword
from gates import scans
from gates.case import Case


def check(gate: Keyword, case: Case) -> Verdict:
    judgement = next((each for each in case.judgements or () if each.document == gate.document), None)
    findings = scans.blocking(case) if gate.scans else []
    if gate.scans and not judgement:
        summary = f"The scans found {len(findings) or 'no'} secrets or unsafe patterns; no auditor was on duty."
        return Verdict(summary=summary, findings=findings)
    verdict = last_verdict(case.document(gate.document))
    # Objections stand even if someone has since edited the report.
    findings += judgement.objections if judgement else []
    if not findings and (verdict or "").casefold() != gate.word.casefold():
        problem = f"The last line that starts `Verdict:` says {verdict or 'nothing'}, and not {gate.word}."
        findings = [Finding(problem=problem, path=case.project.document(gate.document))]
    outcome = f"blocking findings: {len(findings)}" if findings else gate.word
    return Verdict(summary=f"{gate.document}: {outcome}.", findings=findings)
