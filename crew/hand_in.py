"""Checking what a lane submits, while the model can still mend it."""

from itertools import combinations

from crew.desk import Desk
from domain.documents import criteria
from domain.errors import Mistake
from domain.findings import HandIn, Remark, Task
from domain.jobs import LaneJob
from domain.plan import Plan
from domain.project import REQUIREMENTS
from domain.scope import matches, within

_SHORTEST_QUOTE = 4


def check(hand_in: HandIn, job: LaneJob, plan: Plan, desk: Desk) -> None:
    duty = job.spec.duty
    if duty in ("draft", "split") and hand_in.security is None and plan.template.builds:
        raise Mistake("Fill in `security`: true or false.")
    if duty == "split":
        _check_tasks(hand_in.tasks, plan, desk)
    if duty == "judge":
        _check_verdict(hand_in, plan, desk)
    if duty == "arbitrate" and not hand_in.rulings:
        raise Mistake("Give a ruling on each dispute in `rulings`.")
    for case in (*hand_in.disputes, *hand_in.rulings):
        if case.path not in desk.shop.store.files(desk.start):
            raise Mistake(f"There is no file {case.path}; `path` is the file that holds the test.")


def _check_verdict(hand_in: HandIn, plan: Plan, desk: Desk) -> None:
    blocking = [remark for remark in hand_in.findings if remark.blocking]
    if hand_in.verdict != ("reject" if blocking else "approve"):
        raise Mistake("`verdict` must be `reject` when a finding is blocking, and `approve` when none is.")
    for remark in blocking:
        # What the change removed can be the fault too.
        versions = [desk.shop.store.text(commit, remark.path) for commit in (desk.start, plan.base)]
        if not any(_quotes(remark, text) for text in versions):
            raise Mistake(
                f"The quote for {remark.path} is not in that file. A blocking finding copies consecutive lines "
                "exactly, without diff marks. For something missing, quote the place where it belongs."
            )


def _quotes(remark: Remark, text: str) -> bool:
    quote = "".join(remark.quote.split())
    return len(quote) >= _SHORTEST_QUOTE and quote in "".join(text.split())


def _check_tasks(tasks: list[Task], plan: Plan, desk: Desk) -> None:
    developers = [member for member in plan.roster if plan.roles[member].developer]
    names = [task.name for task in tasks]
    if not tasks or len(set(names)) < len(names) or {"qa", "arbiter"} & set(names):
        raise Mistake("Give `tasks`, each with a name of its own that is neither `qa` nor `arbiter`.")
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
    known = {c.number for c in criteria(desk.shop.store.text(desk.start, plan.project.document(REQUIREMENTS)))}
    if unknown := {number for task in tasks for number in task.criteria} - known:
        raise Mistake(f"There is no AC-{min(unknown)} in the requirements.")
