"""The tester's own Python tests, made to expect a wrong answer. They must then fail.

Code cannot tell these from the real tests by name or place, so this finds an object that equals everything, and a
hook that spares the engine's planted test.
"""

import ast

from domain import python_source
from domain.base import digest
from domain.documents import criteria_named
from domain.findings import Finding
from domain.scope import PACKAGING, is_prose, matches
from gates import acceptance, suite
from gates.case import Case

_WRONG = "a wrong answer"


def spoil(source: str) -> tuple[str, set[str]]:
    """The source with each test's first plain equality spoilt, and the names of those tests."""
    tree, spoilt, spared = python_source.parse(source), set(), set()
    for test in (test for test in python_source.functions(tree) if criteria_named(test.name)):
        comparison = _first_equality(test)
        if comparison and not any(isinstance(node, ast.Return) for node in ast.walk(test)):
            if _is_expectation(comparison.left, comparison.comparators[0]):
                comparison.left = comparison.comparators[0]
            comparison.comparators = [ast.Constant(_WRONG)]
            spoilt.add(test.name)
        else:
            spared.add(test.name)
    return ast.unparse(tree) if tree else source, spoilt - spared


def _is_expectation(side: ast.expr, other: ast.expr) -> bool:
    def calls(node: ast.expr) -> bool:
        return any(isinstance(part, ast.Call) for part in ast.walk(node))

    return isinstance(side, ast.Constant) or (calls(other) and not calls(side))


def _first_equality(test: ast.FunctionDef | ast.AsyncFunctionDef) -> ast.Compare | None:
    for statement in test.body:
        match statement:
            case ast.Assert(test=ast.Compare(ops=[ast.Eq()]) as comparison):
                return comparison
    return None


def check(case: Case) -> list[Finding]:
    files = [path for path in acceptance.test_files(case) if path.endswith(".py")]
    decoys = {path: spoil(case.acceptance[path]) for path in files}
    texts = {path: text for path, (text, names) in decoys.items() if names}
    ran = _run(case, texts) if texts else suite.Suite()
    for result in ran.results:
        path = acceptance.file_of(case, result)
        if result.outcome == "passed" and path in texts and acceptance.bare_name(result) in decoys[path][1]:
            problem = f"{result.id} passes even when it expects a wrong answer, so the code defeats its comparison."
            return [Finding(problem=problem, party="developers")]
    return [
        trouble.model_copy(update={"problem": f"When the tests expect wrong answers: {trouble.problem}"})
        for trouble in ran.troubles
    ]


def _run(case: Case, texts: dict[str, str]) -> suite.Suite:
    """A sound run stands for as long as the code and the tests do."""
    code = case.store.fingerprint(case.product, lambda path: not (is_prose(path) or matches(path, PACKAGING)))
    key = f"decoy/{digest(code, *texts, case.project.model_dump_json())}"
    if known := case.memory.recall(key, suite.Suite):
        return known
    edits = {path: case.store.write(text.encode()) for path, text in texts.items()}
    ran = suite.run(case, case.store.edit(case.product, edits), only=edits)
    if not ran.build and not ran.troubles and all(result.outcome != "broken" for result in ran.results):
        case.memory.remember(key, ran)
    return ran
