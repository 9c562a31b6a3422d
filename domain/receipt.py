"""The receipt: the message of a last, empty commit. It opens in prose, and ends in the same facts as JSON."""

import re
from collections import Counter
from typing import Literal

from pydantic import ValidationError

from domain.base import Frozen, headline
from domain.errors import BadInput, explain
from domain.evidence import Item, Proof, Terms
from domain.jobs import Answered

_MARKER = "\nFactory-Receipt: "


class Spend(Frozen):
    calls: int = 0
    tokens: int = 0
    """Charged against the budget: as reported, or the worst case where the provider reported nothing."""
    cost: float | None = None
    unreported: int = 0
    """Calls with unknown usage."""

    def __str__(self) -> str:
        cost = "cost unknown" if self.cost is None else f"${self.cost:.2f}"
        bound = "at most " if self.unreported else ""
        return f"{self.calls} model calls, {bound}{self.tokens:,} tokens, {cost}"


class Receipt(Frozen):
    format: Literal[1]
    run: str
    title: str
    tree: str
    existing: bool
    stack: str = ""
    """Where the user chose it."""
    terms: Terms
    proofs: list[Proof]
    items: list[Item]
    commands: dict[str, str]
    verdicts: dict[str, str]
    decisions: list[Answered]
    spend: Spend
    replayed: bool = False

    def readable(self) -> str:
        tests = {proof.criterion: proof.tests for proof in self.proofs}
        criteria = [
            f"AC-{c.number} {_text(c.text)}\n  - "
            + ("**judged, not proved**" if c.kind == "judged" else _passed(tests[c.number]))
            + (" (guards existing behaviour)" if c.kind == "guard" else "")
            for c in self.terms.criteria
        ]
        sections = {
            "Criteria": criteria,
            "Definition of Done": [f"{i.title}: **{i.state}**. {_text(i.evidence)}" for i in self.items],
            "Gates": [f"{stage}: {_text(summary)}" for stage, summary in self.verdicts.items()],
            "Commands": [f"{name}: {_code(command)}" for name, command in self.commands.items()],
            "Amended tests": [f"{_code(a.path)} {_text(a.problem)}" for a in self.terms.amendments],
            "Human decisions": [f"{d.wait} ({d.kind}): {d.decision} {_text(d.note)}".strip() for d in self.decisions],
            "Spend": [f"{self.spend}" + (", replayed from a recording" if self.replayed else "")],
        }
        opening = f"This receipt covers tree {self.tree}. Check it with `code-factory verify DIR`."
        lists = [f"**{title}**\n\n" + "\n".join(f"- {row}" for row in rows) for title, rows in sections.items() if rows]
        return "\n\n".join([opening, *lists])

    def message(self) -> str:
        facts = self.model_dump_json(exclude_defaults=True)
        return f"Receipt: {headline(self.title, 62)}\n\n{self.readable()}\n{_MARKER}{facts}\n"

    @classmethod
    def parse(cls, message: str) -> "Receipt | None":
        if _MARKER not in message:
            return None
        try:
            return cls.model_validate_json(message.rpartition(_MARKER)[2].partition("\n")[0])
        except ValidationError as error:
            raise BadInput(f"The receipt cannot be read ({explain(error)}).") from None


def _passed(tests: list[str]) -> str:
    cases = Counter(test.partition("[")[0].rpartition("::")[2] for test in tests)
    return "passed: " + ", ".join(_code(name) + (f" ({n} cases)" if n > 1 else "") for name, n in cases.items())


def _plain(text: str) -> str:
    return headline("".join(c for c in " ".join(text.split()) if c.isprintable()), 400)


def _text(text: str) -> str:
    """Stays text in a pull request: no markup, link, image or mention."""
    return re.sub(r"[\\`*<\[\]]", r"\\\g<0>", _plain(text)).replace("@", "@\u200b")


def _code(text: str) -> str:
    return "`" + _plain(text).replace("`", "'") + "`"
