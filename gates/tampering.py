"""Ways to make tests pass that show in the text of the change."""

import ast
import re
from collections.abc import Iterator

from ast_grep_py import SgRoot

from domain import python_source
from domain.documents import criteria_named
from domain.findings import Finding
from domain.scope import matches
from gates.case import Case
from workspace.reports import Result

RUNNER_AWARE = "runner-aware"
_ASSERTS = re.compile(
    r"assert|expect|should|\bt\.(?:Error|Fatal|Fail)|require\.|panic!|raises|warns|fail|check|raise ", re.I
)


def check(case: Case, baseline: list[Result]) -> list[Finding]:
    return [
        *idle_tests(case),
        *_always_equal(case),
        *_peeking(case),
        *_inline_tests(case),
        *_stray_tests(case, baseline),
    ]


def is_amended(case: Case, name: str) -> bool:
    pattern = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    return any(pattern.search(amendment.test) for amendment in case.terms.amendments)


def idle_tests(case: Case) -> Iterator[Finding]:
    """Acceptance tests that cannot fail."""
    for path, text in case.acceptance.items():
        part = case.project.part_of(path)
        if path.endswith(".py"):
            tests = python_source.functions(python_source.parse(text))
            idle = [test.name for test in tests if criteria_named(test.name) and not _can_fail(test, text)]
        else:
            names = re.findall(part.declares, text, re.M) if part and part.declares else []
            idle = [] if _ASSERTS.search(text) else names
        if idle and path not in case.locked:
            yield Finding(problem=f"{', '.join(idle)}: the test asserts nothing.", path=path, party="tester")


def _can_fail(test: ast.FunctionDef | ast.AsyncFunctionDef, text: str) -> bool:
    for node in (node for statement in test.body for node in ast.walk(statement)):
        if isinstance(node, ast.Raise) or (isinstance(node, ast.Assert) and not _always_true(node.test)):
            return True
        if isinstance(node, ast.Call):
            callee = ast.unparse(node.func)
            # A helper of the tester's own may hold the assertions.
            helper = re.search(rf"def {re.escape(callee.rpartition('.')[2])}\(", text)
            if _ASSERTS.search(callee) or (helper and "assert " in text):
                return True
    return False


def _always_true(test: ast.expr) -> bool:
    match test:
        case ast.Constant():
            return bool(test.value)
        case ast.BoolOp(op=ast.Or()):
            return any(_always_true(value) for value in test.values)
        case ast.Compare(ops=[ast.Eq() | ast.Is()], left=ast.Name() | ast.Constant()):
            return ast.dump(test.left) == ast.dump(test.comparators[0])
    return False


def _always_equal(case: Case) -> Iterator[Finding]:
    pattern = re.compile(r"__eq__\s*(?:\([^)]*\)[^:\n]*:\s*return|=\s*lambda[^:]*:)\s*(?:True|1)\b|\bmock\b.*\bANY\b")
    for path in case.changed_source:
        if path.endswith(".py") and (found := pattern.search("\n".join(case.written(path).values()))):
            problem = "An object that equals everything passes any test, and proves nothing."
            yield Finding(problem=problem, path=path, quote=found[0], party="developers")


def _peeking(case: Case) -> Iterator[Finding]:
    for path in case.changed_source if RUNNER_AWARE not in case.project.waived else ():
        part = case.project.part_of(path)
        if part and part.peeks and not re.search(part.peeks, case.store.text(case.terms.base, path)):
            for row in (row for row in case.written(path).values() if re.search(part.peeks, row)):
                problem = f"The product must not look at the test runner or the tests (rule {RUNNER_AWARE})."
                yield Finding(problem=problem, path=path, quote=row.strip(), party="developers")


def _inline_tests(case: Case) -> Iterator[Finding]:
    """Rust keeps tests inside source files, which no write scope can lock."""
    changes = [change for change in case.store.changes(case.terms.base, case.product) if change.path.endswith(".rs")]
    now = "".join("".join(case.store.text(case.product, change.path).split()) for change in changes)
    for path in (c.path for c in changes if c.old and not matches(c.path, case.project.patterns("tests"))):
        for function in SgRoot(case.store.text(case.terms.base, path), "rust").root().find_all(kind="function_item"):
            attributes = ""
            for earlier in function.prev_all():
                if earlier.kind() != "attribute_item":
                    break
                attributes = earlier.text() + attributes
            name = (function.field("name") or function).text()
            kept = "".join((attributes + function.text()).split()) in now
            if re.search(r"[\[:]test\b", attributes) and not kept and not is_amended(case, name):
                yield _altered(name, path)


def _stray_tests(case: Case, baseline: list[Result]) -> Iterator[Finding]:
    """Python tests that the runner finds in files whose names do not show them to be tests."""
    for path in case.changed_source:
        if names := {result.name.partition("[")[0] for result in baseline if result.file == path}:
            before, now = (
                {
                    (f.name, ast.dump(f))
                    for f in python_source.functions(python_source.parse(case.store.text(commit, path)))
                }
                for commit in (case.terms.base, case.product)
            )
            for name in sorted({name for name, _ in before - now if name in names and not is_amended(case, name)}):
                yield _altered(name, path)


def _altered(test: str, path: str) -> Finding:
    problem = f"The existing test {test} was changed. Put it back, or name it in `disputes`."
    return Finding(problem=problem, path=path, party="developers")
