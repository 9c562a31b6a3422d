"""Passes when each required section is a heading with content under it."""

from domain import documents
from domain.evidence import Verdict
from domain.findings import Finding
from domain.template import Checklist
from gates.case import Case


def check(gate: Checklist, case: Case) -> Verdict:
    text = case.document(gate.document)
    filled = [section for section in documents.sections(text) if section.filled]
    missing = [name for name in gate.sections if not any(section.is_named(name) for section in filled)]
    problems = []
    if not text.strip():
        problems.append("The document is missing or empty; create it with `write`.")
    elif missing:
        problems.append(f"These Markdown headings are missing, or have nothing under them: {', '.join(missing)}.")
    elif gate.criteria:
        problems += _criteria_problems(documents.criteria(text), case.project.existing)
    path = case.project.document(gate.document)
    return Verdict(
        summary=f"{gate.document}: {problems[0]}" if problems else f"{gate.document} has every required section.",
        findings=[Finding(problem=problem, path=path) for problem in problems],
    )


def _criteria_problems(criteria: list[documents.Criterion], existing: bool) -> list[str]:
    if not criteria:
        return ["No acceptance criterion was found; write each as a list item that starts `AC-1:`."]
    if not existing and any(criterion.kind == "guard" for criterion in criteria):
        return ["A new project has no behaviour to guard; take out the [guard] marks."]
    if not existing and all(criterion.kind == "judged" for criterion in criteria):
        return ["Every criterion is marked [judged]; at least one must be something that a test can check."]
    return []
