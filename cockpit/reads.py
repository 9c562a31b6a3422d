"""The answers to GET."""

from starlette.requests import Request

from cockpit import markdown
from domain.base import clean
from domain.catalog import Catalog, Shelf
from domain.errors import BadInput
from domain.views import Json
from ledger.runs import Book
from runtime import settings
from runtime.console import Console


class Unknown(BadInput):
    """There is no such run."""


def find(console: Console, name: str) -> Book:
    try:
        return console.ledger.find(name)
    except BadInput as error:
        raise Unknown(str(error)) from None


def number(request: Request, name: str) -> int:
    text = request.query_params.get(name) or "0"
    if not (text.isdecimal() and len(text) < 16):
        raise BadInput(f"`{name}` must be an event's id.")
    return int(text)


class Reads:
    def __init__(self, console: Console) -> None:
        self._console = console

    def _book(self, request: Request) -> Book:
        return find(self._console, request.path_params["run"])

    def runs(self, request: Request) -> Json:
        return {"runs": self._console.runs()}

    def run(self, request: Request) -> Json:
        return self._console.describe(self._book(request))

    def overview(self, request: Request) -> Json:
        return {"runs": self._console.overview()}

    def lessons(self, request: Request) -> Json:
        return self._console.lessons()

    def choices(self, request: Request) -> Json:
        """What the form for a new run offers."""
        home = self._console.home
        given = settings.load(home)
        templates = Catalog(Shelf.at(home.path)).template_names
        return {"templates": templates, "model": given.endpoint.model, "budget": given.budget.model_dump()}

    def board(self, request: Request) -> Json:
        board = self._console.board(self._book(request))
        return board | ({"report_tree": markdown.tree(board["report"])} if board.get("report") else {})

    def documents(self, request: Request) -> Json:
        """What the run's wait is about, with that wait's id, so that a page never shows it beside another."""
        book = self._book(request)
        wait = book.status().waiting
        texts = self._console.documents(book, book.plan(), wait) if wait else {}
        documents = [{"name": name, "text": text, "tree": markdown.tree(text)} for name, text in texts.items()]
        return {"wait": wait and wait.id, "documents": documents}

    def verdicts(self, request: Request) -> Json:
        stage = _text(request, "stage")
        return {"stage": stage, "verdicts": self._console.verdicts(self._book(request), stage)}

    def feed(self, request: Request) -> Json:
        before, kind, words = number(request, "before"), _text(request, "kind"), _text(request, "words")
        return self._console.feed(self._book(request), before=before, kind=kind, words=words)

    def transcript(self, request: Request) -> Json:
        return {"messages": self._console.transcript(self._book(request), _text(request, "lane"))}

    def artifacts(self, request: Request) -> Json:
        return {"artifacts": self._console.artifacts(self._book(request))}

    def artifact(self, request: Request) -> Json:
        file = self._console.artifact(self._book(request), _text(request, "path"))
        return file | ({"tree": markdown.tree(file["text"])} if file["path"].lower().endswith(".md") else {})


def _text(request: Request, name: str) -> str:
    return clean(request.query_params.get(name, ""))
