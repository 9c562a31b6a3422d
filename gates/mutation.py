"""Do the acceptance tests bite? Break the changed code in a few small ways, and see whether they notice."""

import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from ast_grep_py import SgNode, SgRoot

from domain.base import digest, headline
from domain.evidence import Verdict
from domain.findings import Finding
from gates import acceptance, suite
from gates.case import Case
from workspace.syntax import language_of

MUTANTS = 8
POOR = 0.5
TELLING = 3
"""With fewer breakages than this, noticing none may be chance: a breakage can leave behaviour as it was."""

_OPPOSITES = [
    ("==", "!="),
    ("===", "!=="),
    ("<", ">="),
    (">", "<="),
    ("+", "-"),
    ("*", "/"),
    ("and", "or"),
    ("&&", "||"),
]
_SWAPS = {old: new for pair in _OPPOSITES for old, new in (pair, pair[::-1])}
_FLIPS = {"True": "False", "False": "True", "true": "false", "false": "true"}
_OPERATIONS = ("binary_operator", "comparison_operator", "boolean_operator", "binary_expression")
_NOTHING = {"python": "None", "javascript": "undefined"}


@dataclass(frozen=True)
class Mutant:
    path: str
    line: int
    start: int
    end: int
    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: `{headline(self.old, 60)}` became `{headline(self.new, 60)}`"


def mutants(path: str, text: str, lines: set[int]) -> Iterator[Mutant]:
    if not (language := language_of(path)):
        return
    pending = [SgRoot(text, language).root()]
    while pending:
        node = pending.pop()
        # Types are not behaviour, and Rust's own test modules are not the product.
        if node.kind() != "type" and not (node.kind() == "mod_item" and "#[test]" in node.text()):
            pending += node.children()
        for target, new in _breakages(node, language):
            span = target.range()
            if span.start.line + 1 in lines:
                yield Mutant(path, span.start.line + 1, span.start.index, span.end.index, target.text(), new)


def _breakages(node: SgNode, language: str) -> Iterator[tuple[SgNode, str]]:
    kind = node.kind()
    if kind in _OPERATIONS:
        yield from ((part, _SWAPS[part.kind()]) for part in node.children() if part.kind() in _SWAPS)
    elif kind in ("true", "false") and node.text() in _FLIPS:
        yield node, _FLIPS[node.text()]
    elif kind in ("integer", "number", "int_literal", "integer_literal") and node.text() in ("0", "1", "2"):
        yield node, str(int(node.text()) + 1)
    elif kind in ("if_statement", "if_expression") and (condition := node.field("condition")):
        if condition.kind() != "let_condition":
            yield condition, ("(not ({}))" if language == "python" else "(!({}))").format(condition.text())
    elif kind == "return_statement" and language in _NOTHING:
        values = [part for part in node.children() if part.is_named() and part.kind() != "comment"]
        yield from ((value, _NOTHING[language]) for value in values if value.text() not in (*_FLIPS, "None", "null"))


def check(case: Case) -> Verdict:
    tests = acceptance.test_files(case)
    tested = [case.project.part_of(path) for path in tests]
    texts = {
        path: case.store.text(case.product, path)
        for path in case.changed_source
        if case.project.part_of(path) in tested
    }
    possible = [m for path, text in texts.items() for m in mutants(path, text, set(case.added(path)))]
    if not possible:
        return Verdict(summary="The change has no code that the engine can break.")
    chosen = random.Random(digest(*texts.values())).sample(possible, min(MUTANTS, len(possible)))
    key = f"bite/{case.content}/{case.lenient}"
    if known := case.memory.recall(key, Verdict):
        return known
    seconds = 20 + 3 * suite.examine(case).now.seconds
    with ThreadPoolExecutor(2) as pool:
        outcomes = list(pool.map(lambda mutant: _noticed(case, mutant, texts[mutant.path], tests, seconds), chosen))
    unbroken = replace(chosen[0], new=chosen[0].old)
    if set(outcomes) == {None} and _noticed(case, unbroken, texts[unbroken.path], tests, seconds) is None:
        problem = "The acceptance tests give no results when they are run without the others, so none can be trusted."
        return Verdict(summary=problem, findings=[Finding(problem=problem, party="tester")])
    verdict = _verdict(
        case, [m for m, noticed in zip(chosen, outcomes, strict=True) if noticed is False], outcomes.count(True)
    )
    case.memory.remember(key, verdict)
    return verdict


def _verdict(case: Case, missed: list[Mutant], noticed: int) -> Verdict:
    tried = noticed + len(missed)
    summary = f"The acceptance tests noticed {noticed} of {tried} deliberate breakages."
    # In existing code, undoing the change is one more breakage, and a failed assertion there has noticed it.
    reverted = case.project.existing and any(r.outcome == "failed" for r in acceptance.on_old_code(case).results)
    blind = tried >= TELLING and not noticed and not reverted
    if not blind and (case.lenient or noticed >= POOR * tried):
        return Verdict(summary=summary)
    problem = (
        f"{summary} In a new file, add tests that notice these, where the requirements promise the behaviour:\n"
        + "\n".join(map(str, missed))
    )
    return Verdict(summary=summary, findings=[Finding(problem=problem, party="tester")], free=not blind)


def _noticed(case: Case, mutant: Mutant, text: str, tests: list[str], seconds: float) -> bool | None:
    """None where the broken code does not even load, which any test would notice."""
    part = case.project.part_of(mutant.path)
    assert part
    broken = case.store.write(
        (text[: mutant.start] + mutant.new + text[mutant.end :]).encode(),
        case.store.files(case.product)[mutant.path].mode,
    )
    with case.shop.bench(case.store.edit(case.product, {mutant.path: broken})) as bench:
        bench.provide()
        if bench.build() and not suite.baseline(case).build:
            return None
        outcome, results = suite.test(
            bench, part, [path for path in tests if case.project.part_of(path) is part], seconds
        )
    if outcome.ended:
        return True
    known = suite.baseline(case).failing
    mine = {r.outcome for r in results or () if r.id not in known and acceptance.file_of(case, r)}
    return True if "failed" in mine else False if mine and "broken" not in mine else None
