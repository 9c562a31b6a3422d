"""Checking what a lane submits, while the model can still mend it."""

from itertools import combinations

from crew.station import Station
from domain.desk import Allowance, check_verdict
from domain.documents import criteria
from domain.errors import Mistake
from domain.findings import HandIn, Task
from domain.jobs import LaneJob
from domain.plan import Plan
from domain.project import REQUIREMENTS
from domain.scope import matches, within
from workspace import secrets


def check(hand_in: HandIn | Allowance, job: LaneJob, plan: Plan, station: Station) -> None:
    assert isinstance(hand_in, HandIn)
    if secrets.first_in(
        secrets.new_lines("\n".join([hand_in.summary, *(r.problem for r in hand_in.findings)])),
        "words.md",
        plan.project,
    ):
        raise Mistake("Your words are committed, so do not repeat a secret in them; say where it is.")
    duty = job.spec.duty
    if duty in ("draft", "split") and hand_in.security is None and plan.template.builds:
        raise Mistake("Fill in `security`: true or false.")
    if duty == "split":
        _check_tasks(hand_in.tasks, plan, station)
    if duty == "judge":
        _check_verdict(hand_in, plan, station)
    if duty == "arbitrate" and not hand_in.rulings:
        raise Mistake("Give a ruling on each dispute in `rulings`.")
    for case in (*hand_in.disputes, *hand_in.rulings):
        if case.path not in station.shop.store.files(station.start):
            raise Mistake(f"There is no file {case.path}; `path` is the file that holds the test.")


def _check_verdict(hand_in: HandIn, plan: Plan, station: Station) -> None:
    quoting = [remark for remark in hand_in.findings if remark.blocking or remark.quote]
    # What the change removed can be the fault too.
    versions = {
        r.path: [station.shop.store.text(commit, r.path) for commit in (station.start, plan.base)] for r in quoting
    }
    check_verdict(hand_in, versions, quoting)


def _check_tasks(tasks: list[Task], plan: Plan, station: Station) -> None:
    developers = [member for member in plan.roster if plan.roles[member].developer]
    names = [task.name for task in tasks]
    if not tasks or len(set(names)) < len(names) or {"qa", "arbiter", "planner"} & set(names):
        raise Mistake("Give `tasks`, each with a name of its own that is not `qa`, `arbiter` or `planner`.")
    for task in tasks:
        if task.role not in developers:
            raise Mistake(f"The role of '{task.name}' must be one of: {', '.join(developers)}.")
        for path in task.files:
            if set("*?") & set(path) or path.startswith(("/", "./", "../")) or len(path) > 200:
                raise Mistake(f"{path}: give plain paths from the project's root; a folder ends in a slash.")
            if matches(path, plan.project.patterns("acceptance")):
                raise Mistake(f"{path}: those tests are the tester's, and belong to no task.")
    for one, other in combinations(tasks, 2):
        shared = [p for p in one.files if within(p, other.files)] + [p for p in other.files if within(p, one.files)]
        if shared:
            raise Mistake(f"'{one.name}' and '{other.name}' both have {shared[0]}; give each file one owner.")
    known = {c.number for c in criteria(station.shop.store.text(station.start, plan.project.document(REQUIREMENTS)))}
    if unknown := {number for task in tasks for number in task.criteria} - known:
        raise Mistake(f"There is no AC-{min(unknown)} in the requirements.")
