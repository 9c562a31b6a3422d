"""The last step: a receipt on top of the commit that passed, and a branch in the user's repository."""

import socket
from pathlib import Path

from activities.cases import gather
from activities.site import Visit
from crew import recordings
from domain.base import headline
from domain.conversation import Reply
from domain.dynamic import Report
from domain.evidence import Turn, Verdict
from domain.jobs import Answered, Delivery, DeliveryJob
from domain.plan import Plan
from domain.receipt import Receipt
from ledger import spend, transcripts
from ledger.runs import Book
from workspace import target
from workspace.store import Store


def deliver(visit: Visit, job: DeliveryJob) -> Delivery:
    plan, book, store = visit.plan, visit.book, visit.store
    if plan.template.is_dynamic and not plan.template.builds:
        return Delivery()  # Its report is in the ledger.
    # Recorded before the branch is made, so that a retry delivers the same commit.
    if not (delivery := book.recall("delivery", Delivery)):
        case = gather(visit, job.proof)
        product = case.product if plan.template.builds else case.commit
        verdicts = {s.id: verdict for s in plan.template.stages if (verdict := book.recall(f"verdict/{s.id}", Verdict))}
        last = verdicts[plan.template.stages[-1].id]
        guidance = [
            Answered(wait="tell", kind="guidance", decision="said", note=e.text) for e in book.feed(kind="tell")
        ]
        receipt = Receipt(
            format=1,
            run=plan.run,
            title=headline(" ".join(plan.request.brief.split()), 200),
            tree=store.tree(product),
            existing=plan.project.existing,
            stack=plan.request.stack.lower(),
            terms=case.terms,
            proofs=last.proofs,
            items=last.items,
            commands=plan.project.all_commands(),
            verdicts={stage: verdict.summary for stage, verdict in verdicts.items()},
            decisions=[*book.status().decisions, *guidance],
            spend=spend.total(book),
            replayed=bool(plan.recording),
        )
        commit = store.share(store.commit(receipt.tree, product, receipt.message()))
        delivery = Delivery(branch=plan.branch, commit=commit, summary=_closing_words(plan, book))
        book.remember("delivery", delivery)
    if plan.host == socket.gethostname():
        hand_over(plan, book, store)
    return delivery.model_copy(update={"summary": ""})


def hand_over(plan: Plan, book: Book, store: Store) -> None:
    """Put the branch into the target. A worker on the target's machine does it, or else the next command there."""
    delivery = book.recall("delivery", Delivery)
    if not delivery or book.recall("handed-over", Delivery):
        return
    store.need(delivery.commit)
    target.receive(plan.project, store, delivery.branch, delivery.commit)
    if plan.push and (receipt := Receipt.parse(store.log("-1", delivery.commit)[0].message)):
        news = target.propose(plan.project, delivery.branch, headline(receipt.title, 70), receipt.readable())
        delivery = delivery.model_copy(update={"summary": f"{delivery.summary}\n{news}"})
    book.remember("handed-over", delivery)


def save_recording(plan: Plan, book: Book) -> None:
    if not plan.record_to:
        return
    entries = transcripts.read(book)
    replies = [recordings.Recorded(call=e.call, reply=e.message) for e in entries if isinstance(e.message, Reply)]
    try:
        recordings.save(Path(plan.record_to), plan.request.brief, replies)
    except OSError as error:
        book.announce("trouble", "record", f"The recording could not be saved: {error}")


def _closing_words(plan: Plan, book: Book) -> str:
    """The summary of the last lane that made something."""
    if report := book.recall("report", Report):
        return report.conclusion
    for stage in reversed(plan.template.stages):
        for lane in (lane for lane in stage.lanes if lane.duty in ("write", "develop", "draft")):
            if (turn := book.recall(f"turn/{stage.id}/{lane.role}", Turn)) and turn.hand_in:
                return turn.hand_in.summary
    return ""
