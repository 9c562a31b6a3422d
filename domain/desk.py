"""What is put to the review desk, what it answers, and the rules that come before any model."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from pydantic import Field

from domain.base import Frozen, digest
from domain.errors import Mistake
from domain.findings import HandIn, Remark
from domain.scope import is_prose

MAX_FILE_BYTES = 256 * 1024
MAX_REQUEST_BYTES = 512 * 1024
_USUAL_BYTES = {"audit": 64 * 1024, "supervision": 160 * 1024}
_USUAL_FILES = {"audit": 3, "supervision": 16}
_USUAL_REQUESTS = 2
_SHORTEST_QUOTE = 4


class Submission(Frozen):
    kind: Literal["audit", "supervision"]
    goal: str = ""
    function: str = ""
    contract: str = ""
    evidence: str = ""
    question: str = ""
    """For finance."""
    material: dict[str, str]
    """By path, as the engine read it."""
    callers: dict[str, str] = {}
    """Lines around each call of the function, by path."""

    @property
    def hash(self) -> str:
        return digest(self.model_dump_json())

    @property
    def size(self) -> int:
        return sum(len(text.encode()) for text in self.material.values())


class Allowance(Frozen):
    """Decide whether this review is worth its cost. `quote` is copied exactly from the request."""

    decision: Literal["allow", "smaller_scope", "block", "more_information"]
    reason: str = Field(min_length=1)
    quote: str


class Opinion(Frozen):
    """The desk's answer."""

    kind: Literal["audit", "supervision", "stage"]
    subject: str
    finance: Allowance | None = None
    """None where finance was not asked."""
    review: HandIn | None = None
    """None where finance did not allow one."""
    from_history: bool = False

    def __str__(self) -> str:
        rows = ["(The same request was answered before, so this is that answer.)"] if self.from_history else []
        if self.finance:
            rows.append(f"Finance decided: {self.finance.decision.replace('_', ' ')}. {self.finance.reason}")
        for remark in self.review.findings if self.review else ():
            quote = "".join(f"\n    | {row}" for row in remark.quote.splitlines())
            rows.append(f"- {'Blocking' if remark.blocking else 'Advisory'}, in {remark.path}: {remark.problem}{quote}")
        return "\n".join([*([self.review.summary] if self.review else ()), *rows])


def doubts(submission: Submission, earlier_requests: int) -> list[str]:
    """Why finance should be asked. With none, the review starts at once."""
    kind, material, name = submission.kind, submission.material, submission.function.rpartition(".")[2]
    found = {
        "The request puts a question to you.": bool(submission.question.strip()),
        f"It is large for this kind of review: {len(material)} files, {submission.size // 1024} KiB.": (
            submission.size > _USUAL_BYTES[kind] or len(material) > _USUAL_FILES[kind]
        ),
        "The function's name is nowhere in the files.": bool(name) and not any(name in t for t in material.values()),
        "It holds no code.": all(is_prose(path) or not text.strip() for path, text in material.items()),
        f"The same lane has asked {earlier_requests} times in this turn.": earlier_requests >= _USUAL_REQUESTS,
    }
    return [doubt for doubt, applies in found.items() if applies]


def is_quoted(quote: str, texts: Iterable[str]) -> bool:
    """White space aside."""
    wanted = "".join(quote.split())
    return len(wanted) >= _SHORTEST_QUOTE and any(wanted in "".join(text.split()) for text in texts)


def check_verdict(hand_in: HandIn, versions: Mapping[str, list[str]], needs_quote: Iterable[Remark]) -> None:
    """`versions` holds the texts in which a quote from each path may be found."""
    if hand_in.verdict != ("reject" if any(remark.blocking for remark in hand_in.findings) else "approve"):
        raise Mistake("`verdict` must be `reject` when a finding is blocking, and `approve` when none is.")
    for remark in needs_quote:
        if not is_quoted(remark.quote, versions.get(remark.path, [])):
            raise Mistake(
                f"The quote for {remark.path} is not in that file: {remark.quote[:80]!r}. Copy consecutive lines "
                "exactly, without diff marks. For something missing, quote the place where it belongs."
            )


def without_diff_marks(text: str) -> list[str]:
    """A diff as its new side and its old side, so that a quote of either is found."""
    return [re.sub(r"(?m)^[-+ ]", "", re.sub(rf"(?m)^[{other}].*\n", "", text)) for other in "-+"]
