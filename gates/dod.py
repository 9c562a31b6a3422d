"""The Definition of Done: seven items, on the very commit to be delivered."""

from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import Literal

from domain.base import headline
from domain.evidence import Item, Verdict
from domain.findings import Finding
from domain.project import FIRST_TAG
from domain.scope import Scope, is_prose
from gates import acceptance, decoy, regression, scans, startup, suite
from gates.case import Case

_TITLES = (
    "Every criterion is proved by a test that failed before",
    "The whole suite passes",
    "The review approved this code",
    "No secret, and the audit passed where security is pinned",
    "It installs and starts",
    "The README is complete and its examples run",
    "The history is in order",
)
_LANE_TRAILER = "Factory-Lane: "


@dataclass(frozen=True)
class Skipped:
    state: Literal["not applicable", "not checked"]
    reason: str


def check(case: Case) -> Verdict:
    with ThreadPoolExecutor(3) as pool:
        starts, readme = pool.submit(_starts, case), pool.submit(_readme, case)
        decoys = pool.submit(decoy.check, case)
        tests = suite.examine(case)
        criteria, whole = _criteria(case, tests, decoys.result()), regression.check(case, tests)
        outcomes = [
            criteria,
            whole,
            _approved(case, "reviewer", "review"),
            _safe(case),
            starts.result(),
            readme.result(),
            _history(case),
        ]
    items = [_item(number, outcome) for number, outcome in enumerate(outcomes, 1)]
    findings = [finding for outcome in outcomes if isinstance(outcome, Verdict) for finding in outcome.findings]
    counts = Counter(item.state for item in items)
    return Verdict(
        summary=f"Of the seven items: {', '.join(f'{count} {state}' for state, count in counts.items())}.",
        findings=list({str(finding) + finding.party: finding for finding in findings}.values()),
        items=items,
        proofs=criteria.proofs if isinstance(criteria, Verdict) else [],
        locks=criteria.locks if isinstance(criteria, Verdict) else [],
        owed=criteria.owed if isinstance(criteria, Verdict) else None,
    )


def _item(number: int, outcome: Verdict | Skipped) -> Item:
    title = _TITLES[number - 1]
    if isinstance(outcome, Skipped):
        return Item(number=number, title=title, state=outcome.state, evidence=outcome.reason)
    return Item(number=number, title=title, state="passed" if outcome.passed else "failed", evidence=outcome.summary)


def _criteria(case: Case, tests: suite.Examination, defeated: list[Finding]) -> Verdict | Skipped:
    verdict = acceptance.check(case, tests)
    if findings := tests.troubles or defeated:
        return Verdict(summary=headline(findings[0].problem), findings=findings)
    if verdict.passed and not verdict.proofs:
        return Skipped("not applicable", "Every criterion is judged, not proved, and no source file changed.")
    unproved = [
        Finding(problem=f"No test of AC-{p.criterion} passes.", party="developers")
        for p in verdict.proofs
        if not p.tests
    ]
    return verdict.model_copy(update={"findings": verdict.findings or unproved})


def _approved(case: Case, role: str, judge: str) -> Verdict | Skipped:
    if case.judgements is None:
        return Skipped("not checked", "A model's judgement cannot be run again.")
    code = case.store.fingerprint(case.product, lambda path: not is_prose(path))
    mine = [judgement for judgement in case.judgements if judgement.role == role]
    if mine and all(judgement.approved and judgement.code == code for judgement in mine):
        return Verdict(summary=f"The {judge} approved this very code.")
    problem = f"The {judge} has not approved this code as it now stands."
    return Verdict(summary=problem, findings=[Finding(problem=problem, party="developers")])


def _safe(case: Case) -> Verdict:
    if findings := scans.blocking(case):
        return Verdict(summary=f"The scans found {len(findings)} secrets or unsafe patterns.", findings=findings)
    clean = "The scans found no secret and no unsafe pattern."
    if not case.terms.security:
        return Verdict(summary=f"{clean} Security is not pinned.")
    audit = _approved(case, "security_eng", "audit")
    if isinstance(audit, Skipped):
        return Verdict(summary=f"{clean} The audit was not run again.")
    return Verdict(summary=f"{clean} {audit.summary}", findings=audit.findings)


def _starts(case: Case) -> Verdict | Skipped:
    if _is_ours(case):
        return _unless_it_failed_before(startup.check, case)
    if not any(part.build for part in case.project.parts):
        return Skipped("not applicable", "The project has neither a build command nor `start.sh --check`.")
    with case.shop.bench(case.product) as bench:
        trouble = startup.install(case, bench)
    if trouble and suite.baseline(case).build:
        return Skipped("not applicable", "The project did not build here before this run either.")
    summary = (
        "The build fails." if trouble else "It builds offline from a fresh checkout; it has no `start.sh --check`."
    )
    return Verdict(summary=summary, findings=[trouble] if trouble else [])


def _readme(case: Case) -> Verdict | Skipped:
    if _is_ours(case):
        return _unless_it_failed_before(startup.check_readme, case)
    return Skipped("not applicable", "The README follows the project's own habits; the review judged the docs.")


def _is_ours(case: Case) -> bool:
    """Whether the project has the habits of one that the factory made."""
    return not case.project.existing or "--check" in case.store.text(case.terms.base, startup.SCRIPT)


def _unless_it_failed_before(check: Callable[[Case], Verdict], case: Case) -> Verdict | Skipped:
    verdict = check(case)
    if verdict.passed or not case.project.existing or check(replace(case, commit=case.terms.base)).passed:
        return verdict
    return Skipped("not applicable", f"It did not hold before this run either. {verdict.summary}")


def _history(case: Case) -> Verdict:
    """Every commit is a lane's, within that lane's scope, or the human's."""
    findings, stages, by_hand = [], set(), 0
    for commit in case.store.log(f"{case.terms.base}..{case.product}"):
        author = commit.message.rstrip().rpartition("\n")[2].removeprefix(_LANE_TRAILER)
        changes = case.store.changes(commit.parent.split()[0], commit.id) if commit.parent else []
        if author == "human" or not changes:
            by_hand += author == "human"
            continue
        if not (lane := case.terms.lanes.get(author)):
            findings.append(Finding(problem=f"Commit {commit.id[:10]} belongs to no stage.", party="developers"))
            continue
        stages.add(author.partition("/")[0])
        scope, report = Scope(case.project, lane), case.project.document(lane.document or "")
        findings += [
            Finding(problem=f"{author} wrote outside its scope: {why}.", path=path)
            for path, _, _ in changes
            if (why := scope.refusal(path)) and path != report and not case.project.is_manifest(path)
        ]
    remarks = [f"Each stage that changed files ({len(stages)}) did so in commits of its own, within its scope"]
    remarks += [f"{by_hand} commits are the human's"] if by_hand else []
    remarks += [] if case.project.existing else [f"delivery puts the tag {FIRST_TAG} on the receipt"]
    return Verdict(summary=findings[0].problem if findings else "; ".join(remarks) + ".", findings=findings)
