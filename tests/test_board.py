"""The rules for what runs next, with no Temporal."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from domain import rework
from domain.base import digest
from domain.board import Board
from domain.catalog import Catalog
from domain.findings import Assignment, Pointer
from domain.jobs import Decision, GateJob, GateResult, LaneResult

CATALOG = Catalog()
TEMPLATES = [CATALOG.template(name) for name in ("fullstack", "api", "data", "ml", "lightweight", "change")]
TASKS = [
    Assignment(record="", name=name, role="be_dev", files=[f"src/{name}/"], criteria=[n]) for n, name in enumerate("ab")
]


def outcome(job, luck):
    """Made up from the job and the seed alone, as a recording would be."""
    chance = random.Random(digest(str(luck), job.model_dump_json()))
    pointer = Pointer(
        id=digest(job.model_dump_json()),
        sign=str(chance.randrange(4)),
        path=chance.choice(["", "src/a/x.py", "start.sh", "elsewhere"]),
        party=chance.choice(["owner", "owner", "developers", "tester"]),
    )
    if isinstance(job, GateJob):
        passed = chance.random() < 0.8
        return GateResult(passed=passed, findings=[] if passed else [pointer])
    return LaneResult(
        commit=digest(job.model_dump_json()),
        files=["start.sh"] if job.stage == "deliver" else [],
        halt=pointer if chance.random() < 0.03 else None,
        referrals=[pointer] if job.spec.duty == "develop" and chance.random() < 0.1 else [],
        tasks=TASKS if job.spec.duty == "split" else [],
        security=job.spec.duty == "draft" and chance.random() < 0.1,
    )


def play(template, luck, timing):
    """Drive a board to its end, finishing jobs in a random order. Returns every job, and the board."""
    board, order, jobs = Board(run="r", template=template, head="0", auto_approve=True), random.Random(timing), []
    for _ in range(500):
        running = {}
        while ready := board.ready():
            for job in ready:
                assert all(board.done(template.stage(need)) for need in template.stage(job.stage).needs)
                running.setdefault(job.key, job)
            job = running.pop(order.choice(sorted(running)))
            jobs.append(job)
            (board.finish_gate if isinstance(job, GateJob) else board.finish_lane)(job, outcome(job, luck))
        board.close_wave(digest(board.content().model_dump_json()))
        while wait := rework.question(board):
            board.waits += 1
            rework.answer(board, wait, Decision(wait=wait.id, decision="approve"))
        assert all(progress.failures < progress.allowed for progress in board.stages.values())
        rework.send_back(board)
        if board.finished:
            return jobs, board
        assert board.ready(), "an unfinished board always has work"
    raise AssertionError("the run never ends")


@settings(max_examples=60)
@given(st.sampled_from(TEMPLATES), st.integers(), st.integers())
def test_which_jobs_run_and_what_they_see_does_not_depend_on_timing(template, luck, timing):
    (one, first), (other, second) = play(template, luck, 0), play(template, luck, timing)

    assert sorted(job.model_dump_json() for job in one) == sorted(job.model_dump_json() for job in other)
    assert first.head == second.head
    recorded = [(job.key, job.round) for job in one if not getattr(job, "rehearsal", False)]
    assert len(set(recorded)) == len(recorded)


@given(st.sampled_from(TEMPLATES), st.integers())
def test_a_run_ends_only_when_each_gate_passed_after_all_work_that_it_depends_on(template, luck):
    jobs, _ = play(template, luck, luck)

    for stage in template.stages:
        last = max(n for n, job in enumerate(jobs) if job.key == stage.id)
        assert outcome(jobs[last], luck).passed
        assert not {job.stage for job in jobs[last + 1 :]} & template.upstream([stage.id])


def test_the_same_failure_twice_is_escalated_before_the_rounds_are_used():
    board = Board(run="r", template=TEMPLATES[-1], head="0", auto_approve=True)
    failure = GateResult(passed=False, findings=[Pointer(id="i", sign="same")])
    asked = []
    for _ in range(2):
        while ready := board.ready():
            if isinstance(ready[0], GateJob):
                board.finish_gate(ready[0], failure if ready[0].stage == "implement" else GateResult(passed=True))
            else:
                board.finish_lane(ready[0], LaneResult())
        asked.append(rework.question(board))
        rework.send_back(board)

    assert asked[0] is None and "no progress" in asked[1].reason
