"""What a worker has: a home, the ledger, settings and keys. It holds no state of any run."""

from collections.abc import Callable
from dataclasses import dataclass
from threading import Event

from domain.plan import Plan
from domain.settings import Settings
from ledger.runs import Book, Ledger
from workspace.bench import Workshop
from workspace.home import Home
from workspace.store import Store


@dataclass(frozen=True)
class Visit:
    """One activity's hold on one run."""

    plan: Plan
    book: Book
    shop: Workshop

    @property
    def store(self) -> Store:
        return self.shop.store


@dataclass(frozen=True)
class Site:
    home: Home
    ledger: Ledger
    settings: Settings
    key_for: Callable[[Plan], str]

    def visit(self, run: str, stop: Event) -> Visit:
        self.home.require_space()
        book = self.ledger.book(run)
        plan = book.plan()
        store = Store(self.home.store(run), self.settings.git_remote, run)
        store.need(plan.base)
        return Visit(plan, book, Workshop(self.home, store, plan.project, plan.options, stop))
