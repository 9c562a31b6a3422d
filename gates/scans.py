"""Secrets and well-known unsafe patterns in the lines that the run added. All offline."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from ast_grep_py import SgRoot
from ruff import find_ruff_bin

from domain.errors import Fault
from domain.findings import Finding
from domain.scope import matches
from gates.case import Case
from workspace import secrets

_BLOCKING = ["S102", "S201", "S307", "S501", "S506", "S602", "S605"]
_ADVISORY = ["S104", "S105", "S202", "S301", "S311", "S314", "S324", "S608", "S701"]
_SCRIPT_PATTERNS = {"js-eval": "eval($$$)", "js-new-function": "new Function($$$)"}


def blocking(case: Case) -> list[Finding]:
    return [*_secrets(case), *_python(case, _BLOCKING), *_javascript(case)]


def report(case: Case) -> str:
    """For the auditor to read."""
    rows = [
        *(f"Blocking: {each}" for each in blocking(case)),
        *(f"Advisory: {each}" for each in _python(case, _ADVISORY)),
    ]
    return "\n".join(rows[:40]) or "The scans found no secret and no unsafe pattern."


def _secrets(case: Case) -> Iterator[Finding]:
    for path in case.changed:
        if problem := secrets.first_in(case.written(path), path, case.project):
            yield Finding(problem=problem, path=path, amends=path in case.acceptance)


def _python(case: Case, rules: list[str]) -> Iterator[Finding]:
    """Ruff's port of Bandit, deaf to the project's settings and to `noqa`."""
    paths = [path for path in case.changed_source if path.endswith(".py")]
    if not paths:
        return
    with tempfile.TemporaryDirectory() as folder:
        for index, content in enumerate(case.store.read_many(case.product, paths).values()):
            Path(folder, f"{index}.py").write_bytes(content)
        options = [
            "--isolated",
            "--no-cache",
            "--ignore-noqa",
            "--no-respect-gitignore",
            "--exit-zero",
            "--output-format=json",
        ]
        done = subprocess.run(
            [find_ruff_bin(), "check", *options, f"--select={','.join(rules)}", folder], capture_output=True
        )
    if done.returncode:
        raise Fault(f"The scanner ruff does not run: {done.stderr.decode(errors='replace')[:300]}")
    for hit in json.loads(done.stdout):
        path, harmless = paths[int(Path(hit["filename"]).stem)], "seems safe" in hit["message"]
        row = case.written(path).get(hit["location"]["row"])
        if row and hit["code"] in rules and hit["code"] not in case.project.waived and not harmless:
            yield Finding(problem=f"{hit['message']} (rule {hit['code']}).", path=path, quote=row.strip())


def _javascript(case: Case) -> Iterator[Finding]:
    for path in case.changed:
        if path.endswith((".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx")) and not matches(
            path, case.project.patterns("tests")
        ):
            root, added = SgRoot(case.store.text(case.product, path), "tsx").root(), case.written(path)
            for rule, pattern in _SCRIPT_PATTERNS.items():
                for node in root.find_all(pattern=pattern) if rule not in case.project.waived else ():
                    if row := added.get(node.range().start.line + 1):
                        yield Finding(problem=f"Text is run as code (rule {rule}).", path=path, quote=row.strip()[:300])
