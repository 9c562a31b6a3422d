"""Checking what a lane submits, while the model can still mend it."""

from crew.station import Station
from domain.desk import Allowance, check_verdict, is_quoted
from domain.documents import criteria
from domain.dynamic import room_for_items
from domain.errors import Mistake
from domain.findings import MAX_TASKS, HandIn, Task
from domain.jobs import LaneJob
from domain.plan import Plan
from domain.project import REQUIREMENTS
from domain.scope import matches, overlap
from domain.template import DRAFTS, ON_CALL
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
    if duty in DRAFTS and hand_in.security is None and plan.template.may_build:
        raise Mistake("Fill in `security`: true or false.")
    if duty == "split":
        _check_tasks(hand_in.tasks, plan, station)
    if duty in ("lead", "list", "investigate"):
        _check_items(hand_in, job, plan, station)
    if duty == "verify" and not hand_in.outcome:
        raise Mistake("Fill in `outcome`: confirmed, refuted or unverified.")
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


def _check_items(hand_in: HandIn, job: LaneJob, plan: Plan, station: Station) -> None:
    duty, template = job.spec.duty, plan.template
    field, count = ("claims", len(hand_in.claims)) if duty == "investigate" else ("tasks", len(hand_in.tasks))
    room = (
        plan.options.dynamic.max_fan_out
        if duty == "lead"
        else room_for_items(template, template.stage(job.stage), duty)
    )
    if count > room:
        raise Mistake(f"{count} `{field}` are over the cap of {room}; group them, or keep those that matter most.")
    writes = any(
        stage.builds and stage.for_each for stage in template.stages if job.stage in template.upstream([stage.id])
    )
    _check_names_and_files(hand_in.tasks, disjoint=duty == "list" and writes)
    for claim in (claim for claim in hand_in.claims if claim.quote):
        if not is_quoted(claim.quote, [station.shop.store.text(station.start, claim.path)]):
            raise Mistake(f"The quote for {claim.path} is not in that file: {claim.quote[:80]!r}.")


def _check_names_and_files(tasks: list[Task], disjoint: bool) -> None:
    names = [task.name for task in tasks]
    if len(set(names)) < len(names) or {"qa", *ON_CALL.values()} & set(names):
        raise Mistake("Give each task a name of its own, that is not `qa`, `arbiter` or `planner`.")
    for path in (path for task in tasks for path in task.files):
        if set("*?") & set(path) or path.startswith(("/", "./", "../")) or len(path) > 200:
            raise Mistake(f"{path}: give plain paths from the project's root; a folder ends in a slash.")
    if disjoint and (problem := overlap(tasks)):
        raise Mistake(problem)


def _check_tasks(tasks: list[Task], plan: Plan, station: Station) -> None:
    tester, acceptance = plan.template.tester, plan.project.patterns("acceptance")
    roles = [member for member in plan.roster if plan.roles[member].developer or member == tester]
    testing = [task for task in tasks if task.role == tester]
    if not len(testing) < len(tasks) <= MAX_TASKS:
        raise Mistake(f"Give from 1 to {MAX_TASKS} `tasks`, at least one of them a developer's.")
    _check_names_and_files(tasks, disjoint=True)
    seated = {lane.role for stage in plan.template.stages if stage.builds for lane in stage.lanes}
    for task in tasks:
        if task.name in seated:
            raise Mistake(f"'{task.name}' is the name of a role's own lane; name the task after its work.")
        if task.role not in roles:
            raise Mistake(f"The role of '{task.name}' must be one of: {', '.join(roles)}.")
        for path in (path for path in task.files if matches(path, acceptance) != (task in testing)):
            raise Mistake(f"{path}: the tester has the files that match {' '.join(acceptance)}, and those alone.")
    known = criteria(station.shop.store.text(station.start, plan.project.document(REQUIREMENTS)))
    if unknown := {number for task in tasks for number in task.criteria} - {c.number for c in known}:
        raise Mistake(f"There is no AC-{min(unknown)} in the requirements.")
    untested = {c.number for c in known if c.kind != "judged"}.difference(*(task.criteria for task in testing))
    if testing and untested:
        raise Mistake(f"No task of the tester has AC-{min(untested)} among its `criteria`.")
